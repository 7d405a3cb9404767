package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/vm"
)

// Call is a function to start, and after a run, what became of it.
type Call struct {
	Tick      int     `json:"tick"`
	Function  string  `json:"function"`
	Arguments []int32 `json:"arguments"`
	State     string  `json:"state"`
	Value     int32   `json:"value"`
}

// The states of a call.
const (
	Skipped  = "skipped"
	Running  = "running"
	Returned = "returned"
	Ended    = "ended" // by a signal or an unknown instruction
)

var callPattern = memo.Regexp(`^\s*(?:(\d+)\s*:)?\s*([^\s:(),]+)\s*(?:\((.*)\))?\s*;?\s*$`)

// ParseCalls reads calls such as 40:AimPrimary(8192, <5>). One with no tick is at tick 1.
func ParseCalls(typed []string) ([]Call, error) {
	calls := make([]Call, len(typed))
	for i := range typed {
		var err error
		if calls[i], err = parseCall(typed[i]); err != nil {
			return nil, err
		}
	}
	return calls, nil
}

func parseCall(typed string) (Call, error) {
	parts := callPattern().FindStringSubmatch(typed)
	if parts == nil {
		return Call{}, fmt.Errorf("%q is no call; write TICK:FUNCTION(ARGUMENTS), such as 40:AimPrimary(8192,1000)", typed)
	}
	tick, err := strconv.Atoi(cmp.Or(parts[1], "1"))
	if err != nil {
		return Call{}, fmt.Errorf("the tick of %q is too large", typed)
	}
	call := Call{Tick: tick, Function: parts[2], Arguments: []int32{}}
	if strings.TrimSpace(parts[3]) == "" {
		return call, nil
	}
	for argument := range strings.SplitSeq(parts[3], ",") {
		value, ok := bos.Constant(argument)
		if !ok {
			return Call{}, fmt.Errorf("%q in %q is no argument; write a whole number, <degrees> or a [distance]", strings.TrimSpace(argument), typed)
		}
		call.Arguments = append(call.Arguments, value)
	}
	return call, nil
}

// The limits of a run.
const (
	mostTicks = 1_000_000 // about nine hours
	mostTrace = 200_000
)

// RunOptions say how to run a script.
type RunOptions struct {
	Calls []Call
	Ticks int
	Seed  uint64
	// Model, if set, says which pieces start visible and where they are.
	Model *model.Model
	Trace bool
}

// Check refuses options that are past a limit.
func (o RunOptions) Check() error {
	if o.Ticks < 0 || o.Ticks > mostTicks {
		return fmt.Errorf("a run takes from 0 to %s", words.Count(mostTicks, "tick"))
	}
	return nil
}

// Ran is the state of a unit after a run.
type Ran struct {
	Ticks  int        `json:"ticks"`
	Pieces []vm.Piece `json:"pieces"`
	Calls  []Call     `json:"calls"`
	Notes  []string   `json:"notes"`
	// Fault, if not empty, is why the run stopped early. The game would have crashed or hung.
	Fault string `json:"fault,omitempty"`
	Trace []Step `json:"trace,omitempty"`
}

// Step is something that a thread did, and the line that made it.
type Step struct {
	vm.Event
	File string `json:"file"`
	Line int    `json:"line"`
}

// Run runs a whole, built unit. Create runs at tick 0, and then the ticks pass from 1 on. A call is queued before its tick.
func (p *Program) Run(ctx context.Context, o RunOptions) (*Ran, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	r := &run{program: p, unit: vm.NewUnit(p.Script, o.Seed), Ran: Ran{Calls: append([]Call{}, o.Calls...), Notes: []string{}}}
	slices.SortStableFunc(r.Calls, func(a, b Call) int { return cmp.Compare(a.Tick, b.Tick) })
	m := r.unit.Machine
	if o.Model != nil {
		Fit(r.unit, o.Model)
	}
	if o.Trace {
		m.Trace = r.trace
	}

	_, _ = m.Start("Create") // a script need not have one
	r.queue(0)
	err := m.Settle()
	for tick := 1; tick <= o.Ticks && err == nil; tick++ {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		r.queue(tick)
		err = m.Tick()
	}
	if fault, ok := errors.AsType[*vm.Fault](err); ok {
		at := p.Locate(fault.Address)
		r.Fault = fmt.Sprintf("%s:%d: in %s at tick %d: %s", at.File, at.Line, fault.Function, fault.Tick, fault.Cause)
	}
	r.finish()
	return &r.Ran, nil
}

type run struct {
	Ran
	program *Program
	unit    *vm.Unit
	started []*vm.Call // for each call that has had its turn; nil if it was skipped
}

func (r *run) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// queue starts the calls of a tick.
func (r *run) queue(tick int) {
	for len(r.started) < len(r.Calls) && r.Calls[len(r.started)].Tick <= tick {
		call := r.Calls[len(r.started)]
		started, err := r.unit.Machine.Start(call.Function, call.Arguments...)
		if err != nil {
			r.notef("%s at tick %d is skipped: %v%s", call.Function, call.Tick, err, r.spelling(call.Function))
		}
		r.started = append(r.started, started)
	}
}

func (r *run) spelling(typed string) string {
	for _, f := range r.program.Script.Functions {
		if f.Name != typed && names.Equal(f.Name, typed) {
			return "; it has " + f.Name + ", and letter case matters"
		}
	}
	return ""
}

func (r *run) trace(e vm.Event) {
	if len(r.Trace) == mostTrace {
		r.notef("the trace stops after %s, at tick %d", words.Count(mostTrace, "step"), e.Tick)
		r.unit.Machine.Trace = nil
		return
	}
	at := r.program.Locate(e.Address)
	r.Trace = append(r.Trace, Step{Event: e, File: at.File, Line: at.Line})
}

func (r *run) finish() {
	r.Ticks, r.Pieces = r.unit.Machine.Ticks(), r.unit.Machine.Pieces
	for i := range r.Calls {
		switch call := &r.Calls[i]; {
		case i >= len(r.started):
			call.State = Skipped
			r.notef("%s at tick %d is skipped: the run ends at tick %d", call.Function, call.Tick, r.Ticks)
		case r.started[i] == nil:
			call.State = Skipped
		case r.started[i].Returned:
			call.State, call.Value = Returned, r.started[i].Value
		case r.started[i].Ended:
			call.State = Ended
		default:
			call.State = Running
		}
	}
}
