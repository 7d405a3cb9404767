package project

import (
	"fmt"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/script/bos"
)

// compile makes a script of a source, unless the one beside it is to stay. Where the two differ, either the source
// was edited or it is out of date. Only hapi.toml tells which, so in a tree without it the user has to.
func (r *runner) compile(j *job, p *product) {
	source, earlier, err := r.readPair(j, p)
	if err != nil {
		p.fail(j.source, err)
		return
	}
	next, doubt := r.compiler.Succeed(source, earlier, j.settings)
	for _, included := range next.Includes {
		r.note(p, included)
	}
	for _, d := range next.Diagnostics {
		severity := check.Warning
		if d.Severity == bos.SeverityError {
			severity = check.Error
		}
		d.File = r.sources.relative(d.File)
		p.messages = append(p.messages, Message{Severity: severity, Path: d.File, Line: d.Line, Text: d.Message, Detail: d.Lines()[1:], fix: d.Suggestion, settled: next.Same && !d.Ambiguous})
	}
	say := func(severity check.Severity, format string, args ...any) {
		p.messages = append(p.messages, Message{Severity: severity, Path: j.source, Text: fmt.Sprintf(format, args...)})
	}
	beside := r.sources.byFolded[names.Fold(j.target)].path
	switch {
	case next.Bytes == nil:
		p.failed = true
	case next.Same:
	case next.Difference == "":
		p.add(j.target, next.Bytes)
	case doubt != nil:
		say(check.Error, "it does not give %s: %v", beside, doubt)
	case !j.follows:
		say(check.Error, "it does not give %s: %s; to build the source in %s, %s; to keep the compiled script, name the source in %s, or adopt the mod with %s",
			beside, next.Difference, next.Reading, hint.Recompile, IgnoreFile, hint.Command("init", "a "+FileName))
	default:
		say(check.Note, "it is compiled in %s, in place of %s", next.Reading, beside)
		p.add(j.target, next.Bytes)
	}
}

// readPair returns a source, and the compiled script beside it or nil.
func (r *runner) readPair(j *job, p *product) (source bos.Source, earlier []byte, err error) {
	// A script that is absent is noted too, since one may come.
	for _, name := range []string{j.source, j.target} {
		r.note(p, r.sources.locate(name))
	}
	source, err = r.compiler.SourceAt(r.sources.locate(j.source))
	if f, ok := r.sources.byFolded[names.Fold(j.target)]; ok && err == nil {
		earlier, err = script.ReadLayer(f.layer)
	}
	return source, earlier, err
}
