package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/asset"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/tree"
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
		return 0, fmt.Errorf("there is no sequence %q; `hapi gaf list` shows them", which)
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
}

// Animation decodes a sequence, given by name or number; "" is the first.
func (p *Renderer) Animation(l vfs.Layer, which string) (*Animation, error) {
	return p.animation(l, which, math.MaxInt, nil)
}

func (p *Renderer) animation(l vfs.Layer, which string, most int, colors *pal.Palette) (*Animation, error) {
	a := new(Animation)
	palette := sync.OnceValue(func() *pal.Palette {
		if colors != nil {
			return colors
		}
		return p.PaletteFor(l, &a.Notes)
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
			a.Ticks = append(a.Ticks, int(f.Ticks))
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

// SheetSize returns the size of [Animation.Sheet] for so many frames.
func SheetSize(cell image.Point, frames int) image.Point {
	const widest = 2048
	columns := min(frames, max(1, widest/cell.X))
	return image.Pt(columns*cell.X, (frames+columns-1)/columns*cell.Y)
}

// Sheet lays the frames out by rows, in equal cells with the anchor at one place in each.
func (a *Animation) Sheet() *Picture {
	cell := a.Bounds.Size()
	sheet := image.NewNRGBA(image.Rectangle{Max: SheetSize(cell, len(a.Frames))})
	columns := sheet.Rect.Dx() / cell.X
	for i, f := range a.Frames {
		shift := image.Pt(i%columns*cell.X, i/columns*cell.Y).Sub(a.Bounds.Min)
		draw.Draw(sheet, f.Rect.Add(shift), f, f.Rect.Min, draw.Src)
	}
	return &Picture{sheet, a.Notes}
}

// WriteGIF encodes the animation. It repeats if it does in the game.
func (a *Animation) WriteGIF(w io.Writer) error {
	out := gif.GIF{LoopCount: -1}
	if a.Loops {
		out.LoopCount = 0
	}
	// GIF counts in hundredths; rounding the running total keeps the error from adding up.
	ticks, shown := 0, 0
	for i, f := range a.Frames {
		ticks += max(1, a.Ticks[i])
		end := (ticks*100 + gaf.TicksPerSecond/2) / gaf.TicksPerSecond
		out.Image, out.Delay, out.Disposal = append(out.Image, a.indexed(f)), append(out.Delay, min(end-shown, math.MaxUint16)), append(out.Disposal, gif.DisposalBackground)
		shown = end
	}
	return gif.EncodeAll(w, &out)
}

// indexed keeps a frame's colours exactly until GIF's 255 run out, and then takes the nearest.
func (a *Animation) indexed(f *image.NRGBA) *image.Paletted {
	img := image.NewPaletted(a.Bounds.Sub(a.Bounds.Min), color.Palette{color.NRGBA{}})
	const faint = 0x60
	indexes := map[color.NRGBA]uint8{}
	each := func(visit func(x, y int, c color.NRGBA)) {
		for y := f.Rect.Min.Y; y < f.Rect.Max.Y; y++ {
			for x := f.Rect.Min.X; x < f.Rect.Max.X; x++ {
				if c := f.NRGBAAt(x, y); c.A >= faint {
					visit(x-a.Bounds.Min.X, y-a.Bounds.Min.Y, color.NRGBA{c.R, c.G, c.B, 0xff})
				}
			}
		}
	}
	each(func(_, _ int, c color.NRGBA) {
		if _, known := indexes[c]; !known {
			indexes[c], img.Palette = uint8(len(img.Palette)), append(img.Palette, c)
		}
	})
	if len(img.Palette) > 256 {
		img.Palette = append(color.Palette{color.NRGBA{}}, palette.Plan9[:254]...)
		img.Palette = append(img.Palette, color.White)
		for c := range indexes {
			indexes[c] = uint8(1 + img.Palette[1:].Index(c))
		}
	}
	each(func(x, y int, c color.NRGBA) { img.SetColorIndex(x, y, indexes[c]) })
	return img
}
