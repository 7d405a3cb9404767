package stats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// edit gives one key of one definition a value. An empty value removes the key.
type edit struct {
	row    Row
	column *Column
	value  string
}

// formatNumber writes n as a value of k, and reports whether that differs from the current one.
func formatNumber(k *game.Key, n float64, current Cell) (value string, differs bool) {
	// 10 × 1.15 is a hair under 11.5, and must still round up.
	exact := numberCell(n, keyDecimals)
	if current.Text != "" && exact.Number == current.Number {
		return current.Text, false
	}
	if k.Type == game.Flag || math.Abs(n) > math.MaxInt32 {
		return exact.Text, true // it is checked as it was meant
	}
	value = k.Format(exact.Number)
	return value, value != current.Text
}

// errOfClass is the error for a key whose value the game takes from elsewhere.
var errOfClass = errors.New("the game reads it from the unit's movement class")

// check refuses a value that the game would not read back as it is meant.
func (e edit) check() error {
	k := e.column.key
	n, _ := strconv.ParseFloat(e.value, 64)
	old, _ := e.column.within(e.row.Def.Section).Lookup(k.Name)
	switch {
	case e.row.Def.Section == nil:
		return fmt.Errorf("%s has no header to hold the key", e.row.Def.Where())
	case e.row.Def.Doc.Err != nil:
		return fmt.Errorf("%s cannot be edited until it parses: %w", e.row.Def.Where(), e.row.Def.Doc.Err)
	case e.row.Def.Kind == catalog.Map && e.column.within(e.row.Def.Section) == nil:
		return fmt.Errorf("the map has no [%s]", e.column.section)
	case k.OfClass && (e.row.cat.Ground(e.row.Def) != e.row.Def.Section || e.column.Of(e.row).Unknown):
		return fmt.Errorf("%w, %s", errOfClass, e.row.Def.Section.Value("MovementClass"))
	case strings.Contains(old.Value, "\n") && strings.Contains(old.Value, "="):
		return fmt.Errorf("no ; ends its value on line %d of %s, so the next key would be lost with it; mend that first", old.Line, e.row.Def.Where())
	case e.value == "":
		return nil
	case k.Type == game.Flag && e.value != "0" && e.value != "1":
		return fmt.Errorf("it is 0 or 1, not %s", e.value)
	case k.Health && math.Abs(n) > game.MaxHealth:
		return fmt.Errorf("%.6g is more than the game has room for: health and damage wrap around above %d", n, game.MaxHealth)
	case k.Numeric() && (k.Overflows(e.value) || math.Abs(n) > math.MaxInt32):
		return fmt.Errorf("%.6g is more than the game has room for", n)
	case e.value != names.Printable(e.value):
		return fmt.Errorf("%.60q holds a line end or another control character", e.value)
	case k.Length > 0 && utf8.RuneCountInString(e.value) > k.Length && (!k.Words || !onlyLoses(old.Value, e.value)):
		return fmt.Errorf("the game keeps %d characters, and the text has %d", k.Length, utf8.RuneCountInString(e.value))
	}
	return checkText(k.Name, e.value)
}

// checkText asks an empty document whether a file can hold a value.
func checkText(key, value string) error {
	doc, err := tdf.ParseDocument([]byte("[section]{}"))
	if err != nil {
		return err
	}
	return doc.Set(doc.Root().Sections[0], key, value)
}

// write makes the edit in the file of one copy of the definition.
func (e edit) write(d *change.Draft, def *catalog.Def) error {
	reason := fmt.Sprintf("%s: %s %s → %s", e.row.Name, e.column.Name, orNone(e.column.Of(e.row).Text), orNone(e.value))
	doc, err := d.Edit(def.Doc.File.Path(), reason)
	if err != nil {
		return err
	}
	definition := twin(&def.Doc.Text.Section, doc.Root(), def)
	section := e.column.within(definition)
	switch {
	case definition == nil:
		return fmt.Errorf("%s no longer holds %s", def.Doc.File.Path(), def.Name)
	case section == nil && e.value == "":
		return nil
	case e.value == "":
		return doc.Remove(section, e.column.key.Name)
	case section == nil:
		if section, err = doc.AddSection(definition, e.column.section); err != nil {
			return err
		}
	}
	return doc.Set(section, e.column.key.Name, e.value)
}

func orNone(value string) string { return cmp.Or(value, "(none)") }

