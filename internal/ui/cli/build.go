package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/script/bos"
)

type buildFlags struct {
	output
	options        build.Options
	format         formatFlags
	report         reportFlags
	dialect        string
	watch, verbose bool

	// selection is that of the latest build's findings, and shown says how.
	selection *check.Selection
	shown     reportFlags
}

func (a *app) buildCommand() *cobra.Command {
	var o buildFlags
	cmd := a.command(usage{
		use: "build [DIR]", short: "Make a mod of a source tree, and check it",
		long: "Scripts are compiled, PNG becomes PCX or GAF, glTF becomes 3DO, and the rest is\n" +
			"packed as it is. The exit code is 1 if a source or the check has an error.",
		examples: []string{"build mymod --target mymod.ufo", "build mymod -t ta/mymod.ufo -C ta --watch"}, max: 1,
	}, func(ctx context.Context, args []string) error {
		o.options.Dir = "."
		if len(args) > 0 {
			o.options.Dir = args[0]
		}
		return a.build(ctx, &o)
	})
	o.flags(cmd, "the `archive` to write or replace (default: DIR.ufo, replaced only with --force)")
	cmd.Flag("force").Usage = "with --target, replace any kind of file, and with a build that fails its check; without, replace DIR.ufo"
	o.format.allFlags(cmd)
	// A build has no source archive to take its defaults from.
	cmd.Flag("format").Usage = "v1 for TA or v2 for Kingdoms (default: the install's, else v1)"
	cmd.Flag("method").Usage = "lz77, zlib or none (default: lz77 for v1 and zlib for v2)"
	cmd.Flag("key").Usage = "v1's cipher key, 0 to 254 (default: 0xBF)"
	o.report.flags(cmd)
	a.paletteFlag(cmd)
	a.ditherFlag(cmd)
	cmd.Flags().BoolVarP(&o.watch, "watch", "w", false, "build again after each change, until Ctrl-C")
	cmd.Flags().BoolVarP(&o.verbose, "verbose", "v", false, "list every warning and note on the sources")
	cmd.Flags().StringArrayVar(&o.options.Exclude, "exclude", nil, "leave out what matches this `pattern`, as "+build.IgnoreFile+" does")
	cmd.Flags().StringVar(&o.dialect, "dialect", "", "that of new and changed scripts: safe, scriptor, cavedog or cobbler (default: the .cob's, else safe)")
	cmd.Flags().BoolVar(&o.options.Recompile, "recompile", false, "build the sources that no longer give the .cob beside them")
	linearScaleFlag(cmd, &o.options.LinearScale)
	beforeRun(cmd, func() (err error) {
		o.options.Dialect, err = bos.ParseDialect(o.dialect)
		return err
	})
	return cmd
}

func (a *app) build(ctx context.Context, o *buildFlags) (err error) {
	a.collect.rarely()
	o.options.Format, err = o.format.parse(a)
	if err != nil {
		return err
	}
	o.options.Palette, err = a.loadPalette()
	if err != nil {
		return err
	}
	o.options.Target, o.options.Dither = cmp.Or(o.target, archive.DefaultTarget(o.options.Dir)), a.dither
	o.options.Overwrite = o.force || o.target != ""
	// With no --target, --force is needed for every build but the first, and so says nothing of this one.
	o.options.Force = o.force && o.target != ""
	o.report.force = o.options.Force
	o.options.Passes = func(r *check.Report) (_ bool, err error) {
		o.shown = o.report
		o.selection, err = a.selectFindings(ctx, r, &o.shown)
		return err == nil && o.selection.Errors == 0, err
	}
	o.options.Reports = []string{o.report.output, o.report.baseline, o.report.saveBaseline}
	o.options.Logs = []*os.File{os.Stdout, os.Stderr}
	target, err := a.changeTarget(ctx, &changeFlags{target: o.options.Target})
	if err != nil {
		return err
	}
	o.options.Spec = target.Spec
	b, err := build.New(ctx, o.options)
	if err != nil {
		return err
	}
	defer b.Close()
	if o.watch {
		return a.watch(ctx, b, o)
	}
	r, err := b.Build(ctx)
	if err != nil {
		return err
	}
	return a.showBuild(ctx, r, o)
}

