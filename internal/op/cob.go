package op

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/decompile"
	"github.com/hapi/hapi/vfs"
)

type CobCompileIn struct {
	Paths  []string `arg:"FILE.bos"`
	Path   string   `json:"path,omitempty" help:"the source's file"`
	Text   string   `json:"text,omitempty" help:"or the source itself"`
	Output `json:"output,omitempty" help:"the .cob <file> to write, or the folder to write into"`
	Compiling
	Reading
	// Beside puts a script that has no output beside its source. Otherwise it is not written.
	Beside bool
}

// CobCompileOut is the result of [CobCompile]. For a Path or a Text, its one compilation is at the top too.
type CobCompileOut struct {
	*script.Compilations
	*script.Compilation
}

var CobCompile = define(Info{
	Command: "cob compile", Tool: "cob_compile", Group: Scripts, Effect: Replaces,
	Short: "Compile BOS sources into scripts, and give the errors with their lines",
	Long: "Included files are found beside the source, then in each -I, then in the install.\n" +
		"Each script goes beside its source unless --target says otherwise. One that is\nthere and differs is replaced only with --force, and keeps its dialect.",
	Examples: []string{"cob compile armcom.bos --force", "cob compile scripts/*.bos -t out -I headers", "cob compile armcom.bos --dialect scriptor --angle-scale 182.0444"},
}, func(ctx context.Context, e *Env, in CobCompileIn) (out CobCompileOut, err error) {
	paths := pathsOf(e, in.Path, in.Paths)
	if (len(paths) == 0) == (in.Text == "") {
		return out, Usagef("give either path or text")
	}
	compiler, err := in.compilers(e)
	if err != nil {
		return out, err
	}
	l, err := in.openOptional(ctx, e)
	if err != nil {
		return out, err
	}
	c := compiler(nil)
	if len(l.FS.Sources()) > 0 {
		c.Install, e.searched = l.FS, l
	}
	var inputs []script.Input
	for _, typed := range paths {
		inputs = append(inputs, in.input(ctx, e, c, typed))
	}
	if in.Text != "" {
		source := bos.Source{Name: script.InInstall + "text", Text: in.Text}
		inputs = append(inputs, script.Input{Name: "text", Read: func() (bos.Source, error) { return source, nil }})
	}
	out.Compilations, err = c.CompileAll(ctx, inputs, in.scripts(e))
	if err == nil && len(in.Paths) == 0 {
		out.Compilation = &out.Scripts[0]
	}
	return out, err
})

// input finds a source. One that is missing fails by itself, so that the others are compiled.
func (in CobCompileIn) input(ctx context.Context, e *Env, c *script.Compiler, typed string) script.Input {
	found, path, err := in.locate(ctx, e, typed, isOnDisk, []string{".bos"})
	input := script.Input{Name: typed, Read: func() (bos.Source, error) {
		switch {
		case err != nil:
			return bos.Source{}, err
		case path != "":
			return script.ReadSource(path)
		}
		return c.SourceOf(found.file)
	}}
	if in.Beside {
		input.Folder = filepath.Dir(path) // the current one, for a source of the install
	}
	return input
}

type CobDecompileIn struct {
	Paths  []string `arg:"FILE"`
	Path   string   `json:"path"`
	Target string   `flag:"target,t" path:"write" help:"the .bos <file> to write, or the folder to write into"`
	Force  bool     `flag:"force,f" help:"replace what exists"`
	Reading
	Paging `default:"1000" help:"the most lines"`
}

// CobDecompileOut is the result of [CobDecompile]: the source, or else what was written.
type CobDecompileOut struct {
	*script.Decompiled
	*script.Decompilations
	Page
}

var CobDecompile = define(Info{
	Command: "cob decompile", Tool: "cob_decompile", Group: Scripts,
	Short:    "Turn unit scripts into BOS source that compiles to the same bytes",
	Long:     "One script is printed, unless --target is given. Several, or a folder or an\narchive of them, need a folder as the target.",
	Examples: []string{"cob decompile armcom", "cob decompile armcom.cob -t armcom.bos", "cob decompile mymod.ufo -t sources"},
}, func(ctx context.Context, e *Env, in CobDecompileIn) (out CobDecompileOut, err error) {
	if in.Target != "" {
		batch := script.NewDecompilations(Output{Output: in.Target, Overwrite: in.Force}.scripts(e))
		err := in.eachScript(ctx, e, pathsOf(e, in.Path, in.Paths), func(g script.Group) error { return batch.Add(ctx, g.Files) })
		if err != nil {
			return out, err
		}
		return CobDecompileOut{Decompilations: batch}, batch.Write(ctx)
	}
	if len(in.Paths) > 1 {
		return out, Usagef("several scripts need --target FOLDER")
	}
	if len(in.Paths) == 1 {
		in.Path = in.Paths[0]
	}
	err = in.oneScript(ctx, e, in.Path, func(_ *vfs.FS, l vfs.Layer) (err error) {
		out.Decompiled, err = script.DecompileLayer(l)
		return err
	})
	if err != nil {
		return out, err
	}
	if !out.Exact {
		e.warn(script.InexactNote)
	}
	lines := slices.Collect(strings.Lines(out.Text))
	out.Page = cut(&lines, in.Paging)
	out.Text = strings.Join(lines, "")
	return out, nil
})

type CobDisassembleIn struct {
	FileIn
	Paging `default:"1000" help:"the most lines"`
}

