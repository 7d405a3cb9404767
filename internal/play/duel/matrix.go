package duel

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
)

// MaxMatrix is how many armies a matrix can have.
const MaxMatrix = 40

// Matrix is the result of playing each of some armies against each other.
type Matrix struct {
	Armies []string `json:"armies"`
	// Scores has, by rows, the row's share of the wins against the column, with a draw as half of one.
	// With a mod, they are those with it, and Shifts has what it has added. An army does not play itself.
	Scores [][]float64 `json:"scores"`
	Shifts [][]float64 `json:"shifts,omitempty"`
	// Margin is the farthest that any score may be from the true one, at 95% confidence.
	Margin float64 `json:"margin"`
	// Duels has the first army's against each later one, then the second's, and so on.
	Duels   []*Result `json:"duels"`
	Notes   []string  `json:"notes"`
	Faulted bool      `json:"faulted"`
}

// RunMatrix plays each army against each other. A unit's name that is a pattern gives an army for each match.
func RunMatrix(ctx context.Context, in Installs, armies []string, o Options) (*Matrix, error) {
	m := &Matrix{Notes: []string{}}
	for _, text := range armies {
		expanded, err := m.expand(in, text)
		if err != nil {
			return nil, err
		}
		m.Armies = addNew(m.Armies, expanded...)
		if len(m.Armies) > MaxMatrix {
			return nil, fmt.Errorf("that makes more than the limit of %d armies for a matrix", MaxMatrix)
		}
	}
	if len(m.Armies) < 2 {
		return nil, errors.New("a matrix needs two armies or more")
	}
	in, m.Notes = in.fielding(m.Armies, m.Notes)
	var pairs [][2]string
	for i, first := range m.Armies {
		for _, second := range m.Armies[i+1:] {
			pairs = append(pairs, [2]string{first, second})
		}
	}
	var err error
	if m.Duels, err = runAll(ctx, in, pairs, o); err != nil {
		return nil, err
	}
	m.Margin = widestMargin(m.Duels[0].Runs)
	m.Scores = m.table(0.5, func(r *Result) float64 { return r.latest().Score() })
	if in.Changed != nil {
		m.Shifts = m.table(0, func(r *Result) float64 { return r.With.Shift.Mean })
	}
	for _, r := range m.Duels {
		m.Notes, m.Faulted = addNew(m.Notes, r.latest().Notes...), m.Faulted || r.latest().Faulted
	}
	return m, nil
}

func widestMargin(runs int) (margin float64) {
	for wins := range runs + 1 {
		e := wilson(wins, runs)
		margin = max(margin, e.High-e.Mean)
	}
	return round(margin)
}

func (r *Result) latest() *Tally {
	if r.With != nil {
		return &r.With.Tally
	}
	return &r.Tally
}

// expand leaves out those matches of a pattern that cannot fight.
func (m *Matrix) expand(in Installs, text string) (armies []string, err error) {
	count, name := splitCount(text)
	if !strings.ContainsAny(name, "*?") {
		return []string{strings.TrimSpace(text)}, nil
	}
	matches, err := cmp.Or(in.Changed, in.Plain).Catalog.Match(catalog.Unit, name)
	if err != nil {
		return nil, err
	}
	if count != "" {
		count += "x"
	}
	for _, d := range matches {
		switch unit, err := fighter(cmp.Or(in.Changed, in.Plain), d.Name); {
		case err != nil:
			m.Notes = append(m.Notes, "left out: "+err.Error())
		case unit.Fights():
			armies = append(armies, count+d.Name)
		}
	}
	return armies, nil
}

// table lays a measure of the first army out. The second's is its mirror image about even.
func (m *Matrix) table(even float64, measure func(*Result) float64) [][]float64 {
	rows := make([][]float64, len(m.Armies))
	for i := range rows {
		rows[i] = make([]float64, len(rows))
	}
	duels := m.Duels
	for i := range rows {
		rows[i][i] = even
		for j := i + 1; j < len(rows); j++ {
			value := measure(duels[0])
			rows[i][j], rows[j][i] = round(value), round(2*even-value)
			duels = duels[1:]
		}
	}
	return rows
}

// Cell words a score in percent, and with a mod its shift.
func (m *Matrix) Cell(row, column int) string {
	switch {
	case row == column:
		return ""
	case m.Shifts != nil:
		return fmt.Sprintf("%.0f (%+.0f)", 100*m.Scores[row][column], 100*m.Shifts[row][column])
	}
	return fmt.Sprintf("%.0f", 100*m.Scores[row][column])
}

// Counts words how many units the row's army and the column's have had.
func (m *Matrix) Counts(row, column int) string {
	if row == column {
		return ""
	}
	first, second := min(row, column), max(row, column)
	armies := m.Duels[first*(2*len(m.Armies)-first-1)/2+second-first-1].latest().Armies
	if row > column {
		slices.Reverse(armies[:])
	}
	return fmt.Sprintf("%d v %d", armies[0].Units, armies[1].Units)
}

// Legend says what the cells hold.
func (m *Matrix) Legend() string {
	text := fmt.Sprintf("The row's wins against the column in percent, a draw as half; %d runs each, so within %.0f points.", m.Duels[0].Runs, 100*m.Margin)
	if m.Shifts != nil {
		text += " In brackets, what the mod has added."
	}
	return text
}

// WriteCSV writes the scores as a square table. With a mod, its shifts follow in further columns.
func (m *Matrix) WriteCSV(w io.Writer) error {
	header := []string{"army"}
	tables, prefixes := [][][]float64{m.Scores}, []string{""}
	if m.Shifts != nil {
		tables, prefixes = append(tables, m.Shifts), append(prefixes, "shift against ")
	}
	for _, prefix := range prefixes {
		for _, name := range m.Armies {
			header = append(header, stats.Guard(prefix+name))
		}
	}
	lines := [][]string{header}
	for row, name := range m.Armies {
		line := []string{stats.Guard(name)}
		for _, table := range tables {
			for column, value := range table[row] {
				cell := strconv.FormatFloat(value, 'f', -1, 64)
				if column == row {
					cell = ""
				}
				line = append(line, cell)
			}
		}
		lines = append(lines, line)
	}
	return csv.NewWriter(w).WriteAll(lines)
}
