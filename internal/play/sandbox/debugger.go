package sandbox

import (
	"slices"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/vm"
)

// debugger stops a stage's script at its breakpoints.
type debugger struct {
	listing     *listing
	breakpoints []Line
	// stepping has it stop at the next line of thread, which is the one that it stopped last.
	stepping bool
	thread   int
	stops    int
	// pause returns when the user goes on, and false if the tick is to end with no more stops.
	pause func() bool
}

func (d *debugger) before(slot int, address uint32) {
	steps := d.stepping && slot == d.thread
	if d.pause == nil || len(d.breakpoints) == 0 && !steps || !d.listing.startsStatement(address) {
		return
	}
	if steps || slices.Contains(d.breakpoints, d.listing.lineAt(address)) {
		d.thread = slot
		d.stops++
		if !d.pause() {
			d.pause = nil
		}
	}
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
	Locals   []int32 `json:"locals"`
}

// Named is a value with its name.
type Named struct {
	Name  string `json:"name"`
	Value int32  `json:"value"`
}

// mostShown limits each list of a script's state.
const mostShown = 256

func inspectScript(u *sim.Unit, l *listing, kingdoms bool) *ScriptState {
	state := &ScriptState{Pieces: inspectPieces(u), Statics: []Named{}}
	for slot := range state.Threads {
		t := u.Machine.Thread(slot)
		state.Threads[slot] = ThreadState{State: t.State, Function: t.Function, Mask: t.Mask, Locals: t.Cells[:min(len(t.Cells), mostShown)]}
		if t.Function != "" {
			state.Threads[slot].Line = l.lineAt(t.Address)
		}
	}
	statics := u.Machine.Statics()
	for i, value := range statics[:min(len(statics), mostShown)] {
		state.Statics = append(state.Statics, Named{Name: l.staticName(i), Value: value})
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
