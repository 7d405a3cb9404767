package convert

import (
	"bytes"
	"image"
	"image/color"

	"github.com/bep/imagemeta"
)

// orientation says how a camera stored a picture.
type orientation struct {
	// transposed swaps the axes. After that, the stored ones may run backward.
	transposed, backwardX, backwardY bool
}

// orientations is by the value of EXIF's tag.
var orientations = map[uint16]orientation{
	2: {backwardX: true},
	3: {backwardX: true, backwardY: true},
	4: {backwardY: true},
	5: {transposed: true},
	6: {transposed: true, backwardY: true},
	7: {transposed: true, backwardX: true, backwardY: true},
	8: {transposed: true, backwardX: true},
}

func orientationOf(data []byte) (o orientation) {
	format := imagemeta.JPEG
	if bytes.HasPrefix(data, []byte(pngMark)) {
		format = imagemeta.PNG
	}
	// Like any viewer, this passes over damaged metadata.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ := tag.Value.(uint16)
			o = orientations[value]
			return imagemeta.ErrStopWalking
		},
	})
	return o
}

// size returns that of a picture once it is upright.
func (o orientation) size(stored image.Point) image.Point {
	if o.transposed {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// stored returns where a pixel of the upright picture is kept.
func (o orientation) stored(x, y int, bounds image.Rectangle) (int, int) {
	if o.transposed {
		x, y = y, x
	}
	if o.backwardX {
		x = bounds.Dx() - 1 - x
	}
	if o.backwardY {
		y = bounds.Dy() - 1 - y
	}
	return bounds.Min.X + x, bounds.Min.Y + y
}

// upright returns a picture as a viewer shows it. An indexed one stays so.
func (o orientation) upright(img image.Image) image.Image {
	if o == (orientation{}) {
		return img
	}
	bounds := image.Rectangle{Max: o.size(img.Bounds().Size())}
	src, ok := img.(*image.Paletted)
	if !ok {
		return turned{stored: img, orientation: o, bounds: bounds}
	}
	out := image.NewPaletted(bounds, src.Palette)
	for i := range out.Pix {
		out.Pix[i] = src.ColorIndexAt(o.stored(i%out.Stride, i/out.Stride, src.Rect))
	}
	return out
}

// turned is a view, since there is no room for a second copy of a map's ground.
type turned struct {
	stored      image.Image
	orientation orientation
	bounds      image.Rectangle
}

func (t turned) ColorModel() color.Model { return t.stored.ColorModel() }

func (t turned) Bounds() image.Rectangle { return t.bounds }

func (t turned) At(x, y int) color.Color {
	return t.stored.At(t.orientation.stored(x, y, t.stored.Bounds()))
}

// RGBA64At spares package draw an allocation for each pixel. Every decoder's type of image has it.
func (t turned) RGBA64At(x, y int) color.RGBA64 {
	return t.stored.(image.RGBA64Image).RGBA64At(t.orientation.stored(x, y, t.stored.Bounds()))
}

func (t turned) SubImage(r image.Rectangle) image.Image {
	t.bounds = t.bounds.Intersect(r)
	return t
}
