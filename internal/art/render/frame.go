package render

import (
	"image"
	"image/color"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
)

// leaves returns the images that hold a frame's pixels, in the order of drawing.
func leaves(img *gaf.Image) []*gaf.Image {
	if len(img.Layers) == 0 {
		return []*gaf.Image{img}
	}
	var all []*gaf.Image
	for _, layer := range img.Layers {
		all = append(all, leaves(layer)...)
	}
	return all
}

// DrawFrame draws a decoded frame, with its anchor at 0, 0. colors is called only if the frame needs a palette.
func DrawFrame(frame *gaf.Image, colors func() *pal.Palette) *image.NRGBA {
	dst := image.NewNRGBA(frame.Bounds())
	for _, layer := range leaves(frame) {
		var p *pal.Palette
		if layer.Format.Indexed() {
			p = colors()
		}
		drawLayer(dst, layer, p, isTranslucent(layer, frame))
	}
	return dst
}

func isTranslucent(layer, frame *gaf.Image) bool { return layer.Blend != 0 && layer != frame }

func drawLayer(dst *image.NRGBA, layer *gaf.Image, colors *pal.Palette, translucent bool) {
	for y := range layer.Height {
		for x := range layer.Width {
			c := PixelOf(layer, y*layer.Width+x, colors)
			if c.A == 0 {
				continue
			}
			at := image.Pt(x, y).Sub(layer.Anchor)
			if translucent {
				c = blend(c, dst.NRGBAAt(at.X, at.Y))
			}
			dst.SetNRGBA(at.X, at.Y, c)
		}
	}
}

func blend(c, under color.NRGBA) color.NRGBA {
	if under.A == 0 {
		c.A /= 2
		return c
	}
	mix := func(a, b uint8) uint8 { return uint8((int(a) + int(b)) / 2) }
	return color.NRGBA{mix(c.R, under.R), mix(c.G, under.G), mix(c.B, under.B), mix(0xff, under.A)}
}

// IsClear reports whether the game leaves out pixel i of an indexed image.
func IsClear(img *gaf.Image, i int) bool {
	if img.Format == gaf.Raw {
		return img.Pix[i] == img.Key
	}
	return img.Clear != nil && img.Clear[i]
}

// PixelOf returns the colour of pixel i of an image without layers.
func PixelOf(img *gaf.Image, i int, colors *pal.Palette) color.NRGBA {
	if img.Format.Indexed() {
		if IsClear(img, i) {
			return color.NRGBA{}
		}
		return colors[img.Pix[i]]
	}
	v := uint16(img.Pix[2*i]) | uint16(img.Pix[2*i+1])<<8
	if img.Format == gaf.ARGB4444 {
		return color.NRGBA{uint8(v >> 8 & 15 * 17), uint8(v >> 4 & 15 * 17), uint8(v & 15 * 17), uint8(v >> 12 * 17)}
	}
	wide := func(c uint16) uint8 { return uint8(c&31<<3 | c&31>>2) }
	return color.NRGBA{wide(v >> 10), wide(v >> 5), wide(v), uint8(v >> 15 * 0xff)}
}
