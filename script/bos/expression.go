package bos

import (
	"cmp"
	"fmt"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/script/syntax"
)

// precedence says how tightly an operator binds. 0 means no operator.
type precedence = int

var (
	opOfKind = [256]bytecode.Op{
		logicalOr: bytecode.Or, logicalAnd: bytecode.And, '|': bytecode.BitOr, '^': bytecode.BitXor, '&': bytecode.BitAnd,
		equal: bytecode.Equal, notEqual: bytecode.NotEqual,
		'<': bytecode.Less, lessOrEqual: bytecode.LessOrEqual, '>': bytecode.Greater, greaterOrEqual: bytecode.GreaterOrEqual,
		'+': bytecode.Add, '-': bytecode.Subtract, '*': bytecode.Multiply, '/': bytecode.Divide, '%': bytecode.Remainder,
		decrement: bytecode.Subtract, // a--5
	}
	opOfKeyword = [256]bytecode.Op{kwOr: bytecode.Or, kwXor: bytecode.Xor, kwAnd: bytecode.And}
)

// operator returns the operation of two values that starts at the current token, if any.
func (s *scanner) operator(leftShifts bool) (bytecode.Op, precedence) {
	op := opOfKind[s.tok.kind]
	switch {
	case s.tok.kind == word:
		op = opOfKeyword[s.tok.name.keyword]
	case op == bytecode.Less && leftShifts && s.touches('<'):
		op = bytecode.ShiftLeft
	case op == bytecode.Greater && s.touches('>'):
		op = bytecode.ShiftRight
	}
	return op, syntax.Operators[op].Precedence
}

func (s *scanner) skipOperator(op bytecode.Op) {
	switch {
	case op == bytecode.ShiftLeft, op == bytecode.ShiftRight:
		s.frame.offset++
	case s.tok.kind == decrement:
		s.frame.offset--
	}
	s.next()
}

// comparesWithAngle tells a < <5> from a << 5 where they lack the spaces, when the current token is the first <.
func (s *scanner) comparesWithAngle() bool {
	if !s.touches('<') {
		return false
	}
	rest := s.frame.text[s.frame.offset+1:]
	end := 0
	for end < len(rest) && (inWord[rest[end]] || rest[end] == '.' || rest[end] == '-') {
		end++
	}
	return end > 0 && end < len(rest) && rest[end] == '>'
}

// expression keeps the operators that wait for their right side on a stack, as Scriptor
// does, because its grouping can be told only in those terms. It returns the first operator between two values, if any.
func (c *compiler) expression() (first bytecode.Op) {
	g := grouping{waiting: len(c.waiting), asScriptor: len(c.asScriptor)}
	for {
		for op := c.prefix(); op != bytecode.Unknown; op = c.prefix() {
			c.waiting = append(c.waiting, op)
			c.asScriptor = append(c.asScriptor, op)
			c.advance()
		}
		c.operand()
		op, level := c.operator(c.tok.kind == '<' && !c.comparesWithAngle())
		if level == 0 {
			c.endGrouping(g)
			return first
		}
		first = cmp.Or(first, op)
		if op.Info().Kingdoms {
			c.needKingdoms(token{kind: c.tok.kind, text: syntax.Operators[op].Spelling, at: c.tok.at})
		}
		c.group(&g, op)
		c.previous = c.tok
		c.skipOperator(op)
	}
}

// prefix returns the operation of one value that the current token stands for, if any.
func (c *compiler) prefix() bytecode.Op {
	switch {
	case c.tok.kind == '!', c.keyword() == kwNot && !c.tok.name.isValue():
		return bytecode.Not
	case c.tok.kind == '~':
		return bytecode.BitNot
	}
	return bytecode.Unknown
}

func (c *compiler) operand() {
	if c.descend() {
		c.anyOperand()
	}
	c.nesting--
}

func (c *compiler) anyOperand() {
	switch c.tok.kind {
	case number:
		c.emitPush(c.plainNumber())
	case '<':
		c.angle()
	case '[':
		c.distance(']')
	case '(':
		c.advance()
		c.expression()
		c.expect(')')
	case '-':
		c.negation()
	case '+':
		c.advance()
		c.operand()
	case '!', '~':
		c.unary(c.prefix())
	case word:
		c.wordOperand()
	default:
		c.unexpected("a value", "write a number, a variable, or an expression in parentheses")
	}
}

func (c *compiler) unary(op bytecode.Op) {
	c.advance()
	c.operand()
	c.emit(op)
}

// negation reads a minus sign and its operand. The machine has no such operation.
func (c *compiler) negation() {
	at := c.tok.at
	c.advance()
	start := c.address()
	c.operand()
	if code := c.script.Code[start:]; len(code) == 2 && code[0] == bytecode.Push.Info().Word {
		code[1] = -code[1]
		if last := len(c.measures) - 1; last >= 0 && c.measures[last].At == start {
			c.measures[last].Value *= -1
		}
		return
	}
	c.differs(at, "Scriptor takes a minus sign only before a number", "write (0 - x)")
	zero := c.address()
	c.emitPush(0)
	c.swap(start, zero)
	c.emit(bytecode.Subtract)
}

