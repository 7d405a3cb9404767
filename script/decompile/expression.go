package decompile

import (
	"slices"

	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/script/syntax"
)

func rank(op bytecode.Op) int        { return syntax.Operators[op].Precedence }
func isOperator(op bytecode.Op) bool { return rank(op) > 0 }
func isLogical(op bytecode.Op) bool  { return isOperator(op) && rank(op) <= rank(bytecode.And) }
func isBitwise(op bytecode.Op) bool {
	return rank(op) >= rank(bytecode.BitOr) && rank(op) <= rank(bytecode.BitAnd) || rank(op) == rank(bytecode.ShiftLeft)
}

// The text has the parentheses that C needs, those that make Scriptor read it
// alike, and those without which few people know the order.

func (f *function) enclosedAnywhere(parent, operand int) bool {
	outer, inner := f.code[parent].Op, f.code[operand].Op
	if inner == bytecode.Get {
		return true
	}
	if f.code[operand].Pops() != 2 || !isOperator(inner) || inner == outer {
		return false
	}
	return rank(inner) < rank(outer) || isLogical(inner) || isBitwise(inner) || isBitwise(outer)
}

func (f *function) enclosedOnRight(parent, operand int) bool {
	inner := f.code[operand]
	return f.enclosedAnywhere(parent, operand) || inner.Pops() == 2 && rank(inner.Op) == rank(f.code[parent].Op)
}

func (f *function) enclosedOnLeft(parent, operand int) bool {
	if f.enclosedAnywhere(parent, operand) {
		return true
	}
	if op := f.code[parent].Op; isLogical(op) && f.code[operand].Op == op {
		// Scriptor regroups such a chain, which changes nothing if each link is simple.
		return !f.enclosedOnRight(operand, operand-1) && f.nodes[operand-1].waiting > 1
	}
	return f.nodes[operand].waiting > 1
}

// expression writes the one that ends with instruction i.
func (d *decompiler) expression(i int, m meaning) {
	f := &d.function
	switch in := f.code[i]; in.Op {
	case bytecode.Push:
		d.constant(int32(in.A), m)
	case bytecode.PushLocal:
		d.write(f.locals[in.A])
	case bytecode.PushStatic:
		d.write(d.names.statics[in.A])
	case bytecode.Not, bytecode.BitNot:
		d.write(syntax.Operators[in.Op].Spelling)
		d.operand(i-1, plain, f.enclosedOnRight(i, i-1))
	case bytecode.Rand:
		d.write("rand(")
		d.list(f.operands(i, nil), plain)
		d.write(")")
	case bytecode.Get, bytecode.GetWith:
		d.get(f.operands(i, nil))
	case bytecode.PlaySound, bytecode.MissionCommand:
		d.soundCall(i)
	default:
		d.binary(i, m)
	}
}

func (d *decompiler) operand(i int, m meaning, enclosed bool) {
	if enclosed {
		d.clause("(", i, m)
		d.write(")")
	} else {
		d.expression(i, m)
	}
}

func (d *decompiler) list(operands []int, first meaning) {
	for k, operand := range operands {
		if k == 0 {
			d.expression(operand, first)
		} else {
			d.clause(", ", operand, plain)
		}
	}
}

func (d *decompiler) binary(i int, m meaning) {
	f := &d.function
	op, right := f.code[i].Op, i-1
	left := int(f.nodes[right].first) - 1
	if name := d.pointEffect(i, m); name != "" {
		d.write(name)
		return
	}
	isSum := op == bytecode.Add || op == bytecode.Subtract
	m = m.only(isSum && (m == angle || m == distance) || op == bytecode.BitOr && m == explosion)
	d.operand(left, m, f.enclosedOnLeft(i, left))
	d.write(" ", syntax.Operators[op].Spelling, " ")
	d.operand(right, m, f.enclosedOnRight(i, right))
}

// pointEffect returns the name of the standard macro that gives the three instructions up to i, or "".
// Nobody writes 256 | 2 for anything else, so a variable that takes it counts too.
func (d *decompiler) pointEffect(i int, m meaning) string {
	code := d.function.code
	if d.kingdoms || m != effect && m != plain || code[i].Op != bytecode.BitOr {
		return ""
	}
	if left, right := code[i-2], code[i-1]; left.Op == bytecode.Push && left.A == std.PointBased && right.Op == bytecode.Push {
		return std.NameOf(std.PointEffects, int32(right.A))
	}
	return ""
}

func (d *decompiler) get(operands []int) {
	f := &d.function
	which, arguments := f.code[operands[0]], operands[1:]
	d.write("get ")
	d.operand(operands[0], port, which.Op != bytecode.Push || int32(which.A) < 0)
	if len(arguments) == 0 {
		return
	}
	for len(arguments) > 1 && f.isZero(arguments[len(arguments)-1]) {
		arguments = arguments[:len(arguments)-1]
	}
	ofPiece := which.Op == bytecode.Push && (int32(which.A) == std.PieceXZ || int32(which.A) == std.PieceY)
	d.write("(")
	d.list(arguments, piece.only(ofPiece))
	d.write(")")
}

func (d *decompiler) soundCall(i int) {
	in := d.function.code[i]
	if !slices.Contains(d.soundsUsed, in.A) {
		d.soundsUsed = append(d.soundsUsed, in.A)
	}
	d.write(in.Op.Info().Name, "(", quote(d.script.Sounds[in.A]))
	for _, operand := range d.function.operands(i, nil) {
		d.clause(", ", operand, plain)
	}
	d.write(")")
}
