package sim

import (
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/script/std"
)

// job is what a builder is working on.
type job struct {
	frame   *Unit
	started bool // StartBuilding has been called
	waited  int  // ticks, for the script or for the site
	// opened says that a factory is on for its queue's sake, and last is what it made last.
	opened bool
	last   *Unit
}

// Products lists what a person can build from a unit's menu.
func (l *Library) Products(t *UnitType) []*catalog.Def {
	menu := l.Catalog.Menus().Of(t.Name)
	if menu == nil || !l.Catalog.CanBuild(t.Def) {
		return nil
	}
	return menu.Products()
}

func (u *Unit) refusalToBuild(o Order) error {
	t := u.Type
	switch {
	case !t.Builder:
		return fmt.Errorf("%s is no builder", t.Name)
	case t.Info.WorkPerTick() <= 0:
		return fmt.Errorf("%s builds nothing, since its WorkerTime is below %d", t.Name, game.TicksPerSecond)
	case o.Kind == Assist:
		if other := o.Target.Unit; !t.Mobile || other == nil || other.Finished() || other.Side != u.Side {
			return fmt.Errorf("%s can help only if it is mobile, and with an unfinished unit of its side", t.Name)
		}
		return nil
	case !slices.ContainsFunc(u.world.Library.Products(t), func(d *catalog.Def) bool { return d.Name == o.Product.Name }):
		return fmt.Errorf("%s's menu has no button for %s", t.Name, o.Product.Name)
	case !t.Mobile:
		return nil
	}
	// Units may have gone by the time that the builder is there, but the ground will not have changed.
	if _, misfit := u.world.Ground.Site(o.Product.Yard, o.Product.AreaAt(o.Target.Point).Min); misfit != "" && !o.Product.Mobile {
		return fmt.Errorf("%s cannot stand there: the site %s", o.Product.Name, misfit)
	}
	return nil
}

// build works on an order, and reports whether there is more to do.
func (u *Unit) build(o Order) bool {
	if o.Kind == Assist {
		u.job.frame = o.Target.Unit
	}
	if frame := u.job.frame; frame != nil && (frame.Dead || frame.Finished()) {
		return false
	}
	if !u.Type.Mobile {
		return u.runFactory(o.Product)
	}
	if u.job.frame == nil {
		return u.beginSite(o)
	}
	frame := u.job.frame
	if !u.job.started {
		if !u.canReach(frame.area) {
			return u.goTo(frame.At) || u.giveUp("cannot get within its BuildDistance of "+frame.Type.Name)
		}
		u.job.started = true
		u.halt()
		u.start("StartBuilding", int32(Bearing(frame.At.Sub(u.At))-u.Heading), 0)
	}
	frame.tended = u.world.Ticks
	if u.Type.Flies {
		u.flyTo(frame.At)
	}
	if u.Type.Flies || u.inStance() {
		u.workOn(frame)
	}
	return true
}

func (u *Unit) giveUp(why string) bool {
	u.world.notef("%s %s", u.Type.Name, why)
	u.signal("cant")
	return false
}

func (u *Unit) canReach(area image.Rectangle) bool {
	to := Centre(area).Sub(u.At)
	to.Y = 0
	return distanceToBox(to, Centre(image.Rectangle{Max: area.Size()}), 0) <= u.Type.buildRange+u.reach
}

// longWait is how long a builder waits before that is worth a note.
const longWait = 20 * game.TicksPerSecond

// beginSite takes a mobile builder to its site, off it, and lays the frame down.
func (u *Unit) beginSite(o Order) bool {
	w, area := u.world, o.Product.AreaAt(o.Target.Point)
	switch {
	case u.area.Overlaps(area) && !u.Type.Flies:
		return u.goTo(u.spotOutside(area)) || u.giveUp("cannot get off the site of "+o.Product.Name)
	case !u.canReach(area):
		return u.goTo(Centre(area)) || u.giveUp("cannot get within its BuildDistance of the site of "+o.Product.Name)
	}
	u.halt()
	if u.Speed > 0 && !u.Type.Flies {
		return true
	}
	spot, err := w.Spot(o.Product, o.Target.Point)
	if err != nil {
		u.job.waited++
		return u.job.waited < longWait/4 || u.giveUp("gives up: "+err.Error())
	}
	u.job.waited = 0
	return u.layFrame(o.Product, spot, w.newHeading(o.Product))
}