func (c *compiler) wordOperand() {
	switch n := c.tok.name; {
	case n.isVariable():
		v := placeOf(n)
		c.emit(v.push, v.index)
		c.advance()
	case n.piece != 0:
		c.emitPush(int32(n.piece.index()))
		c.advance()
	case n.keyword == kwTrue, n.keyword == kwFalse:
		c.emitPush(bytecode.Truth(n.keyword == kwTrue))
		c.advance()
	case n.keyword == kwNot:
		c.unary(bytecode.Not)
	case n.keyword == kwRand:
		c.random()
	case n.keyword == kwGet:
		c.get()
	case n.keyword == kwPlaySound, n.keyword == kwMissionCommand:
		c.soundCall()
	case c.expandUnknown():
		c.operand()
	case n.keyword != noKeyword, c.lost:
		c.unexpected("a value", "put one before "+c.tok.text)
	default:
		c.unknownValue()
	}
}

// valueMeant looks for the nearest name only once for each, since a lost declaration makes the same error many times.
func (c *compiler) valueMeant(typed string) string {
	if suggestion, known := c.suggestions[typed]; known {
		return suggestion
	}
	known := append(c.variableNames(), c.script.Pieces...)
	for _, n := range c.names.bySpelling {
		if len(known) > mostCandidates {
			break
		}
		for _, m := range n.macros {
			known = append(known, m.name)
		}
	}
	for _, m := range lastResort {
		known = append(known, m.name)
	}
	if c.suggestions == nil {
		c.suggestions = map[string]string{}
	}
	c.suggestions[typed] = didYouMean(typed, known, "declare it with var, static-var, piece or #define")
	return c.suggestions[typed]
}

func (c *compiler) unknownValue() {
	t := c.tok
	suggestion := c.valueMeant(t.text)
	if m := t.name.macroSpelled(t.text); m != nil && m.takesList && c.peek() != '(' {
		suggestion = "the macro needs its arguments in parentheses"
	} else if m != nil {
		suggestion = "the macro " + m.name + " leads back to itself; give it a value that does not"
	}
	c.errorAt(t.at, "unknown name "+t.describe(), suggestion)
	c.advance()
}

func (c *compiler) random() {
	at := c.tok.at
	c.advance()
	if count := c.argumentList(); count != 2 && !c.lost {
		c.errorAt(at, fmt.Sprintf("rand takes 2 arguments, not %d", count), "write rand(LOWEST, HIGHEST)")
	}
	c.emit(bytecode.Rand)
}

func (c *compiler) get() {
	at := c.tok.at
	c.advance()
	var follows bytecode.Op
	switch {
	case names.Equal(c.tok.text, std.UnnamedPort): // it ends at its parenthesis, for Scriptor too
		c.operand()
	case c.options.Dialect == Scriptor:
		follows = c.expression()
	default:
		c.operand()
		follows, _ = c.operator(false)
	}
	if follows != bytecode.Unknown {
		c.unlikeC(at, "take the "+syntax.Operators[follows].Spelling+" and what follows it for a part of the port", "put get and its port in parentheses")
	}
	if c.tok.kind != '(' {
		c.emit(bytecode.Get)
		return
	}
	count := c.argumentList()
	if count > bytecode.PortArguments {
		c.errorAt(at, fmt.Sprintf("get takes at most %d arguments, not %d", bytecode.PortArguments, count), "remove the rest")
	}
	for ; count < bytecode.PortArguments; count++ {
		c.emitPush(0)
	}
	c.emit(bytecode.GetWith)
}

// soundCall reads play-sound or Mission-Command, whose text goes into the table of sounds.
func (c *compiler) soundCall() {
	t := c.tok
	c.needKingdoms(t)
	c.advance()
	c.expect('(')
	sound := c.quotedText()
	index, known := c.sounds[sound]
	if !known {
		index = c.addSound(sound)
	}
	count := c.moreArguments()
	if t.name.keyword == kwMissionCommand {
		c.emit(bytecode.MissionCommand, index, uint32(count))
		return
	}
	if count != 1 && !c.lost {
		c.errorAt(t.at, "play-sound takes a name and a priority", `write play-sound("NAME", PRIORITY)`)
	}
	c.emit(bytecode.PlaySound, index)
}

func (c *compiler) addSound(sound string) uint32 {
	if c.sounds == nil {
		c.sounds = map[string]uint32{}
	}
	index := uint32(len(c.script.Sounds))
	if _, known := c.sounds[sound]; !known {
		c.sounds[sound] = index
	}
	c.script.Sounds = append(c.script.Sounds, sound)
	return index
}
