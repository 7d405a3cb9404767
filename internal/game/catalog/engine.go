package catalog

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/vfs"
)

// Cause is a reason why TA's engine loses or replaces a definition.
type Cause int

// The causes.
const (
	NoUnitInfo Cause = iota
	LooseFile
	// PastSlots: the unit's archive is mounted only after the game has listed its units.
	PastSlots
	BadCopyright
	BadVersion
	WrongName
	NoID
	IDOutOfRange
	IDTaken
	// OtherCopyUsed: the name survives, but not with the first definition's values.
	OtherCopyUsed
)

// Fault is something that TA's engine does to a unit or weapon.
type Fault struct {
	Cause Cause
	Doc   *Doc
	Line  int
	// Def is nil if the fault is the whole file's. Rival is the definition that displaces it.
	Def, Rival *Def
	Key        string // the one at fault, if any
	Message    string
}

func (c *Catalog) fault(cause Cause, d, rival *Def, key, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	d.Engine = append(d.Engine, message)
	c.Faults = append(c.Faults, Fault{Cause: cause, Doc: d.Doc, Line: d.LineOf(key), Def: d, Rival: rival, Key: key, Message: message})
}

// Copyright is a value of a unit's Copyright key that the game accepts, with any year.
const Copyright = "Copyright 1997 Humongous Entertainment. All rights reserved."

func copyrightAccepted(value string) bool {
	before, after, _ := strings.Cut(Copyright, "1997")
	year, starts := strings.CutPrefix(value, before)
	year, ends := strings.CutSuffix(year, after)
	return starts && ends && utf8.RuneCountInString(year) == len("1997")
}

func versionAccepted(v, highest float64) bool {
	major, most := math.Floor(v), math.Floor(highest)
	return highest == 0 || major < most || major == most && math.Floor((v-major)*10) <= math.Round((highest-most)*10)
}

// gateUnits follows the game's search for units.
func (c *Catalog) gateUnits() {
	units := c.All(Unit)
	inFile := make(map[vfs.Layer]*Def, len(units))
	for _, d := range units {
		inFile[d.Doc.File] = d
	}
	played := make(map[string]*Def, len(units))
	c.shelves[Unit].played = played
	var stopper *Doc
	later := len(units)
	for _, doc := range c.Docs(Unit) {
		d := inFile[doc.File]
		if d == nil {
			if doc.Err == nil && doc.Text.Child("UNITINFO") == nil {
				stopper = cmp.Or(stopper, doc)
				c.Faults = append(c.Faults, Fault{Cause: NoUnitInfo, Doc: doc, Line: 1, Message: "the game finds no [UNITINFO] here, which silently ends its search for units: " +
					words.Count(later, "later unit") + " will be lost"})
			}
			continue
		}
		later--
		if stopper != nil {
			d.Engine = append(d.Engine, "TA never finds it: the search for units ends at "+Where(stopper.File)+", which has no [UNITINFO]")
		}
		c.gate(d)
		passes := len(d.Engine) == 0
		own := c.FileFor(Unit, game.Units, d.Name)
		if passes {
			played[names.Fold(d.Name)] = cmp.Or(inFile[own.File], d)
		}
		if doc.Err == nil {
			c.checkUnitName(d, own)
		}
	}
}

