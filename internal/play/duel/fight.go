package duel

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/play/sim"
)

// Fight is two armies and their ground.
type Fight struct {
	library *sim.Library
	options Options
	armies  [2]army
	// terrains has the ground for even runs and for odd ones, in which the armies have swapped ends.
	terrains [2]*sim.Terrain
	ends     [2]fixed.Vector
}

func (f *Fight) muster(texts [2]string) (err error) {
	for i, text := range texts {
		if f.armies[i], err = parseArmy(f.library, text); err != nil {
			return err
		}
	}
	if f.options.EqualMetal || f.options.Metal > 0 {
		f.armies, err = equalise(f.armies, f.options.Metal)
	}
	return err
}

// arena is a piece of open ground.
type arena struct {
	size                 image.Point
	westWater, eastWater bool
}

// chooseGround takes a map's first two start positions, or with nil makes open ground to fit the armies.
func (f *Fight) chooseGround(terrain *sim.Terrain, arenas map[arena]*sim.Terrain) {
	if terrain != nil {
		for end := range f.ends {
			f.terrains[end] = terrain
			f.ends[end] = fixed.Vector{X: fixed.Int(terrain.Starts[end].X), Z: fixed.Int(terrain.Starts[end].Y)}
		}
		return
	}
	const groundMargin, airMargin, step = 900, 4000, 32
	gap, margin := f.gap(), groundMargin
	flies := func(t *sim.UnitType) bool { return t.Flies }
	if f.armies[0].has(flies) || f.armies[1].has(flies) {
		margin = airMargin // a chase that meets the edge ends early
	}
	width := max(f.armies[0].width(), f.armies[1].width())
	size := image.Pt(gap+width+2*margin, width+2*margin).Div(game.CellSize * step).Add(image.Pt(1, 1)).Mul(step)
	centre := sim.Centre(image.Rectangle{Max: size})
	for end := range f.ends {
		a := arena{size: size, westWater: f.armies[end].has((*sim.UnitType).NeedsWater), eastWater: f.armies[1-end].has((*sim.UnitType).NeedsWater)}
		if arenas[a] == nil {
			arenas[a] = sim.Open(a.size, a.westWater, a.eastWater)
		}
		f.terrains[end], f.ends[end] = arenas[a], centre.Add(fixed.Vector{X: fixed.Int((2*end - 1) * gap / 2)})
	}
}

// gap is the distance in pixels between the front ranks: out of range, unless neither army can move.
func (f *Fight) gap() int {
	const least, most, spare = 500, 2000, 200
	longest, shortest := 0, most
	for _, s := range slices.Concat(f.armies[0].squads, f.armies[1].squads) {
		reach := 0
		for _, weapon := range s.unit.Weapons {
			if weapon != nil {
				reach = max(reach, weapon.Range.Floor())
			}
		}
		longest = max(longest, reach)
		if reach > 0 {
			shortest = min(shortest, reach)
		}
	}
	if !f.armies[0].has((*sim.UnitType).Moves) && !f.armies[1].has((*sim.UnitType).Moves) {
		return shortest * 2 / 3
	}
	return max(least, min(longest+spare, most))
}

// spacing is the pixels from one unit of the army to the next, which leaves a lane between them.
func (a army) spacing() (pixels int) {
	for _, s := range a.squads {
		pixels = max(pixels, (max(s.unit.Class.Size.X, s.unit.Class.Size.Y)+2)*game.CellSize)
	}
	return pixels
}

// files is how many stand abreast: about three times as many as behind one another.
func (a army) files() int { return min(a.size(), int(math.Ceil(math.Sqrt(float64(3*a.size()))))) }

func (a army) width() int { return a.files() * a.spacing() }

// Terrain returns the ground of a run.
func (f *Fight) Terrain(run int) *sim.Terrain { return f.terrains[run%2] }

// World returns a run, from 0, before its first tick. watch may be nil; see [sim.World.Watch].
func (f *Fight) World(run int, watch func(sim.Event)) (*sim.World, error) {
	random := rand.NewPCG(f.options.Seed, uint64(run))
	w := sim.New(f.library, f.Terrain(run), random.Uint64())
	w.Watch = watch
	// Who has the first turn in a tick changes half as often as the ends, so that each pairing comes up.
	first := run / 2 % 2
	for _, side := range [2]int{first, 1 - first} {
		w.Sides[side].Unlimited, w.Sides[side].Computer = true, true
		end := (side + run) % 2
		if err := deploy(w, f.armies[side], side, f.ends[end], f.ends[1-end], random); err != nil {
			return nil, fmt.Errorf("%s has no room on %s: %w", f.armies[side], w.Terrain.Name, err)
		}
	}
	return w, nil
}

