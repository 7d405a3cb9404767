package catalog

import (
	"cmp"
	"sync/atomic"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
)

// Unit returns a unit's values as TA reads them. Do not change the result, here or below.
func (d *Def) Unit() *game.UnitInfo { return readOnce(&d.unit, d.readUnit, d.Section) }

// readUnit keeps the values for later mounts too, since a unit has many, and a file of its own.
func (d *Def) readUnit(s *tdf.Section) *game.UnitInfo {
	if d.Kind != Unit {
		return game.ReadUnit(s)
	}
	return FromText(d.Doc, "unit", func() *game.UnitInfo { return game.ReadUnit(s) })
}

// Weapon returns a weapon's values as TA reads them.
func (d *Def) Weapon() *game.WeaponInfo { return readOnce(&d.weapon, game.ReadWeapon, d.Section) }

// Feature returns a feature's values as TA reads them.
func (d *Def) Feature() *game.FeatureInfo { return readOnce(&d.feature, game.ReadFeature, d.Section) }

// readOnce gives all callers the same pointer, so that it can be a key.
func readOnce[T any](kept *atomic.Pointer[T], read func(*tdf.Section) *T, s *tdf.Section) *T {
	if kept.Load() == nil {
		kept.CompareAndSwap(nil, read(s))
	}
	return kept.Load()
}

// Feature returns the values of the winning feature of a name, or nil.
func (c *Catalog) Feature(name string) *game.FeatureInfo {
	if d := c.Find(Feature, name); d != nil {
		return d.Feature()
	}
	return nil
}

// NamesModel reports whether a unit has an ObjectName.
func (d *Def) NamesModel() bool { return d.Section.Value("ObjectName") != "" }

// Model returns the name of a unit's model, which is its own unless it names another.
func (d *Def) Model() string { return cmp.Or(d.Section.Value("ObjectName"), d.Name) }

// WeaponName returns the name by which the weapon in one of a unit's slots is found, if it has one.
func (c *Catalog) WeaponName(unit *Def, slot int) string {
	if c.Kingdoms() {
		return unit.Name + "." + game.KingdomsWeapons[slot]
	}
	return unit.Unit().Weapons[slot]
}

// IsNoWeapon reports whether a weapon has the ID that stands for none, so that whatever names it is unarmed.
func (d *Def) IsNoWeapon() bool {
	id, ok := d.WeaponID()
	return ok && id == game.NoWeapon
}

// Wielded returns the weapon that the game gives to whatever names it, or nil.
func (c *Catalog) Wielded(name string) *Def {
	if d := c.Played(Weapon, name); name != "" && d != nil && !d.IsNoWeapon() {
		return d
	}
	return nil
}
