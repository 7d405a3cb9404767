package bos

import (
	"maps"
	"slices"

	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/syntax"
)

// loop holds the jumps out of a loop and to its next round, until their targets are known.
type loop struct{ breaks, continues []uint32 }

// block reads statements in braces, and reports whether the last one is a return.
func (c *compiler) block() (returns bool) {
	open := c.tok.at
	c.lost = false
	c.advance()
	for c.tok.kind != '}' {
		switch {
		case c.tok.kind == endOfFile, c.atFunctionHeader():
			if !c.function.unclosed {
				c.errorAt(open, "this { is never closed", "add a } before "+c.tok.describe())
			}
			c.function.unclosed = true
			return returns
		case c.tok.kind == ';':
			c.advance()
		case c.tok.kind == pragma:
			c.pragma()
		default:
			returns = c.statement()
		}
	}
	c.advance()
	return returns
}

// atFunctionHeader reports whether a name, a list of names in parentheses and a { come next.
func (c *compiler) atFunctionHeader() bool {
	if c.tok.kind != word || c.tok.name.keyword != noKeyword || len(c.tok.name.macros) > 0 || c.peek() != '(' {
		return false
	}
	text := c.frame.text
	i := blankEnd(text, c.frame.offset) + 1
	for i < len(text) && (inWord[text[i]] || text[i] == ',' || text[i] == ' ' || text[i] == '\t') {
		i++
	}
	if i == len(text) || text[i] != ')' || slipOfAKeyword(c.tok.text) {
		return false
	}
	i = blankEnd(text, i+1)
	return i < len(text) && text[i] == '{'
}

func slipOfAKeyword(spelling string) bool {
	return near.Among(spelling, []string{"if", "while", "for", "return"}) != ""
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
		c.within = c.tok.name.op
		c.instruction(c.within)
		c.within = bytecode.Unknown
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
	case t.kind == word && c.peek() == '(' && !slipOfAKeyword(t.text):
		suggestion = "to call it, write call-script " + t.text + "(…);"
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

	step := c.setAside(func() {
		if c.tok.kind != ')' && c.tok.kind != ';' {
			c.simpleStatement()
		}
	})
	c.accept(';')
	c.expect(')')

	body := c.loopBody()
	c.land(body.continues...)
	c.mark(at)
	c.putBack(step)
	c.emit(bytecode.Jump, start)
	c.land(append(body.breaks, exit)...)
}

// aside is code that is written before its place, as the step of a for is. It holds no jumps.
type aside struct {
	start      uint32
	code       []uint32
	measures   []syntax.Measure
	references []reference
}

func (c *compiler) setAside(read func()) aside {
	start, measures, references := c.address(), len(c.measures), len(c.references)
	read()
	a := aside{start: start, code: slices.Clone(c.script.Code[start:]), measures: slices.Clone(c.measures[measures:]), references: slices.Clone(c.references[references:])}
	c.script.Code, c.measures, c.references = c.script.Code[:start], c.measures[:measures], c.references[:references]
	return a
}

func (c *compiler) putBack(a aside) {
	distance := c.address() - a.start
	for _, m := range a.measures {
		m.At += distance
		c.measures = append(c.measures, m)
	}
	for _, r := range a.references {
		r.address += int(distance)
		c.references = append(c.references, r)
	}
	c.script.Code = append(c.script.Code, a.code...)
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
