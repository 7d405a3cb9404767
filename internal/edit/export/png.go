package export

import (
	"bytes"
	"image"
	"image/png"
	"sync"
)

// pngBuffers keeps the compressors, each of which takes longer to set up than a small picture to draw.
type pngBuffers struct{ pool sync.Pool }

func (p *pngBuffers) Get() *png.EncoderBuffer {
	b, _ := p.pool.Get().(*png.EncoderBuffer)
	return b
}

func (p *pngBuffers) Put(b *png.EncoderBuffer) { p.pool.Put(b) }

var pngEncoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(pngBuffers)}

func encodePNG(img image.Image) ([]byte, error) {
	var b bytes.Buffer
	err := pngEncoder.Encode(&b, img)
	return b.Bytes(), err
}
