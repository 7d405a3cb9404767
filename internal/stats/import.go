package stats

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/change"
	"github.com/hapi/hapi/internal/game"
)

// Import applies the cells of a sheet that differ from the install. With no kind, the sheet's names and columns tell.
func Import(sheet *Sheet, kind catalog.Kind) change.Operation {
	return func(ctx context.Context, d *change.Draft) error {
		c, err := d.Catalog(ctx)
		if err != nil {
			return err
		}
		if len(sheet.records) == 0 {
			return errors.New("the file has a header, but no rows")
		}
		in, err := newImporter(c, sheet, kind)
		if err != nil {
			return err
		}
		in.readHeader()
		in.learnDecimalMark()
		for _, rec := range sheet.records {
			in.readRecord(rec)
		}
		if err := in.problems.err("nothing was imported"); err != nil {
			return err
		}
		in.note(d)
		return apply(ctx, d, in.edits)
	}
}

// importer turns one sheet into edits.
type importer struct {
	sheet  *Sheet
	schema *Schema
	rows   map[string]Row // by folded name, also as it is exported

	columns  []*Column // nil for a column that is passed over
	mark     decimalMark
	given    map[cellID]givenCell
	ignored  map[int]int // by column
	edits    []edit
	problems problems
}

type cellID struct {
	name   string
	column int
}

type givenCell struct {
	line int
	text string
}

func (in *importer) note(d *change.Draft) {
	emptied := map[*Column][]string{}
	for _, e := range in.edits {
		if e.value == "" {
			emptied[e.column] = append(emptied[e.column], e.row.Name)
		}
	}
	for i, column := range in.columns {
		if in.ignored[i] > 0 {
			d.Notef("%s cannot be set, so its differing cells (%d) are ignored", column.Name, in.ignored[i])
		}
		if rows := emptied[column]; len(rows) > 0 {
			d.Notef("an empty cell removes %s from %s", column.Name, someOf(rows))
		}
	}
}

func importerFor(c *catalog.Catalog, sheet *Sheet, kind catalog.Kind) *importer {
	in := &importer{sheet: sheet, schema: SchemaOf(c, kind), rows: map[string]Row{}, given: map[cellID]givenCell{}, ignored: map[int]int{}}
	for _, r := range in.schema.rows {
		in.rows[names.Fold(Guard(r.Name))] = r
	}
	for _, r := range in.schema.rows {
		in.rows[names.Fold(r.Name)] = r
	}
	return in
}

// newImporter takes the kind that knows the greatest share of the sheet's names and of its columns.
func newImporter(c *catalog.Catalog, sheet *Sheet, kind catalog.Kind) (*importer, error) {
	if kind != "" {
		return importerFor(c, sheet, kind), nil
	}
	var best, rival *importer
	var bestFit float64
	for _, kind := range catalog.Kinds {
		in := importerFor(c, sheet, kind)
		switch fit := in.fit(); {
		case best == nil || fit > bestFit:
			best, bestFit, rival = in, fit, nil
		case fit == bestFit && in.knownNames() > 0:
			rival = in
		}
	}
	if rival != nil {
		return nil, fmt.Errorf("the names and columns fit %ss as well as %ss; say which kind the file holds", best.schema.Kind, rival.schema.Kind)
	}
	return best, nil
}

func (in *importer) nameIn(rec record) string {
	if in.sheet.nameIndex < len(rec.cells) {
		return rec.cells[in.sheet.nameIndex]
	}
	return ""
}

func (in *importer) knownNames() int {
	known := 0
	for _, rec := range in.sheet.records {
		if names.Lookup(in.rows, in.nameIn(rec)).Def != nil {
			known++
		}
	}
	return known
}

func (in *importer) fit() float64 {
	known := 0
	for _, cell := range in.sheet.header.cells {
		if in.column(cell) != nil {
			known++
		}
	}
	return float64(in.knownNames())/float64(len(in.sheet.records)) + float64(known)/float64(len(in.sheet.header.cells))
}

// column finds the column of a header cell, also as "Max Damage" or "max_damage". A second "name" is the key of that name.
func (in *importer) column(header string) *Column {
	header = unguard(header)
	if isNameHeader(header) {
		return in.schema.find("title")
	}
	for _, spelling := range []string{header, strings.ReplaceAll(header, " ", "_"), strings.NewReplacer(" ", "", "_", "").Replace(header)} {
		if c := in.schema.find(spelling); c != nil {
			return c
		}
	}
	return nil
}

func (in *importer) fail(line, column int, err error) {
	// Those past the first few are only counted, and a file may hold millions.
	if !in.problems.full() {
		err = fmt.Errorf("%s: %w", in.sheet.place(line, column), err)
	}
	in.problems.add(err)
}

