package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/hapi/hapi/hpi"
)

// writeEntries makes an archive of small files, each of which ends in its edition.
func writeEntries(path string, entries int, edition string) {
	const perFolder = 1000
	out, err := os.Create(path)
	check(err)
	w, err := hpi.NewWriter(out, hpi.Defaults(hpi.V1))
	check(err)
	for i := range entries {
		content := fmt.Sprintf("file %d, %s", i, edition)
		open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
		check(w.Add(fmt.Sprintf("folder%d/File%d.txt", i/perFolder, i), hpi.Input{Size: int64(len(content)), Open: open}))
	}
	check(w.Close())
	check(out.Close())
}

func (b *bench) diffing(entries int) {
	before, after := filepath.Join(b.work, "before.ufo"), filepath.Join(b.work, "after.ufo")
	writeEntries(before, entries, "old")
	writeEntries(after, entries, "new")
	debug.FreeOSMemory()
	forgetPeak()
	same := job{command: b.hapi + " diff {archive} {archive}", archive: before}.run()
	changed := job{command: b.hapi + " diff {archive} {dir}", archive: before, dir: after}.run()
	fmt.Printf("\ndiff of %d entries takes %s and %d MB if none has changed, and %s and %d MB if all have.\n",
		entries, same.took(), same.peak/1e6, changed.took(), changed.peak/1e6)
}
