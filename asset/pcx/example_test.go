package pcx_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
)

func Example() {
	picture := &pcx.Picture{
		Header:  pcx.Header{Width: 2, Height: 1},
		Pix:     []byte{0, 1},
		Palette: &pal.Palette{1: color.NRGBA{R: 255}},
	}
	data, err := pcx.Encode(picture)
	if err != nil {
		log.Fatal(err)
	}

	read, err := pcx.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	img := read.Image() // ready for png.Encode
	fmt.Println(img.Bounds(), img.At(1, 0))
	// Output: (0,0)-(2,1) {255 0 0 255}
}
