package vm

import (
	"cmp"
	"fmt"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
)

// trace tells of an instruction that is about to run, unless it only computes.
func (m *Machine) trace(t *thread, in bytecode.Instruction, values []int32) {
	info := in.Op.Info()
	action := info.Name
	switch {
	case in.Op == bytecode.Unknown:
		m.note(t, fmt.Sprintf("ends at the unknown instruction %#x", in.A))
		return
	case in.Op == bytecode.PlaySound:
		action += " " + m.script.Sounds[in.A]
	case info.Pushes > 0, info.A == bytecode.Target, info.A == bytecode.Local, in.Op == bytecode.NewLocal, in.Op == bytecode.Discard:
		return
	case info.B == bytecode.Axis:
		action += " " + m.script.Pieces[in.A] + " " + bytecode.Axes[in.B]
	case info.A == bytecode.Piece:
		action += " " + m.script.Pieces[in.A]
	case info.A == bytecode.Function:
		action += " " + m.script.Functions[in.A].Name
	case info.A == bytecode.Static:
		action += fmt.Sprintf(" %d to", in.A)
	}
	switch in.Op {
	case bytecode.Move, bytecode.Turn:
		m.note(t, fmt.Sprintf("%s to %d speed %d", action, values[1], values[0]))
	case bytecode.Spin:
		m.note(t, fmt.Sprintf("%s speed %d accelerate %d", action, values[1], values[0]))
	case bytecode.Set:
		port := std.PortName(values[0], m.script.Version == cob.VersionKingdoms)
		m.note(t, "set "+cmp.Or(port, fmt.Sprint(values[0]))+" to", values[1])
	default:
		m.note(t, action, values...)
	}
}
