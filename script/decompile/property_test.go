package decompile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

// In these forms, each capital letter after a $ stands for a part to generate.
var (
	leaves    = []string{"$N", "$N", "x", "y", "s", "gun", "<$D>", "[$D]", "TRUE"}
	operators = []string{"+", "-", "*", "/", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "AND", "OR", "XOR", "%", "<<", ">>"}
	compounds = []string{"$E $O $E", "$E $O $E", "$E $O $E $O $E", "($E)", "!$E", "~($E)", "rand($E, $E)", "(get $N)", "get ($E)($E, $E)", "get 7($E)"}
	simple    = []string{
		"move gun to x-axis $E speed $E;", "move gun to y-axis $E now;", "turn base to z-axis $E speed $E;", "turn gun to x-axis $E now;",
		"spin gun around y-axis speed $E accelerate $E;", "stop-spin gun around y-axis decelerate $E;", "wait-for-move gun along x-axis;",
		"dont-shadow gun;", "emit-sfx $E from gun;", "explode gun type $E;", "sleep $E;", "signal $E;", "set $E to $E;", "attach-unit $E to $E;",
		"start-script Killed($E, $E, $E);", "call-script Own();", "x = $E;", "s = $E;", "++y;", "return $E;", "return;", "return 0;", ";",
		`play-sound("a", $E);`, `play-sound("b", $E);`, `x = Mission-Command("c", $E);`,
	}
	nested = []string{"if ($E) $S", "if ($E) $S else $S", "while ($E) { $W }", "for (x = $E; $E; --x) { $F }", "{ $S $S }", "{ $S $S $S }", "{}"}
)

type generator struct{ *rapid.T }

func (g generator) pick(lists ...[]string) string {
	return rapid.SampledFrom(slices.Concat(lists...)).Draw(g.T, "form")
}

// fill generates the parts of a form. leave is the statements that leave a round of the loop around it.
func (g generator) fill(form string, depth int, leave []string) string {
	parts := strings.Split(form, "$")
	for i, part := range parts[1:] {
		parts[i+1] = g.part(part[0], depth-1, leave) + part[1:]
	}
	return strings.Join(parts, "")
}

func (g generator) part(kind byte, depth int, leave []string) string {
	switch {
	case kind == 'N':
		return fmt.Sprint(rapid.OneOf(rapid.Int32Range(0, 300), rapid.Int32()).Draw(g.T, "number"))
	case kind == 'D':
		return fmt.Sprintf("%.6f", rapid.Float64Range(-13000, 13000).Draw(g.T, "measure"))
	case kind == 'O':
		return g.pick(operators)
	case kind == 'E' && depth <= 0:
		return g.fill(g.pick(leaves), depth, nil)
	case kind == 'E':
		return g.fill(g.pick(compounds, leaves), depth, nil)
	case kind == 'W':
		leave = []string{"break;", "continue;", "if (x) break;", "if (y) continue;"}
	case kind == 'F':
		leave = []string{"break;"} // a continue in a for has no form with while
	}
	if depth <= 0 {
		return g.fill(g.pick(leave, simple), 2, leave)
	}
	return g.fill(g.pick(nested, leave, nested, simple), depth, leave)
}

func TestGeneratedProgramsSurvive(t *testing.T) {
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		const program = "piece base, gun; static-var s; Killed(x, y) { $S $S } Own() { var x; sleep 1; var y; $S } AimPrimary(x, y) { $S $S }"
		text := "#define TAK\n" + generator{t}.fill(program, 6, nil)
		dialect := rapid.SampledFrom([]bos.Dialect{bos.Safe, bos.Scriptor, bos.Cavedog}).Draw(t, "dialect")
		source, again := survives(t, compile(t, text, dialect).Script)
		if slices.Contains(source.Needs, "asm") || dialect == bos.Safe && source.Needs != nil {
			t.Fatalf("%s\nneeds %v:\n%s", text, source.Needs, source.Text)
		}
		// Scriptor would read the text alike.
		if len(again.Diagnostics) > 0 {
			t.Fatalf("%v\n%s", again.Diagnostics, source.Text)
		}
	})
}

func TestAnyCodeSurvives(t *testing.T) {
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		small := rapid.Uint32Range(0, 12)
		s := &cob.Script{Version: rapid.SampledFrom([]uint32{4, 6}).Draw(t, "version"), Pieces: []string{"a", "b"}, Statics: 2}
		for range rapid.IntRange(0, 12).Draw(t, "length") {
			op := rapid.SampledFrom([]bytecode.Op{bytecode.Push, bytecode.Jump, bytecode.JumpIfZero, bytecode.Op(rapid.IntRange(0, int(bytecode.OpCount)-1).Draw(t, "op"))}).Draw(t, "usual")
			s.Code = append(s.Code, op.Info().Word)
			for _, operand := range []bytecode.Operand{op.Info().A, op.Info().B} {
				if operand != bytecode.None {
					s.Code = append(s.Code, small.Draw(t, "operand"))
				}
			}
		}
		for _, entry := range rapid.SliceOfN(small, 0, 3).Draw(t, "entries") {
			s.Functions = append(s.Functions, cob.Function{Name: "F", Entry: entry})
		}
		survives(t, s)
	})
}
