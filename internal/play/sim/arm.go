package sim

import (
	"errors"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/vm"
)

// Arm is a weapon as one unit carries it.
type Arm struct {
	Target Target
	// Hold is what kept it from firing at its last turn.
	Hold Hold
	// lastHold is what did so when it last had a target.
	lastHold Hold
	// Shots counts the times that it has fired, a burst as one.
	Shots int

	// taken is set while an order directs it. Otherwise it chooses its own targets.
	taken  bool
	reload int
	aim    *aim
	// barrel is how far its muzzle was from its pivot when the script began.
	barrel fixed.Number
	// rounds is the stock of a stockpile weapon, and roundWork the ticks spent on the next.
	rounds, roundWork int
}

// aim is a call of the script's aiming function.
type aim struct {
	call           *vm.Call    // nil if the script had no thread for it
	heading, pitch fixed.Angle // as the script got them
	since          int
	// These are the steps of the handshake in Kingdoms, whose answers come through ports.
	ready, aborted, fired, launching bool
}

// burst is the shots that are still to leave along one aim.
type burst struct {
	weapon *Weapon
	// piece is the muzzle, and due the tick of the next shot.
	piece, left, due int
	from             fixed.Vector
	shot             shot
}

// shot is an aim that has been solved.
type shot struct {
	heading, pitch fixed.Angle // in the world; up is positive
	point          fixed.Vector
	barrel         fixed.Number
	target         *Unit
}

// calls are the names of one weapon's functions.
type calls struct{ aim, aimFrom, query, fire string }

var callsOf = func() (all [Slots]calls) {
	for slot, name := range std.Weapons {
		all[slot] = calls{aim: "Aim" + name, aimFrom: "AimFrom" + name, query: "Query" + name, fire: "Fire" + name}
	}
	return all
}()

func (u *Unit) runWeapons() {
	for slot, weapon := range u.Type.Weapons {
		if weapon == nil {
			continue
		}
		arm := &u.Arms[slot]
		arm.reload = max(0, arm.reload-1)
		u.stockUp(slot)
		if arm.Target.gone() {
			u.setTarget(slot, Target{})
			arm.aim = nil
		}
		if arm.Hold = u.tryToFire(slot); arm.Hold != NoTarget {
			arm.lastHold = arm.Hold
		}
	}
}

// tryToFire takes a weapon as far toward a shot as it can go in this tick.
func (u *Unit) tryToFire(slot int) Hold {
	arm, weapon := &u.Arms[slot], u.Type.Weapons[slot]
	switch {
	case weapon.aiming == neverAims:
		return NeverFires
	case !arm.Target.Set:
		return NoTarget
	case weapon.aiming == byKingdoms:
		return u.fireInKingdoms(slot)
	}
	aimed := Free
	if weapon.aiming == byTurret || weapon.aiming == byLaunch {
		aimed = u.awaitAim(slot)
	}
	// An order hears that the target is out of reach as soon as the weapon is loaded, aimed or not.
	if arm.reload == 0 && u.stage == nil {
		if hold := u.reachOf(weapon, u.aimPoint(slot)); hold != Free {
			u.news |= outOfReach
			return hold
		}
	}
	if aimed != Free {
		return aimed
	}
	if hold := u.readiness(slot); hold != Free {
		return hold
	}
	s, hold := u.solve(slot)
	if hold != Free {
		arm.aim = nil
		u.news |= outOfReach
		return hold
	}
	if hold := u.alignment(slot, s); hold != Free {
		return hold
	}
	u.fire(slot, s)
	return Free
}

// awaitAim starts the script's aiming if it has not been, and says whether that is over. The game waits without end.
func (u *Unit) awaitAim(slot int) Hold {
	arm := &u.Arms[slot]
	if arm.aim == nil {
		if hold := u.startAim(slot); hold != Free {
			return hold
		}
	}
	switch call := arm.aim.call; {
	case call == nil:
		return NoThread
	case !call.Ended:
		return Aiming
	case !call.Returned:
		return AimEnded
	case call.Value == 0:
		return AimRefused
	}
	return Free
}

