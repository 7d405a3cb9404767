package studio

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
)

func (q *request) catalogKind() (*catalog.Catalog, catalog.Kind, error) {
	kind, err := catalog.ParseKind(q.r.PathValue("kind"))
	if err != nil {
		return nil, kind, notFoundError{err}
	}
	c, err := q.view.Catalog()
	return c, kind, err
}

// listing is the definitions that the address asks for, in its order.
type listing struct {
	cat      *catalog.Catalog
	schema   *stats.Schema
	findings *check.Index

	rows    []stats.Row
	All     int
	Columns []listColumn
	Filters []listFilter
	// Problem is what is wrong with the condition that was typed. There are then no rows.
	Problem error
}

type listColumn struct {
	labelled
	// Link sorts by the column, and Sorted is "ascending" or "descending" if that is in effect.
	Link, Sorted string
}

type listFilter struct {
	Name, Chosen string
	Choices      []choice
}

func theListing(q *request) (*listing, error) {
	c, kind, err := q.catalogKind()
	if err != nil {
		return nil, err
	}
	report, err := q.view.Report()
	if err != nil {
		return nil, err
	}
	l := &listing{cat: c, schema: stats.SchemaOf(c, kind), findings: report.Index(c), All: len(c.Winners(kind))}
	l.rows, l.Problem = l.schema.Select(stats.Selection{Where: q.query.Get("where")})
	l.search(q.query.Get("q"))
	if q.query.Has("findings") {
		l.rows = slices.DeleteFunc(l.rows, func(r stats.Row) bool { return markOf(l.findings.Of(r.Def)).Count == 0 })
	}
	for _, column := range resolve(l.schema, filterLabels(kind)) {
		l.filter(column, q.query.Get(column.Label))
	}
	labels := slices.Concat([]label{{"Name", "name"}, {"Title", "title"}}, listLabels(kind), []label{{"Source", "source"}})
	for _, column := range resolve(l.schema, labels) {
		l.Columns = append(l.Columns, listColumn{labelled: column})
	}
	return l, q.sortListing(l)
}

// search keeps the rows that have every word in their names, their descriptions or what they can be filtered by.
func (l *listing) search(typed string) {
	searched := resolve(l.schema, append(filterLabels(l.schema.Kind), label{"", "name"}, label{"", "title"}, label{"", "description"}))
	for _, word := range strings.Fields(strings.ToLower(typed)) {
		l.rows = slices.DeleteFunc(l.rows, func(r stats.Row) bool {
			return !slices.ContainsFunc(searched, func(column labelled) bool {
				text := strings.ToLower(column.Of(r).Text)
				if column.HoldsWords() {
					return slices.Contains(strings.Fields(text), word) // "air" is not to find NOTAIR
				}
				return strings.Contains(text, word)
			})
		})
	}
}

// filter offers the values that the rows have so far, and keeps the rows with the chosen one.
func (l *listing) filter(column labelled, chosen string) {
	valuesOf := func(r stats.Row) []string {
		text := column.Of(r).Text
		if column.Label == "source" {
			return []string{text} // two archives may differ only in case
		}
		if column.HoldsWords() {
			return slices.Compact(slices.Sorted(strings.FieldsSeq(names.Fold(text))))
		}
		return []string{names.Fold(text)}
	}
	if column.Label != "source" {
		chosen = names.Fold(chosen)
	}
	counts := map[string]int{chosen: 0}
	for _, r := range l.rows {
		for _, value := range valuesOf(r) {
			counts[value]++
		}
	}
	delete(counts, "")
	l.Filters = append(l.Filters, listFilter{Name: column.Label, Chosen: chosen, Choices: choicesOf(counts)})
	if chosen != "" {
		l.rows = slices.DeleteFunc(l.rows, func(r stats.Row) bool { return !slices.Contains(valuesOf(r), chosen) })
	}
}

func (q *request) sortListing(l *listing) error {
	find := func(words string) int {
		return slices.IndexFunc(l.Columns, func(c listColumn) bool { return c.Label == words })
	}
	by := find(q.query.Get("sort"))
	if by < 0 && q.query.Get("sort") == "Cost" {
		by = find(stats.PlainName(catalog.Unit, "BuildCostMetal"))
	}
	for i := range l.Columns {
		l.Columns[i].Link = relink(q.r.URL.Path, q.query, "sort", l.Columns[i].Label, "down", "", "page", "")
	}
	column := &l.Columns[max(0, by)]
	if q.query.Has("down") {
		column.Sorted = "descending"
		return l.schema.Sort(l.rows, "-"+column.Name)
	}
	column.Sorted = "ascending"
	column.Link += "&down=1"
	return l.schema.Sort(l.rows, column.Name)
}

type definitionsPage struct {
	*listing
	Kind  string
	Query url.Values
	// Kept holds what the filters' form sends on unchanged.
	Kept map[string]string

	Grid  bool
	Rows  []definitionRow
	Pager pager
	// Unread says which files could not be read to their end.
	Unread []string
}

type definitionRow struct {
	tile
	Source                        string
	Figures                       []listCell
	Overrides, Dropped, Displaced bool
}

type listCell struct {
	labelled
	Text string
}

// Link returns the address of a route with the page's filters and order, some of them changed.
func (p *definitionsPage) Link(route string, pairs ...string) string {
	return relink(route+p.Kind, p.Query, append(pairs, "page", "")...)
}

func (q *request) definitions(l *listing) error {
	page := &definitionsPage{
		listing: l,
		Kind:    string(l.schema.Kind) + "s",
		Query:   q.query,
		Kept:    map[string]string{},
		Grid:    q.query.Get("view") == "grid",
		Unread:  l.cat.Unreadable(l.schema.Kind),
	}
	for _, key := range []string{"sort", "down", "view"} {
		if q.query.Has(key) {
			page.Kept[key] = cmp.Or(q.query.Get(key), "1")
		}
	}
	rows, pages := paged(q, l.rows)
	page.Pager = pages
	for _, r := range rows {
		page.Rows = append(page.Rows, l.describe(r))
	}
	return q.render("definitions", capitalize(page.Kind), page)
}

func (l *listing) describe(r stats.Row) definitionRow {
	first := l.cat.Find(r.Def.Kind, r.Name)
	row := definitionRow{
		tile:      newTile(l.cat, r.Def),
		Source:    r.Def.Doc.File.Source.Name,
		Overrides: len(l.cat.Hidden(first)) > 0,
		Dropped:   r.Dropped,
		Displaced: r.Def != first,
	}
	row.Mark = markOf(l.findings.Of(r.Def))
	// The name, the title and the source have cells of their own.
	for _, column := range l.Columns[2 : len(l.Columns)-1] {
		row.Figures = append(row.Figures, listCell{labelled: column.labelled, Text: column.Shown(r)})
	}
	return row
}
