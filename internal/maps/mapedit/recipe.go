package mapedit

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
)

// A .tnt with drawn ground ends in a recipe as JSON, its length in four bytes, and recipeMagic. The game does not
// read that far. An editor that writes the file again drops it, so it never tells of tiles that have changed.
const (
	recipeMagic   = "hapi drawn ground"
	recipeVersion = 1
)

// recipe lets a saved map's ground follow its heights again.
type recipe struct {
	Version int `json:"version"`
	// Style numbers the tiles of Pixels.
	Style  Style  `json:"style"`
	Pixels []byte `json:"pixels"`
	// Runs counts, by rows, the squares that are not drawn and those that are, in turn.
	Runs []int `json:"runs"`
}

func (m *Map) appendRecipe(file []byte) ([]byte, error) {
	if m.Style == nil {
		return file, nil
	}
	r := recipe{Version: recipeVersion, Style: *m.Style, Runs: []int{0}}
	for i, t := range m.Style.Textures {
		r.Style.Textures[i].Tiles = nil
		for _, n := range t.Tiles {
			r.Style.Textures[i].Tiles = append(r.Style.Textures[i].Tiles, uint32(len(r.Pixels)/tileBytes))
			r.Pixels = append(r.Pixels, m.Tiles[n][:]...)
		}
	}
	for _, n := range m.Squares {
		if (n == drawn) != (len(r.Runs)%2 == 0) {
			r.Runs = append(r.Runs, 0)
		}
		r.Runs[len(r.Runs)-1]++
	}
	text, err := json.Marshal(r)
	return append(binary.LittleEndian.AppendUint32(append(file, text...), uint32(len(text))), recipeMagic...), err
}

// readRecipe returns nil unless a file ends in one that suits the map. Its picture is whole without.
func (m *Map) readRecipe(file []byte) *recipe {
	file, found := bytes.CutSuffix(file, []byte(recipeMagic))
	end := len(file) - 4
	if !found || end < 0 || int64(binary.LittleEndian.Uint32(file[end:])) > int64(end) {
		return nil
	}
	r := new(recipe)
	if json.Unmarshal(file[end-int(binary.LittleEndian.Uint32(file[end:])):end], r) != nil || r.Version != recipeVersion || m.Kingdoms {
		return nil
	}
	left := len(m.Squares)
	for _, run := range r.Runs {
		if run < 0 || run > left {
			return nil
		}
		left -= run
	}
	for _, t := range r.Style.Textures {
		if _, err := parseColour(t.Colour); err != nil || len(t.Tiles) > longestTexture*longestTexture {
			return nil
		}
		if len(t.Tiles) > 0 && (t.Width < 1 || len(t.Tiles)%t.Width != 0 || int(slices.Max(t.Tiles)) >= len(r.Pixels)/tileBytes) {
			return nil
		}
	}
	return r
}

// Resume has the ground of a map that was just read follow its heights again, where it did when it was saved.
func (l *Library) Resume(m *Map) {
	r := m.recipe
	if r == nil || l.Colors(m) == nil {
		return
	}
	for _, t := range r.Style.Textures {
		for i, n := range t.Tiles {
			t.Tiles[i] = m.tileNumber((*Tile)(r.Pixels[int(n)*tileBytes:]))
		}
	}
	m.Style, m.recipe = &r.Style, nil
	m.saved = m.Snapshot()
	next := 0
	for i, run := range r.Runs {
		if i%2 == 1 {
			copy(m.Squares[next:], slices.Repeat([]uint32{drawn}, run))
		}
		next += run
	}
	m.savedDrawn = slices.Clone(m.Squares)
}

// isAsSaved reports whether all that a row of drawn squares is drawn from is as it was when the map was read.
func (m *Map) isAsSaved(row int) bool {
	old := m.saved
	if old == nil || old.Style != m.Style || old.SeaLevel != m.SeaLevel || old.Width != m.Width || old.Height != m.Height {
		return false
	}
	from, to := max(0, row*CellsPerSquare-lightReach), min(m.Height, (row+1)*CellsPerSquare+highestLift/tnt.CellSize+lightReach+1)
	return slices.Equal(old.Heights[from*m.Width:to*m.Width], m.Heights[from*m.Width:to*m.Width])
}
