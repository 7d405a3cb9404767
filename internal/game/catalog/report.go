package catalog

import (
	"strings"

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
	// ID is the slot that a weapon asks for, if it asks for one.
	ID *int `json:"id,omitempty"`
	// Engine says where TA's engine differs from this answer.
	Engine []string `json:"engine,omitempty"`
	Fields []Field  `json:"fields,omitempty"`
	Hides  []Place  `json:"hides,omitempty"`
}

// Listed is the result of [Catalog.Report].
type Listed struct {
	Definitions []Definition `json:"definitions"`
	// InFull is set if each has its fields and what it hides.
	InFull bool `json:"-"`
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

// summary gives what a list shows of d.
func (d *Def) summary() Definition {
	out := Definition{Place: d.Place(), Title: d.Title(), Engine: d.Engine}
	if id, ok := d.WeaponID(); ok && d.Kind == Weapon {
		out.ID = &id
	}
	return out
}

// Describe gives all that is known of d.
func (c *Catalog) Describe(d *Def) Definition {
	out := d.summary()
	out.Fields = d.Fields()
	for _, hidden := range c.Hidden(d) {
		out.Hides = append(out.Hides, hidden.Place())
	}
	return out
}

// Report lists the winners of a kind in the game's order, or those that a pattern
// picks. Given a name or a title, it describes just those in full; see [Catalog.Match].
func (c *Catalog) Report(kind Kind, name string) (Listed, error) {
	out := Listed{Definitions: []Definition{}}
	found := c.Winners(kind)
	if name != "" {
		var err error
		if found, err = c.Match(kind, name); err != nil {
			return out, err
		}
		out.InFull = !strings.ContainsAny(name, "*?") || names.Equal(found[0].Name, name) || names.Equal(found[0].Title(), name)
	}
	for _, d := range found {
		if out.InFull {
			out.Definitions = append(out.Definitions, c.Describe(d))
		} else {
			out.Definitions = append(out.Definitions, d.summary())
		}
	}
	return out, nil
}
