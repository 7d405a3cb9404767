package bytecode_test

import (
	"math"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
)

func TestDecode(t *testing.T) {
	t.Parallel()
	const shiftLeft = 0x10039000
	for name, c := range map[string]struct {
		version uint32
		code    []uint32
		want    bytecode.Instruction
		pops    int64
	}{
		"no operand":            {code: []uint32{0x10013000, 9}, want: bytecode.Instruction{Op: bytecode.Sleep, Next: 1}, pops: 1},
		"one operand":           {code: []uint32{0x10021001, 7, 9}, want: bytecode.Instruction{Op: bytecode.Push, Next: 2, A: 7}},
		"a mode":                {code: []uint32{0x10023004, 7}, want: bytecode.Instruction{Op: bytecode.StoreStatic, Next: 2, A: 7}, pops: 1},
		"two operands":          {code: []uint32{0x10002000, 3, 1}, want: bytecode.Instruction{Op: bytecode.Turn, Next: 3, A: 3, B: 1}, pops: 2},
		"a count":               {code: []uint32{0x10062000, 3, 5}, want: bytecode.Instruction{Op: bytecode.CallScript, Next: 3, A: 3, B: 5}, pops: 5},
		"one operand is cut":    {code: []uint32{0x10021001}, want: bytecode.Instruction{Op: bytecode.Cut, Next: 1, A: 0x10021001}},
		"the second one is cut": {code: []uint32{0x10002000, 3}, want: bytecode.Instruction{Op: bytecode.Cut, Next: 1, A: 0x10002000}},
		"no such mode":          {code: []uint32{0x10021003, 7}, want: bytecode.Instruction{Op: bytecode.Unknown, Next: 1, A: 0x10021003}},
		"a stray bit":           {code: []uint32{0x10113000}, want: bytecode.Instruction{Op: bytecode.Unknown, Next: 1, A: 0x10113000}},
		"Kingdoms' word in TA":  {version: cob.VersionTA, code: []uint32{shiftLeft}, want: bytecode.Instruction{Op: bytecode.Unknown, Next: 1, A: shiftLeft}},
		"the same in Kingdoms":  {version: cob.VersionKingdoms, code: []uint32{shiftLeft}, want: bytecode.Instruction{Op: bytecode.ShiftLeft, Next: 1}, pops: 2},
	} {
		if got := bytecode.Decode(&cob.Script{Version: c.version, Code: c.code}, 0); got != c.want || got.Pops() != c.pops {
			t.Errorf("%s: got %+v, which pops %d; want %+v and %d", name, got, got.Pops(), c.want, c.pops)
		}
	}
}

func TestEachOperationHasItsOwnWordAndName(t *testing.T) {
	t.Parallel()
	for op := bytecode.Move; op < bytecode.OpCount; op++ {
		s := &cob.Script{Version: cob.VersionKingdoms, Code: []uint32{op.Info().Word, 0, 0}}
		if bytecode.Decode(s, 0).Op != op || bytecode.Named(op.Info().Name) != op {
			t.Errorf("operation %d, %q, is taken for another", op, op.Info().Name)
		}
	}
}

func TestApply(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		op         bytecode.Op
		a, b, want int32
	}{
		{bytecode.Add, math.MaxInt32, 1, math.MinInt32},
		{bytecode.Divide, -7, 2, -3},
		{bytecode.Divide, math.MinInt32, -1, math.MinInt32},
		{bytecode.Remainder, -7, 2, -1},
		{bytecode.ShiftLeft, 1, 33, 2},
		{bytecode.ShiftRight, -8, -31, -4},
		{bytecode.Less, -1, 0, 1},
		{bytecode.And, 2, 4, 1},
		{bytecode.Or, 0, 4, 1},
		{bytecode.Xor, 2, 4, 6}, // the game's XOR works on bits
	} {
		if got, ok := c.op.Apply(c.a, c.b); got != c.want || !ok {
			t.Errorf("%s of %d and %d gives %d, %v; want %d", c.op.Info().Name, c.a, c.b, got, ok, c.want)
		}
	}
	for _, op := range []bytecode.Op{bytecode.Divide, bytecode.Remainder, bytecode.Rand} {
		if _, ok := op.Apply(1, 0); ok {
			t.Errorf("%s of 1 and 0 has a value", op.Info().Name)
		}
	}
}

func TestInRange(t *testing.T) {
	t.Parallel()
	s := &cob.Script{Pieces: make([]string, 1), Statics: 2, Functions: make([]cob.Function, 4), Sounds: make([]string, 5), Code: make([]uint32, 6)}
	for kind, count := range map[bytecode.Operand]uint32{
		bytecode.Piece: 1, bytecode.Static: 2, bytecode.Axis: 3, bytecode.Function: 4, bytecode.Sound: 5, bytecode.Target: 6,
	} {
		if !bytecode.InRange(s, kind, count-1) || bytecode.InRange(s, kind, count) {
			t.Errorf("the last %s is not number %d", kind, count-1)
		}
	}
}
