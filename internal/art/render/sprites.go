package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// withSprites opens a sprite file, of which only the parts in use are unpacked.
func withSprites(l vfs.Layer, use func(*gaf.Reader) error) error {
	f, err := l.Open()
	if err != nil {
		return tree.Blame(l, err)
	}
	defer f.Close()
	// The rows of a frame are read one by one, each a system call on a loose file.
	var src io.ReaderAt = f
	const small = 4 << 20
	if l.DiskPath() != "" && l.Size() <= small {
		whole := make([]byte, l.Size())
		if _, err := io.ReadFull(f, whole); err != nil {
			return tree.Blame(l, err)
		}
		src = bytes.NewReader(whole)
	}
	r, err := gaf.NewReader(src, l.Size())
	if err == nil {
		err = use(r)
	}
	return tree.Blame(l, err)
}

// CutNote is the note on a file that [gaf.Reader.Cut] is true of.
const CutNote = "the file ends inside its last sequence, which has no frames and is left out"

// pickSequence finds a sequence by name or number. "" is the first that has frames.
func pickSequence(sequences []gaf.SequenceHeader, which string) (int, error) {
	i := slices.IndexFunc(sequences, func(s gaf.SequenceHeader) bool {
		return which == "" && s.Frames > 0 || which != "" && names.Equal(s.Name, which)
	})
	if n, err := strconv.Atoi(strings.TrimPrefix(which, "#")); i < 0 && err == nil && n < len(sequences) {
		i = n
	}
	switch {
	case i < 0 && which == "":
		return 0, errors.New("the file has no frames")
	case i < 0:
		return 0, fmt.Errorf("there is no sequence %q; %s shows them", which, hint.Command("gaf list", "the file's list of contents"))
	case sequences[i].Frames == 0:
		return 0, fmt.Errorf("sequence %q has no frames", sequences[i].Name)
	}
	return i, nil
}

// SequenceInfo describes one animation.
type SequenceInfo struct {
	Index  int    `json:"index"`
	Name   string `json:"name"`
	Frames int    `json:"frames"`
	Loops  bool   `json:"loops"`
	// Width and Height cover all frames, and the anchor is from their top left.
	Width        int `json:"width"`
	Height       int `json:"height"`
	AnchorX      int `json:"anchor_x"`
	AnchorY      int `json:"anchor_y"`
	Milliseconds int `json:"milliseconds"`
}

// SpriteList is the result of [ListSprites].
type SpriteList struct {
	Sequences []SequenceInfo `json:"sequences"`
	Notes     Notes          `json:"notes,omitempty"`
}

// layerBudget stops a small file whose frames share their records from taking hours.
const layerBudget = 1 << 20

// extent is what a sequence's records say of its frames.
type extent struct {
	frames int
	bounds image.Rectangle
	// pixels counts those of every layer of every frame.
	pixels, ticks int64
}

// measure reads the records of at most so many frames of a sequence.
func measure(r *gaf.Reader, sequence, most int, budget *int) (extent, error) {
	e := extent{frames: min(r.Sequences[sequence].Frames, most)}
	for i := range e.frames {
		f, err := r.FrameHeader(sequence, i)
		if err != nil {
			return e, err
		}
		for _, layer := range leaves(f.Image) {
			*budget--
			e.pixels += int64(layer.Width) * int64(layer.Height)
		}
		if *budget < 0 {
			return e, errors.New("more than the limit of a million frames and layers")
		}
		e.bounds = e.bounds.Union(f.Image.Bounds())
		e.ticks += int64(f.Ticks)
	}
	return e, nil
}

// ListSprites describes the sequences of a GAF or TAF.
func ListSprites(l vfs.Layer) (*SpriteList, error) {
	list, budget := &SpriteList{Sequences: []SequenceInfo{}}, layerBudget
	return list, withSprites(l, func(r *gaf.Reader) error {
		if r.Cut {
			list.Notes.Addf(CutNote)
		}
		for i, s := range r.Sequences {
			e, err := measure(r, i, s.Frames, &budget)
			if err != nil {
				return err
			}
			list.Sequences = append(list.Sequences, SequenceInfo{
				Index: i, Name: s.Name, Frames: s.Frames, Loops: s.Loops,
				Width: e.bounds.Dx(), Height: e.bounds.Dy(), AnchorX: -e.bounds.Min.X, AnchorY: -e.bounds.Min.Y,
				Milliseconds: int(e.ticks * 1000 / gaf.TicksPerSecond),
			})
		}
		return nil
	})
}

// Animation is a decoded sequence. Its frames' coordinates count from the anchor.
type Animation struct {
	Name   string
	Loops  bool
	Bounds image.Rectangle
	Frames []*image.NRGBA
	Ticks  []int
	Notes  Notes

	// stored holds the frames as the file has them, and colors is nil unless one of them needs a palette.
	stored []*gaf.Image
	colors *pal.Palette
}

// Animation decodes a sequence, given by name or number; "" is the first.
func (p *Renderer) Animation(l vfs.Layer, which string) (*Animation, error) {
	return p.animation(l, which, math.MaxInt, nil)
}

func (p *Renderer) animation(l vfs.Layer, which string, most int, colors *pal.Palette) (*Animation, error) {
	a := new(Animation)
	palette := sync.OnceValue(func() *pal.Palette {
		a.colors = colors
		if colors == nil {
			a.colors = p.PaletteFor(l, &a.Notes)
		}
		return a.colors
	})
	return a, withSprites(l, func(r *gaf.Reader) error {
		sequence, err := pickSequence(r.Sequences, which)
		if err != nil {
			return err
		}
		e, err := measure(r, sequence, most, new(layerBudget))
		if err != nil {
			return err
		}
		a.Name, a.Loops, a.Bounds = r.Sequences[sequence].Name, r.Sequences[sequence].Loops, e.bounds
		if a.Bounds.Empty() {
			a.Bounds = image.Rect(0, 0, 1, 1)
		}
		if err := asset.CheckSize(int64(e.bounds.Dx()), int64(e.bounds.Dy())*int64(e.frames), asset.MaxPixels); err != nil {
			return fmt.Errorf("sequence %q, all frames together: %w", a.Name, err)
		}
		if err := asset.CheckSize(e.pixels, 1, asset.MaxPixels); err != nil {
			return fmt.Errorf("sequence %q, all layers together: %w", a.Name, err)
		}
		for i := range e.frames {
			f, err := r.Frame(sequence, i)
			if err != nil {
				return err
			}
			a.Frames = append(a.Frames, DrawFrame(f.Image, palette))
			a.Ticks, a.stored = append(a.Ticks, int(f.Ticks)), append(a.stored, f.Image)
		}
		return nil
	})
}

// Still draws the first frame of a sequence.
func (p *Renderer) Still(l vfs.Layer, which string) (*Picture, error) {
	a, err := p.animation(l, which, 1, nil)
	if err != nil {
		return nil, err
	}
	return a.Sheet(), nil
}
