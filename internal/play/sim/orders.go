package sim

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
)

// OrderKind says what a unit is to do.
type OrderKind string

// The kinds of order.
const (
	Move   OrderKind = "move"
	Attack OrderKind = "attack"
	// Patrol goes to a point, fighting on the way, and then joins the end of the queue.
	Patrol OrderKind = "patrol"
	// Advance goes for the nearest enemy anywhere, for as long as there is one.
	Advance OrderKind = "advance"
	// Build makes Product, at the target's point unless the unit is a factory.
	Build OrderKind = "build"
	// Assist works on the target, a unit that is not finished.
	Assist OrderKind = "assist"
)

// anywhere is farther than any map is long.
const anywhere = 50000 * fixed.One

// Order is one entry of a unit's queue.
type Order struct {
	Kind    OrderKind
	Target  Target
	Product *UnitType
}

// pursuit is what a unit is attacking.
type pursuit struct {
	quarry Target
	// ordered says that the user chose it. mainSlot is the weapon that the unit manoeuvres for, or -1.
	ordered  bool
	mainSlot int
	// standOff, unless 0, is how near it goes because its shots from farther do nothing.
	standOff        fixed.Number
	misses, lastHit int
}

// Order gives the unit an order, in place of those that it has or after them. A factory's always go after.
func (u *Unit) Order(o Order, queue bool) error {
	if err := u.refusal(o); err != nil {
		return err
	}
	const longestQueue = 1000
	switch {
	case !queue && (u.Type.Mobile || o.Kind != Build):
		u.Stop()
	case len(u.Orders) >= longestQueue:
		return fmt.Errorf("%s has %d orders, which is the limit", u.Type.Name, longestQueue)
	}
	patrols := slices.ContainsFunc(u.Orders, func(o Order) bool { return o.Kind == Patrol })
	u.Orders = append(u.Orders, o)
	if o.Kind == Patrol && !patrols {
		u.Orders = append(u.Orders, Order{Kind: Patrol, Target: AtPoint(u.At)})
	}
	return nil
}

func (u *Unit) refusal(o Order) error {
	t := u.Type
	switch o.Kind {
	case Move, Patrol:
		if !t.Mobile {
			return fmt.Errorf("%s is a building, and cannot move", t.Name)
		}
		if !t.Moves() {
			return fmt.Errorf("%s cannot move: %s", t.Name, t.Immobility())
		}
	case Attack:
		switch slot := slices.IndexFunc(t.Weapons[:], func(w *Weapon) bool { return w != nil }); {
		case o.Target.Unit == u:
			return fmt.Errorf("%s cannot attack itself", t.Name)
		case u.CanAttack(o.Target):
		case slot < 0:
			return fmt.Errorf("%s has no weapon", t.Name)
		case u.limit(t.Weapons[slot], o.Target) == Free:
			return fmt.Errorf("%s has no weapon that an order to attack would use", t.Name)
		default:
			return fmt.Errorf("%s cannot attack that with %s: %s", t.Name, t.Weapons[slot].Name, holdWords[u.limit(t.Weapons[slot], o.Target)])
		}
	case Build, Assist:
		return u.refusalToBuild(o)
	case Advance:
	default:
		return fmt.Errorf("there is no order %q", o.Kind)
	}
	return nil
}

// Stop drops all the unit's orders.
func (u *Unit) Stop() {
	u.Orders = nil
	u.endOrder()
}

func (u *Unit) endOrder() {
	u.halt()
	u.pursue(Target{}, false)
	u.endJob()
}

func (u *Unit) followOrders() {
	if len(u.Orders) == 0 {
		u.standBy()
		return
	}
	o := u.Orders[0]
	goesOn := true
	switch o.Kind {
	case Move:
		goesOn = u.goTo(o.Target.Place())
	case Attack:
		u.pursue(o.Target, true)
		goesOn = u.attack()
	case Patrol:
		if !u.hunt(u.lookout()) {
			goesOn = u.goTo(o.Target.Place())
		}
	case Advance:
		if !u.hunt(anywhere) {
			u.halt()
		}
	case Build, Assist:
		goesOn = u.build(o)
	}
	if goesOn {
		return
	}
	u.Orders = u.Orders[1:]
	u.endOrder()
	if o.Kind == Patrol {
		u.Orders = append(u.Orders, o)
	}
}

