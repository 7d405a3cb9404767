package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// These compare hapi with itself, or with nothing.

func (b *bench) startup(empty string) {
	dir, archive := filepath.Join(b.work, "small"), filepath.Join(b.work, "small.ufo")
	check(os.Mkdir(dir, 0o777))
	for i := range 9 {
		check(os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".txt")), []byte(strings.Repeat("text ", 100*i)), 0o666))
	}
	job{b.packCommand(""), dir, archive, archive}.run()
	r := race(50*b.runs, job{command: b.hapi + " list {archive}", archive: archive}, job{command: empty})
	fmt.Printf("\n`hapi list` on nine files takes %s, %.1f× an empty program's %s.\n", r[0].took(), r[0].wall.Seconds()/r[1].wall.Seconds(), r[1].took())
}

func (b *bench) checking(set, profile string) {
	for _, method := range []string{"lz77", "zlib"} {
		packing := b.packing(b.packCommand("--method "+method), set)
		packing.run()
		ignoreErrors := " --ignore unit-name,weapon-id" // a set's own mistakes would make it exit with 1
		r := race(4*b.runs, job{command: b.hapi + " check {archive} --game " + profile + ignoreErrors, archive: packing.archive}, job{command: b.hapi + " verify {archive}", archive: packing.archive})
		fmt.Printf("\nWith %s, check takes %s, %.2f× verify's %s.\n", method, r[0].took(), r[0].wall.Seconds()/r[1].wall.Seconds(), r[1].took())
	}
}

func (b *bench) searching(set, word string) {
	for _, method := range []string{"lz77", "zlib"} {
		packing := b.packing(b.packCommand("--method "+method), set)
		packing.run()
		reading := func(arguments string) job { return job{command: b.hapi + " " + arguments, archive: packing.archive} }
		r := race(2*b.runs, reading("verify {archive}"), reading("grep "+word+" -C {archive}"), reading("grep -i "+word+" -C {archive}"))
		verify := r[0].wall.Seconds()
		fmt.Printf("\nWith %s, grep takes %s, %.2f× verify's %s; with -i, %.2f×.\n", method, r[1].took(), r[1].wall.Seconds()/verify, r[0].took(), r[2].wall.Seconds()/verify)
	}
}

func (b *bench) previewing(install, mapFile string) {
	out := filepath.Join(b.work, "map.png")
	command := b.hapi + " tnt preview {archive} -C {dir} --target " + out
	r := race(5, job{command + " --scale 1", install, mapFile, out}, job{command, install, mapFile, out})
	fmt.Printf("\nThe map takes %s and %d MB at full size, and %s at the default scale.\n", r[0].took(), r[0].peak/1e6, r[1].took())
}
