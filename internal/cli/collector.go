package cli

import (
	"runtime"
	"runtime/debug"
)

// delayCollection puts off the first garbage collection from 4 MB to 48, and makes
// later ones rarer. Most of what a check allocates lives to its end, so they are wasted work.
func delayCollection() {
	usual := debug.SetGCPercent(1200)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 4*usual)
}

// collectOften keeps the heap nearer to what is in use, which for packing,
// extracting and comparing is a record for each file. They make little garbage, so it costs little.
func collectOften() { debug.SetGCPercent(40) }
