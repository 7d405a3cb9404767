package gaf

import (
	"fmt"
	"image"
	"image/color"

	"github.com/hapi/hapi/internal/asset"
	"github.com/hapi/hapi/internal/asset/pal"
)

// The pixel formats.
const (
	raw       = 0
	runLength = 1
	argb4444  = 4
	argb1555  = 5
)

// Image draws the frame; its bounds are the frame's.
func (f *Frame) Image(p *pal.Palette) (*image.NRGBA, error) {
	if f.Pixels() > asset.MaxPixels {
		return nil, asset.CheckSize(f.Pixels(), 1, asset.MaxPixels)
	}
	// What the file cannot hold is refused before the picture is allocated.
	for _, l := range f.layers {
		if err := l.check(); err != nil {
			return nil, err
		}
	}
	img := image.NewNRGBA(f.Bounds)
	for _, l := range f.layers {
		if err := l.draw(img, p); err != nil {
			return nil, err
		}
	}
	return img, nil
}

// extent gives the least that the layer's pixels take.
func (l *layer) extent() (rows, rowSize int64) {
	rows, rowSize = int64(l.bounds.Dy()), int64(l.bounds.Dx())
	switch l.format {
	case raw:
		return rows, rowSize
	case runLength:
		return rows, 2
	}
	return rows, 2 * rowSize
}

func (l *layer) check() error {
	if l.bounds.Empty() {
		return nil
	}
	if l.format != raw && l.format != runLength && l.format != argb4444 && l.format != argb1555 {
		return fmt.Errorf("unknown pixel format %d", l.format)
	}
	rows, rowSize := l.extent()
	return l.data.Check("a frame's pixels", l.pixels, rows, rowSize)
}

func (l *layer) put(img *image.NRGBA, x, y int, c color.NRGBA) {
	x, y = x+l.bounds.Min.X, y+l.bounds.Min.Y
	if l.translucent {
		if under := img.NRGBAAt(x, y); under.A == 0 {
			c.A /= 2
		} else {
			mix := func(a, b uint8) uint8 { return uint8((int(a) + int(b)) / 2) }
			c = color.NRGBA{mix(c.R, under.R), mix(c.G, under.G), mix(c.B, under.B), mix(0xff, under.A)}
		}
	}
	if c.A != 0 {
		img.SetNRGBA(x, y, c)
	}
}

func (l *layer) draw(img *image.NRGBA, p *pal.Palette) error {
	if l.bounds.Empty() {
		return nil
	}
	if l.format == runLength {
		return l.drawRuns(img, p)
	}
	rows, rowSize := l.extent()
	b, err := l.data.Range("a frame's pixels", l.pixels, rows, rowSize)
	if err != nil {
		return err
	}
	width := l.bounds.Dx()
	for i := range width * l.bounds.Dy() {
		switch {
		case l.format != raw:
			l.put(img, i%width, i/width, trueColor(le.Uint16(b[2*i:]), l.format))
		case b[i] != l.key && p[b[i]].A != 0:
			l.put(img, i%width, i/width, p[b[i]])
		}
	}
	return nil
}

func trueColor(v uint16, format byte) color.NRGBA {
	if format == argb4444 {
		return color.NRGBA{uint8(v >> 8 & 15 * 17), uint8(v >> 4 & 15 * 17), uint8(v & 15 * 17), uint8(v >> 12 * 17)}
	}
	wide := func(c uint16) uint8 { return uint8(c&31<<3 | c&31>>2) }
	return color.NRGBA{wide(v >> 10), wide(v >> 5), wide(v), uint8(v >> 15 * 0xff)}
}

func (l *layer) drawRuns(img *image.NRGBA, p *pal.Palette) error {
	at, width := l.pixels, l.bounds.Dx()
	for y := range l.bounds.Dy() {
		length, err := l.data.Range("a row", at, 1, 2)
		if err != nil {
			return err
		}
		row, err := l.data.Range("a row", at+2, int64(le.Uint16(length)), 1)
		if err != nil {
			return err
		}
		at += 2 + uint32(len(row))
		for x := 0; len(row) > 0 && x < width; {
			command, n := row[0], int(row[0]>>2)+1
			row = row[1:]
			if command&1 != 0 {
				x += int(command >> 1)
				continue
			}
			step := int(^command >> 1 & 1) // 0 repeats one byte, 1 copies them
			for i := 0; i < n && x < width && i*step < len(row); i, x = i+1, x+1 {
				l.put(img, x, y, p[row[i*step]])
			}
			row = row[min(len(row), 1+(n-1)*step):]
		}
	}
	return nil
}
