package stats

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
)

// sheetCell is one cell under a known column, in the row of a known name.
type sheetCell struct {
	row         Row
	column      *Column
	line, index int
	text        string
	// now is the value in the install with the mod on top, and nowText that value as an export would have it.
	now     Cell
	nowText string
	// was is what the cell held when it was exported. With no stamp to tell, it is nowText.
	was     string
	stamped bool
	like    likeness
}

// newCell takes the cell at index in a record, whose stamp has given the cells exported, if any.
func (in *importer) newCell(row Row, rec record, index int, exported []string) sheetCell {
	c := sheetCell{row: row, column: in.columns[index], line: rec.line, index: index, text: rec.cells[index]}
	c.now = c.column.Of(row)
	c.nowText = trimCell(c.column.exported(c.now.Text))
	c.was = c.nowText
	if at, ok := in.stampedAt[c.column.path()]; ok && exported != nil {
		c.was, c.stamped = exported[at], true
	}
	c.like = in.accents.compare(c.was, c.text, c.column.Numeric)
	return c
}

// learn notes what a cell shows of the way that the sheet writes numbers.
func (in *importer) learn(c sheetCell) {
	switch {
	case !c.column.Numeric:
	case c.like == lostPoint:
		in.pointsLost = true
	case c.text == c.was:
		// A spreadsheet with a decimal comma keeps 1.8 as a text, so that says nothing of the mark.
		in.pointsKept = in.pointsKept || passesForThousands().MatchString(c.was)
	case strings.ContainsAny(c.text, ".,"):
		in.mark.learn(c.text)
	}
}

func (in *importer) readCell(c sheetCell) error {
	if !c.column.Editable {
		if c.like == edited && c.text != "" {
			in.ignored[c.index]++
		}
		return nil
	}
	if c.text == "" && c.column.Numeric {
		if c.stamped && c.was != "" {
			in.leave(c, "an empty cell sets no number")
		}
		return nil
	}
	value, err := in.wanted(c)
	if err != nil {
		return err
	}
	id := cellID{name: c.row.Name, column: c.index}
	if earlier, ok := in.given[id]; ok {
		if earlier.text != value {
			return fmt.Errorf("row %d has another value for %s", earlier.line, c.row.Name)
		}
		return nil
	}
	in.given[id] = givenCell{line: c.line, text: value}
	if value == c.now.Text {
		return nil
	}
	e := edit{row: c.row, column: c.column, value: value}
	if err := e.check(); err != nil {
		return err
	}
	in.edits = append(in.edits, e)
	return nil
}

// wanted returns the value that the key is to have after the import.
func (in *importer) wanted(c sheetCell) (string, error) {
	if c.like != edited {
		switch {
		case c.was != c.nowText:
			in.leave(c, "the value has changed since the export, and the cell has not")
		case c.like != same:
			in.leave(c, manglings[c.like])
		}
		return c.now.Text, nil
	}
	if c.text == c.nowText {
		return c.now.Text, nil
	}
	if !c.stamped {
		original, takesBack, err := in.takesBack(c)
		switch {
		case err != nil:
			return "", err
		case takesBack && in.SheetWins:
			return original, nil
		case takesBack:
			return "", fmt.Errorf("this would take the mod's %.40s back to the install's %.40s, and no %s cell shows that it was edited; "+
				"leave it out, or %s", orNone(c.now.Text), orNone(original), stampTitle, hint.SheetWins)
		}
	}
	value, err := in.value(c)
	if err == nil && value != c.now.Text && c.was != c.nowText && !in.SheetWins {
		return "", fmt.Errorf("a conflict: it was exported as %.40s, the sheet has %.40s, and %s now has %.40s; give the cell that value, or %s",
			orNone(c.was), orNone(c.text), c.row.Name, orNone(c.now.Text), hint.SheetWins)
	}
	return value, err
}

// takesBack reports whether a cell has the value that the mod has replaced, as it would in a sheet older than that change.
func (in *importer) takesBack(c sheetCell) (original string, does bool, err error) {
	if !in.draft.Owns(c.row.Def.Doc.File) {
		return "", false, nil
	}
	below, err := in.withoutMod()
	if err != nil {
		return "", false, err
	}
	row, found := RowOf(below, in.schema.Kind, c.row.Name)
	if !found {
		return "", false, nil
	}
	original = c.column.Of(row).Text
	return original, in.accents.compare(trimCell(c.column.exported(original)), c.text, c.column.Numeric) != edited, nil
}

// value returns an edited cell as it would be written to the file.
func (in *importer) value(c sheetCell) (string, error) {
	text := in.accents.mend(c.text)
	if err := refuseErrorValue(text); err != nil {
		return "", err
	}
	switch {
	case (c.column.Numeric || passesForDate().MatchString(c.was)) && dateIn(text) != nil:
		return "", fmt.Errorf("%.40q is a date; format the cell as text, and type the value again", text)
	case c.column.Numeric:
		return in.number(c, text)
	case strings.ContainsRune(text, utf8.RuneError) || in.accents.lost(c.was, c.text):
		return "", errors.New("its accents were lost, or are none of Windows-1252, which the game reads; open and save the table as UTF-8")
	}
	return unguard(text), nil
}

func (in *importer) number(c sheetCell, text string) (string, error) {
	k := c.column.key
	if k.Type == game.Flag && isTruth(text) {
		text = truths[names.Fold(text)]
	}
	whole := k.Type == game.Integer || k.Type == game.Flag
	n, err := in.mark.number(text, c.now, whole)
	if err != nil {
		return "", err
	}
	if !whole && in.fromLostPoint(c, n) {
		return "", fmt.Errorf("%s is far from %s, and may come of a spreadsheet's dropping the decimal point; "+
			"write the value with a point and two decimals, or use %s", text, c.was, hint.Command("set", "a direct edit"))
	}
	value, _ := formatNumber(k, n, c.now)
	return value, nil
}

// fromLostPoint reports whether n may be a thousand times what was meant: worked out from the 865 that a spreadsheet
// showed for 0.865, or typed as 0.865 into one that drops the point.
func (in *importer) fromLostPoint(c sheetCell, n float64) bool {
	was, err := parseNumber(c.was)
	if err != nil || was == 0 || strings.Contains(c.text, ".") && !passesForThousands().MatchString(c.text) {
		return false
	}
	factor := math.Abs(n / was)
	if passesForThousands().MatchString(c.was) {
		return factor >= 30 && (in.pointsLost || in.mark.comma || !in.pointsKept)
	}
	return factor >= 200 && (in.pointsLost || c.stamped && !in.pointsKept)
}
