package pal_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/hapi/hapi/asset/pal"
)

func Example() {
	data := pal.Encode(&pal.Palette{1: color.NRGBA{R: 255}, 2: color.NRGBA{B: 255}})

	read, err := pal.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	navy := color.NRGBA{B: 200, A: 255}
	fmt.Println(len(data), "bytes; the nearest to navy is", read.Colors().Index(navy))
	// Output: 1024 bytes; the nearest to navy is 2
}
