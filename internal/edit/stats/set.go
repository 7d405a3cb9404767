package stats

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Assignment gives a key a value, or works one out from the value that it has.
type Assignment struct {
	Key string
	// Operator is one of + - * /, or "" to give the key the Value itself. An empty Value then removes the key.
	// To a list of words, + adds words, and - takes them out.
	Operator string
	Value    string
}

var assignmentForm = memo.Regexp(`(?s)^([^=<>!~]+?)\s*([-+*/]?)=(.*)$`)

// ParseAssignments reads texts such as "MaxDamage*=1.1" and "Side=CORE".
func ParseAssignments(texts []string) ([]Assignment, error) {
	if len(texts) == 0 {
		return nil, errors.New("say what to set, as in MaxDamage=2000 or MaxDamage*=1.1")
	}
	var list []Assignment
	for _, text := range texts {
		parts := assignmentForm().FindStringSubmatch(text)
		if parts == nil {
			return nil, fmt.Errorf("%.80q is no assignment; write a key, one of = += -= *= /=, and a value", text)
		}
		list = append(list, Assignment{Key: strings.TrimSpace(parts[1]), Operator: parts[2], Value: strings.TrimSpace(parts[3])})
	}
	return list, nil
}

// SetTitle words a [Set] for a mod's history, given the assignments as they were typed.
func SetTitle(kind catalog.Kind, selection Selection, assignments []string) string {
	title := strings.Join(slices.Concat([]string{"set", words.Plural(kind)}, selection.Names, assignments), " ")
	if selection.Where != "" {
		title += " where " + selection.Where
	}
	return title
}

// Set makes the assignments, in order, in each definition that the selection picks.
func Set(kind catalog.Kind, selection Selection, assignments []Assignment) change.Operation {
	return func(ctx context.Context, d *change.Draft) error {
		c, err := d.Catalog(ctx)
		if err != nil {
			return err
		}
		schema := SchemaOf(c, kind)
		rows, err := schema.Select(selection)
		if err != nil {
			return err
		}
		if len(rows) == 0 {
			return fmt.Errorf("no %s matches, so there is nothing to set", kind)
		}
		s := setter{schema: schema}
		if s.chosenUsers, err = schema.chosenUsers(selection); err != nil {
			return err
		}
		for _, a := range assignments {
			step, err := schema.step(a)
			if err != nil {
				return err
			}
			s.steps = append(s.steps, step)
		}
		var held []Row // the mod's own, which have the values already
		for _, r := range rows {
			if !s.setRow(r) && d.Owns(r.Def.Doc.File) {
				held = append(held, r)
			}
		}
		if err := s.problems.err("nothing was set"); err != nil {
			return err
		}
		s.note(d, len(rows))
		if err := apply(ctx, d, s.edits); err != nil {
			return err
		}
		return warnIfUnplayed(ctx, d, held)
	}
}

// warnIfUnplayed keeps "nothing to change" from being taken for "the game has these values".
func warnIfUnplayed(ctx context.Context, d *change.Draft, rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	landed, err := d.Landed(ctx)
	if err != nil {
		return err
	}
	var unplayed []string
	for _, r := range rows {
		if played := landed.Played(r.Def.Kind, r.Name); played == nil || !played.SameAs(r.Def) {
			unplayed = append(unplayed, r.Name)
		}
	}
	if len(unplayed) > 0 {
		d.Harmf("the mod has these values already, but the game does not use its copy of %s", words.Some(unplayed, mostNamed))
	}
	return nil
}

// step is an assignment whose key and operand have been read.
type step struct {
	Assignment
	column  *Column // nil for all of a weapon's damages
	operand float64
}

