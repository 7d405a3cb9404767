// Package check says what is wrong with a mod or an install, what the game will
// do about it, and how to mend it.
package check

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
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
	// Repair is set if `hapi fix` can end it.
	Repair Repair `json:"repair,omitempty"`
	// About says in data what Message and Fix say in words.
	About Topic `json:"-"`

	location string // on disk; for an entry, its path below the archive's
}

// Breaks reports whether the finding is an error, or leaves something without its weapon.
func (f Finding) Breaks() bool { return f.Severity == Error || f.Rule == missingWeapon.ID }

// Report is the result of a check, the worst findings first.
type Report struct {
	Findings []Finding `json:"findings"`
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Notes    int       `json:"notes"`
	// NotChecked counts the references that lead outside a mod checked with no install.
	NotChecked int `json:"not_checked"`
	// Inherited counts the findings left out because the files that a mod replaces have them too.
	Inherited int `json:"inherited"`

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
		switch {
		case a.Source != b.Source:
			return names.Compare(a.Source, b.Source)
		case a.Path != b.Path:
			return names.Compare(a.Path, b.Path)
		case a.Line != b.Line:
			return a.Line - b.Line
		}
		return cmp.Compare(a.Message, b.Message)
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
	// modsOnly narrows the rules about stale scripts and lost files to what deep picks.
	modsOnly bool
	// quick leaves out what reads more than text.
	quick bool
	// deep says whether to decode all of a binary file.
	deep func(vfs.Layer) bool
	// baseAbsent is set for Kingdoms' add-ons in a folder without the game.
	baseAbsent bool

	findings   []Finding
	notChecked int

	files        []vfs.Layer // all that win
	flawed       map[vfs.Layer]*damage
	reported     map[vfs.Layer]bool // the damaged files that have their finding
	strays       []vfs.Layer        // the files that the game does not read where they are
	straysByName map[string]vfs.Layer

	indexes    memo.Map[shelf, *near.Index]
	keyGuesses memo.Map[keyGuess, *game.Key]
	categories map[string]bool       // the folded words of all units' Category
	lastField  map[*game.Key]int     // scratch for one section
	pictured   map[*catalog.Def]bool // the units whose button's picture is checked
}

// alone reports whether there is no install around the mods.
func (c *checker) alone() bool { return c.FS.Dir() == "" }

// partial reports whether what is not found may well be in a game that is not mounted.
func (c *checker) partial() bool { return c.alone() || c.baseAbsent }

// add records a finding. The result is for saying at once what it is about.
func (c *checker) add(rule Rule, s *vfs.Source, path string, line int, message, fix string) *Topic {
	c.findings = append(c.findings, Finding{
		Rule: rule.ID, Severity: rule.Severity, Source: s.Name, Path: path, Line: line, Message: message, Fix: fix,
		location: filepath.Join(s.Path, path),
	})
	return &c.findings[len(c.findings)-1].About
}

// at records a finding in a file.
func (c *checker) at(rule Rule, l vfs.Layer, line int, message, fix string) *Topic {
	about := c.add(rule, l.Source, l.Path(), line, message, fix)
	if l.DiskPath() != "" {
		c.findings[len(c.findings)-1].location = l.DiskPath()
	}
	return about
}

// on records a finding on a key of a definition, or on all of it if key is empty.
func (c *checker) on(rule Rule, d *catalog.Def, key, message, fix string) *Topic {
	about := c.at(rule, d.Doc.File, d.LineOf(key), message, fix)
	about.set(d, key)
	return about
}

func newChecker(ctx context.Context, cat *catalog.Catalog) *checker {
	c := &checker{ctx: ctx, Catalog: cat, profile: cat.FS.Profile(), flawed: map[vfs.Layer]*damage{}, reported: map[vfs.Layer]bool{}}
	c.deep = func(vfs.Layer) bool { return true }
	c.baseAbsent = c.noBase()
	return c
}

// run applies every rule but the one about corruption.
func (c *checker) run() error {
	if err := c.decodeAssets(); err != nil {
		return err
	}
	c.files = c.FS.List(".", true)
	c.mounting()
	c.placement()
	c.definitions()
	c.engineFaults()
	if !c.Kingdoms() {
		c.gameData()
		c.keys()
		c.units()
		c.weapons()
		c.menus()
	}
	c.limits()
	if c.baseAbsent {
		c.sayNoBase()
	}
	for _, step := range []func() error{c.references, c.maps, c.assets, c.scripts, c.overrides} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) report() *Report {
	c.patches()
	c.markRepairs()
	r := &Report{NotChecked: c.notChecked, subject: subjectOf(c.FS)}
	r.set(c.findings)
	return r
}
