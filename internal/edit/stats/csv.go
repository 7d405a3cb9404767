package stats

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/tdf"
)

// A spreadsheet starts a cell at a semicolon too, in the languages whose decimal mark is the comma.
var (
	formulaStart = memo.Regexp(`(^|;)([ "']*[-+=@])`)
	guardedStart = memo.Regexp(`(^|;)'([ "']*[-+=@])`)
)

// Guard keeps a text from being taken for a formula, by an apostrophe, or for a command to a terminal.
func Guard(cell string) string {
	return formulaStart().ReplaceAllString(names.Printable(cell), "$1'$2")
}

func unguard(cell string) string { return guardedStart().ReplaceAllString(cell, "$1$2") }

// exported returns a value of the column as CSV has it.
func (c *Column) exported(value string) string {
	if c.Numeric && tdf.IsNumber(value) {
		return value
	}
	return Guard(value)
}

// WriteCSV writes the table in UTF-8, with commas and decimal points, and with a last column of stamps for [Import].
func (t *Table) WriteCSV(w io.Writer) error {
	lines := t.Texts()
	for _, line := range lines {
		for i, cell := range line {
			line[i] = t.Columns[i].exported(cell)
		}
	}
	return csv.NewWriter(w).WriteAll(stamped(lines))
}

// MaxSheetSize is the largest CSV file that is read.
const MaxSheetSize = 16 << 20

// Sheet is a table as a spreadsheet has saved it.
type Sheet struct {
	header    record
	records   []record
	nameIndex int
	separator rune
}

type record struct {
	line  int
	cells []string
}

// cell returns "" for a cell past the row's end.
func (r record) cell(index int) string {
	if index < len(r.cells) {
		return r.cells[index]
	}
	return ""
}

// ReadSheet reads CSV. The header is the first row with a cell "name", and it shows what separates the cells.
func ReadSheet(r io.Reader) (*Sheet, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSheetSize+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxSheetSize:
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", MaxSheetSize>>20)
	case !text.Is(data):
		return nil, errors.New("the file is not text; save the spreadsheet as CSV")
	}
	content := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text.DecodeSaved(data))
	above, start := 0, 0
	for line := range strings.Lines(content) {
		for _, separator := range ",;\t|" {
			if err := checkExtent(line, separator, above); err != nil {
				return nil, err
			}
			header, _ := newCSVReader(line, separator).Read()
			if at := slices.IndexFunc(header, isNameHeader); at >= 0 && len(header) > 1 {
				sheet := &Sheet{nameIndex: at, separator: separator}
				return sheet, sheet.read(content[start:], above)
			}
		}
		above++
		start += len(line)
		if above == mostTitleRows {
			break
		}
	}
	return nil, fmt.Errorf(`the first %d rows have no header with a column called "name" and at least one more, as in: name,MaxDamage`, mostTitleRows)
}

const (
	// mostTitleRows is how far down the header is looked for.
	mostTitleRows = 100
	// mostColumns and mostRows are as many as a spreadsheet has.
	mostColumns = 16384
	mostRows    = 1 << 20
)

// checkExtent refuses a text, which has so many lines above it, if it is wider or longer than a spreadsheet.
// It comes before the CSV reader, which takes a hundred bytes for each cell of a row, even an empty one.
func checkExtent(content string, separator rune, above int) error {
	row, columns, quoted := above+1, 1, false
	for _, r := range content {
		switch {
		case row > mostRows:
			return fmt.Errorf("the file has more rows than the limit of %d", mostRows)
		case r == '"':
			quoted = !quoted
		case quoted:
		case r == '\n':
			row, columns = row+1, 1
		case r == separator && columns == mostColumns:
			return fmt.Errorf("row %d has more columns than the limit of %d", row, mostColumns)
		case r == separator:
			columns++
		}
	}
	return nil
}

func isNameHeader(cell string) bool { return names.Equal(strings.TrimSpace(cell), nameColumn.Name) }

func newCSVReader(content string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(content))
	r.Comma = separator
	r.FieldsPerRecord = -1
	r.TrimLeadingSpace = separator != '\t'
	return r
}

// read takes the text from the header on, which has so many lines above it.
func (s *Sheet) read(content string, above int) error {
	if err := checkExtent(content, s.separator, above); err != nil {
		return err
	}
	r := newCSVReader(content, s.separator)
	for {
		cells, err := r.Read()
		if err == io.EOF {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf(`row %d: %w; a cell with a " in it must stand in quotes, with that one doubled`, above+bad.StartLine, bad.Err)
		}
		if err != nil {
			return err
		}
		for i := range cells {
			cells[i] = trimCell(cells[i])
		}
		line, _ := r.FieldPos(0)
		rec := record{line: above + line, cells: cells}
		switch {
		case s.header.cells == nil:
			s.header = rec
		case strings.Join(cells, "") == "", slices.Equal(cells, s.header.cells):
		default:
			s.records = append(s.records, rec)
		}
	}
}

// place names a cell as a spreadsheet does.
func (s *Sheet) place(line, column int) string {
	letters := ""
	for n := column + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	title := s.header.cell(column)
	if names.HasPrefix(title, stampTitle) {
		title = stampTitle
	}
	if title != "" {
		return fmt.Sprintf("row %d, column %s (%.40s)", line, letters, title)
	}
	return fmt.Sprintf("row %d, column %s", line, letters)
}
