package sandbox

import (
	"errors"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/play/sim"
)

// stage is one unit, driven by buttons.
type stage struct {
	*sim.Stage
	session  *Session
	water    bool
	debugger debugger
}

// NewStage puts a unit on a stage. Its script starts with the first request, so that a breakpoint can stop it there.
func NewStage(in Install, unit string) (*Session, error) {
	s := &Session{queue: []Command{{Do: Restart}}}
	s.stage = &stage{session: s}
	if err := s.take(in); err != nil {
		return nil, err
	}
	kind, err := s.library.Unit(unit)
	if err != nil {
		return nil, err
	}
	s.stage.set(kind)
	return s, nil
}

func (st *stage) set(kind *sim.UnitType) {
	s := st.session
	st.Stage = sim.NewStage(s.library, kind, st.water)
	s.world, s.effects, s.art.scenery = st.World, effects{}, -1
	st.World.Watch, st.World.Prepare = s.watch, st.attach
}

func (st *stage) attach(u *sim.Unit) {
	st.debugger.listing = newListing(st.session.library.Catalog, u.Type)
	st.debugger.machine, st.debugger.stepping = u.Machine, false
	u.Machine.Before = st.debugger.before
}

func (st *stage) restart() error {
	kind, err := st.session.library.Unit(st.Unit.Type.Name)
	if err != nil {
		kind = st.Unit.Type
	}
	st.set(kind)
	st.Create()
	return err
}

func (st *stage) obey(c Command) error {
	switch {
	case c.Do == Restart:
		st.water = c.On
		return st.restart()
	case c.Do == reload && (st.Unit.Dead || st.Unit.Machine == nil):
		return st.restart()
	case c.Do == reload:
		st.World.Reload(st.session.library, st.World.Terrain)
		st.attach(st.Unit)
		st.Resume()
	case c.Do == Point:
		st.MovePoint(c.point())
	case st.Unit.Dead:
		return errDead
	case c.Do == Move:
		st.Move(c.On)
	case c.Do == Switch:
		st.Unit.Switch(c.On)
	case c.Do == Aim:
		st.Aim(c.On)
	case c.Do == Fire:
		st.Fire(c.Value)
	case c.Do == Build:
		st.Build(c.On)
	case c.Do == Hit:
		st.Hit()
	case c.Do == Die:
		st.Die(c.Value)
	default:
		return errUnknownCommand
	}
	return nil
}

var errDead = errors.New("the unit is dead; reset it first")

// StageState is what a stage's controls show.
type StageState struct {
	Unit UnitDetail `json:"unit"`
	// Centre and Radius are those of the model at rest, and Floor is the height of the ground.
	Centre [3]float32 `json:"centre"`
	Radius float32    `json:"radius"`
	Floor  float32    `json:"floor"`
	Point  [3]float32 `json:"point"`

	Mobile   bool `json:"mobile"`
	Builder  bool `json:"builder"`
	Moving   bool `json:"moving"`
	Aiming   bool `json:"aiming"`
	Building bool `json:"building"`
	Water    bool `json:"water"`
	Dead     bool `json:"dead"`

	// Held is the thread that a breakpoint has stopped, or -1. Stops counts how often one has.
	Stops int    `json:"stops"`
	Held  int    `json:"held"`
	Fault *Fault `json:"fault,omitempty"`
	// Source comes once, and again when it changes.
	Source []SourceFile `json:"source,omitempty"`
	Script *ScriptState `json:"script,omitempty"`
}

func (st *stage) state(inspect bool) *StageState {
	u, listing := st.Unit, st.debugger.listing
	centre := u.At.Add(fixed.Vector{Y: u.Type.Shape.Top / 2})
	state := &StageState{
		Unit: st.session.detail(u), Centre: floats(centre), Radius: st.session.art.mesh(u.Type.Shape, u.Type.ModelName).radius,
		Floor: float32(st.World.Ground.Corner(0, 0)), Point: floats(st.Point),
		Mobile: u.Type.Mobile, Builder: u.Type.Builder, Moving: st.Moving, Aiming: st.Aiming, Building: st.Building, Water: st.water, Dead: u.Dead,
		Held: -1, Stops: st.debugger.stops,
	}
	if st.session.resume != nil {
		state.Held = st.debugger.thread
	}
	if fault := u.Machine.Fault(); fault != nil {
		state.Fault = &Fault{Line: listing.lineAt(fault.Address), Function: fault.Function, Cause: fault.Cause}
	}
	if inspect || state.Fault != nil {
		state.Script = inspectScript(u, listing, st.session.library.Kingdoms)
		if !listing.sent {
			state.Source, listing.sent = listing.files(), true
		}
	}
	return state
}
