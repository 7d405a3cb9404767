package check

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check/lint"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// verdict is what is kept of a [script.Match], which holds a whole compilation.
type verdict struct {
	difference string
	settings   script.Settings
}

// comparison is how a source and its compiled script differ, and the other files on which that depends.
type comparison struct {
	verdict
	err   error
	files map[string]filememo.ID
	// A built script is a new file at each mount, so it is known by its content too.
	compiled filememo.ID
	script   *cob.Script
}

func (p *pass) stillHolds(known *comparison) bool {
	for name, id := range known.files {
		if l, ok := p.FS.Winner(name); !ok || filememo.Identify(l) != id {
			return false
		}
	}
	return true
}

// stale returns the finding on a compiled script that is not what the source beside it gives.
func (p *pass) stale(compiler *script.Compiler, compiled vfs.Layer) []lint.Finding {
	// Half of the base game's sources lack their includes, and nobody can mend the rest.
	if p.sameSources && !p.deep(compiled) || install.IsBase(p.profile, compiled.Source) {
		return nil
	}
	copies := p.FS.Layers(names.WithExt(compiled.Path(), ".bos"))
	i := slices.IndexFunc(copies, func(l vfs.Layer) bool { return l.Source == compiled.Source })
	if i < 0 {
		return nil
	}
	source := copies[i]
	found, err := p.compare(compiler, source, compiled)
	switch {
	case err != nil:
		message := "the script is not compared with " + source.Name() + ", which does not compile: " + script.Cause(err)
		return []lint.Finding{{Rule: lint.Stale, Severity: lint.Note, Message: message, Fix: "mend the source, or decompile the script for one that matches"}}
	case found.difference != "":
		message := "the game runs this script, which is not what " + source.Name() + " compiles to: " + found.difference
		return []lint.Finding{{Rule: lint.Stale, Severity: lint.Warning, Message: message, Fix: "compile the source again; if the script is the newer of the two, decompile it"}}
	case found.settings.LinearScale != compiler.LinearScale:
		message := fmt.Sprintf("%s gives this script only with %v for [1], and not with the usual %d", source.Name(), found.settings.LinearScale, std.PerDistance)
		return []lint.Finding{{Rule: lint.Stale, Severity: lint.Note, Message: message, Fix: "nothing, if that is the mod's linear scale; if the distances were edited, compile the source again"}}
	}
	return nil
}

func (p *pass) compare(compiler *script.Compiler, source, compiled vfs.Layer) (verdict, error) {
	remembered := filememo.Get(p.Memo, "stale", source, func() *atomic.Pointer[comparison] { return new(atomic.Pointer[comparison]) })
	known := remembered.Load()
	holds := known != nil && p.stillHolds(known)
	if holds && known.compiled == filememo.Identify(compiled) {
		return known.verdict, known.err
	}
	program, err := compiler.Load(compiled)
	if err != nil {
		return verdict{}, nil //nolint:nilerr // a damaged script has a rule of its own
	}
	if holds && reflect.DeepEqual(known.script, program.Script) {
		return known.verdict, known.err
	}
	match, err := compiler.Compare(source, program.Script)
	if err != nil && match.Incomplete {
		return verdict{}, err // what it lacks may yet come
	}
	found := verdict{difference: match.Difference, settings: match.Settings}
	known = &comparison{verdict: found, err: err, files: map[string]filememo.ID{}, compiled: filememo.Identify(compiled), script: program.Script}
	for _, name := range match.Includes {
		name = strings.TrimPrefix(name, script.InInstall)
		l, ok := p.FS.Winner(name)
		if !ok {
			return found, err // it is outside the install, where no change would be seen
		}
		known.files[name] = filememo.Identify(l)
	}
	remembered.Store(known)
	return found, err
}

// restale judges the scripts of a packed archive by the folder that it was made from, which has the sources that were left out.
func (r *Report) restale(ctx context.Context, packed, f *vfs.FS) {
	p := newPass(ctx, &catalog.Catalog{FS: f, Memo: new(filememo.Store)})
	compiler := &script.Compiler{Install: f}
	for _, l := range packed.List(game.Scripts.Stock(), false) {
		if loose, ok := f.Winner(l.Path()); ok && script.IsCompiled(l.Name()) {
			for _, found := range p.stale(compiler, loose) {
				p.at(scriptRule(found), l, 0, found.Message, found.Fix)
			}
		}
	}
	r.Ignore(string(lint.Stale))
	r.set(append(r.Findings, p.findings...))
}
