package convert

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"runtime"

	"golang.org/x/image/draw"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/codec/asset"
)

// The limits on a picture of a map's ground.
const (
	// MaxGroundPixels is 32 size units a side.
	MaxGroundPixels = 1 << 28
	// maxGroundBytes is what decoding may take.
	maxGroundBytes = 1 << 30
	// maxGroundSide is that of the largest map that opens.
	maxGroundSide = 1 << 16
)

// GroundSize returns the size of a picture of a map's ground, or refuses it as past the limits.
func GroundSize(data []byte) (image.Point, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return pictureSize(data) // a PCX is small
	}
	size := orientationOf(data).size(image.Pt(config.Width, config.Height))
	width, height := int64(size.X), int64(size.Y)
	if err := asset.CheckSize(width, height, MaxGroundPixels); err != nil {
		return size, err
	}
	if max(width, height) > maxGroundSide {
		return size, fmt.Errorf("a picture of %d x %d is past the limit of %d pixels a side", width, height, maxGroundSide)
	}
	if err := asset.CheckSize(width, height, maxGroundBytes/decodingCost(format, config.ColorModel, data)); err != nil {
		return size, fmt.Errorf("%w for its kind; save it as a PNG of 8 bits a channel, not interlaced", err)
	}
	return size, checkStill(data)
}

// decodingCost returns how many bytes a pixel takes while it is decoded.
func decodingCost(format string, model color.Model, data []byte) int64 {
	cost := int64(4)
	if _, isIndexed := model.(color.Palette); isIndexed || model == color.GrayModel {
		cost = 1
	}
	switch format {
	case "png":
		const depthAt, interlaceAt = 24, 28
		header, _, _ := bytes.Cut(data, []byte("IDAT"))
		if model == color.Gray16Model {
			cost = 1
		}
		if (model == color.GrayModel || model == color.Gray16Model) && bytes.Contains(header, []byte("tRNS")) {
			cost = 4 // grey with a clear shade is decoded as colour
		}
		if data[depthAt] == 16 {
			cost *= 2
		}
		if data[interlaceAt] != 0 {
			cost *= 2 // each pass is a picture of its own
		}
	case "jpeg":
		if render.IsProgressiveJPEG(data) {
			return cost * 6 // all its coefficients are held
		}
		if model == color.CMYKModel || model == color.RGBAModel {
			cost *= 2 // it is converted from a first picture
		}
	}
	return cost
}

// readGround is [ReadPicture] with the limits for maps.
func readGround(data []byte) (image.Image, error) {
	size, err := GroundSize(data)
	if err != nil {
		return nil, err
	}
	if size.X*size.Y <= asset.MaxPixels/4 || data[0] == pcxMark {
		return ReadPicture(data)
	}
	collectBeside(size)
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	img = orientationOf(data).upright(img)
	collectBeside(size)
	return img, nil
}

// collectBeside frees the garbage around a very large picture. Left to itself, the collector
// waits until there is as much again as the picture takes, which 2 GB cannot hold.
// A server's collection goes through all its installs, so smaller pictures are spared it.
func collectBeside(size image.Point) {
	if size.X*size.Y > MaxGroundPixels/4 {
		runtime.GC()
	}
}

// GroundIndices decodes a picture of a map's ground into a palette.
func (c *Converter) GroundIndices(data []byte, colors *pal.Palette) (*image.Paletted, error) {
	img, err := readGround(data)
	if err != nil {
		return nil, err
	}
	indices, err := c.Indices(img, colors)
	if err != nil {
		return nil, err
	}
	collectBeside(indices.Rect.Size())
	return indices, nil
}

// StretchShades decodes a picture as shades of grey that fill another. It returns the size that it had.
func StretchShades(data []byte, into *image.Gray) (image.Point, error) {
	img, err := readGround(data)
	if err != nil {
		return image.Point{}, err
	}
	size := img.Bounds().Size()
	if size == into.Rect.Size() {
		draw.Draw(into, into.Rect, img, img.Bounds().Min, draw.Src)
		return size, nil
	}
	// Scaling takes 32 bytes for each row of the source and column of the result.
	const longestScaled = 4096
	if max(size.X, size.Y) > longestScaled {
		img = averaged(img, image.Pt(min(size.X, into.Rect.Dx()), min(size.Y, into.Rect.Dy())))
	}
	collectBeside(size)
	draw.BiLinear.Scale(into, into.Rect, img, img.Bounds(), draw.Src, nil)
	return size, nil
}

// averaged shrinks a picture to shades of grey, each the mean of the pixels that fall on it.
func averaged(img image.Image, size image.Point) *image.Gray {
	from, out := img.Bounds(), image.NewGray(image.Rectangle{Max: size})
	row, sums := image.NewGray(image.Rect(0, 0, from.Dx(), 1)), make([]int, from.Dx())
	for y := range size.Y {
		top, bottom := y*from.Dy()/size.Y, (y+1)*from.Dy()/size.Y
		clear(sums)
		for line := top; line < bottom; line++ {
			draw.Draw(row, row.Rect, img, from.Min.Add(image.Pt(0, line)), draw.Src)
			for x, shade := range row.Pix {
				sums[x] += int(shade)
			}
		}
		for x := range size.X {
			block := sums[x*from.Dx()/size.X : (x+1)*from.Dx()/size.X]
			total, count := int64(0), int64(len(block)*(bottom-top))
			for _, sum := range block {
				total += int64(sum)
			}
			out.Pix[y*out.Stride+x] = uint8((total + count/2) / count)
		}
	}
	return out
}
