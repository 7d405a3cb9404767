package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/decompile"
	"github.com/hapi/hapi/vfs"
)

func (a *app) cobCommand() *cobra.Command {
	return group("cob", "Compile, decompile, run and lint unit scripts", "cob compile armcom.bos",
		a.cobCompileCommand(), a.cobDecompileCommand(), a.cobDisassembleCommand(), a.cobRoundtripCommand(), a.cobRunCommand(), a.cobLintCommand())
}

// compilerFlags say how sources are compiled.
type compilerFlags struct {
	dialect     bos.Dialect
	angleScale  float64
	linearScale float64
	folders     []string
}

func (f *compilerFlags) flags(cmd *cobra.Command) {
	var dialect string
	cmd.Flags().StringArrayVarP(&f.folders, "include", "I", nil, "also look for included files in this `folder`")
	cmd.Flags().StringVar(&dialect, "dialect", "", "whose bytes to write: safe, scriptor, cavedog or cobbler (default: the replaced script's, else safe)")
	linearScaleFlag(cmd, &f.linearScale)
	cmd.Flags().Float64Var(&f.angleScale, "angle-scale", 0, "the value of <1>; mods use 182 and 182.0444 (default: 65536/360, and 182 for scriptor)")
	beforeRun(cmd, func() (err error) {
		if f.dialect, err = bos.ParseDialect(dialect); err != nil {
			return err
		}
		if cmd.Flags().Changed("angle-scale") {
			return bos.CheckAngleScale(f.angleScale)
		}
		return nil
	})
}

func linearScaleFlag(cmd *cobra.Command, scale *float64) {
	cmd.Flags().Float64Var(scale, "linear-scale", 0, "the value of [1] in scripts; some mods use 81920 or 65536 (default: 163840)")
	beforeRun(cmd, func() error {
		if cmd.Flags().Changed("linear-scale") {
			return bos.CheckLinearScale(*scale)
		}
		return nil
	})
}

func (f *compilerFlags) compiler(install *vfs.FS) *script.Compiler {
	return &script.Compiler{Dialect: f.dialect, AngleScale: f.angleScale, LinearScale: f.linearScale, Folders: f.folders, Install: install, FollowDisk: true}
}

// eachScript calls use with the scripts that the arguments name.
func (a *app) eachScript(ctx context.Context, args []string, use func(script.Group) error) error {
	spec, err := a.resolveOptional()
	if err != nil {
		return err
	}
	a.warnOfDoubts(spec.Doubts(ctx))
	return script.Finder{Spec: spec, Extensions: []string{".cob"}}.Each(ctx, expand(args), func(g script.Group) error {
		for _, problem := range g.FS.Problems() {
			a.warn(problem.Error())
		}
		return use(g)
	})
}

// oneScript is eachScript for a command that takes a single file.
func (a *app) oneScript(ctx context.Context, typed string, use func(*vfs.FS, vfs.Layer) error) error {
	if len(expand([]string{typed})) > 1 {
		return usagef("%s matches several files; name one", typed)
	}
	return a.eachScript(ctx, []string{typed}, func(g script.Group) error {
		if len(g.Files) > 1 {
			return usagef("%s holds %d scripts; name one", typed, len(g.Files))
		}
		return use(g.FS, g.Files[0])
	})
}

func (a *app) printDiagnostics(list []bos.Diagnostic) {
	for _, d := range list {
		for _, line := range d.Lines() {
			a.notef("%s", line)
		}
	}
}

func (a *app) cobCompileCommand() *cobra.Command {
	var (
		to  output
		how compilerFlags
	)
	cmd := a.command(usage{
		use: "compile FILE.bos...", short: "Compile sources into scripts",
		long: "Included files are found beside the source, then in each -I, then in the install.\n" +
			"Each script goes beside its source unless --target says otherwise. One that is\nthere and differs is replaced only with --force, and keeps its dialect.",
		examples: []string{"cob compile armcom.bos --force", "cob compile scripts/*.bos -t out -I headers", "cob compile armcom.bos --dialect scriptor --angle-scale 182.0444"},
		min:      1, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		spec, err := a.resolveOptional()
		if err != nil {
			return err
		}
		var install *vfs.FS
		if spec.Path != "" {
			if install, err = a.mount(ctx, spec, vfs.Options{}); err != nil {
				return err
			}
			defer install.Close()
		}
		r, err := how.compiler(install).CompileAll(ctx, expand(args), to.scripts())
		if err != nil {
			return err
		}
		return a.showCompiled(r)
	})
	to.flags(cmd, "the .cob `file` to write, or the folder to write into")
	how.flags(cmd)
	return cmd
}

func (a *app) showCompiled(r *script.Compilations) error {
	a.failed = r.Failed > 0
	return show(a, r, func() {
		for _, s := range r.Scripts {
			a.printDiagnostics(s.Diagnostics)
			switch {
			case s.Error != "":
				a.errorf("%s", s.Error)
			case s.Unchanged:
				a.linef("%s is up to date", s.Target)
			default:
				a.linef("Wrote %s (%s)%s", s.Target, words.Count(s.Size, "byte"), when(s.Reading != "", " in "+s.Reading))
			}
		}
		if len(r.Scripts) > 1 {
			a.linef("Compiled %s of %s", number(len(r.Scripts)-r.Failed), words.Count(len(r.Scripts), "source"))
		}
	})
}

