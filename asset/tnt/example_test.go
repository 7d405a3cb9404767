package tnt_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/hapi/hapi/asset/tnt"
)

func Example() {
	islet := &tnt.Map{
		Header:  tnt.Header{Version: tnt.VersionTA, Width: 2, Height: 2, SeaLevel: 75, Features: []string{"Tree1"}},
		Cells:   []tnt.Cell{{Height: 80, Feature: 0}, {Feature: tnt.None}, {Feature: tnt.None}, {Feature: tnt.Void}},
		TileMap: []uint16{0},
		Tiles:   make([]byte, tnt.TileSize*tnt.TileSize),
	}
	data, err := tnt.Encode(islet)
	if err != nil {
		log.Fatal(err)
	}

	// A reader leaves the tiles, which are most of a file, unread. Decode gives everything.
	r, err := tnt.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		log.Fatal(err)
	}
	cells, err := r.Cells()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Bounds(), r.Features[cells[0].Feature], "at height", cells[0].Height)
	// Output: (0,0)-(32,32) Tree1 at height 80
}
