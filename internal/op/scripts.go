package op

// What the operations on scripts share.

import (
	"context"
	"os"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

// ScriptSet names scripts: one path over MCP, and several on the command line.
type ScriptSet struct {
	Path  string   `json:"path,omitempty" help:"a script, a folder or an archive (default: all of the install)"`
	Paths []string `arg:"[PATH]"`
}

func pathsOf(e *Env, one string, several []string) []string {
	if one != "" {
		return []string{one}
	}
	return e.Expand(several)
}

func isOnDisk(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// eachScript calls use with the scripts that are named, or with no name, those of the loadout.
func (r Reading) eachScript(ctx context.Context, e *Env, typed []string, use func(script.Group) error) error {
	if len(typed) == 0 {
		l, err := r.open(ctx, e)
		if err != nil {
			return err
		}
		all, err := l.Scripts()
		if err != nil {
			return err
		}
		return use(all)
	}
	var named script.Group
	var onDisk []string
	for _, name := range typed {
		found, path, err := r.locate(ctx, e, name, isOnDisk, []string{".cob"})
		if err != nil {
			return err
		}
		if path != "" {
			onDisk = append(onDisk, path)
		} else {
			named = script.Group{FS: found.FS, Files: append(named.Files, found.file)}
		}
	}
	if named.FS != nil {
		if err := use(named); err != nil || len(onDisk) == 0 {
			return err
		}
	}
	spec, err := r.spec(ctx, e)
	if err != nil {
		return err
	}
	doubted := named.FS != nil
	return loadout.ScriptFinder{Spec: spec, MayRead: e.mayRead}.Each(ctx, onDisk, func(g script.Group) error {
		if !doubted {
			e.doubtIfGame(g.FS)
			doubted = true
		}
		for _, problem := range g.FS.Problems() {
			e.warn(problem.Error())
		}
		return use(g)
	})
}

// oneScript is eachScript for an operation that takes a single file.
func (r Reading) oneScript(ctx context.Context, e *Env, typed string, use func(*vfs.FS, vfs.Layer) error) error {
	paths := e.Expand([]string{typed})
	if len(paths) > 1 {
		return Usagef("%s matches several files; name one", typed)
	}
	return r.eachScript(ctx, e, paths, func(g script.Group) error {
		if len(g.Files) > 1 {
			return Usagef("%s holds %d scripts; name one", typed, len(g.Files))
		}
		return use(g.FS, g.Files[0])
	})
}

// Compiling says how sources are compiled.
type Compiling struct {
	Include []string `json:"include,omitempty" flag:"include,I" path:"read" help:"also look for included files in this <folder>"`
	Scaling
}

// Scaling says how the text of a source is read.
type Scaling struct {
	Dialect     string   `json:"dialect,omitempty" flag:"dialect" help:"safe, scriptor, cavedog or cobbler (default: the replaced script's, else safe)"`
	AngleScale  *float64 `json:"angle_scale,omitempty" flag:"angle-scale" help:"the value of <1>; mods use 182 and 182.0444"`
	LinearScale *float64 `json:"linear_scale,omitempty" flag:"linear-scale" help:"the value of [1]; some mods use 81920 or 65536 (default 163840)"`
}

func (c Scaling) settings() (s script.Settings, err error) {
	s.Dialect, err = bos.ParseDialect(c.Dialect)
	if err == nil && c.AngleScale != nil {
		s.AngleScale, err = *c.AngleScale, bos.CheckAngleScale(*c.AngleScale)
	}
	if err == nil && c.LinearScale != nil {
		s.LinearScale, err = *c.LinearScale, bos.CheckLinearScale(*c.LinearScale)
	}
	return s, usage(err)
}

// compilers checks the settings, and returns what makes a compiler for an install, which may be nil.
func (c Compiling) compilers(e *Env) (func(*vfs.FS) *script.Compiler, error) {
	settings, err := c.settings()
	if err != nil {
		return nil, err
	}
	return func(f *vfs.FS) *script.Compiler {
		return &script.Compiler{Settings: settings, Folders: c.Include, Install: f, FollowDisk: true, MayRead: e.mayRead}
	}, nil
}

// Diagnosed is what the compiler said of a source that it took.
type Diagnosed struct {
	Diagnostics []bos.Diagnostic `json:"diagnostics,omitempty"`
}

// load reads a script, or compiles a source. The error of one that does not compile is a [*bos.Error].
func (d *Diagnosed) load(ctx context.Context, e *Env, in FileIn, how Compiling) (p *script.Program, _ error) {
	compiler, err := how.compilers(e)
	if err != nil {
		return nil, err
	}
	err = in.oneScript(ctx, e, in.Path, func(f *vfs.FS, l vfs.Layer) (err error) {
		p, err = compiler(f).Load(l)
		return err
	})
	if err == nil && p.Compiled != nil {
		d.Diagnostics = p.Compiled.Diagnostics
	}
	return p, err
}

// scripts says where scripts or sources are written.
func (o Output) scripts(e *Env) script.Output {
	return script.Output{Target: o.Output, Overwrite: o.Overwrite, Save: func(ctx context.Context, files []safefile.Content) ([]string, error) {
		for _, file := range files {
			if _, err := e.Path(ctx, Write, file.Path); err != nil {
				return nil, err
			}
		}
		return o.saving(e).Save(ctx, files)
	}}
}
