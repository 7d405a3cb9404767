package decompile

import (
	"cmp"
	"slices"

	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/script/syntax"
)

// function is the one being written. Its slices are used again for the next.
type function struct {
	callback *std.Callback // nil for a function of the script's own
	code     []bytecode.Instruction
	// nodes has one for each instruction. The code is in postfix order, so the last
	// operand of instruction i ends at i-1, and each other just before the next one starts.
	nodes      []node
	statements []statement
	locals     []string
}

type node struct {
	first  int32 // the instruction at which the expression starts
	height int32
	// waiting is how many of its operators Scriptor would still hold at its end.
	waiting int32
}

type form uint8

const (
	plainForm form = iota
	bareReturn
	ifForm
	ifElseForm
	whileForm
	breakForm
	continueForm
)

type statement struct {
	address uint32
	last    int // the instruction that ends it
	form    form
	// A compound statement's body ends before bodyEnd, and all of it before end. These count statements.
	bodyEnd, end int
}

// deepest keeps the text, whose every level may take the compiler two, within the compiler's limit.
const deepest = syntax.MaxNesting / 5

// operands returns the instructions that end the operands of instruction i, in the order of the code.
func (f *function) operands(i int, room []int) []int {
	for end, count := i-1, f.code[i].Pops(); count > 0; count-- {
		room = append(room, end)
		end = int(f.nodes[end].first) - 1
	}
	slices.Reverse(room)
	return room
}

func (f *function) isZero(i int) bool { return f.code[i].Op == bytecode.Push && f.code[i].A == 0 }

// split divides the code into statements, and reports whether the language has each.
func (d *decompiler) split() bool {
	f := &d.function
	f.nodes, f.statements = slices.Grow(f.nodes[:0], len(f.code))[:len(f.code)], f.statements[:0]
	start, depth, locals := 0, int64(0), uint32(0)
	for i := 0; i < len(f.code); i++ {
		in := f.code[i]
		if in.Op == bytecode.Push {
			f.nodes[i] = node{first: int32(i)}
			depth++
			continue
		}
		if in.Op == bytecode.NewLocal && depth == 0 && i+1 < len(f.code) && f.code[i+1].Op == bytecode.Return {
			f.statements = append(f.statements, statement{address: in.At, last: i + 1, form: bareReturn})
			i++
			start = i + 1
			continue
		}
		depth -= in.Pops()
		if depth < 0 || !d.canSay(i, locals) {
			return false
		}
		if in.Op.Info().Pushes > 0 {
			f.nodes[i] = f.nodeOf(i)
			if f.nodes[i].height > deepest {
				return false
			}
			depth++
			continue
		}
		if depth != 0 {
			return false
		}
		if in.Op == bytecode.NewLocal {
			locals++
		}
		f.statements = append(f.statements, statement{address: f.code[start].At, last: i})
		start = i + 1
	}
	return depth == 0
}

func (f *function) nodeOf(i int) node {
	n := node{first: int32(i)}
	for count := f.code[i].Pops(); count > 0; count-- {
		operand := f.nodes[n.first-1]
		n.first, n.height = operand.first, max(n.height, operand.height+1)
	}
	if !isOperator(f.code[i].Op) {
		return n
	}
	n.waiting = 1
	if !f.enclosedOnRight(i, i-1) {
		n.waiting += f.nodes[i-1].waiting
	}
	if left := int(f.nodes[i-1].first) - 1; f.code[i].Pops() == 2 && !f.enclosedOnLeft(i, left) {
		n.waiting += max(0, f.nodes[left].waiting-1)
	}
	return n
}

// canSay reports whether source can give instruction i, whose values are on the stack.
func (d *decompiler) canSay(i int, locals uint32) bool {
	f := &d.function
	in := f.code[i]
	info := in.Op.Info()
	switch in.Op {
	case bytecode.Unknown, bytecode.Cut, bytecode.IgnorePiece, bytecode.IgnoreCall, bytecode.IsCargo, bytecode.Carrier:
		return false
	case bytecode.AttachUnit:
		return f.isZero(i - 1)
	case bytecode.Discard:
		return slices.Contains([]bytecode.Op{bytecode.PlaySound, bytecode.MissionCommand, bytecode.Get, bytecode.GetWith, bytecode.Rand}, f.code[i-1].Op)
	}
	switch info.A {
	case bytecode.Local:
		return in.A < locals
	case bytecode.Static:
		return in.A < uint32(len(d.names.statics))
	case bytecode.Sound:
		return bytecode.InRange(d.script, info.A, in.A) && d.firstSound[d.script.Sounds[in.A]] == in.A
	case bytecode.Target:
		return true // nest decides
	}
	return bytecode.InRange(d.script, info.A, in.A) && bytecode.InRange(d.script, info.B, in.B)
}

// target returns the statement that statement i jumps to, which may be one past the last, or -1.
func (f *function) target(i int) int {
	address := f.code[f.statements[i].last].A
	if address == f.code[len(f.code)-1].Next {
		return len(f.statements)
	}
	found, ok := slices.BinarySearchFunc(f.statements, address, func(s statement, address uint32) int { return cmp.Compare(s.address, address) })
	if !ok {
		return -1
	}
	return found
}

func (f *function) opOf(statement int) bytecode.Op { return f.code[f.statements[statement].last].Op }

// region is a run of statements to give their forms.
type region struct {
	from, to int
	// elseLimit, unless 0, lets the last statement be a jump over an else that ends no later.
	elseLimit int
	// loopStart and loopEnd are where continue and break go. They are equal outside a loop.
	loopStart, loopEnd int
	depth              int
}

// nest finds the compound statements of a region, and reports whether they account for
// every jump. If the region ends by jumping over an else, it also returns where that ends.
func (f *function) nest(r region) (elseEnd int, ok bool) {
	if r.depth > deepest {
		return 0, false
	}
	for i := r.from; i < r.to; i = f.statements[i].end {
		s := &f.statements[i]
		s.end = i + 1
		switch f.opOf(i) {
		case bytecode.JumpIfZero:
			if !f.nestBranch(i, r) {
				return 0, false
			}
		case bytecode.Jump:
			switch target, inLoop := f.target(i), r.loopStart != r.loopEnd; {
			case i == r.to-1 && target >= r.to && target <= r.elseLimit:
				return target, true
			case inLoop && target == r.loopEnd:
				s.form = breakForm
			case inLoop && target == r.loopStart:
				s.form = continueForm
			default:
				return 0, false
			}
		}
	}
	return 0, true
}

func (f *function) nestBranch(i int, outer region) bool {
	s, target := &f.statements[i], f.target(i)
	if target <= i || target > outer.to {
		return false
	}
	inner := region{from: i + 1, to: target, loopStart: outer.loopStart, loopEnd: outer.loopEnd, depth: outer.depth + 1}
	s.form, s.bodyEnd, s.end = ifForm, target, target
	if f.opOf(target-1) == bytecode.Jump && f.target(target-1) == i {
		s.form, s.bodyEnd = whileForm, target-1
		inner.to, inner.loopStart, inner.loopEnd = target-1, i, target
		_, ok := f.nest(inner)
		return ok
	}
	inner.elseLimit = outer.to
	elseEnd, ok := f.nest(inner)
	if !ok || elseEnd == 0 {
		return ok
	}
	s.form, s.bodyEnd, s.end = ifElseForm, target-1, elseEnd
	inner.from, inner.to, inner.elseLimit = target, elseEnd, 0
	_, ok = f.nest(inner)
	return ok
}