// gate applies the tests that a unit must pass to exist in the game.
func (c *Catalog) gate(d *Def) {
	if d.Doc.File.Dropped(c.FS.Profile()) {
		c.fault(LooseFile, d, nil, "", "TA silently drops the unit %s because its file is loose, and that file still hides any archived copy", d.Name)
	}
	if d.Doc.File.Source.Kind == vfs.DiscScan {
		c.fault(PastSlots, d, nil, "", "TA does not load the unit %s: it lists its units before it mounts an archive that is past the slots", d.Name)
	}
	if d.Doc.Err != nil {
		return // the keys may come after the mistake
	}
	if f, ok := d.Section.Lookup("Copyright"); !copyrightAccepted(f.Value) {
		why := "it has no Copyright line"
		if ok {
			// The escapes show what cannot be seen, such as a no-break space.
			why = fmt.Sprintf("its Copyright line reads %+.80q, which is not the exact text that the game wants", f.Value)
		}
		c.fault(BadCopyright, d, nil, "Copyright", "TA silently drops the unit %s: %s", d.Name, why)
	}
	if highest := c.FS.Profile().UnitVersion; !versionAccepted(d.Section.Float("Version", 0), highest) {
		c.fault(BadVersion, d, nil, "Version", "TA drops the unit %s: its Version, %s, is above %v", d.Name, d.Section.Value("Version"), highest)
	}
}

// checkUnitName follows the game, which reads a unit's values from the file named after it.
func (c *Catalog) checkUnitName(d *Def, own Node) {
	switch {
	case d.Section.Value("UnitName") == "":
		c.fault(WrongName, d, nil, "UnitName", "the unit has no UnitName, so TA cannot find its values, script or picture")
	case !own.Usable():
		c.fault(WrongName, d, nil, "UnitName", "TA reads the values of the unit %s from %s, which is missing, so it has no health and no footprint", d.Name, own.Name)
	case own.File != d.Doc.File:
		c.fault(WrongName, d, nil, "UnitName", "TA reads the values of the unit %s from %s, so this file's are ignored and it only adds a duplicate", d.Name, Where(own.File))
	}
}

// fillWeaponSlots follows the game, in which the last section with an ID takes
// that slot, and a name means the lowest slot that bears it.
func (c *Catalog) fillWeaponSlots() {
	p := c.FS.Profile()
	for _, doc := range c.Docs(Weapon) {
		if doc.File.Dropped(p) {
			c.Faults = append(c.Faults, Fault{Cause: LooseFile, Doc: doc, Line: 1, Message: "TA ignores a loose weapon file, and it still hides any archived copy"})
		}
	}
	slots := map[int]*Def{}
	var placed []*Def
	for _, d := range c.All(Weapon) {
		switch id, ok := d.WeaponID(); {
		case d.Doc.File.Dropped(p):
			d.Engine = append(d.Engine, "TA ignores it, because its file is loose")
		case !ok && d.Doc.Err == nil:
			c.fault(NoID, d, nil, "ID", "the weapon %s has no ID, so no unit can use it", d.Name)
		case id < 0 || id >= p.Limits.WeaponIDs && p.Limits.WeaponIDs > 0:
			c.fault(IDOutOfRange, d, nil, "ID", "the weapon %s has ID %d, outside 0 to %d, so it overwrites other memory", d.Name, id, p.Limits.WeaponIDs-1)
		case ok:
			d.displaces, slots[id] = slots[id], d
			placed = append(placed, d)
		}
	}
	lowest := map[string]int{}
	for id, d := range slots {
		if known, ok := lowest[names.Fold(d.Name)]; !ok || id < known {
			lowest[names.Fold(d.Name)] = id
		}
	}
	played := make(map[string]*Def, len(lowest))
	for name, id := range lowest {
		played[name] = slots[id]
	}
	c.shelves[Weapon].played = played
	for _, d := range placed {
		id, _ := d.WeaponID()
		used, survives := lowest[names.Fold(d.Name)]
		switch rival := slots[id]; {
		case c.Find(Weapon, d.Name) != d && !c.Find(Weapon, d.Name).Doc.File.Dropped(p):
		case !survives:
			c.fault(IDTaken, d, rival, "ID", "the weapon %s loses ID %d to %s (%s), so TA forgets it and units that name it are unarmed", d.Name, id, rival.Name, rival.Where())
		case !slots[used].SameAs(d):
			c.fault(OtherCopyUsed, d, slots[used], "ID", "this is the first definition of the weapon %s, but TA goes by ID and uses the one with ID %d (%s)", d.Name, used, slots[used].Where())
		}
	}
}
