package sim

import (
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/vm"
)

// host is the world as a unit's script sees it. The bits and the arithmetic are those of a unit that stands alone.
type host struct {
	*vm.Unit
	unit *Unit
}

// startScript gives the unit a new machine, and makes the calls that the game makes of a new unit.
func (u *Unit) startScript() {
	t := u.Type
	u.host = &host{Unit: vm.NewUnit(t.Script, u.world.random.Uint64()), unit: u}
	u.Machine = vm.New(t.Script, u.host)
	u.host.Machine = u.Machine
	u.host.Locate = func(piece int) [3]int32 {
		at := u.PieceAt(piece)
		return [3]int32{int32(at.X), int32(at.Y), int32(at.Z)}
	}
	for i, piece := range t.inModel {
		u.Machine.Pieces[i].Visible = script.StartsVisible(t.Shape.Model, piece)
	}
	u.Fault, u.band, u.medium = nil, 0, 0
	if u.world.Prepare != nil {
		u.world.Prepare(u)
	}
	u.check(u.Machine.Create())

	longest := 0
	for slot, weapon := range t.Weapons {
		u.Arms[slot].aim = nil
		if weapon != nil {
			longest = max(longest, weapon.reload)
		}
		if weapon != nil && weapon.lobs() {
			u.measureBarrel(slot)
		}
	}
	u.start("SetMaxReloadTime", int32(longest*1000/game.TicksPerSecond))
	if t.economy.extracts > 0 {
		u.start("SetSpeed", int32(u.metalBelow))
	}
	u.tellOfWind()
	u.announceMedium()
}

// check takes note of a fault of the script. The game would end; here the unit goes on without its script.
func (u *Unit) check(err error) {
	if err == nil || u.Fault != nil {
		return
	}
	if u.Fault = u.Machine.Fault(); u.Fault != nil {
		u.world.Faulted = true
		u.world.notef("%s's script stops in %s: %s", u.Type.Name, u.Fault.Function, u.Fault.Cause)
	}
}

// start calls a function as the game does, which skips one that is missing or finds no thread.
func (u *Unit) start(function string, arguments ...int32) {
	_, _ = u.Machine.Start(function, arguments...)
}

// startNow is start for the calls that run before the script's next turn.
func (u *Unit) startNow(function string, arguments ...int32) {
	if _, err := u.Machine.Start(function, arguments...); err == nil {
		u.check(u.Machine.Settle())
	}
}

// askPiece asks the script for a piece.
func (u *Unit) askPiece(function string, otherwise int32) int {
	cells, err := u.Machine.Query(function, otherwise)
	u.check(err)
	return int(cells[0])
}

// Port returns what the script reads from a port, with no arguments.
func (u *Unit) Port(port int32) int32 { return u.host.Get(port, [bytecode.PortArguments]int32{}) }

// IsOn reports whether the unit is activated.
func (u *Unit) IsOn() bool { return u.bit(std.Activation) }

func (u *Unit) bit(port int32) bool {
	return u.host.Unit.Get(port, [bytecode.PortArguments]int32{}) != 0
}

// Switch turns the unit on or off.
func (u *Unit) Switch(on bool) { u.host.Set(std.Activation, bytecode.Truth(on)) }

func (h *host) Get(port int32, arguments [bytecode.PortArguments]int32) int32 {
	u := h.unit
	switch port {
	case std.StandingMoveOrders:
		return int32(u.Type.Info.StandingMoveOrder)
	case std.StandingFireOrders:
		return int32(u.Type.Info.StandingFireOrder)
	case std.Health:
		return int32(max(0, u.healthPercent()))
	case std.BuildPercentLeft:
		return int32(u.percentLeft())
	case std.GroundHeight:
		x, z := vm.UnpackXZ(arguments[0])
		return int32(u.world.heightAt(fixed.Vector{X: fixed.Number(x), Z: fixed.Number(z)}))
	case std.UnitXZ, std.UnitY, std.UnitHeight:
		return placePort(port, u.world.Find(int(arguments[0])))
	}
	switch {
	case port <= std.LastPort:
		h.Heading = int32(u.Heading)
		return h.Unit.Get(port, arguments)
	case u.world.Library.Kingdoms:
		return u.kingdomsPort(port)
	case u.world.Library.patched:
		return u.patchedPort(port, u.world.Find(int(arguments[0])))
	}
	return 0
}

func placePort(port int32, of *Unit) int32 {
	switch {
	case of == nil:
		return 0
	case port == std.UnitXZ:
		return vm.PackXZ(int32(of.At.X), int32(of.At.Z))
	case port == std.UnitY:
		return int32(of.At.Y)
	}
	return int32(of.Type.Shape.Top)
}

// patchedPort reads a port that patched engines add. other is the unit that its argument names, or nil.
func (u *Unit) patchedPort(port int32, other *Unit) int32 {
	switch name := std.NameOf(std.PatchedPorts, port); {
	case name == "VETERAN_LEVEL":
		const perKill = 100
		return int32(u.Kills * perKill)
	case name == "MIN_ID":
		return 1
	case name == "MAX_ID":
		return int32(len(u.world.byID))
	case name == "MY_ID":
		return int32(u.ID)
	case other == nil:
	case name == "UNIT_TEAM":
		return int32(other.Side)
	case name == "UNIT_BUILD_PERCENT_LEFT":
		return int32(other.percentLeft())
	case name == "UNIT_ALLIED":
		return bytecode.Truth(other.Side == u.Side)
	case name == "UNIT_IS_ON_THIS_COMP":
		return 1
	}
	return 0
}

func (h *host) Set(port, value int32) {
	u := h.unit
	switch {
	case port > std.LastPort:
		if u.world.Library.Kingdoms {
			u.setKingdomsPort(port, value)
		}
	case port == std.YardOpen && !u.world.moveYard(u, value != 0):
	default:
		h.Unit.Set(port, value)
	}
}

func (h *host) EmitSFX(piece int, effect int32) { h.show(Emitted, piece, effect) }

func (h *host) Explode(piece int, flags int32) { h.show(Exploded, piece, flags) }

func (h *host) show(kind EventKind, piece int, value int32) {
	if u := h.unit; u.world.Watch != nil {
		u.world.Watch(Event{Kind: kind, At: u.PieceAt(piece), Unit: u, Piece: u.Type.modelPiece(piece), Value: value})
	}
}

func (h *host) PlaySound(name string, _ int32) {
	h.unit.world.emit(Event{Kind: Sounded, At: h.unit.At, Unit: h.unit, Name: name})
}
