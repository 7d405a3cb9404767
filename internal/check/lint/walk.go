package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
)

const recompile = "compile the script again from its source, or replace the file"

// flow is what can happen in a function.
type flow struct {
	name  string
	index int
	entry uint32
	// code is the instructions that can run, by address.
	code []bytecode.Instruction
	// into is a function whose code this one runs on into, if any.
	into *flow
	// runsOnAt is where it does so.
	runsOnAt uint32

	leavesCode    bool
	mayReturnTrue bool
	called        bool
}

// value is a cell of the stack, as far as constants tell.
type value struct {
	known bool
	n     int32
}

func (v value) isZero() bool { return v.known && v.n == 0 }

// walker follows one function along every way that it can go.
type walker struct {
	*analyzer
	flow    *flow
	pending []uint32
	stack   []value
	locals  uint32
}

// walkAll puts the instructions into room, while that lasts.
func (a *analyzer) walkAll(room []bytecode.Instruction) {
	s := a.script
	a.owner, a.isLabel = make([]int32, len(s.Code)), make([]bool, len(s.Code))
	a.fixed, a.staticsRead, a.staticsSet = map[uint32]bool{}, map[uint32]uint32{}, map[uint32]bool{}
	a.flows, a.startOf = make([]flow, len(s.Functions)), map[uint32]*flow{}
	for i, f := range s.Functions {
		a.flows[i] = flow{name: f.Name, index: i, entry: f.Entry}
		a.startOf[f.Entry] = &a.flows[i]
		if f.Entry < uint32(len(s.Code)) {
			a.owner[f.Entry] = int32(i + 1)
		}
	}
	w := walker{analyzer: a}
	for i := range a.flows {
		f := &a.flows[i]
		f.code = room
		w.walk(f)
		room = f.code[len(f.code):]
	}
}

func (w *walker) walk(f *flow) {
	w.flow, w.locals = f, 0
	switch owner := w.startOf[f.entry]; {
	case f.entry >= uint32(len(w.script.Code)):
		w.pastEnd(f.entry)
		return
	case owner != f:
		w.runsOn(owner, f.entry)
		return
	}
	w.owner[f.entry] = 0
	w.pending = append(w.pending[:0], f.entry)
	for len(w.pending) > 0 {
		start := w.pending[len(w.pending)-1]
		w.pending, w.stack = w.pending[:len(w.pending)-1], w.stack[:0]
		w.follow(start)
	}
	slices.SortFunc(f.code, func(a, b bytecode.Instruction) int { return cmp.Compare(a.At, b.At) })
}

// follow goes straight on from an address, until the thread ends or meets code that has been seen.
func (w *walker) follow(at uint32) {
	self := int32(w.flow.index + 1)
	for from, goesOn := at, true; goesOn; {
		switch {
		case at >= uint32(len(w.script.Code)):
			w.pastEnd(from)
			return
		case w.owner[at] == self:
			return
		case w.owner[at] != 0:
			w.runsOn(&w.flows[w.owner[at]-1], w.lastBefore(at))
			return
		}
		w.owner[at] = self
		in := bytecode.Decode(w.script, at)
		w.flow.code = append(w.flow.code, in)
		goesOn = w.visit(in)
		from, at = at, in.Next
	}
}

// lastBefore returns an address that a source would place at the end of the function, which runs on at next.
func (w *walker) lastBefore(next uint32) uint32 { return max(next, w.flow.entry+1) - 1 }

func (w *walker) runsOn(next *flow, at uint32) {
	if w.flow.into == nil {
		w.flow.into, w.flow.runsOnAt = next, at
	}
}

func (w *walker) pastEnd(at uint32) {
	if w.flow.leavesCode {
		return
	}
	w.flow.leavesCode, w.flow.mayReturnTrue = true, true
	w.report(RunsOn, Warning, at, w.flow.name+" runs past the end of the code, where the game silently ends the thread with no answer", "end it with return (0); or compile it in the safe dialect")
}

