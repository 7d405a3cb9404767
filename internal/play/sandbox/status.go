package sandbox

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/play/sim"
)

// FieldState is what a field's page shows beside the picture.
type FieldState struct {
	Name string `json:"name"`
	// Size is the map's in pixels, and Focus the point of it to look at first.
	Size  [2]int     `json:"size"`
	Focus [3]float32 `json:"focus"`

	Units     []UnitMark  `json:"units"`
	Sides     []SideState `json:"sides"`
	Unlimited bool        `json:"unlimited"`
	// ToCome counts the scene's commands that are not due yet.
	ToCome int `json:"to_come"`
	// LastOrder is the tick of the scene's last command.
	LastOrder int `json:"last_order"`
	// Idle counts the ticks until its next, if nothing will happen before.
	Idle int `json:"idle"`
	// Selected is the first of the selection, or its first builder.
	Selected *UnitDetail `json:"selected,omitempty"`
	// Refusal is why the preview cannot be carried out.
	Refusal string `json:"refusal,omitempty"`
}

// UnitMark is enough to point at a unit and to draw its health.
type UnitMark struct {
	Number int        `json:"number"`
	Side   int        `json:"side"`
	At     [3]float32 `json:"at"` // its middle
	Radius int        `json:"radius"`
	Health float32    `json:"health"` // from 0 to 1
	// Unfinished says that a builder can help with it.
	Unfinished bool `json:"unfinished,omitempty"`
}

// SideState is the accounts of a side that has units. Each pair is metal and energy.
type SideState struct {
	Side    int        `json:"side"`
	Units   int        `json:"units"`
	Stock   [2]float64 `json:"stock"`
	Storage [2]float64 `json:"storage"`
	Income  [2]float64 `json:"income"`
	Demand  [2]float64 `json:"demand"`
}

// UnitDetail is one unit in full.
type UnitDetail struct {
	Number    int    `json:"number"`
	Name      string `json:"name"`
	Title     string `json:"title"`
	Health    int    `json:"health"`
	MaxHealth int    `json:"max_health"`
	Kills     int    `json:"kills"`
	On        bool   `json:"on"`
	OnOff     bool   `json:"on_off"`
	// Factory says that what it builds needs no site.
	Factory  bool          `json:"factory"`
	Doing    string        `json:"doing"`
	Weapons  []WeaponState `json:"weapons"`
	Products []Product     `json:"products"`
}

// WeaponState says what a weapon is doing, or why it is not firing.
type WeaponState struct {
	Slot  int    `json:"slot"`
	Name  string `json:"name"`
	Why   string `json:"why"`
	Stuck bool   `json:"stuck"`
	Shots int    `json:"shots"`
}

// Product is a button of a builder's menu.
type Product struct {
	Name   string `json:"name"`
	Title  string `json:"title"`
	Queued int    `json:"queued"`
	// Cost is metal and energy.
	Cost [2]float64 `json:"cost"`
}

func (s *Session) detail(u *sim.Unit) UnitDetail {
	t := u.Type
	d := UnitDetail{
		Name: t.Name, Title: t.Def.Title(), Health: max(0, u.Health), MaxHealth: t.MaxHealth, Kills: u.Kills,
		On: u.IsOn(), OnOff: t.OnOff, Factory: !t.Mobile, Doing: doing(u), Weapons: []WeaponState{}, Products: []Product{},
	}
	for slot, weapon := range t.Weapons {
		if weapon != nil {
			d.Weapons = append(d.Weapons, WeaponState{Slot: slot, Name: weapon.Name, Why: u.Why(slot), Stuck: u.Stuck(slot), Shots: u.Arms[slot].Shots})
		}
	}
	if s.field == nil {
		return d
	}
	d.Number = s.field.numbers[u]
	for _, def := range s.library.Products(t) {
		p := Product{Name: def.Name, Title: def.Title()}
		if made, err := s.library.Unit(def.Name); err == nil {
			p.Cost = pairOf(made.Cost)
		}
		for _, o := range u.Orders {
			if o.Product != nil && o.Product.Name == def.Name {
				p.Queued++
			}
		}
		d.Products = append(d.Products, p)
	}
	return d
}

func doing(u *sim.Unit) string {
	switch {
	case !u.Finished():
		return fmt.Sprintf("%.0f%% built", math.Floor(100*u.Progress()))
	case u.Paralysed():
		return "paralysed"
	case len(u.Orders) == 0:
		return "no orders"
	}
	text := string(u.Orders[0].Kind)
	if product := u.Orders[0].Product; product != nil {
		text += " " + product.Name
	}
	if resource, owing := u.Owes(); owing {
		text += ", short of " + [...]string{sim.Metal: "metal", sim.Energy: "energy"}[resource]
	}
	if more := len(u.Orders) - 1; more > 0 {
		text += fmt.Sprintf(", then %d more", more)
	}
	return text
}

func pairOf(r sim.Resources) [2]float64 {
	return [2]float64{r[sim.Metal].Float(), r[sim.Energy].Float()}
}