func (s *Schema) step(a Assignment) (step, error) {
	st := step{Assignment: a}
	var err error
	unit, _ := cutDamage(a.Key)
	if s.Kind != catalog.Weapon || !names.Equal(unit, "all") {
		if st.column = s.findToWrite(a.Key); st.column == nil {
			return st, s.noSuchColumn(a.Key)
		}
	}
	numeric := st.column == nil || st.column.Numeric
	switch {
	case st.column != nil && !st.column.Editable && st.column.key != nil && s.Kind != catalog.Unit:
		return st, fmt.Errorf("units go by the name of a %s, so it cannot be set", s.Kind)
	case st.column != nil && !st.column.Editable && st.column.key != nil:
		return st, fmt.Errorf("other files go by %s; %s changes them all", st.column.Name, hint.Command("unit rename", "a rename"))
	case st.column != nil && !st.column.Editable:
		return st, fmt.Errorf("%s is worked out from other values, and cannot be set", st.column.Name)
	case !numeric && st.column.HoldsWords() && a.Operator != "":
		return st, st.checkWords()
	case !numeric && slices.Contains(game.TargetingKeys, st.column.key) && a.Operator != "":
		return st, fmt.Errorf("the game reads one category from %s, so it takes = and not %s=", st.column.Name, a.Operator)
	case !numeric && a.Operator != "":
		return st, fmt.Errorf("%s holds text, so it takes = and not %s=", st.column.Name, a.Operator)
	case !numeric || a.Operator == "" && a.Value == "":
		return st, nil
	}
	if st.operand, err = parseNumber(a.Value); err != nil {
		return st, fmt.Errorf("%s: %w", a.Key, err)
	}
	if a.Operator == "/" && st.operand == 0 {
		return st, fmt.Errorf("%s cannot be divided by 0", a.Key)
	}
	return st, nil
}

func (st step) checkWords() error {
	if st.Operator != "+" && st.Operator != "-" || st.Value == "" || strings.Contains(st.Value, ",") {
		return fmt.Errorf("%s is a list of words: after += or -=, name those to add or remove, with spaces between them", st.column.Name)
	}
	return nil
}

// columnsIn returns the columns that the step changes in a row.
func (st step) columnsIn(r Row) []*Column {
	if st.column != nil {
		return []*Column{st.column}
	}
	var columns []*Column
	for _, f := range r.Def.Fields() {
		if unit, ok := cutDamage(f.Key); ok {
			columns = append(columns, damageColumn(f.Key, unit))
		}
	}
	return columns
}

// result returns what the step makes of a value. It rounds nothing, so that several steps lose nothing between them.
func (st step) result(c *Column, old Cell) Cell {
	switch {
	case c.HoldsWords() && st.Operator == "+":
		return Cell{Text: game.JoinCategories(strings.Fields(withWords(old.Text, st.Value)))}
	case c.HoldsWords() && st.Operator == "-":
		return Cell{Text: game.JoinCategories(strings.Fields(withoutWords(old.Text, st.Value)))}
	case !c.Numeric || st.Value == "":
		return Cell{Text: st.Value}
	}
	n := st.operand
	switch st.Operator {
	case "+":
		n = old.Number + n
	case "-":
		n = old.Number - n
	case "*":
		n = old.Number * n
	case "/":
		n = old.Number / n
	}
	if st.Operator != "" && old.Text == "" {
		return old // a key with no known default has nothing to start from
	}
	return numberCell(n, keyDecimals)
}

// setter turns steps into edits.
type setter struct {
	schema *Schema
	steps  []step
	// chosenUsers is set if the rows were picked by their units.
	chosenUsers map[Row]bool

	edits    []edit
	changed  int
	ofClass  []string
	ownRates []string // the weapons whose entries for single units stay as they are
	others   []string // the units that were not picked, and have a row that changes
	problems problems
}

// startOf is [Column.Of], but with the whole of a list that the game cuts short, so that an edit loses none of it.
func startOf(c *Column, r Row) Cell {
	if c.HoldsWords() {
		return Cell{Text: r.Def.Section.Value(c.key.Name)}
	}
	return c.Of(r)
}