// visit checks an instruction, and reports whether the next one can follow it.
func (w *walker) visit(in bytecode.Instruction) bool {
	if !w.valid(in) {
		w.flow.mayReturnTrue = true // nothing more is known
		return false
	}
	if in.Op == bytecode.Push {
		w.stack = append(w.stack, value{known: true, n: int32(in.A)})
		return true
	}
	values := w.pop(in)
	w.record(in, values)
	switch in.Op {
	case bytecode.Return:
		w.flow.mayReturnTrue = w.flow.mayReturnTrue || !values[0].isZero()
		return false
	case bytecode.NewLocal:
		w.locals++
		w.stack = append(w.stack[:0], value{known: true}) // Scriptor's bare return gives this cell
	case bytecode.Jump:
		w.branch(in)
		return false
	case bytecode.JumpIfZero:
		if values[0].known {
			w.fixed[in.At] = values[0].n == 0
		}
		if !values[0].known || values[0].n == 0 {
			w.branch(in)
		}
		return !values[0].isZero()
	}
	if in.Op.Info().Pushes > 0 {
		w.stack = append(w.stack, fold(in.Op, values))
	}
	return true
}

func (w *walker) branch(jump bytecode.Instruction) {
	if jump.A == uint32(len(w.script.Code)) {
		w.pastEnd(jump.At)
		return
	}
	w.isLabel[jump.A] = true
	w.pending = append(w.pending, jump.A)
}

// pop takes an instruction's values, and returns the first two.
func (w *walker) pop(in bytecode.Instruction) (values [2]value) {
	rest := int64(len(w.stack)) - in.Pops()
	if rest >= 0 {
		copy(values[:], w.stack[rest:])
	}
	w.stack = w.stack[:max(rest, 0)]
	return values
}

func fold(op bytecode.Op, values [2]value) value {
	a, b := values[0], values[1]
	switch {
	case op == bytecode.Not:
		return value{known: a.known, n: bytecode.Truth(a.n == 0)}
	case op == bytecode.BitNot:
		return value{known: a.known, n: ^a.n}
	case a.known && b.known:
		n, ok := op.Apply(a.n, b.n)
		return value{known: ok, n: n}
	}
	return value{}
}

// valid reports whether the game can run an instruction as it was meant, and if not, makes the finding.
func (w *walker) valid(in bytecode.Instruction) bool {
	name, info := w.flow.name, in.Op.Info()
	switch {
	case in.Op == bytecode.Unknown:
		w.report(Invalid, Warning, in.At, fmt.Sprintf("%s reaches the unknown instruction %#x at word %d, where the game silently ends the thread", name, in.A, in.At), recompile)
	case in.Op == bytecode.Cut:
		w.report(Invalid, Error, in.At, "the code ends inside an instruction of "+name, recompile)
	case info.A == bytecode.Target && in.A == uint32(len(w.script.Code)):
		return true // the last function lacks its return, which matters only if the jump is taken
	case !bytecode.InRange(w.script, info.A, in.A):
		w.outOfRange(in, info.A, in.A)
	case !bytecode.InRange(w.script, info.B, in.B):
		w.outOfRange(in, info.B, in.B)
	default:
		return true
	}
	return false
}

func (w *walker) outOfRange(in bytecode.Instruction, kind bytecode.Operand, operand uint32) {
	message := fmt.Sprintf("the %s at word %d of %s names %s %d, which does not exist; ", in.Op.Info().Name, in.At, w.flow.name, kind, int32(operand))
	if kind == bytecode.Function {
		w.report(Invalid, Warning, in.At, message+"the game skips it", recompile)
		return
	}
	w.report(Invalid, Error, in.At, message+"the game checks nothing, and may crash", recompile)
}

