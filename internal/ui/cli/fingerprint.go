package cli

import (
	"context"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/compare"
)

func init() {
	shows(op.Fingerprint, showHashed)
	shows(op.FingerprintSave, showHashed)
}

// showHashed shows only the comparison if there is one.
func showHashed[In any](_ context.Context, a *app, _ In, r op.Hashed) error {
	if r.Output != "" {
		defer a.notef("Saved the list of %s as %s; the other player runs: hapi fingerprint --compare FILE", words.Count(r.Files, "file"), r.Output)
	}
	if r.Match == nil {
		return show(a, r, func() { a.printFingerprint(r.Fingerprinted) })
	}
	a.failed = a.failed || !r.Match.Same
	return show(a, r.Match, func() { a.printMatch(r.Match) })
}

func (a *app) printFingerprint(r *compare.Fingerprinted) {
	const shown = 16
	rows := [][]string{{r.Hash[:shown], "(everything)", words.Count(r.Files, "file")}}
	for _, folder := range r.Folders {
		rows = append(rows, []string{folder.Hash[:shown], folder.Name + "/", words.Count(folder.Files, "file")})
	}
	a.table("llr", rows)
}

func (a *app) printMatch(m *install.Match) {
	var rows [][]string
	for _, d := range m.Differences {
		rows = append(rows, []string{d.Status.InWords(), d.Path, d.Sources()})
	}
	a.table("lll", rows)
	for _, cause := range m.Causes {
		a.linef("%s: %s (%s)", cause.Sources(), words.Count(cause.Files, "file"), cause.Status.InWords())
	}
	a.printNotes(m.Notes)
	if len(m.Differences) == 0 {
		a.linef("Both load the same %s", words.Count(m.Equal, "file"))
	} else {
		a.linef("The installs differ in %s; %s the same", words.Count(len(m.Differences), "file"), number(m.Equal))
	}
}
