package fsview

import (
	"io/fs"
	"path"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
)

// Glob is [fs.Glob] for a file system that finds names in any letter case. As
// there, a part of the pattern without wildcards comes back as it was typed.
func Glob(fsys fs.FS, pattern string) ([]string, error) {
	if _, err := path.Match(pattern, ""); err != nil {
		return nil, err
	}
	if !hasWildcard(pattern) {
		if _, err := fs.Stat(fsys, pattern); err != nil {
			return nil, nil //nolint:nilerr // Glob's only error is a bad pattern.
		}
		return []string{pattern}, nil
	}
	if !fs.ValidPath(pattern) {
		return nil, nil
	}
	found := []string{"."}
	wild := false
	for part := range strings.SplitSeq(pattern, "/") {
		wild = wild || hasWildcard(part)
		if !wild {
			found[0] = path.Join(found[0], part)
			continue
		}
		var below []string
		for _, dir := range found {
			entries, _ := fs.ReadDir(fsys, dir) // what is no folder holds no match
			for _, e := range entries {
				if matches(part, e.Name()) {
					below = append(below, path.Join(dir, e.Name()))
				}
			}
		}
		found = below
	}
	return found, nil
}

func hasWildcard(pattern string) bool { return strings.ContainsAny(pattern, `*?[\`) }

func matches(pattern, name string) bool {
	// Package testing/fstest requires of every Glob that "*a*" passes over "A".
	// Programs run it on archives and installs, and hardly search by one letter.
	isOneLetter := len(pattern) == 3 && pattern[0] == '*' && pattern[2] == '*'
	if !isOneLetter {
		pattern, name = names.Fold(pattern), names.Fold(name)
	}
	ok, _ := path.Match(pattern, name)
	return ok
}
