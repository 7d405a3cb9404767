package stats

import (
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Figures returns the columns that follow from a definition's values.
func (s *Schema) Figures() []*Column { return s.figures[len(placeColumns):] }

// Builds returns the units that a person can build with a unit, in the order of their buttons.
func (r Row) Builds() []Row {
	menu := r.cat.Menus().Of(r.Name)
	if menu == nil || !r.cat.CanBuild(menu.Builder) {
		return nil
	}
	return r.related(menu.Products())
}

// Builders returns the units with which a person can build a unit.
func (r Row) Builders() []Row {
	var builders []*catalog.Def
	for _, button := range r.cat.Menus().ButtonsFor(r.Name) {
		if !slices.Contains(builders, button.Builder) {
			builders = append(builders, button.Builder)
		}
	}
	return r.related(builders)
}

// related leaves out the units that the game drops, unless r is one of those.
func (r Row) related(units []*catalog.Def) (rows []Row) {
	for _, d := range units {
		if other, _ := RowOf(r.cat, catalog.Unit, d.Name); r.Dropped || !other.Dropped {
			rows = append(rows, other)
		}
	}
	return rows
}

// Users are the units that have a weapon or a feature.
type Users struct {
	// Firing carry it as a weapon. Dying explode as it, or leave it as their wreck.
	Firing, Dying []Row
}

// UsersOf returns the users of each weapon or feature, by its folded name.
func UsersOf(c *catalog.Catalog, kind catalog.Kind) map[string]Users {
	all := map[string]Users{}
	add := func(unit Row, used []string, firing bool) {
		slices.Sort(used)
		for _, name := range slices.Compact(used) {
			users := all[name]
			if firing {
				users.Firing = append(users.Firing, unit)
			} else {
				users.Dying = append(users.Dying, unit)
			}
			all[name] = users
		}
	}
	for _, unit := range Rows(c, catalog.Unit) {
		add(unit, usedBy(unit, kind), kind == catalog.Weapon)
		if kind == catalog.Weapon {
			add(unit, blastsOf(unit), false)
		}
	}
	return all
}

// blastsOf returns the folded names of the weapons that a unit explodes as.
func blastsOf(unit Row) (blasts []string) {
	for _, k := range unit.cat.Keys(catalog.Unit).Naming(catalog.Weapon) {
		if !k.Fires {
			blasts = append(blasts, names.Fold(k.Text(unit.Def.Section)))
		}
	}
	return blasts
}

// Labels returns a function that gives the title which players see, with the name if the title alone does not tell
// the row from the others. The rows are of one kind, and have a name each.
func Labels(rows []Row) func(Row) string {
	counts := map[string]int{}
	for _, r := range rows {
		counts[oneLine(r.Def.Title())]++
	}
	return func(r Row) string {
		switch title := oneLine(r.Def.Title()); {
		case title == "":
			return r.Name
		case counts[title] > 1:
			return title + " (" + r.Name + ")"
		default:
			return title
		}
	}
}