func (u *Unit) startAim(slot int) Hold {
	a := aim{since: u.world.Ticks}
	if u.Type.Weapons[slot].aiming != byLaunch {
		s, hold := u.solve(slot)
		if hold != Free {
			return hold
		}
		a.heading, a.pitch = s.heading-u.Heading, s.pitch
	}
	var err error
	a.call, err = u.Machine.Start(callsOf[slot].aim, int32(a.heading), int32(a.pitch))
	if errors.Is(err, vm.ErrNoFunction) {
		return NoAimFunction
	}
	u.Arms[slot].aim = &a
	return Free
}

// readiness checks all but the range and the angles.
func (u *Unit) readiness(slot int) Hold {
	arm, weapon := &u.Arms[slot], u.Type.Weapons[slot]
	switch {
	case arm.reload > 0:
		return Reloading
	case u.stage != nil && !u.stage.triggered[slot]:
		return Trained
	case weapon.Info.Stockpile && arm.rounds == 0:
		return NoRound
	case len(u.world.Projectiles)+len(u.bursts) >= mostProjectiles:
		return SkyFull
	case weapon.Info.Stockpile:
		return Free
	}
	switch resource, lacking := u.world.Sides[u.Side].lacks(weapon.cost); {
	case lacking && resource == Metal:
		return NoMetal
	case lacking:
		return NoEnergy
	}
	return Free
}

// muzzle returns where a weapon's next shot starts.
func (u *Unit) muzzle(slot int) fixed.Vector { return u.PieceAt(u.askPiece(callsOf[slot].query, 0)) }

// pivot returns the point from which a weapon's angles are measured.
func (u *Unit) pivot(slot int) fixed.Vector {
	if piece := u.askPiece(callsOf[slot].aimFrom, -1); piece >= 0 {
		return u.PieceAt(piece)
	}
	return u.muzzle(slot)
}

func (u *Unit) measureBarrel(slot int) {
	barrel := u.muzzle(slot).Sub(u.pivot(slot))
	// The game takes its reach to the south, with the unit facing as a new one does.
	_, south := (u.Heading - u.world.newHeading(u.Type)).Turn(barrel.X, barrel.Z)
	u.Arms[slot].barrel = max(0, south)
}

// solve works out the angles from a weapon to its target.
func (u *Unit) solve(slot int) (shot, Hold) {
	weapon, target := u.Type.Weapons[slot], u.Arms[slot].Target
	s := shot{point: u.aimPoint(slot), target: target.Unit, barrel: u.Arms[slot].barrel}
	to := s.point.Sub(u.pivot(slot))
	s.heading, s.pitch = Bearing(to), elevation(to)
	if !weapon.lobs() {
		return s, Free
	}
	var hold Hold
	s.pitch, hold = u.world.arc(weapon, to)
	return s, hold
}

// aimPoint returns the point at which a weapon aims.
func (u *Unit) aimPoint(slot int) fixed.Vector {
	target := u.Arms[slot].Target
	if target.Unit == nil {
		return target.Point
	}
	spot := target.Unit.sweetSpot()
	return spot.Add(u.lead(u.Type.Weapons[slot], target.Unit, spot.Sub(u.At)))
}

// reachOf says what keeps a weapon's shots from a point. It measures from the unit, and not from the gun.
func (u *Unit) reachOf(weapon *Weapon, p fixed.Vector) Hold {
	switch {
	case !within(u.At, p, weapon.Range):
		return OutOfRange
	case weapon.Info.WaterWeapon:
	case u.submerged():
		return Submerged
	case weapon.lobs():
		_, hold := u.world.arc(weapon, p.Sub(u.At))
		return hold
	}
	return Free
}

