package build

import (
	"fmt"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/script/bos"
)

// compile makes a script of a source, unless the one beside it is to stay. Where the two differ, either the source
// was edited or it is out of date. Nothing in a tree tells which, so the user has to.
func (r *runner) compile(j *job, p *product) {
	onDisk := r.sources.byFolded[names.Fold(j.source)].Path
	p.read[onDisk] = r.stampOf(onDisk)
	source, err := script.ReadSource(onDisk)
	if err != nil {
		p.fail(j.source, err)
		return
	}
	earlier, err := r.earlierScript(j, p)
	if err != nil {
		p.fail(j.source, err)
		return
	}
	next, doubt := r.compiler.Succeed(source, earlier, r.compiler.Settings)
	for _, included := range next.Includes {
		p.read[included] = r.stampOf(included)
	}
	for _, d := range next.Diagnostics {
		severity := check.Warning
		if d.Severity == bos.SeverityError {
			severity = check.Error
		}
		d.File = r.builder.relative(d.File)
		p.messages = append(p.messages, Message{Severity: severity, Path: d.File, Line: d.Line, Text: d.Message, Detail: d.Lines()[1:]})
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
	case !r.builder.options.Recompile:
		say(check.Error, "it does not give %s: %s; to build the source in %s, %s; to keep the compiled script, name the source in %s",
			beside, next.Difference, next.Reading, hint.Recompile, IgnoreFile)
	default:
		say(check.Note, "it is compiled in %s, in place of %s", next.Reading, beside)
		p.add(j.target, next.Bytes)
	}
}

// earlierScript returns the compiled script beside a source, or nil.
func (r *runner) earlierScript(j *job, p *product) ([]byte, error) {
	f, ok := r.sources.byFolded[names.Fold(j.target)]
	if !ok {
		absent := filepath.Join(r.builder.dir, filepath.FromSlash(j.target))
		p.read[absent] = r.stampOf(absent) // one may come
		return nil, nil
	}
	p.read[f.Path] = r.stampOf(f.Path)
	return script.ReadFile(f.Path)
}
