package convert

import (
	"image"

	"github.com/hapi/hapi/asset/pal"
)

// Indices puts a picture into a palette, whatever its transparency. With no
// palette, only an indexed picture can be taken. The result starts at 0, 0.
func (c *Converter) Indices(img image.Image, colors *pal.Palette) (*image.Paletted, error) {
	if opaque, ok := img.(*image.RGBA); ok && opaque.Opaque() {
		img = (*image.NRGBA)(opaque) // the same bytes, which the mapper then need not convert
	}
	bounds, mapper := img.Bounds(), c.newMapper(colors)
	result := image.NewPaletted(image.Rectangle{Max: bounds.Size()}, nil)
	// The mapper makes whole copies of what it is given, so a large picture goes in bands.
	const bandHeight = 256
	for y := 0; y < bounds.Dy(); y += bandHeight {
		band := window{Image: img, bounds: image.Rect(0, y, bounds.Dx(), y+bandHeight).Add(bounds.Min).Intersect(bounds)}
		out, err := mapper.index(band.cut())
		if err != nil {
			return nil, err
		}
		copy(result.Pix[y*result.Stride:], out.pix)
		collectBeside(bounds.Size())
	}
	return result, nil
}

// window is a part of a picture.
type window struct {
	image.Image
	bounds image.Rectangle
}

func (w window) Bounds() image.Rectangle { return w.bounds }

// cut keeps the picture's own type where it can, since that is read much faster.
func (w window) cut() image.Image {
	if whole, ok := w.Image.(interface {
		SubImage(image.Rectangle) image.Image
	}); ok {
		return whole.SubImage(w.bounds)
	}
	return w
}
