package bos

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/syntax"
)

// wholeNumber reads a decimal or hexadecimal number. One of 32 bits wraps, as a cell does.
func wholeNumber(digits string) (int32, bool) {
	base := 10
	if names.HasPrefix(digits, "0x") {
		base, digits = 16, digits[2:]
	}
	value, err := strconv.ParseUint(digits, base, 32)
	return int32(value), err == nil
}

// fraction reads a number that may have decimals. As in the old compilers, it ends at a second point.
func (c *compiler) fraction() float64 {
	t := c.tok
	c.advance()
	digits := t.text
	if first := strings.IndexByte(digits, '.'); first < 0 {
		if whole, ok := wholeNumber(digits); ok {
			return float64(uint32(whole))
		}
	} else if second := strings.IndexByte(digits[first+1:], '.'); second >= 0 {
		digits = digits[:first+1+second]
		c.warnAt(t.at, fmt.Sprintf("%s is read as %s", t.describe(), digits), "remove the second point")
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		c.errorAt(t.at, t.describe()+" is not a number", "write digits, with a point for decimals, or 0x and hexadecimal digits")
		return 0
	}
	return value
}

func (c *compiler) plainNumber() int32 {
	t := c.tok
	if value, ok := wholeNumber(t.text); ok {
		c.advance()
		return value
	}
	value := c.fraction()
	if value != math.Trunc(value) {
		c.warnAt(t.at, fmt.Sprintf("%s is cut to %.0f: only <angles> and [distances] have decimals", t.describe(), math.Trunc(value)), "write a whole number, or add the brackets")
	}
	return c.cell(value, t.at)
}

func fitsCell(value float64) bool { return value > math.MinInt32-1 && value <= math.MaxUint32 }

func (c *compiler) cell(value float64, at position) int32 {
	if !fitsCell(value) {
		c.errorAt(at, "the number does not fit in 32 bits", "use a smaller one; the largest distance is about [13107]")
		return 0
	}
	return int32(int64(value))
}

// angle reads a value in angle brackets. Cobbler takes that in the unit of its statement, and the others always as degrees.
func (c *compiler) angle() {
	at, unit := c.tok.at, ""
	switch c.within {
	case bytecode.Move:
		unit = "a [distance]"
	case bytecode.Sleep:
		unit, c.sleepsInBrackets = "milliseconds", true
	}
	start := c.address()
	switch {
	case c.options.Dialect != Cobbler || unit == "":
		c.emitMeasure(syntax.Measure{Value: c.bracketed('>'), IsAngle: true}, c.options.angleScale(), at)
	case c.within == bytecode.Move:
		c.distance('>')
	default:
		c.emitPush(c.cell(c.bracketed('>'), at))
	}
	value := int32(c.script.Code[start+1])
	if unit == "" || value == 0 || c.warnedOfCobbler {
		return
	}
	c.warnedOfCobbler = true
	statement := c.within.Info().Name
	if c.options.Dialect == Cobbler {
		c.ambiguousAt(at, fmt.Sprintf("this <angle> stands in a %s; Cobbler's dialect takes it for %s, and the others for degrees", statement, unit), "write "+unit)
		return
	}
	c.ambiguousAt(at, fmt.Sprintf("this <angle> stands in a %s and gives %d; only Cobbler takes it for %s", statement, value, unit),
		"write "+unit+", or if the source was written for Cobbler, use the cobbler dialect")
}

func (c *compiler) distance(closing kind) {
	at := c.tok.at
	c.emitMeasure(syntax.Measure{Value: c.bracketed(closing)}, c.options.linearScale(), at)
}

// emitMeasure pushes a number in brackets.
func (c *compiler) emitMeasure(m syntax.Measure, scale syntax.Scale, at position) {
	var value int32
	const mostWrapped = 1 << 53 // beyond it, the low bits are lost
	if scaled := scale.Of(m.Value); c.options.Dialect == Scriptor && !fitsCell(scaled) && math.Abs(scaled) < mostWrapped {
		value = m.Cell(scale)
		c.warnAt(at, fmt.Sprintf("the number does not fit in 32 bits, and wraps to %.6g as in Scriptor", float64(value)/scale.Of(1)), "use a smaller one")
	} else {
		value = c.cell(scaled, at)
	}
	m.At = c.address()
	c.measures = append(c.measures, m)
	c.emitPush(value)
}

// bracketed reads the number of an <angle> or a [distance].
func (c *compiler) bracketed(closing kind) float64 {
	c.advance()
	value := c.sum()
	if c.tok.kind == ',' && isDigit(c.peek()) {
		c.warnAt(c.tok.at, "the digits after the comma are ignored, as in the old compilers", "write decimals with a point")
		c.advance()
		c.advance()
	}
	if closing == '>' && c.tok.kind == greaterOrEqual { // <90>==x
		c.frame.offset--
		c.tok.kind, c.tok.text = '>', ">"
	}
	c.expect(closing)
	return value
}

// sum reads the arithmetic on constants that macros leave inside brackets.
func (c *compiler) sum() float64 {
	value := c.product()
	for {
		switch {
		case c.accept('+'):
			value += c.product()
		case c.accept('-'):
			value -= c.product()
		default:
			return value
		}
	}
}

func (c *compiler) product() float64 {
	value := c.factor()
	for {
		switch {
		case c.accept('*'):
			// The conversion forbids a fused multiply-add, which would round differently on some processors.
			value = float64(value * c.factor())
		case c.accept('/'):
			value /= c.factor()
		default:
			return value
		}
	}
}

func (c *compiler) factor() (value float64) {
	switch {
	case !c.descend():
	case c.tok.kind == number:
		value = c.fraction()
	case c.accept('-'):
		value = -c.factor()
	case c.accept('+'), c.accept(decrement), c.expandAnyCase():
		value = c.factor()
	case c.accept('('):
		value = c.sum()
		c.expect(')')
	default:
		c.unexpected("a number", "brackets hold only constants; to scale a variable, write <1> * x or [1] * x")
	}
	c.nesting--
	return value
}

// quotedBytes reads text in quotes as the bytes that a file would hold. \xNN is a byte; any other backslash is itself.
func (c *compiler) quotedBytes() []byte {
	t := c.tok
	if t.kind != text {
		c.unexpected("text in quotes", `write "NAME"`)
		return nil
	}
	c.advance()
	rest, err := names.CodePage{}.Encode(strings.TrimSuffix(t.text[1:], `"`))
	if err != nil {
		c.errorAt(t.at, "the text cannot be stored: "+err.Error(), "use plainer letters")
	}
	var raw []byte
	for rest != "" {
		if len(rest) >= 4 && rest[:2] == `\x` {
			if b, err := strconv.ParseUint(rest[2:4], 16, 8); err == nil {
				raw, rest = append(raw, byte(b)), rest[4:]
				continue
			}
		}
		raw, rest = append(raw, rest[0]), rest[1:]
	}
	return raw
}

func (c *compiler) quotedText() string { return names.CodePage{}.Decode(string(c.quotedBytes())) }
