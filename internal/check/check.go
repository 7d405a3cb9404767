// Package check says what is wrong with a mod or an install, what the game will
// do about it, and how to mend it.
package check

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/config"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/internal/tree/filememo"
	"github.com/hapi/hapi/vfs"
)

// Finding is one thing that is wrong.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Source   string   `json:"source"`
	Path     string   `json:"path"` // empty if it is about the whole source
	Line     int      `json:"line"` // 0 if it is about the whole file
	Message  string   `json:"message"`
	Fix      string   `json:"fix"`

	location string // on disk; for an entry, its path below the archive's
}

// Report is the result of a check, the worst findings first.
type Report struct {
	Findings []Finding `json:"findings"`
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Notes    int       `json:"notes"`
	// NotChecked counts the references that lead outside a mod checked with no install.
	NotChecked int `json:"not_checked"`

	subject subject
}

// Ignore drops the findings of some rules.
func (r *Report) Ignore(rules ...string) {
	r.set(slices.DeleteFunc(r.Findings, func(f Finding) bool { return slices.Contains(rules, f.Rule) }))
}

func (r *Report) set(findings []Finding) {
	slices.SortFunc(findings, func(a, b Finding) int {
		if a.IsDoubt() != b.IsDoubt() {
			if a.IsDoubt() {
				return -1
			}
			return 1
		}
		if a.Severity != b.Severity {
			return a.Severity.rank() - b.Severity.rank()
		}
		return cmp.Or(names.Compare(a.Source, b.Source), names.Compare(a.Path, b.Path), a.Line-b.Line, cmp.Compare(a.Message, b.Message))
	})
	r.Findings, r.Errors, r.Warnings, r.Notes = append([]Finding{}, slices.Compact(findings)...), 0, 0, 0
	counts := map[Severity]*int{Error: &r.Errors, Warning: &r.Warnings, Note: &r.Notes}
	for _, f := range r.Findings {
		*counts[f.Severity]++
	}
}

// checker runs the rules over one mount.
type checker struct {
	ctx context.Context
	*catalog.Catalog
	profile *vfs.Profile
	// modsOnly narrows the slow rules to the mods.
	modsOnly bool
	// quick leaves out what reads more than text.
	quick bool

	findings   []Finding
	notChecked int
}

// alone reports whether there is no install around the mods.
func (c *checker) alone() bool { return c.FS.Dir() == "" }

func (c *checker) add(rule Rule, s *vfs.Source, path string, line int, message, fix string) {
	c.findings = append(c.findings, Finding{rule.ID, rule.Severity, s.Name, path, line, message, fix, filepath.Join(s.Path, path)})
}

func (c *checker) at(rule Rule, l vfs.Layer, line int, message, fix string) {
	if c.add(rule, l.Source, l.Path(), line, message, fix); l.DiskPath() != "" {
		c.findings[len(c.findings)-1].location = l.DiskPath()
	}
}

func hasMods(f *vfs.FS) bool {
	return slices.ContainsFunc(f.Sources(), func(s *vfs.Source) bool { return s.Mod }) ||
		slices.ContainsFunc(f.Skipped(), func(s vfs.Skipped) bool { return s.Mod })
}

func newChecker(ctx context.Context, cat *catalog.Catalog) *checker {
	return &checker{ctx: ctx, Catalog: cat, profile: cat.FS.Profile()}
}

// run applies every rule but the one about corruption.
func (c *checker) run() error {
	c.mounting()
	c.roots()
	c.definitions()
	c.engineFaults()
	c.menus()
	c.limits()
	for _, d := range c.Winners(catalog.Map) {
		c.playable(d)
	}
	return cmp.Or(c.references(), c.overrides())
}

func (c *checker) report() *Report {
	r := &Report{NotChecked: c.notChecked, subject: subjectOf(c.FS)}
	r.set(c.findings)
	return r
}

// Install checks all that is mounted.
func Install(ctx context.Context, cat *catalog.Catalog) (*Report, error) {
	r, err := examine(ctx, cat.FS, cat.Memo, false, func() (*catalog.Catalog, error) { return cat, nil })
	if err != nil {
		return nil, err
	}
	r.addDoubts(cat.FS)
	return r, nil
}

