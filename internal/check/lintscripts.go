package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check/lint"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

// ScriptOptions say how to lint scripts.
type ScriptOptions struct {
	// Compiler returns one for the sources of a group.
	Compiler func(*vfs.FS) *script.Compiler
	// Style adds the matters of taste.
	Style bool
}

// Linted is the report on some scripts, as it grows.
type Linted struct {
	Report  Report
	Scripts int
	// NoModel counts the scripts whose pieces were not checked, and NoUnit those whose weapons were not.
	NoModel, NoUnit int
}

// Add lints a group of scripts, compiled ones or sources. A source's findings have its lines.
func (r *Linted) Add(ctx context.Context, g script.Group, o ScriptOptions) error {
	cat, err := catalog.Load(ctx, g.FS)
	if err != nil {
		return err
	}
	compiler := o.Compiler(g.FS)
	type outcome struct {
		findings []*Finding
		hadModel bool
	}
	outcomes, err := parallel.Map(ctx, len(g.Files), func(i int) outcome {
		p := newPass(ctx, cat)
		hadModel := lintFile(p, compiler, g.Files[i], o.Style)
		return outcome{findings: p.findings, hadModel: hadModel}
	})
	if err != nil {
		return err
	}
	findings := pointersTo(r.Report.Findings)
	for i, o := range outcomes {
		findings = append(findings, o.findings...)
		if !o.hadModel {
			r.NoModel++
		}
		if unitOf(cat, g.Files[i].Path()) == nil {
			r.NoUnit++
		}
	}
	r.Scripts += len(g.Files)
	r.Report.subject = subjectOf(g.FS)
	r.Report.set(findings)
	return nil
}

// Unchecked says what could not be checked, if anything.
func (r *Linted) Unchecked() (notes []string) {
	if r.NoModel > 0 {
		notes = append(notes, fmt.Sprintf("the pieces of %s are not checked, for want of a model", words.Count(r.NoModel, "script")))
	}
	if r.NoUnit > 0 {
		notes = append(notes, fmt.Sprintf("the weapons of %s are not checked, for want of a unit", words.Count(r.NoUnit, "script")))
	}
	return notes
}

func lintFile(p *pass, compiler *script.Compiler, l vfs.Layer, style bool) (hadModel bool) {
	report := func(line int, f lint.Finding) { p.inScript(l, line, f) }
	unloadable := func(err error) bool {
		p.at(damagedFile, l, 0, "the script cannot be loaded: "+err.Error(), "compile it again, or replace it")
		return false
	}
	if script.IsSource(l.Name()) {
		compiled, err := compiler.Layer(l)
		if err != nil {
			return unloadable(err)
		}
		return lintSource(p, l.Path(), compiled, style, report)
	}
	analysis, err := analyzeScript(p, l)
	if err != nil {
		return unloadable(err)
	}
	judged, hadModel := judgeScript(p, analysis, l.Path(), style)
	for _, f := range slices.Concat(judged, p.withSource(compiler, l).stale()) {
		report(0, f)
	}
	return hadModel
}

// lintSource reports on a source, which may have failed to compile, that stands for the script at a path.
// A line is one of the main source, or 0 if there is none to name.
func lintSource(p *pass, path string, compiled *bos.Result, style bool, report func(line int, f lint.Finding)) (hadModel bool) {
	for _, d := range compiled.Diagnostics {
		report(diagnosed(d))
	}
	if compiled.Script == nil {
		return false
	}
	judged, hadModel := judgeScript(p, lint.Analyze(compiled.Script), path, style)
	for _, f := range judged {
		line := 0
		if f.InCode {
			line = compiled.MainLine(f.Address)
		}
		report(line, f)
	}
	return hadModel
}

// diagnosed turns what the compiler says into a finding on a line of the main source.
func diagnosed(d bos.Diagnostic) (line int, f lint.Finding) {
	line, message := d.Line, d.Message
	if chain := d.IncludedFrom; len(chain) > 0 {
		line, message = chain[len(chain)-1].Line, fmt.Sprintf("in %s:%d: %s", strings.TrimPrefix(d.File, script.InInstall), d.Line, d.Message)
	}
	return line, lint.Finding{Rule: lint.Source, Severity: lint.Severity(d.Severity), Message: message, Fix: d.Suggestion}
}

// Source returns the findings on the text of a script, which is to be at a path of the install, in the source of that name.
func Source(ctx context.Context, cat *catalog.Catalog, source, path string, compiled *bos.Result) []Finding {
	p := newPass(ctx, cat)
	lintSource(p, path, compiled, false, func(line int, f lint.Finding) {
		p.add(scriptRule(f), &vfs.Source{Name: source}, path, line, f.Message, f.Fix)
	})
	var r Report
	r.set(p.findings)
	return r.Findings
}