func (f *field) state(r Request, d *drawing) *FieldState {
	w := f.session.world
	size := w.Ground.Bounds().Size().Mul(game.CellSize)
	state := &FieldState{
		Name: w.Terrain.Name, Size: [2]int{size.X, size.Y}, Focus: floats(f.focus()), Units: []UnitMark{}, Sides: []SideState{},
		Unlimited: w.Sides[0].Unlimited, ToCome: len(f.scene.Commands) - f.next,
	}
	if count := len(f.scene.Commands); count > 0 {
		state.LastOrder = f.scene.Commands[count-1].Tick
	}
	if state.ToCome > 0 && len(w.Projectiles) == 0 && !slices.ContainsFunc(w.Units, isBusy) {
		state.Idle = f.scene.Commands[f.next].Tick - w.Ticks
	}
	var counts [game.MaxPlayers]int
	for _, u := range w.Units {
		if u.Dead {
			continue
		}
		counts[u.Side]++
		state.Units = append(state.Units, UnitMark{
			Number: f.numbers[u], Side: u.Side, At: floats(u.At.Add(fixed.Vector{Y: u.Type.Shape.Top / 2})),
			Radius: max(u.Area().Dx(), u.Area().Dy()) * game.CellSize / 2, Health: float32(max(0, u.Health)) / float32(u.Type.MaxHealth), Unfinished: !u.Finished(),
		})
	}
	for i, count := range counts {
		if side := w.Sides[i]; count > 0 {
			state.Sides = append(state.Sides, SideState{
				Side: i, Units: count, Stock: pairOf(side.Stock), Storage: pairOf(side.Storage), Income: pairOf(side.Income), Demand: pairOf(side.Demand),
			})
		}
	}
	if selected := f.living(r.Selected); len(selected) > 0 {
		first := max(0, slices.IndexFunc(selected, func(u *sim.Unit) bool { return u.Type.Builder }))
		state.Selected = new(f.session.detail(selected[first]))
		for _, u := range selected {
			f.drawOrders(d, u)
		}
	}
	if r.Preview != nil {
		if err := f.preview(d, f.onGround(*r.Preview)); err != nil {
			state.Refusal = err.Error()
		}
	}
	return state
}

func isBusy(u *sim.Unit) bool {
	return !u.Dead && (len(u.Orders) > 0 || slices.ContainsFunc(u.Arms[:], func(a sim.Arm) bool { return a.Target.Set }))
}

// focus is the middle of the units, or else where the first will be placed, or else the first start position, or else the middle of the map.
func (f *field) focus() (p fixed.Vector) {
	w := f.session.world
	first := slices.IndexFunc(f.scene.Commands, func(c Command) bool { return c.Do == Place })
	switch {
	case len(w.Units) > 0:
		var all image.Rectangle
		for _, u := range w.Units {
			all = all.Union(u.Area())
		}
		p = sim.Centre(all)
	case first >= 0:
		p = f.scene.Commands[first].point()
	case len(w.Terrain.Starts) > 0:
		p = fixed.Vector{X: fixed.Int(w.Terrain.Starts[0].X), Z: fixed.Int(w.Terrain.Starts[0].Y)}
	default:
		p = sim.Centre(w.Ground.Bounds())
	}
	return w.Surface(w.Inside(p))
}

var (
	goodColour = color.NRGBA{R: 120, G: 255, B: 120, A: 230}
	badColour  = color.NRGBA{R: 255, G: 80, B: 70, A: 230}
)

func (f *field) drawOrders(d *drawing, u *sim.Unit) {
	const mostShown = 20
	from := u.At
	if u.Rally.Set {
		d.edgedStroke(from, u.Rally.Point, goodColour)
	}
	for _, o := range u.Orders[:min(len(u.Orders), mostShown)] {
		if o.Kind == sim.Advance || o.Kind == sim.Build && !u.Type.Mobile {
			continue
		}
		colour := goodColour
		if o.Kind == sim.Attack {
			colour = badColour
		}
		d.edgedStroke(from, o.Target.Place(), colour)
		from = o.Target.Place()
		if o.Kind == sim.Build {
			f.outline(d, o.Product.AreaAt(from), colour)
		}
	}
}

func (f *field) preview(d *drawing, c Command) error {
	kind, err := f.session.library.Unit(c.Type)
	if err != nil {
		return err
	}
	colour := goodColour
	if _, err = f.session.world.Spot(kind, c.point()); err != nil {
		colour = badColour
	}
	f.outline(d, kind.AreaAt(c.point()), colour)
	return err
}

func (f *field) outline(d *drawing, area image.Rectangle, colour color.NRGBA) {
	height := f.session.world.Surface(sim.Centre(area)).Y
	corner := func(i int) fixed.Vector {
		x, z := [4]int{area.Min.X, area.Max.X, area.Max.X, area.Min.X}[i%4], [4]int{area.Min.Y, area.Min.Y, area.Max.Y, area.Max.Y}[i%4]
		return fixed.Vector{X: fixed.Int(x * game.CellSize), Y: height, Z: fixed.Int(z * game.CellSize)}
	}
	for i := range 4 {
		d.stroke(corner(i), corner(i+1), colour, 2)
	}
}
