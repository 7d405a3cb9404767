package bos

import (
	"maps"
	"slices"

	"github.com/hapi/hapi/internal/script/bytecode"
)

// loop holds the jumps out of a loop and to its next round, until their targets are known.
type loop struct{ breaks, continues []uint32 }

// block reads statements in braces, and reports whether the last one is a return.
func (c *compiler) block() (returns bool) {
	open := c.tok.at
	c.lost = false
	c.advance()
	for c.tok.kind != '}' {
		switch c.tok.kind {
		case endOfFile:
			c.errorAt(open, "this { is never closed", "add the }")
			return returns
		case ';':
			c.advance()
		case pragma:
			c.pragma()
		default:
			returns = c.statement()
		}
	}
	c.advance()
	return returns
}

// statement reads one, and reports whether it is a return, or a block that ends in one.
func (c *compiler) statement() (returns bool) {
	if c.descend() {
		c.mark(c.tok.at)
		returns = c.anyStatement()
	}
	c.nesting--
	return returns
}

func (c *compiler) anyStatement() (returns bool) {
	switch k := c.keyword(); {
	case c.tok.kind == '{':
		return c.block()
	case c.tok.kind == ';':
		c.advance()
	case k != noKeyword && c.tok.name.isVariable() && c.peek() == '=':
		c.assignment()
		c.endStatement()
	case k == kwVar:
		c.nameList(c.declareLocal)
	case k == kwStaticVar:
		c.nameList(c.declareStatic)
	case k == kwPiece:
		c.nameList(c.declarePiece)
	case k == kwIf:
		c.ifStatement()
	case k == kwWhile:
		c.whileStatement()
	case k == kwFor:
		c.forStatement()
	case k == kwBreak, k == kwContinue:
		c.leaveRound(k)
	case k == kwReturn:
		c.returnStatement()
		return true
	case k == kwAsm:
		return c.assembly()
	case k == noKeyword && c.tok.kind == word && !c.tok.name.isVariable() && c.expandAnyCase():
		return c.statement()
	default:
		c.simpleStatement()
		c.endStatement()
	}
	return false
}

// simpleStatement reads one that has no jumps, up to its semicolon.
func (c *compiler) simpleStatement() {
	switch k := c.keyword(); {
	case k == kwInstruction:
		c.instruction(c.tok.name.op)
	case k == kwPlaySound, k == kwMissionCommand, k == kwGet, k == kwRand:
		c.expression()
		c.emit(bytecode.Discard)
	case c.tok.kind == increment, c.tok.kind == decrement:
		step := c.tok.kind
		c.advance()
		c.count(c.variable(), step)
	case c.tok.kind == word && (c.tok.name.isVariable() || c.peek() == '='):
		c.assignment()
	default:
		c.notAStatement()
	}
}

func (c *compiler) notAStatement() {
	t := c.tok
	suggestion := didYouMean(t.text, slices.Collect(maps.Keys(meanings)), "start it with a keyword, or with a variable and =")
	switch {
	case c.keyword() == kwElse:
		suggestion = "this else has no if: look for a ; after the if's }, or for missing braces"
	case t.kind == word && c.peek() == '(' && Nearest(t.text, []string{"if", "while", "for", "return"}) == "":
		suggestion = "to call it, write call-script " + t.text + "(…); if a function starts here, the one before lacks a }"
	case t.kind == word && c.touches('-'):
		c.rescanAsName()
		suggestion = didYouMean(c.tok.text, slices.Collect(maps.Keys(meanings)), suggestion)
	}
	c.unexpected("a statement", suggestion)
}

// place is a variable, as its instructions.
type place struct {
	push, store bytecode.Op
	index       uint32
}

func placeOf(n *name) place {
	if n.local != 0 {
		return place{push: bytecode.PushLocal, store: bytecode.StoreLocal, index: n.local.index()}
	}
	return place{push: bytecode.PushStatic, store: bytecode.StoreStatic, index: n.static.index()}
}

func (c *compiler) variable() place {
	t := c.tok
	if t.kind != word {
		c.unexpected("a variable", "name one that var or static-var has declared")
		return place{}
	}
	if !t.name.isVariable() {
		c.errorAt(t.at, "unknown variable "+t.describe(), didYouMean(t.text, c.variableNames(), "declare it with var or static-var"))
	}
	c.advance()
	return placeOf(t.name)
}

