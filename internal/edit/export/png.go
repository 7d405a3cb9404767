package export

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"sync"

	"github.com/klauspost/compress/zlib"
)

var compressors = sync.Pool{New: func() any {
	const level = 2
	z, _ := zlib.NewWriterLevel(nil, level) // the level exists
	return z
}}

// encodePNG stores rows unfiltered. Package png tries five filters on each row and sets up a slow compressor for each
// picture, which takes longer than drawing it; and pictures in the few colours of a palette gain little by filters.
func encodePNG(img image.Image) ([]byte, error) {
	const bitDepth, indexed, trueColour = 8, 3, 6
	size := img.Bounds().Size()
	out := []byte("\x89PNG\r\n\x1a\n")
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	var pixels []byte
	var stride, width int
	if p, ok := img.(*image.Paletted); ok {
		var colours, alphas []byte
		for _, entry := range p.Palette {
			c := color.NRGBAModel.Convert(entry).(color.NRGBA)
			colours, alphas = append(colours, c.R, c.G, c.B), append(alphas, c.A)
		}
		out = appendChunk(out, "IHDR", append(header, bitDepth, indexed, 0, 0, 0))
		out = appendChunk(appendChunk(out, "PLTE", colours), "tRNS", alphas)
		pixels, stride, width = p.Pix, p.Stride, size.X
	} else {
		straight := straighten(img)
		out = appendChunk(out, "IHDR", append(header, bitDepth, trueColour, 0, 0, 0))
		pixels, stride, width = straight.Pix, straight.Stride, 4*size.X
	}
	var packed bytes.Buffer
	z := compressors.Get().(*zlib.Writer)
	defer compressors.Put(z)
	z.Reset(&packed)
	row := make([]byte, 1+width) // the first byte, 0, means no filter
	for y := range size.Y {
		copy(row[1:], pixels[y*stride:])
		if _, err := z.Write(row); err != nil {
			return nil, err
		}
	}
	if err := z.Close(); err != nil {
		return nil, err
	}
	return appendChunk(appendChunk(out, "IDAT", packed.Bytes()), "IEND", nil), nil
}

func appendChunk(out []byte, kind string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}

// straighten returns a picture with colours that are not multiplied by their alpha. It may change img.
func straighten(img image.Image) *image.NRGBA {
	rgba, ok := img.(*image.RGBA)
	if !ok {
		straight := image.NewNRGBA(img.Bounds())
		draw.Draw(straight, straight.Rect, img, straight.Rect.Min, draw.Src)
		return straight
	}
	for i := 0; i < len(rgba.Pix); i += 4 {
		if p := rgba.Pix[i:][:4]; p[3] != 0 && p[3] != 0xff {
			c := color.NRGBAModel.Convert(color.RGBA{R: p[0], G: p[1], B: p[2], A: p[3]}).(color.NRGBA)
			p[0], p[1], p[2] = c.R, c.G, c.B
		}
	}
	return (*image.NRGBA)(rgba)
}
