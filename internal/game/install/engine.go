package install

import (
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/vfs"
)

// Engine is the result of [DescribeEngine].
type Engine struct {
	Install string `json:"install"`
	// Doubts come first, since they qualify all else.
	Doubts []Doubt `json:"doubts"`
	// Profile is the one in use.
	Profile *vfs.Profile `json:"profile"`
	// Detected is the one that the evidence points to. It differs only if the user named another.
	Detected *vfs.Profile `json:"detected"`
	Evidence []vfs.Clue   `json:"evidence"`
}

// DescribeEngine says which engine an install is read as, and why.
func DescribeEngine(f *vfs.FS) *Engine {
	d := f.Detection()
	return &Engine{
		Install:  f.Dir(),
		Doubts:   append([]Doubt{}, Doubts(f)...),
		Profile:  f.Profile(),
		Detected: d.Profile,
		Evidence: append([]vfs.Clue{}, d.Evidence...),
	}
}

// SaveProfile writes p as a profile file. Every key is spelt out, so that later
// corrections to the built-in profiles leave it as it is.
func SaveProfile(ctx context.Context, p *vfs.Profile, path string, overwrite bool) error {
	saved := *p
	saved.Format, saved.Name, saved.Extends = 1, names.Stem(filepath.Base(path)), ""
	return safefile.Write(ctx, path, overwrite, func(f *safefile.File) error {
		e := json.NewEncoder(f)
		e.SetIndent("", "  ")
		return e.Encode(saved)
	})
}
