package check

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// The kinds of source, by how readily the user can change them.
const (
	baseGame = iota
	enginesOwn
	addOn
	checkedMod
)

func (p *pass) mendable(s *vfs.Source) int {
	switch {
	case s.Mod:
		return checkedMod
	case p.isBase(s):
		return baseGame
	case install.IsFoundation(p.profile, s):
		return enginesOwn
	}
	return addOn
}

// wholeModUnits is how many units a mod has that remakes the game, and does not just add to it.
const wholeModUnits = 100

// wholeMods has the sources with sides and a game's worth of units.
// That holds whether they are installed, checked as a mod or being built.
var wholeMods = newFact(func(p *pass) map[*vfs.Source]bool {
	whole, units := map[*vfs.Source]bool{}, map[*vfs.Source]int{}
	for _, file := range p.Files(game.Units) {
		for _, l := range p.FS.Layers(file.Path()) {
			units[l.Source]++
		}
	}
	for _, l := range p.FS.Layers(game.GameData.Path(p.profile, game.SideData)) {
		whole[l.Source] = units[l.Source] >= wholeModUnits
	}
	return whole
})

// copyIn reports whether a source that passes a test has the file. So to edit a copy of it changes no severity.
func (p *pass) copyIn(file vfs.Layer, test func(*vfs.Source) bool) bool {
	return slices.ContainsFunc(p.FS.Layers(file.Path()), func(l vfs.Layer) bool { return test(l.Source) })
}

func (p *pass) isBase(s *vfs.Source) bool {
	type baseness struct{ source *vfs.Source }
	return p.facts.Get(baseness{s}, func() any { return install.IsBase(p.profile, s) }).(bool)
}

func (p *pass) isWholeMod(s *vfs.Source) bool {
	return !p.isBase(s) && (names.Ext(s.Name) == ".gp3" || wholeMods.of(p)[s])
}

// shouldYield reports whether, of two files that clash, a rather than b is the one to change.
func (p *pass) shouldYield(a, b vfs.Layer) bool {
	return p.mendable(a.Source) > p.mendable(b.Source)
}

func engineFaults(p *pass) {
	free := p.UnusedWeaponIDs()
	// A weapon that displaces several others needs only one new ID.
	proposed := map[*catalog.Def]int{}
	for _, f := range p.Faults {
		switch f.Cause {
		case catalog.NoUnitInfo:
			noUnitInfo(p, f)
		case catalog.LooseFile:
			onFault(p, looseDefinition, f, "pack it into a .ufo with "+hint.Command("pack", "the packer").String()+", and delete the loose file")
		case catalog.PastSlots:
			_, fix := slotAdvice(p, f.Doc.File.Source)
			onFault(p, hpiSlot.as(Error), f, fix)
		case catalog.BadCopyright:
			onFault(p, unitCopyright, f, "write exactly: Copyright="+catalog.Copyright+";").Proposed.Value = catalog.Copyright
		case catalog.BadVersion:
			const stockVersion = 3.1
			version := fmt.Sprint(min(stockVersion, p.profile.UnitVersion))
			onFault(p, unitVersion, f, "write Version="+version+"; or lower").Proposed.Value = version
		case catalog.WrongName:
			if game.IsStockpile(f.Def.Name) {
				continue // it is never made, so its values are never read
			}
			onFault(p, unitName, f, fmt.Sprintf("make the file's name and its UnitName agree, as in UnitName=%s;", names.Stem(f.Doc.File.Name())))
		case catalog.OtherCopyUsed:
			onFault(p, orderDiffers, turned(p, f), "to replace a weapon, use the path of the file that defines it; otherwise give this one a name and an ID of its own")
		default:
			if isLooseDamage(f.Def) {
				onFault(p, tdfSuspect, catalog.Fault{Doc: f.Doc, Line: f.Line, Message: "this [DAMAGE] stands outside its weapon's braces, so the game takes it for a weapon with no ID"},
					"move the } above it to after it")
				continue
			}
			f = turned(p, f)
			if proposed[f.Def] == 0 {
				proposed[f.Def], _ = free.Lowest()
			}
			badID(p, f, proposed[f.Def])
		}
	}
}

// turned moves a clash to the party that should change.
func turned(p *pass, f catalog.Fault) catalog.Fault {
	if f.Rival != nil && p.shouldYield(f.Rival.Doc.File, f.Doc.File) {
		f.Message = f.Def.Where() + ": " + f.Message
		f.Def, f.Rival = f.Rival, f.Def
		f.Doc, f.Line = f.Def.Doc, f.Def.LineOf(f.Key)
	}
	return f
}

func onFault(p *pass, rule Rule, f catalog.Fault, fix string) *Topic {
	about := p.at(rule, f.Doc.File, f.Line, f.Message, fix)
	if f.Def != nil {
		about.set(f.Def, f.Key)
	}
	if f.Rival != nil {
		about.Other = party(f.Rival.Node())
	}
	return about
}

func noUnitInfo(p *pass, f catalog.Fault) {
	fix := "put the keys inside [UNITINFO] { }, or remove the file"
	if f.Doc.File.Size() == 0 {
		fix = "remove the file; to hide another copy, write [UNITINFO] { } in it"
	} else if suspects := f.Doc.Text.Suspects; len(suspects) > 0 {
		f.Line, fix = suspects[0].Line, suspects[0].Fix
		f.Message += "; the cause is that " + suspects[0].Message
	} else if sections := f.Doc.Text.Sections; len(sections) > 0 {
		f.Line, fix = sections[0].Line, fmt.Sprintf("write [UNITINFO] in place of [%s], or remove the file", brief(sections[0].Name))
	}
	onFault(p, unitInfo, f, fix).Cause = causeIn(p, f.Doc)
}

// badID reports a weapon that needs another ID. A free one of 0 means that there is none.
func badID(p *pass, f catalog.Fault, free int) {
	if free == 0 {
		onFault(p, weaponID, f, "no ID is free: remove weapons, or use an engine that has more")
		return
	}
	fix := fmt.Sprintf("give %s a free ID: %d", f.Def.Name, free)
	if p.Partial {
		fix += " (free in this mod; " + hint.NameInstall.String() + " to check against it)"
	}
	onFault(p, weaponID, f, fix)
}
