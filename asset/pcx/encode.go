package pcx

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/codec/asset"
)

// Encode writes a picture.
func Encode(p *Picture) ([]byte, error) {
	planes, lineSize := cmp.Or(p.Planes, 1), cmp.Or(p.LineSize, p.Width)
	right, bottom := p.Origin.X+p.Width-1, p.Origin.Y+p.Height-1
	switch {
	case min(p.Width, p.Height) < 1 || min(p.Origin.X, p.Origin.Y) < 0 || max(right, bottom) > math.MaxUint16:
		return nil, fmt.Errorf("a PCX cannot hold a picture of %d x %d at %v", p.Width, p.Height, p.Origin)
	case lineSize < p.Width || lineSize > max(p.Width, math.MaxUint16):
		return nil, fmt.Errorf("a line of %d bytes is impossible for a width of %d", lineSize, p.Width)
	case planes != 1 && planes != 3:
		return nil, fmt.Errorf("a PCX has 1 or 3 planes, not %d", planes)
	case planes == 1 && p.Palette == nil:
		return nil, errors.New("a picture of 256 colours needs a palette")
	}
	if err := asset.CheckSize(int64(p.Width), int64(p.Height), asset.MaxPixels); err != nil {
		return nil, err
	}
	if err := asset.CheckCount("bytes of pixels", len(p.Pix), lineSize*planes*p.Height); err != nil {
		return nil, err
	}
	version := p.Version
	if version == 0 && p.LineSize == 0 {
		version = 5
	}
	var b asset.Builder
	b.Bytes(magic, version, 1, 8)
	b.Shorts(uint16(p.Origin.X), uint16(p.Origin.Y), uint16(right), uint16(bottom), p.DPI[0], p.DPI[1])
	b.Bytes(p.Reserved[:49]...)
	b.Bytes(byte(planes))
	b.Shorts(uint16(lineSize))
	b.Bytes(p.Reserved[49:]...)
	for line := range slices.Chunk(p.Pix, lineSize) {
		appendRuns(&b, line)
	}
	if planes == 1 {
		b.Bytes(paletteMark)
		for _, c := range p.Palette {
			b.Bytes(c.R, c.G, c.B)
		}
	}
	return b.Finish()
}

func appendRuns(b *asset.Builder, line []byte) {
	for len(line) > 0 {
		n := 1
		for n < min(len(line), longestRun) && line[n] == line[0] {
			n++
		}
		if n > 1 || line[0] >= runMark {
			b.Bytes(runMark | byte(n))
		}
		b.Bytes(line[0])
		line = line[n:]
	}
}
