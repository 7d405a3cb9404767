package convert

import (
	"context"
	"errors"
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// PortraitSize is the side in pixels of the picture that TA shows of a unit.
const PortraitSize = 96

// Photograph draws a model before a plain sky and ground, at twice a portrait's size.
// If there is a compiled script, the model stands as that leaves a new unit.
func (c *Converter) Photograph(ctx context.Context, l vfs.Layer, compiled []byte, angle float64) (image.Image, error) {
	const side, drawnSide, horizon = 2 * PortraitSize, 768, 2 * PortraitSize / 3
	m, err := tree.Decode(l, model.Decode)
	if err != nil {
		return nil, err
	}
	view := render.View{Angle: angle, Size: drawnSide}
	if compiled != nil {
		view.Poses, err = stance(m, compiled)
		if err != nil {
			c.Notes.Addf("the model is drawn at rest, since its script does not run: %v", err)
		}
	}
	drawn, err := c.Renderer.Render(ctx, l, view)
	if err != nil {
		return nil, err
	}
	for _, note := range drawn.Notes {
		c.Notes.Addf("%s", note)
	}
	subject := drawnPart(drawn.Image)
	if subject.Empty() {
		return nil, errors.New(l.Path() + " has no faces to draw")
	}
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		shade := color.RGBA{uint8(90 + y), uint8(130 + y), 230, 0xff}
		if y >= horizon {
			shade = color.RGBA{uint8(170 - y/3), uint8(150 - y/3), uint8(120 - y/3), 0xff}
		}
		draw.Draw(img, image.Rect(0, y, side, y+1), image.NewUniform(shade), image.Point{}, draw.Src)
	}
	size := subject.Size().Mul(side * 9 / 10).Div(max(subject.Dx(), subject.Dy()))
	corner := img.Rect.Max.Sub(size).Div(2)
	draw.CatmullRom.Scale(img, image.Rectangle{Max: size}.Add(corner), drawn.Image, subject, draw.Over, nil)
	return img, nil
}

func drawnPart(img image.Image) (part image.Rectangle) {
	src := toNRGBA(img)
	for y := src.Rect.Min.Y; y < src.Rect.Max.Y; y++ {
		for x := src.Rect.Min.X; x < src.Rect.Max.X; x++ {
			if src.NRGBAAt(x, y).A != 0 {
				part = part.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return part
}

// Square returns the middle of a picture at the given size, over black. One that has that size is returned as it is.
func Square(img image.Image, side int) image.Image {
	from := img.Bounds()
	if from.Size() == image.Pt(side, side) {
		return img
	}
	short := min(from.Dx(), from.Dy())
	corner := from.Min.Add(from.Size().Sub(image.Pt(short, short)).Div(2))
	out := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(out, out.Rect, image.Black, image.Point{}, draw.Src)
	draw.CatmullRom.Scale(out, out.Rect, toNRGBA(img), image.Rect(0, 0, short, short).Add(corner), draw.Over, nil)
	return out
}

// Button makes the three frames of a unit's build button: as it is, lit while pressed, and dark while it cannot be used.
func (c *Converter) Button(picture image.Image, unit string) (gaf.Sequence, error) {
	colors := c.gamePalette(game.Anims.Stock() + "/" + unit + ".gaf")
	if paletted, ok := picture.(*image.Paletted); ok && colors == nil {
		c.Notes.Addf(keptIndicesNote)
		colors = paletteOf(paletted)
	}
	up := Square(picture, game.ButtonSize)
	pressed := recolor(up, func(c color.NRGBA) color.NRGBA {
		lit := func(level uint8) uint8 { return level + (0xff-level)/3 }
		return color.NRGBA{lit(c.R), lit(c.G), lit(c.B), c.A}
	})
	disabled := recolor(up, func(c color.NRGBA) color.NRGBA {
		grey := uint8((int(c.R) + int(c.G) + int(c.B)) / 9)
		return color.NRGBA{grey, grey, grey, c.A}
	})
	button, m := gaf.Sequence{Name: unit, Loops: true}, c.newMapper(colors)
	for _, state := range []image.Image{up, pressed, disabled} {
		img, err := m.gafImage(state, gaf.RunLength, render.UsualKey)
		if err != nil {
			return button, err
		}
		button.Frames = append(button.Frames, gaf.Frame{Image: img, Ticks: textureTicks})
	}
	return button, nil
}

func recolor(img image.Image, change func(color.NRGBA) color.NRGBA) image.Image {
	src, out := toNRGBA(img), image.NewNRGBA(img.Bounds())
	for y := src.Rect.Min.Y; y < src.Rect.Max.Y; y++ {
		for x := src.Rect.Min.X; x < src.Rect.Max.X; x++ {
			out.SetNRGBA(x, y, change(src.NRGBAAt(x, y)))
		}
	}
	return out
}

// ButtonFile makes a button's GAF of one picture, or of a strip or a sheet of its three frames.
func (c *Converter) ButtonFile(ctx context.Context, s Source, target string) (*Output, error) {
	a, err := readAtlas(s, names.WithExt(s.Name, ".json"))
	if err != nil {
		return nil, err
	}
	if a != nil && len(a.Frames) > 1 {
		return c.Sprites(ctx, s, target, SpriteOptions{Anchor: new(image.Point)})
	}
	picture, err := s.Picture()
	if err != nil {
		return nil, err
	}
	if picture.Bounds().Size() == image.Pt(3*game.ButtonSize, game.ButtonSize) {
		return c.Sprites(ctx, s, target, SpriteOptions{Cell: image.Pt(game.ButtonSize, game.ButtonSize), Anchor: new(image.Point)})
	}
	button, err := c.Button(picture, sequenceName(target))
	if err != nil {
		return nil, err
	}
	return spriteOutput(&gaf.File{Sequences: []gaf.Sequence{button}}, target)
}
