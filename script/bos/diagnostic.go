package bos

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
)

// Location is a place in a file. Lines and columns count from 1, and columns count characters.
type Location struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (l Location) String() string { return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column) }

// The severities.
const (
	SeverityError   = "error"
	SeverityWarning = "warning"
)

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Location
	Severity   string `json:"severity"`
	Message    string `json:"message"`
	Suggestion string `json:"suggestion"`
	// Ambiguous marks a warning about an expression whose meaning depends on the dialect. Every dialect gives it.
	Ambiguous bool `json:"ambiguous,omitempty"`
	// Excerpt is the line, or of a long one the part around the column. Caret lines up under it.
	Excerpt string `json:"excerpt"`
	Caret   string `json:"caret"`
	// IncludedFrom are the #include lines that lead to the file, the innermost first.
	IncludedFrom []Location `json:"included_from"`
}

// String returns the diagnostic's first line.
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s: %s: %s", d.Location, d.Severity, d.Message)
}

// Lines returns the diagnostic as a terminal shows it.
func (d Diagnostic) Lines() []string {
	lines := []string{d.String(), "    " + d.Excerpt, "    " + d.Caret}
	for _, from := range d.IncludedFrom {
		lines = append(lines, fmt.Sprintf("    included from %s:%d", from.File, from.Line))
	}
	return append(lines, "    fix: "+d.Suggestion)
}

// Error is the failure of a compilation.
type Error struct{ Diagnostics []Diagnostic }

// Errors returns the diagnostics without the warnings. There is at least one.
func (e *Error) Errors() []Diagnostic {
	return slices.DeleteFunc(slices.Clone(e.Diagnostics), func(d Diagnostic) bool { return d.Severity != SeverityError })
}

// Error gives the first error, and counts the others.
func (e *Error) Error() string {
	errors := e.Errors()
	message := fmt.Sprintf("%s: %s; %s", errors[0].Location, errors[0].Message, errors[0].Suggestion)
	if len(errors) > 1 {
		message += fmt.Sprintf(" (and %d more)", len(errors)-1)
	}
	return message
}

// file is one inclusion of a source.
type file struct {
	Source
	includedAt position // has no file for the main source
	depth      int
	lineStarts []int // filled on first use
}

// position is a place in the text. Text that comes from a macro's body has the position of the macro's use.
type position struct {
	file   *file
	offset int
}

func (f *file) lineOf(offset int) (number, start int) {
	if f.lineStarts == nil {
		f.lineStarts = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' || f.Text[i] == '\r' && !strings.HasPrefix(f.Text[i:], "\r\n") {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	}
	number, _ = slices.BinarySearch(f.lineStarts, offset+1)
	return number, f.lineStarts[number-1]
}

func (p position) location() Location {
	line, start := p.file.lineOf(p.offset)
	return Location{File: p.file.Name, Line: line, Column: 1 + utf8.RuneCountInString(p.file.Text[start:p.offset])}
}

func (p position) excerpt() (line, caret string) {
	const reach = 80 // bytes on each side
	_, start := p.file.lineOf(p.offset)
	before := p.file.Text[max(start, p.offset-reach):p.offset]
	after := p.file.Text[p.offset:min(lineEnd(p.file.Text, p.offset), p.offset+reach)]
	show := func(s string) string {
		return names.Printable(strings.ReplaceAll(strings.ToValidUTF8(s, ""), "\t", " "))
	}
	before = strings.TrimLeft(show(before), " ")
	return strings.TrimRight(before+show(after), " "), strings.Repeat(" ", utf8.RuneCountInString(before)) + "^"
}

// path returns the offsets that lead from the main source to p.
func (p position) path() []int {
	if p.file == nil {
		return nil
	}
	return append(p.file.includedAt.path(), p.offset)
}

type report struct {
	at                            position
	severity, message, suggestion string
	ambiguous                     bool
}

// reporter collects what is wrong.
type reporter struct {
	reports          []report
	errors, warnings int
	stopped          bool // no more text is read
}

func (r *reporter) errorAt(at position, message, suggestion string) {
	if r.stopped || r.errors > 0 && r.reports[len(r.reports)-1].at == at {
		return
	}
	r.errors++
	if r.errors > mostErrors {
		message, suggestion = fmt.Sprintf("stopping after %d errors", mostErrors), "mend those above, and compile again"
		r.stopped = true
	}
	r.reports = append(r.reports, report{at: at, severity: SeverityError, message: message, suggestion: suggestion})
}

// stopAt reports an error after which the rest of the text would only give false ones.
func (r *reporter) stopAt(at position, message, suggestion string) {
	if !r.stopped {
		r.reports = append(r.reports, report{at: at, severity: SeverityError, message: message, suggestion: suggestion})
		r.errors++
		r.stopped = true
	}
}

func (r *reporter) warnAt(at position, message, suggestion string) {
	r.warnings++
	if r.stopped || r.warnings > mostWarnings+1 {
		return
	}
	if r.warnings > mostWarnings {
		message, suggestion = fmt.Sprintf("no more than %d warnings are shown", mostWarnings), "mend those above, and compile again"
	}
	r.reports = append(r.reports, report{at: at, severity: SeverityWarning, message: message, suggestion: suggestion})
}

// ambiguousAt warns of an expression whose meaning depends on the dialect.
func (r *reporter) ambiguousAt(at position, message, suggestion string) {
	before := len(r.reports)
	r.warnAt(at, message, suggestion)
	if len(r.reports) > before {
		r.reports[before].ambiguous = true
	}
}

func (r *reporter) sorted() []Diagnostic {
	slices.SortStableFunc(r.reports, func(a, b report) int { return slices.Compare(a.at.path(), b.at.path()) })
	list := []Diagnostic{}
	for _, found := range slices.Compact(r.reports) {
		d := Diagnostic{Location: found.at.location(), Severity: found.severity, Message: found.message, Suggestion: found.suggestion, IncludedFrom: []Location{}}
		d.Ambiguous = found.ambiguous
		d.Excerpt, d.Caret = found.at.excerpt()
		for from := found.at.file.includedAt; from.file != nil; from = from.file.includedAt {
			d.IncludedFrom = append(d.IncludedFrom, from.location())
		}
		list = append(list, d)
	}
	return list
}

// mostCandidates is more names than any real source has. Each error would compare with them all.
const mostCandidates = 10_000

func didYouMean(typed string, candidates []string, otherwise string) string {
	if len(candidates) > mostCandidates {
		return otherwise
	}
	// Sorted, since some come from maps, and the first of the nearest wins. Few are near enough to need it.
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(name string) bool { return near.Among(typed, []string{name}) == "" })
	slices.Sort(candidates)
	if meant := near.Among(typed, candidates); meant != "" {
		return fmt.Sprintf("did you mean %s?", meant)
	}
	return otherwise
}

const longestShown = 60

func quoted(text string) string { return fmt.Sprintf("%.*q", longestShown, text) }
