package cli

import (
	"fmt"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/extract"
)

func init() {
	prints(op.Extract, func(a *app, in op.ExtractIn, r *extract.Extracted) {
		for _, path := range r.OnDisk {
			if in.Verbose && path != "" {
				a.linef("%s", path)
			}
		}
		a.printExtracted(r)
	})
	prepares(op.Extract, func(a *app, _ *op.ExtractIn) { a.collect.tightly() })
}

func (a *app) printExtracted(r *extract.Extracted) {
	a.linef("Extracted %s (%s) to %s%s%s", words.Count(r.Written, "file"), words.Size(r.Bytes), r.Target,
		when(r.Skipped > 0, fmt.Sprintf("; skipped %d existing (--force replaces them)", r.Skipped)),
		when(len(r.Failures) > 0, fmt.Sprintf("; %d failed", len(r.Failures))))
}
