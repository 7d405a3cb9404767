package check

import (
	"context"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// A pass is one check of a mount, and what it has found there.
type pass struct {
	ctx context.Context
	*catalog.Catalog
	profile *vfs.Profile
	// sameSources narrows the search for stale scripts to those that deep picks.
	sameSources bool
	// quick leaves out what reads more than text.
	quick bool
	// deep says whether to decode all of a binary file.
	deep func(vfs.Layer) bool
	// touched says whether to look at a file's keys, and at the copies of it that lose.
	touched func(vfs.Layer) bool
	// watch, if set, hears of each reference that is followed.
	watch func(*catalog.Ref)
	facts *memo.Map[any, any]

	// A finding is large, so they are gathered and sorted as pointers.
	findings   []*Finding
	notChecked int
}

func newPass(ctx context.Context, cat *catalog.Catalog) *pass {
	all := func(vfs.Layer) bool { return true }
	return &pass{ctx: ctx, Catalog: cat, profile: cat.FS.Profile(), deep: all, touched: all, facts: new(memo.Map[any, any])}
}

// run applies analyzers on all cores, and reports all that the pass has found.
func (p *pass) run(analyzers ...analyzer) (*Report, error) {
	inParts(p, analyzers, func(own *pass, a analyzer) { a(own) })
	if err := p.ctx.Err(); err != nil {
		return nil, err
	}
	dropPatched(p)
	markRepairs(p)
	r := &Report{NotChecked: p.notChecked, Partial: p.Partial, subject: subjectOf(p.FS)}
	r.set(p.findings)
	return r, nil
}

// part returns a pass like p that has found nothing yet.
func (p *pass) part() *pass {
	own := *p
	own.findings, own.notChecked = nil, 0
	return &own
}

// inParts looks at items on all cores, each with a pass of its own, and adds what those find to p.
func inParts[T any](p *pass, items []T, look func(*pass, T)) {
	parts := inParallel(p, items, func(item T) *pass {
		own := p.part()
		look(own, item)
		return own
	})
	for _, part := range parts {
		p.findings, p.notChecked = append(p.findings, part.findings...), p.notChecked+part.notChecked
	}
}

// A fact follows from the mount alone. It is worked out on first use, reports nothing, and is not changed afterwards.
type fact[T any] struct{ work func(*pass) T }

func newFact[T any](work func(*pass) T) *fact[T] { return &fact[T]{work: work} }

func (f *fact[T]) of(p *pass) T { return p.facts.Get(f, func() any { return f.work(p) }).(T) }

// assume settles the fact before its first use, for a check of only a part of the mount.
func (f *fact[T]) assume(p *pass, value T) { p.facts.Get(f, func() any { return value }) }

// winningFiles lists the files that the game gets.
var winningFiles = newFact(func(p *pass) []vfs.Layer { return p.FS.List(".", true) })

// inParallel returns do's result for each item, or none if the check is cancelled.
func inParallel[T, R any](p *pass, items []T, do func(T) R) []R {
	results, err := parallel.Map(p.ctx, len(items), func(i int) R { return do(items[i]) })
	if err != nil {
		return nil
	}
	return results
}

// alone reports whether there is no install around the mods.
func (p *pass) alone() bool { return p.FS.Dir() == "" }

// add records a finding. The result is for saying at once what it is about.
func (p *pass) add(rule Rule, s *vfs.Source, path string, line int, message, fix string) *Topic {
	return p.addOnDisk(rule, s, path, "", line, message, fix)
}

// at records a finding in a file.
func (p *pass) at(rule Rule, l vfs.Layer, line int, message, fix string) *Topic {
	return p.addOnDisk(rule, l.Source, l.Path(), l.DiskPath(), line, message, fix)
}

func (p *pass) addOnDisk(rule Rule, s *vfs.Source, path, onDisk string, line int, message, fix string) *Topic {
	if onDisk == "" {
		onDisk = filepath.Join(s.Path, path)
	}
	f := &Finding{Rule: rule.ID, Severity: rule.Severity, Source: s.Name, Path: path, Line: line, Message: message, Fix: fix, location: onDisk}
	p.findings = append(p.findings, f)
	return &f.About
}

// on records a finding on a key of a definition, or on all of it if key is empty.
func (p *pass) on(rule Rule, d *catalog.Def, key, message, fix string) *Topic {
	about := p.at(rule, d.Doc.File, d.LineOf(key), message, fix)
	about.set(d, key)
	return about
}
