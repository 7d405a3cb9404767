package stats

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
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
	changes := []FieldChange{}
	if identical(a.Def.Section, b.Def.Section) {
		return changes
	}
	oldFields, newFields := a.Def.Fields(), b.Def.Fields()
	before, after := valuesByKey(oldFields), valuesByKey(newFields)
	seen := map[string]bool{}
	for _, f := range slices.Concat(newFields, oldFields) {
		key := names.Fold(f.Key)
		change := FieldChange{Key: oneLine(f.Key), Before: oneLine(before[key]), After: oneLine(after[key])}
		if !seen[key] && !sameValue(a, b, change) {
			changes = append(changes, change)
		}
		seen[key] = true
	}
	return changes
}

// identical is the quick answer for the many definitions that nobody has touched.
func identical(a, b *tdf.Section) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameField := func(x, y tdf.Field) bool { return x.Key == y.Key && x.Value == y.Value }
	return a.Name == b.Name && slices.EqualFunc(a.Fields, b.Fields, sameField) && slices.EqualFunc(a.Sections, b.Sections, identical)
}

// valuesByKey goes by folded key. Of two inner sections with one name, the game reads the first.
func valuesByKey(fields []catalog.Field) map[string]string {
	values := make(map[string]string, len(fields))
	for _, f := range slices.Backward(fields) {
		values[names.Fold(f.Key)] = f.Value
	}
	return values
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
		return f.Before == f.After
	case k.Numeric():
		return cellOf(k, a.Def.Section) == cellOf(k, b.Def.Section)
	}
	return plainText(k, f.Before) == plainText(k, f.After)
}

func isWordList(k *game.Key) bool { return strings.HasSuffix(k.Name, "Category") && k.Target == "" }

// plainText leaves of a text what matters to the game and its players.
func plainText(k *game.Key, value string) string {
	switch {
	case k.Name == "YardMap":
		return strings.Join(strings.Fields(value), "")
	case isWordList(k):
		list := strings.Fields(names.Fold(value))
		slices.Sort(list)
		return strings.Join(slices.Compact(list), " ")
	case k.Folder != nil:
		return names.Fold(game.Stem(value))
	case k.Target != "" || k.Name == "UnitName" || k.Name == "DefaultMissionType":
		return names.Fold(value)
	}
	return value
}
