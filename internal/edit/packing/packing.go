// Package packing holds the operations that write a whole archive. Each goes through the history of changes.
package packing

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
)

// Output is the archive to write. Overwrite and Force are those of [change.Replacement].
type Output struct {
	Path             string
	Overwrite, Force bool
}

func (o Output) write(ctx context.Context, title, source string, write func(dst io.WriterAt) (*archive.Written, error)) error {
	_, err := change.Target{Path: o.Path}.Replace(ctx, change.Replacement{
		Title: title, Source: source, Overwrite: o.Overwrite, Force: o.Force,
		Write: func(dst change.File) (*archive.Written, []change.Change, error) {
			written, err := write(dst)
			return written, nil, err
		},
	})
	return err
}

// Packed is the result of [Pack].
type Packed struct {
	archive.Packed
	Findings []check.Finding `json:"findings"`
}

// Pack packs a folder. If like is not nil, it reports those findings on the archive that need no install;
// like, whose Path may be empty, only says which engine the mod is for.
func Pack(ctx context.Context, dir string, to Output, o archive.PackOptions, like *install.Spec) (*Packed, error) {
	var packed *archive.Packed
	err := to.write(ctx, "Pack "+dir, dir, func(dst io.WriterAt) (_ *archive.Written, err error) {
		o.To, o.Target = dst, to.Path
		if packed, err = archive.Pack(ctx, dir, o); err != nil {
			return nil, err
		}
		return &packed.Written, nil
	})
	if err != nil {
		return nil, err
	}
	result := &Packed{Packed: *packed, Findings: []check.Finding{}}
	if like != nil {
		result.Findings, err = checkPacked(ctx, *like, dir, o, packed)
	}
	return result, err
}

// Repack is [archive.Repack]. Joining the files of several sources settles no
// clash between their definitions, so it warns of each that the result has.
func Repack(ctx context.Context, sources []string, to Output, o archive.RepackOptions) (r *archive.Repacked, err error) {
	to.Overwrite = to.Overwrite || slices.ContainsFunc(sources, func(source string) bool { return disk.Same(source, to.Path) })
	o.Target = to.Path
	err = to.write(ctx, "Repack", "", func(dst io.WriterAt) (_ *archive.Written, err error) {
		if r, err = archive.Repack(ctx, dst, sources, o); err != nil {
			return nil, err
		}
		return &r.Written, nil
	})
	if err != nil || len(sources) < 2 {
		return r, err
	}
	clashes, err := clashesIn(ctx, install.Spec{CodePage: o.CodePage}.At(to.Path))
	const most = 20
	r.Warnings = append(r.Warnings, clashes[:min(most, len(clashes))]...)
	if len(clashes) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the archive keeps the clashes between its sources' definitions (%d); %s ends them", len(clashes), hint.Command("merge", "a merge")))
	}
	return r, err
}

// Repair is [archive.Repair]. In place, it drops what it cannot save only if overwriting is allowed.
func Repair(ctx context.Context, name string, to Output, format archive.Format) (r *archive.Repaired, err error) {
	mustKeepAll := !to.Overwrite && disk.Same(name, to.Path)
	to.Overwrite = to.Overwrite || mustKeepAll
	err = to.write(ctx, "Repair "+filepath.Base(name), "", func(dst io.WriterAt) (_ *archive.Written, err error) {
		if r, err = archive.Repair(ctx, dst, name, to.Path, format); err != nil {
			return nil, err
		}
		if mustKeepAll && len(r.Failures) > 0 {
			return nil, fmt.Errorf("%s; repairing in place would discard it, so %s", r.Failures[0].Error, hint.OverwriteOrCopy)
		}
		return &r.Written, nil
	})
	return r, err
}

// Bundle packs the [catalog.Catalog.Bundle] of the roots into an archive for the install's game.
func Bundle(ctx context.Context, c *catalog.Catalog, roots []catalog.Node, to Output, format archive.Format) (w *archive.Written, err error) {
	files, missing, err := c.Bundle(ctx, roots)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, errors.New("it all comes with the base game, so there is nothing to pack")
	}
	format.Version = c.FS.Profile().Version()
	err = to.write(ctx, "Pack "+roots[0].Name+" with what it needs", "", func(dst io.WriterAt) (_ *archive.Written, err error) {
		w, err = archive.PackFiles(ctx, files, archive.PackOptions{Format: format, To: dst, Target: to.Path})
		return w, err
	})
	if err != nil {
		return nil, err
	}
	for _, ref := range missing {
		w.Warnings = append(w.Warnings, fmt.Sprintf("%s needs the %s %s, which is %s", ref.From.Name, ref.To.Kind, ref.To.Name, c.Absence(ref.To, "missing")))
	}
	return w, nil
}
