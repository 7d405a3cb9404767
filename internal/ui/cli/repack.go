package cli

import (
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/archive"
)

func init() {
	prints(op.Repack, func(a *app, _ op.RepackIn, r *archive.Repacked) {
		for _, c := range r.Clashes {
			a.linef("clash: %s is taken from %s, not %s", c.Path, c.Winner, c.Loser)
		}
		a.printWritten("Repacked", &r.Written)
		if r.Kept > 0 {
			a.linef("Kept %s as stored, since recompressing gained nothing; --allow-growth converts them all", words.Count(r.Kept, "file"))
		}
		a.linef("Saved %s (%.1f%%)", words.Count(r.Saved, "byte"), 100*float64(r.Saved)/float64(max(r.SourceSize, 1)))
	})
	prints(op.Repair, func(a *app, _ op.RepairIn, r *archive.Repaired) {
		for _, fix := range r.Fixes {
			a.linef("%s", fix)
		}
		if len(r.Fixes)+len(r.Failures) == 0 {
			a.linef("found nothing to mend")
		}
		a.printWritten("Saved", &r.Written)
	})
}

func (a *app) printEdited(r *packing.Edited) {
	for _, e := range r.Edits {
		a.linef("%s %s%s", e.Action, when(e.From != "", e.From+" to "), e.Path)
	}
	a.printFirstFindings(r.Findings)
	if !r.Applied {
		a.linef("Would change %s; nothing was written", r.Target)
	}
}