// setRow reports whether the row needs any edit.
func (s *setter) setRow(r Row) bool {
	var columns []*Column
	values := map[string]Cell{}
	for _, st := range s.steps {
		for _, c := range st.columnsIn(r) {
			old, started := values[c.path()]
			if !started {
				old = startOf(c, r)
				columns = append(columns, c)
			}
			values[c.path()] = st.result(c, old)
		}
	}
	before := len(s.edits)
	for _, c := range columns {
		s.setCell(r, c, values[c.path()])
	}
	made := s.edits[before:]
	if len(made) > 0 {
		s.changed++
		s.addOtherUsers(r)
	}
	damages := slices.DeleteFunc(slices.Clone(made), func(e edit) bool { return e.column.section != game.DamageSection })
	if len(damages) == 1 && damages[0].column.key == game.DefaultDamage && hasOtherDamages(r, values) {
		s.ownRates = append(s.ownRates, r.Name)
	}
	return len(made) > 0
}

func (s *setter) addOtherUsers(r Row) {
	if s.chosenUsers == nil {
		return
	}
	for _, unit := range s.schema.usersOf(r) {
		if !s.chosenUsers[unit] {
			s.others = append(s.others, fmt.Sprintf("%s (%s)", unit.Name, r.Name))
		}
	}
}

// hasOtherDamages reports whether a weapon has an entry for a unit that no step has seen.
func hasOtherDamages(r Row, seen map[string]Cell) bool {
	return slices.ContainsFunc(r.Def.Fields(), func(f catalog.Field) bool {
		_, isDamage := cutDamage(f.Key)
		_, isSeen := seen[names.Fold(f.Key)]
		return isDamage && !isSeen
	})
}

func (s *setter) setCell(r Row, c *Column, wanted Cell) {
	current := startOf(c, r)
	_, isWritten := c.within(r.Def.Section).Lookup(c.key.Name)
	value, differs := wanted.Text, wanted.Text != current.Text
	switch {
	case wanted.Text == "":
		differs = isWritten
	case c.Numeric:
		value, differs = formatNumber(c.key, wanted.Number, current)
		// A value that only follows from another key would change with that.
		follows := c.key.Derived() || c.section == game.DamageSection && c.key != game.DefaultDamage
		differs = differs || follows && !isWritten && len(s.stepsOn(c, "")) > 0
	case c.HoldsWords() && !differs:
		s.checkAddedWordsCount(r, c)
	}
	if !differs {
		return
	}
	e := edit{row: r, column: c, value: value}
	switch err := e.check(); {
	case errors.Is(err, errOfClass):
		s.ofClass = append(s.ofClass, c.Name+" of "+r.Name)
	case err != nil:
		s.problems.add(fmt.Errorf("%s: %s: %w", r.Name, c.Name, err))
	default:
		s.edits = append(s.edits, e)
	}
}

// stepsOn returns the steps that name a column, and have an operator.
func (s *setter) stepsOn(c *Column, operator string) []step {
	return slices.DeleteFunc(slices.Clone(s.steps), func(st step) bool {
		return st.Operator != operator || st.column == nil || st.column.path() != c.path()
	})
}

// checkAddedWordsCount refuses a word that a list has already, but beyond what the game keeps of it.
func (s *setter) checkAddedWordsCount(r Row, c *Column) {
	for _, st := range s.stepsOn(c, "+") {
		if lost := withoutWords(st.Value, c.Of(r).Text); lost != "" && withoutWords(lost, startOf(c, r).Text) == "" {
			s.problems.add(fmt.Errorf("%s: %s: %s stands beyond the %d characters that the game keeps", r.Name, c.Name, lost, c.key.Length))
		}
	}
}

func (s *setter) note(d *change.Draft, matched int) {
	d.Notef("%s matched, %d changed", words.Count(matched, string(s.schema.Kind)), s.changed)
	if len(s.ofClass) > 0 {
		d.Notef("not set, as %v: %s", errOfClass, words.Some(s.ofClass, mostNamed))
	}
	if len(s.others) > 0 {
		d.Notef("other units share what changes: %s", words.Some(s.others, mostNamed))
	}
	if len(s.ownRates) > 0 {
		d.Notef("the damage to single units stays as it is in %s; the key DAMAGE/all stands for every entry", words.Some(s.ownRates, mostNamed))
	}
}
