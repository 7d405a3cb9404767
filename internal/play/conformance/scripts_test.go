package conformance

import (
	"fmt"
	"strings"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/testkit"
)

// script changes the source of the tank's script.
func script(old, text string) change {
	return all(swap(sourceFile, old, text), func(in *input) { in.addon[scriptFile] = compile(in.addon[sourceFile]) })
}

func onCreate(statements string) change { return script("zero = 0;", statements) }

func compiled(how func(*cob.Script)) change {
	return edit(scriptFile, func(s string) string {
		c := testkit.Must(cob.Decode([]byte(s)))
		how(c)
		return string(testkit.Must(cob.Encode(c)))
	})
}

// begins overwrites the first words of Create.
func begins(words ...uint32) change { return compiled(func(c *cob.Script) { copy(c.Code, words) }) }

// locals declares and sets so many variables in Create.
func locals(n int) change {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "var v%d; v%[1]d = 77777;\n", i)
	}
	return onCreate(text.String())
}

// withExtra has Create use the last of many pieces that the model lacks.
func withExtra(statements string) change {
	var list strings.Builder
	for i := range 40 {
		fmt.Fprintf(&list, "extra%d, ", i)
	}
	return all(script("lflare;", "lflare, "+list.String()+"extra;"), onCreate(statements))
}

func init() {
	const jump, show, pushStatic, returnWords = 0x10064000, 0x10005000, 0x10021004, 3
	topics["scripts"] = cases{
		"missing": remove(scriptFile),
		"empty":   put(scriptFile, ""),
		"cut":     cut(scriptFile),

		"jump out of range":          begins(jump, 1<<28),
		"piece out of range":         begins(show, 1<<24),
		"static out of range":        begins(pushStatic, 1<<28),
		"unknown instruction":        begins(0x100FF000),
		"runs past the end":          compiled(func(c *cob.Script) { c.Code = c.Code[:len(c.Code)-returnWords] }),
		"division by zero":           onCreate("zero = 1 / 0;"),
		"division by one":            onCreate("zero = 1; zero = 1 / zero;"),
		"loop without sleep":         onCreate("while (1) { zero = 0; }"),
		"loop with sleep":            onCreate("while (1) { sleep 100; }"),
		"more pieces than the model": script("lflare;", "lflare, extra1, extra2, extra3, extra4, extra5, extra6;"),
		"no Aim function":            script("AimPrimary", "Unused"),
		"no Query function":          script("QueryPrimary", "Unused"),
		"no Killed function":         script("Killed", "Unused"),
		"query that sleeps":          script("piecenum = lflare;", "sleep 100; piecenum = lflare;"),

		"30 variables": locals(30),
		"60 variables": all(locals(60),
			survives("they run into the next thread, and 400 into what follows the last")),
		"400 variables":                     locals(400),
		"hides a piece the model lacks":     withExtra("hide extra; move extra to y-axis [1] now;"),
		"explodes a piece the model lacks":  withExtra("sleep 500; explode extra type 4;"),
		"hides a piece just past the model": withExtra("hide extra5;"),
		"query answers no piece":            script("piecenum = lflare;", "piecenum = 1000000;"),
		"SweetSpot answers no piece":        script("piecenum = hull;", "piecenum = 1000000;"),
		"wake from a point":                 onCreate("sleep 500; emit-sfx 2 from lflare;"),
		"calls itself":                      onCreate("call-script Create();"),
		"corpsetype 9":                      script("corpsetype = 1;", "corpsetype = 9;"),
		"rand of an empty range":            onCreate("zero = rand(1, 0);"),
	}
}
