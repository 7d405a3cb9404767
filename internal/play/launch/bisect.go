package launch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/crash"
	"github.com/hapi/hapi/vfs"
)

// addOns names the archives of v that a player could take out. The engine's own is none of them.
func addOns(v *loadout.Loadout) (list []string) {
	for _, s := range v.FS.Sources() {
		if s.Kind != vfs.Loose && s.Kind != vfs.Disc && !install.IsFoundation(v.FS.Profile(), s) {
			list = append(list, s.Name)
		}
	}
	return list
}

// Bisect finds the add-ons that stop the game together, by trying their units with fewer and fewer of them.
func (s *Session) Bisect(ctx context.Context, v *loadout.Loadout, progress Progress) (*Tested, error) {
	all := addOns(v)
	if len(all) == 0 {
		return nil, errors.New("the install has no add-ons")
	}
	b := bisection{tester: s.newTester(progress), whole: v, all: all}
	if stops, err := b.stops(ctx, all); err != nil || !stops {
		return b.out, err
	}
	report, err := v.Report()
	if err != nil {
		return nil, err
	}
	isSuspect := func(name string) bool {
		if len(b.out.Suspects) > 0 {
			return slices.ContainsFunc(b.out.Suspects, func(s crash.Suspect) bool { return s.Source == name })
		}
		return slices.ContainsFunc(report.Findings, func(f check.Finding) bool { return f.Severity == check.Error && f.Source == name })
	}
	if always, err := b.stops(ctx, nil); always || err != nil {
		b.out.Uncovered = append(b.out.Uncovered, "the game stops with no add-on too, so none was looked for")
		return b.out, err
	}
	culprits, err := narrow(all, isSuspect, func(some []string) (bool, error) { return b.stops(ctx, some) })
	if err != nil {
		return nil, err
	}
	var suspects []crash.Suspect
	for _, name := range culprits {
		suspects = append(suspects, crash.Suspect{Kind: "add-on", Name: name, Source: name})
	}
	b.out.Suspects = append(suspects, slices.DeleteFunc(b.out.Suspects, func(s crash.Suspect) bool { return !slices.Contains(culprits, s.Source) })...)
	return b.out, nil
}

type bisection struct {
	*tester
	whole *loadout.Loadout
	all   []string
	// guilty names the units of the trial that stopped first. Later runs need no others.
	guilty       []string
	found, pages bool
}

// with opens the install with only some of its add-ons.
func (b *bisection) with(ctx context.Context, some []string) (*loadout.Loadout, error) {
	var mods []vfs.Mod
	without := slices.Clone(b.whole.Spec.Without)
	for _, s := range b.whole.FS.Sources() {
		i := slices.IndexFunc(b.whole.Spec.Mods, func(m vfs.Mod) bool { return m.Path == s.Path })
		switch stays := slices.Contains(some, s.Name) || !slices.Contains(b.all, s.Name); {
		case i >= 0 && stays:
			mods = append(mods, b.whole.Spec.Mods[i])
		case i < 0 && !stays:
			without = append(without, s.Name)
		}
	}
	return b.whole.With(ctx, mods, without...)
}

// stops tries the units that some add-ons have a hand in, with all others taken out.
func (b *bisection) stops(ctx context.Context, some []string) (bool, error) {
	v, err := b.with(ctx, some)
	if err != nil {
		return false, err
	}
	c, err := v.Catalog()
	if err != nil {
		return false, err
	}
	units := Touched(c, catalog.Unit, func(s *vfs.Source) bool { return slices.Contains(some, s.Name) })
	if b.found {
		units = slices.DeleteFunc(slices.Clone(c.AllPlayed(catalog.Unit)), func(d *catalog.Def) bool { return !slices.Contains(b.guilty, d.Name) })
	}
	for _, tr := range trialsOf(c, units, nil) {
		if b.found && tr.pages != b.pages {
			continue
		}
		saw, err := b.try(ctx, v, tr, fmt.Sprintf("with %s: %s", words.Count(len(some), "add-on"), tr))
		if err != nil {
			return false, err
		}
		if !b.found {
			b.count(tr)
		}
		if saw.stop == nil {
			if !b.found {
				b.noteUncovered(c, tr)
			}
			continue
		}
		if !b.found {
			b.found, b.guilty, b.pages = true, namesOf(tr.units), tr.pages
		}
		b.out.Frame = saw.frame
		b.out.Result, err = stopped(v, saw.stop)
		return true, err
	}
	return false, nil
}

// Touched returns the units or maps that the game plays, and that some sources define or have a weapon, a script, a model or a terrain of.
// A copy that loses counts too, since it may equal the winner.
func Touched(c *catalog.Catalog, kind catalog.Kind, from func(*vfs.Source) bool) []*catalog.Def {
	haveCopy := func(file vfs.Layer) bool {
		return slices.ContainsFunc(c.FS.Layers(file.Path()), func(l vfs.Layer) bool { return from(l.Source) })
	}
	return slices.DeleteFunc(slices.Clone(c.AllPlayed(kind)), func(d *catalog.Def) bool {
		if kind == catalog.Unit && game.IsStockpile(d.Name) {
			return true // it is only a button
		}
		return !haveCopy(d.Doc.File) && !slices.ContainsFunc(c.Needs(d.Node()), func(ref catalog.Ref) bool {
			switch ref.To.Kind {
			case catalog.Weapon, catalog.Script, catalog.Model, catalog.Terrain:
				return ref.To.Found() && haveCopy(ref.To.File)
			}
			return false
		})
	})
}
