package sandbox

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/hapi/hapi/internal/art/render"
)

// WriteGIF encodes what a page has recorded: frames of RGBA rows, each of which lasts some ticks.
func WriteGIF(w io.Writer, pixels []byte, size image.Point, ticks int) error {
	const longestSide = 1024
	frameSize := 4 * size.X * size.Y
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > longestSide || len(pixels) == 0 || len(pixels)%frameSize != 0 {
		return fmt.Errorf("a recording must be whole frames of up to %d pixels a side", longestSide)
	}
	const mostFrames = 1000
	if len(pixels)/frameSize > mostFrames {
		return fmt.Errorf("a recording can have up to %d frames", mostFrames)
	}
	keepCommonest(pixels)
	a := &render.Animation{Loops: true, Bounds: image.Rectangle{Max: size}}
	for frame := range slices.Chunk(pixels, frameSize) {
		a.Frames, a.Ticks = append(a.Frames, &image.NRGBA{Pix: frame, Stride: 4 * size.X, Rect: a.Bounds}), append(a.Ticks, ticks)
	}
	return a.WriteGIF(w)
}

// keepCommonest leaves as many colours as a GIF has room for, and gives each pixel the nearest. Close ones count as one.
func keepCommonest(pixels []byte) {
	const room = 255
	type bucket struct {
		count  int
		colour color.RGBA
	}
	bucketOf := func(p []byte) int { return int(p[0]>>3)<<10 | int(p[1]>>3)<<5 | int(p[2]>>3) }
	buckets := make([]bucket, 1<<15)
	for p := range slices.Chunk(pixels, 4) {
		b := &buckets[bucketOf(p)]
		b.count, b.colour = b.count+1, color.RGBA{R: p[0], G: p[1], B: p[2], A: 255}
	}
	var kept color.Palette
	for _, b := range slices.SortedStableFunc(slices.Values(buckets), func(a, b bucket) int { return cmp.Compare(b.count, a.count) })[:room] {
		kept = append(kept, b.colour)
	}
	for i, b := range buckets {
		if b.count > 0 {
			buckets[i].colour = kept.Convert(b.colour).(color.RGBA)
		}
	}
	for p := range slices.Chunk(pixels, 4) {
		c := buckets[bucketOf(p)].colour
		p[0], p[1], p[2], p[3] = c.R, c.G, c.B, 255
	}
}
