package op

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/archive"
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

type InitIn struct {
	Mod       string `json:"path" arg:"[MOD]" path:"read" help:"a mod's folder, or an archive to unpack first"`
	Dir       string `arg:"[DIR]" path:"write"`
	Output    string `json:"output,omitempty" flag:"target,t" path:"write" help:"a new <folder> for an archive's files (default: its name)"`
	Name      string `json:"name,omitempty" flag:"name" help:"the <archive> that the mod ships as (default: found)"`
	Overwrite bool   `json:"overwrite,omitempty" flag:"force,f" evident:"true" help:"replace hapi.toml"`
	Game
}

var Init = define(Info{
	Command: "init", Tool: "mod_init", Group: Changes, Effect: Replaces,
	Short: "Adopt a mod as it is, by writing its hapi.toml",
	Long: "It finds the engine, the archive's name and how each script was compiled, and\n" +
		"accepts today's findings. Each compiled script stays until its source is edited.",
	Examples: []string{"init mymod -C ta", "init scouts.ufo scouts"},
}, func(ctx context.Context, e *Env, in InitIn) (_ *build.Adopted, err error) {
	o := build.AdoptOptions{Dir: cmp.Or(in.Mod, "."), Name: in.Name, Overwrite: in.Overwrite}
	target := e.Target(install.Spec{}, o.Dir)
	if output := cmp.Or(in.Output, in.Dir); target.IsArchive() {
		o.Archive, o.Dir = in.Mod, cmp.Or(output, names.Stem(filepath.Base(in.Mod)))
	} else if output != "" {
		return nil, Usagef("%s is adopted where it is; only an archive needs a folder to go into", o.Dir)
	}
	if o.Dir, err = e.Path(ctx, Change, o.Dir); err != nil {
		return nil, err
	}
	if o.Spec, err = in.under(ctx, e); err != nil {
		return nil, err
	}
	o.Confine = target.Confine
	return build.Adopt(ctx, o)
})

type BuildIn struct {
	Dir       string `json:"path" arg:"[DIR]" path:"read" project:"true" help:"the folder of sources"`
	Output    string `json:"output" flag:"target,t" path:"write" help:"the <archive> to write (default: hapi.toml's; else DIR.ufo, replaced only by force)"`
	Overwrite bool   `json:"overwrite,omitempty" help:"replace the archive if it exists"`
	Force     bool   `json:"force,omitempty" flag:"force,f" help:"replace a named target of any kind, and even with a build that fails its check"`

	Formatting `help:"v1 for TA or v2 for Kingdoms (default: the install's, else v1)"`
	Exclude    []string `json:"exclude,omitempty" flag:"exclude" help:"leave out what matches this <pattern>, as .hapiignore does"`
	Palette    string   `json:"palette,omitempty" flag:"palette" path:"read" help:"take the colours from this .pal, .pcx or .gpl <file>"`
	Dither     bool     `json:"dither,omitempty" flag:"dither" help:"mix neighbouring pixels to come nearer to colours that the palette lacks"`
	Recompile  bool     `json:"recompile,omitempty" flag:"recompile" help:"with no hapi.toml, build the sources that no longer give the .cob beside them"`
	Scaling
	Selecting
	Game

	Watch   bool `flag:"watch,w" help:"build again after each change, until Ctrl-C"`
	Verbose bool `flag:"verbose,v" help:"list every warning and note on the sources"`
	// Each hears of every build of a watch. Logs are those of [build.Options].
	Each func(BuildOut, error)
	Logs []*os.File
}

// BuildOut is the result of [Build].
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
		return err == nil && !selection.HasErrorsInFiles(), err
	}
	describe := func(r *build.Result, err error) (BuildOut, error) {
		if err != nil {
			return BuildOut{}, err
		}
		out := BuildOut{Result: r, Selection: selection, SourceErrors: r.Count(check.Error), Target: o.Target}
		if r.Incomplete {
			if out.Selection, err = r.Check.Select(check.Filter{}); err != nil {
				return out, err
			}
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
	case out.Incomplete:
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
		Sources: project.Options{Exclude: in.Exclude, Dither: in.Dither, Recompile: in.Recompile},
		Reports: []string{in.Report, in.Baseline, in.SaveBaseline}, Logs: in.Logs,
	}
	if o.Target == "" {
		if err := aimAtDefault(ctx, e, &o); err != nil {
			return o, err
		}
	}
	if o.Sources.Settings, err = in.settings(); err != nil {
		return o, err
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
	if err == nil {
		o.Sources.Palette, err = Colours{Palette: in.Palette}.palette()
	}
	return o, err
}

// aimAtDefault picks the archive that hapi.toml names, which each build replaces, or else one beside the folder.
func aimAtDefault(ctx context.Context, e *Env, o *build.Options) error {
	file, err := project.Load(e.Target(install.Spec{}, o.Dir).Mod())
	if err != nil {
		return err
	}
	target := archive.DefaultTarget(o.Dir)
	if file.ArchiveName() != "" {
		target, o.Overwrite = filepath.Join(o.Dir, file.Archive.Value), true
	}
	o.Target, err = e.Path(ctx, Write, target)
	return err
}
