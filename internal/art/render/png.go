package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// Each compressor takes longer to set up than a small picture to draw, so they are kept.
type pngBuffers struct{ pool sync.Pool }

func (p *pngBuffers) Get() *png.EncoderBuffer {
	b, _ := p.pool.Get().(*png.EncoderBuffer)
	return b
}

func (p *pngBuffers) Put(b *png.EncoderBuffer) { p.pool.Put(b) }

var (
	bulkEncoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(pngBuffers)}
	compressors = sync.Pool{New: func() any {
		w, _ := zlib.NewWriterLevel(nil, 2) // the level is a valid one
		return w
	}}
)

// SmallPNG encodes one of very many small pictures.
func SmallPNG(img image.Image) ([]byte, error) {
	if drawn, ok := img.(*image.RGBA); ok {
		return unfilteredPNG(drawn)
	}
	var b bytes.Buffer
	err := bulkEncoder.Encode(&b, img)
	return b.Bytes(), err
}

// unfilteredPNG is for drawn models. image/png would try five filters on each row, which takes longer
// than drawing them, and their few colours pack as well without.
func unfilteredPNG(img *image.RGBA) ([]byte, error) {
	var packed bytes.Buffer
	z := compressors.Get().(*zlib.Writer)
	defer compressors.Put(z)
	z.Reset(&packed)
	size := img.Rect.Size()
	row := make([]byte, 1+4*size.X) // it starts with the filter's number
	straight := &image.NRGBA{Pix: row[1:], Rect: image.Rect(0, 0, size.X, 1)}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		copy(straight.Pix, img.Pix[img.PixOffset(img.Rect.Min.X, y):])
		for x := range size.X {
			if alpha := straight.Pix[4*x+3]; alpha != 0 && alpha != 0xff {
				straight.Set(x, 0, img.RGBAAt(img.Rect.Min.X+x, y))
			}
		}
		if _, err := z.Write(row); err != nil {
			return nil, err
		}
	}
	if err := z.Close(); err != nil {
		return nil, err
	}
	const bitsEach, withAlpha = 8, 6
	be := binary.BigEndian
	header := append(be.AppendUint32(be.AppendUint32(nil, uint32(size.X)), uint32(size.Y)), bitsEach, withAlpha, 0, 0, 0)
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", header)
	return appendChunk(appendChunk(file, "IDAT", packed.Bytes()), "IEND", nil), nil
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