func (c *compiler) variableNames() []string {
	list := slices.Clone(c.statics)
	for _, local := range c.function.locals {
		list = append(list, local.text)
	}
	return list
}

func (c *compiler) assignment() {
	v := c.variable()
	if step := c.tok.kind; step == increment || step == decrement {
		c.advance()
		c.count(v, step)
		return
	}
	if !c.accept('=') {
		c.unexpected(`"="`, "write x = x + 1; there is no += or the like")
	}
	c.expression()
	c.emit(v.store, v.index)
}

func (c *compiler) count(v place, step kind) {
	c.emit(v.push, v.index)
	c.emitPush(1)
	if step == increment {
		c.emit(bytecode.Add)
	} else {
		c.emit(bytecode.Subtract)
	}
	c.emit(v.store, v.index)
}

// test reads a keyword and its condition in parentheses, and returns the jump that is taken if that is false.
func (c *compiler) test() uint32 {
	c.advance()
	c.expect('(')
	c.expression()
	if c.tok.kind == '=' {
		c.unexpected(`")"`, "to compare, write ==")
	}
	c.expect(')')
	for c.tok.kind == ')' && !c.lost {
		c.warnAt(c.tok.at, "the stray ) is ignored", "remove it, or add the ( that it should close")
		c.advance()
	}
	for c.lost && c.tok.kind != '{' && c.tok.kind != '}' && c.tok.kind != ';' && c.tok.kind != endOfFile && c.tok.kind != pragma {
		c.advance()
	}
	c.lost = false
	return c.emitJump(bytecode.JumpIfZero)
}

func (c *compiler) ifStatement() {
	skip := c.test()
	c.statement()
	if !c.acceptKeyword(kwElse) {
		c.land(skip)
		return
	}
	end := c.emitJump(bytecode.Jump)
	c.land(skip)
	c.statement()
	c.land(end)
}

func (c *compiler) loopBody() loop {
	var inner loop
	outer := c.function.loop
	c.function.loop = &inner
	c.statement()
	c.function.loop = outer
	return inner
}

func (c *compiler) whileStatement() {
	at, start := c.tok.at, c.address()
	exit := c.test()
	body := c.loopBody()
	for _, operand := range body.continues {
		c.script.Code[operand] = start
	}
	c.mark(at)
	c.emit(bytecode.Jump, start)
	c.land(append(body.breaks, exit)...)
}

func (c *compiler) forStatement() {
	at := c.tok.at
	c.advance()
	c.expect('(')
	if c.tok.kind != ';' {
		c.simpleStatement()
	}
	c.endStatement()

	start := c.address()
	if c.tok.kind == ';' {
		c.emitPush(1)
	} else {
		c.expression()
	}
	exit := c.emitJump(bytecode.JumpIfZero)
	c.endStatement()

	// The step is written before the body and runs after it, so its code is set aside.
	stepStart, firstReference := len(c.script.Code), len(c.references)
	if c.tok.kind != ')' && c.tok.kind != ';' {
		c.simpleStatement()
	}
	step, stepReferences := slices.Clone(c.script.Code[stepStart:]), len(c.references)-firstReference
	c.script.Code = c.script.Code[:stepStart]
	c.accept(';')
	c.expect(')')

	body := c.loopBody()
	c.land(body.continues...)
	c.mark(at)
	for i := range stepReferences {
		c.references[firstReference+i].address += len(c.script.Code) - stepStart
	}
	c.script.Code = append(c.script.Code, step...)
	c.emit(bytecode.Jump, start)
	c.land(append(body.breaks, exit)...)
}

func (c *compiler) leaveRound(k keyword) {
	switch l := c.function.loop; {
	case l == nil:
		c.errorAt(c.tok.at, c.tok.text+" is not inside a loop", "to leave the function, write return")
	case k == kwBreak:
		l.breaks = append(l.breaks, c.emitJump(bytecode.Jump))
	default:
		l.continues = append(l.continues, c.emitJump(bytecode.Jump))
	}
	c.advance()
	c.endStatement()
}

func (c *compiler) returnStatement() {
	c.advance()
	switch {
	case c.tok.kind != ';':
		c.expression()
	case c.options.Dialect == Scriptor, c.overrides.bareReturn:
		c.emit(bytecode.NewLocal) // so the result is whatever the cell held
	default:
		c.emitPush(0)
	}
	c.emit(bytecode.Return)
	c.endStatement()
}
