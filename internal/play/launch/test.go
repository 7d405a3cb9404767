package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/crash"
)

// Tested is the result of [Session.Test].
type Tested struct {
	*Result
	// Units and Maps count those that were tried, and Runs the starts of the game.
	Units int `json:"units"`
	Maps  int `json:"maps"`
	Runs  int `json:"runs"`
	// Uncovered says what was to happen and did not, each as a sentence.
	Uncovered []string `json:"uncovered"`
	// Frame is the last that the game drew before it stopped, or nil.
	Frame *image.Paletted `json:"-"`
}

// Progress hears of each run as it starts.
type Progress func(doing string)

// tester counts the runs.
type tester struct {
	*Session
	progress Progress
	out      *Tested
	// events holds what all the runs have seen.
	events map[event]bool
}

func (s *Session) newTester(progress Progress) *tester {
	return &tester{Session: s, progress: progress, out: &Tested{Result: Ended(), Uncovered: []string{}}, events: map[event]bool{}}
}

func (t *tester) try(ctx context.Context, v *loadout.Loadout, tr trial, doing string) (*seen, error) {
	t.progress(doing)
	t.out.Runs++
	saw, err := t.Session.try(ctx, v, tr)
	if err == nil {
		maps.Copy(t.events, saw.events)
	}
	return saw, err
}

// Test tries units and maps with nobody at the keyboard, up to the first stop, and then finds what causes that.
// If ctx's deadline passes, it reports on what it has tried.
func (s *Session) Test(ctx context.Context, v *loadout.Loadout, units, maps []*catalog.Def, progress Progress) (*Tested, error) {
	c, err := v.Catalog()
	if err != nil {
		return nil, err
	}
	t := s.newTester(progress)
	trials := trialsOf(c, units, maps)
	done, err := t.tryAll(ctx, v, c, trials, "")
	if err == nil && done == len(trials) {
		silent := slices.DeleteFunc(slices.Clone(units), func(unit *catalog.Def) bool {
			return !slices.ContainsFunc(trial{}.missed(c, unit, t.events), func(deed string) bool { return strings.HasPrefix(deed, firing) })
		})
		_, err = t.tryAll(ctx, v, c, trial{units: silent, afar: true}.split(c), "again, for weapons that did not fire, ")
	}
	for _, tr := range trials[:done] {
		t.noteUncovered(c, tr)
	}
	return t.out, err
}

// tryAll returns how many of the trials the game has played to their end.
func (t *tester) tryAll(ctx context.Context, v *loadout.Loadout, c *catalog.Catalog, trials []trial, why string) (int, error) {
	for i, tr := range trials {
		saw, err := t.try(ctx, v, tr, fmt.Sprintf("%s%d of %d: %s", why, i+1, len(trials), tr))
		if errors.Is(err, context.DeadlineExceeded) {
			t.out.Uncovered = append(t.out.Uncovered, untried(trials[i:], "the time ran out"))
			t.out.Outcome = Unfinished
			return i, nil
		}
		if err != nil {
			return i, err
		}
		t.count(tr)
		if saw.stop != nil {
			if rest := trials[i+1:]; len(rest) > 0 {
				t.out.Uncovered = append(t.out.Uncovered, untried(rest, "the game stopped before"))
			}
			return i, t.blame(ctx, v, c, tr, saw)
		}
	}
	return len(trials), nil
}

// trialsOf has one trial even for nothing, since the game may stop as it loads.
func trialsOf(c *catalog.Catalog, units, maps []*catalog.Def) (trials []trial) {
	builders := slices.DeleteFunc(slices.Clone(units), func(unit *catalog.Def) bool { return pagesOf(c, unit) == 0 })
	trials = append(trial{units: units}.split(c), trial{units: builders, pages: true}.split(c)...)
	for _, m := range maps {
		trials = append(trials, trial{on: m})
	}
	if len(trials) == 0 {
		return []trial{{}}
	}
	return trials
}

func namesOf(defs []*catalog.Def) (list []string) {
	for _, d := range defs {
		list = append(list, d.Name)
	}
	return list
}

func (t trial) String() string {
	switch {
	case t.on != nil:
		return "the map " + t.on.Name
	case len(t.units) == 0:
		return "an empty battle"
	case t.pages:
		return "the build pages of " + words.Some(namesOf(t.units), 3)
	}
	return words.Some(namesOf(t.units), 3)
}

func untried(trials []trial, why string) string {
	var list []string
	for _, t := range trials {
		list = append(list, t.String())
	}
	return fmt.Sprintf("%s did not take place, since %s: %s", words.Count(len(trials), "run"), why, strings.Join(list[:min(3, len(list))], "; "))
}

