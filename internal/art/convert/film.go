package convert

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/codec/asset"
)

// mostFrames is what a sequence can hold.
const mostFrames = math.MaxUint16

// film is a GIF or an APNG: frames, each of which is drawn on what those before it have left.
type film struct {
	bounds  image.Rectangle
	loops   bool
	patches []patch
}

type patch struct {
	image        image.Image
	place        image.Rectangle
	milliseconds float64
	// replaces is set if its clear pixels too take the place of those below.
	replaces               bool
	thenClear, thenRestore bool
}

func isGIF(data []byte) bool { return bytes.HasPrefix(data, []byte("GIF8")) }

// isFilm reports whether a file has frames and their durations, though it may have just one.
func isFilm(data []byte) bool { return isGIF(data) || len(apngFrames(data)) > 1 }

// checkStill refuses an animation, of which a picture's decoder would give one frame.
func checkStill(data []byte) error {
	const advice = "it is an animated %s, and one picture is needed here; save one frame of it, or make a sprite of it"
	if isGIF(data) && countGIFFrames(data) > 1 {
		return fmt.Errorf(advice, "GIF")
	}
	if len(apngFrames(data)) > 1 {
		return fmt.Errorf(advice, "PNG (APNG)")
	}
	return nil
}

func checkFilmSize(config image.Config, frames int) error {
	if frames > mostFrames {
		return fmt.Errorf("more than the limit of %d frames", mostFrames)
	}
	if err := asset.CheckSize(int64(config.Width), int64(config.Height)*int64(frames), asset.MaxPixels); err != nil {
		return fmt.Errorf("all frames together: %w", err)
	}
	return nil
}

// clock turns durations into ticks. Rounding the running total keeps the error from adding up.
type clock struct {
	milliseconds float64
	given        int
}

func (c *clock) ticks(milliseconds float64, byDefault int) int {
	if milliseconds <= 0 {
		return byDefault
	}
	c.milliseconds += milliseconds
	ticks := int(min(max(1, math.Round(c.milliseconds*gaf.TicksPerSecond/1000)-float64(c.given)), math.MaxUint16))
	c.given += ticks
	return ticks
}

// addFilm adds the frames as a viewer would show them, with their durations.
func (b *spriteBuilder) addFilm(sequence *gaf.Sequence, data []byte) error {
	decode := decodeAPNG
	if isGIF(data) {
		decode = decodeGIF
	}
	f, err := decode(data)
	if err != nil {
		return err
	}
	sequence.Loops = f.loops
	screen, time := newScreen(f), clock{}
	for i, p := range f.patches {
		before := bytes.Clone(screen.pix)
		screen.draw(p)
		var shown image.Image = screen.image
		if f.standsAlone(i) {
			shown = p.image
		}
		if err := b.addFrame(sequence, shown, time.ticks(p.milliseconds, b.options.Ticks)); err != nil {
			return err
		}
		if p.thenClear {
			draw.Draw(screen.image, p.place, image.Transparent, image.Point{}, draw.Src)
		} else if p.thenRestore {
			copy(screen.pix, before)
		}
	}
	return nil
}

// standsAlone reports whether nothing shows from below a frame, which then keeps its indices whatever the others' palettes are.
func (f *film) standsAlone(i int) bool {
	onClear := i == 0 || f.patches[i-1].thenClear && f.patches[i-1].place == f.bounds
	return f.patches[i].place == f.bounds && (onClear || f.patches[i].replaces)
}

// screen is what the frames so far add up to.
type screen struct {
	image draw.Image
	pix   []byte
}

// newScreen stays indexed where it can, so that a film in the game's palette keeps its indices.
func newScreen(f *film) screen {
	colors := f.sharedPalette()
	if colors == nil {
		img := image.NewNRGBA(f.bounds)
		return screen{img, img.Pix}
	}
	img := image.NewPaletted(f.bounds, colors)
	draw.Draw(img, f.bounds, image.Transparent, image.Point{}, draw.Src)
	return screen{img, img.Pix}
}

// sharedPalette returns nil unless one palette has all that the screen can come to show.
func (f *film) sharedPalette() color.Palette {
	first, ok := f.patches[0].image.(*image.Paletted)
	if !ok {
		return nil
	}
	colors := paletteOf(first)
	if slices.ContainsFunc(colors[:], func(c color.NRGBA) bool { return c.A != 0 && c.A != 0xff }) {
		return nil
	}
	hasClear := slices.ContainsFunc(colors[:], func(c color.NRGBA) bool { return c.A == 0 })
	for i, p := range f.patches {
		frame, ok := p.image.(*image.Paletted)
		bare := i == 0 || f.patches[i-1].thenClear || f.patches[i-1].thenRestore
		if !ok || *paletteOf(frame) != *colors || !hasClear && bare && p.place != f.bounds {
			return nil
		}
	}
	return colors.Colors()
}

func (s screen) draw(p patch) {
	paletted, ok := s.image.(*image.Paletted)
	if !ok {
		op := draw.Over
		if p.replaces {
			op = draw.Src
		}
		draw.Draw(s.image, p.place, toNRGBA(p.image), p.image.Bounds().Min, op)
		return
	}
	frame := p.image.(*image.Paletted)
	colors, shift := paletteOf(frame), p.place.Min.Sub(frame.Rect.Min)
	for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
		for x := frame.Rect.Min.X; x < frame.Rect.Max.X; x++ {
			if index := frame.ColorIndexAt(x, y); p.replaces || colors[index].A != 0 {
				paletted.SetColorIndex(x+shift.X, y+shift.Y, index)
			}
		}
	}
}
