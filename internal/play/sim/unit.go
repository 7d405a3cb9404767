package sim

import (
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/script/vm"
)

// Unit is one unit in a world. Only its world and its own methods change it.
type Unit struct {
	ID   int
	Type *UnitType
	Side int

	At fixed.Vector
	// Attitude's pitch is positive with the nose down.
	Attitude
	Velocity fixed.Vector
	Speed    fixed.Number // level, unless it flies
	Flying   bool

	Health, Kills int
	Dead          bool
	Arms          [Slots]Arm
	Orders        []Order

	Machine *vm.Machine
	// Fault is what has stopped its script, if anything.
	Fault *vm.Fault

	world *World
	host  *host
	stage *Stage
	// phase is the tick of each second at which its weapons look around.
	phase  int
	area   image.Rectangle // the cells that it covers
	reach  fixed.Number    // from its centre to a corner of those
	band   int             // of speed: 0 at rest, then as the MoveRate calls number them
	medium int32           // the last argument of setSFXoccupy

	course course
	flight flight
	pursuit
	news   news
	bursts []burst
	job    job
	// nextLook is the tick at which a unit that is free to attack chooses whom, or 0 if that is not set yet.
	nextLook int
	// noticed is set once its enemies know of it. They take stock once a second.
	noticed bool

	// work is how much of its BuildTime has been done. laid is the tick of the first, and tended that of the last.
	work, laid, tended int
	unfinished         bool
	// factory is the one that it has yet to leave.
	factory *Unit
	// Rally is where a factory sends what it has made.
	Rally      Target
	metalBelow int
	used, debt Resources

	spell, nextSpell int
	healthSamples    [2]int // in percent: the last, and the one before
	killer           *Unit
	selfDestructs    bool
	finishedDying    bool // in Kingdoms
}

// Finished reports whether the unit has been built in full.
func (u *Unit) Finished() bool { return !u.unfinished }

// active reports whether the unit can act.
func (u *Unit) active() bool { return !u.unfinished && !u.Dead && !u.Paralysed() }

// Area returns the cells that the unit covers.
func (u *Unit) Area() image.Rectangle { return u.area }

func (u *Unit) healthPercent() int { return int(100 * int64(u.Health) / int64(u.Type.MaxHealth)) }

// rank is the veteran level, from 0 to 5.
func (u *Unit) rank() int { return min(u.Kills/5, 5) }

// AreaAt returns the cells that such a unit covers at a point.
func (t *UnitType) AreaAt(p fixed.Vector) image.Rectangle {
	return ground.Footprint(image.Pt(p.X.Floor(), p.Z.Floor()), t.Class.Size)
}

// Spot returns where a unit would stand if it were put at a point, or why it cannot be.
func (w *World) Spot(t *UnitType, p fixed.Vector) (fixed.Vector, error) {
	area := t.AreaAt(p)
	switch {
	case t.Flies:
		return w.Surface(w.Inside(p)), nil
	case t.Mobile:
		if going := w.Ground.Standing(&t.Class, area.Min); !going.Passable() {
			return p, fmt.Errorf("%s cannot stand there: the ground is %s", t.Name, going)
		}
		if other := w.obstacle(area, nil); other != nil {
			return p, fmt.Errorf("%s cannot stand there: %s is in the way", t.Name, other.Type.Name)
		}
		return p, nil
	}
	height, misfit := w.Ground.Site(t.Yard, area.Min)
	if misfit != "" {
		return p, fmt.Errorf("%s cannot stand there: the site %s", t.Name, misfit)
	}
	if other := w.tenant(t.Yard, area); other != nil {
		return p, fmt.Errorf("%s cannot stand there: %s is in the way", t.Name, other.Type.Name)
	}
	p = Centre(area)
	p.Y = fixed.Int(height)
	return p, nil
}

// SpotNear returns the free spot nearest to a point, at most so many cells away. The error is that of the point itself.
func (w *World) SpotNear(t *UnitType, p fixed.Vector, reach int) (fixed.Vector, error) {
	spot, refusal := w.Spot(t, p)
	if refusal == nil {
		return spot, nil
	}
	own := t.AreaAt(p)
	for step := range rings(reach) {
		area := own.Add(step)
		if t.Mobile && (!w.passage(t.Class).Open(area.Min) || w.obstacle(area, nil) != nil) {
			continue // a quicker test, which spares the error
		}
		if spot, err := w.Spot(t, Centre(area)); err == nil {
			return spot, nil
		}
	}
	return p, refusal
}

// rings yields the steps to the cells around one, ring after ring, and in each those straight across first.
func rings(reach int) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for r := 1; r <= reach; r++ {
			for n := range 2 * r {
				aside := (n + 1) / 2 * (n%2*2 - 1)
				for _, step := range [4]image.Point{{X: aside, Y: r}, {X: -aside, Y: -r}, {X: r, Y: -aside}, {X: -r, Y: aside}} {
					if !yield(step) {
						return
					}
				}
			}
		}
	}
}

