package cli

import (
	"context"
	"strconv"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	runs(op.Mount, func(ctx context.Context, a *app, in op.MountIn) error {
		in.Use = func(l *loadout.Loadout) error { return a.runShell(ctx, l) }
		return a.runPlainly(ctx, op.Mount, &in)
	})
	prints(op.MountArchives, func(a *app, _ op.InstallIn, r *install.Archives) { a.printArchives(r) })
	prints(op.MountStats, func(a *app, _ op.InstallIn, r *install.Stats) {
		a.printArchives(&r.Archives)
		a.linef("The game sees %s (%s), %s of them loose; %s overridden", words.Count(r.Files, "file"), words.Size(r.Bytes), number(r.LooseFiles), words.Count(r.Overridden, "copy"))
	})
	prints(op.Flatten, func(a *app, in op.FlattenIn, r *loadout.Flattened) {
		a.printExtracted(&r.Extracted)
		if r.Packed > 0 {
			a.linef("Packed %s into %s", words.Count(r.Packed, "unit and weapon file"), r.Archive)
		}
		if in.Verify {
			a.linef("Verified %s", words.Count(r.Verified, "file"))
		}
	})
}

func (a *app) printArchives(r *install.Archives) {
	a.linef("%s: %s", r.Title, r.Rule())
	a.linef("Mounted (%d):", len(r.Mounted))
	var rows [][]string
	for i, m := range r.Mounted {
		rows = append(rows, []string{"  " + strconv.Itoa(i+1), m.Name, words.Count(m.Files, "file"), words.Size(m.FileSize), m.Note})
	}
	if a.table("rlrrl", rows); len(r.Skipped) > 0 {
		a.linef("Not mounted (%d):", len(r.Skipped))
	}
	for _, s := range r.Skipped {
		a.linef("  %s: %s", s.Name, s.Reason)
	}
}
