package sandbox

import (
	"cmp"
	"image/color"
	"math/rand/v2"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/script/std"
)

// effects are what is only seen and heard. They have chance of their own, so that watching changes nothing.
type effects struct {
	particles []particle
	sounds    []string
	random    rand.PCG
}

// particle is a sprite, a piece that has come off a model, or else a speck of colour.
type particle struct {
	at, velocity fixed.Vector
	age, life    int
	falls        bool

	sprite  *sprite
	opacity float32
	colour  color.NRGBA

	mesh      *mesh
	piece     int
	placement sim.Placement
	side      int
}

const (
	mostParticles = 4000
	mostSounds    = 8 // in one frame
)

func (e *effects) add(p particle) {
	if len(e.particles) < mostParticles {
		e.particles = append(e.particles, p)
	}
}

func (e *effects) show(s *sprite, at fixed.Vector) {
	if s != nil {
		e.add(particle{at: at, sprite: s, life: s.length(), opacity: 1})
	}
}

func (e *effects) smoke(s *sprite, at fixed.Vector) {
	if s != nil {
		e.add(particle{at: at, sprite: s, life: s.length(), velocity: fixed.Vector{Y: fixed.One / 3}, opacity: 0.5})
	}
}

func (e *effects) hear(sound string) {
	if sound != "" && len(e.sounds) < mostSounds && !slices.Contains(e.sounds, sound) {
		e.sounds = append(e.sounds, sound)
	}
}

// scatter returns a vector with each part from -size to size.
func (e *effects) scatter(size fixed.Number) fixed.Vector {
	part := func() fixed.Number { return fixed.Number(e.random.Uint64()%uint64(2*size+1)) - size }
	return fixed.Vector{X: part(), Y: part(), Z: part()}
}

func (e *effects) age(w *sim.World) {
	const gravity, tumble = fixed.One / 8, 2000
	for i := range e.particles {
		p := &e.particles[i]
		p.age++
		p.at = p.at.Add(p.velocity)
		if !p.falls {
			continue
		}
		p.velocity.Y -= gravity
		for _, axis := range []*fixed.Vector{&p.placement.X, &p.placement.Y, &p.placement.Z} {
			axis.X, axis.Y = fixed.Angle(tumble).Turn(axis.X, axis.Y)
		}
		if p.velocity.Y < 0 && p.at.Y < w.Surface(p.at).Y {
			p.life = 0
		}
	}
	e.particles = slices.DeleteFunc(e.particles, func(p particle) bool { return p.age >= p.life })
}

var (
	sprayColour  = color.NRGBA{R: 110, G: 255, B: 90, A: 255}
	sparkColour  = color.NRGBA{R: 255, G: 190, B: 70, A: 255}
	bubbleColour = color.NRGBA{R: 225, G: 240, B: 255, A: 200}
)

// watch turns what happens in the world into effects.
func (s *Session) watch(event sim.Event) {
	e, a := &s.effects, s.art
	switch event.Kind {
	case sim.Fired:
		e.hear(a.weapon(event.Weapon).start)
	case sim.Burst:
		e.show(a.weapon(event.Weapon).burst, event.At)
		e.hear(a.weapon(event.Weapon).hit)
	case sim.Splashed:
		look := a.weapon(event.Weapon)
		splash := look.splash
		if s.world.Climate.Lava {
			splash = look.lava
		}
		e.show(splash, s.world.Surface(event.At))
		e.hear(look.water)
	case sim.Smoked:
		e.smoke(a.effect("smoke 1"), event.At)
	case sim.Emitted:
		s.emit(event)
	case sim.Exploded:
		s.explode(event)
	case sim.Sprayed:
		const specks, ticks = 4, 12
		for range specks {
			way := event.To.Add(e.scatter(8 * fixed.One)).Sub(event.At)
			e.add(particle{at: event.At, velocity: way.Scale(fixed.One / ticks), life: ticks, colour: sprayColour})
		}
	case sim.Sounded:
		e.hear(event.Name)
	case sim.Signalled:
		e.hear(a.unitSound(event.Unit.Type, event.Name))
	}
}

// emit shows a script's emit-sfx.
func (s *Session) emit(event sim.Event) {
	const whiteSmoke, blackSmoke, lastFlame = std.PointBased | 1, std.PointBased | 2, 1
	e := &s.effects
	switch {
	case event.Value == whiteSmoke:
		e.smoke(s.art.effect("smoke 1"), event.At)
	case event.Value == blackSmoke:
		e.smoke(cmp.Or(s.art.effect("smoke 2"), s.art.effect("smoke 1")), event.At)
	case event.Value <= lastFlame:
		e.add(particle{at: event.At, velocity: e.scatter(fixed.One / 4), life: 6, colour: sparkColour})
	default:
		drift := e.scatter(fixed.One / 3)
		drift.Y = 0
		e.add(particle{at: event.At, velocity: drift, life: 30, colour: bubbleColour})
	}
}

// bitmaps are taken to be the sprites of the flags from BITMAP1 on, by their names.
var bitmaps = []string{"Explosion", "Explode2", "Explode3", "Explode4", "Explode5", "Nuke1"}

// explode shows a script's explode.
func (s *Session) explode(event sim.Event) {
	const shatter, bitmapOnly, firstBitmap = 1, 32, 256
	e, u := &s.effects, event.Unit
	for i, name := range bitmaps {
		if event.Value&(firstBitmap<<i) != 0 {
			e.show(s.art.effect(name), event.At)
		}
	}
	thrown := func() fixed.Vector { return e.scatter(fixed.One).Add(fixed.Vector{Y: 5 * fixed.One / 2}) }
	const longest, shards = 150, 8
	switch {
	case event.Value&bitmapOnly != 0, event.Piece < 0:
	case event.Value&shatter != 0:
		for range shards {
			e.add(particle{at: event.At, velocity: thrown(), life: longest, falls: true, colour: sparkColour})
		}
	default:
		e.add(particle{
			at: event.At, velocity: thrown(), life: longest, falls: true,
			mesh: s.art.mesh(u.Type.Shape, u.Type.ModelName), piece: event.Piece, placement: u.Place(nil)[event.Piece], side: u.Side,
		})
	}
}
