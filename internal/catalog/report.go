package catalog

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/tdf"
)

// Field is a key and its value. A key inside a section has that in front, as in "DAMAGE/default".
type Field struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Line  int    `json:"line"`
}

// Place says where a definition is.
type Place struct {
	Name   string `json:"name"`
	Source string `json:"source"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
}

// Definition is a winning definition as it is shown.
type Definition struct {
	Place
	Title string `json:"title"`
	// Engine says where TA's engine differs from this answer.
	Engine []string `json:"engine,omitempty"`
	Fields []Field  `json:"fields,omitempty"`
	Hides  []Place  `json:"hides,omitempty"`
}

// Listed is the result of [Catalog.Report].
type Listed struct {
	Definitions []Definition `json:"definitions"`
}

// Place returns where d is.
func (d *Def) Place() Place {
	return Place{d.Name, d.Doc.File.Source.Name, d.Doc.File.Path(), d.Line()}
}

// Fields returns the values that the game reads, with those of inner sections.
func (d *Def) Fields() []Field { return appendFields(nil, "", d.Section, d.Kind == Map) }

// appendFields leaves a map's long lists of features and units out.
func appendFields(list []Field, prefix string, s *tdf.Section, shallow bool) []Field {
	if s == nil {
		return list
	}
	last := map[string]int{}
	for i, f := range s.Fields {
		last[names.Fold(f.Key)] = i
	}
	for i, f := range s.Fields {
		if last[names.Fold(f.Key)] == i {
			list = append(list, Field{prefix + f.Key, f.Value, f.Line})
		}
	}
	for _, child := range s.Sections {
		if !shallow || prefix == "" {
			list = appendFields(list, prefix+child.Name+"/", child, shallow)
		}
	}
	return list
}

// Describe gives all that is known of d.
func (c *Catalog) Describe(d *Def) Definition {
	out := Definition{Place: d.Place(), Title: d.Title(), Engine: d.Engine, Fields: d.Fields()}
	for _, hidden := range c.Hidden(d) {
		out.Hides = append(out.Hides, hidden.Place())
	}
	return out
}

// Report lists the winners of a kind in the game's order. Given a name, or
// failing that a title, it describes just those in full.
func (c *Catalog) Report(kind Kind, name string) (Listed, error) {
	out := Listed{[]Definition{}}
	if name == "" {
		for _, d := range c.Winners(kind) {
			out.Definitions = append(out.Definitions, Definition{Place: d.Place(), Title: d.Title(), Engine: d.Engine})
		}
		return out, nil
	}
	found := []*Def{c.Find(kind, name)}
	if found[0] == nil {
		found = slices.DeleteFunc(slices.Clone(c.Winners(kind)), func(d *Def) bool { return !names.Equal(d.Title(), name) })
	}
	if len(found) == 0 {
		return out, fmt.Errorf("no %s is called %q; `hapi check` says why one may be missing", kind, name)
	}
	for _, d := range found {
		out.Definitions = append(out.Definitions, c.Describe(d))
	}
	return out, nil
}
