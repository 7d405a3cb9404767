package decompile

import (
	"slices"
	"strconv"

	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/script/syntax"
)

// meaning is what a value stands for, by where it is used.
type meaning uint8

const (
	plain meaning = iota
	truth
	angle
	distance
	piece
	port
	effect
	explosion
)

// only returns m if it applies, and otherwise plain.
func (m meaning) only(applies bool) meaning {
	if applies {
		return m
	}
	return plain
}

func (d *decompiler) constant(n int32, m meaning) {
	switch m {
	case angle:
		d.measure(n, "<", ">", syntax.Degrees)
	case distance:
		d.measure(n, "[", "]", syntax.Distances)
	default:
		if name := d.nameOf(n, m); name != "" {
			d.write(name)
		} else {
			d.writeNumber(n)
		}
	}
}

func (d *decompiler) nameOf(n int32, m meaning) string {
	var name string
	switch {
	case m == truth && n == 0:
		return "FALSE"
	case m == truth && n == 1:
		return "TRUE"
	case m == piece && n >= 0 && int(n) < len(d.names.pieces):
		return d.names.pieces[n]
	case m == port:
		name = std.PortName(n, d.kingdoms)
	case m == effect && !d.kingdoms:
		name = std.NameOf(std.Effects, n)
	case m == explosion && !d.kingdoms:
		name = std.NameOf(std.Explosions, n)
	}
	if name == "" || slices.Contains(d.names.shadowed, name) {
		return ""
	}
	if c := (std.Constant{Name: name, Value: n}); m == port && (d.kingdoms || n > std.LastPort) && !slices.Contains(d.defines, c) {
		d.defines = append(d.defines, c)
	}
	return name
}

// measure writes n in brackets, with the fewest decimals that compile to it.
func (d *decompiler) measure(n int32, opening, closing string, scale syntax.Scale) {
	d.write(opening)
	size := int64(n)
	if n < 0 {
		size = -size
		d.write("-")
	}
	numerator, denominator := int64(scale.Numerator), int64(scale.Denominator)
	// Six decimals are finer than a step of either scale, so the loop ends by the seventh.
	for power := int64(1); ; power *= 10 {
		digits := (size*denominator*power + numerator - 1) / numerator
		if int64(scale.Of(float64(digits)/float64(power))) < size {
			digits++ // the product has rounded down to just under a whole number
		}
		if int64(scale.Of(float64(digits)/float64(power))) == size {
			d.writeDecimal(digits, power)
			break
		}
	}
	d.write(closing)
}

func (d *decompiler) writeDecimal(digits, power int64) {
	d.out = strconv.AppendInt(d.out, digits/power, 10)
	if power > 1 {
		// The leading 1 keeps the zeros after the point, and then becomes the point.
		point := len(d.out)
		d.out = strconv.AppendInt(d.out, power+digits%power, 10)
		d.out[point] = '.'
	}
}
