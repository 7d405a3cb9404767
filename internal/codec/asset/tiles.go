package asset

import (
	"fmt"
	"image"
)

// TileSize is the side in pixels of a tile of a map or a section.
const TileSize = 32

// TileBytes is the length of a tile.
const TileBytes = TileSize * TileSize

// Rim is how many pixels of a TA map's east and south are out of play.
var Rim = image.Pt(32, 128)

// Playable returns how much of a TA map of the given size in pixels is in play,
// and so on its minimap. A map too small to have a rim is taken whole.
func Playable(size image.Point) image.Point {
	inside := size.Sub(Rim)
	if inside.X <= 0 || inside.Y <= 0 {
		return size
	}
	return inside
}

// CheckTileMap refuses a number that names none of count tiles.
func CheckTileMap(numbers []uint16, count int) error {
	for _, n := range numbers {
		if int(n) >= count {
			return fmt.Errorf("tile number %d is out of range: there are %d", n, count)
		}
	}
	return nil
}

// CheckTiles refuses tiles that cannot be written for a ground of so many squares.
func CheckTiles(numbers []uint16, tiles []byte, squares int) error {
	if len(tiles)%TileBytes != 0 {
		return fmt.Errorf("the tiles have %d bytes, which is no multiple of %d", len(tiles), TileBytes)
	}
	if err := CheckCount("tile numbers", len(numbers), squares); err != nil {
		return err
	}
	return CheckTileMap(numbers, len(tiles)/TileBytes)
}

// CheckCount refuses a list whose length does not follow from the size that goes with it.
func CheckCount(what string, got, want int) error {
	if got != want {
		return fmt.Errorf("there are %d %s, and the size calls for %d", got, what, want)
	}
	return nil
}
