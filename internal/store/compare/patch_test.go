package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/internal/testkit"
)

func patch(before, after string) string {
	return testkit.Must(compare.Patch(tree.FromBytes("f", []byte(before)), tree.FromBytes("f", []byte(after)), "a", "b"))
}

func TestLineEndsAreSaidOnce(t *testing.T) {
	t.Parallel()
	const hunk = "--- a\n+++ b\n@@ -1,2 +1,2 @@\n x\n-1\n+2\n"
	for texts, want := range map[[2]string]string{
		{"x\r\n1\r\n", "x\n2\n"}: "Line ends change from CRLF to LF, which is not shown below.\n" + hunk,
		{"x\n", "x\r\n"}:         "Line ends change from LF to CRLF, which is not shown below.\n",
		{"x\r1\r", "x\r2\r"}:     hunk,
		{"x\n1\n", "x\n2\n"}:     hunk,
	} {
		if got := patch(texts[0], texts[1]); got != want {
			t.Errorf("%q gives %q", texts, got)
		}
	}
}

func TestManyChangesInALongFile(t *testing.T) {
	t.Parallel()
	var before, after strings.Builder
	for i := range 1170 {
		section := fmt.Sprintf("[W%d]\n{\nrange=1;\ndamage=1;\n}\n", i)
		before.WriteString(section)
		if i%10 == 0 {
			section = strings.Replace(section, "range=1", "range=2", 1)
		}
		after.WriteString(section)
	}
	if removed := strings.Count(patch(before.String(), after.String()), "\n-"); removed != 117 {
		t.Errorf("%d lines are shown as removed", removed)
	}
}

func TestLineEditsGiveTheNewText(t *testing.T) {
	t.Parallel()
	texts := rapid.StringOf(rapid.RuneFrom([]rune("aé\n\n\r")))
	testkit.Property(t, func(t *rapid.T) {
		before, after := texts.Draw(t, "before"), texts.Draw(t, "after")
		if got, err := udiff.Apply(before, compare.LineEdits(before, after)); got != after || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

// The differ numbers lines with runes, of which some are not valid.
func TestMoreLinesThanTheBasicPlane(t *testing.T) {
	t.Parallel()
	var lines strings.Builder
	for i := range 70000 {
		fmt.Fprintln(&lines, i)
	}
	changed := strings.NewReplacer("\n55300\n", "\nx\n", "\n65533\n", "\ny\n").Replace(lines.String())
	if got := patch(lines.String(), changed); strings.Count(got, "\n-") != 2 || !strings.Contains(got, "-55300\n+x") {
		t.Errorf("got %.500s", got)
	}
}
