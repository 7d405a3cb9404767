package sim

import (
	"fmt"

	"github.com/hapi/hapi/internal/game"
)

// Hold is a reason why a weapon is not firing.
type Hold int

// The reasons. [Unit.Why] puts them into words.
const (
	NoTarget Hold = iota
	Free
	NeverFires
	NoAimFunction
	NoThread
	Aiming
	AimEnded
	AimRefused
	Drifted
	NoArc
	TooLow
	NotFacing
	NotLevel
	OutOfRange
	Reloading
	NoRound
	NoMetal
	NoEnergy
	SkyFull
	Trained
	NeedsAir
	NeedsWater
	TargetSubmerged
	Submerged
	NotLaunched
)

var holdWords = map[Hold]string{
	Free:            "firing",
	NeverFires:      "it can never fire: it needs turret with lineofsight or ballistic, or else vlaunch, lineofsight, selfprop or dropped",
	NoThread:        "all 8 of the script's threads were busy when it was to aim, and the game does not try again until it has been without a target",
	Drifted:         "the target has moved beyond its tolerance, so it aims again",
	NoArc:           "no arc of 45° or less reaches the target at its weaponvelocity",
	TooLow:          "the arc to the target starts below its minbarrelangle",
	NotFacing:       "it has no turret, and the hull does not face the target within its tolerance",
	NotLevel:        "it has no turret, and the target is too far above or below the hull for its tolerance",
	OutOfRange:      "the target is out of range",
	Reloading:       "reloading",
	NoRound:         "its round is still being made",
	NoMetal:         "its side lacks the metal for a shot",
	NoEnergy:        "its side lacks the energy for a shot",
	SkyFull:         "300 shots are in flight, which is the game's limit",
	Trained:         "aimed, and ready to fire",
	NeedsAir:        "it is a toairweapon, and the target is not flying",
	NeedsWater:      "it is a waterweapon, and the target is not in the water",
	TargetSubmerged: "the target is under water, and it is no waterweapon",
	Submerged:       "its unit is under water, and it is no waterweapon",
	NotLaunched:     "FireWeapon has not set WEAPON_LAUNCH_NOW",
}

// Usual reports whether a weapon in good order passes through the state in the course of a fight.
func (h Hold) Usual() bool {
	switch h {
	case NoTarget, Free, Aiming, Drifted, NotFacing, OutOfRange, Reloading, Trained, NotLaunched:
		return true
	}
	return false
}

// Stuck reports whether a weapon is held by something that waiting is not likely to mend.
func (u *Unit) Stuck(slot int) bool {
	const patience = 10 * game.TicksPerSecond
	arm := &u.Arms[slot]
	if arm.Hold == NotFacing && !u.Type.Flies && !u.course.hasGoal && u.stage == nil {
		return true
	}
	return u.Fault != nil || !arm.Hold.Usual() || arm.aim != nil && arm.Hold == Aiming && u.world.Ticks-arm.aim.since > patience
}

// Trouble is [Unit.Why] for a weapon that is held by more than the course of a fight, and otherwise "".
func (u *Unit) Trouble(slot int) string {
	if u.Stuck(slot) {
		return u.Why(slot)
	}
	if u.Arms[slot].Hold != NoTarget || !u.active() {
		return ""
	}
	weapon := u.Type.Weapons[slot]
	if weapon.Info.Interceptor || weapon.Info.CommandFire && u.mainSlot >= 0 && u.mainSlot != slot {
		return u.Why(slot)
	}
	if enemy := u.nearestEnemy(); enemy != nil {
		if hold := u.bar(weapon, At(enemy)); !hold.Usual() {
			return holdWords[hold]
		}
	}
	return ""
}

// Silence says what came nearest to a shot of a weapon that has no [Unit.Trouble], or is empty if nothing did.
func (u *Unit) Silence(slot int) string {
	switch hold := u.Arms[slot].lastHold; {
	case hold == Aiming:
		return "the fight ended, or its unit died, before " + callsOf[slot].aim + " returned"
	case holdWords[hold] != "":
		return "when it last had a target, " + holdWords[hold]
	case !u.active():
		return ""
	}
	if why := u.whyNoTarget(slot); why != aboutToChoose && why != noneInRange {
		return why
	}
	return ""
}

const aboutToChoose, noneInRange = "about to choose a target", "no enemy is in range"

// Why says what a weapon is doing, or why it is not firing.
func (u *Unit) Why(slot int) string {
	arm, function := &u.Arms[slot], callsOf[slot].aim
	kingdoms := u.Type.Weapons[slot].aiming == byKingdoms
	if kingdoms {
		function = kingdomsAim
	}
	switch {
	case u.Dead:
		return "its unit is dead"
	case !u.Finished():
		return "its unit is not finished"
	case u.Paralysed():
		return "its unit is paralysed"
	case u.Fault != nil && arm.Hold != Free && arm.Hold != Reloading:
		return "the script has stopped: " + u.Fault.Cause
	case arm.Hold == NoTarget:
		return u.whyNoTarget(slot)
	case arm.Hold == NoAimFunction:
		return "the script has no " + function + ", in that letter case"
	case arm.Hold == AimEnded:
		return function + " was ended, as by a signal, before it returned, and the game goes on waiting for it"
	case arm.Hold == AimRefused && kingdoms:
		return function + " has set WEAPON_AIM_ABORTED"
	case arm.Hold == AimRefused:
		return function + " returned 0; it must return 1 for the weapon to fire"
	case arm.Hold == Aiming && kingdoms:
		return function + " has not set WEAPON_READY"
	case arm.Hold == Aiming && u.Stuck(slot):
		return function + " has not returned in over 10 s"
	case arm.Hold == Aiming:
		return "waiting for " + function + " to return"
	}
	return holdWords[arm.Hold]
}

func (u *Unit) whyNoTarget(slot int) string {
	weapon := u.Type.Weapons[slot]
	switch {
	case u.stage != nil:
		return "it has no target"
	case weapon.Info.Interceptor:
		return "it is an interceptor, and those are not modelled"
	case weapon.Info.CommandFire && u.Type.Info.CanDGun:
		return "it is a D-gun, which only the stage fires"
	}
	if u.quarry.Set {
		if hold := u.bar(weapon, u.quarry); hold != Free {
			return holdWords[hold]
		}
	}
	switch {
	case weapon.Info.CommandFire || weapon.aiming == byDropping:
		return "it fires only on an order to attack"
	case u.Type.Info.StandingFireOrder < fireAtWill:
		return fmt.Sprintf("its unit's StandingFireOrder is %d, so it does not look for targets", u.Type.Info.StandingFireOrder)
	}
	for _, other := range u.world.Units {
		if other.Side == u.Side || !within(u.At, other.At, weapon.Range) {
			continue
		}
		if hold := u.bar(weapon, At(other)); hold != Free {
			return holdWords[hold]
		}
		if !u.minds(other) {
			return other.Type.Name + " is in range, but lacks ShootMe"
		}
		return aboutToChoose
	}
	return noneInRange
}
