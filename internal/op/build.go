package op

import (
	"cmp"
	"context"
	"os"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/script/bos"
)

type NewIn struct {
	Dir     string `json:"output" arg:"DIR" path:"write" help:"a new folder"`
	Unit    string `json:"unit,omitempty" flag:"unit" help:"the unit's <name> (default: from the folder's)"`
	Builder string `json:"builder,omitempty" flag:"builder" help:"the <unit> that gets a button for it (default: the first side's commander)"`
	Game
}

var New = define(Info{
	Command: "new", Tool: "mod_new", Group: Changes, Effect: Creates,
	Short:    "Start the sources of a small working mod",
	Long:     "It has one gun tower, with its weapon, script, model, picture and button.",
	Examples: []string{"new mymod", "new mymod --unit corpepper --builder corck"},
}, func(ctx context.Context, e *Env, in NewIn) (*build.Started, error) {
	spec, err := in.under(ctx, e)
	if err != nil {
		return nil, err
	}
	return build.Start(ctx, build.StarterOptions{Dir: in.Dir, Spec: spec, Unit: in.Unit, Builder: in.Builder})
})

type BuildIn struct {
	Dir       string `json:"path" arg:"[DIR]" path:"read" help:"the folder of sources"`
	Output    string `json:"output" flag:"target,t" path:"write" help:"the <archive> to write (default: DIR.ufo, replaced only by force)"`
	Overwrite bool   `json:"overwrite,omitempty" help:"replace the archive if it exists"`
	Force     bool   `json:"force,omitempty" flag:"force,f" help:"replace a named target of any kind, and even with a build that fails its check"`

	Formatting  `help:"v1 for TA or v2 for Kingdoms (default: the install's, else v1)"`
	Exclude     []string `json:"exclude,omitempty" flag:"exclude" help:"leave out what matches this <pattern>, as .hapiignore does"`
	Palette     string   `json:"palette,omitempty" flag:"palette" path:"read" help:"take the colours from this .pal, .pcx or .gpl <file>"`
	Dither      bool     `json:"dither,omitempty" flag:"dither" help:"mix neighbouring pixels to come nearer to colours that the palette lacks"`
	Dialect     string   `json:"dialect,omitempty" flag:"dialect" help:"that of new and changed scripts: safe, scriptor, cavedog or cobbler (default: the .cob's, else safe)"`
	Recompile   bool     `json:"recompile,omitempty" flag:"recompile" help:"build the sources that no longer give the .cob beside them"`
	LinearScale *float64 `json:"linear_scale,omitempty" flag:"linear-scale" help:"the value of [1] in scripts; some mods use 81920 or 65536 (default: 163840)"`
	Selecting
	Game

	Watch   bool `flag:"watch,w" help:"build again after each change, until Ctrl-C"`
	Verbose bool `flag:"verbose,v" help:"list every warning and note on the sources"`
	// Each hears of every build of a watch. Logs are those of [build.Options].
	Each func(BuildOut, error)
	Logs []*os.File
}

// BuildOut is the result of [Build]. It has no Selection if an error in the sources has stopped the build.
type BuildOut struct {
	*build.Result
	*check.Selection
	SourceErrors int `json:"source_errors"`
	// Target is the archive, whether or not it was written.
	Target string `json:"-"`
}

var Build = define(Info{
	Command: "build", Tool: "mod_build", Group: Changes, Effect: Replaces,
	Short: "Make a mod of a source tree, and check it",
	Long: "Scripts are compiled, PNG becomes PCX or GAF, glTF becomes 3DO, and the rest is\n" +
		"packed as it is. The exit code is 1 if a source or the check has an error.",
	Examples: []string{"build mymod --target mymod.ufo", "build mymod -t ta/mymod.ufo -C ta --watch"},
}, func(ctx context.Context, e *Env, in BuildIn) (out BuildOut, err error) {
	o, err := in.options(ctx, e)
	if err != nil {
		return out, err
	}
	var selection *check.Selection
	o.Passes = func(r *check.Report) (_ bool, err error) {
		selection, err = in.apply(ctx, r)
		return err == nil && selection.Errors == 0, err
	}
	describe := func(r *build.Result, err error) (BuildOut, error) {
		if err != nil {
			return BuildOut{}, err
		}
		out := BuildOut{Result: r, SourceErrors: r.Count(check.Error), Target: o.Target}
		if r.Check != nil {
			out.Selection = selection
		}
		out.sayFailures(e)
		return out, nil
	}
	b, err := build.New(ctx, o)
	if err != nil {
		return out, err
	}
	defer b.Close()
	if in.Watch {
		return out, b.Watch(ctx, func(r *build.Result, err error) { in.Each(describe(r, err)) })
	}
	return describe(b.Build(ctx))
})

func (out BuildOut) sayFailures(e *Env) {
	switch {
	case out.Selection == nil:
		e.failf("%s in the sources; %s was not written", words.Count(out.SourceErrors, "error"), out.Target)
		return
	case out.Archive == nil:
		e.failf("the build fails its check, so %s was not written; ignore the rules or accept the errors in a baseline, or name the target and %s", out.Target, hint.Force)
	default:
		e.warn(out.Archive.Warnings...)
	}
	if out.SourceErrors > 0 {
		e.failf("%s in the sources", words.Count(out.SourceErrors, "error"))
	}
}

func (in BuildIn) options(ctx context.Context, e *Env) (o build.Options, err error) {
	o = build.Options{
		Dir: cmp.Or(in.Dir, "."), Target: in.Output, Overwrite: in.Overwrite || in.Force,
		// With no target named, force is needed for every build but the first, and so says nothing of this one.
		Force:   in.Force && in.Output != "",
		Exclude: in.Exclude, Dither: in.Dither, Recompile: in.Recompile,
		Reports: []string{in.Report, in.Baseline, in.SaveBaseline}, Logs: in.Logs,
	}
	if o.Target == "" {
		o.Target, err = e.Path(ctx, Write, archive.DefaultTarget(o.Dir))
		if err != nil {
			return o, err
		}
	}
	o.Dialect, err = bos.ParseDialect(in.Dialect)
	if err == nil && in.LinearScale != nil {
		o.LinearScale, err = *in.LinearScale, bos.CheckLinearScale(*in.LinearScale)
	}
	if err != nil {
		return o, usage(err)
	}
	o.Spec, err = in.under(ctx, e)
	if err != nil {
		return o, err
	}
	target := e.Target(o.Spec, o.Target)
	o.Confine = target.Confine
	// A build is checked in the game that it goes into.
	if home, inGame := target.Game(); inGame && home.Path != o.Spec.Path {
		e.notef("building for %s, where the target lies", home.Path)
		o.Spec = home
	}
	o.Format, err = in.format(e)
	if err == nil && in.Palette != "" {
		o.Palette, err = render.LoadPalette(in.Palette)
	}
	return o, err
}
