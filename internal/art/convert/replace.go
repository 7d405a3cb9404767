package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// CanReplace reports whether [Converter.Replace] takes a file of this name.
func CanReplace(name string) bool {
	kind := render.KindOf(name)
	return kind == render.Bitmap || kind == render.Sprites || kind == render.Model
}

// Replacement returns the source among files that were handed over together, to replace the one
// called name: a model with its parts, one picture, the frames of a sequence, or a sheet with its JSON.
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
	first := fitting[0]
	if i := slices.IndexFunc(files, func(f File) bool { return names.Ext(f.Path) == ".json" }); i >= 0 && kind == render.Sprites {
		first = files[i].Path
	}
	return Source{
		Name: first,
		List: func() ([]string, error) { return fitting, nil },
		// The files have come without their folders.
		Read: func(wanted string) ([]byte, error) {
			i := slices.IndexFunc(files, func(f File) bool { return names.Equal(f.Path, path.Base(wanted)) })
			if i < 0 {
				return nil, notHandedOver(wanted)
			}
			return files[i].Data, nil
		},
	}, nil
}

type notHandedOver string

func (name notHandedOver) Error() string {
	return "it needs " + string(name) + "; hand that over with it"
}

func (notHandedOver) Unwrap() error { return fs.ErrNotExist }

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
	file, err := tree.Decode(l, gaf.Decode)
	if err != nil {
		return nil, err
	}
	if index < 0 || index >= len(file.Sequences) {
		return nil, tree.Blame(l, fmt.Errorf("there is no sequence %d", index))
	}
	old := &file.Sequences[index]
	var frames []gaf.Frame
	if names.Ext(s.Name) == ".json" {
		frames, err = c.framesOfAtlas(ctx, s, l.Path(), old)
	} else {
		frames, err = c.framesOfPictures(ctx, s, l.Path(), old)
	}
	if err != nil {
		return nil, err
	}
	if len(frames) != len(old.Frames) {
		c.Notes.Addf("the sequence had %s, and now has %d", words.Count(len(old.Frames), "frame"), len(frames))
	}
	old.Frames = frames
	return spriteOutput(file, l.Path())
}

// builderLike stores frames as those of a sequence are.
func (c *Converter) builderLike(ctx context.Context, s Source, target string, old *gaf.Sequence, o SpriteOptions) (*spriteBuilder, error) {
	b, err := c.newSpriteBuilder(ctx, s, target, o)
	if err == nil && len(old.Frames) > 0 {
		b.format = old.Frames[0].Image.Format
	}
	return b, err
}

// framesOfAtlas returns a sheet's only sequence, or its tag of the old one's name.
func (c *Converter) framesOfAtlas(ctx context.Context, s Source, target string, old *gaf.Sequence) ([]gaf.Frame, error) {
	a, err := readAtlas(s, s.Name)
	if err != nil {
		return nil, err
	}
	if a == nil || len(a.Frames) == 0 {
		return nil, fmt.Errorf("%s is not the JSON of a sheet from Aseprite", s.Name)
	}
	o := optionsLike(old, cmp.Or(a.Frames[0].Canvas.size(), a.Frames[0].InSheet.size()), false)
	b, err := c.builderLike(ctx, s, target, old, o)
	if err != nil {
		return nil, err
	}
	if _, err := b.addAtlas(a, s.Name, "untagged"); err != nil {
		return nil, err
	}
	for _, sequence := range b.file.Sequences {
		if len(b.file.Sequences) == 1 || names.Equal(sequence.Name, old.Name) {
			return sequence.Frames, nil
		}
	}
	return nil, fmt.Errorf("%s has several sequences, and no tag called %s", s.Name, old.Name)
}

func (c *Converter) framesOfPictures(ctx context.Context, s Source, target string, old *gaf.Sequence) ([]gaf.Frame, error) {
	pictures, err := s.List()
	if err != nil {
		return nil, err
	}
	data, err := s.Read(s.Name)
	if err != nil {
		return nil, err
	}
	size, err := pictureSize(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	o := optionsLike(old, size, checkStill(data) == nil)
	if looksLikeButton(old) && len(pictures) == 1 && o.Cell == (image.Point{}) && !isFilm(data) {
		picture, err := s.Picture()
		if err != nil {
			return nil, err
		}
		button, err := c.Button(picture, old.Name)
		return button.Frames, err
	}
	b, err := c.builderLike(ctx, s, target, old, o)
	if err != nil {
		return nil, err
	}
	b.leastCells = len(old.Frames)
	if err := b.addSequence(old.Name, pictures); err != nil {
		return nil, err
	}
	frames := b.file.Sequences[0].Frames
	if len(frames) == len(old.Frames) && checkStill(data) == nil {
		for i := range frames {
			frames[i].Ticks = old.Frames[i].Ticks
		}
	}
	return frames, nil
}

func looksLikeButton(s *gaf.Sequence) bool {
	return len(s.Frames) == 3 && s.Frames[0].Image.Format == gaf.RunLength && s.Frames[0].Image.Bounds().Size() == image.Pt(game.ButtonSize, game.ButtonSize)
}

// optionsLike keeps a sequence's timing and anchor. A picture of the size of its exported sheet is cut up again.
func optionsLike(old *gaf.Sequence, size image.Point, mayBeSheet bool) (o SpriteOptions) {
	var bounds image.Rectangle
	for _, f := range old.Frames {
		bounds = bounds.Union(f.Image.Bounds())
	}
	if bounds.Empty() {
		return o
	}
	o.Ticks = int(old.Frames[0].Ticks)
	if mayBeSheet && len(old.Frames) > 1 && size == render.SheetSize(bounds.Size(), len(old.Frames)) {
		o.Cell, size = bounds.Size(), bounds.Size()
	}
	o.Anchor = &image.Point{-bounds.Min.X * size.X / bounds.Dx(), -bounds.Min.Y * size.Y / bounds.Dy()}
	return o
}
