package gaf_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/hapi/hapi/asset/gaf"
)

func Example() {
	spark := &gaf.Image{Width: 2, Height: 1, Format: gaf.RunLength, Pix: []byte{208, 0}, Clear: []bool{false, true}}
	file := &gaf.File{Sequences: []gaf.Sequence{{Name: "spark", Frames: []gaf.Frame{{Image: spark, Ticks: 3}}}}}
	data, err := gaf.Encode(file)
	if err != nil {
		log.Fatal(err)
	}

	// A reader decodes only the frames that are asked for. Decode gives them all.
	r, err := gaf.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		log.Fatal(err)
	}
	frame, err := r.Frame(0, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Sequences[0].Name, frame.Ticks, frame.Image.Pix[0], frame.Image.Clear)
	// Output: spark 3 208 [false true]
}
