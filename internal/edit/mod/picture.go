package mod

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/script"
)

// Picture gives a unit a new picture and a new build button.
type Picture struct {
	Unit string
	// From is the picture to use. If it has no name, the unit's model is drawn.
	From convert.Source
	// Angle turns the model, in degrees; at 0 it faces the viewer.
	Angle  float64
	Dither bool
	// Palette, if set, is used in place of the install's.
	Palette *pal.Palette
}

// Draft is the [change.Operation].
func (o Picture) Draft(ctx context.Context, d *change.Draft) error {
	c, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	if c.Kingdoms() {
		return fmt.Errorf("only TA has unit pictures and buttons of this kind; for Kingdoms, write a .jpg into %s with %s",
			game.BuildPictures.Stock(), hint.Command("model render", "a render of the model"))
	}
	unit, err := findUnit(c, o.Unit)
	if err != nil {
		return err
	}
	converter := &convert.Converter{Renderer: render.ForCatalog(c), Dither: o.Dither}
	converter.Renderer.Palette = o.Palette
	img, err := o.image(ctx, converter, c, unit)
	if err != nil {
		return err
	}
	path := game.UnitPics.Path(d.Profile, unit.Name)
	portrait, err := converter.PCX(convert.Square(img, convert.PortraitSize), path)
	if err != nil {
		return err
	}
	if !writeAsPNG(d, path, convert.Square(img, convert.PortraitSize)) {
		d.Write(path, portrait, "the picture of "+unit.Name)
	}
	button, err := converter.Button(img, unit.Name)
	if err != nil {
		return err
	}
	for _, note := range converter.Notes {
		d.Notef("%s", note)
	}
	return writeButton(d, c, button, convert.Square(img, game.ButtonSize))
}

func (o Picture) image(ctx context.Context, converter *convert.Converter, c *catalog.Catalog, unit *catalog.Def) (image.Image, error) {
	if o.From.Name != "" {
		return o.From.Picture()
	}
	var model catalog.Node
	var compiled []byte
	for _, ref := range c.Needs(unit.Node()) {
		var err error
		switch {
		case ref.To.Kind == catalog.Model:
			model = ref.To
		case ref.To.Kind == catalog.Script && ref.To.Usable():
			compiled, err = script.ReadLayer(ref.To.File)
		}
		if err != nil {
			return nil, err
		}
	}
	if !model.Usable() {
		return nil, fmt.Errorf("%s cannot be drawn: its model %s is missing", unit.Name, model.Name)
	}
	return converter.Photograph(ctx, model.File, compiled, o.Angle)
}

// writeButton writes the unit's own file, which download entries use, and
// that of each builder's page on which the unit has a button.
func writeButton(d *change.Draft, c *catalog.Catalog, button gaf.Sequence, face image.Image) error {
	own := game.Anims.Path(d.Profile, button.Name+game.GadgetSuffix)
	paths := []string{own}
	for _, b := range c.Menus().ButtonsFor(button.Name) {
		n := c.PictureOf(b)
		if n.Usable() && !slices.ContainsFunc(paths, func(path string) bool { return names.Equal(path, n.File.Path()) }) {
			paths = append(paths, n.File.Path())
		}
	}
	for _, path := range paths {
		if path == own && writeAsPNG(d, path, face) {
			continue
		}
		file, err := spritesAt(d, path)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(file.Sequences, func(s gaf.Sequence) bool { return names.Equal(s.Name, button.Name) })
		if i < 0 {
			file.Sequences = append(file.Sequences, button)
		} else {
			file.Sequences[i].Frames = button.Frames
		}
		if err := writeSprites(d, path, file, "the button of "+button.Name); err != nil {
			return err
		}
	}
	return nil
}

// writeAsPNG replaces the PNG that the mod makes a file of, and reports whether there is one.
func writeAsPNG(d *change.Draft, made string, img image.Image) bool {
	sources := artSources(d, made)
	var data bytes.Buffer
	if len(sources) != 1 || !names.Equal(sources[0], names.WithExt(made, ".png")) || png.Encode(&data, img) != nil {
		return false
	}
	d.Write(sources[0], data.Bytes(), "the source of "+made)
	return true
}

// spritesAt returns an empty file for one that is absent or has no bytes.
func spritesAt(d *change.Draft, path string) (*gaf.File, error) {
	if !d.Exists(path) {
		return new(gaf.File), nil
	}
	data, err := d.Read(path)
	if err != nil || len(data) == 0 {
		return new(gaf.File), err
	}
	file, err := gaf.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func writeSprites(d *change.Draft, path string, file *gaf.File, reason string) error {
	data, err := gaf.Encode(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	d.Write(path, data, reason)
	return nil
}
