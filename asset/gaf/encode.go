package gaf

import (
	"errors"
	"fmt"
	"math"

	"github.com/hapi/hapi/internal/codec/asset"
)

// Encode writes a file in the layout of Cavedog's own: pixels, then frames, then
// sequences. An image, or a slice of pixels, that is used twice is stored once.
func Encode(f *File) ([]byte, error) {
	if len(f.Sequences) > math.MaxInt16 {
		return nil, fmt.Errorf("%d sequences are more than the limit of %d", len(f.Sequences), math.MaxInt16)
	}
	e := encoder{content: map[*Image]uint32{}, records: map[*Image]uint32{}, pixels: map[sharedPixels]uint32{}}
	e.out.Words(version, uint32(len(f.Sequences)), 0)
	list := e.out.Zeros(4 * len(f.Sequences))
	for _, s := range f.Sequences {
		for i, frame := range s.Frames {
			if err := e.frameContent(frame.Image); err != nil {
				return nil, fmt.Errorf("sequence %q, frame %d: %w", s.Name, i, err)
			}
		}
	}
	for _, s := range f.Sequences {
		for _, frame := range s.Frames {
			e.record(frame.Image)
		}
	}
	for i, s := range f.Sequences {
		e.out.Set(list+4*uint32(i), e.out.Len())
		if err := e.sequence(s); err != nil {
			return nil, err
		}
	}
	return e.out.Finish()
}

type encoder struct {
	out asset.Builder
	// content has the offset of an image's pixels or list of layers, and records that of its record.
	content, records map[*Image]uint32
	pixels           map[sharedPixels]uint32
}

// sharedPixels tells apart slices of pixels, whatever they hold.
type sharedPixels struct {
	pix           *byte
	isClear       *bool
	width, height int
	format        Format
}

func (e *encoder) frameContent(img *Image) error {
	records := 0
	if err := check(img, &records); err != nil {
		return err
	}
	return e.writeContent(img)
}

// check counts records as it goes, which also stops it in a cycle.
func check(img *Image, records *int) error {
	*records++
	switch {
	case *records > mostLayers:
		return errLayers
	case img == nil:
		return errors.New("there is no image")
	case min(img.Width, img.Height) < 0 || max(img.Width, img.Height) > math.MaxUint16:
		return fmt.Errorf("a GAF cannot hold a picture of %d x %d", img.Width, img.Height)
	case min(img.Anchor.X, img.Anchor.Y) < math.MinInt16 || max(img.Anchor.X, img.Anchor.Y) > math.MaxInt16:
		return fmt.Errorf("the anchor %v does not fit in 16 bits", img.Anchor)
	case len(img.Layers) > math.MaxUint8:
		return fmt.Errorf("%d layers are more than the limit of %d", len(img.Layers), math.MaxUint8)
	case len(img.Layers) == 0:
		return checkPixels(img)
	case len(img.Pix) > 0:
		return errors.New("an image has either pixels or layers")
	}
	for _, layer := range img.Layers {
		if err := check(layer, records); err != nil {
			return err
		}
	}
	return nil
}

func checkPixels(img *Image) error {
	if err := asset.CheckSize(int64(img.Width), int64(img.Height), asset.MaxPixels); err != nil {
		return err
	}
	count := img.Width * img.Height
	if img.Clear != nil {
		if img.Format != RunLength {
			return errors.New("only a run-length image has a list of clear pixels")
		}
		if err := asset.CheckCount("marks for clear pixels", len(img.Clear), count); err != nil {
			return err
		}
	}
	if img.Format == ARGB4444 || img.Format == ARGB1555 {
		count *= 2
	} else if !img.Format.Indexed() && count > 0 {
		return fmt.Errorf("unknown pixel format %d", img.Format)
	}
	return asset.CheckCount("bytes of pixels", len(img.Pix), count)
}

func (e *encoder) writeContent(img *Image) error {
	if _, written := e.content[img]; written {
		return nil
	}
	e.content[img] = e.out.Zeros(4 * len(img.Layers))
	for _, layer := range img.Layers {
		if err := e.writeContent(layer); err != nil {
			return err
		}
	}
	if len(img.Pix) == 0 {
		return nil
	}
	key := sharedPixels{pix: &img.Pix[0], width: img.Width, height: img.Height, format: img.Format}
	if img.Clear != nil {
		key.isClear = &img.Clear[0]
	}
	if at, written := e.pixels[key]; written {
		e.content[img] = at
		return nil
	}
	e.pixels[key] = e.out.Len()
	if img.Format == RunLength {
		return encodeRuns(&e.out, img)
	}
	e.out.Bytes(img.Pix...)
	return nil
}

func (e *encoder) record(img *Image) uint32 {
	if at, written := e.records[img]; written {
		return at
	}
	at := e.out.Shorts(uint16(img.Width), uint16(img.Height), uint16(img.Anchor.X), uint16(img.Anchor.Y))
	e.out.Bytes(img.Key, byte(img.Format), byte(len(img.Layers)), img.Blend)
	e.out.Words(0, e.content[img], img.Reserved)
	e.records[img] = at
	for i, layer := range img.Layers {
		layerAt := e.record(layer)
		e.out.Set(e.content[img]+4*uint32(i), layerAt)
	}
	return at
}

func (e *encoder) sequence(s Sequence) error {
	if len(s.Frames) > math.MaxUint16 {
		return fmt.Errorf("sequence %q has more than the limit of %d frames", s.Name, math.MaxUint16)
	}
	var loops uint16
	if s.Loops {
		loops = 1
	}
	e.out.Shorts(uint16(len(s.Frames)), loops, 0, 0)
	if err := e.out.PaddedName(s.Name, nameSize); err != nil {
		return err
	}
	for _, frame := range s.Frames {
		e.out.Words(e.records[frame.Image])
		e.out.Shorts(frame.Ticks, frame.Reserved)
	}
	return nil
}
