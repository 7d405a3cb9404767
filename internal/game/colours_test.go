package game_test

import (
	"image/color"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/game"
)

func TestColourTables(t *testing.T) {
	var greys pal.Palette
	for i := range greys {
		greys[i] = color.NRGBA{R: uint8(i), G: uint8(i), B: uint8(i)}
	}
	// Black is there twice, and nothing is near to the brightness between it and white.
	stark := pal.Palette{1: {R: 255, G: 255, B: 255}}
	for _, test := range []struct {
		file       string
		palette    *pal.Palette
		row, index int
		want       byte
	}{
		{"a.alp", &greys, 10, 21, 15},
		{"a.SHD", &greys, 0, 200, 0},
		{"a.shd", &greys, 10, 100, 68},
		{"a.shd", &greys, 31, 200, 255},
		{"a.lht", &greys, 15, 100, 150},
		{"a.alp", &stark, 7, 7, 7},
		{"a.alp", &stark, 0, 1, 1},
	} {
		table := game.ColourTableFor(test.file)
		made := table.Make(test.palette)
		if got := made[test.row*256+test.index]; got != test.want || int64(len(made)) != table.Size() {
			t.Errorf("%s has %d in row %d for %d, want %d", test.file, got, test.row, test.index, test.want)
		}
	}
}
