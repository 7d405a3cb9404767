package studio

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
)

// mostCompared is how many definitions fit side by side.
const mostCompared = 12

type comparePage struct {
	Kind, Title string
	Sides       []comparedSide
	// Figures are those of the card, and Keys all that differ.
	Figures, Keys []comparedLine
	// Others offers the names that can be added. It is empty when copies of one name are compared.
	Others   []*catalog.Def
	Problems []string
}

type comparedSide struct {
	tile
	Copy definitionCopy
	// Without leads to the page without this side.
	Without string
}

type comparedLine struct {
	Label, Measure string
	Cells          []comparedCell
}

type comparedCell struct {
	Text string
	// Differs is set if the game reads it otherwise than the first side's.
	Differs bool
}

// compare shows definitions of several names side by side.
func (q *request) compare() error {
	c, kind, err := q.catalogKind()
	if err != nil {
		return err
	}
	page := &comparePage{Kind: string(kind) + "s", Title: "Side by side", Others: c.Winners(kind)}
	var rows []stats.Row
	for _, name := range q.query["name"] {
		var row stats.Row
		d, err := c.Named(kind, strings.TrimSpace(name))
		if err == nil {
			row, _ = stats.RowOf(c, kind, d.Name)
		}
		switch {
		case name == "" || slices.Contains(rows, row):
		case err != nil:
			page.Problems = append(page.Problems, capitalize(err.Error()))
		case len(rows) == mostCompared:
			page.Problems = append(page.Problems, fmt.Sprintf("%s is left out: %d fit side by side.", name, mostCompared))
		default:
			rows = append(rows, row)
		}
	}
	page.fill(c, rows)
	for i := range page.Sides {
		rest := url.Values{}
		for _, other := range slices.Delete(slices.Clone(rows), i, i+1) {
			rest.Add("name", other.Name)
		}
		page.Sides[i].Without = relink(q.r.URL.Path, rest)
	}
	return q.render("compare", page.Title, page)
}

// compareCopies shows two definitions of one name side by side, whatever files they are in.
func (q *request) compareCopies() error {
	c, first, err := q.findDefinition()
	if err != nil {
		return err
	}
	copies := allCopies(c, first)
	a, b := q.number("a"), q.number("b")
	if max(a, b) >= len(copies) {
		return notFoundf("%s no longer has that many definitions.", first.Name)
	}
	page := &comparePage{Kind: string(first.Kind) + "s", Title: "Two copies of " + first.Name}
	page.fill(c, []stats.Row{stats.RowFor(c, copies[a]), stats.RowFor(c, copies[b])})
	return q.render("compare", page.Title, page)
}

func (p *comparePage) fill(c *catalog.Catalog, rows []stats.Row) {
	if len(rows) == 0 {
		return
	}
	for _, r := range rows {
		p.Sides = append(p.Sides, comparedSide{tile: newTile(c, r.Def), Copy: describeCopy(c, r.Def)})
	}
	kind := rows[0].Def.Kind
	schema := stats.SchemaOf(c, kind)
	for _, column := range resolve(schema, cardLabels(kind)) {
		if played, err := schema.Column(inPlay(column.Name)); err == nil {
			column.Column = played
		}
		line := comparedLine{Label: column.Label, Measure: column.Unit()}
		for _, r := range rows {
			line.Cells = append(line.Cells, comparedCell{Text: column.Shown(r), Differs: column.Of(r) != column.Of(rows[0])})
		}
		p.Figures = append(p.Figures, line)
	}
	lineOf := map[string]int{}
	for side, r := range rows {
		for _, f := range stats.Compare(rows[0], r) {
			at, known := lineOf[names.Fold(f.Key)]
			if !known {
				at = len(p.Keys)
				lineOf[names.Fold(f.Key)] = at
				p.Keys = append(p.Keys, comparedLine{Label: f.Key, Cells: slices.Repeat([]comparedCell{{Text: f.Before}}, len(rows))})
			}
			p.Keys[at].Cells[side] = comparedCell{Text: f.After, Differs: true}
		}
	}
}