// arc returns the pitch at which the game lobs a shell at a point.
// It finds that from its cosine, so where the shell should go down it goes up by as much, and flies over.
func (w *World) arc(weapon *Weapon, to fixed.Vector) (fixed.Angle, Hold) {
	pitch, reaches := lowArc(weapon.speed, w.gravity, to.Level(), to.Y)
	switch {
	case !reaches || pitch.Size() > int(fixed.Eighth):
		return 0, NoArc
	case pitch.Size() <= weapon.lowestPitch:
		return 0, TooLow
	}
	return fixed.Angle(pitch.Size()), Free
}

// lowArc returns the lower of the two pitches at which a shell comes down on a point.
func lowArc(speed, gravity, distance, rise fixed.Number) (fixed.Angle, bool) {
	if gravity == 0 {
		return fixed.Atan2(rise, distance), speed > 0
	}
	// Each product is converted by itself, so that no processor fuses it with a sum.
	g, d := gravity.Float(), distance.Float()
	vv, gd := float64(speed.Float()*speed.Float()), float64(g*d)
	under := float64(vv*vv) - float64(gd*gd) - float64(2*g*rise.Float()*vv)
	if under < 0 || speed == 0 {
		return 0, false
	}
	return fixed.Atan2(fixed.Float(vv-math.Sqrt(under)), fixed.Float(gd)), true
}

// lead returns how far ahead of a target a veteran aims.
func (u *Unit) lead(weapon *Weapon, target *Unit, to fixed.Vector) fixed.Vector {
	const fewestKills, longest = 6, 30000 * fixed.One
	if u.Kills < fewestKills || weapon.speed == 0 {
		return fixed.Vector{}
	}
	return target.Velocity.Scale(min(to.Length().Div(weapon.speed)*4/5, longest))
}

// sweetSpot returns the point of the unit at which others aim. This is the game's for a unit that it has not drawn yet:
// only drawing moves and turns the piece's vertices into place.
func (u *Unit) sweetSpot() fixed.Vector {
	piece := u.Type.modelPiece(u.askPiece("SweetSpot", 0))
	if piece < 0 {
		return u.At
	}
	return u.At.Add(u.Type.Shape.centres[piece])
}

// tolerances returns how far off a weapon may be, in heading and in pitch.
func (u *Unit) tolerances(weapon *Weapon) (heading, pitch int) {
	const atRest, moving = 150, 2000
	switch {
	case weapon.Info.Tolerance == 0 && u.band == 0:
		return atRest, atRest
	case weapon.Info.Tolerance == 0:
		return moving, moving
	case weapon.Info.PitchTolerance == 0:
		return weapon.Info.Tolerance, weapon.Info.Tolerance
	}
	return weapon.Info.Tolerance, weapon.Info.PitchTolerance
}

// alignment checks a fresh solution against where the weapon points.
func (u *Unit) alignment(slot int, s shot) Hold {
	arm, weapon := &u.Arms[slot], u.Type.Weapons[slot]
	inHeading, inPitch := u.tolerances(weapon)
	switch weapon.aiming {
	case byTurret:
		if (s.heading-u.Heading-arm.aim.heading).Size() > inHeading || (s.pitch-arm.aim.pitch).Size() > inPitch {
			arm.aim = nil
			return Drifted
		}
	case byHull:
		if (s.heading - u.Heading).Size() > inHeading {
			return NotFacing
		}
		// The hull's pitch is positive with the nose down.
		if (s.pitch + u.Pitch).Size() > inPitch {
			return NotLevel
		}
	}
	return Free
}