func (in *importer) readHeader() {
	header := in.sheet.header
	in.columns = make([]*Column, len(header.cells))
	taken := map[string]bool{}
	for i, cell := range header.cells {
		if i == in.sheet.nameIndex || cell == "" || strings.HasPrefix(cell, "#") {
			continue
		}
		switch c := in.column(cell); {
		case c == nil:
			_, err := in.schema.Column(cell)
			in.fail(header.line, i, fmt.Errorf("%w (a column whose header starts with # is passed over)", err))
		case taken[c.path()]:
			in.fail(header.line, i, errors.New("an earlier column holds the same key"))
		default:
			in.columns[i], taken[c.path()] = c, true
		}
	}
}

// learnDecimalMark goes by the cells. Without any that tell, commas between cells mean points in numbers, and semicolons commas.
func (in *importer) learnDecimalMark() {
	for _, rec := range in.sheet.records {
		for i, cell := range rec.cells[:min(len(rec.cells), len(in.columns))] {
			if in.columns[i] != nil && in.columns[i].Numeric && strings.ContainsAny(cell, ".,") {
				in.mark.learn(cell)
			}
		}
	}
	if in.mark == (decimalMark{}) {
		in.mark = decimalMark{point: in.sheet.separator == ',', comma: in.sheet.separator == ';', guessed: true}
	}
}

func (in *importer) readRecord(rec record) {
	name := in.nameIn(rec)
	row := names.Lookup(in.rows, name)
	if row.Def == nil {
		if !strings.HasPrefix(name, "#") {
			in.fail(rec.line, in.sheet.nameIndex, in.unknownName(name))
		}
		return
	}
	for i, cell := range rec.cells {
		var err error
		switch {
		case i < len(in.columns) && in.columns[i] != nil:
			err = in.readCell(row, rec.line, i, cell)
		case cell != "" && (i >= len(in.columns) || in.sheet.header.cells[i] == ""):
			err = fmt.Errorf("%.40q stands under no header; a cell with a %q in it must stand in quotes", cell, in.sheet.separator)
		}
		if err != nil {
			in.fail(rec.line, i, err)
		}
	}
}

func (in *importer) unknownName(name string) error {
	if name == "" {
		return errors.New("the row has values, but no name")
	}
	var known []string
	if !in.problems.full() {
		for _, r := range in.schema.rows {
			known = append(known, r.Name)
		}
	}
	return fmt.Errorf("no %s is called %.60q%s", in.schema.Kind, name, words.DidYouMean(name, known))
}

func (in *importer) readCell(row Row, line, index int, cell string) error {
	column := in.columns[index]
	if cell == "" && column.Numeric {
		return nil
	}
	current := column.Of(row)
	value, differs, err := in.value(column, cell, current)
	if !column.Editable {
		if differs || err != nil {
			in.ignored[index]++
		}
		return nil
	}
	if err != nil {
		return err
	}
	id := cellID{name: row.Name, column: index}
	if earlier, ok := in.given[id]; ok {
		if earlier.text != value {
			return fmt.Errorf("row %d has another value for %s", earlier.line, row.Name)
		}
		return nil
	}
	in.given[id] = givenCell{line: line, text: value}
	if !differs {
		return nil
	}
	e := edit{row: row, column: column, value: value}
	if err := e.check(); err != nil {
		return err
	}
	in.edits = append(in.edits, e)
	return nil
}

// value returns a cell as it would be written to the file.
func (in *importer) value(column *Column, cell string, current Cell) (value string, differs bool, err error) {
	switch {
	case cell == strings.TrimSpace(current.Text) || cell == strings.TrimSpace(Guard(current.Text)):
		return current.Text, false, nil
	case strings.ContainsRune(cell, utf8.RuneError):
		return "", false, fmt.Errorf(`%.40q is not UTF-8; save the spreadsheet as "CSV UTF-8"`, cell)
	case !column.Numeric:
		return unguard(cell), unguard(cell) != current.Text, nil
	}
	k := column.key
	if k == nil {
		k = &game.Key{Type: game.Float}
	}
	if flag, ok := map[string]string{"true": "1", "false": "0"}[names.Fold(cell)]; ok && k.Type == game.Flag {
		cell = flag
	}
	n, err := in.mark.number(cell, current, k.Type == game.Integer || k.Type == game.Flag)
	if err != nil {
		return "", false, err
	}
	if value, differs = formatNumber(k, n, current); !differs {
		value = current.Text
	}
	return value, differs, nil
}
