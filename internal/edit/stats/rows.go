package stats

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
)

// WriteRows writes CSV that is no table of definitions, for [ReadSheet] to read again.
func WriteRows(w io.Writer, rows [][]string) error {
	guarded := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			guarded[i] = append(guarded[i], Guard(cell))
		}
	}
	return csv.NewWriter(w).WriteAll(guarded)
}

// EachRow calls visit with the cells of some columns, for each row below the header. An error is given its row.
func (s *Sheet) EachRow(columns []string, visit func(cells []string) error) error {
	places := make([]int, len(columns))
	for i, column := range columns {
		places[i] = slices.IndexFunc(s.header.cells, func(cell string) bool { return names.Equal(cell, column) })
		if places[i] < 0 {
			return fmt.Errorf("the header has no column %q", column)
		}
	}
	for _, r := range s.records {
		cells := make([]string, len(columns))
		for i, place := range places {
			cells[i] = unguard(accents("").mend(r.cell(place)))
			if err := refuseErrorValue(cells[i]); err != nil {
				return fmt.Errorf("%s: %w", s.place(r.line, place), err)
			}
		}
		if err := visit(cells); err != nil {
			return fmt.Errorf("row %d: %w", r.line, err)
		}
	}
	return nil
}
