package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/script"
	"github.com/hapi/hapi/internal/script/bos"
	"github.com/hapi/hapi/internal/script/lint"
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
		findings []Finding
		hadModel bool
	}
	outcomes, err := parallel.Map(ctx, len(g.Files), func(i int) outcome {
		c := newChecker(ctx, cat)
		hadModel := c.lintFile(compiler, g.Files[i], o.Style)
		return outcome{findings: c.findings, hadModel: hadModel}
	})
	if err != nil {
		return err
	}
	c := newChecker(ctx, cat)
	findings := r.Report.Findings
	for i, o := range outcomes {
		findings = append(findings, o.findings...)
		if !o.hadModel {
			r.NoModel++
		}
		if c.unitOf(g.Files[i]) == nil {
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

func (c *checker) lintFile(compiler *script.Compiler, l vfs.Layer, style bool) (hadModel bool) {
	p, err := compiler.Load(l)
	if failure, ok := errors.AsType[*bos.Error](err); ok {
		c.diagnostics(l, failure.Diagnostics)
		return false
	}
	if err != nil {
		c.at(damagedFile, l, 0, "the script cannot be loaded: "+err.Error(), "compile it again, or replace it")
		return false
	}
	if p.Compiled != nil {
		return c.lintSource(l, p.Compiled, style)
	}
	findings, hadModel := c.judge(lint.Analyze(p.Script), l, style)
	for _, f := range slices.Concat(findings, c.stale(compiler, l)) {
		c.inScript(l, 0, f)
	}
	return hadModel
}

// lintSource reports, at its lines, on a source that stands for the script l.
func (c *checker) lintSource(l vfs.Layer, compiled *bos.Result, style bool) (hadModel bool) {
	c.diagnostics(l, compiled.Diagnostics)
	if compiled.Script == nil {
		return false
	}
	findings, hadModel := c.judge(lint.Analyze(compiled.Script), l, style)
	for _, f := range findings {
		line := 0
		if f.InCode {
			line = compiled.MainLine(f.Address)
		}
		c.inScript(l, line, f)
	}
	return hadModel
}

// diagnostics turns the compiler's messages into findings, at the lines of the main source.
func (c *checker) diagnostics(l vfs.Layer, list []bos.Diagnostic) {
	for _, d := range list {
		f := lint.Finding{Rule: lint.Source, Severity: lint.Severity(d.Severity), Message: d.Message, Fix: d.Suggestion}
		line := d.Line
		if chain := d.IncludedFrom; len(chain) > 0 {
			f.Message, line = fmt.Sprintf("in %s:%d: %s", d.File, d.Line, d.Message), chain[len(chain)-1].Line
		}
		c.inScript(l, line, f)
	}
}

// Source returns the findings on a source that has been compiled to stand for l, a script of the catalogue's install.
func Source(ctx context.Context, cat *catalog.Catalog, l vfs.Layer, compiled *bos.Result) []Finding {
	c := newChecker(ctx, cat)
	c.lintSource(l, compiled, false)
	return c.report().Findings
}
