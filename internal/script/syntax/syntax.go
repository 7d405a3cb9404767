// Package syntax holds what the compiler of unit scripts shares with the decompiler and the rest of hapi, but not with the library's users.
package syntax

import (
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
)

// MaxNesting is how deep statements and expressions may lie in one another.
const MaxNesting = 2000

// Operator is how a source spells an operation.
type Operator struct {
	Spelling   string
	Precedence int // higher binds tighter, in the order of C
}

// Operators has the zero value for an operation that is no operator.
var Operators = [bytecode.OpCount]Operator{
	bytecode.Or: {"OR", 1}, bytecode.Xor: {"XOR", 2}, bytecode.And: {"AND", 3},
	bytecode.BitOr: {"|", 4}, bytecode.BitXor: {"^", 5}, bytecode.BitAnd: {"&", 6},
	bytecode.Equal: {"==", 7}, bytecode.NotEqual: {"!=", 7},
	bytecode.Less: {"<", 8}, bytecode.LessOrEqual: {"<=", 8}, bytecode.Greater: {">", 8}, bytecode.GreaterOrEqual: {">=", 8},
	bytecode.ShiftLeft: {"<<", 9}, bytecode.ShiftRight: {">>", 9},
	bytecode.Add: {"+", 10}, bytecode.Subtract: {"-", 10},
	bytecode.Multiply: {"*", 11}, bytecode.Divide: {"/", 11}, bytecode.Remainder: {"%", 11},
	bytecode.Not: {"!", 12}, bytecode.BitNot: {"~", 12},
}

// Scale is the value of a 1 in brackets, as a fraction, so that <45> is exact.
type Scale struct{ Numerator, Denominator float64 }

// The scales of the safe dialect.
var (
	Degrees   = Scale{Numerator: std.FullTurn, Denominator: 360}
	Distances = Scale{Numerator: std.PerDistance, Denominator: 1}
)

// Of returns what the compiler makes of a number in brackets, before it cuts that toward zero.
func (s Scale) Of(value float64) float64 { return value * s.Numerator / s.Denominator }

// ScriptorScale is Scriptor's usual setting for <1>. The other that many mods use is 182.0444.
const ScriptorScale = 182

// Quote returns stored bytes as text in quotes that a source can hold.
func Quote(raw string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, c := range []byte(raw) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&b, `\x%02x`, c)
		} else {
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// Hints are what a compilation shows of the compiler that a source was written for.
type Hints struct {
	// SleepsInBrackets says that the source has a sleep <v>, which makes sense only to Cobbler.
	SleepsInBrackets bool
	// Measures are the pushes that depend on a scale, in the order of their addresses.
	Measures []Measure
}

// Measure is a number in brackets, as the source has it.
type Measure struct {
	At      uint32
	Value   float64
	IsAngle bool
}

// Cell returns what is pushed for a measure at a scale. Past 32 bits it wraps.
func (m Measure) Cell(s Scale) int32 { return int32(int64(s.Of(m.Value))) }

// Sealed lets a public type embed [Hints] and gain no exported field or method.
type Sealed struct{ hints Hints }

// Seal wraps hints.
func Seal(hints Hints) Sealed { return Sealed{hints: hints} }

func (s *Sealed) open() Hints { return s.hints }

// HintsOf returns those of a compilation's result.
func HintsOf(result interface{ open() Hints }) Hints { return result.open() }
