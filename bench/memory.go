package main

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// multiply makes two folders of about size bytes from a set: one of many copies
// of its files, each made unique, and one of a single file. It streams, because
// Linux counts this process's memory towards the peak of each that it starts.
func multiply(set, many, one string, size int64) {
	check(os.MkdirAll(one, 0o777))
	huge, err := os.Create(filepath.Join(one, "huge.bin"))
	check(err)
	defer huge.Close()
	for round := 0; size > 0; round++ {
		check(fs.WalkDir(os.DirFS(set), ".", func(name string, d fs.DirEntry, err error) error {
			path := filepath.Join(many, fmt.Sprint(round), name)
			switch {
			case err != nil:
				return err
			case size <= 0:
				return fs.SkipAll
			case d.IsDir():
				return os.MkdirAll(path, 0o777)
			}
			src, err := os.Open(filepath.Join(set, name))
			check(err)
			defer src.Close()
			dst, err := os.Create(path)
			check(err)
			fmt.Fprint(dst, round)
			n, err := io.Copy(io.MultiWriter(dst, huge), src)
			size -= n + 1
			return cmp.Or(err, dst.Close())
		}))
	}
}

func (b *bench) memory(set string, size int64) {
	many, one := filepath.Join(b.work, "many files"), filepath.Join(b.work, "one file")
	multiply(set, many, one, size)
	fmt.Printf("\n| %d MB as | Format | Pack | Peak | Extract | Peak |\n|---|---|--:|--:|--:|--:|\n", size/1e6)
	for _, dir := range []string{many, one} {
		for _, format := range []string{"v1 --method lz77", "v1 --method zlib", "v2"} {
			packing, out := b.packing(b.packCommand("--format "+format), dir), filepath.Join(b.work, "out")
			p, x := packing.run(), job{b.hapi + " extract {archive} -t {dir}", out, packing.archive, out}.run()
			fmt.Printf("| %s | %s | %s | %d MB | %s | %d MB |\n", filepath.Base(dir), strings.Replace(format, " --method", ",", 1), p.took(), p.peak/1e6, x.took(), x.peak/1e6)
		}
	}
}