func (t *tester) count(tr trial) {
	switch {
	case tr.on != nil:
		t.out.Maps++
	case !tr.pages && !tr.afar:
		t.out.Units += len(tr.units)
	}
}

func (t *tester) noteUncovered(c *catalog.Catalog, tr trial) {
	for _, unit := range tr.units {
		if missed := tr.missed(c, unit, t.events); len(missed) > 0 {
			t.out.Uncovered = append(t.out.Uncovered, fmt.Sprintf("it was not seen that %s %s", unit.Name, strings.Join(missed, ", ")))
		}
	}
}

// blame narrows a stop down, as far as the time allows.
func (t *tester) blame(ctx context.Context, v *loadout.Loadout, c *catalog.Catalog, tr trial, saw *seen) (err error) {
	if t.out.Result, err = stopped(v, saw.stop); err != nil {
		return err
	}
	t.out.Frame = saw.frame
	culprits, err := t.culprits(ctx, v, c, tr, saw)
	if errors.Is(err, context.DeadlineExceeded) {
		t.out.Uncovered = append(t.out.Uncovered, fmt.Sprintf("the time ran out before the cause was narrowed down within %s", tr))
		return nil
	}
	t.out.Suspects = rank(c, culprits, t.out.Suspects)
	return err
}

// culprits returns nothing if the game stops whatever is in the battle.
func (t *tester) culprits(ctx context.Context, v *loadout.Loadout, c *catalog.Catalog, tr trial, saw *seen) ([]*catalog.Def, error) {
	stops := func(other trial) (bool, error) {
		again, err := t.try(ctx, v, other, "narrowing down: "+other.String())
		if err == nil && again.stop != nil {
			t.out.Frame = cmp.Or(again.frame, t.out.Frame)
		}
		return err == nil && again.stop != nil, err
	}
	if tr.on == nil && len(tr.units) == 0 {
		return nil, nil
	}
	if !saw.inBattle {
		if always, err := stops(trial{}); always || err != nil {
			return nil, err
		}
	}
	if tr.on != nil {
		return []*catalog.Def{tr.on}, nil
	}
	isSuspect := func(unit *catalog.Def) bool {
		return slices.ContainsFunc(t.out.Suspects, func(s crash.Suspect) bool { return names.Equal(s.Name, unit.Name) || fires(unit, s.Name) })
	}
	units, err := narrow(tr.units, isSuspect, func(some []*catalog.Def) (bool, error) { return stops(tr.with(some)) })
	if err != nil || len(units) != 1 || tr.pages || len(weaponsOf(c, units[0])) == 0 {
		return units, err
	}
	if anyway, err := stops(trial{units: units, afar: tr.afar, unarmed: true}); anyway || err != nil {
		return units, err
	}
	var weapons []*catalog.Def
	for _, name := range weaponsOf(c, units[0]) {
		weapons = append(weapons, c.Wielded(name))
	}
	return append(weapons, units[0]), nil
}

func fires(unit *catalog.Def, weapon string) bool {
	return slices.ContainsFunc(unit.Unit().Weapons[:], func(name string) bool { return names.Equal(name, weapon) })
}

// rank returns the culprits, each with what the check says of it and of the files that it needs. With none, the check's suspects stand.
func rank(c *catalog.Catalog, culprits []*catalog.Def, suspects []crash.Suspect) []crash.Suspect {
	if len(culprits) == 0 {
		return suspects
	}
	var explained, others []crash.Suspect
	for _, d := range culprits {
		if i := slices.IndexFunc(suspects, func(s crash.Suspect) bool { return s.Kind == string(d.Kind) && names.Equal(s.Name, d.Name) }); i >= 0 {
			explained = append(explained, suspects[i])
		} else {
			others = append(others, crash.Suspect{Kind: string(d.Kind), Name: d.Name, Source: d.Doc.File.Source.Name, Path: d.Doc.File.Path(), Line: d.Line()})
		}
		needs := c.Needs(d.Node())
		for _, s := range suspects {
			isInIt := func(ref catalog.Ref) bool { return ref.To.Def == nil && ref.To.Found() && ref.To.File.Path() == s.Path }
			if slices.ContainsFunc(needs, isInIt) && !slices.Contains(others, s) {
				others = append(others, s)
			}
		}
	}
	return append(explained, others...)
}

// WithTerrain parts maps into those that can be loaded, and the names of those that only retune a map which the install lacks.
func WithTerrain(c *catalog.Catalog, all []*catalog.Def) (maps []*catalog.Def, absent []string) {
	for _, m := range all {
		if c.Beside(m.Doc.File, catalog.Terrain, ".tnt").Found() {
			maps = append(maps, m)
		} else {
			absent = append(absent, m.Name)
		}
	}
	return maps, absent
}
