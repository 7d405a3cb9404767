package install

import (
	"context"
	"slices"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Contest is one path that a source wins from, or loses to, another.
type Contest struct {
	Path  string `json:"path"`
	Other string `json:"other"`
	Equal bool   `json:"equal"`
	Note  string `json:"note,omitempty"`
}

// Standing is how one source fares.
type Standing struct {
	Name  string    `json:"name"`
	Wins  []Contest `json:"wins"`
	Loses []Contest `json:"loses"`
	// AddsNothing is set if the game loads no file from it, and it is no stand-in for a damaged one.
	AddsNothing bool `json:"adds_nothing"`
	// CoveredBy names the sources that hide all of it, and Note says what that means.
	CoveredBy []string `json:"covered_by,omitempty"`
	Note      string   `json:"note,omitempty"`
}

// Conflicts is the result of [FindConflicts].
type Conflicts struct {
	// Paths counts the paths shown.
	Paths int `json:"paths"`
	// EqualHidden counts the losing copies left out for being equal to the winner.
	EqualHidden int            `json:"equal_hidden"`
	Archives    []Standing     `json:"archives"`
	Failures    []tree.Failure `json:"failures"`

	sources []string // the names of all, with or without conflicts
}

// FindConflicts says who overrides whom. Equal copies are left out unless all is set.
func FindConflicts(ctx context.Context, f *vfs.FS, all bool) (*Conflicts, error) {
	sources := f.Sources()
	slices.SortFunc(sources, func(a, b *vfs.Source) int { return a.Priority - b.Priority })
	out := &Conflicts{Failures: []tree.Failure{}}
	standings := make([]Standing, len(sources))
	for i, s := range sources {
		out.sources = append(out.sources, s.Name)
		standings[i] = Standing{Name: s.Name, Wins: []Contest{}, Loses: []Contest{}}
	}
	markRedundant(ctx, f, standings)
	contested := slices.DeleteFunc(f.List(".", true), func(l vfs.Layer) bool { return len(f.Layers(l.Path())) == 1 })
	layerings, err := parallel.Map(ctx, len(contested), func(i int) *Layering { return Which(ctx, f, contested[i]) })
	if err != nil {
		return nil, err
	}
	slices.SortFunc(layerings, func(a, b *Layering) int { return names.Compare(a.Path, b.Path) })
	for _, l := range layerings {
		winner := &standings[l.Layers[0].Priority]
		before := len(winner.Wins)
		for _, c := range l.Layers[1:] {
			if c.Error != "" {
				out.Failures = append(out.Failures, tree.Failure{Path: l.Path, Error: c.Error})
			}
			if c.Equal && !all {
				out.EqualHidden++
				continue
			}
			note := NeverRead(f.Profile(), l.Path)
			if c.Source == l.OtherOrder {
				note = OtherOrderNote(f, c.Source, hint.Wording)
			}
			winner.Wins = append(winner.Wins, Contest{l.Path, c.Source, c.Equal, note})
			standings[c.Priority].Loses = append(standings[c.Priority].Loses, Contest{l.Path, winner.Name, c.Equal, note})
		}
		if len(winner.Wins) > before {
			out.Paths++
		}
	}
	out.Archives = slices.DeleteFunc(standings, func(s Standing) bool { return len(s.Wins)+len(s.Loses) == 0 && s.Note == "" })
	return out, ctx.Err()
}

// Shift is a change in how an archive is reached.
type Shift struct {
	Name string `json:"name"`
	What string `json:"what"`
}

// Impact is the result of [Compare].
type Impact struct {
	compare.Differences
	Shifts []Shift `json:"shifts"`
	// Loses lists the files of the added mods that the game would not load.
	Loses []Contest `json:"loses"`
}

// Compare says what changes between two mounts of one install.
func Compare(ctx context.Context, before, after *vfs.FS) (*Impact, error) {
	// A path that comes from the same file on disk both times need not be read.
	moved := func(from, to *vfs.FS) []vfs.Layer {
		return slices.DeleteFunc(from.List(".", true), func(l vfs.Layer) bool {
			other, ok := to.Winner(l.Path())
			return ok && other.Source.Path == l.Source.Path
		})
	}
	now := moved(after, before)
	d, err := compare.Diff(ctx, moved(before, after), now, compare.Options{})
	if err != nil {
		return nil, err
	}
	winners := after.List(".", true)
	d.Unchanged += len(winners) - len(now)
	out := &Impact{Differences: *d, Shifts: Shifts(before, after), Loses: []Contest{}}
	old := map[string]bool{}
	for _, s := range before.Sources() {
		old[s.Path] = s.Mod
	}
	isNew := func(l vfs.Layer) bool { return l.Source.Mod && !old[l.Source.Path] }
	for _, winner := range winners {
		if !isNew(winner) && slices.ContainsFunc(after.Layers(winner.Path()), isNew) {
			out.Loses = append(out.Loses, Contest{Path: winner.Path(), Other: winner.Source.Name})
		}
	}
	return out, nil
}

// Shifts lists the archives that gain or lose their place between two mounts.
func Shifts(before, after *vfs.FS) []Shift {
	kinds := map[string]vfs.Kind{}
	for _, s := range before.Sources() {
		kinds[s.Path] = s.Kind
	}
	list := []Shift{}
	for _, s := range after.Sources() {
		switch was := kinds[s.Path]; {
		case s.Kind == vfs.DiscScan && s.Mod:
			problem, fix := SlotAdvice(after.Profile(), s)
			list = append(list, Shift{s.Name, "would be " + problem + "; " + fix})
		case s.Kind == vfs.DiscScan && was == vfs.Archive:
			problem, _ := SlotAdvice(after.Profile(), s)
			list = append(list, Shift{s.Name, "would be displaced " + problem})
		case s.Kind == vfs.Archive && was == vfs.DiscScan:
			list = append(list, Shift{s.Name, "would take the freed slot"})
		}
	}
	for _, s := range after.Skipped() {
		if s.Mod {
			list = append(list, Shift{s.Name, "would not be mounted: " + s.Reason})
		}
	}
	return list
}

// Of returns how the source of that very name fares. It is the zero value for one with nothing to say.
func (c *Conflicts) Of(source string) Standing {
	for _, s := range c.Archives {
		if s.Name == source {
			return s
		}
	}
	return Standing{}
}

// Override is one copy of a path that loses to another.
type Override struct {
	Path   string `json:"path"`
	Winner string `json:"winner"`
	Loser  string `json:"loser"`
	Equal  bool   `json:"equal"`
	Note   string `json:"note,omitempty"`
}

// Overrides lists the conflicts that a source is part of, or all of them for "", by winner.
func (c *Conflicts) Overrides(source string) []Override {
	// Linux keeps names apart that differ only in case.
	hasExact := slices.Contains(c.sources, source)
	isSource := func(name string) bool { return name == source || !hasExact && names.Equal(name, source) }
	list := []Override{}
	for _, s := range c.Archives {
		for _, win := range s.Wins {
			if source == "" || isSource(s.Name) || isSource(win.Other) {
				list = append(list, Override{win.Path, s.Name, win.Other, win.Equal, win.Note})
			}
		}
	}
	return list
}
