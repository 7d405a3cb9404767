package grep_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/internal/tree/grep"
)

func TestSearchAgreesWithALineByLineOne(t *testing.T) {
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.StringMatching(`[abAB@\[é ]{0,12}`), 1, 30).Draw(t, "lines")
		expr := rapid.SampledFrom([]string{"ab", "(?i)ab@", "^a", "b$", "aB|Ba", "a|.é", "(?i)É", "(ab)+ ", "a*", `(?i:a)B\[?`}).Draw(t, "expr")
		// The padding puts the lines across the boundary between two pieces of the file.
		padding := rapid.SampledFrom([]int{0, 256<<10 - 40}).Draw(t, "padding")
		lines[0] = strings.Repeat("-", padding) + lines[0]
		var got, want []int
		for i, line := range lines {
			if regexp.MustCompile(expr).MatchString(line) {
				want = append(want, i+1)
			}
		}
		file := tree.FromBytes("f", []byte(strings.ReplaceAll(strings.Join(lines, "\r\n")+"\n", "é", "\xe9")))
		testkit.Must(testkit.Must(grep.Compile(expr, false)).Run(t.Context(), []tree.File{file}, func(m grep.Match) error {
			got = append(got, m.Line)
			return nil
		}))
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
