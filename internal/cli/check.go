package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/vfs"
)

// reportFlags says how findings are shown.
type reportFlags struct {
	ignore []string
	sarif  bool
}

func (r *reportFlags) flags(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&r.ignore, "ignore", nil, "leave out the findings of this `rule`")
	cmd.Flags().BoolVar(&r.sarif, "sarif", false, "print the findings as SARIF, for a mod's own CI")
	beforeRun(cmd, func() error { return check.CheckRuleNames(r.ignore) })
}

func (a *app) checkCommand() *cobra.Command {
	var flags reportFlags
	cmd := a.command(usage{
		use: "check [MOD...]", short: "Say why a mod or an install does not work, and how to mend it",
		long: "With no mod, check the install. With mods, each an archive or a folder, report\n" +
			"what they would cause in it. With no install, references that lead outside the\nmods are counted but not checked. The exit code is 1 if there are errors.",
		examples: []string{"check", "check mymod.ufo -C ta", "check mymod --ignore missing-asset --sarif"}, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		delayCollection()
		spec, err := a.resolve()
		if len(args) > 0 {
			spec, err = a.resolveOptional()
		}
		if err != nil {
			return err
		}
		f, err := a.mount(ctx, spec, vfs.Options{With: install.Mods(expand(args), true)})
		if err != nil {
			return err
		}
		defer f.Close()
		r, err := check.Mount(ctx, spec, f)
		if err != nil {
			return err
		}
		return a.showReport(r, flags)
	})
	flags.flags(cmd)
	return cmd
}

func (a *app) showReport(r *check.Report, flags reportFlags) error {
	r.Ignore(flags.ignore...)
	if a.failed = r.Errors > 0; flags.sarif {
		return writeJSON(a.out, r.SARIF(Version()))
	}
	return show(a, r, func() {
		for _, f := range r.Findings {
			a.printFinding(a.out, f)
		}
		a.linef("%s, %s, %s", words.Count(r.Errors, "error"), words.Count(r.Warnings, "warning"), words.Count(r.Notes, "note"))
		if r.NotChecked > 0 {
			a.linef("%s outside the mod not checked; pass -C INSTALL to check them", words.Count(r.NotChecked, "reference"))
		}
	})
}

func (a *app) printFinding(w io.Writer, f check.Finding) {
	colour := map[check.Severity]int{check.Error: red, check.Warning: yellow, check.Note: cyan}[f.Severity]
	where := f.Source + when(f.Path != "", ": "+f.Path) + when(f.Line > 0, fmt.Sprintf(":%d", f.Line))
	fmt.Fprintf(w, "%s [%s] %s\n    %s\n    fix: %s\n", a.paint(colour, string(f.Severity)), f.Rule, names.Printable(where), names.Printable(withFlags(f.Message)), names.Printable(withFlags(f.Fix)))
}
