package mapedit

import (
	"bytes"
	"math"
	"testing"

	"github.com/hapi/hapi/internal/art/render"
)

func TestMergingTakesTheNearestTiles(t *testing.T) {
	t.Parallel()
	m := new(Map)
	for _, shade := range []byte{10, 100, 12, 200, 255, 97} {
		m.tileNumber((*Tile)(bytes.Repeat([]byte{shade}, tileBytes)))
	}
	p := &Painter{colors: packColors(render.Grey())}
	standIn, cost := p.merge(m, []int{1, 3, 5, 1, 0, 1}, 3)
	if standIn[0] != 2 || standIn[5] != 1 || standIn[3] != 3 || standIn[1] != 1 {
		t.Errorf("stand-ins %v", standIn)
	}
	if want := (Written{Tiles: 3, Merged: 2, Squares: 2, Error: math.Sqrt((4 + 9) / 2.0), Worst: 3}); cost != want {
		t.Errorf("cost %+v", cost)
	}
}
