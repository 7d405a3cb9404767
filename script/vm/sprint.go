package vm

import "github.com/hapi/hapi/internal/script/bytecode"

// The words of the instructions of which walking animations are made.
var (
	pushWord       = bytecode.Push.Info().Word
	pushStaticWord = bytecode.PushStatic.Info().Word
	jumpIfZeroWord = bytecode.JumpIfZero.Info().Word
	moveNowWord    = bytecode.MoveNow.Info().Word
	turnNowWord    = bytecode.TurnNow.Info().Word
)

// sprint runs the commonest instructions without decoding them, and returns how many. It stops
// at any other, and at anything to which [Machine.objection] might object, and leaves that to the plain loop.
func (m *Machine) sprint(t *thread) (steps int) {
	code, at := m.script.Code, t.address
	for ; uint64(at)+3 < uint64(len(code)) && t.depth < min(len(t.cells), mostCells); steps++ {
		word, a, b := code[at], code[at+1], code[at+2]
		onAxis := t.depth > 0 && a < uint32(len(m.Pieces)) && b < uint32(len(bytecode.Axes))
		switch {
		case word == pushWord:
			t.cells[t.depth] = int32(a)
			t.depth, at = t.depth+1, at+2
		case word == pushStaticWord && a < uint32(len(m.statics)):
			t.cells[t.depth] = m.statics[a]
			t.depth, at = t.depth+1, at+2
		case word == turnNowWord && onAxis:
			t.depth, at = t.depth-1, at+3
			m.Pieces[a].turnNow(b, t.cells[t.depth])
		case word == moveNowWord && onAxis:
			t.depth, at = t.depth-1, at+3
			m.Pieces[a].moveNow(b, t.cells[t.depth])
		case word == jumpIfZeroWord && t.depth > 0 && a > at && a < uint32(len(code)):
			t.depth, at = t.depth-1, at+2
			if t.cells[t.depth] == 0 {
				at = a
			}
		default:
			t.address = at
			return steps
		}
	}
	t.address = at
	return steps
}
