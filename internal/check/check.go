// Package check says what is wrong with a mod or an install, what the game will
// do about it, and how to mend it.
package check

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check/lint"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/script"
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
	// NotChecked counts the references that lead outside add-ons that are checked without their game.
	NotChecked int `json:"not_checked"`
	// Partial is set if the base game was absent, so that having no findings does not mean that all is well.
	Partial bool `json:"partial,omitempty"`
	// Inherited counts the findings left out because the files that a mod replaces have them too.
	Inherited int `json:"inherited"`
	// Accepted counts those left out because a mod's hapi.toml accepts them.
	Accepted int `json:"accepted,omitempty"`

	subject subject
}

// Ignore drops the findings of some rules. It leaves the list that the report had as it is.
func (r *Report) Ignore(rules ...string) {
	kept := slices.DeleteFunc(pointersTo(r.Findings), func(f *Finding) bool { return slices.Contains(rules, f.Rule) })
	if len(kept) < len(r.Findings) {
		r.set(kept)
	}
}

func pointersTo(findings []Finding) []*Finding {
	pointers := make([]*Finding, len(findings))
	for i := range findings {
		pointers[i] = &findings[i]
	}
	return pointers
}

// set gives the report a sorted copy of some findings.
func (r *Report) set(findings []*Finding) {
	slices.SortFunc(findings, worstFirst)
	findings = slices.CompactFunc(findings, func(a, b *Finding) bool { return *a == *b })
	r.Findings, r.Errors, r.Warnings, r.Notes = make([]Finding, len(findings)), 0, 0, 0
	for i, f := range findings {
		r.Findings[i] = *f
		switch f.Severity {
		case Error:
			r.Errors++
		case Warning:
			r.Warnings++
		default:
			r.Notes++
		}
	}
}

func worstFirst(a, b *Finding) int {
	switch {
	case isDoubt(a.Rule) && !isDoubt(b.Rule):
		return -1
	case isDoubt(b.Rule) && !isDoubt(a.Rule):
		return 1
	case a.Severity != b.Severity:
		return a.Severity.rank() - b.Severity.rank()
	case a.Source != b.Source:
		return names.Compare(a.Source, b.Source)
	case a.Path != b.Path:
		return names.Compare(a.Path, b.Path)
	case a.Line != b.Line:
		return a.Line - b.Line
	}
	return cmp.Compare(a.Message, b.Message)
}

// InSource returns the finding for what converting has said of a mod's source.
func InSource(severity Severity, in *vfs.Source, path string, line int, message, fix string) Finding {
	rule := badSource.ID
	if strings.HasPrefix(names.Fold(path), game.Scripts.Stock()+"/") || script.IsSource(path) {
		rule = string(lint.Source)
	}
	return Finding{Rule: rule, Severity: severity, Source: in.Name, Path: path, Line: line, Message: message, Fix: fix, location: filepath.Join(in.Path, path)}
}

// IsSourceError reports whether the finding is that a source gives no file.
func (f Finding) IsSourceError() bool {
	return f.Severity == Error && (f.Rule == badSource.ID || f.Rule == string(lint.Source))
}

// HasErrorsInFiles reports whether there are errors beside those in sources.
func (r *Report) HasErrorsInFiles() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == Error && !f.IsSourceError() })
}
