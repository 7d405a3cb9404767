// Package gaf reads the sprite files of both games: GAF, and Kingdoms' TAF.
package gaf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/asset"
)

const (
	headerSize   = 12
	sequenceSize = 40
	frameSize    = 24
	// TicksPerSecond is the unit of a frame's duration.
	TicksPerSecond = 30
)

var le = binary.LittleEndian

// Sequence is a named animation.
type Sequence struct {
	Name   string
	Loops  bool
	Frames int

	data  asset.Data
	table uint32
}

// Parse lists the sequences. It reads no frames.
func Parse(d asset.Data) ([]Sequence, error) {
	head, err := d.Range("the GAF header", 0, 1, headerSize)
	if err != nil {
		return nil, err
	}
	offsets, err := d.Range("the list of sequences", headerSize, int64(max(0, int16(le.Uint16(head[4:])))), 4)
	if err != nil {
		return nil, err
	}
	sequences := make([]Sequence, len(offsets)/4)
	for i := range sequences {
		at := le.Uint32(offsets[4*i:])
		b, err := d.Range("a sequence", at, 1, sequenceSize)
		if err != nil {
			return nil, err
		}
		sequences[i] = Sequence{Name: asset.Name(b[8:]), Loops: b[2] != 0, Frames: int(le.Uint16(b)), data: d, table: at + sequenceSize}
		if err := d.Check("a list of frames", at+sequenceSize, int64(sequences[i].Frames), 8); err != nil {
			return nil, err
		}
	}
	return sequences, nil
}

// Frame is one picture of a sequence, not yet decoded.
type Frame struct {
	// Bounds is relative to the anchor, and covers layers that stick out.
	Bounds image.Rectangle
	Ticks  int
	layers []layer
}

// layer is a frame record that holds pixels.
type layer struct {
	data        asset.Data
	bounds      image.Rectangle
	key, format byte
	translucent bool
	pixels      uint32
}

// Frame reads the records of frame i.
func (s *Sequence) Frame(i int) (*Frame, error) {
	if i < 0 || i >= s.Frames {
		return nil, fmt.Errorf("sequence %q has %d frames", s.Name, s.Frames)
	}
	f := new(Frame)
	b, err := s.data.Range("a list of frames", s.table+8*uint32(i), 1, 8)
	if err == nil {
		// Only the low half is a duration in files from some editors.
		f.Ticks, err = int(le.Uint16(b[4:])), f.collect(s.data, le.Uint32(b), nil, new(0))
	}
	if err == nil {
		err = asset.CheckSize(int64(f.Bounds.Dx()), int64(f.Bounds.Dy()), asset.MaxPixels)
	}
	if err != nil {
		return nil, fmt.Errorf("sequence %q, frame %d: %w", s.Name, i, err)
	}
	return f, nil
}

func (f *Frame) collect(d asset.Data, at uint32, above []uint32, visited *int) error {
	const mostLayers = 1024
	if slices.Contains(above, at) {
		return errors.New("a cycle: a layer contains itself")
	}
	if *visited++; *visited > mostLayers {
		return fmt.Errorf("more than the limit of %d layers", mostLayers)
	}
	b, err := d.Range("a frame", at, 1, frameSize)
	if err != nil {
		return err
	}
	anchor := image.Pt(int(int16(le.Uint16(b[4:]))), int(int16(le.Uint16(b[6:]))))
	bounds := image.Rect(0, 0, int(le.Uint16(b)), int(le.Uint16(b[2:]))).Sub(anchor)
	f.Bounds = f.Bounds.Union(bounds)
	if b[10] == 0 {
		f.layers = append(f.layers, layer{d, bounds, b[8], b[9], b[11] != 0 && len(above) > 0, le.Uint32(b[16:])})
		return nil
	}
	offsets, err := d.Range("a list of layers", le.Uint32(b[16:]), int64(b[10]), 4)
	for ; err == nil && len(offsets) > 0; offsets = offsets[4:] {
		err = f.collect(d, le.Uint32(offsets), append(above, at), visited)
	}
	return err
}

// Layers returns the number of pictures that the frame is drawn from.
func (f *Frame) Layers() int { return len(f.layers) }

// Pixels returns how many pixels drawing the frame takes.
func (f *Frame) Pixels() (n int64) {
	for _, l := range f.layers {
		n += int64(l.bounds.Dx()) * int64(l.bounds.Dy())
	}
	return n
}

// Indexed reports whether drawing the frame needs a palette.
func (f *Frame) Indexed() bool {
	return slices.ContainsFunc(f.layers, func(l layer) bool { return l.format <= runLength })
}
