package lint

import (
	"cmp"
	"slices"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/vm"
)

// variable is a local or a static one.
type variable struct {
	static bool
	index  uint32
}

func variableOf(in bytecode.Instruction) variable {
	return variable{static: in.Op.Info().A == bytecode.Static, index: in.A}
}

func loads(op bytecode.Op) bool  { return op == bytecode.PushLocal || op == bytecode.PushStatic }
func stores(op bytecode.Op) bool { return op == bytecode.StoreLocal || op == bytecode.StoreStatic }

// blocks reports whether the thread gives way to the others. A call-script always does, if only for a tick.
func blocks(op bytecode.Op) bool {
	return op == bytecode.Sleep || op == bytecode.WaitForTurn || op == bytecode.WaitForMove || op == bytecode.CallScript
}

func indexAt(code []bytecode.Instruction, address uint32) (int, bool) {
	return slices.BinarySearchFunc(code, address, func(in bytecode.Instruction, address uint32) int { return cmp.Compare(in.At, address) })
}

func (a *analyzer) checkLoops(f *flow) {
	// Real functions have a few loops. The limit keeps the time linear for one that has thousands.
	const mostLoops = 256
	// A continue also jumps back, so the last jump to a start ends the loop.
	var starts []uint32
	for last := len(f.code) - 1; last >= 0 && len(starts) < mostLoops; last-- {
		in := f.code[last]
		if in.Op != bytecode.Jump || in.A > in.At || slices.Contains(starts, in.A) {
			continue
		}
		starts = append(starts, in.A)
		if first, found := indexAt(f.code, in.A); found {
			a.checkLoop(f, f.code[first:last+1])
		}
	}
}

func (a *analyzer) checkLoop(f *flow, body []bytecode.Instruction) {
	const fix = "put a sleep on every way through the loop"
	start := body[0].At
	var doubt string
	switch {
	case slices.ContainsFunc(body, func(in bytecode.Instruction) bool { return blocks(in.Op) }):
		if !a.spins(body) {
			return
		}
		doubt = "has a way through it that never sleeps and changes nothing; if its variables take it that way, the game hangs"
	case !a.canLeave(body):
		a.report(Loop, Error, start, "a loop in "+f.name+" never sleeps and never ends, so the game hangs", fix)
		return
	case !progresses(body):
		doubt = "never sleeps, and changes nothing that it tests; once it goes round, the game hangs"
	default:
		return
	}
	if fault := a.firstFault(); fault != nil && fault.Hangs && start <= fault.Address && fault.Address <= body[len(body)-1].At {
		a.report(Loop, Error, start, "a loop in "+f.name+" goes round without sleeping as soon as the unit is made, so the game hangs", fix)
		return
	}
	a.report(Loop, Warning, start, "a loop in "+f.name+" "+doubt, fix)
}

// firstFault runs a script for a unit that stands idle.
func firstFault(s *cob.Script) *vm.Fault {
	const ticks = 3 * std.TicksASecond
	m := vm.NewUnit(s, 0).Machine
	for err := m.Create(); err == nil && m.Ticks() < ticks; {
		err = m.Tick()
	}
	return m.Fault()
}

func (a *analyzer) canLeave(body []bytecode.Instruction) bool {
	start, end := body[0].At, body[len(body)-1].At
	for _, in := range body {
		switch in.Op {
		case bytecode.Return, bytecode.Signal, bytecode.Unknown:
			return true
		case bytecode.Jump, bytecode.JumpIfZero:
			jumps, isFixed := a.fixed[in.At]
			if (in.A < start || in.A > end) && (jumps || !isFixed) {
				return true
			}
		}
	}
	return false
}

// progresses reports whether one round of a loop can differ from the last, with no time passing.
func progresses(body []bytecode.Instruction) bool {
	read := map[variable]bool{}
	for _, in := range body {
		switch {
		case loads(in.Op):
			read[variableOf(in)] = true
		case in.Op == bytecode.Rand, in.Op == bytecode.Set, in.Op == bytecode.Signal, in.Op == bytecode.AttachUnit, in.Op == bytecode.DropUnit,
			in.Op == bytecode.MoveNow, in.Op == bytecode.TurnNow:
			// Each of the last five can change what a port reads as.
			if in.Op == bytecode.Rand || in.Op == bytecode.Signal || slices.ContainsFunc(body, readsPort) {
				return true
			}
		}
	}
	return slices.ContainsFunc(body, func(in bytecode.Instruction) bool { return stores(in.Op) && read[variableOf(in)] })
}

func readsPort(in bytecode.Instruction) bool {
	return in.Op == bytecode.Get || in.Op == bytecode.GetWith || in.Op == bytecode.IsCargo || in.Op == bytecode.Carrier
}

// mostFlags is how many variables [analyzer.spins] tries both ways.
const mostFlags = 6

// spins looks for values of a loop's flags with which a round neither blocks nor changes them.
// It follows only tests of truth. A comparison may be one of several that cover every real value.
func (a *analyzer) spins(body []bytecode.Instruction) bool {
	for choices, flags := 0, 0; choices < 1<<flags; choices++ {
		r := round{choices: choices}
		if r.spins(body) {
			return true
		}
		flags = min(mostFlags, max(flags, len(r.flags)))
	}
	return false
}

// round is one trial of a loop. Bit i of choices is the first value of the i-th variable that it meets.
type round struct {
	choices int
	flags   []flag
	stack   []int32
}

type flag struct {
	variable    variable
	before, now int32
}

func (r *round) flag(v variable) *flag {
	i := slices.IndexFunc(r.flags, func(f flag) bool { return f.variable == v })
	if i < 0 {
		i = len(r.flags)
		first := int32(r.choices >> i & 1)
		r.flags = append(r.flags, flag{variable: v, before: first, now: first})
	}
	return &r.flags[i]
}

func (r *round) spins(body []bytecode.Instruction) bool {
	for i := 0; i < len(body) && len(r.flags) <= mostFlags; i++ {
		in := body[i]
		jumps, followed := r.do(in)
		switch {
		case !followed:
			return false
		case jumps && in.A == body[0].At:
			return !slices.ContainsFunc(r.flags, func(f flag) bool { return f.before != f.now })
		case jumps:
			target, found := indexAt(body, in.A)
			if !found || target <= i {
				return false
			}
			i = target - 1
		}
	}
	return false
}

// do runs an instruction, unless it blocks or its result is beyond the trial.
func (r *round) do(in bytecode.Instruction) (jumps, followed bool) {
	rest := int64(len(r.stack)) - in.Pops()
	if rest < 0 {
		return false, false
	}
	values := r.stack[rest:]
	r.stack = r.stack[:rest]
	switch op := in.Op; {
	case op == bytecode.Push:
		r.stack = append(r.stack, int32(in.A))
	case loads(op):
		r.stack = append(r.stack, r.flag(variableOf(in)).now)
	case stores(op):
		r.flag(variableOf(in)).now = values[0]
	case op == bytecode.Not:
		r.stack = append(r.stack, bytecode.Truth(values[0] == 0))
	case op == bytecode.And, op == bytecode.Or, op == bytecode.BitOr:
		result, _ := op.Apply(values[0], values[1])
		r.stack = append(r.stack, result)
	case op == bytecode.Jump:
		return true, true
	case op == bytecode.JumpIfZero:
		return values[0] == 0, true
	case blocks(op), op.Info().Pushes > 0, op == bytecode.Return, op == bytecode.Signal, op == bytecode.Unknown:
		return false, false
	}
	return false, true
}
