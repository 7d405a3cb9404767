package conformance

import (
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
	}
}
