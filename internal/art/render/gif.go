package render

import (
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"io"
	"math"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
)

// WriteGIF encodes the animation. It repeats if it does in the game.
func (a *Animation) WriteGIF(w io.Writer) error {
	out := gif.GIF{LoopCount: -1}
	if a.Loops {
		out.LoopCount = 0
	}
	// GIF counts in hundredths; rounding the running total keeps the error from adding up.
	ticks, shown := 0, 0
	for i := range a.Frames {
		ticks += max(1, a.Ticks[i])
		end := (ticks*100 + gaf.TicksPerSecond/2) / gaf.TicksPerSecond
		out.Image = append(out.Image, forGIF(a.layOut(i, 1), a.colors, false))
		out.Delay, out.Disposal = append(out.Delay, min(end-shown, math.MaxUint16)), append(out.Disposal, gif.DisposalBackground)
		shown = end
	}
	return encodeGIF(w, &out)
}

// WriteGIF encodes one picture. An indexed one keeps its indices. Any other gets
// the game's palette, which may be nil, unless only a palette of its own is exact.
func WriteGIF(w io.Writer, img image.Image, game *pal.Palette, dither bool) error {
	return encodeGIF(w, &gif.GIF{Image: []*image.Paletted{forGIF(img, game, dither)}, Delay: []int{0}})
}

// encodeGIF gives the file the first frame's palette, which is where editors look. Package gif would blacken its clear entry.
func encodeGIF(w io.Writer, g *gif.GIF) error {
	var colors color.Palette
	for _, c := range g.Image[0].Palette {
		colors = append(colors, solid(c))
	}
	g.Config = image.Config{ColorModel: colors, Width: g.Image[0].Rect.Dx(), Height: g.Image[0].Rect.Dy()}
	return gif.EncodeAll(w, g)
}

// forGIF returns a picture in 256 colours, of which one at most is clear.
func forGIF(img image.Image, game *pal.Palette, dither bool) *image.Paletted {
	out := image.NewPaletted(image.Rectangle{Max: img.Bounds().Size()}, nil)
	if src, ok := img.(*image.Paletted); ok {
		setClear(out, copyIndices(out, src))
	} else {
		setClear(out, mapColors(out, img, game, dither))
	}
	return out
}

// setClear gives the clear pixels one index, and makes every other opaque.
func setClear(img *image.Paletted, isClear func(i int) bool) {
	var counts [256]int
	// Some viewers wipe a frame to clear only if it has an index for that.
	anyClear := slices.ContainsFunc(img.Palette, isFaint)
	for i, index := range img.Pix {
		if isClear(i) {
			anyClear = true
		} else {
			counts[index]++
		}
	}
	key := clearIndex(img.Palette, &counts)
	for i, c := range img.Palette {
		img.Palette[i] = solid(c)
	}
	if !anyClear {
		return
	}
	for len(img.Palette) <= key {
		img.Palette = append(img.Palette, color.Black)
	}
	// If all 256 are drawn, the pixels that had the key get the nearest other colour.
	entry := solid(img.Palette[key])
	instead := slices.Delete(slices.Clone(img.Palette), key, key+1).Index(entry)
	if instead >= key {
		instead++
	}
	for i, index := range img.Pix {
		if isClear(i) {
			img.Pix[i] = uint8(key)
		} else if int(index) == key {
			img.Pix[i] = uint8(instead)
		}
	}
	entry.A = 0
	img.Palette[key] = entry
}

// UsualKey is the index that TA's own raw frames do not draw.
const UsualKey = 9

// clearIndex picks the index for clear pixels: the palette's own, or else one that the fewest drawn pixels have.
func clearIndex(colors color.Palette, counts *[256]int) int {
	if own := slices.IndexFunc(colors, isFaint); own >= 0 && counts[own] == 0 {
		return own
	}
	least := slices.Min(counts[:])
	if counts[UsualKey] == least {
		return UsualKey
	}
	return slices.Index(counts[:], least)
}

// isFaint reports whether a GIF leaves a colour out. A translucent layer, which is half opaque, stays.
func isFaint(c color.Color) bool {
	_, _, _, alpha := c.RGBA()
	return alpha < 0x6000
}

func solid(c color.Color) color.NRGBA {
	out := color.NRGBAModel.Convert(c).(color.NRGBA)
	out.A = 0xff
	return out
}

// copyIndices fills a picture from an indexed one, and returns which pixels are clear.
func copyIndices(out, src *image.Paletted) (isClear func(i int) bool) {
	for y := range out.Rect.Dy() {
		copy(out.Pix[y*out.Stride:][:out.Stride], src.Pix[y*src.Stride:])
	}
	out.Palette = slices.Clone(src.Palette)
	// A BMP's indices may go past its palette.
	for highest := slices.Max(out.Pix); len(out.Palette) <= int(highest); {
		out.Palette = append(out.Palette, color.Black)
	}
	var faint [256]bool
	for i, c := range out.Palette {
		faint[i] = isFaint(c)
	}
	return func(i int) bool { return faint[out.Pix[i]] }
}

// mapColors fills a picture from a true-colour one, and returns which pixels are clear.
func mapColors(out *image.Paletted, img image.Image, game *pal.Palette, dither bool) (isClear func(i int) bool) {
	at := func(i int) color.Color {
		return img.At(img.Bounds().Min.X+i%out.Stride, img.Bounds().Min.Y+i/out.Stride)
	}
	faint, indices := make([]bool, len(out.Pix)), map[color.NRGBA]uint8{}
	var own color.Palette
	for i := range out.Pix {
		c := at(i)
		faint[i] = isFaint(c)
		if _, known := indices[solid(c)]; !faint[i] && !known && len(own) <= 256 {
			indices[solid(c)], own = 0, append(own, solid(c))
		}
	}
	clear(indices)
	out.Palette = paletteFor(own, game)
	if dither && len(own) > 256 {
		draw.FloydSteinberg.Draw(out, out.Rect, img, img.Bounds().Min)
		return func(i int) bool { return faint[i] }
	}
	const mostRemembered = 1 << 18
	for i := range out.Pix {
		c := solid(at(i))
		index, known := indices[c]
		if !known {
			index = uint8(out.Palette.Index(c))
			if len(indices) == mostRemembered {
				clear(indices)
			}
			indices[c] = index
		}
		out.Pix[i] = index
	}
	return func(i int) bool { return faint[i] }
}

// paletteFor picks the palette for a picture that has these colours, or more if they are over 256.
func paletteFor(own color.Palette, game *pal.Palette) color.Palette {
	fits := len(own) > 0 && len(own) <= 256
	if game == nil && fits {
		return own
	}
	if game == nil {
		return slices.Clone(palette.Plan9)
	}
	if fits && slices.ContainsFunc(own, func(c color.Color) bool { return !slices.Contains(game[:], solid(c)) }) {
		return own
	}
	return game.Colors()
}