func (a *app) watch(ctx context.Context, b *build.Builder, o *buildFlags) error {
	err := b.Watch(ctx, func(r *build.Result, err error) {
		if err == nil {
			err = a.showBuild(ctx, r, o)
		}
		if err != nil {
			a.errorf("%v", err)
		}
		a.notef("%s Watching %s; Ctrl-C stops", time.Now().Format(time.TimeOnly), o.options.Dir)
	})
	a.failed = false // each failure was one build's
	return err
}

func (a *app) showBuild(ctx context.Context, r *build.Result, o *buildFlags) error {
	if !a.json {
		a.printMessages(r.Messages, o.verbose)
	}
	if r.Check == nil {
		a.errorf("%s in the sources; %s was not written", words.Count(r.SourceErrors(), "error"), o.options.Target)
		return show(a, builtResult{Result: r}, func() {})
	}
	if r.Archive == nil {
		defer a.errorf("the build fails its check, so %s was not written; accept the errors with --ignore or --baseline, or pass --force with --target", o.options.Target)
	} else {
		a.warn(r.Archive.Warnings...)
	}
	if n := r.SourceErrors(); n > 0 {
		a.errorf("%s in the sources", words.Count(n, "error"))
	}
	s, flags := o.selection, o.shown
	if a.json && flags.output == "" && !flags.sarif {
		s.Reword(withFlags)
		return writeJSON(a.out, builtResult{r, s})
	}
	if err := a.showSelection(ctx, s, flags); err != nil || r.Archive == nil {
		return err
	}
	warnings := r.Count(build.Warning)
	summary := fmt.Sprintf("Built %s: %s, %s; %s converted%s%s%s", r.Archive.Target, words.Count(r.Archive.Files, "file"), words.Size(r.Archive.FileSize),
		words.Count(r.Converted, "source"), when(r.Reused > 0, ", "+number(r.Reused)+" unchanged"),
		when(warnings > 0, "; "+words.Count(warnings, "warning")+" on the sources"), when(s.Errors > 0, "; it fails the check"))
	if r.Archive.Replaced {
		summary += "; " + undoCommandFor(r.Archive.Target) + " brings back the archive that was there"
	}
	if flags.sarif && flags.output == "" {
		a.notef("%s", summary)
	} else {
		a.linef("%s", summary)
	}
	return nil
}

// builtResult has the keys of a check beside those of the build.
type builtResult struct {
	*build.Result
	*check.Selection
}

// printMessages shows every error, and the first few of each other kind.
func (a *app) printMessages(messages []build.Message, all bool) {
	const most = 10
	shown, hidden := map[string]int{}, 0
	for _, m := range messages {
		shown[m.Severity]++
		if !all && m.Severity != build.Error && shown[m.Severity] > most {
			hidden++
			continue
		}
		a.notef("%s%s: %s: %s", m.Path, when(m.Line > 0, fmt.Sprint(":", m.Line)), m.Severity, withFlags(m.Text))
		for _, line := range m.Detail {
			fmt.Fprintln(a.stderr, names.PrintableText(line))
		}
	}
	if hidden > 0 {
		a.notef("%s more warnings and notes on the sources; --verbose lists them", number(hidden))
	}
}

func (a *app) newCommand() *cobra.Command {
	var o build.StarterOptions
	cmd := a.command(usage{
		use: "new DIR", short: "Start a small mod, as sources for hapi build",
		long:     "It has one gun tower, with its weapon, script, model, picture and button.",
		examples: []string{"new mymod", "new mymod --unit corpepper --builder corck"}, min: 1, max: 1,
	}, func(ctx context.Context, args []string) error {
		target, err := a.changeTarget(ctx, &changeFlags{target: args[0]})
		if err != nil {
			return err
		}
		o.Dir, o.Spec = args[0], target.Spec
		r, err := build.Start(ctx, o)
		if err != nil {
			return err
		}
		a.notes(r.Notes)
		return show(a, r, func() {
			for _, path := range r.Files {
				a.linef("%s", path)
			}
			a.linef("Started %s with the unit %s%s; `hapi build %[1]s -t %[4]s` makes the archive",
				r.Dir, r.Unit, when(r.Builder != "", ", which "+r.Builder+" builds"), archive.DefaultTarget(r.Dir))
		})
	})
	cmd.Flags().StringVar(&o.Unit, "unit", "", "the unit's `name` (default: from the folder's)")
	cmd.Flags().StringVar(&o.Builder, "builder", "", "the `unit` that gets a button for it (default: the first side's commander)")
	return cmd
}
