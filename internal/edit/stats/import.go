package stats

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/catalog"
)

// ImportOptions adjusts [Import].
type ImportOptions struct {
	// Kind is what the sheet holds. If it is empty, the sheet's names and columns tell.
	Kind catalog.Kind
	// SheetWins settles each conflict with a later change in favour of the sheet.
	SheetWins bool
}

// Import applies the cells of a sheet that have been edited since its export. Where no stamp tells which those are,
// it applies the cells that differ from the install with the mod on top.
func Import(sheet *Sheet, o ImportOptions) change.Operation {
	return func(ctx context.Context, d *change.Draft) error {
		c, err := d.Catalog(ctx)
		if err != nil {
			return err
		}
		if len(sheet.records) == 0 {
			return errors.New("the file has a header, but no rows")
		}
		in, err := newImporter(c, sheet, o.Kind)
		if err != nil {
			return err
		}
		in.ImportOptions, in.draft = o, d
		in.withoutMod = sync.OnceValues(func() (*catalog.Catalog, error) { return withoutMod(ctx, d) })
		if err := in.readStamps(); err != nil {
			return err
		}
		in.readHeader()
		in.learnNumbers()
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

// withoutMod reads the install as it would be without the draft's target.
func withoutMod(ctx context.Context, d *change.Draft) (*catalog.Catalog, error) {
	without := d.Loadout.Installed(append([]string{filepath.Base(d.Target.Path)}, d.Target.Without...)...)
	v, err := d.Loadout.With(ctx, nil, without...)
	if err != nil {
		return nil, err
	}
	return v.Catalog()
}

// importer turns one sheet into edits.
type importer struct {
	ImportOptions
	draft      *change.Draft
	withoutMod func() (*catalog.Catalog, error)

	sheet  *Sheet
	schema *Schema
	rows   map[string]Row // by folded name, also as it is exported

	columns   []*Column      // nil for a column that is passed over
	stamps    *stamps        // nil if the sheet has none
	stampedAt map[string]int // where a stamp has each column, by its path
	accents   accents
	mark      decimalMark
	// pointsLost and pointsKept say what has become of untouched fractions such as 0.865.
	pointsLost, pointsKept bool

	given    map[cellID]givenCell
	ignored  map[int]int         // by column
	left     map[string][]string // the places of the cells that differ and are not applied, by the reason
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

// leave notes a cell that is not applied although it differs from the present value.
func (in *importer) leave(c sheetCell, reason string) {
	in.left[reason] = append(in.left[reason], in.sheet.place(c.line, c.index))
}

func (in *importer) note(d *change.Draft) {
	for _, reason := range slices.Sorted(maps.Keys(in.left)) {
		d.Notef("not applied, as %s: %s", reason, words.Some(in.left[reason], mostNamed))
	}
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
			d.Notef("an empty cell removes %s from %s", column.Name, words.Some(rows, mostNamed))
		}
	}
}

func importerFor(c *catalog.Catalog, sheet *Sheet, kind catalog.Kind) *importer {
	in := &importer{
		sheet: sheet, schema: SchemaOf(c, kind), rows: map[string]Row{},
		stampedAt: map[string]int{}, given: map[cellID]givenCell{}, ignored: map[int]int{}, left: map[string][]string{},
	}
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
	for _, kind := range catalog.AllKinds {
		in := importerFor(c, sheet, kind)
		switch fit := in.fit(); {
		case best == nil || fit > bestFit:
			best, bestFit, rival = in, fit, nil
		case fit == bestFit && in.knownNames() > 0:
			rival = in
		}
	}
	if rival != nil {
		return nil, fmt.Errorf("the names and columns fit %s as well as %s; say which kind the file holds",
			words.Plural(best.schema.Kind), words.Plural(rival.schema.Kind))
	}
	return best, nil
}

func (in *importer) knownNames() int {
	known := 0
	for _, rec := range in.sheet.records {
		if names.Lookup(in.rows, rec.cell(in.sheet.nameIndex)).Def != nil {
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
	header = unguard(in.accents.mend(header))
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

// readStamps finds the column of stamps, if there is one.
func (in *importer) readStamps() (err error) {
	header := in.sheet.header
	index := slices.IndexFunc(header.cells, func(cell string) bool { return names.HasPrefix(cell+" ", stampTitle+" ") })
	if index < 0 {
		return nil
	}
	in.stamps, err = readStamps(header.cells[index], index)
	if err != nil {
		return fmt.Errorf("%s: %w", in.sheet.place(header.line, index), err)
	}
	in.accents = accents(in.stamps.probe)
	for i, name := range in.stamps.columns {
		if c := in.column(name); c != nil && i > 0 {
			in.stampedAt[c.path()] = i
		}
	}
	return nil
}

func (in *importer) readHeader() {
	header := in.sheet.header
	in.columns = make([]*Column, len(header.cells))
	taken := map[string]bool{}
	for i, cell := range header.cells {
		if err := refuseErrorValue(cell); err != nil {
			in.fail(header.line, i, err)
		}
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

// learnNumbers goes by the cells. Without any that tell, commas between cells mean points in numbers, and semicolons commas.
func (in *importer) learnNumbers() {
	for _, rec := range in.sheet.records {
		row, exported, _ := in.rowOf(rec) // readRecord reports the error
		for i := range min(len(rec.cells), len(in.columns)) {
			if row.Def != nil && in.columns[i] != nil {
				in.learn(in.newCell(row, rec, i, exported))
			}
		}
	}
	if in.mark == (decimalMark{}) {
		in.mark = decimalMark{point: in.sheet.separator == ',' && !in.pointsLost, comma: in.sheet.separator == ';' || in.pointsLost, guessed: true}
	}
}

// rowOf returns the row that a record names, which has no Def if there is none, and the cells of its stamp, if it has one.
func (in *importer) rowOf(rec record) (row Row, exported []string, err error) {
	name := rec.cell(in.sheet.nameIndex)
	exported, err = in.stamps.of(rec)
	switch {
	case err != nil:
		return Row{}, nil, err
	case exported == nil || names.Equal(exported[0], name):
	case in.accents.compare(exported[0], name, false) != edited:
		name = exported[0]
	case names.Lookup(in.rows, name).Def != nil:
		return Row{}, nil, fmt.Errorf("this cell was exported with the row of %.60s, not of %.60s; "+
			"sort whole rows, and empty this cell in a row that is a copy", exported[0], name)
	}
	if row = names.Lookup(in.rows, name); row.Def == nil {
		row = names.Lookup(in.rows, in.accents.mend(name))
	}
	return row, exported, nil
}

func (in *importer) readRecord(rec record) {
	name := rec.cell(in.sheet.nameIndex)
	row, exported, err := in.rowOf(rec)
	switch {
	case row.Def == nil && errorValue().MatchString(name):
		in.fail(rec.line, in.sheet.nameIndex, refuseErrorValue(name))
	case row.Def == nil && strings.HasPrefix(name, "#"):
	case err != nil:
		in.fail(rec.line, in.stamps.index, err)
	case row.Def == nil:
		in.fail(rec.line, in.sheet.nameIndex, in.unknownName(name))
	default:
		in.readCells(row, rec, exported)
	}
}

func (in *importer) readCells(row Row, rec record, exported []string) {
	for i, cell := range rec.cells {
		var err error
		switch {
		case i < len(in.columns) && in.columns[i] != nil:
			err = in.readCell(in.newCell(row, rec, i, exported))
		case cell != "" && in.sheet.header.cell(i) == "":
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
