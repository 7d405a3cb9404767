// Package sim plays units on a map, tick by tick, with their own scripts.
//
// It has no clock and draws nothing. A [World] does the same for the same seed and
// calls on every processor, since all its arithmetic is that of package fixed.
// One world is not safe for concurrent use; many may share a [Library] and a [Terrain].
package sim

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ground"
)

// MaxUnits is how many can live in one world.
const MaxUnits = 2000

const cellSize = game.CellSize * fixed.One

// World is a scene in play.
type World struct {
	Library *Library
	Terrain *Terrain
	Climate Climate
	// Ground is the terrain's, with the features as they are now.
	Ground *ground.Ground
	// FeatureChanges grows whenever a feature comes or goes.
	FeatureChanges int

	Ticks       int
	Sides       [game.MaxPlayers]Side
	Units       []*Unit
	Projectiles []*Projectile

	// Notes say what has gone wrong. Faulted is set if that includes a script's fault.
	Notes   []string
	Faulted bool

	// Watch, if set, hears of all that can be seen and heard. It changes no outcome.
	Watch func(Event)
	// Prepare, if set, gets each unit before the first instruction of its script.
	Prepare func(*Unit)
	// Draw, if set, takes the place of chance in the rules, though not in scripts. It returns a number from 0 to n − 1.
	Draw func(n int64) int64

	bounds             image.Rectangle
	sea, gravity, tide fixed.Number
	wind               wind
	random             *rand.PCG

	byID     []*Unit
	aircraft []*Unit
	sky      map[image.Point]*Unit
	// movers and buildings hold, for each cell, the ID of the unit that covers it, or 0.
	movers, buildings []int32
	passages          map[ground.Class]*ground.Passage
	features          featureLog
}

// New returns a world with no units.
func New(library *Library, terrain *Terrain, seed uint64) *World {
	w := &World{Library: library, random: rand.NewPCG(seed, 0)}
	w.features = featureLog{damage: map[image.Point]int{}, wrecks: map[image.Point]*Wreck{}}
	w.setTerrain(terrain)
	for i := range w.Sides {
		w.Sides[i] = Side{Stock: startingStock, Storage: startingStock}
	}
	w.changeWind()
	return w
}

func (w *World) setTerrain(t *Terrain) {
	w.Terrain, w.Climate, w.Ground, w.bounds = t, t.Climate, t.Ground.Clone(), t.Ground.Bounds()
	w.sea = fixed.Int(t.Ground.SeaLevel)
	w.gravity = fixed.Int(t.Climate.Gravity) / (game.TicksPerSecond * game.TicksPerSecond)
	w.tide = fixed.Float(t.Climate.Tide)
	w.movers = make([]int32, w.bounds.Dx()*w.bounds.Dy())
	w.buildings = make([]int32, len(w.movers))
	w.sky = map[image.Point]*Unit{}
	w.passages = map[ground.Class]*ground.Passage{}
}

// Tick lets a thirtieth of a second pass.
func (w *World) Tick() {
	w.Ticks++
	// A unit that is made in this tick has its first turn in the next.
	for _, u := range w.Units {
		if !u.Dead {
			u.takeTurn()
		}
	}
	w.Units = slices.DeleteFunc(w.Units, func(u *Unit) bool { return u.Dead })
	w.moveProjectiles()
	for _, u := range w.Units {
		u.continueBursts()
		u.findRoute()
		u.reviewTargets()
	}
	w.sinkWrecks()
	if w.Ticks%game.TicksPerSecond == 0 {
		w.settle()
	}
	if w.Ticks >= w.wind.until {
		w.changeWind()
	}
}

// Find returns the living unit that has an ID, or nil.
func (w *World) Find(id int) *Unit {
	if id < 1 || id > len(w.byID) {
		return nil
	}
	return w.byID[id-1]
}

// rand returns a number from 0 to n − 1, or 0 if there is none.
func (w *World) rand(n int) int { return int(w.rand64(int64(n))) }

// soon returns a tick one to two seconds from now, which is how long orders wait before they try again.
func (w *World) soon() int { return w.Ticks + game.TicksPerSecond + w.rand(game.TicksPerSecond) }

func (w *World) rand64(n int64) int64 {
	if n <= 1 {
		return 0
	}
	if w.Draw != nil {
		return w.Draw(n)
	}
	return int64(w.random.Uint64() % uint64(n))
}

func (w *World) heightAt(p fixed.Vector) fixed.Number {
	return fixed.Number(w.Ground.HeightAt(int64(p.X), int64(p.Z)))
}

// Surface returns the point of the ground or the sea, whichever is higher, above or below p.
func (w *World) Surface(p fixed.Vector) fixed.Vector {
	p.Y = max(w.heightAt(p), w.sea)
	return p
}

// OnGround returns the point of the ground, dry or not, above or below p.
func (w *World) OnGround(p fixed.Vector) fixed.Vector {
	p.Y = w.heightAt(p)
	return p
}

// floorOf returns the height of a cell's lowest corner.
func (w *World) floorOf(cell image.Point) fixed.Number {
	low, _ := w.Ground.Span(cell)
	return fixed.Int(low)
}

// Inside returns the point of the map that is nearest to p.
func (w *World) Inside(p fixed.Vector) fixed.Vector {
	p.X = max(0, min(p.X, fixed.Number(w.bounds.Dx())*cellSize-1))
	p.Z = max(0, min(p.Z, fixed.Number(w.bounds.Dy())*cellSize-1))
	return p
}

func cellOf(p fixed.Vector) image.Point {
	return image.Pt((p.X / game.CellSize).Floor(), (p.Z / game.CellSize).Floor())
}

// Centre returns the middle of some cells, at height 0.
func Centre(area image.Rectangle) fixed.Vector {
	sum := area.Min.Add(area.Max)
	return fixed.Vector{X: fixed.Number(sum.X) * cellSize / 2, Z: fixed.Number(sum.Y) * cellSize / 2}
}
