package bos_test

import (
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/syntax"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

// compile takes pairs of name and text to include.
func compile(text string, options bos.Options, files ...string) *bos.Result {
	options.Include = func(_, name string) (bos.Source, error) {
		if i := slices.Index(files, name); i >= 0 {
			return bos.Source{Name: name, Text: files[i+1]}, nil
		}
		return bos.Source{}, fs.ErrNotExist
	}
	return bos.Compile(bos.Source{Name: "main.bos", Text: text}, options)
}

// listing spells code with the operations' numbers, as the game has them, and each constant bare.
func listing(t *testing.T, r *bos.Result) string {
	t.Helper()
	if r.Err() != nil {
		t.Fatal(r.Err())
	}
	var parts []string
	for at := uint32(0); at < uint32(len(r.Script.Code)); {
		in := bytecode.Decode(r.Script, at)
		word := r.Script.Code[at]
		part := fmt.Sprintf("x%02X", word>>12&0xff) + map[uint32]string{2: "l", 4: "s"}[word&7]
		for _, operand := range r.Script.Code[at+1 : in.Next] {
			part += fmt.Sprintf(":%d", int32(operand))
		}
		parts = append(parts, strings.TrimPrefix(part, "x21:"))
		at = in.Next
	}
	return strings.Join(parts, " ")
}

const heading = "piece base, gun, Leg1-1; static-var a, b, c, d;\n"

func body(t *testing.T, text string, options bos.Options) string {
	t.Helper()
	return strings.TrimSuffix(listing(t, compile(heading+"F() {"+text+"}", options)), " 0 x65")
}

func TestStatements(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"move gun to z-axis [-2.4] speed [500];":         "81920000 -393216 x01:1:2",
		"MOVE Gun TO Y-AXIS [1] NOW;":                    "163840 x0B:1:1",
		"turn gun to x-axis a + 1 speed <45>;":           "8192 x21s:0 1 x31 x02:1:0",
		"turn gun to y-axis <-90> now;":                  "-16384 x0C:1:1",
		"spin gun around y-axis speed 5 accelerate 6;":   "6 5 x03:1:1",
		"turn gun to y-axis 1 speed now;":                "1 x0C:1:1",
		"spin gun around y-axis speed 5;":                "0 5 x03:1:1",
		"stop-spin gun around x-axis;":                   "0 x04:1:0",
		"stop-spin gun around x-axis decelerate 7;":      "7 x04:1:0",
		"wait-for-turn gun around z-axis;":               "x11:1:2",
		"wait-for-move Leg1-1 along z-axis;":             "x12:2:2",
		"show gun; hide gun; cache gun; dont-cache gun;": "x05:1 x06:1 x07:1 x08:1",
		"shade gun; dont-shade gun; dont-shadow gun;":    "x0D:1 x0E:1 x0A:1",
		"emit-sfx SFXTYPE_BLACKSMOKE from gun;":          "256 2 x36 x0F:1",
		"explode gun type FALL | bitmap2;":               "4 512 x36 x71:1",
		"sleep 1; signal 2; set-signal-mask 3;":          "1 x13 2 x67 3 x68",
		"set ARMORED to TRUE;":                           "20 1 x82",
		"attach-unit a to gun; drop-unit a;":             "x21s:0 1 0 x83 x21s:0 x84",
		"call-script F(1, 2); start-script f();":         "1 2 x62:0:2 x61:0:0",
		"sleep 1; var x, y; y = x;":                      "1 x13 x22 x22 x21l:0 x23l:1",
		"var a; a = b;":                                  "x22 x21s:1 x23l:0",
		"++a; b--;":                                      "x21s:0 1 x31 x23s:0 x21s:1 1 x32 x23s:1",
		"if (a) show gun; else hide gun;":                "x21s:0 x66:8 x05:1 x64:10 x06:1",
		"while (a) { break; continue; }":                 "x21s:0 x66:10 x64:10 x64:0 x64:0",
		"for (a = 0; b; call-script F();) continue;":     "0 x23s:0 x21s:1 x66:15 x64:10 x62:0:0 x64:4",
		"return 5;": "5 x65",
		"var speed; speed = 1; spin gun to x-axis speed speed;": "x22 1 x23l:0 0 x21l:0 x03:1:0",
		"asm { top: push -1; jump top; word 0x10045000; }":      "-1 x64:0 x45",
	} {
		if got := body(t, text, bos.Options{}); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestExpressions(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"1 + 2 * 3 - 4":            "1 2 3 x33 x31 4 x32",
		"1 | 2 ^ 3 & 4 / 5":        "1 2 3 4 5 x34 x35 x37 x36",
		"1 < 2 == 3 >= 4":          "1 2 x51 3 4 x54 x55",
		"1 <= 2 != 3 > 4":          "1 2 x52 3 4 x53 x56",
		"1 OR 2 && NOT 3 xor ~4":   "1 2 3 x5A x57 4 x38 x59 x58",
		"0x1F - -5 --6":            "31 -5 x32 -6 x32",
		"-a":                       "0 x21s:0 x32",
		"4294967295 + -2147483648": "-1 -2147483648 x31",
		"a-1 + Leg1-1-1":           "x21s:0 1 x32 2 x31 1 x32",
		"a<<45>":                   "x21s:0 8192 x51",
		"<45>==a":                  "8192 x21s:0 x55",
		"<7.5.000000> + <-2,5>":    "1365 -364 x31",
		"[(1 + 2) / 2] + [.5]":     "245760 81920 x31",
		"rand(1, 2)":               "1 2 x41",
		"get HEALTH":               "4 x42",
		"get ATAN(1, 2)":           "14 1 2 0 0 x43",
		"get MY_ID":                "71 x42",
	} {
		if got := body(t, "sleep "+text+";", bos.Options{}); got != want+" x13" {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestDialects(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, safe, scriptor, cavedog, warning string }{
		{"F() { return <90>; }", "16384 x65", "16380 x65", "", ""},
		{"F() { sleep <1>; }", "182 x13 0 x65", "182 x13 0 x65", "", "only Cobbler takes it for milliseconds"},
		{"F() { return; }", "0 x65", "x22 x65", "", ""},
		{"F() { return 1; } G() {}", "1 x65 0 x65", "1 x65", "", "final return of G"},
		{"F() { if (1) { return 2; } }", "1 x66:7 2 x65 0 x65", "1 x66:7 2 x65", "1 x66:7 2 x65", "final return of F"},
		{"F() { return get 4 OR 5; }", "4 x42 5 x58 x65", "4 5 x58 x42 x65", "", "part of the port"},
		{"F() { return 1 OR 2 AND 3; }", "1 2 3 x57 x58 x65", "1 2 x58 3 x57 x65", "", "AND after the OR"},
		{"F() { return 1 - 2 * 3 - 4; }", "1 2 3 x33 x32 4 x32 x65", "1 2 3 x33 4 x32 x32 x65", "", "- before the -"},
		{"F() { return 1 + 2 * 3 + 4 < 5; }", "1 2 3 x33 x31 4 x31 5 x51 x65", "1 2 3 x33 4 x31 5 x51 x31 x65", "", "< before the +"},
		{"F() { return !1 OR 2 == 3 OR 4; }", "1 x5A 2 3 x55 x58 4 x58 x65", "1 x5A 2 3 x55 4 x58 x58 x65", "", ""},
	} {
		safe := compile(c.text, bos.Options{})
		if c.cavedog == "" {
			c.cavedog = c.safe
		}
		got := []string{listing(t, safe), listing(t, compile(c.text, bos.Options{Dialect: bos.Scriptor})), listing(t, compile(c.text, bos.Options{Dialect: bos.Cavedog}))}
		if want := []string{c.safe, c.scriptor, c.cavedog}; !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", c.text, got, want)
		}
		if (len(safe.Diagnostics) > 0) != (c.warning != "") || !strings.Contains(fmt.Sprint(safe.Diagnostics), c.warning) {
			t.Errorf("%s warns %v, want %q", c.text, safe.Diagnostics, c.warning)
		}
	}
	if got := body(t, "sleep <90>;", bos.Options{Dialect: bos.Scriptor, AngleScale: 182.0444}); got != "16383 x13" {
		t.Errorf("the scale gives %s", got)
	}
}

func TestCobblerTakesBracketsByTheirStatement(t *testing.T) {
	t.Parallel()
	got := body(t, "MOVE gun to x-axis <-2> SPEED <1>; SLEEP <600>; TURN gun to x-axis <45> NOW;", bos.Options{Dialect: bos.Cobbler})
	if want := "163840 -327680 x01:1:0 600 x13 8192 x0C:1:0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPieceIsDeclaredByItsUse(t *testing.T) {
	t.Parallel()
	const text = "#include \"exptype.h\"\npiece turret; F() { hide turet; explode smoke type SMOKE; }"
	testkit.WantError(t, compile(text, bos.Options{Dialect: bos.Scriptor}).Err(), `unknown piece "turet"`, "did you mean turret?")
	for dialect, warnings := range map[bos.Dialect]int{bos.Safe: 2, bos.Cavedog: 0} {
		r := compile(text, bos.Options{Dialect: dialect})
		if listing(t, r) != "x06:1 8 x71:2 0 x65" || len(r.Diagnostics) != warnings || !slices.Equal(r.Script.Pieces, []string{"turret", "turet", "smoke"}) {
			t.Errorf("%s gives %v and %v", dialect, r.Script, r.Diagnostics)
		}
	}
}

func TestKingdoms(t *testing.T) {
	t.Parallel()
	const text = `F() { play-sound("roar", 4); play-sound("roar", 1 << 2 >> 3 % 4); return Mission-Command("go", 7); }`
	r := compile("#define TAK\n"+text, bos.Options{})
	if got, want := listing(t, r), "4 x72:0 x24 1 2 x39 3 4 x3B x3A x72:0 x24 7 x73:1:1 x65"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if r.Script.Version != cob.VersionKingdoms || !slices.Equal(r.Script.Sounds, []string{"roar", "go"}) {
		t.Errorf("got %+v", r.Script)
	}
	if other := compile(text, bos.Options{Kingdoms: true}); !reflect.DeepEqual(other.Script, r.Script) {
		t.Errorf("with the game as an option: %v", other.Err())
	}
	testkit.WantError(t, compile("#define TA\n"+text, bos.Options{Kingdoms: true}).Err(), `TA does not have "play-sound"`)
}

func TestPreprocessor(t *testing.T) {
	t.Parallel()
	files := []string{
		"twice.h", "#ifndef ONCE\n#define ONCE\nsleep 1;\n#else\nsleep 2;\n#endif",
		"../anim/walk.bos", "sleep 3;\x1a garbage", "exptype.h", "#define FALL 99",
	}
	for text, want := range map[string]string{
		"#define N 5 // five\nsleep N; sleep n; sleep <N>;":                                      "5 5 910",
		"#DEFINE MAX(a, b) ((a) + (b))\nsleep MAX(MAX(1, 2), (3));":                              "1 2 x31 3 x31",
		"#define GO(p) \\ \r\n hide p; /* a\nb */ \\\n sleep p;\nGO(Leg1-1)":                     "x06:2 2",
		"#define F2(x) x\n#define ALIAS F2\nsleep ALIAS (7);":                                    "7",
		"#define NONE() 4\nsleep NONE();":                                                        "4",
		"#define PART Leg1-1\nhide PART; sleep 0;":                                               "x06:2 0",
		"#define N 1\n#undef N\n#ifdef N\nsleep 1;\n#else\nsleep 2;\n#endif":                     "2",
		"#define N 3\n#if N > 4\n1\n#elif N * 2 == 6 && !defined(M)\nsleep 6;\n#else\n7\n#endif": "6",
		"#if FALSE\n#if 1\n#nonsense\n#endif\n/*\n#endif\n*/\n#else\nsleep 8;\n#endif":           "8",
		"#include \"twice.h\"\n#include \"twice.h\" // again":                                    "1 2",
		"#include \"..\\anim\\walk.bos\"\nsleep 4;":                                              "3 4",
		"#include \"exptype.h\"\nsleep FALL; sleep SHATTER;":                                     "99 1",
		"#include \"SFXtype.h\"\n#if SFXTYPE_WAKE2 == 3\nsleep 1;\n#endif":                       "1",
		"#define A 9\nsleep A; sleep a;":                                                         "9 x21s:0",
		"sleep 1; // ends with a bare CR\rsleep `2;":                                             "1 2",
		"if (1)) sleep 2; }": "1 x66:7 2",
	} {
		got := listing(t, compile(heading+"F() {\n"+text+"\n}", bos.Options{}, files...))
		if got = strings.ReplaceAll(strings.TrimSuffix(got, " 0 x65"), " x13", ""); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestLocations(t *testing.T) {
	t.Parallel()
	r := compile("#define NAP sleep 2;\nF() {\n#include \"a.h\"\n\tNAP\n}", bos.Options{}, "a.h", "\n\n\n\nsleep 1;")
	got := fmt.Sprint(r.Locate(2), r.MainLine(2), r.Locate(3), r.Includes)
	if want := "a.h:5:1 3 main.bos:4:2 [a.h]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConditionsGroupAsInC(t *testing.T) {
	t.Parallel()
	for _, truth := range []string{"10 - 3 - 2 == 5", "64 / 8 / 2 == 4", "2 + 3 * 4 == 14", "(1 << 2 << 3) == 32", "(3 > 2 > 1) == 0", "1 || 0 && 0"} {
		if got := body(t, "\n#if "+truth+"\nsleep 1;\n#else\nsleep 2;\n#endif\n", bos.Options{}); got != "1 x13" {
			t.Errorf("#if %s is taken for false", truth)
		}
	}
}

func TestScriptorsOwnWays(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"F() { sleep [32000]; }":                        "947912704 x13 0 x65",
		"F() { sleep get UNKNOWN_UNIT_VALUE(29) + 5; }": "29 x42 5 x31 x13 0 x65",
		"#define TAK\nF() { sleep 1; }":                 "1 x13 x22 x65",
	} {
		if got := listing(t, compile(text, bos.Options{Dialect: bos.Scriptor})); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
	testkit.WantError(t, compile("F() { sleep [32000]; }", bos.Options{}).Err(), "does not fit in 32 bits")
}

func TestEveryDialectSaysWhatDependsOnIt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"a = a OR b AND 1;": true, "a = get 4 < 50;": true, "move gun to y-axis <2> now;": true,
		"a = a OR (b AND 1);": false, "a = (get 4) < 50;": false, "a = get 7(1) + 2;": false, "move gun to y-axis <0> now;": false,
	} {
		for _, dialect := range []bos.Dialect{bos.Safe, bos.Scriptor, bos.Cavedog, bos.Cobbler} {
			found := compile(heading+"F() {"+text+"}", bos.Options{Dialect: dialect}).Diagnostics
			if got := len(found) == 1 && found[0].Ambiguous; got != want || !want && len(found) > 0 {
				t.Errorf("%s in the %s dialect gives %v", text, dialect, found)
			}
		}
	}
}

func TestAnglesAreKnownAfterReordering(t *testing.T) {
	t.Parallel()
	r := compile(heading+"F() { turn gun to x-axis <1> + 2 speed 3 * <4>; for (; a; b = <5>) sleep 6; }", bos.Options{})
	var angles []uint32
	for _, m := range syntax.HintsOf(r).Measures {
		angles = append(angles, r.Script.Code[m.At+1])
	}
	if want := []uint32{728, 182, 910}; !slices.Equal(angles, want) {
		t.Errorf("got %v, want %v", angles, want)
	}
}
