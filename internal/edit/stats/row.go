// Package stats treats definitions as data: tables of their values and of the
// figures that follow from them, changes to many values at once, and changelogs.
package stats

import (
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Row is one name of an install, with the definition that gives its values.
type Row struct {
	Name string
	Def  *catalog.Def
	// Dropped is set if the engine loses the name. Def is then its first definition.
	Dropped bool

	cat *catalog.Catalog
}

// RowOf returns the row of a name, if the install defines it.
func RowOf(c *catalog.Catalog, kind catalog.Kind, name string) (Row, bool) {
	first := c.Find(kind, name)
	if first == nil {
		return Row{}, false
	}
	if played := c.Played(kind, name); played != nil {
		return Row{Name: first.Name, Def: played, cat: c}, true
	}
	return Row{Name: first.Name, Def: first, Dropped: true, cat: c}, true
}

// RowFor returns a row of one particular definition, which need not be the one that the engine uses.
func RowFor(c *catalog.Catalog, d *catalog.Def) Row {
	return Row{Name: d.Name, Def: d, Dropped: c.Played(d.Kind, d.Name) == nil, cat: c}
}

// Rows returns a row for each name of a kind, by name.
func Rows(c *catalog.Catalog, kind catalog.Kind) []Row {
	winners := c.Winners(kind)
	rows := make([]Row, len(winners))
	for i, d := range winners {
		rows[i], _ = RowOf(c, kind, d.Name)
	}
	slices.SortFunc(rows, func(a, b Row) int { return names.Compare(a.Name, b.Name) })
	return rows
}
