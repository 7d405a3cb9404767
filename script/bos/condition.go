package bos

import (
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/syntax"
)

// evaluate computes the expression of an #if.
func (s *scanner) evaluate(line frame) int32 {
	declaring, literal := s.declaring, s.literal
	s.declaring, s.literal = false, false
	s.push(line)
	s.next()
	value := s.conditionAbove(0, 0)
	if s.tok.kind != endOfLine {
		s.badCondition()
	}
	s.pop()
	s.declaring, s.literal = declaring, literal
	return value
}

func (s *scanner) badCondition() {
	s.stopAt(s.tok.at, "a condition cannot hold "+s.tok.describe()+" here", "use whole numbers, macros, defined(NAME) and operators")
}

func (s *scanner) conditionAbove(floor precedence, depth int) int32 {
	left := s.conditionOperand(depth)
	for {
		op, level := s.operator(true)
		if level <= floor {
			return left
		}
		s.skipOperator(op)
		// A division by zero gives 0, since it may stand behind a false test that C would not read past.
		left, _ = op.Apply(left, s.conditionAbove(level, depth+1))
	}
}

func (s *scanner) conditionOperand(depth int) int32 {
	for s.keyword() == noKeyword && s.expandAnyCase() {
	}
	t := s.tok
	value, valid := wholeNumber(t.text)
	switch {
	case depth > syntax.MaxNesting:
	case t.kind == number && valid:
		s.next()
		return value
	case t.kind == '!', s.keyword() == kwNot:
		s.next()
		return bytecode.Truth(s.conditionOperand(depth+1) == 0)
	case t.kind == '-':
		s.next()
		return -s.conditionOperand(depth + 1)
	case t.kind == '~':
		s.next()
		return ^s.conditionOperand(depth + 1)
	case t.kind == '(':
		s.next()
		value = s.conditionAbove(0, depth+1)
		s.closeParenthesis()
		return value
	case t.kind == word && names.Equal(t.text, "defined"):
		return s.definedOperand()
	case t.kind == word:
		s.next()
		return bytecode.Truth(t.name.keyword == kwTrue)
	}
	s.badCondition()
	return 0
}

func (s *scanner) closeParenthesis() {
	if s.tok.kind != ')' {
		s.badCondition()
	}
	s.next()
}

func (s *scanner) definedOperand() int32 {
	s.literal = true
	s.next()
	parenthesized := s.tok.kind == '('
	if parenthesized {
		s.next()
	}
	s.literal = false
	if s.tok.kind != word {
		s.badCondition()
	}
	value := bytecode.Truth(s.defined(s.tok.text))
	s.next()
	if parenthesized {
		s.closeParenthesis()
	}
	return value
}
