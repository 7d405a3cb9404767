package sct_test

import (
	"fmt"
	"log"

	"github.com/hapi/hapi/asset/sct"
)

func Example() {
	slope := &sct.Section{
		Version: 3, Width: 1, Height: 1,
		TileMap: []uint16{0},
		Tiles:   make([]byte, 32*32),
		Heights: []uint8{80, 90, 80, 90},
		Preview: make([]byte, sct.PreviewSize*sct.PreviewSize),
	}
	data, err := sct.Encode(slope)
	if err != nil {
		log.Fatal(err)
	}

	read, err := sct.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(read.Width, "x", read.Height, "rising from", read.Heights[0], "to", read.Heights[1])
	// Output: 1 x 1 rising from 80 to 90
}
