package sandbox

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/play/duel"
	"github.com/hapi/hapi/internal/play/sim"
)

// field is a map with units of several sides.
type field struct {
	session *Session
	scene   Scene
	// next is the first of the scene's commands that has not been carried out.
	next int
	// sent counts the commands of the scene as the page last got it.
	sent int
	land land

	// A placed unit keeps its number however a change of the install shifts the world's own.
	numbers map[*sim.Unit]int
	units   map[int]*sim.Unit
	// others has the numbers of [Scene.Others], and made counts those of each side and type so far, by an Nth of 0.
	others, made map[Other]int
}

// NewField starts a scene.
func NewField(in Install, scene Scene) (*Session, error) {
	s := &Session{}
	s.field = &field{session: s, scene: scene}
	s.field.scene.Version = SceneVersion
	if err := s.take(in); err != nil {
		return nil, err
	}
	if s.library.Kingdoms {
		return nil, sim.ErrKingdoms
	}
	if err := s.field.loadLand(in); err != nil {
		return nil, err
	}
	return s, s.field.restart()
}

func (f *field) fight() (*duel.Fight, error) {
	d := f.scene.Duel
	return duel.Prepare(f.session.library, d.Armies[0], d.Armies[1], d.Options)
}

func (f *field) restart() error {
	s := f.session
	w := sim.New(s.library, f.land.terrain, f.scene.Seed)
	w.Watch = s.watch
	for side := range w.Sides {
		w.Sides[side].Unlimited = true
	}
	if f.scene.Duel != nil {
		fight, err := f.fight()
		if err != nil {
			return err
		}
		if w, err = fight.World(f.scene.Duel.Run, s.watch); err != nil {
			return err
		}
	}
	s.world, s.effects, s.art.scenery = w, effects{}, -1
	f.next, f.numbers, f.units = 0, map[*sim.Unit]int{}, map[int]*sim.Unit{}
	f.others, f.made = map[Other]int{}, map[Other]int{}
	for i, other := range f.scene.Others {
		f.others[other] = -1 - i
	}
	f.replay()
	return nil
}

func (f *field) reload(in Install) error {
	s := f.session
	old := f.land.terrain
	err := f.loadLand(in)
	if f.land.terrain.Ground.Bounds() != old.Ground.Bounds() {
		return errors.Join(err, f.restart())
	}
	s.world.Reload(s.library, f.land.terrain)
	return err
}

// replay carries out the scene's commands that are due.
func (f *field) replay() {
	f.numberOthers()
	for ; f.next < len(f.scene.Commands) && f.scene.Commands[f.next].Tick <= f.session.world.Ticks; f.next++ {
		_, err := f.carryOut(f.scene.Commands[f.next])
		f.session.tell(err)
	}
}

func (f *field) numberOthers() {
	for _, u := range f.session.world.Units {
		if f.numbers[u] != 0 {
			continue
		}
		other := Other{Side: u.Side, Type: names.Fold(u.Type.Name)}
		f.made[other]++
		other.Nth = f.made[other]
		if f.others[other] == 0 {
			f.scene.Others = append(f.scene.Others, other)
			f.others[other] = -len(f.scene.Others)
		}
		f.numbers[u], f.units[f.others[other]] = f.others[other], u
	}
}

// obey carries out a user's command, and adds it to the scene if it has done anything.
func (f *field) obey(c Command) error {
	if c.Do == Restart {
		return f.restart()
	}
	if len(f.scene.Commands) >= maxSceneCommands {
		return fmt.Errorf("the scene has %d commands, which is the limit", maxSceneCommands)
	}
	c = f.onGround(c)
	c.Tick, c.First = f.session.world.Ticks, 0
	if c.Do == Place {
		c.First = 1
		for _, earlier := range f.scene.Commands {
			if earlier.Do == Place {
				c.First = max(c.First, earlier.First+max(1, earlier.Value))
			}
		}
	}
	done, err := f.carryOut(c)
	if done {
		f.scene.Commands = slices.Insert(f.scene.Commands, f.next, c)
		f.next++
	}
	return err
}

// onGround turns a point of the map's picture into the point of the ground that is drawn there.
func (f *field) onGround(c Command) Command {
	if !c.Drawn {
		return c
	}
	// Of the points that share a pixel, the one farthest south is in front.
	const highestLift = math.MaxUint8/2 + 1
	drawn := c.point()
	p := drawn.Add(fixed.Vector{Z: fixed.Int(highestLift)})
	for p.Z > drawn.Z && p.Z-f.session.world.Surface(p).Y/2 > drawn.Z {
		p.Z -= fixed.One
	}
	c.At, c.Drawn = [3]float64{math.Round(p.X.Float()), 0, math.Round(p.Z.Float())}, false
	return c
}

