package sandbox

import (
	"slices"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/vm"
)

// debugger stops a stage's script at its breakpoints.
type debugger struct {
	listing     *listing
	breakpoints []Line
	// thread is the one that it stopped last, in function. caller waits for that, or is -1.
	thread, caller int
	function       string
	machine        *vm.Machine
	// stepping has it stop at that thread's next line, however much later that is, or else at its caller's.
	stepping bool
	stops    int
	// pause returns when the user goes on, and false if the tick is to end with no more stops.
	pause func() bool
}

func (d *debugger) before(slot int, address uint32) {
	steps := d.stepping && (slot == d.caller || slot == d.thread && d.isRunning())
	if d.pause == nil || len(d.breakpoints) == 0 && !steps || !d.listing.startsStatement(address) {
		return
	}
	if steps || slices.Contains(d.breakpoints, d.listing.lineAt(address)) {
		d.thread, d.function, d.caller, d.stepping = slot, d.machine.Thread(slot).Function, -1, false
		for other := range vm.Threads {
			if t := d.machine.Thread(other); t.Function != "" && t.Callee == slot {
				d.caller = other
			}
		}
		d.stops++
		if !d.pause() {
			d.pause = nil
		}
	}
}

func (d *debugger) isRunning() bool { return d.machine.Thread(d.thread).Function == d.function }

// awaitsStep reports whether a step has yet to come to its line, and ends one that never can.
func (d *debugger) awaitsStep() bool {
	d.stepping = d.stepping && (d.isRunning() || d.caller >= 0 && d.machine.Thread(d.caller).Function != "")
	return d.stepping
}

// Fault is something on which the game would crash or hang.
type Fault struct {
	Line     Line   `json:"line"`
	Function string `json:"function"`
	Cause    string `json:"cause"`
}

// ScriptState is a running script.
type ScriptState struct {
	Pieces  []PieceState            `json:"pieces"`
	Threads [vm.Threads]ThreadState `json:"threads"`
	Statics []Named                 `json:"statics"`
	Ports   []Named                 `json:"ports"`
}

// PieceState is a piece of the model, in the measures that a script's source uses.
type PieceState struct {
	Name  string `json:"name"`
	Depth int    `json:"depth"`
	// Scripted is false if the script does not name the piece.
	Scripted bool       `json:"scripted"`
	Hidden   bool       `json:"hidden"`
	Move     [3]float64 `json:"move"`
	Turn     [3]float64 `json:"turn"`
}

// ThreadState is one of the eight.
type ThreadState struct {
	State    string  `json:"state"`
	Function string  `json:"function"`
	Line     Line    `json:"line"`
	Mask     int32   `json:"mask"`
	Locals   []Named `json:"locals"`
}

// Named is a value with its name.
type Named struct {
	Name  string `json:"name"`
	Value int32  `json:"value"`
	// Degrees is set for an angle.
	Degrees *float64 `json:"degrees,omitempty"`
}

// variable takes one for an angle if the game passes one there, or its name says so.
func variable(name, passed string, value int32) Named {
	n := Named{Name: name, Value: value}
	if isAngle().MatchString(name) || isAngle().MatchString(passed) {
		n.Degrees = new(float64(int16(value)) * 360 / std.FullTurn)
	}
	return n
}

// RockUnit's anglex and anglez are the parts of a direction, and no angles.
var isAngle = memo.Regexp(`(?i)heading|pitch|angle$`)

func (l *listing) locals(t vm.Thread, kingdoms bool) (locals []Named) {
	var passed []string
	if callback := std.CallbackLike(t.Function, kingdoms); callback != nil {
		passed = callback.Parameters
	}
	named := l.compiled().Locals[t.Function]
	for i, value := range t.Cells[:min(len(t.Cells), len(named), mostShown)] {
		role := ""
		if i < len(passed) {
			role = passed[i]
		}
		locals = append(locals, variable(named[i], role, value))
	}
	return locals
}

// mostShown limits each list of a script's state.
const mostShown = 256

func inspectScript(u *sim.Unit, l *listing, kingdoms bool) *ScriptState {
	state := &ScriptState{Pieces: inspectPieces(u), Statics: []Named{}}
	for slot := range state.Threads {
		t := u.Machine.Thread(slot)
		state.Threads[slot] = ThreadState{State: t.State, Function: t.Function, Mask: t.Mask, Locals: l.locals(t, kingdoms)}
		if t.Function != "" {
			state.Threads[slot].Line = l.lineAt(t.Address)
		}
	}
	statics := u.Machine.Statics()
	for i, value := range statics[:min(len(statics), mostShown)] {
		state.Statics = append(state.Statics, variable(l.staticName(i), "", value))
	}
	for _, port := range std.Ports {
		// The others take arguments.
		if port.Value < std.PieceXZ || port.Value > std.GroundHeight {
			state.Ports = append(state.Ports, Named{Name: port.Name, Value: u.Port(port.Value)})
		}
	}
	for _, port := range std.KingdomsPorts {
		if kingdoms && (port.Name == "CURRENT_SPEED" || port.Name == "IN_WATER") {
			state.Ports = append(state.Ports, Named{Name: port.Name, Value: u.Port(port.Value)})
		}
	}
	return state
}

func inspectPieces(u *sim.Unit) (states []PieceState) {
	pieces := u.Type.Shape.Model.Pieces
	for i, piece := range pieces[:min(len(pieces), mostShown)] {
		state := PieceState{Name: piece.Name}
		if piece.Parent != model.None {
			state.Depth = states[piece.Parent].Depth + 1
		}
		if n := u.Type.ScriptPiece(i); n != model.None {
			moved := u.Machine.Pieces[n]
			state.Scripted, state.Hidden = true, !moved.Visible
			for axis := range state.Move {
				state.Move[axis] = float64(moved.Position[axis]) / std.PerDistance
				state.Turn[axis] = float64(int16(moved.Angle[axis])) * 360 / std.FullTurn
			}
		}
		states = append(states, state)
	}
	return states
}
