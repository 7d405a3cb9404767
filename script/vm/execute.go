package vm

import (
	"fmt"

	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
)

// run runs a thread until it blocks or ends.
func (m *Machine) run(t *thread) {
	for steps := 0; t.state == ready && m.fault == nil; steps++ {
		if m.Before == nil && m.Trace == nil {
			steps += m.sprint(t)
		}
		if t.address >= uint32(len(m.script.Code)) {
			m.fail(t, "the thread runs past the end of the code")
			return
		}
		if m.Before != nil {
			m.Before(t.slot, t.address)
		}
		var in bytecode.Instruction
		in.Read(m.script, t.address)
		if cause := m.objection(t, &in); cause != "" {
			m.fail(t, cause)
			return
		}
		// Only a jump back can keep a thread going, and it has the loop's own line.
		if steps > mostSteps && in.Op.Info().A == bytecode.Target && in.A <= in.At {
			m.fail(t, fmt.Sprintf("an endless loop: %d million instructions have run without a sleep, and the game would hang", mostSteps/1_000_000))
			m.fault.Hangs = true
			return
		}
		values := t.cells[t.depth-int(in.Pops()) : t.depth]
		t.depth -= len(values)
		if m.Trace != nil {
			m.trace(t, in, values)
		}
		t.address = m.execute(t, &in, values)
	}
}

// objection says why an instruction would make the game use memory that is not the script's, or returns "".
func (m *Machine) objection(t *thread, in *bytecode.Instruction) string {
	info := in.Op.Info()
	switch {
	case in.Op == bytecode.Cut:
		return "the code ends inside an instruction"
	case info.A != bytecode.Target && !bytecode.InRange(m.script, info.A, in.A),
		(info.A == bytecode.Local || info.A == bytecode.Static) && in.A >= mostCells:
		return fmt.Sprintf("%s names %s %d, which the script lacks", info.Name, info.A, int32(in.A))
	case !bytecode.InRange(m.script, info.B, in.B):
		return fmt.Sprintf("%s names %s %d, which does not exist", info.Name, info.B, int32(in.B))
	case in.Pops() > int64(t.depth):
		return info.Name + " takes more values than the stack holds"
	case t.depth >= mostCells:
		return "the stack overflows"
	}
	return ""
}

// execute does an instruction whose values have been popped, and returns the address of the next.
func (m *Machine) execute(t *thread, in *bytecode.Instruction, values []int32) uint32 {
	switch in.Op {
	case bytecode.Push:
		t.push(int32(in.A))
	case bytecode.PushLocal:
		t.push(*t.cell(int(in.A)))
	case bytecode.PushStatic:
		t.push(m.statics[in.A])
	case bytecode.StoreLocal:
		value := values[0]
		*t.cell(int(in.A)) = value
	case bytecode.StoreStatic:
		m.statics[in.A] = values[0]
	case bytecode.NewLocal:
		t.newLocal()
	case bytecode.Discard, bytecode.IgnoreCall, bytecode.IgnorePiece:
	case bytecode.Not:
		t.push(bytecode.Truth(values[0] == 0))
	case bytecode.BitNot:
		t.push(^values[0])
	case bytecode.Jump:
		return m.jump(t, in)
	case bytecode.JumpIfZero:
		if values[0] == 0 {
			return m.jump(t, in)
		}
	default:
		if !m.schedule(t, in, values) && !m.animate(t, in, values) && !m.ask(t, in, values) {
			m.compute(t, in.Op, values[0], values[1])
		}
	}
	return in.Next
}

func (m *Machine) jump(t *thread, in *bytecode.Instruction) uint32 {
	if !bytecode.InRange(m.script, bytecode.Target, in.A) {
		m.fail(t, fmt.Sprintf("a jump to word %d leaves the code", in.A))
	}
	return in.A
}

func (m *Machine) compute(t *thread, op bytecode.Op, a, b int32) {
	result, ok := op.Apply(a, b)
	if !ok {
		m.fail(t, "a division by zero, on which the game crashes")
	}
	t.push(result)
}

// schedule does the instructions that start, block and end threads, and reports whether in is one.
func (m *Machine) schedule(t *thread, in *bytecode.Instruction, values []int32) bool {
	switch in.Op {
	case bytecode.Sleep:
		const millisecondsASecond = 1000
		t.state, t.ticksLeft = sleeping, values[0]*std.TicksASecond/millisecondsASecond
	case bytecode.StartScript, bytecode.CallScript:
		child := m.spawn(int(in.A), values, t.mask)
		if child == nil {
			m.note(t, "finds no free thread")
			t.depth += len(values)
		}
		if in.Op == bytecode.CallScript {
			t.state, t.callee = calling, child
		}
	case bytecode.Return:
		if t.call != nil {
			t.call.Returned, t.call.Value = true, values[0]
		}
		m.end(t)
	case bytecode.Unknown:
		m.end(t)
	case bytecode.Signal:
		m.signal(values[0])
	case bytecode.SetSignalMask:
		t.mask = values[0]
	default:
		return false
	}
	return true
}

// animate does the instructions that name a piece, and reports whether in is one.
func (m *Machine) animate(t *thread, in *bytecode.Instruction, values []int32) bool {
	if in.Op.Info().A != bytecode.Piece {
		return false
	}
	m.stirring = true
	switch p := &m.Pieces[in.A]; in.Op {
	case bytecode.Move:
		p.move(in.B, values[1], values[0])
	case bytecode.Turn:
		p.turn(in.B, values[1], values[0])
	case bytecode.Spin:
		p.spin(in.B, values[1], values[0])
	case bytecode.StopSpin:
		p.stopSpin(in.B, values[0])
	case bytecode.MoveNow:
		p.moveNow(in.B, values[0])
	case bytecode.TurnNow:
		p.turnNow(in.B, values[0])
	case bytecode.WaitForMove:
		t.state, t.awaited = waiting, &p.axes[in.B].moveSpeed
	case bytecode.WaitForTurn:
		t.state, t.awaited = waiting, &p.axes[in.B].turnSpeed
	case bytecode.Show, bytecode.Hide:
		p.Visible = in.Op == bytecode.Show
	case bytecode.EmitSFX:
		m.host.EmitSFX(int(in.A), values[0])
	case bytecode.Explode:
		m.host.Explode(int(in.A), values[0])
	}
	return true
}

// ask does the instructions that go to the host, and reports whether in is one.
func (m *Machine) ask(t *thread, in *bytecode.Instruction, values []int32) bool {
	switch in.Op {
	case bytecode.Rand:
		t.push(m.host.Rand(values[0], values[1]))
	case bytecode.Get, bytecode.GetWith:
		var arguments [bytecode.PortArguments]int32
		copy(arguments[:], values[1:])
		t.push(m.host.Get(values[0], arguments))
	case bytecode.Set:
		m.host.Set(values[0], values[1])
	case bytecode.IsCargo:
		t.push(bytecode.Truth(m.host.IsCargo(values[0])))
	case bytecode.Carrier:
		t.push(m.host.Carrier())
	case bytecode.AttachUnit:
		m.host.AttachUnit(values[0], values[1])
	case bytecode.DropUnit:
		m.host.DropUnit(values[0])
	case bytecode.PlaySound:
		m.host.PlaySound(m.script.Sounds[in.A], values[0])
		t.push(0)
	case bytecode.MissionCommand:
		t.push(0)
	default:
		return false
	}
	return true
}
