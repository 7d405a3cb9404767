package studio

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/render"
	"github.com/hapi/hapi/tdf"
)

// column is a column of a table of definitions.
type column struct {
	Title   string
	Numeric bool
	value   func(*catalog.Def) string
	// Link sorts by the column, and Sorted is "ascending" or "descending" if that is in effect.
	Link, Sorted string
}

func keyColumn(title string, numeric bool, keys ...string) column {
	return column{Title: title, Numeric: numeric, value: func(d *catalog.Def) (value string) {
		for _, key := range keys {
			value = cmp.Or(value, d.Section.Value(key))
		}
		if numeric && value != "" {
			return strconv.FormatFloat(tdf.ParseFloat(value), 'f', -1, 64) // as the game reads it
		}
		return value
	}}
}

func columnsOf(kind catalog.Kind) []column {
	damage := column{Title: "Damage", Numeric: true, value: func(d *catalog.Def) string { return d.Section.Child("DAMAGE").Value("default") }}
	own := map[catalog.Kind][]column{
		catalog.Unit:    {keyColumn("Side", false, "Side"), keyColumn("Cost", true, "BuildCostMetal", "buildcost"), keyColumn("Health", true, "MaxDamage")},
		catalog.Weapon:  {keyColumn("ID", true, "ID"), keyColumn("Range", true, "range"), damage},
		catalog.Feature: {keyColumn("World", false, "world"), keyColumn("Metal", true, "metal"), keyColumn("Energy", true, "energy")},
		catalog.Map:     {keyColumn("Size", false, "size"), keyColumn("Players", false, "numplayers")},
	}
	return slices.Concat(
		[]column{{Title: "Name", value: func(d *catalog.Def) string { return d.Name }}, {Title: "Title", value: (*catalog.Def).Title}},
		own[kind],
		[]column{{Title: "Source", value: func(d *catalog.Def) string { return d.Doc.File.Source.Name }}})
}

type defRow struct {
	Name                string
	Cells               []string
	Pictured, Overrides bool
	Engine              []string
}

func (q *request) catalogKind() (*catalog.Catalog, catalog.Kind, error) {
	kind, err := catalog.ParseKind(q.r.PathValue("kind"))
	if err != nil {
		return nil, kind, notFoundError{err}
	}
	c, err := q.view.Catalog()
	return c, kind, err
}

func (q *request) definitions() error {
	c, kind, err := q.catalogKind()
	if err != nil {
		return err
	}
	page := struct {
		Kind, Query string
		Columns     []column
		Rows        []defRow
		Pager       pager
	}{Kind: string(kind) + "s", Query: q.query.Get("q"), Columns: columnsOf(kind)}
	words := strings.Fields(strings.ToLower(page.Query))
	defs := slices.DeleteFunc(slices.Clone(c.Winners(kind)), func(d *catalog.Def) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return !strings.Contains(strings.ToLower(d.Name+" "+d.Title()+" "+d.Section.Value("description")+" "+d.Doc.File.Source.Name), word)
		})
	})
	q.sortDefinitions(defs, page.Columns)
	defs, page.Pager = paged(q, defs)
	for _, d := range defs {
		row := defRow{Name: d.Name, Pictured: render.PortraitSource(c, d).Usable(), Overrides: len(c.Hidden(d)) > 0, Engine: d.Engine}
		for _, col := range page.Columns {
			row.Cells = append(row.Cells, col.value(d))
		}
		page.Rows = append(page.Rows, row)
	}
	q.render("definitions", capitalize(page.Kind), page)
	return nil
}

func (q *request) sortDefinitions(defs []*catalog.Def, columns []column) {
	by := max(0, slices.IndexFunc(columns, func(c column) bool { return c.Title == q.query.Get("sort") }))
	for i := range columns {
		columns[i].Link = relink(q.r.URL.Path, q.query, "sort", columns[i].Title, "down", "", "page", "")
	}
	col, direction := &columns[by], 1
	if col.Sorted = "ascending"; q.query.Has("down") {
		col.Sorted, direction = "descending", -1
	} else {
		col.Link += "&down=1"
	}
	values := make(map[*catalog.Def]string, len(defs))
	for _, d := range defs {
		values[d] = col.value(d)
	}
	slices.SortStableFunc(defs, func(a, b *catalog.Def) int {
		if col.Numeric {
			return direction * cmp.Compare(tdf.ParseFloat(values[a]), tdf.ParseFloat(values[b]))
		}
		return direction * names.Compare(values[a], values[b])
	})
}

// refLink is one end of a reference.
type refLink struct {
	Kind              catalog.Kind
	Name, Key, Link   string
	Missing, Optional bool
}

func newRefLink(n catalog.Node, ref catalog.Ref) refLink {
	l := refLink{Kind: n.Kind, Name: n.Name, Key: ref.Key, Missing: !n.Usable(), Optional: ref.Optional}
	switch {
	case n.Def != nil:
		l.Link = link("/def/"+string(n.Kind)+"s", "name", n.Name)
	case n.Found():
		l.Link = link("/file", "path", n.File.Path())
	}
	return l
}

func (q *request) findDefinition() (*catalog.Catalog, *catalog.Def, error) {
	c, kind, err := q.catalogKind()
	if err != nil {
		return nil, nil, err
	}
	d := c.Find(kind, q.query.Get("name"))
	if d == nil {
		return nil, nil, notFoundf("No %s is called %s. The Check page says why one may be missing.", kind, q.query.Get("name"))
	}
	return c, d, nil
}

func (q *request) definition() error {
	c, d, err := q.findDefinition()
	if err != nil {
		return err
	}
	page := struct {
		catalog.Definition
		Kind, Model, Terrain string
		Pictured             bool
		Needs, NeededBy      []refLink
		Pager                pager
	}{Definition: c.Describe(d), Kind: string(d.Kind) + "s", Pictured: render.PortraitSource(c, d).Usable()}
	for _, ref := range c.Needs(d.Node()) {
		page.Needs = append(page.Needs, newRefLink(ref.To, ref))
		if ref.To.Usable() && ref.To.Kind == catalog.Model {
			page.Model = ref.To.File.Path()
		} else if ref.To.Usable() && ref.To.Kind == catalog.Terrain {
			page.Terrain = ref.To.File.Path()
		}
	}
	for _, ref := range c.NeededBy(d.Node()) {
		page.NeededBy = append(page.NeededBy, newRefLink(ref.From, ref))
	}
	page.NeededBy, page.Pager = paged(q, page.NeededBy)
	q.render("definition", cmp.Or(d.Title(), d.Name), page)
	return nil
}
