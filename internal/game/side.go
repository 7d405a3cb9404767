package game

import (
	"strings"

	"github.com/hapi/hapi/tdf"
)

const (
	// SideRoom is how many sides TA has memory for. It reads on past that.
	SideRoom = 5
	// PlayableSides is how many of them, from the first, its menus offer.
	PlayableSides = 2
)

// SideAreas are the sections inside a side that place the parts of its panels. The game wants each.
var SideAreas = strings.Fields(`LOGO LOGO2 NAME DESCRIPTION MISSIONTEXT TOTALUNITS TOTALTIME UNITNAME UNITNAME2
	DAMAGEBAR DAMAGEBAR2 RELOAD1 RELOAD2 RELOAD3 UNITENERGYMAKE UNITENERGYUSE UNITMETALMAKE UNITMETALUSE
	ENERGYBAR ENERGYNUM ENERGY0 ENERGYMAX ENERGYPRODUCED ENERGYCONSUMED
	METALBAR METALNUM METAL0 METALMAX METALPRODUCED METALCONSUMED`)

// SidePanels are the sequences that the game takes from a side's IntGAF.
var SidePanels = []string{"PANELTOP", "PANELSIDE", "PANELBOT"}

// PrefixedGadgets follow a side's prefix in the names by which the engine finds the buttons that turn a page.
var PrefixedGadgets = []string{"PREV", "NEXT"}

// SideInfo is a side as TA reads it. The fields have the names of [SideKeys].
type SideInfo struct {
	Name, NamePrefix, Commander, IntGAF, Font string
}

var sideReader = newReader[SideInfo](SideKeys)

// ReadSide reads a [SIDEn].
func ReadSide(s *tdf.Section) *SideInfo { return sideReader().read(s) }

// Files lists those that the side's prefix names.
func (s *SideInfo) Files() []EngineFile {
	return []EngineFile{
		{Folder: GUIs, Name: s.NamePrefix + "MAIN2", When: atBattle},
		{Folder: GUIs, Name: s.NamePrefix + "GEN", When: inBattle},
		{Folder: GUIs, Name: TemplateName(s.NamePrefix), When: inBattle},
		{Folder: Bitmaps, Name: BriefingBackground + s.NamePrefix, When: atScreen},
	}
}
