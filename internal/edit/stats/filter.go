package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Selection picks rows. The zero value picks all.
type Selection struct {
	// Names holds names, titles or patterns for them, of which a row must match one.
	Names []string
	// Where holds conditions with commas between them, which must all hold: "Side=CORE,MaxDamage>1000".
	// Those such as "unit=armpw" and "unit.Side=CORE" must hold for one of the units that have the row.
	Where string
}

// Select returns the rows that a selection picks, by name.
func (s *Schema) Select(selection Selection) ([]Row, error) {
	rows := slices.Clone(s.rows)
	for thousands().MatchString(selection.Where) {
		selection.Where = thousands().ReplaceAllString(selection.Where, "$1$2")
	}
	if len(selection.Names) > 0 {
		picked := map[string]bool{}
		for _, typed := range selection.Names {
			defs, err := s.cat.Match(s.Kind, typed)
			if err != nil {
				return nil, err
			}
			for _, d := range defs {
				picked[d.Name] = true
			}
		}
		rows = slices.DeleteFunc(rows, func(r Row) bool { return !picked[r.Name] })
	}
	chosen, err := s.chosenUsers(selection)
	if err != nil {
		return nil, err
	}
	if chosen != nil {
		isChosen := func(unit Row) bool { return chosen[unit] }
		rows = slices.DeleteFunc(rows, func(r Row) bool { return !slices.ContainsFunc(s.usersOf(r), isChosen) })
	}
	for text := range strings.SplitSeq(selection.Where, ",") {
		if _, isDone := s.aboutUser(text); isDone || strings.TrimSpace(text) == "" {
			continue
		}
		holds, err := s.condition(text)
		if err != nil {
			return nil, fmt.Errorf("the condition %.80q: %w", strings.TrimSpace(text), err)
		}
		rows = slices.DeleteFunc(rows, func(r Row) bool { return !holds(r) })
	}
	return rows, nil
}

// thousands matches a comma within a number, as the studio shows them.
var thousands = memo.Regexp(`([=<>|] *-?\d+),(\d{3}\b)`)

var conditionForm = memo.Regexp(`^([^=!~<>]+)(==|!=|!~|<=|>=|=|~|<|>)([^=~<>].*)?$`)

func (s *Schema) condition(text string) (func(Row) bool, error) {
	parts := conditionForm().FindStringSubmatch(text)
	if parts == nil {
		return nil, fmt.Errorf("write a key, one of = != ~ !~ < <= > >=, and a value; a comma starts the next condition, and | separates choices")
	}
	column, err := s.Column(parts[1])
	if err != nil {
		return nil, err
	}
	operator, negated := strings.CutPrefix(parts[2], "!")
	var tests []func(Cell) bool
	for value := range strings.SplitSeq(parts[3], "|") {
		value = strings.Trim(value, ` "'`)
		if column == nameColumn && operator != "~" {
			if d, err := s.cat.Named(s.Kind, value); err == nil { // it may be a title
				value = d.Name
			}
		}
		test, err := cellTest(column, operator, value)
		if err != nil {
			return nil, err
		}
		tests = append(tests, test)
	}
	return func(r Row) bool {
		cell := column.Of(r)
		return !cell.Unknown && slices.ContainsFunc(tests, func(test func(Cell) bool) bool { return test(cell) }) != negated
	}, nil
}

func cellTest(column *Column, operator, value string) (func(Cell) bool, error) {
	equality := operator == "=" || operator == "=="
	switch {
	case operator == "~" && (column.HoldsWords() || names.Equal(column.Name, "category")):
		// AIR is not to find NOTAIR.
		matches := catalog.Wildcard(value)
		return func(c Cell) bool { return slices.ContainsFunc(strings.Fields(c.Text), matches) }, nil
	case operator == "~":
		matches := catalog.Wildcard("*" + value + "*")
		return func(c Cell) bool { return matches(c.Text) }, nil
	case equality && (!column.Numeric || value == ""):
		matches := catalog.Wildcard(value)
		return func(c Cell) bool { return matches(c.Text) }, nil
	case !column.Numeric:
		return nil, fmt.Errorf("%s holds text, which %s cannot compare; use = or ~", column.Name, operator)
	}
	n, err := parseNumber(value)
	if err != nil {
		return nil, err
	}
	return func(c Cell) bool {
		sign := "<=>"[cmp.Compare(c.Number, n)+1]
		return c.Text != "" && strings.IndexByte(operator, sign) >= 0
	}, nil
}

// Sort orders rows by columns, of which one with "-" in front goes downwards. Empty cells come last either way.
func (s *Schema) Sort(rows []Row, by ...string) error {
	for _, typed := range slices.Backward(by) {
		name, down := strings.CutPrefix(strings.TrimSpace(typed), "-")
		column, err := s.Column(name)
		if err != nil {
			return err
		}
		cells := make(map[Row]Cell, len(rows))
		for _, r := range rows {
			cells[r] = column.Of(r)
		}
		slices.SortStableFunc(rows, func(a, b Row) int { return compareCells(cells[a], cells[b], column.Numeric, down) })
	}
	return nil
}

func compareCells(a, b Cell, numeric, down bool) int {
	if a.Text == "" || b.Text == "" {
		return cmp.Compare(min(len(b.Text), 1), min(len(a.Text), 1))
	}
	if down {
		a, b = b, a
	}
	if numeric {
		return cmp.Compare(a.Number, b.Number)
	}
	return names.Compare(names.Fold(a.Text), names.Fold(b.Text))
}