// spotOutside returns the nearest place at which the unit is a cell clear of an area.
func (u *Unit) spotOutside(area image.Rectangle) fixed.Vector {
	const reach = 32
	passage := u.world.passage(u.Type.Class)
	for step := range rings(reach) {
		if own := u.area.Add(step); !own.Overlaps(area.Inset(-1)) && passage.Open(own.Min) && u.world.obstacle(own, u) == nil {
			return Centre(own)
		}
	}
	return u.At
}

func (u *Unit) layFrame(product *UnitType, at fixed.Vector, heading fixed.Angle) bool {
	frame, err := u.world.create(product, u.Side, at, heading)
	if err != nil {
		return u.giveUp("cannot build: " + err.Error())
	}
	frame.unfinished, frame.Flying, frame.Health, frame.tended = true, false, 1, u.world.Ticks
	frame.laid = u.world.Ticks
	frame.startScript()
	u.job.frame = frame
	return true
}

// inStance reports whether the script has said that work can start.
func (u *Unit) inStance() bool {
	if u.bit(std.InBuildStance) {
		return true
	}
	u.job.waited++
	if u.job.waited == longWait {
		u.world.notef("%s is not building: its script has not set INBUILDSTANCE", u.Type.Name)
	}
	return false
}

func (u *Unit) runFactory(product *UnitType) bool {
	w := u.world
	u.job.opened = true
	u.Switch(true)
	if !u.inStance() {
		return true
	}
	piece := u.askPiece("QueryBuildInfo", -1)
	pad, heading := u.PieceAt(piece), u.Heading
	if i := u.Type.modelPiece(piece); i > 0 {
		_, turned := u.pose(i)
		heading += turned.Heading
	}
	if u.job.frame == nil {
		if last := u.job.last; last != nil && !last.Dead && last.area.Overlaps(u.area) || w.moverIn(product.AreaAt(pad), nil) != nil {
			return true
		}
		if !product.Mobile {
			return u.giveUp("is a factory, and cannot make the building " + product.Name)
		}
		if !u.layFrame(product, pad, heading) {
			return false
		}
		u.job.frame.factory, u.job.started = u, true
		u.start("StartBuilding")
	}
	frame := u.job.frame
	frame.At, frame.Heading = pad, heading
	u.workOn(frame)
	return true
}

// closeFactory switches off a factory whose queue has run out, once its last product has left.
func (u *Unit) closeFactory() {
	if last := u.job.last; u.job.opened && (last == nil || last.Dead || !last.area.Overlaps(u.area)) {
		u.job.opened = false
		u.Switch(false)
	}
}

func (u *Unit) endJob() {
	if u.job.started {
		u.start("StopBuilding")
	}
	if frame := u.job.frame; frame != nil && frame.factory == u {
		u.job.last = frame
		if frame.unfinished {
			frame.Health = 0
		}
	}
	u.job = job{opened: u.job.opened, last: u.job.last}
}

// workOn adds a tick's work to a frame.
func (u *Unit) workOn(frame *Unit) {
	w, t := u.world, frame.Type
	frame.tended = w.Ticks
	if u.inDebt() || t.Info.BuildTime < 0 {
		return
	}
	whole := max(1, t.Info.BuildTime)
	steps := min(u.Type.Info.WorkPerTick(), whole-frame.work)
	u.consume(t.Cost, frame.work, steps, whole)
	frame.addWork(steps)
	u.spray(frame.At.Add(fixed.Vector{Y: t.Shape.Top / 2}))
	if frame.work < whole {
		return
	}
	frame.complete()
	u.signal("unitcomplete")
	if frame.factory != nil && !frame.Dead {
		frame.rollOut()
	}
}

