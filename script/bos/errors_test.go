package bos_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

func TestAnErrorShowsItsPlace(t *testing.T) {
	t.Parallel()
	r := compile("static-var count;\n#include \"a.h\"\n", bos.Options{}, "a.h", "\r\n#include \"b.h\"", "b.h", "F()\r\n{\r\n\t/* é\x1b */ sleep cuont;\r\n}")
	want := `b.h:3:17: error: unknown name "cuont"
    /* é\x1b */ sleep cuont;
                      ^
    included from a.h:2
    included from main.bos:2
    fix: did you mean count?`
	if got := strings.Join(r.Diagnostics[0].Lines(), "\n"); got != want || r.Bytes != nil {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEachMistakeGivesOneError(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"hide gun\nshow gun;":                  `3:9: a ; is missing after "gun"`,
		"sleep 1 2;":                           `3:9: expected ";"`,
		"sleep (1;":                            `expected ")"`,
		"turn gun to y-axis <9>;":              "or now in place of the speed",
		"turn gun to w-axis 1 now;":            "expected an axis",
		"turn gun to y-axis speed 1;":          "expected a value",
		"wait-for-trun gun around x-axis;":     "did you mean wait-for-turn?",
		"whlie (a) { sleep 1; }":               "did you mean while?",
		"G();":                                 "write call-script G",
		"call-script Nowhere();":               `unknown function "Nowhere"`,
		"e = 1;":                               `unknown variable "e"`,
		"a += 1;":                              "there is no +=",
		"if (a = 1) { sleep 1; }":              "to compare, write ==",
		"else { sleep 1; }":                    "this else has no if",
		"break;":                               "not inside a loop",
		"hide a;":                              "is a variable",
		"sleep <a>;":                           "brackets hold only constants",
		"sleep [99999];":                       "does not fit",
		"sleep <1/0>;":                         "does not fit",
		"sleep 0xZZ;":                          "is not a number",
		"sleep rand(1);":                       "rand takes 2",
		"sleep get 4(1, 2, 3, 4, 5);":          "at most 4",
		"sleep a % 2;":                         `TA does not have "%"`,
		"sleep \u22125;":                       "outside ASCII",
		"/* sleep 1;":                          "never closed",
		"if (a) {\n}\nG(x) {\nsleep x;":        "2:5: this { is never closed; add a } before \"G\"",
		"}\nsleep 1;\nG() {":                   "look for a } too many",
		"#wesaidnomore":                        `unknown directive "#wesaidnomore"`,
		"#inclde \"x\"":                        "did you mean include?",
		"#error too many":                      "too many",
		"#endif":                               "has no #if",
		"#if 1 +\n#endif":                      "a condition cannot hold the end of the line",
		"#include \"gone.h\"\nsleep GONE;":     "gone.h is not found",
		"#define M(x) x\nsleep M(1, 2);":       "takes 1 argument, not 2",
		"#define X Y\n#define Y X\nsleep X;":   "leads back to itself",
		"#define BAD sleep ;\nBAD":             `4:1: expected a value, but found ";" (from the macro BAD)`,
		"asm { jump nowhere; }":                "unknown label",
		"asm { fly 1; }":                       "unknown instruction",
		"#pragma name nothing \"x\"\nsleep 1;": "no piece or function",
	} {
		r := compile(heading+"F() {\n"+text+"\n}", bos.Options{})
		if err := r.Err(); err == nil || !strings.Contains(err.Error(), want) || strings.HasSuffix(err.Error(), " more)") {
			t.Errorf("%s\n got %v\nwant only %s", text, r.Diagnostics, want)
		}
	}
}

func TestSeveralErrorsComeInOrder(t *testing.T) {
	t.Parallel()
	var lines []int
	for _, d := range compile("F() {\ncall-script G();\nsleep x\nsleep ;\n}\nH() { y = 1; }", bos.Options{}).Diagnostics {
		lines = append(lines, d.Line)
	}
	if got := fmt.Sprint(lines); got != "[2 3 3 4 6]" {
		t.Errorf("errors at lines %s", got)
	}
}

func TestRunawayTextIsRefused(t *testing.T) {
	t.Parallel()
	doubling := "#define M0 ;\n"
	for i := range 60 {
		doubling += fmt.Sprintf("#define M%d M%d M%[2]d\n", i+1, i)
	}
	for want, text := range map[string]string{
		"including self.h never ends": `#include "self.h"`,
		"limit of 8 MiB":              doubling + "F() { M60 }",
		"more than 200 deep":          "#define I(x) x\nF() { sleep " + strings.Repeat("I(", 300) + "1" + strings.Repeat(")", 300) + "; }",
		"nested more than 2000":       "F() { sleep " + strings.Repeat("(", 100_000),
		"2000 levels deep":            "F() " + strings.Repeat("{", 100_000),
		"stopping after 20 errors":    "F() {" + strings.Repeat("x = 1;\n", 1000) + "}",
		"limit of 2 MiB":              "F() {" + strings.Repeat("sleep 1;", 200_000) + "\n#error the text is still being read\n}",
		"would be larger":             "F() {" + strings.Repeat("sleep 1;", bos.MaxScript/12-2) + "}",
		"the source is empty":         "\r\n",
		"cannot be stored":            "piece " + strings.Repeat("p", 300) + ";",
	} {
		r := compile(text, bos.Options{}, "self.h", "#include \"self.h\"\n#include \"self.h\"")
		if last := r.Diagnostics[len(r.Diagnostics)-1]; !strings.Contains(last.Message, want) || len(last.IncludedFrom) > 1 || r.Script != nil {
			t.Errorf("got %v, want %s", last, want)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(heading + "#define M(x) (x + 1)\n#if defined(M) && 2 > 1\nF(p) { var v; for (v = 0; v < M(p); ++v) turn gun to x-axis <-2,5> speed [1.5]; }\n#endif")
	f.Add("#define TAK\n#include \"self.h\"\n#pragma name F \"a\\x80\"\nF() { play-sound(\"s\", get 4(1)); asm { l: jump l; word 1; } if (!1) return; else ; }\n#pragma banner \"x\"")
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []bos.Dialect{bos.Safe, bos.Scriptor} {
			r := compile(text, bos.Options{Dialect: dialect}, "self.h", text)
			if r.Err() == nil {
				testkit.Must(cob.Decode(r.Bytes))
			} else if r.Err().Error() == "" {
				t.Error("an error has no text")
			}
			for _, d := range r.Diagnostics {
				if d.Line < 1 || d.Column < 1 || d.Suggestion == "" {
					t.Errorf("%+v is incomplete", d)
				}
			}
		}
	})
}

func TestDialectOption(t *testing.T) {
	t.Parallel()
	testkit.WantError(t, compile("F() {}", bos.Options{Dialect: "scripter"}).Err(), `unknown dialect "scripter"`)
	if got := body(t, "sleep 0 + <1000>;", bos.Options{Dialect: "Scriptor"}); !strings.Contains(got, "182000") {
		t.Errorf("a dialect in another letter case gives %s", got)
	}
}
