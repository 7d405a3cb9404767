package game

import (
	"image/color"
	"slices"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/base/names"
)

// ColourTable is one of the tables in which TA looks colours up. It has rows of 256 palette indices.
type ColourTable struct {
	Name, Path string
	Rows       int
	// wanted returns the colour that an entry is the nearest to.
	wanted func(p *pal.Palette, row, index int) [3]int
}

// ColourTables lists them. The game works out one that is missing or empty, but keeps to an old one under a new palette.
var ColourTables = []*ColourTable{
	{Name: "blending", Path: "palettes/palette.alp", Rows: 256, wanted: blended},
	{Name: "shading", Path: "palettes/palette.shd", Rows: 32, wanted: shaded},
	{Name: "light", Path: "palettes/palette.lht", Rows: 32, wanted: lit},
}

// ColourTableFor returns the table that a file of this name holds, or nil.
func ColourTableFor(name string) *ColourTable {
	if i := slices.IndexFunc(ColourTables, func(t *ColourTable) bool { return names.Ext(t.Path) == names.Ext(name) }); i >= 0 {
		return ColourTables[i]
	}
	return nil
}

// Size returns the length of the table's file.
func (t *ColourTable) Size() int64 { return int64(t.Rows * len(pal.Palette{})) }

func channels(c color.NRGBA) [3]int { return [3]int{int(c.R), int(c.G), int(c.B)} }

func blended(p *pal.Palette, row, index int) (mean [3]int) {
	for i := range mean {
		mean[i] = (channels(p[row])[i] + channels(p[index])[i]) / 2
	}
	return mean
}

// shaded and lit round as the game does, in doubles: exact fractions would change six bytes.
func shaded(p *pal.Palette, row, index int) [3]int {
	factor := 0.0
	for range row {
		factor += 0.06875
	}
	return scaled(p[index], factor)
}

func lit(p *pal.Palette, row, index int) [3]int {
	return scaled(p[index], 1+float64(float64(row)*(1.0/30)))
}

func scaled(c color.NRGBA, factor float64) (result [3]int) {
	for i, level := range channels(c) {
		result[i] = min(int(float64(level)*factor), 255)
	}
	return result
}

// Make works the table out from a palette, as the game does.
func (t *ColourTable) Make(p *pal.Palette) []byte {
	order := byBrightness(p)
	table := make([]byte, 0, t.Size())
	for row := range t.Rows {
		for index := range p {
			if t.Rows == len(p) && row == index {
				table = append(table, byte(index)) // even if the palette has that colour twice
			} else {
				table = append(table, nearest(order, t.wanted(p, row, index)))
			}
		}
	}
	return table
}

type swatch struct {
	index      byte
	colour     [3]int
	brightness int
}

// byBrightness sorts as the game does, which decides between equal colours.
func byBrightness(p *pal.Palette) []swatch {
	order := make([]swatch, len(p))
	for i, c := range p {
		order[i] = swatch{index: byte(i), colour: channels(c), brightness: int(c.R) + int(c.G) + int(c.B)}
	}
	for i := range order {
		for j := i + 1; j < len(order); j++ {
			if order[j].brightness < order[i].brightness {
				order[i], order[j] = order[j], order[i]
			}
		}
	}
	return order
}

// nearest looks only among colours of about the wanted brightness. With none, it takes the next brighter, or else the darkest.
func nearest(order []swatch, wanted [3]int) byte {
	const reach = 40
	brightness := wanted[0] + wanted[1] + wanted[2]
	first, _ := slices.BinarySearchFunc(order, brightness-reach, func(s swatch, least int) int { return s.brightness - least })
	best, least := order[first%len(order)].index, -1
	for _, s := range order[first:] {
		if s.brightness > brightness+reach {
			break
		}
		r, g, b := s.colour[0]-wanted[0], s.colour[1]-wanted[1], s.colour[2]-wanted[2]
		if distance := r*r + g*g + b*b; least < 0 || distance < least {
			best, least = s.index, distance
		}
	}
	return best
}
