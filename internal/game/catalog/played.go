package catalog

import (
	"cmp"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
)

// Played returns the definition whose values the engine uses for a name, or nil
// if it loses the name. Whatever predicts or changes play starts here. It
// differs from [Catalog.Find] only for TA's units and weapons.
func (c *Catalog) Played(kind Kind, name string) *Def {
	if played := c.shelf(kind).played; played != nil {
		return names.Lookup(played, name)
	}
	return c.Find(kind, name)
}

// Intended returns the definition that the engine uses or, if it loses the name, the one that was meant.
func (c *Catalog) Intended(kind Kind, name string) *Def {
	return cmp.Or(c.Played(kind, name), c.Find(kind, name))
}

// AllPlayed returns [Catalog.Played] for each name that the engine keeps, in the order of [Catalog.Winners].
func (c *Catalog) AllPlayed(kind Kind) (defs []*Def) {
	for _, winner := range c.Winners(kind) {
		if d := c.Played(kind, winner.Name); d != nil {
			defs = append(defs, d)
		}
	}
	return defs
}

// WeaponID returns the slot that a weapon of TA asks for, if it asks for one.
func (d *Def) WeaponID() (int, bool) {
	f, ok := d.Section.Lookup("ID")
	return int(tdf.ParseInt(f.Value)), ok
}

// Damage returns what one direct hit of a weapon does to a unit, which may be "".
// The game keeps the entries for single units of the sections that had the weapon's ID before it.
func (d *Def) Damage(unit string) int {
	for holder := d; holder != nil && unit != ""; holder = holder.displaces {
		if _, ok := holder.Section.Child(game.DamageSection).Lookup(unit); ok {
			return game.Damage(holder.Section, unit)
		}
	}
	return game.Damage(d.Section, "")
}
