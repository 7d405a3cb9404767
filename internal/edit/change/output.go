package change

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/store/tree"
)

// Converted describes a [convert.Output] that has been saved.
type Converted struct {
	Target  string   `json:"target"`
	Summary string   `json:"summary"`
	Files   []string `json:"files"`
	Notes   []string `json:"notes"`
	// Mods are the folders in which undoing takes it back.
	Mods []string `json:"mods,omitempty"`
}

// SaveOutput writes an output's files. Unless overwriting is allowed, it writes none if one exists.
// Files for a mod are written all or none, and go into its history.
func SaveOutput(ctx context.Context, out *convert.Output, notes []string, o SaveOptions) (_ *Converted, err error) {
	result := &Converted{Target: out.Target, Summary: out.Summary, Notes: append([]string{}, notes...)}
	if len(out.Files) == 0 || out.Files[0].Path == out.Target {
		result.Files, result.Mods, err = o.save(ctx, out.Files)
		return result, err
	}
	if !o.Overwrite {
		if err := safefile.CheckAbsent(out.Files); err != nil {
			return nil, err
		}
	}
	for _, f := range out.Files {
		result.Files = append(result.Files, f.Path)
	}
	return result, saveFolder(ctx, out)
}

// saveFolder writes the files of an output whose target is the folder that holds them.
func saveFolder(ctx context.Context, out *convert.Output) error {
	if err := os.MkdirAll(out.Target, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(out.Target)
	if err != nil {
		return err
	}
	defer root.Close()
	if _, err := safefile.Sweep(root, "."); err != nil {
		return err
	}
	dir, err := safefile.OpenDir(root, ".")
	if err != nil {
		return err
	}
	defer dir.Close()
	for _, f := range out.Files {
		err := dir.Put(filepath.Base(f.Path), time.Time{}, func(w io.Writer) error {
			_, err := tree.Until(ctx, w).Write(f.Data)
			return err
		})
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", f.Path, disk.Cause(err))
		}
	}
	return nil
}