// Add puts a finished unit at a point. A building faces as the game has it, whatever the heading.
func (w *World) Add(t *UnitType, side int, p fixed.Vector, heading fixed.Angle) (*Unit, error) {
	if side < 0 || side >= len(w.Sides) {
		return nil, fmt.Errorf("there is no side %d: they count from 1 to %d", side+1, len(w.Sides))
	}
	spot, err := w.Spot(t, p)
	if err != nil {
		return nil, err
	}
	if !t.Mobile {
		heading = w.newHeading(t)
	}
	u, err := w.create(t, side, spot, heading)
	if err != nil {
		return nil, err
	}
	u.Health = t.MaxHealth
	u.startScript()
	u.complete()
	return u, nil
}

func (w *World) newHeading(t *UnitType) fixed.Angle { return fixed.Half + w.stray(t.Info.BuildAngle) }

// create makes a unit with no script yet.
func (w *World) create(t *UnitType, side int, at fixed.Vector, heading fixed.Angle) (*Unit, error) {
	if len(w.Units) >= MaxUnits {
		return nil, fmt.Errorf("there are %d units, which is the limit", MaxUnits)
	}
	u := &Unit{
		ID: len(w.byID) + 1, Type: t, Side: side, At: at, Attitude: Attitude{Heading: heading},
		world: w, phase: w.rand(game.TicksPerSecond), healthSamples: [2]int{100, 100}, pursuit: pursuit{mainSlot: -1},
		flight: flight{mark: at, heading: fixed.Half},
	}
	w.byID, w.Units = append(w.byID, u), append(w.Units, u)
	u.enter()
	for _, note := range t.Notes {
		w.notef("%s", note)
	}
	return u, nil
}

// enter puts the unit on the map's grids.
func (u *Unit) enter() {
	w := u.world
	u.area, u.reach = u.Type.AreaAt(u.At), u.Type.half().Level()+fixed.One
	u.metalBelow = w.Ground.Metal(u.area)
	if u.Type.Flies {
		w.aircraft = append(w.aircraft, u)
		u.flight.ceiling, u.flight.sky = w.Terrain.ceiling(u.At), image.Rectangle{}
		u.Flying = u.Flying || u.Finished() && w.heightAt(u.At) < w.sea
		w.updateSky(u)
		return
	}
	w.cover(u)
	u.course.entered = w.Ticks
	if u.Type.Mobile {
		u.rest()
	}
}

// complete does what the game does to a unit that has just been finished.
func (u *Unit) complete() {
	u.unfinished = false
	if u.Type.Info.IsFeature && u.stage == nil {
		u.world.remove(u)
		u.world.leaveWreck(u, 1)
		return
	}
	if u.Type.Info.ActivateWhenBuilt {
		u.Switch(true)
	}
}

// remove takes a unit out of play. It leaves [World.Units] when the tick ends.
func (w *World) remove(u *Unit) {
	u.Dead, w.byID[u.ID-1] = true, nil
	w.aircraft = slices.DeleteFunc(w.aircraft, func(other *Unit) bool { return other == u })
	w.uncover(u)
	w.updateSky(u)
	if u.job.frame != nil && u.job.frame.factory == u && u.job.frame.unfinished {
		u.job.frame.Health = 0
	}
}

// Remove takes a unit away with no death.
func (w *World) Remove(u *Unit) {
	if !u.Dead {
		w.remove(u)
		w.Units = slices.DeleteFunc(w.Units, func(other *Unit) bool { return other == u })
	}
}

// takeTurn is in the game's order: weapons, script, orders, movement, death.
func (u *Unit) takeTurn() {
	u.recoverFromParalysis()
	if u.active() {
		u.runWeapons()
	}
	u.check(u.Machine.Tick())
	switch {
	case u.stage != nil:
		u.stage.takeTurn()
		return
	case u.unfinished:
		u.decay()
	case u.active():
		u.followOrders()
	}
	switch {
	case u.unfinished || !u.Type.Moves():
	case u.Type.Flies:
		u.fly()
		u.world.updateSky(u)
	default:
		u.drive()
	}
	if u.world.Ticks%game.TicksPerSecond == 0 {
		u.eachSecond()
	}
	if u.Health <= 0 && !u.Dead {
		u.die(u.severity())
	}
}

func (u *Unit) eachSecond() {
	if w := u.world; u.At.Y <= w.sea && w.heightAt(u.At) < w.sea && !u.Type.Info.CanHover && !u.Flying {
		u.Health -= max(0, w.Climate.WaterDamage)
	}
	u.noticed = true
	u.healthSamples = [2]int{max(0, u.healthPercent()), u.healthSamples[0]}
}
