package workspace_test

import (
	"testing"

	"github.com/hapi/hapi/internal/edit/workspace"
)

func TestMerge(t *testing.T) {
	t.Parallel()
	const base = "a\r\nb\r\nc\r\nd\r\n"
	for _, test := range []struct{ name, mine, theirs, want string }{
		{"lines apart", "A\nb\nc\nd\n", "a\r\nb\r\nc\r\nD\r\n", "A\nb\nc\nD\n"},
		{"neighbours", "a\nB\nc\nd\n", "a\nb\nC\nd\n", "a\nB\nC\nd\n"},
		{"one change made twice", "A\nb\nc\nd\ne\n", "A\nb\nc\nd\n", "A\nb\nc\nd\ne\n"},
		{"the same line", "a\nmine\nc\nd\n", "a\ntheirs\nc\nd\n", ""},
		{"a change within a removal", "a\nb\nC\nd\n", "a\n", ""},
	} {
		got, ok := workspace.Merge(base, test.mine, test.theirs)
		if got != test.want || ok != (test.want != "") {
			t.Errorf("%s: got %q, %v", test.name, got, ok)
		}
	}
}

func TestEncodingOf(t *testing.T) {
	t.Parallel()
	for data, want := range map[string]workspace.Encoding{
		"":                 workspace.Windows1252,
		"plain":            workspace.Windows1252,
		"caf\xe9":          workspace.Windows1252,
		"café":             workspace.UnmarkedUTF8,
		"\xef\xbb\xbfcafé": workspace.MarkedUTF8,
		"\xfe\xff\x00a":    workspace.MarkedUTF16,
	} {
		if got := workspace.EncodingOf([]byte(data)); got != want {
			t.Errorf("%q: got %v, want %v", data, got, want)
		}
	}
}
