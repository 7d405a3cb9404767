package game

import (
	"strings"

	"github.com/hapi/hapi/tdf"
)

// YardLetters lists the characters of a YardMap that stand for a cell.
const YardLetters = "ofGwcCOyY."

// Yard is a YardMap as the game reads it.
type Yard struct {
	// Cells has a letter for each cell, by rows. The game repeats the last for any cells that remain.
	Cells string
	// Unknown holds, once each, the characters other than spaces that the game skips.
	Unknown string
	// EndsSkipped is set if the last character is such a one.
	EndsSkipped bool
}

// ReadYard reads a unit's YardMap.
func ReadYard(unit *tdf.Section) (y Yard) {
	var cells strings.Builder
	for _, c := range UnitKeys.Find("YardMap").Text(unit) {
		y.EndsSkipped = !strings.ContainsRune(YardLetters, c)
		switch {
		case !y.EndsSkipped:
			cells.WriteRune(c)
		case c > ' ' && !strings.ContainsRune(y.Unknown, c):
			y.Unknown += string(c)
		}
	}
	y.Cells = cells.String()
	return y
}
