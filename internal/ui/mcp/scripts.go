package mcp

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/decompile"
	"github.com/hapi/hapi/vfs"
)

func (s *Server) addScriptTools() {
	addTool(s, "cob_decompile", reads, "Give a compiled unit script as BOS source, which compiles back to the same bytes.", s.decompile)
	addTool(s, "cob_disassemble", reads, "List the instructions of a unit script.", s.disassemble)
	addTool(s, "cob_compile", replaces, "Compile BOS source, from a file or from text, and give the errors with their lines. It writes the script only if output is given.", s.compile)
	addTool(s, "cob_run", reads, "Run a unit script or its source for some ticks, 30 to the second, and give how its pieces stand.", s.runScript)
	addTool(s, "cob_lint", reads, "Find what in unit scripts or their sources breaks in the game.", s.lintScripts)
	addTool(s, "cob_roundtrip", reads, "Decompile and compile unit scripts, and say how many come back byte for byte.", s.roundtrip)
}

// eachScript calls use with the scripts at a path, or with no path, those of the install.
func (s *Scope) eachScript(ctx context.Context, g Game, typed string, use func(script.Group) error) error {
	spec, err := s.spec(g)
	if err != nil {
		return err
	}
	finder := script.Finder{Spec: spec, Extensions: []string{".cob"}, MayRead: s.mayRead}
	if typed == "" {
		if spec.Path == "" {
			return errNoGame
		}
		return finder.Each(ctx, nil, use)
	}
	if view, err := s.view(ctx, g); err == nil && !filepath.IsAbs(native(typed)) && !strings.Contains(typed, "..") {
		if l, err := install.Locate(view.FS, typed, finder.Extensions...); err == nil {
			return use(script.Group{FS: view.FS, Files: []vfs.Layer{l}})
		}
	}
	path, err := s.onDisk(ctx, g, typed)
	if err != nil {
		return err
	}
	return finder.Each(ctx, []string{path}, use)
}

func (s *Scope) oneScript(ctx context.Context, in ScriptFile, use func(*vfs.FS, vfs.Layer) error) error {
	if in.Path == "" {
		return errors.New("the path is empty; name a script")
	}
	return s.eachScript(ctx, in.Game, in.Path, func(g script.Group) error {
		if len(g.Files) > 1 {
			return errors.New(in.Path + " holds several scripts; name one")
		}
		return use(g.FS, g.Files[0])
	})
}

func (s *Scope) compiler(f *vfs.FS) *script.Compiler {
	return &script.Compiler{Install: f, FollowDisk: true, MayRead: s.mayRead}
}

// ScriptFile names one script.
type ScriptFile struct {
	Path string `json:"path" jsonschema:"a script in the install or on disk, or a unit's name"`
	Game
}

type linesArgs struct {
	ScriptFile
	Offset int `json:"offset,omitempty" jsonschema:"how many lines to skip"`
	Limit  int `json:"limit,omitempty" jsonschema:"the most lines to return: 1000 by default and at most"`
}

func (in linesArgs) paging() Paging {
	return Paging{Offset: in.Offset, Limit: cmp.Or(in.Limit, maxLimit)}
}

func (in *linesArgs) halve() bool {
	in.Limit = min(in.paging().Limit, maxLimit) / 2
	return in.Limit > 0
}

type decompileResult struct {
	script.Decompiled
	Page
}

func (s *Server) decompile(ctx context.Context, in linesArgs) (out decompileResult, err error) {
	err = s.scope.oneScript(ctx, in.ScriptFile, func(_ *vfs.FS, l vfs.Layer) error {
		d, err := script.DecompileLayer(l)
		if err != nil {
			return err
		}
		lines := slices.Collect(strings.Lines(d.Text))
		out.Page, err = cut(&lines, in.paging())
		out.Decompiled = *d
		out.Text = strings.Join(lines, "")
		return err
	})
	return out, err
}

type disassembleResult struct {
	decompile.Listing
	Page
}

func (s *Server) disassemble(ctx context.Context, in linesArgs) (out disassembleResult, err error) {
	err = s.scope.oneScript(ctx, in.ScriptFile, func(f *vfs.FS, l vfs.Layer) error {
		p, err := s.scope.compiler(f).Load(l)
		if err != nil {
			return err
		}
		out.Listing = *decompile.Disassemble(p.Script)
		out.Page, err = cut(&out.Instructions, in.paging())
		return err
	})
	return out, err
}

type compileArgs struct {
	Path        string   `json:"path,omitempty" jsonschema:"the source, in the install or on disk"`
	Text        string   `json:"text,omitempty" jsonschema:"the source itself, in place of path"`
	Output      string   `json:"output,omitempty" jsonschema:"the .cob to write; leave it out only to see the errors"`
	Overwrite   bool     `json:"overwrite,omitempty" jsonschema:"replace the output if it exists"`
	Include     []string `json:"include,omitempty" jsonschema:"more folders to look for included files in"`
	Dialect     string   `json:"dialect,omitempty" jsonschema:"safe, scriptor, cavedog or cobbler; the default is that of the script in output, else safe"`
	AngleScale  float64  `json:"angle_scale,omitempty" jsonschema:"the value of one degree; mods use 182 and 182.0444"`
	LinearScale float64  `json:"linear_scale,omitempty" jsonschema:"the value of [1]; 163840 by default"`
	Game
}