// examine applies every rule. It starts on the archives while load reads the catalogue.
func examine(ctx context.Context, f *vfs.FS, store *filememo.Store, modsOnly bool, load func() (*catalog.Catalog, error)) (*Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	finish := startUnpacking(ctx, f, store, modsOnly)
	cat, err := load()
	if err != nil {
		return nil, err
	}
	c := newChecker(ctx, cat)
	c.modsOnly = modsOnly
	if err := c.run(); err != nil {
		return nil, err
	}
	if err := finish(c); err != nil {
		return nil, err
	}
	return c.report(), nil
}

// Survey is [Install] without the search for corruption, which reads every file.
func Survey(ctx context.Context, cat *catalog.Catalog) (*Report, error) {
	c := newChecker(ctx, cat)
	err := c.run()
	return c.report(), err
}

// survey is examine without the search for corruption.
func survey(ctx context.Context, f *vfs.FS, store *filememo.Store, adjust func(*checker)) (*Report, error) {
	cat, err := catalog.LoadWith(ctx, f, store)
	if err != nil {
		return nil, err
	}
	c := newChecker(ctx, cat)
	adjust(c)
	err = c.run()
	return c.report(), err
}

// Mount checks f, a mount of spec. If it has mods, the report is of what they
// cause: all that is found in them, and whatever else is not found without them.
func Mount(ctx context.Context, spec install.Spec, f *vfs.FS) (*Report, error) {
	return MountWith(ctx, spec, f, new(filememo.Store))
}

// MountWith is [Mount], but reads no file again that an earlier check read into store.
func MountWith(ctx context.Context, spec install.Spec, f *vfs.FS, store *filememo.Store) (*Report, error) {
	r, err := caused(ctx, spec, f, store)
	if err != nil {
		return nil, err
	}
	r.addDoubts(f)
	return r, nil
}

func caused(ctx context.Context, spec install.Spec, f *vfs.FS, store *filememo.Store) (*Report, error) {
	r, err := examine(ctx, f, store, hasMods(f), func() (*catalog.Catalog, error) { return catalog.LoadWith(ctx, f, store) })
	if err != nil || !hasMods(f) {
		return r, err
	}
	inMod := map[string]bool{}
	for _, s := range f.Sources() {
		inMod[s.Name] = s.Mod
	}
	for _, s := range f.Skipped() {
		inMod[s.Name] = s.Mod
	}
	if f.Dir() == "" || !slices.ContainsFunc(r.Findings, func(f Finding) bool { return !inMod[f.Source] }) {
		return r, nil
	}
	// The baseline also lacks any installed copy of the mods.
	var without []string
	entries, _ := os.ReadDir(f.Dir())
	for name, isMod := range inMod {
		name = filepath.Base(name)
		isInstalled := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !e.IsDir() && names.Equal(name, e.Name()) })
		if isMod && isInstalled && !slices.ContainsFunc(without, func(other string) bool { return names.Equal(name, other) }) {
			without = append(without, name)
		}
	}
	base, err := spec.Mount(ctx, vfs.Options{Profile: f.Profile(), Without: without, Reuse: f})
	if err != nil {
		return nil, err
	}
	defer base.Close()
	before, err := survey(ctx, base, store, func(c *checker) { c.modsOnly = true })
	if err != nil {
		return nil, err
	}
	key := func(f Finding) Finding {
		if f.Fix = ""; f.Rule == unitInfo.ID {
			f.Message = "" // it counts the units lost, which a mod may change
		}
		return f
	}
	known := map[Finding]bool{}
	for _, old := range before.Findings {
		known[key(old)] = true
	}
	r.set(slices.DeleteFunc(r.Findings, func(f Finding) bool { return !inMod[f.Source] && known[key(f)] }))
	return r, nil
}

// Packed returns those findings on an archive just written that need no install.
func Packed(ctx context.Context, like install.Spec, path string) ([]Finding, error) {
	spec := install.Spec{Context: config.Context{Path: path, Game: like.Game}, CodePage: like.CodePage}
	f, err := spec.Mount(ctx, vfs.Options{})
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := survey(ctx, f, new(filememo.Store), func(c *checker) { c.quick = true })
	if err != nil {
		return nil, err
	}
	r.Ignore(archiveSkipped.ID) // the writer has warned of a missing trailer, and the name may yet change
	return r.Findings, nil
}
