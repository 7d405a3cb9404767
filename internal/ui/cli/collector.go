package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// A collector says how far the heap may grow between garbage collections.
type collector struct {
	// percent is the growth that is wanted, of what is in use. Unless a command has its own, it is GOGC.
	percent atomic.Int64
}

const (
	// Go's first collection comes at 4 MB for every 100 per cent.
	firstMegabytes = 4
	// tightPercent keeps the heap near to what is in use.
	tightPercent = 30
	// mostGrowth is in bytes. Go's usual doubling would let a job that needs one gigabyte take two.
	mostGrowth = 256 << 20
)

// watch sets the distance to the next collection after each one.
func (c *collector) watch() {
	runtime.AddCleanup(new([64]byte), func(c *collector) {
		state := []metrics.Sample{{Name: "/gc/gogc:percent"}, {Name: "/gc/heap/live:bytes"}}
		metrics.Read(state)
		now, live := int64(state[0].Value.Uint64()), int64(state[1].Value.Uint64())
		c.percent.CompareAndSwap(0, now)
		if next := growth(c.percent.Load(), live); next != now {
			debug.SetGCPercent(int(next))
		}
		c.watch()
	}, c)
}

// growth returns the wanted percentage, or less for a large heap.
func growth(wanted, live int64) int64 {
	return min(wanted, max(tightPercent, 100*mostGrowth/max(1, live)))
}

// rarely suits a check, most of whose allocations live to its end.
func (c *collector) rarely() { c.startAt(176, 400) }

// tightly suits the commands that go through all of an archive, and keep a record for each file.
func (c *collector) tightly() { c.startAt(32, tightPercent) }

// forPacking is tightly, with room for the check that ends a pack.
func (c *collector) forPacking() { c.startAt(56, tightPercent) }

// startAt puts off the first collection. A job of half a second would otherwise have a dozen.
func (c *collector) startAt(megabytes int, percentThen int64) {
	c.percent.Store(percentThen)
	debug.SetGCPercent(100 * megabytes / firstMegabytes)
}
