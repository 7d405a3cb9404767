package cli

import (
	"runtime"
	"runtime/debug"
)

// Go first collects garbage at 4 MB, and would do so a dozen times in a job of half a second.
// Both functions here put that off, and differ in what follows.

// delayCollection waits for 48 MB, and then collects rarely. Most of what a check allocates lives to its end.
func delayCollection() { collectFrom(48, 400) }

// collectTightly waits for 32 MB, and then keeps the heap near to what is in use, which
// for packing, extracting, searching and comparing is a record for each file.
func collectTightly() { collectFrom(32, 30) }

func collectFrom(megabytes, percentThen int) {
	const firstAtFull = 4 // megabytes, at 100 per cent
	debug.SetGCPercent(100 * megabytes / firstAtFull)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, percentThen)
}
