package mod

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// standIn is the sound class that a unit takes in place of its own.
type standIn struct{ class, why string }

// mapSoundClasses gives units classes of the target's in place of those that it lacks, if the mod cannot add any.
func (c *carrier) mapSoundClasses(ctx context.Context, units []*catalog.Def) error {
	if c.from.Kingdoms() {
		return nil
	}
	rival, err := unbeatenSoundClasses(ctx, c.draft)
	if err != nil || rival.Source == nil {
		return err
	}
	theirs := c.to.Doc(rival).Text
	for _, unit := range units {
		ours := c.from.Find(catalog.SoundClass, soundClassOf(unit))
		if ours == nil || len(theirs.Sections) == 0 || theirs.Child(ours.Name) != nil {
			continue
		}
		class, why := c.nearestSoundClass(unit, ours, theirs.Sections)
		why += "; the target lacks " + ours.Name + ", and the mod cannot add it, as " + catalog.Where(rival) + " wins"
		c.standIns[unit] = standIn{class: class, why: why}
	}
	return nil
}

func soundClassOf(unit *catalog.Def) string { return unit.Section.Value("SoundCategory") }

// unbeatenSoundClasses returns the file of sound classes that would win over the mod's, or the zero value.
func unbeatenSoundClasses(ctx context.Context, d *change.Draft) (vfs.Layer, error) {
	path := game.GameData.Path(d.Profile, game.SoundClasses)
	mod := d.Target.Mod()
	mod.Edits = []vfs.Edit{{Path: path, Data: []byte("\n"), Modified: time.Now()}}
	trial, err := d.Loadout.With(ctx, []vfs.Mod{mod}, d.Target.Without...)
	if err != nil {
		return vfs.Layer{}, err
	}
	if winner, _ := trial.FS.Winner(path); !d.Owns(winner) {
		return winner, nil
	}
	if own, _ := d.Before.Winner(path); !mod.OnTop || d.Owns(own) {
		return vfs.Layer{}, nil
	}
	// A workspace gets its name later, so it loses only if every name would.
	_, rival, err := trial.NameThatWins(ctx, mod, []string{path})
	return rival, err
}

// nearestSoundClass returns the class that has the most of a unit's voice, and of those the usual one for its like.
func (c *carrier) nearestSoundClass(unit, ours *catalog.Def, classes []*tdf.Section) (name, why string) {
	shared := func(class *tdf.Section) (sounds []string) {
		// The other events sound the same in nearly every class.
		for _, key := range strings.Fields("select select1 ok ok1 arrived arrived1 activate") {
			if sound := ours.Section.Value(key); sound != "" && names.Equal(sound, class.Value(key)) {
				sounds = append(sounds, sound)
			}
		}
		return sounds
	}
	peers := c.peersBySoundClass(unit)
	best := slices.MaxFunc(classes, func(a, b *tdf.Section) int {
		x, y := names.Lookup(peers, a.Name), names.Lookup(peers, b.Name)
		return cmp.Or(len(shared(a))-len(shared(b)), x.likeness-y.likeness, x.count-y.count)
	})
	switch peer := names.Lookup(peers, best.Name); {
	case len(shared(best)) > 0:
		return best.Name, "which also plays " + strings.Join(slices.Compact(shared(best)), ", ")
	case peer.count > 0:
		return best.Name, "which similar units such as " + peer.example + " have"
	}
	return best.Name, "which is the first"
}

// peers are those units of one sound class that are most like a given one.
type peers struct {
	likeness, count int
	example         string
}

// peersBySoundClass leaves out the mod's units, so that porting again gives the same.
func (c *carrier) peersBySoundClass(unit *catalog.Def) map[string]peers {
	byClass := map[string]peers{}
	own := natureOf(c.from, unit)
	for _, other := range c.to.AllPlayed(catalog.Unit) {
		if c.draft.Owns(other.Doc.File) {
			continue
		}
		likeness := likenessOf(unit, other, own, natureOf(c.to, other))
		class := names.Fold(soundClassOf(other))
		switch known := byClass[class]; {
		case known.count == 0 || likeness > known.likeness:
			byClass[class] = peers{likeness: likeness, count: 1, example: other.Name}
		case likeness == known.likeness:
			known.count++
			byClass[class] = known
		}
	}
	return byClass
}

// likenessOf grows with what two units have in common. Each trait outweighs all that follow it, and the categories come last.
func likenessOf(unit, other *catalog.Def, a, b nature) (score int) {
	x, y := unit.Unit(), other.Unit()
	for _, isAlike := range []bool{
		a.moves == b.moves, a.flies == b.flies, a.inWater == b.inWater, a.floats == b.floats, x.Builder == y.Builder, a.armed == b.armed,
		x.Kamikaze == y.Kamikaze, x.CanHover == y.CanHover, x.Upright == y.Upright, names.Equal(sideOf(unit), sideOf(other)),
		(x.ExtractsMetal > 0) == (y.ExtractsMetal > 0), x.OnOffable == y.OnOffable,
	} {
		score *= 2
		if isAlike {
			score++
		}
	}
	score *= len(a.categories) + 1
	for _, word := range a.categories {
		if b.isIn(word) {
			score++
		}
	}
	return score
}