func (f *field) living(numbers []int) (units []*sim.Unit) {
	for _, n := range numbers {
		if u := f.units[n]; u != nil && !u.Dead {
			units = append(units, u)
		}
	}
	return units
}

// carryOut reports whether the command has changed anything. It can have, and still have failed for some unit.
func (f *field) carryOut(c Command) (done bool, err error) {
	w := f.session.world
	switch c.Do {
	case Place:
		return f.place(c)
	case Unlimited:
		for side := range w.Sides {
			w.Sides[side].Unlimited = c.On
		}
		return true, nil
	}
	units := f.living(c.Units)
	goals := formation(units, w.Inside(c.point()))
	for i, u := range units {
		if refusal := f.command(u, c, goals[i]); refusal != nil {
			err = refusal
		} else {
			done = true
		}
	}
	return done, err
}

func (f *field) place(c Command) (done bool, err error) {
	const most, reach = 250, 60
	w := f.session.world
	if c.Value > most {
		return false, fmt.Errorf("up to %d units can be placed at once", most)
	}
	kind, err := f.session.library.Unit(c.Type)
	if err != nil {
		return false, err
	}
	count := max(1, c.Value)
	files, spacing := int(math.Ceil(math.Sqrt(float64(count)))), kind.Class.Size.Add(image.Pt(1, 1)).Mul(game.CellSize)
	for i := range count {
		spot := c.point()
		if count > 1 {
			offset := fixed.Vector{X: fixed.Int((i%files - files/2) * spacing.X), Z: fixed.Int((i/files - files/2) * spacing.Y)}
			if spot, err = w.SpotNear(kind, w.Inside(spot.Add(offset)), reach); err != nil {
				return i > 0, err
			}
		}
		u, err := w.Add(kind, c.Side, spot, fixed.Half)
		if err != nil {
			return i > 0, err
		}
		f.numbers[u], f.units[c.First+i] = c.First+i, u
	}
	return true, nil
}

// formation gives each unit its own goal around a point: they keep their places, drawn together if they are far apart.
func formation(units []*sim.Unit, point fixed.Vector) []fixed.Vector {
	var centre fixed.Vector
	var spread, room fixed.Number
	for _, u := range units {
		centre.X += u.At.X / fixed.Number(len(units))
		centre.Z += u.At.Z / fixed.Number(len(units))
		side := u.Area().Dx() + 1
		room += fixed.Int(side * side)
	}
	for _, u := range units {
		spread = max(spread, u.At.Sub(centre).Level())
	}
	scale := min(fixed.One, (room.Sqrt() * game.CellSize).Div(spread+1))
	goals := make([]fixed.Vector, len(units))
	for i, u := range units {
		goals[i] = point.Add(u.At.Sub(centre).Scale(scale))
	}
	return goals
}

// command gives one unit its part of a command.
func (f *field) command(u *sim.Unit, c Command, goal fixed.Vector) error {
	w := f.session.world
	order := sim.Order{Kind: sim.OrderKind(c.Do), Target: sim.AtPoint(w.Surface(w.Inside(c.point())))}
	switch c.Do {
	case Remove:
		w.Remove(u)
		return nil
	case Die:
		u.SelfDestruct()
		return nil
	case Stop:
		u.Stop()
		return nil
	case Rally:
		return u.SetRally(order.Target.Point)
	case Cancel:
		return u.Cancel(c.Type)
	case Switch:
		if !u.Type.OnOff || !u.Finished() {
			return fmt.Errorf("%s cannot be switched: it must be OnOffable, and finished", u.Type.Name)
		}
		u.Switch(c.On)
		return nil
	case Move, Patrol:
		order.Target = sim.AtPoint(w.Surface(w.Inside(goal)))
	case Attack, Assist:
		if c.Target == 0 {
			break
		}
		target := f.living([]int{c.Target})
		if len(target) == 0 {
			return errors.New("the target is gone")
		}
		order.Target = sim.At(target[0])
	case Build:
		var err error
		if order.Product, err = f.session.library.Unit(c.Type); err != nil {
			return err
		}
	case Advance:
	default:
		return errUnknownCommand
	}
	if err := u.Order(order, c.Queue); err != nil {
		return err
	}
	f.session.effects.hear(f.session.art.unitSound(u.Type, "ok"))
	return nil
}
