package stats

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
)

// FieldChange is a key whose value differs. The value is "" on the side that lacks the key.
type FieldChange struct {
	Key    string `json:"key"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Compare returns the keys that the game reads differently in two definitions of one kind, in the order of the second.
// Spacing, order, letter case where it does not count, the spelling of numbers and a default written out are no difference.
func Compare(a, b Row) []FieldChange {
	var all []FieldChange
	index := map[string]int{}
	present := map[string][2]bool{}
	for side, r := range []Row{b, a} {
		for _, f := range r.Def.Fields() {
			id := names.Fold(f.Key)
			sides, seen := present[id]
			if sides[side] {
				continue // the game reads the first of two sections with one name
			}
			if !seen {
				index[id] = len(all)
				all = append(all, FieldChange{Key: f.Key})
			}
			if side == 0 {
				all[index[id]].After = f.Value
			} else {
				all[index[id]].Before = f.Value
			}
			sides[side] = true
			present[id] = sides
		}
	}
	changes := []FieldChange{}
	for _, f := range all {
		sides := present[names.Fold(f.Key)]
		if (sides[0] && sides[1] && f.Before == f.After) || sameValue(a, b, f) {
			continue
		}
		changes = append(changes, FieldChange{Key: f.Key, Before: oneLine(f.Before), After: oneLine(f.After)})
	}
	return changes
}

func oneLine(value string) string { return strings.Join(strings.Fields(value), " ") }

func sameValue(a, b Row, f FieldChange) bool {
	if unit, ok := cutDamage(f.Key); ok && b.Def.Kind == catalog.Weapon {
		if names.Equal(unit, game.DefaultDamage.Name) {
			unit = ""
		}
		return game.Damage(a.Def.Section, unit) == game.Damage(b.Def.Section, unit)
	}
	k := b.cat.Keys(b.Def.Kind).Find(f.Key)
	switch {
	case k == nil && tdf.IsNumber(f.Before) && tdf.IsNumber(f.After):
		return tdf.ParseFloat(f.Before) == tdf.ParseFloat(f.After)
	case k == nil:
		return oneLine(f.Before) == oneLine(f.After)
	case k.Numeric():
		return cellOf(k, a.Def.Section) == cellOf(k, b.Def.Section)
	}
	return plainText(k, f.Before) == plainText(k, f.After)
}

// plainText leaves of a text what matters to the game and its players.
func plainText(k *game.Key, value string) string {
	switch {
	case k.Name == "YardMap":
		return strings.Join(strings.Fields(value), "")
	case strings.HasSuffix(k.Name, "Category") && k.Target == "":
		list := strings.Fields(names.Fold(value))
		slices.Sort(list)
		return strings.Join(slices.Compact(list), " ")
	case k.Folder != nil:
		return names.Fold(game.Stem(value))
	case k.Target != "" || k.Name == "UnitName" || k.Name == "DefaultMissionType":
		return names.Fold(value)
	}
	return oneLine(value)
}
