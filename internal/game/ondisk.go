package game

import (
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
)

// IsOwnFormat reports whether a file's name is that of a binary format or a map which only the games use.
func IsOwnFormat(name string) bool {
	return slices.Contains([]string{".3do", ".cob", ".fnt", ".gaf", ".ota", ".pcx", ".sct", ".taf", ".tnt"}, names.Ext(name))
}

// ModAround returns the top of the mod that has dir, an absolute path, as one of the games' folders. If dir is none, it returns "".
func ModAround(dir string) string {
	// Sections lie deepest, in sections/WORLD/GROUP.
	const mostLevels = 3
	for level := range mostLevels {
		name := filepath.Base(dir)
		dir = filepath.Dir(dir)
		for _, f := range Folders {
			if f.GoesBy(nil, name) && (level == 0 || f.Nested) {
				return dir
			}
		}
	}
	return ""
}
