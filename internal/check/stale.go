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
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

// verdict is what a compiled script's source says of it. It is zero if the two were not compared.
type verdict struct {
	source     vfs.Layer
	difference string
	err        error
	// otherScale is set if only a linear scale that nobody has named gives the script.
	otherScale float64
	ambiguous  []bos.Diagnostic
}

// comparison is how a source and its compiled script differ, and the other files on which that depends.
type comparison struct {
	verdict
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

// withSource compares a compiled script with the source beside it.
func (p *pass) withSource(compiler *script.Compiler, compiled vfs.Layer) verdict {
	// Half of the base game's sources lack their includes, and nobody can mend the rest.
	if p.sameSources && !p.deep(compiled) || p.isBase(compiled.Source) {
		return verdict{}
	}
	copies := p.FS.Layers(names.WithExt(compiled.Path(), ".bos"))
	i := slices.IndexFunc(copies, func(l vfs.Layer) bool { return l.Source == compiled.Source })
	if i < 0 {
		return verdict{}
	}
	found := p.compare(compiler, copies[i], compiled)
	found.source = copies[i] // what is remembered outlives the mount, so it holds no layer
	return found
}

// stale returns the finding on a compiled script that is not what its source gives.
func (v verdict) stale() []lint.Finding {
	switch {
	case v.err != nil:
		message := "the script is not compared with " + v.source.Name() + ", which does not compile: " + script.Cause(v.err)
		return []lint.Finding{{Rule: lint.Stale, Severity: lint.Note, Message: message, Fix: "mend the source, or decompile the script for one that matches"}}
	case v.difference != "":
		message := "the game runs this script, which is not what " + v.source.Name() + " compiles to: " + v.difference
		return []lint.Finding{{Rule: lint.Stale, Severity: lint.Warning, Message: message, Fix: "compile the source again; if the script is the newer of the two, decompile it"}}
	case v.otherScale != 0:
		message := fmt.Sprintf("%s gives this script only with %v for [1], and not with the usual %d", v.source.Name(), v.otherScale, std.PerDistance)
		return []lint.Finding{{Rule: lint.Stale, Severity: lint.Note, Message: message, Fix: "nothing, if that is the mod's linear scale; if the distances were edited, compile the source again"}}
	}
	return nil
}

func (p *pass) compare(compiler *script.Compiler, source, compiled vfs.Layer) verdict {
	remembered := filememo.Get(p.Memo, "stale", source, func() *atomic.Pointer[comparison] { return new(atomic.Pointer[comparison]) })
	known := remembered.Load()
	holds := known != nil && p.stillHolds(known)
	if holds && known.compiled == filememo.Identify(compiled) {
		return known.verdict
	}
	code, err := loadScript(p, compiled)
	if err != nil {
		return verdict{} // a damaged script has a rule of its own
	}
	if holds && reflect.DeepEqual(known.script, code) {
		return known.verdict
	}
	match, err := compiler.Compare(source, code)
	if err == nil {
		p.Memo.WasRead(source)
	}
	found := verdict{difference: match.Difference, err: err}
	if err != nil && match.Incomplete {
		return found // what it lacks may yet come
	}
	if match.LinearScale != compiler.LinearScale {
		found.otherScale = match.LinearScale
	}
	found.ambiguous = slices.DeleteFunc(slices.Clone(match.Diagnostics), func(d bos.Diagnostic) bool { return !d.Ambiguous })
	known = &comparison{verdict: found, files: map[string]filememo.ID{}, compiled: filememo.Identify(compiled), script: code}
	for _, name := range match.Includes {
		name = strings.TrimPrefix(name, script.InInstall)
		l, ok := p.FS.Winner(name)
		if !ok {
			return found // it is outside the install, where no change would be seen
		}
		known.files[name] = filememo.Identify(l)
	}
	remembered.Store(known)
	return found
}

// restale judges the scripts of a packed archive by the folder that it was made from, which has the sources that were left out.
func (r *Report) restale(ctx context.Context, packed, f *vfs.FS) {
	p := newPass(ctx, &catalog.Catalog{FS: f, Memo: new(filememo.Store)})
	compiler := &script.Compiler{Install: f}
	for _, l := range packed.List(game.Scripts.Stock(), false) {
		if loose, ok := f.Winner(l.Path()); ok && script.IsCompiled(l.Name()) {
			for _, found := range p.withSource(compiler, loose).stale() {
				p.at(scriptRule(found), l, 0, found.Message, found.Fix)
			}
		}
	}
	r.Ignore(string(lint.Stale))
	r.set(append(pointersTo(r.Findings), p.findings...))
}
