package fixed

import "math"

// Angle counts 65,536 to the turn, and wraps.
type Angle uint16

// Parts of a turn.
const (
	Eighth  Angle = 1 << 13
	Quarter Angle = 1 << 14
	Half    Angle = 1 << 15
)

// Signed returns the angle from −32,768 to 32,767.
func (a Angle) Signed() int { return int(int16(a)) }

// Size returns how far the angle is from 0, the short way round.
func (a Angle) Size() int { return max(a.Signed(), -a.Signed()) }

// Toward turns a to goal the short way round, by step at most.
func (a Angle) Toward(goal Angle, step int) Angle {
	return a + Angle(max(-step, min((goal-a).Signed(), step)))
}

// The series are summed in whole numbers with this many bits after the point.
const (
	fineBits = 30
	fineOne  = 1 << fineBits
	finePi   = 3373259426
)

// Sin returns the sine.
func (a Angle) Sin() Number {
	n := int64(a % Half)
	n = min(n, int64(Half)-n)
	x := n * finePi / int64(Half)
	squared := x * x >> fineBits
	sum := fineOne - squared/(10*11)
	sum = fineOne - squared*sum>>fineBits/(8*9)
	sum = fineOne - squared*sum>>fineBits/(6*7)
	sum = fineOne - squared*sum>>fineBits/(4*5)
	sum = fineOne - squared*sum>>fineBits/(2*3)
	const dropped = 2*fineBits - fractionBits
	sine := Number((x*sum + 1<<(dropped-1)) >> dropped)
	if a >= Half {
		return -sine
	}
	return sine
}

// Cos returns the cosine.
func (a Angle) Cos() Number { return (a + Quarter).Sin() }

// Turn rotates the point (p, q) by the angle, from p toward q.
func (a Angle) Turn(p, q Number) (Number, Number) {
	if a == 0 {
		return p, q
	}
	sin, cos := a.Sin(), a.Cos()
	return cos.Mul(p) - sin.Mul(q), sin.Mul(p) + cos.Mul(q)
}

// Atan2 returns the angle whose sine and cosine are as y to x.
func Atan2(y, x Number) Angle {
	var a Angle
	switch {
	case y == 0 && x == 0:
		return 0
	case y.Abs() <= x.Abs():
		a = atan(y.Abs(), x.Abs())
	default:
		a = Quarter - atan(x.Abs(), y.Abs())
	}
	if x < 0 {
		a = Half - a
	}
	if y < 0 {
		a = -a
	}
	return a
}

// atan is for a ratio of at most 1.
func atan(small, large Number) Angle {
	t := int64(float64(small) / float64(large) * fineOne)
	var radians int64
	// The series converges quickly only near 0.
	if float64(t) > (math.Sqrt2-1)*fineOne {
		radians, t = finePi/4, (t-fineOne)<<fineBits/(t+fineOne)
	}
	squared := t * t >> fineBits
	sum := fineOne/13 - squared/15
	sum = fineOne/11 - squared*sum>>fineBits
	sum = fineOne/9 - squared*sum>>fineBits
	sum = fineOne/7 - squared*sum>>fineBits
	sum = fineOne/5 - squared*sum>>fineBits
	sum = fineOne/3 - squared*sum>>fineBits
	sum = fineOne - squared*sum>>fineBits
	radians += t * sum >> fineBits
	return Angle((radians*int64(Half) + finePi/2) / finePi)
}
