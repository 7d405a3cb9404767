package fixed

import (
	"math"
	"testing"
)

func TestEveryAngleAgreesWithTheStandardLibrary(t *testing.T) {
	t.Parallel()
	for n := range 1 << 16 {
		a := Angle(n)
		sin, cos := math.Sincos(float64(n) * math.Pi / float64(Half))
		if math.Abs(a.Sin().Float()-sin) > 1e-5 || math.Abs(a.Cos().Float()-cos) > 1e-5 {
			t.Fatalf("angle %d: sine %v and cosine %v, want %v and %v", n, a.Sin().Float(), a.Cos().Float(), sin, cos)
		}
		if got := Atan2(Float(900*sin), Float(900*cos)); got != a {
			t.Fatalf("Atan2 of angle %d is %d", n, got)
		}
	}
}

func TestTowardTakesTheShortWay(t *testing.T) {
	t.Parallel()
	if got := Angle(100).Toward(65000, 300); got != 65336 {
		t.Errorf("got %d", got)
	}
	if got := Angle(65500).Toward(20, 300); got != 20 {
		t.Errorf("got %d", got)
	}
}

func TestLengthsOfTheLargestMapDoNotOverflow(t *testing.T) {
	t.Parallel()
	v := Vector{X: Int(-60000), Z: Int(80000)}
	if v.Level() != Int(100000) || v.Resized(Int(5)) != (Vector{X: Int(-3), Z: Int(4)}) {
		t.Errorf("length %v, resized %v", v.Level().Float(), v.Resized(Int(5)))
	}
	if Float(math.Inf(1)) != Int(math.MaxInt32) || Float(math.NaN()) != 0 {
		t.Error("a float out of range is not kept within it")
	}
}