func (u *Unit) fire(slot int, s shot) {
	arm, weapon := &u.Arms[slot], u.Type.Weapons[slot]
	aimed := arm.aim
	arm.aim = nil
	arm.Shots++
	if weapon.Info.CommandFire {
		u.news |= commandFired
	} else {
		u.news |= fired
	}
	if u.stage != nil {
		u.stage.triggered[slot] = false
	}
	if weapon.Info.Stockpile {
		arm.rounds--
	} else {
		u.world.Sides[u.Side].spend(weapon.cost)
		arm.reload = u.reloadTime(weapon)
	}

	piece := u.askPiece(callsOf[slot].query, 0)
	from := u.PieceAt(piece)
	if weapon.motion != ballistic {
		s.heading, s.pitch = Bearing(s.point.Sub(from)), elevation(s.point.Sub(from))
	} else if weapon.lobs() {
		// The shell leaves as the gun was aimed, and not as it would be now.
		s.heading, s.pitch = u.Heading+aimed.heading, aimed.pitch
		spread := u.inaccuracy(weapon)
		s.heading += u.world.stray(spread)
		s.pitch += u.world.stray(spread)
	}
	if weapon.Info.Burst > 0 {
		u.bursts = append(u.bursts, burst{weapon: weapon, piece: piece, left: weapon.Info.Burst, due: u.world.Ticks + weapon.burstRate, from: from, shot: s})
	} else {
		u.world.launch(u, weapon, from, s)
	}
	u.world.emit(Event{Kind: Fired, At: from, Unit: u, Weapon: weapon})
	if weapon.Info.StartSmoke {
		u.world.emit(Event{Kind: Smoked, At: from})
	}
	if weapon.aiming != byDropping {
		const recoil = -800
		turn := s.heading - u.Heading
		u.start(callsOf[slot].fire)
		u.start("RockUnit", int32((recoil * turn.Cos()).Floor()), int32((recoil * turn.Sin()).Floor()))
	}
}

// reloadTime is shorter for a veteran, and longer for a unit that is hurt.
func (u *Unit) reloadTime(weapon *Weapon) int {
	byRank := 100 - 6*u.rank()
	byHealth := 120 - int(20*int64(u.Health)/int64(u.Type.MaxHealth))
	return weapon.reload * byRank * byHealth / (100 * 100)
}

func (u *Unit) inaccuracy(weapon *Weapon) int {
	const whenDying, killsAStep = 2048, 12
	spread := weapon.Info.Accuracy + whenDying - int(whenDying*int64(u.Health)/int64(u.Type.MaxHealth))
	return spread / max(1, u.Kills/killsAStep)
}

// stray returns an error within a spread.
func (w *World) stray(spread int) fixed.Angle { return fixed.Angle(w.rand(spread) - max(0, spread)/2) }

// continueBursts lets go the shots that are due. They start to move in the next tick.
func (u *Unit) continueBursts() {
	for i := range u.bursts {
		if b := &u.bursts[i]; u.world.Ticks >= b.due {
			u.continueBurst(b)
		}
	}
	u.bursts = slices.DeleteFunc(u.bursts, func(b burst) bool { return b.left == 0 })
}

func (u *Unit) continueBurst(b *burst) {
	// A quick burst catches up with its muzzle only at every other shot.
	const quick = 5
	weapon := b.weapon
	if weapon.burstRate >= quick || b.left%2 == 1 {
		b.from = u.PieceAt(b.piece)
	}
	s, from := b.shot, b.from
	if b.left < weapon.Info.Burst {
		s.heading += u.world.stray(weapon.Info.SprayAngle)
		if weapon.Info.SoundTrigger {
			u.world.emit(Event{Kind: Fired, At: from, Unit: u, Weapon: weapon})
		}
	}
	b.left, b.due = b.left-1, b.due+weapon.burstRate
	p := u.world.launch(u, weapon, from, s)
	if p == nil {
		return
	}
	// The tick in which it is let go counts toward its life.
	p.Age, p.life = 1, weapon.timer
	if p.life == 0 && p.speed > 0 {
		p.life = int((s.point.Sub(from).Level() + cellSize) / p.speed)
	}
	p.life = max(1, p.life+u.world.rand(weapon.decay)-weapon.decay/2)
}

// stockUp keeps one round of a stockpile weapon in the making, or made.
func (u *Unit) stockUp(slot int) {
	arm, weapon := &u.Arms[slot], u.Type.Weapons[slot]
	if !weapon.Info.Stockpile || arm.rounds > 0 || u.inDebt() {
		return
	}
	u.consume(weapon.cost, arm.roundWork, 1, max(1, weapon.reload))
	arm.roundWork++
	if arm.roundWork >= weapon.reload {
		arm.rounds, arm.roundWork = 1, 0
	}
}