// twin returns the section of edited that stands where the definition does in read.
func twin(read, edited *tdf.Section, def *catalog.Def) *tdf.Section {
	count := min(len(read.Sections), len(edited.Sections))
	// Sections are in the order of their lines, and a file may hold thousands.
	first, _ := slices.BinarySearchFunc(read.Sections[:count], def.Line(), func(s *tdf.Section, line int) int { return s.Line - line })
	for i := max(0, first-1); i < count && read.Sections[i].Line <= def.Line(); i++ {
		if read.Sections[i] == def.Section {
			return edited.Sections[i]
		}
		if found := twin(read.Sections[i], edited.Sections[i], def); found != nil {
			return found
		}
	}
	return nil
}

// apply makes edits of one kind, and sees to it that the game will use them.
func apply(ctx context.Context, d *change.Draft, edits []edit) error {
	if len(edits) == 0 {
		return nil
	}
	kind := edits[0].row.Def.Kind
	before, err := d.Landed(ctx)
	if err != nil {
		return err
	}
	written := map[copyID]bool{}
	for _, e := range edits {
		written[idOf(e.row.Def)] = true
		if err := e.write(d, e.row.Def); err != nil {
			return fmt.Errorf("%s: %s: %w", e.row.Name, e.column.Name, err)
		}
	}
	// A file that moves into the mod moves in the game's order too, which can bring another copy of a name into play.
	for {
		after, err := d.Landed(ctx)
		if err != nil {
			return err
		}
		more, err := writeRivals(d, after, edits, written)
		if err != nil {
			return err
		}
		if !more {
			noteSideEffects(d, kind, before, after, edits)
			return nil
		}
	}
}

// copyID tells the copies of a name apart, from one mount to the next.
type copyID struct{ name, path string }

func idOf(d *catalog.Def) copyID {
	return copyID{name: names.Fold(d.Name), path: names.Fold(d.Doc.File.Path())}
}

// writeRivals repeats the edits in each copy that has come into play, and reports whether there was one.
func writeRivals(d *change.Draft, after *catalog.Catalog, edits []edit, written map[copyID]bool) (bool, error) {
	var rivals []copyID
	for _, e := range edits {
		now, found := RowOf(after, e.row.Def.Kind, e.row.Name)
		if !found || written[idOf(now.Def)] {
			continue
		}
		rivals = append(rivals, idOf(now.Def))
		if err := e.write(d, now.Def); err != nil {
			return false, fmt.Errorf("%s: %s: %w", e.row.Name, e.column.Name, err)
		}
	}
	for _, id := range rivals {
		written[id] = true
	}
	return len(rivals) > 0, nil
}

// noteSideEffects says what plays differently beyond the edits, and which edits do not reach play.
func noteSideEffects(d *change.Draft, kind catalog.Kind, before, after *catalog.Catalog, edits []edit) {
	asked := map[copyID]bool{}
	edited := map[string]Row{}
	for _, e := range edits {
		path := strings.TrimPrefix(e.column.path(), "/")
		asked[copyID{name: names.Fold(e.row.Name), path: path}] = true
		edited[e.row.Name], _ = RowOf(after, kind, e.row.Name)
	}
	var shifted []string
	var stillDropped []Row
	for _, old := range Rows(before, kind) {
		now, found := RowOf(after, kind, old.Name)
		if found && edited[old.Name].Dropped {
			stillDropped = append(stillDropped, now)
		}
		unasked := func(f FieldChange) bool { return !asked[copyID{name: names.Fold(old.Name), path: names.Fold(f.Key)}] }
		if !found || now.Dropped && !old.Dropped || idOf(now.Def) != idOf(old.Def) && slices.ContainsFunc(Compare(old, now), unasked) {
			shifted = append(shifted, old.Name)
		}
	}
	if len(shifted) > 0 {
		d.Harmf("moving these files into the mod changes their order, so the game takes another definition, or none, for %s; "+
			"%s shows the copies", words.Some(shifted, mostNamed), hint.Command("defs "+words.Plural(kind)+" NAME", "each one's page"))
	}
	if warning := droppedWarning(kind, stillDropped); warning != "" {
		d.Harmf("%s", warning)
	}
}

// problems gathers errors, so that a user can mend them all at once.
type problems struct {
	list  []error
	count int
}

func (p *problems) full() bool {
	const most = 20
	return len(p.list) == most
}

func (p *problems) add(err error) {
	p.count++
	if !p.full() {
		p.list = append(p.list, err)
	}
}

// err returns nil if there are no problems.
func (p *problems) err(outcome string) error {
	switch {
	case p.count == 0:
		return nil
	case p.count > len(p.list):
		outcome = fmt.Sprintf("and %d more; %s", p.count-len(p.list), outcome)
	}
	return errors.Join(append(p.list, errors.New(outcome))...)
}
