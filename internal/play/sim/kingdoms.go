package sim

import (
	"cmp"
	"errors"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/vm"
)

// What is here follows from how real scripts use the calls and ports. It serves the stage alone.

// ErrKingdoms is the error for anything more than the stage.
var ErrKingdoms = errors.New("the rules of play of TA: Kingdoms are not known, so its units cannot fight here; a unit's stage in the studio runs its script")

const kingdomsAim = "AimWeapon"

// kingdomsWeapons reads the sections of a unit's own file. Each shot is shown flying straight.
func (l *Library) kingdomsWeapons(unit *catalog.Def) (weapons [Slots]*Weapon) {
	for slot := range weapons {
		d := l.Catalog.Wielded(l.Catalog.WeaponName(unit, slot))
		if d == nil {
			continue
		}
		w := newWeapon(d)
		w.Name = cmp.Or(d.Title(), d.Section.Name)
		w.aiming, w.motion, w.area = byKingdoms, straight, 0
		weapons[slot] = w
	}
	return weapons
}

func (u *Unit) fireInKingdoms(slot int) Hold {
	arm := &u.Arms[slot]
	to := arm.Target.Place().Sub(u.At)
	if arm.aim == nil {
		call, err := u.Machine.Start(kingdomsAim, int32(Bearing(to)-u.Heading), int32(elevation(to)), int32(slot))
		switch {
		case errors.Is(err, vm.ErrNoFunction):
			return NoAimFunction
		case err != nil:
			return NoThread
		}
		arm.aim = &aim{call: call, since: u.world.Ticks}
	}
	switch a := arm.aim; {
	case a.aborted:
		return AimRefused
	case !a.ready:
		return Aiming
	case !a.fired:
		if hold := u.readiness(slot); hold != Free {
			return hold
		}
		a.fired = true
		u.start("FireWeapon", int32(slot))
		return NotLaunched
	case !a.launching:
		return NotLaunched
	}
	cells, err := u.Machine.Query("QueryWeapon", 0, int32(slot))
	u.check(err)
	from := u.PieceAt(int(cells[0]))
	to = arm.Target.Place().Sub(from)
	u.world.launch(u, u.Type.Weapons[slot], from, shot{heading: Bearing(to), pitch: elevation(to)})
	arm.aim = &aim{ready: true, since: u.world.Ticks}
	arm.Shots++
	if u.stage != nil {
		u.stage.triggered[slot] = false
	}
	return Free
}

func (u *Unit) kingdomsPort(port int32) int32 {
	switch std.NameOf(std.KingdomsPorts, port) {
	case "CURRENT_SPEED":
		return int32(100 * u.Speed / max(u.Type.topSpeed, 1))
	case "IN_WATER":
		return bytecode.Truth(u.world.heightAt(u.At) < u.world.sea)
	}
	return 0
}

func (u *Unit) setKingdomsPort(port, value int32) {
	name := std.NameOf(std.KingdomsPorts, port)
	if name == "FINISHED_DYING" || name == "MAGIC_DEATH" {
		u.finishedDying = true
	}
	if value < 0 || value >= Slots || u.Arms[value].aim == nil {
		return
	}
	switch a := u.Arms[value].aim; name {
	case "WEAPON_READY":
		a.ready, a.aborted = true, false
	case "WEAPON_AIM_ABORTED":
		a.aborted = !a.ready
	case "WEAPON_LAUNCH_NOW":
		a.launching = true
	}
}
