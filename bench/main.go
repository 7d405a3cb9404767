// Command bench times hapi beside other tools, whole process against whole
// process, and prints the ratios as Markdown. docs/performance.md has the method.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

type bench struct {
	hapi, work string
	runs       int
	best       bool
	// In the other tools' command lines, {dir} and {archive} are replaced.
	packLZ77, packZlib, packZopfli, verify, extract string
	packers                                         []string
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.hapi, "hapi", "hapi", "the program to measure")
	flag.StringVar(&b.work, "work", os.TempDir(), "where to write; use a tmpfs")
	flag.IntVar(&b.runs, "runs", 11, "runs of each quick job, of which the median counts")
	flag.StringVar(&b.packLZ77, "pack-lz77", "", "a peer's `command` that packs {dir} into {archive} with LZ77")
	flag.StringVar(&b.packZlib, "pack-zlib", "", "likewise with zlib")
	flag.StringVar(&b.packZopfli, "pack-zopfli", "", "likewise with Zopfli; it runs once")
	flag.StringVar(&b.verify, "verify", "", "a peer's `command` that decodes all of {archive}")
	flag.StringVar(&b.extract, "extract", "", "a peer's `command` that extracts {archive} into {dir}")
	flag.Func("packer", "a further `NAME=COMMAND` for the table of sizes", func(s string) error {
		b.packers = append(b.packers, s)
		return nil
	})
	game := flag.String("check", "", "also compare check, under this `profile`, with verify")
	mapFile := flag.String("map", "", "also preview this `.tnt` at full size and at the default scale")
	levels := flag.Bool("levels", false, "also print size against time for every level")
	memory := flag.Int64("memory", 0, "also measure peak memory on this many `megabytes` made from the first set")
	word := flag.String("grep", "", "also compare grep for this `word`, which the first set must hold, with verify")
	entries := flag.Int("diff", 0, "also measure diff's peak memory on two archives of this many `entries`")
	flag.BoolVar(&b.best, "best", true, "include the best level beside the peers")
	empty := flag.String("empty", "", "also compare start-up with this empty `program`")
	flag.Usage = func() {
		log.Print("usage: bench [flags] SET...\nEach SET is a folder to pack.")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	work, err := os.MkdirTemp(b.work, "hapi-bench-")
	check(err)
	b.work = work
	for _, set := range flag.Args() {
		fmt.Printf("\n### %s\n", filepath.Base(set))
		b.compare(set)
		if *levels {
			b.levels(set)
		}
	}
	if *game != "" {
		b.checking(flag.Arg(0), *game)
	}
	if *word != "" {
		b.searching(flag.Arg(0), *word)
	}
	if *entries > 0 {
		b.diffing(*entries)
	}
	if *mapFile != "" {
		b.previewing(flag.Arg(0), *mapFile)
	}
	if *memory > 0 {
		b.memory(flag.Arg(0), *memory*1e6)
	}
	if *empty != "" {
		b.startup(*empty)
	}
	check(os.RemoveAll(work))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) packCommand(flags string) string {
	return strings.TrimSpace(b.hapi + " pack {dir} --target {archive} " + flags)
}

func (b *bench) packing(command, set string) job {
	archive := filepath.Join(b.work, "out.ufo")
	return job{command, set, archive, archive}
}

func (b *bench) compare(set string) {
	fmt.Print("\n| Job | hapi | Peer | Ratio | hapi's bytes | Peer's bytes |\n|---|--:|--:|--:|--:|--:|\n")
	row := func(name string, runs int, ours, theirs job) {
		if theirs.command == "" {
			return
		}
		r := race(runs, ours, theirs)
		fmt.Printf("| %s | %s | %s | %.1f× | %s | %s |\n", name, r[0].took(), r[1].took(), r[1].wall.Seconds()/r[0].wall.Seconds(), r[0].bytes(), r[1].bytes())
	}
	for _, m := range []struct{ name, peer, bestPeer string }{{"lz77", b.packLZ77, b.packLZ77}, {"zlib", b.packZlib, b.packZopfli}} {
		// Both sides read the same archive: the peer's own, if it can pack.
		archive, out := filepath.Join(b.work, m.name+".ufo"), filepath.Join(b.work, "out")
		job{cmp.Or(m.peer, b.packCommand("--method "+m.name)), set, archive, archive}.run()
		row("verify, "+m.name, b.runs, job{b.hapi + " verify {archive}", "", archive, ""}, job{b.verify, "", archive, ""})
		row("extract, "+m.name, b.runs, job{b.hapi + " extract {archive} -t {dir}", out, archive, out}, job{b.extract, out, archive, out})
		row("pack, "+m.name, b.runs/2+1, b.packing(b.packCommand("--method "+m.name), set), b.packing(m.peer, set))
		if !b.best {
			continue
		}
		runs := b.runs/2 + 1
		if m.bestPeer == b.packZopfli {
			runs = 1
		}
		row("pack, "+m.name+", best", runs, b.packing(b.packCommand("--level best --method "+m.name), set), b.packing(m.bestPeer, set))
	}
}

func (b *bench) levels(set string) {
	fmt.Print("\n| Packer | Bytes | Time | CPU time |\n|---|--:|--:|--:|\n")
	var packers []string
	for _, method := range []string{"lz77", "zlib"} {
		for _, level := range []string{"fast", "default", "best"} {
			packers = append(packers, fmt.Sprintf("hapi %s, %s=%s", method, level, b.packCommand("--method "+method+" --level "+level)))
		}
	}
	for _, packer := range append(packers, b.packers...) {
		name, command, _ := strings.Cut(packer, "=")
		r := race(3, b.packing(command, set))[0]
		fmt.Printf("| %s | %s | %s | %.2f s |\n", name, r.bytes(), r.took(), r.cpu.Seconds())
	}
}
