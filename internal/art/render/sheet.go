package render

import (
	"image"
	"image/draw"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
)

// SheetSize returns the size of [Animation.Sheet] for so many frames.
func SheetSize(cell image.Point, frames int) image.Point {
	const widest = 2048
	columns := min(frames, max(1, widest/cell.X))
	return image.Pt(columns*cell.X, (frames+columns-1)/columns*cell.Y)
}

// Sheet lays the frames out by rows, in equal cells with the anchor at one place in each.
func (a *Animation) Sheet() *Picture { return &Picture{a.layOut(0, len(a.Frames)), a.Notes} }

// layOut draws a sheet of some frames. It is indexed if they are, so that the palette's equal colours stay apart.
func (a *Animation) layOut(first, count int) image.Image {
	cell := a.Bounds.Size()
	bounds := image.Rectangle{Max: SheetSize(cell, count)}
	columns := bounds.Dx() / cell.X
	anchorOf := func(i int) image.Point { return image.Pt(i%columns*cell.X, i/columns*cell.Y).Sub(a.Bounds.Min) }
	if a.colors != nil {
		if sheet := a.layOutIndices(a.stored[first:][:count], bounds, anchorOf); sheet != nil {
			return sheet
		}
	}
	sheet := image.NewNRGBA(bounds)
	for i, f := range a.Frames[first:][:count] {
		draw.Draw(sheet, f.Rect.Add(anchorOf(i)), f, f.Rect.Min, draw.Src)
	}
	return sheet
}

// layOutIndices returns nil if the frames mix colours, or leave no index for the clear pixels.
func (a *Animation) layOutIndices(frames []*gaf.Image, bounds image.Rectangle, anchorOf func(i int) image.Point) *image.Paletted {
	sheet, drawn := image.NewPaletted(bounds, a.colors.Colors()), make([]bool, bounds.Dx()*bounds.Dy())
	var counts [256]int
	for i, frame := range frames {
		for _, layer := range leaves(frame) {
			if !layer.Format.Indexed() || isTranslucent(layer, frame) {
				return nil
			}
			corner := anchorOf(i).Sub(layer.Anchor)
			for k, index := range layer.Pix {
				if PixelOf(layer, k, a.colors).A != 0 {
					at := sheet.PixOffset(corner.X+k%layer.Width, corner.Y+k/layer.Width)
					sheet.Pix[at], drawn[at] = index, true
					counts[index]++
				}
			}
		}
	}
	key := clearIndex(sheet.Palette, &counts)
	if counts[key] > 0 {
		if slices.Contains(drawn, false) {
			return nil
		}
		return sheet
	}
	entry := a.colors[key]
	entry.A = 0
	sheet.Palette[key] = entry
	for at := range drawn {
		if !drawn[at] {
			sheet.Pix[at] = uint8(key)
		}
	}
	return sheet
}
