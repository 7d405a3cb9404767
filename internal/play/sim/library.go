package sim

import (
	"fmt"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Library reads units and weapons from an install as they are needed, taking
// the copy of each that the engine would. It is safe for concurrent use.
type Library struct {
	Catalog  *catalog.Catalog
	Kingdoms bool
	// KeepDropped, if set before first use, gives a unit that the game would drop, with a note, in place of an error.
	KeepDropped bool

	patched bool
	units   memo.Map[*catalog.Def, loadedUnit]
	weapons memo.Map[*catalog.Def, *Weapon]
}

type loadedUnit struct {
	unit *UnitType
	err  error
}

// NewLibrary returns the library of an install.
func NewLibrary(c *catalog.Catalog) *Library {
	return &Library{Catalog: c, Kingdoms: c.Kingdoms(), patched: script.HasPatchedPorts(c.FS.Profile())}
}

// Unit returns a type of unit by its name or title. The error says why the game could not make one.
func (l *Library) Unit(name string) (*UnitType, error) {
	winner, err := l.Catalog.MatchOne(catalog.Unit, name)
	if err != nil {
		return nil, err
	}
	d := l.Catalog.Played(catalog.Unit, winner.Name)
	var dropped error
	if d == nil {
		d, dropped = winner, fmt.Errorf("the game drops %s: %s", winner.Name, l.whyDropped(winner))
	}
	if dropped != nil && !l.KeepDropped {
		return nil, dropped
	}
	loaded := l.units.Get(d, func() loadedUnit {
		t, err := l.load(d)
		if err != nil {
			return loadedUnit{err: fmt.Errorf("%s cannot be made: %w", d.Name, err)}
		}
		if dropped != nil {
			t.Notes = append(t.Notes, dropped.Error())
		}
		return loadedUnit{unit: t}
	})
	return loaded.unit, loaded.err
}

func (l *Library) whyDropped(d *catalog.Def) string {
	for _, fault := range l.Catalog.Faults {
		if fault.Def == d || fault.Def == nil && fault.Doc == d.Doc {
			return fault.Message
		}
	}
	return "a check of the install says why"
}

func (l *Library) load(d *catalog.Def) (*UnitType, error) {
	t := newUnitType(d)
	if t.MaxHealth <= 0 {
		return nil, fmt.Errorf("its MaxDamage is %d, on which the game crashes", t.MaxHealth)
	}
	t.Class = ground.ClassOf(l.Catalog, d)
	const widest = 256
	if max(t.Class.Size.X, t.Class.Size.Y) > widest {
		return nil, fmt.Errorf("its footprint is over the limit of %d cells a side", widest)
	}
	t.Yard = ground.ReadBuilding(t.Class, d.Section)

	var err error
	if t.Shape, err = l.Shape(t.ModelName); err != nil {
		return nil, err
	}
	if t.Script, err = l.scriptOf(d.Name); err != nil {
		return nil, err
	}
	t.inModel, t.inScript = script.Pair(t.Script.Pieces, t.Shape.Model)
	if l.Kingdoms {
		t.Weapons = l.kingdomsWeapons(d)
		return t, nil
	}
	for slot, name := range t.Info.Weapons {
		t.Weapons[slot] = l.weaponOf(t, game.SlotKeys[slot].Name, name)
	}
	t.deathBlast = l.weaponOf(t, "ExplodeAs", t.Info.ExplodeAs)
	t.selfDestructBlast = l.weaponOf(t, "SelfDestructAs", t.Info.SelfDestructAs)
	if t.MaxHealth > game.MaxHealth {
		t.Notes = append(t.Notes, fmt.Sprintf("%s's MaxDamage wraps around in the game; here it is taken as written", t.Name))
	}
	if class := l.Catalog.UnknownClass(d); class != "" {
		t.Notes = append(t.Notes, fmt.Sprintf("%s moves by its own keys here: its movement class %s is %s", t.Name, class, catalog.Outside))
	} else if t.Moves() && !t.Flies && l.Catalog.Ground(d) == d.Section && len(l.Catalog.ClassFiles(catalog.MovementClass)) > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("%s has no movement class, so in the game it walks straight into what is in its way; here it finds a route", t.Name))
	}
	if why := t.Immobility(); why != "" {
		t.Notes = append(t.Notes, fmt.Sprintf("%s cannot move: %s", t.Name, why))
	}
	return t, nil
}

// ModelFile returns the file of the model that a definition names.
func (l *Library) ModelFile(name string) (vfs.Layer, error) {
	node := l.Catalog.FileFor(catalog.Model, game.Models, name)
	if !node.Usable() {
		return vfs.Layer{}, fmt.Errorf("the model %s is %s", node.Name, l.Catalog.Absence(node, "missing"))
	}
	return node.File, nil
}

// Shape returns the model that a definition names. As long as its file stays as it is, that is the same value.
func (l *Library) Shape(name string) (*Shape, error) {
	file, err := l.ModelFile(name)
	if err != nil {
		return nil, err
	}
	return filememo.Try(l.Catalog.Memo, "shape", file, func() (*Shape, error) {
		m, err := tree.Decode(file, model.Decode)
		if err != nil {
			return nil, err
		}
		return NewShape(m), nil
	})
}

func (l *Library) scriptOf(unit string) (*cob.Script, error) {
	node := l.Catalog.FileFor(catalog.Script, game.Scripts, unit)
	if !node.Usable() {
		return nil, fmt.Errorf("its script %s is %s", node.Name, l.Catalog.Absence(node, "missing, on which the game crashes"))
	}
	return filememo.Try(l.Catalog.Memo, "played script", node.File, func() (*cob.Script, error) {
		data, err := script.ReadLayer(node.File)
		if err != nil {
			return nil, err
		}
		return script.Decode(node.Name, data)
	})
}

// weaponOf returns the weapon that a key of a unit names, or nil.
func (l *Library) weaponOf(t *UnitType, key, name string) *Weapon {
	if d := l.Catalog.Wielded(name); d != nil {
		return l.weapons.Get(d, func() *Weapon { return newWeapon(d) })
	}
	if name != "" && l.Catalog.Played(catalog.Weapon, name) == nil {
		why := "is not defined"
		if lost := l.Catalog.Find(catalog.Weapon, name); lost != nil {
			why = "is dropped by the game: " + l.whyDropped(lost)
		} else if l.Catalog.Partial {
			t.Notes = append(t.Notes, fmt.Sprintf("%s's %s is left out: %s is %s", t.Name, key, name, catalog.Outside))
			return nil
		}
		t.Notes = append(t.Notes, fmt.Sprintf("%s has no %s, since %s %s", t.Name, key, name, why))
	}
	return nil
}
