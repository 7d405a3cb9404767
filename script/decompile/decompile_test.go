package decompile_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/decompile"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func compile(t failer, text string, dialect bos.Dialect) *bos.Result {
	t.Helper()
	r := bos.Compile(bos.Source{Text: text}, bos.Options{Dialect: dialect})
	if r.Err() != nil {
		t.Fatalf("%v\n%s", r.Err(), text)
	}
	return r
}

// survives returns the source of s, having made sure that it compiles to s.
func survives(t failer, s *cob.Script) (decompile.Result, *bos.Result) {
	t.Helper()
	source := decompile.Script(s)
	again := compile(t, source.Text, bos.Safe)
	if !bytes.Equal(again.Bytes, testkit.Must(cob.Encode(s))) {
		t.Fatalf("%+v\nbecame %+v\nby way of\n%s", s, again.Script, source.Text)
	}
	return source, again
}

const readable = `#define TA

#include "exptype.h"
#include "sfxtype.h"
#undef FIRE

#define MY_ID 71

piece base, FIRE, Leg1-1, heading;

static-var static_0;

AimPrimary(heading_, pitch)
{
	turn base to x-axis <0> - pitch speed <89.98>;
	move Leg1-1 to z-axis [-2.4] now;
	spin base around y-axis speed <0.5> accelerate <1>;
	stop-spin base around y-axis;
	return (TRUE);
}

QueryPrimary(piecenum)
{
	piecenum = FIRE;
}

Watch(argument_0)
{
	var local_1;
	while (TRUE)
	{
		if ((get HEALTH) < 50 AND !static_0)
		{
			emit-sfx SFXTYPE_BLACKSMOKE from base;
		}
		else if (get PIECE_Y(Leg1-1) > (argument_0 - 2 * local_1) - 3)
		{
			break;
		}
		else
		{
			set ARMORED to TRUE;
			continue;
		}
		explode base type FALL | 16 | BITMAP1;
	}
	start-script Watch(get MY_ID);
}
`

func TestTheTextIsWhatAPersonWouldWrite(t *testing.T) {
	t.Parallel()
	if got, _ := survives(t, compile(t, readable, bos.Safe).Script); got.Text != readable || got.Needs != nil {
		t.Errorf("it needs %v, and is\n%s", got.Needs, got.Text)
	}
}

func TestPragmasOnlyWhereNeeded(t *testing.T) {
	t.Parallel()
	const ret, push = 0x10065000, 0x10021001
	banner := []uint32{push, 0, ret, binary.LittleEndian.Uint32([]byte("Buil")), 0x22005c64}
	one := []cob.Function{{Name: "F"}}
	for want, s := range map[string]*cob.Script{
		"":                       compile(t, "piece 2nd, to; Move() { return 0; return 0; } G() {}", bos.Safe).Script,
		"fall-through":           compile(t, "F() { if (1) return 2; } G() {} H() { sleep 1; }", bos.Scriptor).Script,
		"bare-return":            compile(t, "F() { return; }", bos.Scriptor).Script,
		"cavedog-header":         compile(t, "#define TAK\nF() { play-sound(\"a\", 1 << 2); }", bos.Cavedog).Script,
		"banner":                 {Version: 4, Code: banner, Functions: one},
		"name":                   {Version: 4, Pieces: []string{"a", "A", "", "get", "tür x", "TAK"}},
		"sound":                  {Version: 6, Sounds: []string{"unused"}},
		"asm":                    {Version: 4, Code: []uint32{0x10099000, 0x10064000, 0, 0x10064000, 99, ret}, Functions: one},
		"asm entry fall-through": {Version: 4, Code: banner, Functions: []cob.Function{{Name: "F", Entry: 9}, {Name: "G"}}},

		"reserved statics trailer version": {Version: 5, Statics: 1 << 31, Reserved: 1, Trailer: []byte{0, 0xff}},
	} {
		if got, _ := survives(t, s); strings.Join(got.Needs, " ") != want {
			t.Errorf("it needs %v, want %s\n%s", got.Needs, want, got.Text)
		}
	}
}

func TestDeepCodeStaysWithinTheCompilersLimit(t *testing.T) {
	t.Parallel()
	for _, depth := range []int{390, 900} {
		text := "F() {" + strings.Repeat("if (1) ", depth) + "sleep " + strings.Repeat("1 - (", depth) + "1" + strings.Repeat(")", depth) + "; }"
		if got, _ := survives(t, compile(t, text, bos.Safe).Script); slices.Contains(got.Needs, "asm") != (depth > 400) {
			t.Errorf("at depth %d it needs %v", depth, got.Needs)
		}
	}
}

func TestDisassemble(t *testing.T) {
	t.Parallel()
	var lines []string
	for _, in := range decompile.Disassemble(compile(t, "piece p; F() { while (-1) wait-for-turn p around z-axis; }\n#pragma banner \"Built\"", bos.Safe).Script).Instructions {
		lines = append(lines, in.Text)
	}
	if got, want := strings.Join(lines, "; "), `push -1; jump-if-zero 9; wait-for-turn p, z-axis; jump 0; push 0; return; banner "Built\x00\x00\x00"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzDecompile(f *testing.F) {
	f.Add(compile(f, readable, bos.Safe).Bytes)
	f.Add(compile(f, "#define TAK\npiece p; F(a) { if (a % 2) return; play-sound(\"s\", a); attach-unit a to p; } G() {}", bos.Scriptor).Bytes)
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := cob.Decode(data); err == nil {
			survives(t, s)
			decompile.Disassemble(s)
		}
	})
}
