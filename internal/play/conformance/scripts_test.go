package conformance

import (
	"strings"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/asset/model"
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
	return onCreate(numbered("var v%d; v%[1]d = 77777;\n", n))
}

// withExtra has Create use the last of many pieces that the model lacks.
func withExtra(statements string) change {
	return all(script("lflare;", "lflare, "+numbered("extra%d, ", 40)+"extra;"), onCreate(statements))
}

func init() {
	const jump, show, pushStatic, returnWords = 0x10064000, 0x10005000, 0x10021004, 3
	const push, startScript, callScript, add, turnNow, moveNow = 0x10021001, 0x10061000, 0x10062000, 0x10031000, 0x1000C000, 0x1000B000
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

		"moves a piece 2400 pixels": onCreate("move turret to x-axis 2400 * 65536 now;"),
		"moves a point 5000 pixels": all(onCreate("move turret to x-axis 5000 * 65536 now;"), edit(modelFile, func(s string) string {
			m := testkit.Must(model.Decode([]byte(s)))
			m.Pieces = m.Pieces[:turret+1]
			m.Pieces[turret].Vertices, m.Pieces[turret].Faces = m.Pieces[turret].Vertices[:1], nil
			return string(testkit.Must(model.Encode(m)))
		})),
		"moves a hidden piece 5000 pixels":   onCreate("hide turret; move turret to x-axis 327680000 now;"),
		"moves a piece 5000 pixels down":     onCreate("move turret to y-axis 0 - 327680000 now;"),
		"loop that sleeps as it is set":      onCreate("zero = 1; while (1) { if (zero) { sleep 100; } }"),
		"start of no function":               begins(startScript, 1<<24, 0),
		"axis out of range":                  begins(push, 5, turnNow, 0, 1<<26),
		"axis 3":                             all(begins(push, 5, moveNow, 0, 3), survives("the game takes the number as an index, and writes to what follows the piece's three axes")),
		"stack runs empty":                   begins(add, add, add, add),
		"call with 100 arguments":            begins(callScript, 1, 100),
		"no functions":                       compiled(func(c *cob.Script) { c.Functions = nil }),
		"version 6":                          word(scriptFile, 0, 6),
		"division by a zero static":          onCreate("zero = 0; zero = 5 / zero;"),
		"turn at speed 0":                    onCreate("turn turret to x-axis <10> speed 0; wait-for-turn turret around x-axis;"),
		"position of no piece":               onCreate("zero = get 7(1000000, 0, 0, 0);"),
		"position of no unit":                onCreate("zero = get 9(60000, 0, 0, 0);"),
		"height of no ground":                onCreate("zero = get 16(2000000000, 0, 0, 0);"),
		"attaches no unit":                   onCreate("attach-unit 60000 to hull; drop-unit 60000;"),
		"smoke from a piece the model lacks": withExtra("sleep 500; emit-sfx 257 from extra;"),
		"20 threads":                         script("Create()\n{", "Idle() { sleep 100000; }\nCreate()\n{"+strings.Repeat("start-script Idle();", 20)),
		"query answers -1":                   script("piecenum = lflare;", "piecenum = -1;"),
		"moves a piece 5000 pixels":          onCreate("move turret to x-axis 327680000 now;"),
		"loop that sleeps only sometimes":    onCreate("while (1) { if (zero) { sleep 100; } }"),
		"loop that waits for a still piece":  onCreate("while (1) { wait-for-turn turret around x-axis; }"),
		"loop with sleep 0":                  onCreate("while (1) { sleep 0; }"),
	}
}
