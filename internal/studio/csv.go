package studio

import (
	"bytes"

	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/stats"
)

// csvOut serves the rows of a list, with its filters and order, for a spreadsheet.
func (q *request) csvOut() error {
	l, err := q.listing()
	if err != nil {
		return err
	}
	if l.problem != nil {
		return l.problem
	}
	columns, err := l.schema.Columns(q.query["keys"])
	if err != nil {
		return err
	}
	table := stats.Table{Kind: l.schema.Kind, Columns: columns, Rows: l.rows}
	// Excel takes a file for UTF-8 only if it has the mark.
	b := bytes.NewBufferString(text.MarkUTF8)
	if err := table.WriteCSV(b); err != nil {
		return err
	}
	q.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	q.attach(string(table.Kind) + "s.csv")
	_, _ = b.WriteTo(q.w) // the browser has gone if this fails
	return nil
}
