package fnt_test

import (
	"fmt"
	"log"

	"github.com/hapi/hapi/asset/fnt"
)

func Example() {
	font := &fnt.Font{Height: 2}
	font.Glyphs['/'] = &fnt.Glyph{Width: 2, Ink: []bool{false, true, true, false}}
	data, err := fnt.Encode(font)
	if err != nil {
		log.Fatal(err)
	}

	read, err := fnt.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	slash := read.Glyphs['/']
	fmt.Println(slash.Width, "x", read.Height, slash.Ink)
	// Output: 2 x 2 [false true true false]
}
