package decompile_test

import (
	"fmt"
	"log"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/decompile"
)

// file stands in for the bytes of a .cob.
var file = bos.Compile(bos.Source{Text: "piece dish; Create() { turn dish to y-axis 16384 now; }"}, bos.Options{}).Bytes

func ExampleScript() {
	script, err := cob.Decode(file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(decompile.Script(script).Text)
	// Output:
	// #define TA
	//
	// #include "exptype.h"
	// #include "sfxtype.h"
	//
	// piece dish;
	//
	// Create()
	// {
	// 	turn dish to y-axis <90> now;
	// }
}

func ExampleDisassemble() {
	script, err := cob.Decode(file)
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range decompile.Disassemble(script).Instructions {
		fmt.Println(line.Address, line.Text)
	}
	// Output:
	// 0 push 16384
	// 2 turn-now dish, y-axis
	// 5 push 0
	// 7 return
}
