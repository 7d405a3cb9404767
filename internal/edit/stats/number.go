package stats

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
)

var plainNumber = memo.Regexp(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// parseNumber reads a whole text as a number with a decimal point.
func parseNumber(text string) (float64, error) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || !plainNumber().MatchString(text) {
		return 0, fmt.Errorf("%.40q is not a number such as 12 or 0.5", text)
	}
	return n, nil
}

var (
	// A spreadsheet may group digits with any of these, and its minus may be the typographic one.
	spacedNumber = memo.Regexp(`^[-+]?\d{1,3}([ '’\x{a0}\x{202f}]\d{3})+([.,]\d+)?$`)
	ungroup      = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "")

	groupedByComma = memo.Regexp(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	groupedByPoint = memo.Regexp(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
)

// reading is what a cell means if one mark is the decimal one.
type reading struct {
	number float64
	ok     bool
}

// readings returns what a cell means where decimals follow a point, and where they follow a comma.
// "1,5" has only the second reading, and "1,500" has two that differ.
func readings(cell string) (withPoint, withComma reading) {
	cell = strings.Replace(cell, "−", "-", 1)
	if spacedNumber().MatchString(cell) {
		cell = ungroup.Replace(cell)
	}
	read := func(grouped *regexp.Regexp, group, decimal string) reading {
		text := cell
		if strings.Contains(text, group) && !grouped.MatchString(text) {
			return reading{}
		}
		text = strings.ReplaceAll(text, group, "")
		n, err := parseNumber(strings.Replace(text, decimal, ".", 1))
		return reading{number: n, ok: err == nil}
	}
	return read(groupedByComma(), ",", "."), read(groupedByPoint(), ".", ",")
}

// decimalMark is what a sheet's cells say of their decimal mark.
type decimalMark struct {
	point, comma bool
	// guessed is set if only the separator of the cells speaks for it, which is too little to take a mark for a thousands' one.
	guessed bool
}

func (m *decimalMark) learn(cell string) {
	withPoint, withComma := readings(cell)
	m.point = m.point || withPoint.ok && !withComma.ok
	m.comma = m.comma || withComma.ok && !withPoint.ok
}

// number reads a cell whose value so far is current. Of two readings it takes none without evidence.
func (m decimalMark) number(cell string, current Cell, whole bool) (float64, error) {
	withPoint, withComma := readings(cell)
	switch {
	case !withPoint.ok && !withComma.ok:
		return 0, fmt.Errorf("%.40q is not a number", cell)
	case !withComma.ok || withPoint == withComma:
		return withPoint.number, nil
	case !withPoint.ok:
		return withComma.number, nil
	case current.Text != "" && (withPoint.number == current.Number || withComma.number == current.Number):
		return current.Number, nil
	}
	grouped, fraction := withPoint.number, withComma.number
	groups, divides := m.point && !m.comma, m.comma && !m.point
	if strings.Contains(cell, ".") {
		grouped, fraction, groups, divides = fraction, grouped, divides, groups
	}
	switch {
	case groups && !m.guessed:
		return grouped, nil
	case divides && !whole:
		return fraction, nil
	case !whole && current.Number != 0 && math.Abs(math.Log10(fraction/current.Number)) <= 1:
		return fraction, nil // the other reading is at least a hundred times the present value
	}
	return 0, fmt.Errorf("%q could be %v or %v; write %v, or %.4f", cell, grouped, fraction, grouped, fraction)
}
