// Package gaf reads and writes the sprite files of both games: GAF, and Kingdoms' TAF.
package gaf

import (
	"encoding/binary"
	"image"
)

// TicksPerSecond is the unit of a frame's duration.
const TicksPerSecond = 30

const (
	version      = 0x10100
	headerSize   = 12
	sequenceSize = 40
	nameSize     = 32
	imageSize    = 24
	// mostLayers is the limit on the records of one frame.
	mostLayers = 1024
)

var le = binary.LittleEndian

// File is a whole file.
type File struct {
	Sequences []Sequence
}

// Sequence is a named animation. The game finds it by its name, in any case.
type Sequence struct {
	Name   string
	Loops  bool
	Frames []Frame
}

// Frame is one step of an animation. Frames may share an Image, and images their pixels.
type Frame struct {
	Image *Image
	Ticks uint16
	// Reserved is the upper half of the duration, where some editors leave junk.
	Reserved uint16
}

// Format says how an image's pixels are stored.
type Format uint8

// The formats. The last two are those of TAF files.
const (
	Raw       Format = 0
	RunLength Format = 1
	ARGB4444  Format = 4
	ARGB1555  Format = 5
)

// Indexed reports whether a pixel is one byte, an index into a palette. Otherwise it is two, the low one first.
func (f Format) Indexed() bool { return f == Raw || f == RunLength }

// Image is a picture, or a stack of pictures.
type Image struct {
	Width, Height int
	// Anchor is the pixel that is put at the sprite's place.
	Anchor image.Point
	Format Format
	// Key is the index that a Raw image does not draw. It is 9 in TA.
	Key uint8
	// Blend, if not zero, makes a layer translucent.
	Blend uint8
	// Pix holds the pixels by rows from the top. An image with layers has none.
	Pix []byte
	// Clear tells which pixels of a RunLength image are not drawn; nil means that all are.
	// Such an image can draw all 256 colours, its Key among them.
	Clear []bool
	// Layers are drawn in order, each with its anchor on this image's. They may stick out of it.
	Layers []*Image
	// Reserved is the record's last word, where editors leave what was in their memory.
	Reserved uint32
}

// Bounds returns what the image and its layers cover, with the anchor at 0, 0.
func (img *Image) Bounds() image.Rectangle {
	bounds := image.Rect(0, 0, img.Width, img.Height).Sub(img.Anchor)
	for _, layer := range img.Layers {
		bounds = bounds.Union(layer.Bounds())
	}
	return bounds
}
