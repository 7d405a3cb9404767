// Package parallel spreads work over the cores with bounded memory.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls do for 0 to n-1 on all cores and returns the first error.
// Calls that run together get indexes far apart: neighbours tend to be files
// of one folder, which the kernel would make wait for each other.
func Each(ctx context.Context, n int, do func(i int) error) error {
	workers := min(runtime.GOMAXPROCS(0), n)
	if workers == 0 {
		return ctx.Err()
	}
	stride := (n + workers - 1) / workers
	// Each worker starts in a stretch of its own, then helps with the others.
	taken := make([]atomic.Int64, workers)
	group, ctx := errgroup.WithContext(ctx)
	for w := range workers {
		group.Go(func() error {
			for k := range workers {
				stretch := (w + k) % workers
				for {
					i := stretch*stride + int(taken[stretch].Add(1)) - 1
					if i >= min(n, (stretch+1)*stride) {
						break
					}
					if err := ctx.Err(); err != nil {
						return err
					}
					if err := do(i); err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// Map returns do(0) to do(n-1), computed on all cores.
func Map[T any](ctx context.Context, n int, do func(i int) T) ([]T, error) {
	out := make([]T, n)
	return out, Each(ctx, n, func(i int) error {
		out[i] = do(i)
		return nil
	})
}

// Ordered calls produce for 0 to n-1 on the given number of workers, and hands
// the results to consume in order, one at a time. At most ahead results wait
// for their turn. The error returned is the one with the lowest index.
func Ordered[T any](ctx context.Context, n, workers, ahead int, produce func(i int) (T, error), consume func(i int, result T) error) error {
	type slot struct {
		result T
		err    error
		ready  bool
	}
	var (
		mu             sync.Mutex
		moved          = sync.NewCond(&mu)
		slots          = make([]slot, ahead)
		next, consumed int
		consuming      bool
		failure        error
	)
	// There is no consumer goroutine to wake: the worker that completes the
	// oldest result consumes it, and whatever is ready behind it.
	drain := func() {
		consuming = true
		for failure == nil && slots[consumed%ahead].ready {
			i, s := consumed, slots[consumed%ahead]
			slots[i%ahead] = slot{}
			mu.Unlock()
			if s.err == nil {
				s.err = ctx.Err()
			}
			if s.err == nil {
				s.err = consume(i, s.result)
			}
			mu.Lock()
			consumed, failure = i+1, s.err
			moved.Broadcast()
		}
		consuming = false
	}
	work := func() {
		mu.Lock()
		defer mu.Unlock()
		for next < n && failure == nil {
			if next >= consumed+ahead {
				moved.Wait()
				continue
			}
			i := next
			next++
			mu.Unlock()
			s := slot{ready: true, err: ctx.Err()}
			if s.err == nil {
				s.result, s.err = produce(i)
			}
			mu.Lock()
			slots[i%ahead] = s
			if !consuming {
				drain()
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(workers, n) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return failure
}

var borrowed atomic.Int64

// Borrow claims up to want extra workers from a process-wide allowance. Work
// that is started from inside [Each] uses it, so that the buffers in flight
// grow with the cores and not with their square.
func Borrow(want int) (got int, giveBack func()) {
	for got < want {
		if borrowed.Add(1) >= int64(runtime.GOMAXPROCS(0)) {
			borrowed.Add(-1)
			break
		}
		got++
	}
	return got, func() { borrowed.Add(-int64(got)) }
}
