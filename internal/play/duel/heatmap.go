package duel

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// Heat returns how a cell is coloured, from −1 to 1: by its score, or with a mod by its shift.
func (m *Matrix) Heat(row, column int) float64 {
	if m.Shifts != nil {
		return m.Shifts[row][column]
	}
	return 2*m.Scores[row][column] - 1
}

// heatColor runs from orange through white to blue, which the colour-blind can tell apart too.
func heatColor(heat float64) color.Color {
	full := [3]float64{90, 155, 225}
	if heat < 0 {
		full = [3]float64{240, 140, 60}
	}
	mix := func(i int) uint8 { return uint8(255 + math.Abs(heat)*(full[i]-255)) }
	return color.NRGBA{R: mix(0), G: mix(1), B: mix(2), A: 255}
}

// WriteHeatMap writes the matrix as a PNG.
func (m *Matrix) WriteHeatMap(w io.Writer) error {
	const pad, rowHeight, longestLabel = 8, 28, 24
	face := basicfont.Face7x13
	letters := len("100 (+100)")
	for _, name := range m.Armies {
		letters = max(letters, min(utf8.RuneCountInString(name), longestLabel))
	}
	cell, count := image.Pt(letters*face.Advance+pad, rowHeight), len(m.Armies)+1
	size := image.Pt(max(count*cell.X, max(len(m.Legend()), len(Caveat))*face.Advance+2*pad), (count+2)*cell.Y)
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	write := func(box image.Rectangle, text string) {
		d := font.Drawer{Dst: img.SubImage(box).(*image.RGBA), Src: image.Black, Face: face}
		d.Dot = fixed.P(box.Min.X+max(0, box.Dx()-d.MeasureString(text).Ceil())/2, box.Min.Y+(box.Dy()+face.Ascent)/2)
		d.DrawString(text)
	}
	boxAt := func(row, column int) image.Rectangle {
		return image.Rectangle{Max: cell}.Add(image.Pt((column+1)*cell.X, (row+1)*cell.Y)).Inset(1)
	}
	for row, name := range m.Armies {
		write(boxAt(row, -1), name)
		write(boxAt(-1, row), name)
		for column := range m.Armies {
			fill := heatColor(m.Heat(row, column))
			if row == column {
				fill = color.Gray{Y: 225}
			}
			draw.Draw(img, boxAt(row, column), image.NewUniform(fill), image.Point{}, draw.Src)
			write(boxAt(row, column), m.Cell(row, column))
		}
	}
	for i, line := range []string{m.Legend(), Caveat} {
		write(image.Rect(pad, (count+i)*cell.Y, pad+len(line)*face.Advance, (count+i+1)*cell.Y), line)
	}
	return png.Encode(w, img)
}