func (s *Server) compile(ctx context.Context, in compileArgs) (out script.Compilation, err error) {
	if (in.Path == "") == (in.Text == "") {
		return out, errors.New("give either path or text")
	}
	c, err := s.configuredCompiler(ctx, in)
	if err != nil {
		return out, err
	}
	to := script.Output{Overwrite: in.Overwrite, Save: change.SaveOptions{Overwrite: in.Overwrite, MayWrite: s.scope.mayWrite}.Save}
	if in.Output != "" {
		if to.Target, err = s.scope.toWrite(in.Output); err != nil {
			return out, err
		}
	}
	if in.Text != "" {
		if view, err := s.scope.view(ctx, in.Game); err == nil {
			c.Install = view.FS
		}
		out = c.Into(ctx, "text", bos.Source{Name: script.InInstall + "text", Text: in.Text}, to)
		out.Error = s.scope.reword(out.Error)
		return out, nil
	}
	err = s.scope.oneScript(ctx, ScriptFile{Path: in.Path, Game: in.Game}, func(f *vfs.FS, l vfs.Layer) error {
		c.Install = f
		source, err := c.SourceOf(l)
		if err == nil {
			out = c.Into(ctx, in.Path, source, to)
			out.Error = s.scope.reword(out.Error)
		}
		return err
	})
	return out, err
}

func (s *Server) configuredCompiler(ctx context.Context, in compileArgs) (c *script.Compiler, err error) {
	c = s.scope.compiler(nil)
	if c.Dialect, err = bos.ParseDialect(in.Dialect); err != nil {
		return nil, err
	}
	c.AngleScale, c.LinearScale = in.AngleScale, in.LinearScale
	if in.LinearScale != 0 {
		if err := bos.CheckLinearScale(in.LinearScale); err != nil {
			return nil, err
		}
	}
	if in.AngleScale != 0 {
		if err := bos.CheckAngleScale(in.AngleScale); err != nil {
			return nil, err
		}
	}
	for _, typed := range in.Include {
		folder, err := s.scope.onDisk(ctx, in.Game, typed)
		if err != nil {
			return nil, err
		}
		c.Folders = append(c.Folders, folder)
	}
	return c, nil
}

type runScriptArgs struct {
	ScriptFile
	Calls []string `json:"calls,omitempty" jsonschema:"functions to start, each before its tick, such as 40:AimPrimary(8192,1000)"`
	Ticks *int     `json:"ticks,omitempty" jsonschema:"how many pass after Create, which runs at tick 0; 300 by default"`
	Seed  uint64   `json:"seed,omitempty" jsonschema:"decides what rand gives"`
	Trace bool     `json:"trace,omitempty" jsonschema:"also give what each thread did; offset and limit page it"`
	Paging
}

type runScriptResult struct {
	script.Ran
	Page
}

func (s *Server) runScript(ctx context.Context, in runScriptArgs) (out runScriptResult, err error) {
	o := script.RunOptions{Ticks: script.UsualTicks, Seed: in.Seed, Trace: in.Trace}
	if in.Ticks != nil {
		o.Ticks = *in.Ticks
	}
	if o.Calls, err = script.ParseCalls(in.Calls); err != nil {
		return out, err
	}
	err = s.scope.oneScript(ctx, in.ScriptFile, func(f *vfs.FS, l vfs.Layer) error {
		p, err := s.scope.compiler(f).Load(l)
		if err != nil {
			return err
		}
		ran, err := p.Run(ctx, o)
		if err != nil {
			return err
		}
		out.Ran = *ran
		out.Page, err = cut(&out.Trace, in.Paging)
		return err
	})
	return out, err
}

// ScriptSet names any number of scripts.
type ScriptSet struct {
	Path string `json:"path,omitempty" jsonschema:"a script, a folder or an archive; leave it out for all of the install"`
	Game
	Paging
}

type lintScriptsArgs struct {
	ScriptSet
	Style bool `json:"style,omitempty" jsonschema:"also note matters of taste"`
}

type lintScriptsResult struct {
	check.Report
	Scripts   int      `json:"scripts"`
	Unchecked []string `json:"unchecked,omitempty"`
	Page
}

func (s *Server) lintScripts(ctx context.Context, in lintScriptsArgs) (out lintScriptsResult, err error) {
	var r check.Linted
	err = s.scope.eachScript(ctx, in.Game, in.Path, func(g script.Group) error {
		return r.Add(ctx, g, check.ScriptOptions{Compiler: s.scope.compiler, Style: in.Style})
	})
	if err != nil {
		return out, err
	}
	out = lintScriptsResult{Report: r.Report, Scripts: r.Scripts, Unchecked: r.Unchecked()}
	out.Page, err = cut(&out.Findings, in.Paging)
	return out, err
}

type roundtripResult struct {
	script.Roundtrips
	Page
}

func (s *Server) roundtrip(ctx context.Context, in ScriptSet) (out roundtripResult, err error) {
	out.Roundtrips = *script.NewRoundtrips()
	err = s.scope.eachScript(ctx, in.Game, in.Path, func(g script.Group) error { return out.Add(ctx, g.Files) })
	if err != nil {
		return out, err
	}
	out.Page, err = cut(&out.Failures, in.Paging)
	return out, err
}
