package render

import (
	"cmp"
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

	"github.com/hapi/hapi/internal/asset"
	"github.com/hapi/hapi/internal/asset/gaf"
	"github.com/hapi/hapi/internal/asset/pal"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/vfs"
)

// withSequences parses a sprite file, of which only the parts in use are unpacked.
func withSequences(l vfs.Layer, use func([]gaf.Sequence) error) error {
	f, err := l.Open()
	if err != nil {
		return tree.Blame(l, err)
	}
	defer f.Close()
	// The rows of a frame are read one by one, each a system call on a loose file.
	data := asset.OnDemand(f, l.Size())
	const small = 4 << 20
	if l.DiskPath() != "" && l.Size() <= small {
		whole := make([]byte, l.Size())
		if _, err := io.ReadFull(f, whole); err != nil {
			return tree.Blame(l, err)
		}
		data = asset.InMemory(whole)
	}
	sequences, err := gaf.Parse(data)
	if err == nil {
		err = use(sequences)
	}
	return tree.Blame(l, err)
}

// pickSequence finds a sequence by name or number. "" is the first that has frames.
func pickSequence(sequences []gaf.Sequence, which string) (*gaf.Sequence, error) {
	i := slices.IndexFunc(sequences, func(s gaf.Sequence) bool {
		return which == "" && s.Frames > 0 || which != "" && names.Equal(s.Name, which)
	})
	if n, err := strconv.Atoi(strings.TrimPrefix(which, "#")); i < 0 && err == nil && n < len(sequences) {
		i = n
	}
	switch {
	case i < 0 && which == "":
		return nil, errors.New("the file has no frames")
	case i < 0:
		return nil, fmt.Errorf("there is no sequence %q; `hapi gaf list` shows them", which)
	case sequences[i].Frames == 0:
		return nil, fmt.Errorf("sequence %q has no frames", sequences[i].Name)
	}
	return &sequences[i], nil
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
}

// layerBudget stops a small file whose frames share their records from taking hours.
const layerBudget = 1 << 20

func readFrames(s *gaf.Sequence, most int, budget *int) (frames []*gaf.Frame, bounds image.Rectangle, err error) {
	for i := range min(s.Frames, most) {
		f, err := s.Frame(i)
		if err != nil {
			return nil, bounds, err
		}
		if *budget -= f.Layers(); *budget < 0 {
			return nil, bounds, errors.New("more than the limit of a million frames and layers")
		}
		frames, bounds = append(frames, f), bounds.Union(f.Bounds)
	}
	return frames, bounds, nil
}

// ListSprites describes the sequences of a GAF or TAF.
func ListSprites(l vfs.Layer) (*SpriteList, error) {
	list, budget := &SpriteList{[]SequenceInfo{}}, layerBudget
	return list, withSequences(l, func(sequences []gaf.Sequence) error {
		for i := range sequences {
			s := &sequences[i]
			frames, bounds, err := readFrames(s, s.Frames, &budget)
			if err != nil {
				return err
			}
			var ticks int64
			for _, f := range frames {
				ticks += int64(f.Ticks)
			}
			list.Sequences = append(list.Sequences, SequenceInfo{i, s.Name, s.Frames, s.Loops, bounds.Dx(), bounds.Dy(), -bounds.Min.X, -bounds.Min.Y, int(ticks * 1000 / gaf.TicksPerSecond)})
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
	return a, withSequences(l, func(sequences []gaf.Sequence) error {
		s, err := pickSequence(sequences, which)
		if err != nil {
			return err
		}
		frames, bounds, err := readFrames(s, most, new(layerBudget))
		if err != nil {
			return err
		}
		a.Name, a.Loops, a.Bounds = s.Name, s.Loops, bounds
		if bounds.Empty() {
			a.Bounds = image.Rect(0, 0, 1, 1)
		}
		var drawn int64
		for _, f := range frames {
			drawn += f.Pixels()
		}
		if err := cmp.Or(asset.CheckSize(int64(bounds.Dx()), int64(bounds.Dy())*int64(len(frames)), p.MaxPixels), asset.CheckSize(drawn, 1, p.MaxPixels)); err != nil {
			return fmt.Errorf("sequence %q, all frames together: %w", s.Name, err)
		}
		for i, f := range frames {
			if colors == nil && f.Indexed() {
				colors = p.paletteFor(l, &a.Notes)
			}
			img, err := f.Image(colors)
			if err != nil {
				return fmt.Errorf("sequence %q, frame %d: %w", s.Name, i, err)
			}
			a.Frames, a.Ticks = append(a.Frames, img), append(a.Ticks, f.Ticks)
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

// Sheet lays the frames out by rows, in equal cells with the anchor at one place in each.
func (a *Animation) Sheet() *Picture {
	const widest = 2048
	cell := a.Bounds.Size()
	columns := min(len(a.Frames), max(1, widest/cell.X))
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*cell.X, (len(a.Frames)+columns-1)/columns*cell.Y))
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
