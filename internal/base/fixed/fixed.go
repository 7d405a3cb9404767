// Package fixed is arithmetic that gives the same result on every processor.
//
// Floating point does not: Go fuses a product and a sum into one rounding on
// some processors, so even math.Sin differs between them. Where a float is
// used here, each product is converted by itself, which forbids the fusing.
package fixed

import "math"

// Number has 16 bits after the point. A product must stay below 2³¹.
type Number int64

// One is the number 1.
const One Number = 1 << fractionBits

const fractionBits = 16

// Int converts a whole number.
func Int(n int) Number { return Number(n) << fractionBits }

// Float converts f, cut toward zero and kept within ±2³¹. NaN gives 0.
func Float(f float64) Number {
	if math.IsNaN(f) {
		return 0
	}
	return Number(max(math.MinInt32, min(f, math.MaxInt32)) * float64(One))
}

// Floor returns the whole number at or below n.
func (n Number) Floor() int { return int(n >> fractionBits) }

// Float converts n.
func (n Number) Float() float64 { return float64(n) / float64(One) }

// Mul returns n × m.
func (n Number) Mul(m Number) Number { return n * m >> fractionBits }

// Div returns n / m, which must not be 0.
func (n Number) Div(m Number) Number { return n << fractionBits / m }

// Share returns n × part / whole, for numbers of any size. whole must not be 0.
func (n Number) Share(part, whole Number) Number {
	return Number(float64(float64(n)*float64(part)) / float64(whole))
}

// Abs returns the size of n.
func (n Number) Abs() Number { return max(n, -n) }

// Sqrt returns the square root of n, or 0 if that is negative.
func (n Number) Sqrt() Number {
	return Number(math.Sqrt(float64(max(n, 0)) * float64(One)))
}

func square(n Number) float64 { return float64(float64(n) * float64(n)) }

// Vector is a place or a motion. Y is up.
type Vector struct{ X, Y, Z Number }

// Add returns v + w.
func (v Vector) Add(w Vector) Vector { return Vector{X: v.X + w.X, Y: v.Y + w.Y, Z: v.Z + w.Z} }

// Sub returns v − w.
func (v Vector) Sub(w Vector) Vector { return Vector{X: v.X - w.X, Y: v.Y - w.Y, Z: v.Z - w.Z} }

// Scale returns v × k.
func (v Vector) Scale(k Number) Vector { return Vector{X: v.X.Mul(k), Y: v.Y.Mul(k), Z: v.Z.Mul(k)} }

// Length returns the distance from the origin.
func (v Vector) Length() Number { return Number(math.Sqrt(square(v.X) + square(v.Y) + square(v.Z))) }

// Level returns the length with the height left out.
func (v Vector) Level() Number { return Number(math.Sqrt(square(v.X) + square(v.Z))) }

// Resized returns v at another length. A vector of no length stays so.
func (v Vector) Resized(length Number) Vector {
	was := v.Length()
	if was == 0 {
		return v
	}
	return Vector{X: v.X.Share(length, was), Y: v.Y.Share(length, was), Z: v.Z.Share(length, was)}
}
