package cli

import (
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/hapi/hapi/internal/store/tree"
)

// Progress returns a callback that draws a bar once work has gone on for a
// while, on a terminal only. Call stop before printing anything else.
func (a *app) Progress(label string) (update tree.Progress, stop func()) {
	if !isTerminal(a.stderr) {
		return nil, func() {}
	}
	const patience = 400 * time.Millisecond
	var (
		mu      sync.Mutex
		display *mpb.Progress
		bar     *mpb.Bar
		start   = time.Now()
	)
	update = func(done, total int64) {
		mu.Lock()
		defer mu.Unlock()
		if bar == nil {
			if time.Since(start) < patience {
				return
			}
			display = mpb.New(mpb.WithOutput(a.stderr), mpb.WithWidth(40))
			bar = display.AddBar(total, mpb.BarRemoveOnComplete(),
				mpb.PrependDecorators(decor.Name(label+" "), decor.Percentage()),
				mpb.AppendDecorators(decor.NewAverageETA(decor.ET_STYLE_GO, start, nil), decor.Name(" left")))
		}
		bar.SetCurrent(done)
	}
	return update, func() {
		if bar != nil {
			bar.Abort(true)
			display.Wait()
		}
	}
}
