package mod

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// ReplaceArt puts an artist's file in the place of a picture, a model, or one sequence of a sprite file.
type ReplaceArt struct {
	Path     string
	Sequence int
	From     convert.Source
	Dither   bool
	// Button also makes the build button of a unit's picture.
	Button bool
	// MadeFrom is the source of the mod that gives the file, if any. The artist's file then takes the place of that.
	MadeFrom string
}

// Describe says what the change is.
func (o ReplaceArt) Describe() string {
	return fmt.Sprintf("Replace %s with %s", cmp.Or(o.MadeFrom, o.Path), o.From.Name)
}

// Edits returns the files that the change writes, the one at Path first, and the notes on converting them.
func (o ReplaceArt) Edits(ctx context.Context, r *render.Renderer) (edits []vfs.Edit, notes []string, err error) {
	if o.MadeFrom != "" {
		edits, err = o.asSource()
		return edits, nil, err
	}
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

// IsWholeSource reports whether a source is one file that needs no others, so that one of its kind can take its place.
func IsWholeSource(source string) bool {
	return slices.Contains([]string{".png", ".apng", ".gif", ".glb"}, names.Ext(source))
}

func (o ReplaceArt) asSource() ([]vfs.Edit, error) {
	switch kind := names.Ext(o.MadeFrom); {
	case !IsWholeSource(o.MadeFrom):
		return nil, fmt.Errorf("%s is made from %s; change that", o.Path, o.MadeFrom)
	case names.Ext(o.From.Name) != kind:
		return nil, fmt.Errorf("%s is made from %s, so it takes a %s file", o.Path, o.MadeFrom, kind)
	}
	data, err := o.From.Read(o.From.Name)
	return []vfs.Edit{{Path: o.MadeFrom, Data: data}}, err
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
	unit := UnitPictured(c, o.Path)
	if !o.Button || unit == nil {
		return nil
	}
	img, err := o.From.Picture()
	if err != nil {
		return err
	}
	button, err := (&convert.Converter{Renderer: render.ForCatalog(c), Dither: o.Dither}).Button(img, unit.Name)
	if err != nil {
		return err
	}
	return writeButton(d, c, button, convert.Square(img, game.ButtonSize))
}

// UnitPictured returns the unit whose picture is at a path, or nil.
func UnitPictured(c *catalog.Catalog, path string) *catalog.Def {
	if c.Kingdoms() || !game.UnitPics.Holds(c.FS.Profile(), path) {
		return nil
	}
	return c.Find(catalog.Unit, names.Stem(path))
}
