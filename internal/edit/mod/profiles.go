package mod

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ai"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// SetProfile changes a weight or a limit of the computer player.
type SetProfile struct {
	// Profile is a profile's name, or [AllProfiles].
	Profile, Subject string
	// Weight and Limit are nil for no change. See [ai.Setting.Value].
	Weight, Limit *int
	Difficulties  []string
}

// AllProfiles stands for each profile, unless one is called that.
const AllProfiles = "all"

// Draft is the operation.
func (o SetProfile) Draft(ctx context.Context, d *change.Draft) error {
	c, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	file, err := ai.Find(c, o.Profile)
	files := []vfs.Layer{file}
	if err != nil && !c.Kingdoms() && names.Equal(o.Profile, AllProfiles) && len(ai.Files(c)) > 0 {
		files, err = ai.Files(c), nil
	}
	if err != nil {
		return err
	}
	roster := ai.NewRoster(c)
	subject, err := roster.Subject(o.Subject)
	if err != nil {
		return err
	}
	var settings []ai.Setting
	if o.Weight != nil {
		settings = append(settings, ai.Setting{Verb: game.Weight, Subject: subject, Value: *o.Weight, Difficulties: o.Difficulties})
	}
	if o.Limit != nil {
		settings = append(settings, ai.Setting{Verb: game.Limit, Subject: subject, Value: *o.Limit, Difficulties: o.Difficulties})
	}
	for _, l := range files {
		if err := setInProfile(d, roster, l.Path(), settings); err != nil {
			return err
		}
	}
	if c.Find(catalog.Unit, subject) == nil {
		d.Notef("%s is a category: a unit's own line, or a later category's limit, still decides for that unit", subject)
	}
	return nil
}

func setInProfile(d *change.Draft, roster *ai.Roster, path string, settings []ai.Setting) error {
	old, err := d.Read(path)
	if err != nil {
		return err
	}
	text := old
	for _, s := range settings {
		text, err = roster.Set(text, s)
		if err != nil {
			return err
		}
	}
	if !bytes.Equal(text, old) {
		d.Write(path, text, "the computer player's lines for "+settings[0].Subject)
	}
	return nil
}

// copyProfileLines has the computer player treat a clone as it does the original.
func copyProfileLines(ctx context.Context, d *change.Draft, c *catalog.Catalog, unit, newName string) error {
	var changed []string
	for _, l := range ai.Files(c) {
		old, err := d.Read(l.Path())
		if err != nil {
			return err
		}
		if text := ai.CopyLines(old, unit, newName); len(text) > len(old) {
			d.Write(l.Path(), text, "the computer player's lines for "+newName)
			changed = append(changed, l.Path())
		}
	}
	return dropLosingProfiles(ctx, d, changed)
}

// restoreProfiles gives each new unit what its own lines gave it in the source's profile of the same
// name, or else in the source's default one. It returns the paths of the profiles that have lines for them.
func (c *carrier) restoreProfiles(now *catalog.Catalog, target func() *ai.Roster) (paths []string, _ error) {
	for _, l := range ai.Files(now) {
		theirs, has := c.outside.profiles[names.Fold(l.Path())]
		if !has {
			theirs = c.outside.profiles[names.Fold(game.AI.Path(c.draft.Profile, game.DefaultProfile))]
		}
		for _, it := range c.newUnits() {
			settings, isNamed := theirs[it]
			if !isNamed || now.Played(catalog.Unit, it.newName) == nil {
				continue
			}
			for i := range settings {
				settings[i].Subject = it.newName
			}
			if err := setInProfile(c.draft, target(), l.Path(), settings); err != nil {
				return nil, err
			}
			paths = append(paths, l.Path())
		}
	}
	return paths, nil
}

// restoreAllProfiles is [carrier.restoreProfiles] for all the sources of a change.
func restoreAllProfiles(ctx context.Context, d *change.Draft, now *catalog.Catalog, carriers ...*carrier) error {
	if now.Kingdoms() {
		return nil
	}
	var changed []string
	target := sync.OnceValue(func() *ai.Roster { return ai.NewRoster(now) })
	for _, c := range carriers {
		paths, err := c.restoreProfiles(now, target)
		if err != nil {
			return err
		}
		changed = append(changed, paths...)
	}
	// What the mod has of its own stays, win or lose.
	changed = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(changed))), func(path string) bool {
		l, _ := now.FS.Winner(path)
		return d.Owns(l)
	})
	return dropLosingProfiles(ctx, d, changed)
}

// dropLosingProfiles takes back the copies of the install's profiles that the game would not read from the mod.
func dropLosingProfiles(ctx context.Context, d *change.Draft, paths []string) error {
	var losing []string
	for _, path := range paths {
		l, _ := d.Before.Winner(path)
		if d.Owns(l) {
			continue
		}
		wins, err := d.WouldWin(ctx, path)
		if err != nil {
			return err
		}
		if !wins {
			d.Remove(path, "")
			losing = append(losing, catalog.Where(l))
		}
	}
	if len(losing) > 0 {
		d.Notef("the computer player's profiles get no lines for a new unit where the mod's copy would lose: %s", words.Some(losing, 3))
	}
	return nil
}