// spray asks the script at a steady pace whether anyone watches or not, since its answer may change it.
func (u *Unit) spray(to fixed.Vector) {
	const every = 2
	if u.world.Ticks%every == 0 {
		u.world.emit(Event{Kind: Sprayed, At: u.PieceAt(u.askPiece("QueryNanoPiece", 0)), To: to, Unit: u})
	}
}

// addWork moves a frame on or back, and its health in proportion.
func (u *Unit) addWork(steps int) {
	healthAt := func(work int) int {
		return max(1, int(int64(u.Type.MaxHealth)*int64(work)/int64(max(1, u.Type.Info.BuildTime))))
	}
	u.Health += healthAt(u.work+steps) - healthAt(u.work)
	u.work += steps
}

// Progress is the share of the unit that has been built.
func (u *Unit) Progress() float64 {
	if !u.unfinished {
		return 1
	}
	return float64(u.work) / float64(max(1, u.Type.Info.BuildTime))
}

// percentLeft is 100 for a new frame, and 0 only for a finished unit.
func (u *Unit) percentLeft() int {
	if !u.unfinished {
		return 0
	}
	return max(1, 100-int(100*int64(u.work)/int64(max(1, u.Type.Info.BuildTime))))
}

// decay wears a frame away that has been left for a second, by the work that costs one energy each tick. A new one is spared for a while.
func (u *Unit) decay() {
	const spared, step = 11 * game.TicksPerSecond, 11
	idle := u.world.Ticks - max(u.tended+game.TicksPerSecond, u.laid+spared)
	if idle < 0 || idle%step != 0 {
		return
	}
	// A sum that is rounded each time would be far off for a unit that takes much energy and little time.
	info := &u.Type.Info
	lostAfter := func(ticks int) int {
		return int(int64(info.BuildTime) * int64(ticks) / int64(max(1, info.BuildCostEnergy)))
	}
	u.addWork(-min(u.work, lostAfter(idle+step)-lostAfter(idle)))
	if u.work == 0 {
		u.Health = 0
	}
}

// rollOut sends a factory's product through the door, which is to the south, and out of the next one's way.
func (u *Unit) rollOut() {
	if !u.Type.Moves() {
		return
	}
	const spread, reach = 8, 16
	w := u.world
	door := fixed.Vector{X: u.At.X, Z: fixed.Number(u.factory.area.Max.Y+1)*cellSize + u.Type.half().Z}
	yard := door.Add(fixed.Vector{X: fixed.Number(w.rand(2*spread+1)-spread) * cellSize, Z: 3*u.reach + fixed.Number(w.rand(spread))*cellSize})
	if u.factory.Rally.Set {
		yard = u.factory.Rally.Point
	}
	if spot, err := w.SpotNear(u.Type, yard, reach); err == nil {
		yard = spot
	}
	u.Orders = slices.Insert(u.Orders, 0, Order{Kind: Move, Target: AtPoint(door)}, Order{Kind: Move, Target: AtPoint(yard)})
}

// SetRally has a factory send what it makes to a point.
func (u *Unit) SetRally(point fixed.Vector) error {
	if u.Type.Mobile || !u.Type.Builder {
		return fmt.Errorf("%s is no factory, so it has no rally point", u.Type.Name)
	}
	u.Rally = AtPoint(point)
	return nil
}

// Cancel drops the last of the unit's orders to build a product.
func (u *Unit) Cancel(product string) error {
	for i, o := range slices.Backward(u.Orders) {
		if o.Product != nil && names.Equal(o.Product.Name, product) {
			u.Orders = slices.Delete(u.Orders, i, i+1)
			if i == 0 {
				u.endOrder()
			}
			return nil
		}
	}
	return fmt.Errorf("%s has no order to build %s", u.Type.Name, product)
}
