// Package pattern matches paths against what users type. Letter case does not
// matter and "\" is "/". A pattern without a separator matches base names, one
// with a separator whole paths, and "**" crosses folders. A pattern that is the
// very name of a file or the path of a folder means just that one, and
// brackets, which the names of maps often have, stand for themselves if that
// picks anything.
package pattern

import (
	"fmt"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/hapi/hapi/internal/base/names"
)

// Pattern is one parsed pattern.
type Pattern struct {
	text string
	// escaped is text with its brackets taken as they are.
	escaped string
	whole   bool
}

// New parses typed.
func New(typed string) Pattern {
	p := Pattern{text: names.Fold(names.Compose(names.Clean(typed))), whole: strings.ContainsAny(typed, `/\`)}
	if path.Base(p.text) == "*.*" { // as on Windows, this includes names with no dot
		p.text = strings.TrimSuffix(p.text, ".*")
	}
	p.escaped = bracketEscaper.Replace(p.text)
	return p
}

var bracketEscaper = strings.NewReplacer("[", `\[`, "]", `\]`)

func (p Pattern) subject(name string) string {
	if p.whole {
		return name
	}
	return name[strings.LastIndexByte(name, '/')+1:]
}

func (p Pattern) names(name string) bool {
	return names.Equal(p.subject(name), p.text) || len(name) > len(p.text) && name[len(p.text)] == '/' && names.HasPrefix(name, p.text)
}

func (p Pattern) globsWithBrackets(name string) bool {
	return p.escaped != p.text && Pattern{text: p.escaped, whole: p.whole}.globs(name)
}

func (p Pattern) globs(name string) bool {
	ok, _ := doublestar.Match(p.text, names.Fold(p.subject(name)))
	return ok
}

// Match reports whether the pattern names or matches the path name.
func (p Pattern) Match(name string) bool {
	return p.names(name) || p.globsWithBrackets(name) || p.globs(name)
}

// NoMatchError reports a pattern that picked nothing.
type NoMatchError struct{ Pattern string }

func (e *NoMatchError) Error() string {
	if !doublestar.ValidatePattern(New(e.Pattern).text) {
		return fmt.Sprintf("nothing matches %q, which has an unclosed [ or {", e.Pattern)
	}
	return fmt.Sprintf("nothing matches %q", e.Pattern)
}

// Select returns the items whose path any pattern picks, or all of them if there
// are no patterns. The error is about the first pattern that picks none.
func Select[T any](items []T, pathOf func(T) string, patterns ...string) (selected []T, err error) {
	if len(patterns) == 0 {
		return items, nil
	}
	picked := make([]bool, len(items))
	pick := func(matches func(string) bool) (found bool) {
		for i, item := range items {
			if matches(pathOf(item)) {
				picked[i], found = true, true
			}
		}
		return found
	}
	for _, typed := range patterns {
		if p := New(typed); !pick(p.names) && !pick(p.globsWithBrackets) && !pick(p.globs) && err == nil {
			err = &NoMatchError{typed}
		}
	}
	selected = []T{}
	for i, item := range items {
		if picked[i] {
			selected = append(selected, item)
		}
	}
	return selected, err
}
