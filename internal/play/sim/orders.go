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
	// Advance attacks one near enemy after another, wherever they are. It is a mission's order to attack a type of unit.
	Advance OrderKind = "advance"
	// Build makes Product, at the target's point unless the unit is a factory.
	Build OrderKind = "build"
	// Assist works on the target, a unit that is not finished.
	Assist OrderKind = "assist"
)

// Order is one entry of a unit's queue.
type Order struct {
	Kind    OrderKind
	Target  Target
	Product *UnitType

	// An attack of the unit's own accord ends when it is as far as leash from post, unless that is 0.
	post  fixed.Vector
	leash fixed.Number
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
		switch slot := u.firstWeapon(); {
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
	u.flight.sortie = sortie{idle: true, stopped: true}
}

func (u *Unit) endOrder() {
	u.endAttack()
	u.endJob()
	u.nextLook = 0
}

// followOrders works on the first order. One that comes to the front meanwhile starts in the same tick.
func (u *Unit) followOrders() {
	if len(u.Orders) == 0 {
		u.standBy()
	}
	const mostAtOnce = 3
	for range mostAtOnce {
		if len(u.Orders) == 0 {
			return
		}
		o := u.Orders[0]
		if !u.follow(o) {
			u.Orders = u.Orders[1:]
			u.endOrder()
			if o.Kind == Patrol {
				u.Orders = append(u.Orders, o)
			}
		} else if u.Orders[0] == o {
			return
		}
	}
}

// follow reports whether an order goes on.
func (u *Unit) follow(o Order) bool {
	switch o.Kind {
	case Move:
		return u.goTo(o.Target.Place())
	case Attack:
		return u.attack(o)
	case seek:
		return u.seekAround(o.Target.Point)
	case Patrol:
		if u.Type.Flies {
			return u.lookOut() || u.flyThrough(o.Target.Place())
		}
		return u.lookOut() || u.goTo(o.Target.Place())
	case Advance:
		u.advance()
		return true
	}
	return u.build(o)
}

// interrupt puts orders before those that the unit has.
func (u *Unit) interrupt(orders ...Order) {
	u.endOrder()
	u.Orders = slices.Insert(u.Orders, 0, orders...)
}

func (u *Unit) standBy() {
	if u.Type.Flies && u.Type.Moves() {
		u.standByAloft()
		return
	}
	u.halt()
	u.closeFactory()
	if u.Type.standsBy {
		u.lookOut()
	}
}

// lookOut has the unit go for an enemy in its sight now and then, and reports whether it does.
func (u *Unit) lookOut() bool {
	if u.world.Ticks < u.nextLook || u.Type.Info.StandingFireOrder < fireAtWill {
		return false
	}
	u.nextLook = u.world.soon()
	enemy := u.choose(0, u.Type.sight, u.wouldChase)
	return enemy.Set && u.engage(enemy.Unit)
}

// wouldChase reports whether the unit attacks an enemy of its own accord. Its first weapon must reach that already.
func (u *Unit) wouldChase(enemy *Unit) bool {
	t := u.Type
	if !t.Moves() || slices.Contains(enemy.Type.categories, t.noChase) || u.bombsAircraft(At(enemy)) {
		return false
	}
	return t.Info.Kamikaze || t.Weapons[0] != nil && u.canShoot(t.Weapons[0], At(enemy))
}

// engage starts an attack if the standing move order allows it. A unit that only manoeuvres comes back afterwards.
func (u *Unit) engage(enemy *Unit) bool {
	switch u.Type.Info.StandingMoveOrder {
	case holdPosition:
		return false
	case manoeuvre:
		attack := Order{Kind: Attack, Target: At(enemy), post: u.At, leash: small(u.Type.Info.ManeuverLeashLength)}
		u.interrupt(attack, Order{Kind: Move, Target: AtPoint(u.At)})
	default:
		u.interrupt(Order{Kind: Attack, Target: At(enemy)})
	}
	return true
}

// advance waits for up to three seconds, and then attacks an enemy that seems the nearest: each squared distance is cut by up to half.
// Since it is not told a type, it leaves bad targets for last, and passes over those that it cannot attack.
func (u *Unit) advance() {
	const longestWait, lastResort = 3 * game.TicksPerSecond, 1 << 40
	w := u.world
	if u.nextLook == 0 {
		u.nextLook = w.Ticks + 1 + w.rand(longestWait)
	}
	if w.Ticks < u.nextLook {
		return
	}
	u.nextLook = 0
	var best *Unit
	var lowest int64
	for _, other := range w.Units {
		if other.Dead || other.Side == u.Side || !u.CanAttack(At(other)) {
			continue
		}
		score := squaredLevel(u.At, other.At) >> 16
		score -= w.rand64(score / 2)
		if slot := u.slotFor(At(other)); slot >= 0 && u.Type.isBadTarget(slot, other.Type) {
			score += lastResort
		}
		if best == nil || score <= lowest {
			best, lowest = other, score
		}
	}
	if best != nil {
		u.interrupt(Order{Kind: Attack, Target: At(best)})
	}
}
