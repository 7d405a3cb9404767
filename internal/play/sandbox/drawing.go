package sandbox

import (
	"image/color"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/play/sim"
)

// drawing is all that moves in one frame, as the numbers that the page's shaders read.
type drawing struct {
	// poses has, for each mesh, its instances: eight numbers that say how each
	// looks, and then twelve for each piece, which are the rows of its matrix.
	poses  map[*mesh][]float32
	meshes []*mesh // in the order of first use
	// sprites has five numbers for each: its place, its cell and its opacity.
	sprites []float32
	// strokes has eleven for each: its two ends, its colour and its width.
	strokes []float32

	placements []sim.Placement
}

// instance says how one copy of a mesh looks.
type instance struct {
	side int
	// built is the share of its height, from base to top, that is solid.
	built           float32
	base, top       fixed.Number
	floor           fixed.Number // where its shadow falls
	shaded, shadowy bool
}

func floats(v fixed.Vector) [3]float32 {
	return [3]float32{float32(v.X.Float()), float32(v.Y.Float()), float32(v.Z.Float())}
}

// model adds an instance whose pieces are in d.placements.
func (d *drawing) model(m *mesh, in instance) {
	list, seen := d.poses[m]
	if !seen {
		d.meshes = append(d.meshes, m)
	}
	heights := floats(fixed.Vector{X: in.base, Y: in.top, Z: in.floor})
	list = append(list, float32(in.side), in.built, truth(in.shaded), truth(in.shadowy), heights[0], heights[1], heights[2], 0)
	for _, p := range d.placements {
		if p.Hidden {
			p = sim.Placement{}
		}
		x, y, z, origin := floats(p.X), floats(p.Y), floats(p.Z), floats(p.Origin)
		for row := range origin {
			list = append(list, x[row], y[row], z[row], origin[row])
		}
	}
	d.poses[m] = list
}

func appendSprite(list []float32, at fixed.Vector, cell int, opacity float32) []float32 {
	p := floats(at)
	return append(list, p[0], p[1], p[2], float32(cell), opacity)
}

func (d *drawing) stroke(from, to fixed.Vector, c color.NRGBA, width float32) {
	a, b := floats(from), floats(to)
	d.strokes = append(d.strokes, a[0], a[1], a[2], b[0], b[1], b[2], float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, float32(c.A)/255, width)
}

// edgedStroke shows on light ground as well as on dark.
func (d *drawing) edgedStroke(from, to fixed.Vector, c color.NRGBA) {
	d.stroke(from, to, color.NRGBA{A: 140}, 3)
	d.stroke(from, to, c, 1)
}

func (s *Session) draw() *drawing {
	d, w := &drawing{poses: map[*mesh][]float32{}}, s.world
	for _, u := range w.Units {
		if u.Dead || u.Machine == nil {
			continue
		}
		d.placements = u.Place(d.placements[:0])
		d.model(s.art.mesh(u.Type.Shape, u.Type.ModelName), instance{
			side: u.Side, built: float32(u.Progress()), base: u.At.Y, top: u.At.Y + u.Type.Shape.Top, floor: s.shadowHeight(u),
			shaded: !u.Type.Mobile, shadowy: u.Finished(),
		})
	}
	s.drawStanding(d)
	for _, p := range w.Projectiles {
		s.drawProjectile(d, p)
	}
	for _, p := range s.effects.particles {
		drawParticle(d, p)
	}
	return d
}

func (s *Session) shadowHeight(u *sim.Unit) fixed.Number {
	return min(u.At.Y, s.world.Surface(u.At).Y)
}

// drawStanding adds the features that are models. A wreck takes the first side's colour.
func (s *Session) drawStanding(d *drawing) {
	w := s.world
	for _, p := range s.art.standing {
		m, at, lie := s.art.feature(p.Feature).mesh, w.OnGround(sim.Centre(p.Area())), sim.Attitude{Heading: fixed.Half}
		if wreck := w.WreckAt(p.Cell); wreck != nil {
			at.Y, lie = wreck.Height, wreck.Attitude
		}
		d.placements = m.shape.Place(d.placements[:0], at, lie)
		d.model(m, instance{built: 1, shaded: true, shadowy: true, floor: at.Y})
	}
}

// scenery lists the features that are sprites: those that lie flat, and the others from north to south.
func (s *Session) scenery() (flat, upright []float32) {
	w, a := s.world, s.art
	a.scenery, a.standing = w.FeatureChanges, nil
	features := w.Ground.Features()
	slices.SortStableFunc(features, func(p, q ground.Placed) int { return p.Area().Max.Y - q.Area().Max.Y })
	for _, p := range features {
		look := a.feature(p.Feature)
		if p.Feature.Model {
			if look.mesh != nil {
				a.standing = append(a.standing, p)
			}
			continue
		}
		// At this height it comes out on the very pixel where the game draws it.
		at := sim.Centre(p.Area())
		at.Y = 2 * (at.Z - fixed.Int(p.Feature.Drawn(p.Cell, w.Ground.Corner).Y))
		if p.Feature.Flat() {
			flat = appendSprite(flat, at, look.cell, 1)
		} else {
			upright = appendSprite(upright, at, look.cell, 1)
		}
	}
	return flat, upright
}

func (s *Session) drawProjectile(d *drawing, p *sim.Projectile) {
	switch look := s.art.weapon(p.Weapon); {
	case look.model != nil:
		d.placements = look.model.shape.Place(d.placements[:0], p.At, sim.Attitude{Heading: p.Heading, Pitch: -p.Pitch})
		d.model(look.model, instance{side: p.Side, built: 1})
	case look.sprite != nil:
		d.sprites = appendSprite(d.sprites, p.At, look.sprite.cellAt(p.Age), 1)
	case look.lightning:
		const kinks = 8
		from, way := p.Tail, p.At.Sub(p.Tail)
		for i := range fixed.Number(kinks) {
			to := p.Tail.Add(way.Scale((i + 1) * fixed.One / kinks)).Add(s.effects.scatter(4 * fixed.One))
			d.stroke(from, to, look.colours[0], 1.5)
			from = to
		}
	case look.beam:
		tail := p.Tail
		if !p.Weapon.Info.BeamWeapon {
			tail = p.At.Sub(p.Velocity)
		}
		d.stroke(tail, p.At, look.colours[1], 2.5)
		d.stroke(tail, p.At, look.colours[0], 1)
	default:
		d.stroke(p.At, p.At, sparkColour, 4)
	}
}

func drawParticle(d *drawing, p particle) {
	switch {
	case p.sprite != nil:
		d.sprites = appendSprite(d.sprites, p.at, p.sprite.cellAt(p.age), p.opacity)
	case p.mesh != nil:
		d.placements = append(d.placements[:0], make([]sim.Placement, len(p.mesh.shape.Model.Pieces))...)
		d.placements[p.piece] = p.placement
		d.placements[p.piece].Origin = p.at
		d.model(p.mesh, instance{side: p.side, built: 1})
	default:
		d.stroke(p.at, p.at, p.colour, 1.5)
	}
}
