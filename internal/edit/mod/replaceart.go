package mod

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/vfs"
)

// ReplaceArt puts an artist's file in the place of a picture, a model, or one sequence of a sprite file.
type ReplaceArt struct {
	Path     string
	Sequence int
	From     convert.Source
	Dither   bool
}

// Describe says what the change is.
func (o ReplaceArt) Describe() string { return fmt.Sprintf("Replace %s with %s", o.Path, o.From.Name) }

// Edits returns the files that the change writes, the one at Path first, and the notes on converting them.
func (o ReplaceArt) Edits(ctx context.Context, r *render.Renderer) (edits []vfs.Edit, notes []string, err error) {
	l, ok := r.FS.Winner(o.Path)
	if !ok {
		return nil, nil, fmt.Errorf("%s: %w", o.Path, fs.ErrNotExist)
	}
	c := &convert.Converter{Renderer: r, Dither: o.Dither}
	out, err := c.Replace(ctx, l, o.Sequence, o.From)
	if err != nil {
		return nil, nil, err
	}
	for _, f := range out.Files {
		edits = append(edits, vfs.Edit{Path: filepath.ToSlash(f.Path), Data: f.Data})
	}
	return edits, c.Notes, nil
}

// Draft is the [change.Operation].
func (o ReplaceArt) Draft(ctx context.Context, d *change.Draft) error {
	c, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	edits, notes, err := o.Edits(ctx, render.ForCatalog(c))
	if err != nil {
		return err
	}
	for _, e := range edits {
		d.Write(e.Path, e.Data, "from "+o.From.Name)
	}
	for _, note := range notes {
		d.Notef("%s", note)
	}
	return nil
}
