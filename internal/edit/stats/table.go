package stats

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

const mostNamed = 5

// Query says what a table holds.
type Query struct {
	Kind catalog.Kind
	Selection
	// Keys names the columns after the first; see [Schema.Columns].
	Keys []string
	// Sort names the columns to sort by; see [Schema.Sort]. They join the usual columns.
	Sort []string
}

// Table is rows and columns. Its first column is the name.
type Table struct {
	Kind    catalog.Kind
	Columns []*Column
	Rows    []Row
	// Warnings says where the table is not what the game plays.
	Warnings []string

	worked [][]Cell
}

// NewTable answers a query.
func NewTable(c *catalog.Catalog, q Query) (*Table, error) {
	s := SchemaOf(c, q.Kind)
	columns, err := s.Columns(q.Keys)
	if err != nil {
		return nil, err
	}
	rows, err := s.Select(q.Selection)
	if err != nil {
		return nil, err
	}
	if err := s.Sort(rows, q.Sort...); err != nil {
		return nil, err
	}
	for _, typed := range q.Sort {
		by := s.find(strings.TrimLeft(strings.TrimSpace(typed), "- "))
		if by != nil && len(q.Keys) == 0 && !slices.ContainsFunc(columns, func(c *Column) bool { return c.path() == by.path() }) {
			columns = append(columns, by)
		}
	}
	t := &Table{Kind: q.Kind, Columns: columns, Warnings: c.Unreadable(q.Kind)}
	// No edit of such a row could bring it into the game, so it is only named in the warning.
	t.Rows = slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return r.Dropped && r.Def.Doc.File.Source.Kind == vfs.DiscScan })
	if warning := droppedWarning(q.Kind, rows); warning != "" {
		t.Warnings = append(t.Warnings, warning)
	}
	if c.Partial && q.Kind == catalog.Unit {
		t.Warnings = append(t.Warnings, "the base game is absent, so a figure that depends on it is unknown: its cell is empty, and it meets no condition")
	}
	return t, nil
}

func droppedWarning(kind catalog.Kind, rows []Row) string {
	var dropped []string
	for _, r := range rows {
		if r.Dropped {
			dropped = append(dropped, r.Name)
		}
	}
	if len(dropped) == 0 {
		return ""
	}
	return fmt.Sprintf("the game drops %s of these (%s); %s says why", words.Count(len(dropped), string(kind)), words.Some(dropped, mostNamed), hint.Check)
}

// cells works out the rows once, so those must not change after the first call.
func (t *Table) cells() [][]Cell {
	if t.worked == nil {
		// Only a context could fail it.
		t.worked, _ = parallel.Map(context.Background(), len(t.Rows), func(i int) []Cell {
			cells := make([]Cell, len(t.Columns))
			for k, c := range t.Columns {
				cells[k] = c.Of(t.Rows[i])
			}
			return cells
		})
	}
	return t.worked
}

// Texts returns the header, and then each row.
func (t *Table) Texts() [][]string {
	lines := make([][]string, 1+len(t.Rows))
	for k, c := range t.Columns {
		lines[0] = append(lines[0], c.Name)
		for i, cells := range t.cells() {
			lines[i+1] = append(lines[i+1], cells[k].Text)
		}
	}
	return lines
}

// Data is a table for JSON.
type Data struct {
	Kind    catalog.Kind `json:"kind"`
	Columns []DataColumn `json:"columns"`
	// Rows holds, by each column's Key, a number, a text, or null for a figure that does not apply or is unknown.
	Rows     []map[string]any `json:"rows"`
	Warnings []string         `json:"warnings"`
}

// DataColumn is a column, and its key in the rows.
type DataColumn struct {
	Key string `json:"key"`
	Column
}

// Data returns the table for JSON.
func (t *Table) Data() Data {
	data := Data{Kind: t.Kind, Rows: make([]map[string]any, len(t.Rows)), Warnings: append([]string{}, t.Warnings...)}
	for _, c := range t.Columns {
		key := names.Fold(c.Name)
		if c != nameColumn && key == nameColumn.Name {
			key = "title"
		}
		data.Columns = append(data.Columns, DataColumn{Key: key, Column: *c})
	}
	for i, cells := range t.cells() {
		row := make(map[string]any, len(t.Columns))
		for k, c := range data.Columns {
			switch cell := cells[k]; {
			case cell.Unknown || c.Numeric && cell.Text == "":
				row[c.Key] = nil
			case c.Numeric && tdf.IsNumber(cell.Text):
				row[c.Key] = cell.Number
			default:
				row[c.Key] = cell.Text
			}
		}
		data.Rows[i] = row
	}
	return data
}
