package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/vfs"
)

func (a *app) fingerprintCommand() *cobra.Command {
	var (
		to     output
		theirs string
	)
	cmd := a.installCommand(usage{
		use: "fingerprint [DIR]", short: "Hash what the game would load, and compare it with another player's",
		long: "The hash is the same however the files are packed. To find why two games do not\n" +
			"match, one player saves a list and the other compares with it. The exit code is\nthen 1 if they differ.",
		examples: []string{"fingerprint", "fingerprint --save mine.json", "fingerprint --compare theirs.json"},
	}, func(ctx context.Context, f *vfs.FS) (err error) {
		var other *install.FileList
		if theirs != "" {
			if other, err = install.LoadFileList(theirs); err != nil {
				return err
			}
		}
		hashed, list, err := install.Fingerprint(ctx, f)
		if err != nil {
			return err
		}
		if to.target != "" {
			if err := list.Save(ctx, to.target, to.force); err != nil {
				return err
			}
			defer a.notef("Saved the list of %s as %s; the other player runs: hapi fingerprint --compare FILE", words.Count(hashed.Files, "file"), to.target)
		}
		if other == nil {
			return show(a, hashed, func() { a.printFingerprint(hashed) })
		}
		match := list.Compare(other)
		a.failed = a.failed || !match.Same
		return show(a, match, func() { a.printMatch(match) })
	})
	cmd.Flags().StringVar(&to.target, "save", "", "write each file's hash into this `file`, for another player")
	cmd.Flags().BoolVarP(&to.force, "force", "f", false, "replace what exists")
	cmd.Flags().StringVar(&theirs, "compare", "", "name the files that differ from this saved `list`")
	return cmd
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
	for _, note := range m.Notes {
		a.linef("note: %s", note)
	}
	if len(m.Differences) == 0 {
		a.linef("Both load the same %s", words.Count(m.Equal, "file"))
	} else {
		a.linef("The installs differ in %s; %s the same", words.Count(len(m.Differences), "file"), number(m.Equal))
	}
}