// deploy forms an army up in ranks that face the enemy, each unit a little out of line.
func deploy(w *sim.World, a army, side int, front, enemy fixed.Vector, random *rand.PCG) error {
	const disorder, searchCells = 8, 64
	forward := enemy.Sub(front).Resized(fixed.One)
	across := fixed.Vector{X: -forward.Z, Z: forward.X}
	stray := func() int { return int(random.Uint64()%(2*disorder+1)) - disorder }
	files, spacing := a.files(), a.spacing()
	for i, unit := range a.units() {
		rank := i / files
		inRank := min(files, a.size()-rank*files)
		aside, back := (2*(i%files)+1-inRank)*spacing/2+stray(), rank*spacing+stray()
		spot, err := w.SpotNear(unit, w.Inside(front.Add(across.Scale(fixed.Int(aside))).Sub(forward.Scale(fixed.Int(back)))), searchCells)
		if err != nil {
			return err
		}
		u, err := w.Add(unit, side, spot, sim.Bearing(forward))
		if err != nil {
			return err
		}
		if err := u.Order(sim.Order{Kind: sim.Advance}, false); err != nil {
			return err
		}
	}
	return nil
}

// outcome is how one run has ended.
type outcome struct {
	ticks     int
	survivors [2]int
	metalLeft [2]int64
	notes     []string
	faulted   bool
	weapons   map[carried]use
}

// carried is one weapon of one army's units of a type.
type carried struct {
	side, slot int
	unit       *sim.UnitType
}

// use says whether such a weapon has fired, and else what held it.
type use struct {
	fired bool
	// held is a fault, and silence what kept it in the usual course of a fight.
	held, silence string
}

// winner returns the side that alone is left, or -1.
func (o outcome) winner() int {
	for side := range o.survivors {
		if o.survivors[side] > 0 && o.survivors[1-side] == 0 {
			return side
		}
	}
	return -1
}

func (o *outcome) count(w *sim.World) (over bool) {
	o.survivors, o.metalLeft = [2]int{}, [2]int64{}
	for _, u := range w.Units {
		if !u.Dead && u.Health > 0 {
			o.survivors[u.Side]++
			o.metalLeft[u.Side] += metalOf(u.Type)
		}
	}
	return o.survivors[0] == 0 || o.survivors[1] == 0
}

func (o *outcome) observe(units []*sim.Unit) {
	for _, u := range units {
		for slot, weapon := range u.Type.Weapons {
			if weapon == nil {
				continue
			}
			key := carried{side: u.Side, slot: slot, unit: u.Type}
			seen := o.weapons[key]
			seen.fired = seen.fired || u.Arms[slot].Shots > 0
			if !seen.fired && seen.held == "" && !u.Dead {
				seen.held = u.Trouble(slot)
			}
			if !seen.fired && seen.held == "" {
				seen.silence = cmp.Or(u.Silence(slot), seen.silence)
			}
			o.weapons[key] = seen
		}
	}
}

func (f *Fight) play(ctx context.Context, run int) (outcome, error) {
	w, err := f.World(run, nil)
	if err != nil {
		return outcome{}, err
	}
	o, all := outcome{weapons: map[carried]use{}}, slices.Clone(w.Units)
	for limit := f.seconds() * game.TicksPerSecond; !o.count(w) && w.Ticks < limit; {
		w.Tick()
		if w.Ticks%(2*game.TicksPerSecond) != 0 {
			continue
		}
		o.observe(all)
		if err := ctx.Err(); err != nil {
			return o, err
		}
	}
	o.ticks = w.Ticks
	// The last of the dead have yet to blow up, and their shots to land.
	if o.winner() >= 0 {
		const aftermath = 3 * game.TicksPerSecond
		for range aftermath {
			w.Tick()
		}
		o.count(w)
	}
	o.observe(all)
	o.notes, o.faulted = w.Notes, w.Faulted
	return o, nil
}

func (f *Fight) seconds() int { return cmp.Or(f.options.Seconds, DefaultSeconds) }
