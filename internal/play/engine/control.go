package engine

import (
	"image"
	"image/color"
)

// More offsets in the game's state.
const (
	mapSize      = 0x1422B
	viewSize     = 0x37E37
	viewCorner   = 0x1431F
	viewGoal     = 0x14327
	screenBuffer = 0x37E1B
	shownUnit    = 0x37E9C
	panelFlags   = 0x37EBE
)

// LookAt moves the view's top left corner as near to a place in pixels as leaves the whole view on the map.
func (g *Game) LookAt(corner image.Point) {
	corner.X = max(0, min(corner.X, int(g.state(mapSize))-int(g.state(viewSize))))
	corner.Y = max(0, min(corner.Y, int(g.state(mapSize+4))-int(g.state(viewSize+4))))
	state := g.memory.u32(statePointer)
	for _, offset := range []uint32{viewGoal, viewCorner} {
		g.memory.setU32(state+offset, uint32(corner.X))
		g.memory.setU32(state+offset+4, uint32(corner.Y))
	}
}

// Select marks the unit in a slot as selected or not, and has the game open the panel for the selection.
func (g *Game) Select(slot int, selected bool) {
	const flags, isSelected, isStale = 0x110, 0x10, 0x10
	m, state := g.memory, g.memory.u32(statePointer)
	unit := g.state(firstUnit) + uint32(slot)*unitSize
	mark := m.block(unit+flags, 1)
	mark[0] &^= isSelected
	if selected {
		mark[0] |= isSelected
	}
	stale := m.block(state+panelFlags, 1)
	stale[0] |= isStale
	// A game that takes no write shows no other panel, which the caller sees.
	_ = m.space.write(unit+flags, mark)
	m.setU16(state+shownUnit, 0)
	_ = m.space.write(state+panelFlags, stale)
}

// Page returns the build page that the panel shows for the unit in a slot, from 1. It is 0 for its orders, and −1 if the panel is not that unit's.
func (g *Game) Page(slot int) int {
	const flags, building, shift = 0x110, 1 << 22, 23
	bits := g.memory.u32(g.state(firstUnit) + uint32(slot)*unitSize + flags)
	switch {
	case int(g.memory.block(g.memory.u32(statePointer)+shownUnit, 2).u16(0)) != slot:
		return -1
	case bits&building == 0:
		return 0
	}
	return int(bits >> shift & 7)
}

// LoadBlanks makes every unit's weapons fire at no cost, with no stock or missile to wait for, and if unbidden with no order.
// They and the unit's own blasts then do a default damage of 1 at most, so that its neighbours live.
func (g *Game) LoadBlanks(unbidden bool) {
	const explodeAs, selfDestructAs = 0x220, 0x224
	const energyPerShot, metalPerShot, damage, flags = 0xC0, 0xC4, 0xD4, 0x111
	const commandFire, stockpile, interceptor = 1 << 26, 1 << 28, 1 << 30
	m, waits := g.memory, uint32(stockpile|interceptor)
	if unbidden {
		waits |= commandFire
	}
	for _, r := range g.records(g.state(typeArray), g.state(typeCount), typeSize) {
		for _, at := range []int{typeWeapons, typeWeapons + 4, typeWeapons + 8, explodeAs, selfDestructAs} {
			if weapon := r.u32(at); weapon != 0 {
				m.setU32(weapon+energyPerShot, 0)
				m.setU32(weapon+metalPerShot, 0)
				m.setU32(weapon+flags, m.u32(weapon+flags)&^waits)
				m.setU16(weapon+damage, min(1, m.block(weapon+damage, 2).u16(0)))
			}
		}
	}
}

// Frame returns what the game has last drawn, or nil if that cannot be read.
func (g *Game) Frame(colors color.Palette) *image.Paletted {
	const largest = 8192
	head := g.memory.block(g.state(screenBuffer), 16)
	width, height, stride := head.u32(0), head.u32(4), head.u32(8)
	if width == 0 || height == 0 || width > stride || stride > largest || height > largest {
		return nil
	}
	pixels := g.memory.block(head.u32(12), int(stride*height))
	return &image.Paletted{Pix: pixels, Stride: int(stride), Rect: image.Rect(0, 0, int(width), int(height)), Palette: colors}
}
