package decompile

import (
	"strconv"

	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
)

func (d *decompiler) writeFunction(index int, code []bytecode.Instruction) {
	f := &d.function
	f.code, f.locals = code, f.locals[:0]
	f.callback = std.CallbackLike(d.script.Functions[index].Name, d.kingdoms)
	d.write(d.names.functions[index], "(")

	structured := d.split()
	if structured {
		_, structured = f.nest(region{to: len(f.statements)})
	}
	var returns bool
	if structured {
		returns = d.body(d.parameters(index))
	} else {
		d.write(")\n{\n")
		d.assembly(code, 1)
		returns = code[len(code)-1].Op == bytecode.Return
	}
	if !returns {
		d.indent(1)
		d.pragma("fall-through", "")
	}
	d.write("}\n")
}

// parameters writes those of the first locals that a caller fills, and returns how many that is.
func (d *decompiler) parameters(index int) int {
	f := &d.function
	var known []string
	if f.callback != nil {
		known = f.callback.Parameters
	}
	count := 0
	for ; count < len(f.statements) && f.opOf(count) == bytecode.NewLocal; count++ {
		if count >= len(known) && uint32(count) >= d.arguments[index] {
			break
		}
		if count > 0 {
			d.write(", ")
		}
		if count < len(known) {
			d.declareLocal(known[count])
		} else {
			d.declareLocal("argument_" + strconv.Itoa(count))
		}
	}
	d.write(")\n{\n")
	return count
}

func (d *decompiler) declareLocal(name string) {
	name = unused(name, d.names.values)
	d.function.locals = append(d.function.locals, name)
	d.write(name)
}

// body writes the statements from one on, and reports whether the last returns.
func (d *decompiler) body(from int) (returns bool) {
	f := &d.function
	last := -1
	for i := from; i < len(f.statements); i = f.statements[i].end {
		last = i
	}
	to := len(f.statements)
	returns = last >= 0 && f.opOf(last) == bytecode.Return
	// Every compiler adds the final return (0), unless that would follow another return.
	implied := returns && last > from && f.opOf(last-1) != bytecode.Return && f.isZero(f.statements[last].last-1)
	if implied && !f.aims() {
		to--
	}
	d.statements(from, to, 1)
	return returns
}

func (f *function) aims() bool { return f.callback != nil && f.callback.Aim }

func (d *decompiler) statements(from, to, depth int) {
	f := &d.function
	for i := from; i < to; i = f.statements[i].end {
		d.indent(depth)
		switch s := f.statements[i]; s.form {
		case ifForm, ifElseForm, whileForm:
			d.compound(i, depth)
		case breakForm:
			d.write("break;\n")
		case continueForm:
			d.write("continue;\n")
		case bareReturn:
			d.need("bare-return")
			d.write("return;\n")
		default:
			d.simple(s.last)
			d.write(";\n")
		}
	}
}

func (d *decompiler) compound(i, depth int) {
	f := &d.function
	s := f.statements[i]
	if s.form == whileForm {
		d.write("while (")
	} else {
		d.write("if (")
	}
	d.expression(s.last-1, truth)
	d.write(")")
	d.braces(i+1, s.bodyEnd, depth)
	if s.form != ifElseForm {
		return
	}
	d.indent(depth)
	d.write("else")
	first := s.bodyEnd + 1
	if first < s.end && f.statements[first].end == s.end && (f.statements[first].form == ifForm || f.statements[first].form == ifElseForm) {
		d.write(" ")
		d.compound(first, depth)
		return
	}
	d.braces(first, s.end, depth)
}

func (d *decompiler) braces(from, to, depth int) {
	d.write("\n")
	d.indent(depth)
	d.write("{\n")
	d.statements(from, to, depth+1)
	d.indent(depth)
	d.write("}\n")
}

// simple writes the statement that ends with instruction i, without its semicolon.
func (d *decompiler) simple(i int) {
	f := &d.function
	in := f.code[i]
	var room [3]int
	operands := f.operands(i, room[:0])
	name := in.Op.Info().Name
	if in.Op.Info().A == bytecode.Piece {
		d.pieceStatement(in, operands)
		return
	}
	switch in.Op {
	case bytecode.NewLocal:
		d.write("var ")
		d.declareLocal("local_" + strconv.Itoa(len(f.locals)))
	case bytecode.StoreLocal:
		d.write(f.locals[in.A], " = ")
		d.expression(operands[0], piece.only(f.callback != nil && in.A < uint32(f.callback.Pieces)))
	case bytecode.StoreStatic:
		d.write(d.names.statics[in.A], " = ")
		d.expression(operands[0], plain)
	case bytecode.Discard:
		d.expression(operands[0], plain)
	case bytecode.Set:
		d.clause("set ", operands[0], port)
		p := f.code[operands[0]]
		d.clause(" to ", operands[1], truth.only(p.Op == bytecode.Push && std.Settable(int32(p.A))))
	case bytecode.AttachUnit:
		d.clause("attach-unit ", operands[0], plain)
		d.clause(" to ", operands[1], piece)
	case bytecode.StartScript, bytecode.CallScript:
		d.write(name, " ", d.names.functions[in.A], "(")
		d.list(operands, plain)
		d.write(")")
	case bytecode.Return:
		d.clause("return (", operands[0], truth.only(f.aims()))
		d.write(")")
	default:
		d.write(name)
		d.clause(" ", operands[0], plain)
	}
}

func (d *decompiler) clause(before string, operand int, m meaning) {
	d.write(before)
	d.expression(operand, m)
}

func (d *decompiler) pieceStatement(in bytecode.Instruction, operands []int) {
	name, target := in.Op.Info().Name, d.names.pieces[in.A]
	switch in.Op {
	case bytecode.Move, bytecode.MoveNow:
		d.motion("move ", in, operands, distance)
	case bytecode.Turn, bytecode.TurnNow:
		d.motion("turn ", in, operands, angle)
	case bytecode.Spin:
		d.write("spin ", target, " around ", bytecode.Axes[in.B])
		d.clause(" speed ", operands[1], angle)
		if !d.function.isZero(operands[0]) {
			d.clause(" accelerate ", operands[0], angle)
		}
	case bytecode.StopSpin:
		d.write("stop-spin ", target, " around ", bytecode.Axes[in.B])
		if !d.function.isZero(operands[0]) {
			d.clause(" decelerate ", operands[0], angle)
		}
	case bytecode.WaitForTurn:
		d.write(name, " ", target, " around ", bytecode.Axes[in.B])
	case bytecode.WaitForMove:
		d.write(name, " ", target, " along ", bytecode.Axes[in.B])
	case bytecode.EmitSFX:
		d.clause("emit-sfx ", operands[0], effect)
		d.write(" from ", target)
	case bytecode.Explode:
		d.write("explode ", target)
		d.clause(" type ", operands[0], explosion)
	default:
		d.write(name, " ", target)
	}
}

func (d *decompiler) motion(verb string, in bytecode.Instruction, operands []int, m meaning) {
	d.write(verb, d.names.pieces[in.A], " to ", bytecode.Axes[in.B])
	d.clause(" ", operands[len(operands)-1], m)
	if len(operands) == 1 {
		d.write(" now")
	} else {
		d.clause(" speed ", operands[0], m)
	}
}
