package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
)

func (a *app) verifyCommand() *cobra.Command {
	var stdin stream
	cmd := a.command(usage{
		use: "verify ARCHIVE...", short: "Decode everything and check every sum",
		examples: []string{"verify mymod.ufo maps.ufo"}, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		args, err := stdin.args(args, unlimited)
		if err != nil {
			return err
		}
		a.collect.tightly()
		var result struct {
			Archives []*archive.Verified `json:"archives"`
		}
		for _, name := range expand(args) {
			var v *archive.Verified
			err := a.withArchive(name, func(r *hpi.Reader) (err error) {
				update, stop := a.progress("verifying")
				defer stop()
				a.reportedOn = r
				v, err = archive.Verify(ctx, r, update)
				return err
			})
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				v = &archive.Verified{Archive: name, Notes: []string{}, Failures: []tree.Failure{{Error: err.Error()}}}
			}
			result.Archives = append(result.Archives, v)
			if a.fail(v.Failures); !a.json {
				a.printVerified(v)
			}
		}
		return show(a, result, func() {})
	})
	stdin.flag(cmd)
	return cmd
}

func (a *app) printVerified(v *archive.Verified) {
	if v.OK {
		a.linef("%s: ok, %s, %s", v.Archive, words.Count(v.Files, "file"), words.Size(v.Bytes))
	} else {
		a.linef("%s: FAILED, %s", v.Archive, words.Count(len(v.Failures), "fault"))
	}
	for _, note := range v.Notes {
		a.linef("  note: %s", note)
	}
}
