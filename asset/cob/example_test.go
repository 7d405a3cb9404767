package cob_test

import (
	"fmt"
	"log"

	"github.com/hapi/hapi/asset/cob"
)

func Example() {
	const push, ret = 0x10021001, 0x10065000
	script := &cob.Script{
		Version:   cob.VersionTA,
		Code:      []uint32{push, 0, ret},
		Functions: []cob.Function{{Name: "Create"}},
		Pieces:    []string{"base", "turret"},
	}
	data, err := cob.Encode(script)
	if err != nil {
		log.Fatal(err)
	}

	read, err := cob.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(read.Functions[0].Name, read.Pieces)
	// Output: Create [base turret]
}
