package bos_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/hapi/hapi/script/bos"
)

func ExampleCompile() {
	source := bos.Source{Name: "radar.bos", Text: `
		#include "speeds.h"
		piece base, dish;
		Create() { spin dish around y-axis speed SLOW; }`}
	include := func(_, name string) (bos.Source, error) {
		if name != "speeds.h" {
			return bos.Source{}, fs.ErrNotExist
		}
		return bos.Source{Name: name, Text: "#define SLOW <60>"}, nil
	}
	result := bos.Compile(source, bos.Options{Include: include})
	if err := result.Err(); err != nil {
		log.Fatal(err)
	}
	// result.Bytes is the .cob file.
	fmt.Println(result.Script.Pieces, result.Script.Functions[0].Name, result.Includes)
	// Output: [base dish] Create [speeds.h]
}

func ExampleDiagnostic() {
	result := bos.Compile(bos.Source{Name: "radar.bos", Text: "static-var delay;\nCreate() { sleep dealy; }"}, bos.Options{})
	for _, d := range result.Diagnostics {
		fmt.Println(d.Location, d.Severity, d.Suggestion)
	}
	// Output: radar.bos:2:18 error did you mean delay?
}

func ExampleConstant() {
	for _, text := range []string{"<90>", "[1]", "HEALTH", "speed"} {
		fmt.Println(bos.Constant(text))
	}
	// Output:
	// 16384 true
	// 163840 true
	// 4 true
	// 0 false
}
