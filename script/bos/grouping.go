package bos

import (
	"fmt"

	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/syntax"
)

// Scriptor groups operators unlike C in two ways. AND and OR rank alike. And a new
// operator ends at most one of those that wait, however many outrank it, so that
// a - b * c - d means a - (b * c - d).

// grouping is where one expression's operators start on the compiler's two stacks.
type grouping struct {
	waiting, asScriptor int
	warned              bool
}

func (c *compiler) endGrouping(g grouping) {
	for len(c.waiting) > g.waiting {
		c.emitWaiting()
	}
	c.asScriptor = c.asScriptor[:g.asScriptor]
}

func (c *compiler) emitWaiting() {
	last := len(c.waiting) - 1
	c.emit(c.waiting[last])
	c.waiting = c.waiting[:last]
}

func rank(op bytecode.Op) precedence { return syntax.Operators[op].Precedence }

func scriptorRank(op bytecode.Op) precedence {
	return max(rank(op), rank(bytecode.And))
}

// group writes the operators that op ends, and makes op wait.
func (c *compiler) group(g *grouping, op bytecode.Op) {
	scriptorEndsOne := c.followScriptor(g, op)
	if c.options.Dialect == Scriptor {
		if scriptorEndsOne {
			c.emitWaiting()
		}
	} else {
		for len(c.waiting) > g.waiting && rank(c.waiting[len(c.waiting)-1]) >= rank(op) {
			c.emitWaiting()
		}
	}
	c.waiting = append(c.waiting, op)
}

// followScriptor does to Scriptor's stack what op does, and reports whether that
// ends an operator. It warns where the value would then not be C's.
func (c *compiler) followScriptor(g *grouping, op bytecode.Op) (endsOne bool) {
	stack := c.asScriptor
	if last := len(stack) - 1; last >= g.asScriptor && scriptorRank(stack[last]) >= scriptorRank(op) {
		if rank(stack[last]) < rank(op) {
			c.groupsDifferently(g, stack[last], op, "after")
		}
		stack, endsOne = stack[:last], true
	}
	if last := len(stack) - 1; last >= g.asScriptor && rank(stack[last]) >= rank(op) && !regroupsFreely(stack[last], op) {
		c.groupsDifferently(g, stack[last], op, "before")
	}
	c.asScriptor = append(stack, op)
	return endsOne
}

// regroupsFreely reports whether (a first b) second c is always a first (b second c).
func regroupsFreely(first, second bytecode.Op) bool {
	switch first {
	case bytecode.Add:
		return second == bytecode.Add || second == bytecode.Subtract
	case bytecode.Multiply, bytecode.And, bytecode.Or, bytecode.Xor, bytecode.BitAnd, bytecode.BitOr, bytecode.BitXor:
		return second == first
	}
	return false
}

func (c *compiler) groupsDifferently(g *grouping, earlier, op bytecode.Op, order string) {
	if !g.warned {
		reading := fmt.Sprintf("work out this %s %s the %s on its left", syntax.Operators[op].Spelling, order, syntax.Operators[earlier].Spelling)
		c.unlikeC(c.tok.at, reading, "add parentheses that say which is meant")
	}
	g.warned = true
}

// unlikeC warns of how Scriptor reads an expression, whether or not that is the dialect.
func (c *compiler) unlikeC(at position, reading, suggestion string) {
	lead := "Scriptor would "
	if c.options.Dialect == Scriptor {
		lead = "unlike the other dialects, Scriptor's will "
	}
	c.ambiguousAt(at, lead+reading, suggestion)
}