// record notes what an instruction uses.
func (w *walker) record(in bytecode.Instruction, values [2]value) {
	info := in.Op.Info()
	if info.Kingdoms && w.kingdomsUse == nil {
		message := fmt.Sprintf("%s uses Kingdoms' %s, at which TA silently ends the thread", w.flow.name, info.Name)
		w.kingdomsUse = []Finding{{Rule: Invalid, Severity: Warning, Message: message, Fix: "remove it, and compile for TA", InCode: true, Address: in.At}}
	}
	switch info.A {
	case bytecode.Piece:
		keepFirst(w.pieceUses, in.A, in.At)
	case bytecode.Function:
		w.flows[in.A].called = true
	case bytecode.Local:
		w.checkLocal(in)
	}
	switch in.Op {
	case bytecode.PushStatic:
		keepFirst(w.staticsRead, in.A, in.At)
	case bytecode.StoreLocal:
		// Of the pieces that queries answer with, the game does not test this one.
		if w.flow.name == "SweetSpot" && in.A == 0 && values[0].known {
			keepFirst(w.pieceUses, uint32(values[0].n), in.At)
		}
	case bytecode.StoreStatic:
		w.staticsSet[in.A] = true
	case bytecode.Divide, bytecode.Remainder:
		if values[1].isZero() {
			w.report(Division, Error, in.At, w.flow.name+" divides by 0, on which the game crashes", "divide by something else")
		}
	case bytecode.Get, bytecode.GetWith, bytecode.Set:
		if values[0].known {
			w.recordPort(in, values[0].n)
		}
		if port := values[0].n; in.Op == bytecode.GetWith && (port == std.UnitXZ || port == std.UnitY || port == std.UnitHeight) {
			w.checkUnit(in, values[1])
		}
	case bytecode.AttachUnit, bytecode.DropUnit:
		w.checkUnit(in, values[0])
	case bytecode.MoveNow:
		w.recordMove(in, values[0])
	case bytecode.Move, bytecode.Turn:
		if in.Op == bytecode.Move {
			w.recordMove(in, values[1])
		}
		if speed := values[0]; speed.known && speed.n > 0 && speed.n < std.TicksASecond {
			w.report(Style, Note, in.At, fmt.Sprintf("a %s in %s has the raw speed %d, and one below 30 does nothing", info.Name, w.flow.name, speed.n), "write the speed in <degrees> or as a [distance]")
		}
	}
}

// checkUnit reports a unit's number that is beyond those of ten players with the most units that patched engines allow.
func (w *walker) checkUnit(in bytecode.Instruction, unit value) {
	const mostUnits = 15000
	if unit.known && uint16(unit.n) > mostUnits {
		message := fmt.Sprintf("%s names unit number %d, which no battle has; the game checks nothing, and crashes", w.flow.name, unit.n)
		w.report(Invalid, Error, in.At, message, "use a number that the game has given to the script")
	}
}

func (w *walker) recordMove(in bytecode.Instruction, to value) {
	const upwards = 1
	if pixels := to.n >> 16; to.known && in.B != upwards && max(pixels, -pixels) > farthest {
		keepFirst(w.farMoves, in.A, in.At)
	}
}

func keepFirst(uses map[uint32]uint32, key, address uint32) {
	if _, seen := uses[key]; !seen {
		uses[key] = address
	}
}

// checkLocal counts the declarations in the text before the use, as a compiler does, whether they run or not.
func (w *walker) checkLocal(in bytecode.Instruction) {
	if in.A < w.locals || w.counts[Invalid] > mostOfARule {
		return
	}
	w.locals = 0
	for _, word := range w.script.Code[min(w.flow.entry, in.At):in.At] {
		if word == bytecode.NewLocal.Info().Word {
			w.locals++
		}
	}
	if in.A >= w.locals {
		w.report(Invalid, Error, in.At, fmt.Sprintf("the %s at word %d of %s names local variable %d, which it has not declared", in.Op.Info().Name, in.At, w.flow.name, int32(in.A)), recompile)
	}
}

func (w *walker) recordPort(in bytecode.Instruction, port int32) {
	const mostPorts = 64
	if port >= 1 && port <= std.LastPort {
		if in.Op == bytecode.Set && !std.Settable(port) {
			w.report(Style, Note, in.At, fmt.Sprintf("%s sets %s, which TA only lets a script read", w.flow.name, portName(port)), "remove the statement")
		}
		return
	}
	if port > std.LastPort && len(w.ports) < mostPorts && !slices.ContainsFunc(w.ports, func(use portUse) bool { return use.port == port }) {
		w.ports = append(w.ports, portUse{port: port, function: w.flow.name, address: in.At})
	}
	if port < 1 {
		w.report(Port, Warning, in.At, fmt.Sprintf("%s uses port %d, which no engine has", w.flow.name, port), "name a port, such as HEALTH")
	}
}
