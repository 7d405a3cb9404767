package convert

import (
	"bytes"
	"image"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/asset"
)

// MaxGroundPixels is the limit on a picture of a map's ground: 32 size units a side.
const MaxGroundPixels = 1 << 28

// ReadGround is [ReadPicture] with the limit for maps.
func ReadGround(data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || int64(config.Width)*int64(config.Height) <= asset.MaxPixels {
		return ReadPicture(data)
	}
	if err := asset.CheckSize(int64(config.Width), int64(config.Height), MaxGroundPixels); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	return img, err
}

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
