package grep_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/store/grep"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/internal/testkit"
)

var encodings = []encoding.Encoding{
	charmap.Windows1252,
	unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func TestSearchAgreesWithALineByLineOne(t *testing.T) {
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.StringMatching("[abAB@`\\[é ]{0,12}"), 1, 30).Draw(t, "lines")
		expr := rapid.SampledFrom([]string{"ab", "(?i)ab@", "^a", "b$", "aB|Ba", "a|.é", "(?i)É", "(ab)+ ", "a*", `(?i:a)B\[?`}).Draw(t, "expr")
		// The padding puts the lines across the boundary between two pieces of the file.
		padding := rapid.SampledFrom([]int{0, 0, 0, 128<<10 - 20, 256<<10 - 40}).Draw(t, "padding")
		lines[0] = strings.Repeat("-", padding) + lines[0]
		var got, want []int
		for i, line := range lines {
			if regexp.MustCompile(expr).MatchString(line) {
				want = append(want, i+1)
			}
		}
		saved := encodings[rapid.IntRange(0, len(encodings)-1).Draw(t, "encoding")]
		content := strings.Join(lines, "\r\n")
		if lines[len(lines)-1] == "" || rapid.Bool().Draw(t, "ended") {
			content += "\n"
		}
		file := tree.FromBytes("f", testkit.Must(saved.NewEncoder().Bytes([]byte(content))))
		testkit.Must(testkit.Must(grep.Compile(expr, false)).Run(t.Context(), []tree.File{file}, func(m grep.Match) error {
			got = append(got, m.Line)
			if m.Text != lines[m.Line-1] {
				return fmt.Errorf("line %d reads %.40q", m.Line, m.Text)
			}
			return nil
		}))
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// The search takes many bytes at a step, so each offset from a line's start is another case.
func TestAWordIsFoundAtEveryOffset(t *testing.T) {
	t.Parallel()
	for expr, word := range map[string]string{"word": "word", "(?i)word": "WorD", "w": "w"} {
		search := testkit.Must(grep.Compile(expr, false))
		for offset := range 600 {
			line := strings.Repeat("x", offset) + word + strings.Repeat("x", offset%70)
			var got []grep.Match
			file := tree.FromBytes("f", []byte("first\n"+line+"\nlast"))
			testkit.Must(search.Run(t.Context(), []tree.File{file}, func(m grep.Match) error {
				got = append(got, m)
				return nil
			}))
			if want := []grep.Match{{Path: "f", Line: 2, Text: line}}; !slices.Equal(got, want) {
				t.Fatalf("%s at offset %d: got %v", expr, offset, got)
			}
		}
	}
}
