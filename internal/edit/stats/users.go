package stats

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
)

// hasUsers reports whether units carry, leave behind or belong to the rows.
func (s *Schema) hasUsers() bool { return s.Kind != catalog.Unit && s.Kind != catalog.Map }

// usersOf returns the units that have a row as a weapon, corpse, class or side.
func (s *Schema) usersOf(r Row) []Row { return names.Lookup(s.users(), r.Name) }

func (s *Schema) findUsers() map[string][]Row {
	users := map[string][]Row{}
	for _, unit := range s.unitSchema().rows {
		used := usedBy(unit, s.Kind)
		slices.Sort(used)
		for _, name := range slices.Compact(used) {
			users[name] = append(users[name], unit)
		}
	}
	return users
}

// usedBy returns the folded names of the things of a kind that a unit has. A death blast is no weapon that it carries.
func usedBy(unit Row, kind catalog.Kind) (used []string) {
	switch kind {
	case catalog.Weapon:
		for _, arm := range unit.Arms() {
			used = append(used, names.Fold(arm.Name))
		}
	case catalog.Side:
		used = append(used, names.Fold(unit.Def.Section.Value("Side")))
	default:
		for _, k := range unit.cat.Keys(catalog.Unit).Naming(kind) {
			used = append(used, names.Fold(k.Text(unit.Def.Section)))
		}
	}
	return used
}

func (s *Schema) usersColumn() *Column {
	c := textFigure("units", func(r Row) string {
		var list []string
		for _, unit := range s.usersOf(r) {
			list = append(list, unit.Name)
		}
		return strings.Join(list, " ")
	})
	c.words = true
	return c
}

// aboutUser returns what a condition such as unit=armpw or unit.Side=CORE asks of a unit, if it is one of those.
func (s *Schema) aboutUser(condition string) (string, bool) {
	const prefix = "unit"
	condition = strings.TrimSpace(condition)
	if !s.hasUsers() || !names.HasPrefix(condition, prefix) {
		return "", false
	}
	rest := strings.TrimSpace(condition[len(prefix):])
	if strings.IndexAny(rest, "=!~<>") == 0 {
		return nameColumn.Name + rest, true
	}
	return strings.CutPrefix(rest, ".")
}

// chosenUsers returns the units that meet all of a selection's conditions about units, or nil if it has none.
func (s *Schema) chosenUsers(selection Selection) (map[Row]bool, error) {
	var conditions []string
	for text := range strings.SplitSeq(selection.Where, ",") {
		if condition, ok := s.aboutUser(text); ok {
			conditions = append(conditions, condition)
		}
	}
	if len(conditions) == 0 {
		return nil, nil
	}
	units, err := s.unitSchema().Select(Selection{Where: strings.Join(conditions, ",")})
	chosen := make(map[Row]bool, len(units))
	for _, unit := range units {
		chosen[unit] = true
	}
	return chosen, err
}
