package bos

import (
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/bytecode"
)

// assembly reads an asm block, and reports whether its last instruction is a return.
func (c *compiler) assembly() (returns bool) {
	c.advance()
	if c.tok.kind != '{' {
		c.expect('{')
		return false
	}
	c.advanceToName()
	for c.tok.kind == word {
		c.mark(c.tok.at)
		returns = c.assemblyLine() == bytecode.Return
	}
	c.expect('}')
	return returns
}

// assemblyLine reads a label, a bare word or an instruction, and returns the operation of the last.
func (c *compiler) assemblyLine() bytecode.Op {
	first := c.tok
	c.advanceToName()
	if c.tok.kind == ':' {
		c.defineLabel(first)
		c.advanceToName()
		return bytecode.Unknown
	}
	op := bytecode.Named(names.Fold(first.text))
	switch info := op.Info(); {
	case names.Equal(first.text, "word"):
		c.assemblyOperand(bytecode.Value)
	case op == bytecode.Unknown:
		c.errorAt(first.at, "unknown instruction "+first.describe(), "a disassembly shows the names; word NUMBER writes any other")
		c.lost = true
	default:
		c.emit(op)
		c.assemblyOperand(info.A)
		if info.B != bytecode.None {
			c.expect(',')
			c.assemblyOperand(info.B)
		}
	}
	if c.atSemicolon() {
		c.advanceToName()
	}
	return op
}

func (c *compiler) defineLabel(t token) {
	if c.labels == nil {
		c.labels = map[*name]uint32{}
	}
	if _, taken := c.labels[t.name]; taken {
		c.errorAt(t.at, "the label "+t.text+" is defined twice", "rename one; labels are shared by the whole script")
	}
	c.labels[t.name] = c.address()
}

func (c *compiler) assemblyOperand(of bytecode.Operand) {
	var value uint32
	switch {
	case of == bytecode.None:
		return
	case c.tok.kind != word:
		value = c.rawNumber()
	case of == bytecode.Piece:
		value = c.piece()
	case of == bytecode.Axis:
		value = c.axis()
	case of == bytecode.Local && c.tok.name.local != 0, of == bytecode.Static && c.tok.name.local == 0:
		value = c.variable().index
	case of == bytecode.Function, of == bytecode.Target:
		c.references = append(c.references, reference{address: len(c.script.Code), to: c.tok, label: of == bytecode.Target})
		c.advance()
	default:
		c.unexpected("a number", "write the operand's value")
	}
	c.script.Code = append(c.script.Code, value)
}