func (a *app) cobDecompileCommand() *cobra.Command {
	var to output
	cmd := a.command(usage{
		use: "decompile FILE...", short: "Turn scripts into source that compiles to the same bytes",
		long:     "One script is printed, unless --target is given. Several, or a folder or an\narchive of them, need a folder as the target.",
		examples: []string{"cob decompile armcom", "cob decompile armcom.cob -t armcom.bos", "cob decompile mymod.ufo -t sources"},
		min:      1, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		if to.target != "" {
			return a.decompileTo(ctx, args, to.scripts())
		}
		if len(args) > 1 {
			return usagef("several scripts need --target FOLDER")
		}
		return a.oneScript(ctx, args[0], func(_ *vfs.FS, l vfs.Layer) error {
			d, err := script.DecompileLayer(l)
			if err != nil {
				return err
			}
			if !d.Exact {
				a.warn(script.InexactNote)
			}
			return show(a, d, func() { fmt.Fprint(a.out, d.Text) })
		})
	})
	to.flags(cmd, "the .bos `file` to write, or the folder to write into")
	return cmd
}

func (a *app) decompileTo(ctx context.Context, args []string, to script.Output) error {
	batch := script.NewDecompilations(to)
	if err := a.eachScript(ctx, args, func(g script.Group) error { return batch.Add(ctx, g.Files) }); err != nil {
		return err
	}
	if err := batch.Write(ctx); err != nil {
		return err
	}
	a.fail(batch.Failures)
	a.warn(batch.Warnings...)
	return show(a, batch, func() {
		if len(batch.Written) == 1 {
			a.linef("Wrote %s", batch.Written[0])
		} else {
			a.linef("Wrote %s into %s", words.Count(len(batch.Written), "source"), to.Target)
		}
	})
}

func (a *app) cobDisassembleCommand() *cobra.Command {
	return a.command(usage{use: "disassemble FILE", short: "List a script's instructions", examples: []string{"cob disassemble armcom"}, min: 1, max: 1},
		func(ctx context.Context, args []string) error {
			return a.oneScript(ctx, args[0], func(f *vfs.FS, l vfs.Layer) error {
				p, err := a.loadScript(new(compilerFlags).compiler(f), l)
				if err != nil {
					return err
				}
				listing := decompile.Disassemble(p.Script)
				return show(a, listing, func() { a.printListing(listing) })
			})
		})
}

// loadScript also shows what the compiler says of a source.
func (a *app) loadScript(c *script.Compiler, l vfs.Layer) (*script.Program, error) {
	p, err := c.Load(l)
	if failure, ok := errors.AsType[*bos.Error](err); ok {
		a.printDiagnostics(failure.Diagnostics)
		return nil, fmt.Errorf("%s does not compile", l.Name())
	}
	if err == nil && p.Compiled != nil {
		a.printDiagnostics(p.Compiled.Diagnostics)
	}
	return p, err
}

func (a *app) printListing(l *decompile.Listing) {
	a.linef("version %d, %s", l.Version, words.Count(int64(l.Statics), "static variable"))
	a.linef("pieces: %s", strings.Join(l.Pieces, ", "))
	if len(l.Sounds) > 0 {
		a.linef("sounds: %s", strings.Join(l.Sounds, ", "))
	}
	functions := l.Functions
	headings := func(upTo uint32) {
		for ; len(functions) > 0 && functions[0].Address <= upTo; functions = functions[1:] {
			a.linef("")
			a.linef("%s: (at %d)", functions[0].Name, functions[0].Address)
		}
	}
	for _, in := range l.Instructions {
		headings(in.Address)
		a.linef("%6d  %08x  %s", in.Address, in.Words[0], in.Text)
	}
	headings(math.MaxUint32)
}

func (a *app) cobRoundtripCommand() *cobra.Command {
	return a.command(usage{
		use: "roundtrip [PATH...]", short: "Decompile and compile scripts, and compare the bytes",
		long:     "A path is a script, a folder, an archive or an install. With none, take the install.\nNothing is written.",
		examples: []string{"cob roundtrip mymod/scripts", "cob roundtrip -C ta"}, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		a.collect.rarely()
		r := script.NewRoundtrips()
		if err := a.eachScript(ctx, args, func(g script.Group) error { return r.Add(ctx, g.Files) }); err != nil {
			return err
		}
		a.fail(r.Failures)
		return show(a, r, func() {
			a.linef("%s of %s came back byte for byte", number(r.Identical), words.Count(r.Scripts, "script"))
			a.linef("%s in plain source, %s with pragmas or asm blocks", number(r.Plain), number(r.Identical-r.Plain))
			var rows [][]string
			for _, need := range slices.Sorted(maps.Keys(r.Needs)) {
				rows = append(rows, []string{"  " + number(r.Needs[need]), need})
			}
			a.table("rl", rows)
			if r.Empty > 0 {
				a.linef("%s left out", words.Count(r.Empty, "empty file"))
			}
		})
	})
}

func (a *app) cobLintCommand() *cobra.Command {
	var (
		report reportFlags
		how    compilerFlags
		style  bool
	)
	cmd := a.command(usage{
		use: "lint [PATH...]", short: "Find what in scripts breaks in the game",
		long: "A path is a script, a source, a folder or an archive. With none, take the install.\n" +
			"Units and models are found in the mod around a scripts folder, and in the install.\nThe exit code is 1 if there are errors.",
		examples: []string{"cob lint mymod/scripts/armcom.bos", "cob lint mymod.ufo -C ta --style"}, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		a.collect.rarely()
		var r check.Linted
		err := a.eachScript(ctx, args, func(g script.Group) error {
			return r.Add(ctx, g, check.ScriptOptions{Compiler: how.compiler, Style: style})
		})
		if err != nil {
			return err
		}
		for _, note := range r.Unchecked() {
			a.notef("note: %s; -C names an install that has them", note)
		}
		report.all = report.all || len(args) > 0
		return a.showReport(ctx, &r.Report, report)
	})
	cmd.Flags().BoolVar(&style, "style", false, "also note matters of taste")
	report.flags(cmd)
	how.flags(cmd)
	return cmd
}
