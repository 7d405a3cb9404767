package convert

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"slices"

	"golang.org/x/image/bmp"

	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
)

// IsPicture reports whether a file's name is that of a picture which can be read and written.
func IsPicture(name string) bool {
	return render.KindOf(name) == render.Bitmap || names.Ext(name) == ".gif" || names.Ext(name) == ".apng"
}

// pcxMark is the first byte of a PCX.
const pcxMark = 0x0a

// ReadPicture decodes a PNG, JPEG, GIF, BMP or PCX, whatever the file is called, and turns it upright. It refuses an animation.
func ReadPicture(data []byte) (image.Image, error) {
	img, err := readAsStored(data)
	if err != nil {
		return nil, err
	}
	return orientationOf(data).upright(img), nil
}

func readAsStored(data []byte) (image.Image, error) {
	if len(data) == 0 || data[0] == pcxMark {
		return render.DecodePicture(".pcx", data)
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("not a PNG, JPEG, GIF, BMP or PCX picture")
	}
	if err != nil {
		return nil, err
	}
	if err := checkStill(data); err != nil {
		return nil, err
	}
	if err := render.CheckPictureSize(config, data); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err == nil && img.Bounds().Empty() {
		err = errors.New("the picture has no pixels")
	}
	return img, err
}

// pictureSize returns that of a picture once it is upright, or of an animation.
func pictureSize(data []byte) (image.Point, error) {
	if config, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil {
		return orientationOf(data).size(image.Pt(config.Width, config.Height)), nil
	}
	img, err := ReadPicture(data) // a PCX, or no picture
	if err != nil {
		return image.Point{}, err
	}
	return img.Bounds().Size(), nil
}

func readPicture(s Source, name string) (image.Image, error) {
	data, err := s.Read(name)
	if err != nil {
		return nil, err
	}
	img, err := ReadPicture(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return img, nil
}

// Picture converts a picture to the format that the target's extension names.
func (c *Converter) Picture(s Source, target string) (*Output, error) {
	img, err := s.Picture()
	if err != nil {
		return nil, err
	}
	return c.Image(img, target)
}

// Image is [Converter.Picture] for one that is in memory.
func (c *Converter) Image(img image.Image, target string) (*Output, error) {
	var b bytes.Buffer
	if err := c.WritePicture(&b, img, target); err != nil {
		return nil, err
	}
	size := img.Bounds().Size()
	return OneFile(target, fmt.Sprintf("%d x %d", size.X, size.Y), b.Bytes()), nil
}

// WritePicture writes a picture in the format that the target's extension names, and as PNG if that names none.
func (c *Converter) WritePicture(w io.Writer, img image.Image, target string) error {
	switch ext := names.Ext(target); ext {
	case ".pcx":
		data, err := c.PCX(img, target)
		if err != nil {
			return err
		}
		_, err = w.Write(data)
		return err
	case ".bmp":
		if paletted, ok := img.(*image.Paletted); ok && slices.ContainsFunc(paletteOf(paletted)[:], func(c color.NRGBA) bool { return c.A != 0xff }) {
			img = toNRGBA(img) // a BMP's palette has no alpha
		}
		return bmp.Encode(w, img)
	case ".gif":
		return render.WriteGIF(w, img, c.gamePalette(target), c.Dither)
	case ".jpg", ".jpeg":
		return jpeg.Encode(w, img, &jpeg.Options{Quality: 95})
	case ".tga", ".tif", ".tiff", ".webp", ".dds", ".psd", ".svg", ".ico", ".gaf", ".taf":
		return fmt.Errorf("a picture cannot be written as %s; use .png, .pcx, .bmp, .gif or .jpg", ext)
	}
	return (&render.Picture{Image: img}).WritePNG(w)
}

// PCX encodes a picture as the game needs it: in its palette, with no padding.
func (c *Converter) PCX(img image.Image, target string) ([]byte, error) {
	mapped, err := c.Indexed(img, target)
	if err != nil {
		return nil, err
	}
	header := pcx.Header{Width: mapped.Rect.Dx(), Height: mapped.Rect.Dy(), DPI: [2]uint16{72, 72}}
	return pcx.Encode(&pcx.Picture{Header: header, Pix: mapped.Pix, Palette: paletteOf(mapped)})
}

// Indexed returns a picture, with no clear pixels, in the palette that the game has for the target.
func (c *Converter) Indexed(img image.Image, target string) (*image.Paletted, error) {
	colors := c.gamePalette(target)
	mapped, err := c.newMapper(colors).index(img)
	if err != nil {
		return nil, err
	}
	paletted, isIndexed := img.(*image.Paletted)
	if colors == nil && isIndexed {
		colors = paletteOf(paletted)
	}
	if mapped.clear != nil || mapped.translucent {
		c.Notes.Addf("a PCX has no transparency, so clear pixels are black and the others opaque")
		black := newMatcher(colors).index(color.NRGBA{})
		for i, isClear := range mapped.clear {
			if isClear {
				mapped.pix[i] = black
			}
		}
	}
	return &image.Paletted{Pix: mapped.pix, Stride: mapped.size.X, Rect: image.Rectangle{Max: mapped.size}, Palette: colors.Colors()}, nil
}