type CobDisassembleOut struct {
	*decompile.Listing
	Diagnosed
	Page
}

var CobDisassemble = define(Info{
	Command: "cob disassemble", Tool: "cob_disassemble", Group: Scripts,
	Short:    "List a unit script's instructions",
	Examples: []string{"cob disassemble armcom"},
}, func(ctx context.Context, e *Env, in CobDisassembleIn) (out CobDisassembleOut, err error) {
	p, err := out.load(ctx, e, in.FileIn, Compiling{})
	if err != nil {
		return out, err
	}
	out.Listing = decompile.Disassemble(p.Script)
	out.Page = cut(&out.Instructions, in.Paging)
	return out, nil
})

type CobRoundtripIn struct {
	ScriptSet
	Reading
	Paging
}

// CobRoundtripOut is the result of [CobRoundtrip]. The failures are paged.
type CobRoundtripOut struct {
	*script.Roundtrips
	Page
}

var CobRoundtrip = define(Info{
	Command: "cob roundtrip", Tool: "cob_roundtrip", Group: Scripts,
	Short:    "Decompile and compile unit scripts, and compare the bytes",
	Long:     "A path is a script, a folder, an archive or an install. With none, take the install.\nNothing is written.",
	Examples: []string{"cob roundtrip mymod/scripts", "cob roundtrip -C ta"},
}, func(ctx context.Context, e *Env, in CobRoundtripIn) (out CobRoundtripOut, err error) {
	out.Roundtrips = script.NewRoundtrips()
	err = in.eachScript(ctx, e, pathsOf(e, in.Path, in.Paths), func(g script.Group) error { return out.Add(ctx, g.Files) })
	out.Page = cut(&out.Failures, in.Paging)
	return out, err
})

type CobRunIn struct {
	FileIn
	Calls []string `json:"calls,omitempty" flag:"call" help:"a <call> to start before its tick, such as 40:AimPrimary(8192,1000); may be repeated"`
	Ticks int      `json:"ticks,omitempty" flag:"ticks" default:"300" help:"how many pass after Create, 30 to the second"`
	Seed  uint64   `json:"seed,omitempty" flag:"seed" help:"decides what rand gives"`
	Trace bool     `json:"trace,omitempty" flag:"trace" help:"also list what each thread did"`
	Model string   `json:"model,omitempty" flag:"model" help:"the unit's 3DO <file>, which says which pieces start visible"`
	Compiling
	Paging
}

// CobRunOut is the result of [CobRun]. The trace is paged.
type CobRunOut struct {
	*script.Ran
	Diagnosed
	Page
}

var CobRun = define(Info{
	Command: "cob run", Tool: "cob_run", Group: Scripts,
	Short:    "Run a unit script or its source, and show how its pieces stand",
	Long:     "The unit is whole and built. Create runs at tick 0, and then ticks 1 to N pass.\nA call, TICK:NAME(ARGUMENTS), is queued before the tick that it names.",
	Examples: []string{`cob run armcom --call "40:AimPrimary(8192,1000)" --ticks 73`, "cob run armsolar.bos --call Activate --model armsolar.3do --trace"},
}, func(ctx context.Context, e *Env, in CobRunIn) (out CobRunOut, err error) {
	o := script.RunOptions{Ticks: in.Ticks, Seed: in.Seed, Trace: in.Trace}
	o.Calls, err = script.ParseCalls(in.Calls)
	if err == nil {
		err = o.Check()
	}
	if err != nil {
		return out, usage(err)
	}
	if in.Model != "" {
		s, err := in.asset(ctx, e, in.Model, ".3do")
		if err == nil {
			o.Model, err = tree.Decode(s.file, model.Decode)
		}
		if err != nil {
			return out, err
		}
	}
	p, err := out.load(ctx, e, in.FileIn, in.Compiling)
	if err != nil {
		return out, err
	}
	out.Ran, err = p.Run(ctx, o)
	if err == nil {
		out.Page = cut(&out.Trace, in.Paging)
	}
	return out, err
})

type CobLintIn struct {
	ScriptSet
	Style bool `json:"style,omitempty" flag:"style" help:"also note matters of taste"`
	Compiling
	Selecting
	Reading
	Paging
}

type CobLintOut struct {
	CheckOut
	Scripts   int      `json:"scripts"`
	Unchecked []string `json:"unchecked,omitempty"`
}

var CobLint = define(Info{
	Command: "cob lint", Tool: "cob_lint", Group: Scripts,
	Short: "Find what in unit scripts or their sources breaks in the game",
	Long: "A path is a script, a source, a folder or an archive. With none, take the install.\n" +
		"Units and models are found in the mod around a scripts folder, and in the install.\nThe exit code is 1 if there are errors.",
	Examples: []string{"cob lint mymod/scripts/armcom.bos", "cob lint mymod.ufo -C ta --style"},
}, func(ctx context.Context, e *Env, in CobLintIn) (out CobLintOut, err error) {
	compiler, err := in.compilers(e)
	if err != nil {
		return out, err
	}
	var linted check.Linted
	err = in.eachScript(ctx, e, pathsOf(e, in.Path, in.Paths), func(g script.Group) error {
		return linted.Add(ctx, g, check.ScriptOptions{Compiler: compiler, Style: in.Style})
	})
	if err != nil {
		return out, err
	}
	out.Scripts, out.Unchecked = linted.Scripts, linted.Unchecked()
	out.CheckOut, err = in.page(ctx, &linted.Report, in.Paging)
	return out, err
})