// lookout is how far a unit sees enemies that it would go for.
func (u *Unit) lookout() fixed.Number {
	reach := u.Type.sight
	for _, weapon := range u.Type.Weapons {
		if weapon != nil && weapon.aiming != byDropping {
			reach = max(reach, weapon.Range)
		}
	}
	return reach
}

// standBy has a unit with no orders hold its place. It still turns for a weapon that has no turret.
func (u *Unit) standBy() {
	u.halt()
	u.closeFactory()
	if u.Type.Flies || !u.Type.Moves() {
		return
	}
	for slot, weapon := range u.Type.Weapons {
		if arm := &u.Arms[slot]; weapon != nil && arm.Target.Set && weapon.aiming == byHull {
			u.face(arm.Target.Place())
			return
		}
	}
}

// hunt attacks the nearest enemy within reach, and reports whether there is one.
func (u *Unit) hunt(reach fixed.Number) bool {
	// An aircraft would never finish a run if it took whatever is nearest at each moment.
	lost := u.quarry.Set && u.quarry.gone()
	if lost || u.looksNow() && (!u.Type.Flies || !u.quarry.Set) {
		good := func(other *Unit) bool {
			slot := u.slotFor(At(other))
			return slot >= 0 && !u.Type.isBadTarget(slot, other.Type)
		}
		enemy := u.nearestEnemy(reach, good)
		if enemy == nil {
			enemy = u.nearestEnemy(reach, func(other *Unit) bool { return u.CanAttack(At(other)) })
		}
		u.pursue(Target{Set: enemy != nil, Unit: enemy}, false)
	}
	if u.attack() {
		return true
	}
	u.pursue(Target{}, false)
	return false
}

func (u *Unit) pursue(t Target, ordered bool) {
	if u.quarry == t && u.ordered == ordered {
		return
	}
	if !u.quarry.Set || u.quarry.gone() {
		u.standOff, u.misses, u.lastHit = 0, 0, u.world.Ticks
	}
	u.quarry, u.ordered, u.mainSlot = t, ordered, -1
	u.flight.leaving, u.flight.turnAt = false, fixed.Vector{}
}

// attack manoeuvres against the quarry, and reports whether that is still there to be attacked.
func (u *Unit) attack() bool {
	if u.quarry.gone() {
		return false
	}
	place := u.quarry.Place()
	u.mainSlot = u.slotFor(u.quarry)
	if u.Type.Info.Kamikaze {
		if within(u.At, place, max(u.Type.kamikazeRange, u.touching(u.quarry.Unit))) {
			u.SelfDestruct()
		} else if u.Type.Moves() {
			u.goTo(place)
		}
		return true
	}
	if u.mainSlot < 0 {
		return false
	}
	weapon := u.Type.Weapons[u.mainSlot]
	switch {
	case !u.Type.Moves():
	case u.Type.Flies:
		u.strafe(u.quarry, weapon)
	case !within(u.At, place, u.firingDistance(weapon)):
		// The way that was shut may have opened.
		if !u.goTo(place) && (u.world.Ticks+u.phase)%(5*game.TicksPerSecond) == 0 {
			u.halt()
		}
	case weapon.aiming == byHull:
		u.face(place)
	default:
		u.halt()
	}
	return true
}

// touching is the distance at which the unit is as near to another as it can count on getting.
func (u *Unit) touching(other *Unit) fixed.Number {
	if other == nil {
		return u.reach
	}
	return u.reach + other.reach
}

// firingDistance is the weapon's range, or less once it is clear that shots from there do nothing.
func (u *Unit) firingDistance(weapon *Weapon) fixed.Number {
	const enoughShots, enoughTime = 3, 10 * game.TicksPerSecond
	futile := u.quarry.Unit != nil && u.misses >= enoughShots && u.world.Ticks-u.lastHit > enoughTime+enoughShots*weapon.reload
	distance := weapon.Range
	if u.standOff != 0 {
		distance = min(distance, u.standOff)
	}
	if futile || u.Arms[u.mainSlot].Hold == NoArc && within(u.At, u.quarry.Place(), distance) {
		share := fixed.One * 95 / 100
		if futile {
			share = fixed.One * 2 / 3
		}
		u.standOff = max(u.quarry.Place().Sub(u.At).Level().Mul(share), u.touching(u.quarry.Unit))
		u.misses, u.lastHit = 0, u.world.Ticks
	}
	return distance
}
