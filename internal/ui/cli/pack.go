package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/archive"
)

func init() {
	runs(op.Pack, runPack)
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

func runPack(ctx context.Context, a *app, in op.PackIn) error {
	a.collect.forPacking()
	if in.Output == "-" {
		return a.packToStdout(ctx, in)
	}
	in.Overwrite = in.Output != ""
	packed, err := op.Pack.Run(ctx, a, in)
	if err != nil {
		return err
	}
	return show(a, packed, func() {
		for _, path := range packed.Paths {
			if in.Verbose {
				a.linef("%s", path)
			}
		}
		a.printWritten("Packed", &packed.Written)
		if in.Against != "" {
			a.linef("Left out %s that the install already has", words.Count(packed.InInstall, "file"))
		}
		a.printPackFindings(packed.Findings, packed.Target)
	})
}

func (a *app) packToStdout(ctx context.Context, in op.PackIn) error {
	if a.terminal || a.json {
		return op.Usagef("--target - writes the archive to stdout, so redirect that and leave out --json")
	}
	f, done, err := safefile.Scratch()
	if err != nil {
		return err
	}
	defer done()
	in.To = f
	packed, err := op.Pack.Run(ctx, a, in)
	if err == nil {
		_, err = io.Copy(a.out, io.NewSectionReader(f, 0, packed.FileSize))
	}
	return err
}

func (a *app) printWritten(verb string, w *archive.Written) {
	a.linef("%s %s (%s) into %s: %s%s", verb, words.Count(w.Files, "file"), words.Size(w.Bytes), w.Target, words.Count(w.FileSize, "byte"),
		when(w.Shared > 0, fmt.Sprintf("; %s stored once", words.Count(w.Shared, "duplicate"))))
	if w.Replaced {
		a.linef("%s brings back the archive that was there", undoCommandFor(w.Target))
	}
}

// printPackFindings shows the first few findings on stderr, as warnings are.
func (a *app) printPackFindings(findings []check.Finding, target string) {
	_ = a.out.Flush()
	faults := check.Gather(findings)
	for _, f := range faults[:min(mostFindingsShown, len(faults))] {
		a.printFault(a.stderr, f)
	}
	if len(faults) > mostFindingsShown {
		a.notef("%s more; `hapi check %s` lists them all", number(len(faults)-mostFindingsShown), target)
	}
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
