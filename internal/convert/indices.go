package convert

import (
	"image"

	"github.com/hapi/hapi/asset/pal"
)

// Indices puts a picture into a palette, whatever its transparency. With no
// palette, only an indexed picture can be taken. The result starts at 0, 0.
func (c *Converter) Indices(img image.Image, colors *pal.Palette) (*image.Paletted, error) {
	out, err := c.newMapper(colors).index(img)
	if err != nil {
		return nil, err
	}
	return &image.Paletted{Pix: out.pix, Stride: out.size.X, Rect: image.Rectangle{Max: out.size}}, nil
}
