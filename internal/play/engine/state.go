package engine

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/script/vm"
)

// One structure holds the game's state. These are its pointer's address, and offsets in it.
const (
	statePointer = 0x511DE8
	topMenu      = 0x531
	shotCount    = 0x141F3
	shotArray    = 0x141F7
	firstUnit    = 0x14357
	lastUnit     = 0x1435B
	typeCount    = 0x1438F
	typeArray    = 0x1439B
	currentTick  = 0x38A47
)

// mostRecords bounds a count, which a game that has overrun its memory may have spoilt.
const mostRecords = 1 << 15

func (g *Game) state(offset uint32) uint32 { return g.memory.u32(g.memory.u32(statePointer) + offset) }

func (g *Game) records(address, count uint32, size int) []block {
	return slices.Collect(slices.Chunk(g.memory.block(address, int(min(count, mostRecords))*size), size))
}

// Tick counts the battle's steps, of which a second has 30. It is 0 before the battle.
func (g *Game) Tick() int { return int(g.state(currentTick)) }

func (g *Game) gadgets() uint32 { return g.memory.u32(g.state(topMenu) + 4) }

// Screen returns the name of the GUI file on top, in capitals, such as MAINMENU.GUI.
func (g *Game) Screen() string { return strings.ToUpper(g.memory.block(g.gadgets(), 18).text(2, 16)) }

// labels returns the text on the screen that is on top.
func (g *Game) labels() string {
	const size, label, content = 0x15B, 5, 0xB6
	window := g.gadgets()
	count := g.memory.block(window+content, 2).u16(0)
	var lines []string
	for _, gadget := range g.records(window+size, uint32(count), size) {
		if gadget[0] == label {
			lines = append(lines, gadget.text(content, 128))
		}
	}
	return strings.Join(lines, "\n")
}

// UnitType is a unit's definition as the game has loaded it.
type UnitType struct {
	Name, Title string
	Health      int
	// Weapons are the section names in the slots that its three weapons resolve to.
	Weapons [3]string
	// Products are the names of the units on its build list.
	Products []string
}

const typeSize, typeName, typeWeapons = 0x249, 0x20, 0x1EE

// UnitTypes lists the types that the battle has.
func (g *Game) UnitTypes() []UnitType {
	records := g.records(g.state(typeArray), g.state(typeCount), typeSize)
	var types []UnitType
	// The first record stands for no unit.
	for i := 1; i < len(records); i++ {
		r := records[i]
		t := UnitType{Name: r.text(typeName, 32), Title: r.text(0, 32), Health: int(int32(r.u32(0x1FA)))}
		for slot := range t.Weapons {
			t.Weapons[slot] = g.memory.name(r.u32(typeWeapons + 4*slot))
		}
		for _, product := range g.records(r.u32(0x156), r.u32(0x152), 2) {
			if index := int(product.u16(0)); index < len(records) {
				t.Products = append(t.Products, records[index].text(typeName, 32))
			}
		}
		types = append(types, t)
	}
	return types
}

const unitSize = 0x118

// Unit is a living unit.
type Unit struct {
	// Slot tells it from the others for as long as it lives.
	Slot int
	// Player counts from 0, which is the human in a mission.
	Player   int
	Type     string
	Position fixed.Vector
	// Pitch is positive with the nose down.
	Heading, Pitch, Roll fixed.Angle
	Health               int
	// Reloading tells of each weapon that it has fired, and may not yet again.
	Reloading [3]bool
}

// Units lists the units of all players. The game runs on meanwhile: compare [Game.Tick] before and after to catch one step.
func (g *Game) Units() []Unit {
	const alive = 1 << 28
	first := g.state(firstUnit)
	var units []Unit
	for slot, r := range g.records(first, (g.state(lastUnit)-first)/unitSize+1, unitSize) {
		if r.u32(0x110)&alive != 0 {
			units = append(units, Unit{
				Slot: slot, Player: int(r[0xFF]), Type: g.memory.name(r.u32(0x92) + typeName),
				Position: r.position(0x6A), Health: int(int16(r.u16(0x108))),
				Roll: fixed.Angle(r.u16(0x64)), Heading: fixed.Angle(r.u16(0x66)), Pitch: fixed.Angle(r.u16(0x68)),
				Reloading: [3]bool{r.u16(0x18) != 0, r.u16(0x34) != 0, r.u16(0x50) != 0},
			})
		}
	}
	return units
}

// Pieces returns how the pieces of the unit in a slot stand.
func (g *Game) Pieces(slot int) []vm.Piece {
	const unitsModel, firstPiece, size, pieceName = 0x9E, 0x22, 0x36, 0x1C
	m := g.memory
	model := m.u32(g.state(firstUnit) + uint32(slot)*unitSize + unitsModel)
	var pieces []vm.Piece
	for _, r := range g.records(model+firstPiece, m.u32(model), size) {
		p := vm.Piece{Name: m.name(m.u32(r.u32(0) + pieceName)), Visible: r[0x28]&1 != 0}
		for axis := range p.Position {
			p.Position[axis], p.Angle[axis] = int32(r.u32(4+4*axis)), int32(r.u16(0x10+2*axis))
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// Shot is a projectile in flight.
type Shot struct {
	// Weapon is the name of its weapon's section.
	Weapon   string
	Position fixed.Vector
	// From is the slot of the unit that fired it, or 0.
	From int
}

// Shots lists the projectiles.
func (g *Game) Shots() []Shot {
	var shots []Shot
	first := g.state(firstUnit)
	for _, r := range g.records(g.state(shotArray), g.state(shotCount), 0x6B) {
		from := (max(r.u32(0x52), first) - first) / unitSize
		shots = append(shots, Shot{Weapon: g.memory.name(r.u32(0)), Position: r.position(4), From: int(from)})
	}
	return shots
}

func (b block) position(at int) fixed.Vector {
	number := func(at int) fixed.Number { return fixed.Number(int32(b.u32(at))) }
	return fixed.Vector{X: number(at), Y: number(at + 4), Z: number(at + 8)}
}
