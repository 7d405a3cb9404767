package convert

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/asset"
)

// addGIF adds a GIF's frames as a viewer would show them, with their durations.
func (b *spriteBuilder) addGIF(sequence *gaf.Sequence, data []byte) error {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return err
	}
	const mostFrames = 1<<16 - 1
	frames := countGIFFrames(data)
	if frames > mostFrames {
		return fmt.Errorf("%d frames are more than the limit of %d", frames, mostFrames)
	}
	if err := asset.CheckSize(int64(config.Width), int64(config.Height)*int64(frames), asset.MaxPixels); err != nil {
		return fmt.Errorf("all frames together: %w", err)
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return err
	}
	sequence.Loops = g.LoopCount >= 0 || len(g.Image) == 1
	screen := newGIFScreen(g)
	// GIF counts in hundredths; rounding the running total keeps the error from adding up.
	hundredths, ticksGiven := 0, 0
	for i, frame := range g.Image {
		before := screen.snapshot()
		screen.draw(frame)
		ticks := b.options.Ticks
		if g.Delay[i] > 0 {
			hundredths += g.Delay[i]
			ticks = max(1, (hundredths*gaf.TicksPerSecond+50)/100-ticksGiven)
			ticksGiven += ticks
		}
		if err := b.addFrame(sequence, screen.image, ticks); err != nil {
			return err
		}
		switch g.Disposal[i] {
		case gif.DisposalBackground:
			draw.Draw(screen.image, frame.Rect, image.Transparent, image.Point{}, draw.Src)
		case gif.DisposalPrevious:
			copy(screen.pix, before)
		}
	}
	return nil
}

// gifScreen is what the frames so far add up to.
type gifScreen struct {
	image draw.Image
	pix   []byte
}

// newGIFScreen stays indexed where it can, so that a GIF in the game's palette keeps its indices.
func newGIFScreen(g *gif.GIF) gifScreen {
	bounds, colors := image.Rect(0, 0, g.Config.Width, g.Config.Height), g.Image[0].Palette
	clearIndex := slices.Index(colors, color.Color(color.RGBA{}))
	onePalette := !slices.ContainsFunc(g.Image, func(frame *image.Paletted) bool { return !slices.Equal(frame.Palette, colors) })
	neverClear := !slices.ContainsFunc(g.Image, func(frame *image.Paletted) bool { return frame.Rect != bounds })
	if !onePalette || clearIndex < 0 && !neverClear {
		img := image.NewNRGBA(bounds)
		return gifScreen{img, img.Pix}
	}
	img := image.NewPaletted(bounds, colors)
	draw.Draw(img, bounds, image.Transparent, image.Point{}, draw.Src)
	return gifScreen{img, img.Pix}
}

func (s gifScreen) snapshot() []byte { return bytes.Clone(s.pix) }

func (s gifScreen) draw(frame *image.Paletted) {
	paletted, ok := s.image.(*image.Paletted)
	if !ok {
		draw.Draw(s.image, frame.Rect, frame, frame.Rect.Min, draw.Over)
		return
	}
	colors := paletteOf(frame)
	for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
		for x := frame.Rect.Min.X; x < frame.Rect.Max.X; x++ {
			if index := frame.ColorIndexAt(x, y); colors[index].A != 0 {
				paletted.SetColorIndex(x, y, index)
			}
		}
	}
}

// countGIFFrames walks a GIF's blocks without unpacking them, since package gif has no limit of its own.
func countGIFFrames(data []byte) (frames int) {
	const screenSize, descriptorSize, extension, descriptor = 13, 10, 0x21, 0x2c
	paletteSize := func(flags byte) int { return int(flags>>7) * 3 * (2 << (flags & 7)) }
	at := screenSize + paletteSize(data[10])
	for at+descriptorSize < len(data) {
		switch data[at] {
		case extension:
			at += 2
		case descriptor:
			frames++
			at += descriptorSize + paletteSize(data[at+descriptorSize-1]) + 1
		default:
			return frames
		}
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
		at++
	}
	return frames
}
