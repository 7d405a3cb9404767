package convert

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"

	"github.com/hapi/hapi/internal/base/words"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/render"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/vfs"
)

// CanReplace reports whether [Converter.Replace] takes a file of this name.
func CanReplace(name string) bool {
	kind := render.KindOf(name)
	return kind == render.Bitmap || kind == render.Sprites || kind == render.Model
}

// Replacement returns the source among files that were handed over together, to replace the one
// called name: a model with its parts, one picture, or the frames of a sequence.
func Replacement(name string, files []File) (Source, error) {
	if len(files) == 0 {
		return Source{}, errors.New("there is no file to convert")
	}
	kind, fits, wanted := render.KindOf(name), IsPicture, "a picture"
	if kind == render.Model {
		fits, wanted = IsModel, "a .glb, .gltf or .obj model"
	}
	var fitting []string
	for _, f := range files {
		if fits(f.Path) {
			fitting = append(fitting, f.Path)
		}
	}
	switch {
	case len(fitting) == 0:
		return Source{}, fmt.Errorf("%s is not %s", files[0].Path, wanted)
	case len(fitting) > 1 && kind != render.Sprites:
		return Source{}, fmt.Errorf("%s and %s cannot both replace %s", fitting[0], fitting[1], name)
	}
	slices.SortFunc(fitting, compareNumbered)
	return Source{
		Name: fitting[0],
		List: func() ([]string, error) { return fitting, nil },
		// The files have come without their folders.
		Read: func(wanted string) ([]byte, error) {
			i := slices.IndexFunc(files, func(f File) bool { return names.Equal(f.Path, path.Base(wanted)) })
			if i < 0 {
				return nil, fmt.Errorf("it needs %s; hand that over with it", wanted)
			}
			return files[i].Data, nil
		},
	}, nil
}

// Replace converts a [Replacement] into what takes the place of a picture, a model, or one
// sequence of a sprite file. The paths of its output are those in the install.
func (c *Converter) Replace(ctx context.Context, l vfs.Layer, sequence int, s Source) (*Output, error) {
	switch render.KindOf(l.Name()) {
	case render.Model:
		textures := game.Textures.Path(c.Renderer.FS.Profile(), l.Name())
		return c.ImportModel(ctx, s, l.Path(), ImportOptions{Textures: textures})
	case render.Sprites:
		return c.replaceSequence(ctx, l, sequence, s)
	case render.Bitmap:
		return c.replacePicture(l, s)
	}
	return nil, tree.Blame(l, errors.New("only a picture, a sprite file or a model can be replaced with art"))
}

func (c *Converter) replacePicture(l vfs.Layer, s Source) (*Output, error) {
	img, err := s.Picture()
	if err != nil {
		return nil, err
	}
	size := img.Bounds().Size()
	if game.UnitPics.Holds(c.Renderer.FS.Profile(), l.Path()) {
		img = c.portrait(img)
	} else if old, err := c.Renderer.Bitmap(l); err == nil && old.Image.Bounds().Size() != size {
		c.Notes.Addf("the old picture is %d x %d, and the new one %d x %d", old.Image.Bounds().Dx(), old.Image.Bounds().Dy(), size.X, size.Y)
	}
	return c.Image(img, l.Path())
}

func (c *Converter) portrait(img image.Image) image.Image {
	if size := img.Bounds().Size(); size != image.Pt(PortraitSize, PortraitSize) {
		c.Notes.Addf("a unit's picture is %d x %[1]d, so the middle of this one, which is %d x %d, is scaled to that", PortraitSize, size.X, size.Y)
	}
	return Square(img, PortraitSize)
}

// Portrait is [Converter.Picture] for a unit's picture, which has one size.
func (c *Converter) Portrait(s Source, target string) (*Output, error) {
	img, err := s.Picture()
	if err != nil {
		return nil, err
	}
	return c.Image(c.portrait(img), target)
}

func (c *Converter) replaceSequence(ctx context.Context, l vfs.Layer, index int, s Source) (*Output, error) {
	file, err := render.Decode(l, gaf.Decode)
	if err != nil {
		return nil, err
	}
	if index < 0 || index >= len(file.Sequences) {
		return nil, tree.Blame(l, fmt.Errorf("there is no sequence %d", index))
	}
	old := &file.Sequences[index]
	picture, err := s.Picture()
	if err != nil {
		return nil, err
	}
	pictures, err := s.List()
	if err != nil {
		return nil, err
	}
	b, err := c.newSpriteBuilder(ctx, s, l.Path(), optionsLike(old, picture.Bounds().Size()))
	if err != nil {
		return nil, err
	}
	if len(old.Frames) > 0 {
		b.format = old.Frames[0].Image.Format
	}
	if looksLikeButton(old) && len(pictures) == 1 && b.options.Cell == (image.Point{}) && names.Ext(s.Name) != ".gif" {
		button, err := c.Button(picture, old.Name)
		if err != nil {
			return nil, err
		}
		old.Frames = button.Frames
		return spriteOutput(file, l.Path())
	}
	if err := b.addSequence(old.Name, pictures); err != nil {
		return nil, err
	}
	frames := b.file.Sequences[0].Frames
	if len(frames) != len(old.Frames) {
		c.Notes.Addf("the sequence had %s, and now has %d", words.Count(len(old.Frames), "frame"), len(frames))
	} else if b.options.Cell != (image.Point{}) {
		for i := range frames {
			frames[i].Ticks = old.Frames[i].Ticks
		}
	}
	old.Frames = frames
	return spriteOutput(file, l.Path())
}

func looksLikeButton(s *gaf.Sequence) bool {
	return len(s.Frames) == 3 && s.Frames[0].Image.Format == gaf.RunLength && s.Frames[0].Image.Bounds().Size() == image.Pt(game.ButtonSize, game.ButtonSize)
}

// optionsLike keeps a sequence's timing and anchor. A picture of the size of its exported sheet is cut up again.
func optionsLike(old *gaf.Sequence, size image.Point) (o SpriteOptions) {
	var bounds image.Rectangle
	for _, f := range old.Frames {
		bounds = bounds.Union(f.Image.Bounds())
	}
	if bounds.Empty() {
		return o
	}
	o.Ticks = int(old.Frames[0].Ticks)
	if len(old.Frames) > 1 && size == render.SheetSize(bounds.Size(), len(old.Frames)) {
		o.Cell, size = bounds.Size(), bounds.Size()
	}
	o.Anchor = &image.Point{-bounds.Min.X * size.X / bounds.Dx(), -bounds.Min.Y * size.Y / bounds.Dy()}
	return o
}
