package names_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/testkit"
)

func wantAll(t *testing.T, what string, f func(string) string, cases map[string]string) {
	t.Helper()
	for in, want := range cases {
		if got := f(in); got != want {
			t.Errorf("%s(%q) = %q, want %q", what, in, got, want)
		}
	}
}

func TestOnlyASCIILettersFold(t *testing.T) {
	t.Parallel()
	wantAll(t, "Fold", names.Fold, map[string]string{"ArmCom.FBI": "armcom.fbi", "@[`{": "@[`{", "ÉCOLE": "École", "": ""})
	if !names.Equal("AZaz", "azAZ") || names.Equal("É", "é") || names.Equal("[", "{") || names.Equal("a", "ab") {
		t.Error("Equal folds the wrong characters")
	}
	if !names.HasPrefix("UNITS/a", "units/") || names.HasPrefix("unit", "units") {
		t.Error("HasPrefix is wrong")
	}
}

func TestTheFastFormsAgreeWithFold(t *testing.T) {
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		raw := rapid.SliceOfN(rapid.Byte(), 0, 80).Draw(t, "name")
		folded := names.Fold(string(raw))
		if got := string(names.AppendFolded([]byte("X"), raw)); got != "X"+folded {
			t.Fatalf("AppendFolded gives %q, and Fold %q", got, folded)
		}
		if !names.Lookup(map[string]bool{folded: true}, string(raw)) || !names.Equal(folded, string(raw)) {
			t.Fatal("a name differs from its folded form")
		}
	})
}

func TestNamesSortAsOnNTFS(t *testing.T) {
	t.Parallel()
	want := []string{"1.ufo", "A.ufo", "a.ufo", "a.ufo2", "B.ufo", "z.ufo", "_a.ufo"}
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, names.Compare)
	if !slices.Equal(got, want) {
		t.Errorf("the order is %q", got)
	}
}

func TestTypedPaths(t *testing.T) {
	t.Parallel()
	wantAll(t, "Clean", names.Clean, map[string]string{`\Units\a.fbi`: "Units/a.fbi", "a//b/./c/": "a/b/c", `..\..\a`: "a", "a/..": ".", "": "."})
	wantAll(t, "Stem", names.Stem, map[string]string{"maps/V1.2.tnt": "V1.2", "a.b/c": "c"})
	wantAll(t, "Ext", names.Ext, map[string]string{"A.FBI": ".fbi", "a.b/c": ""})
	if got := names.Join(".", "a") + " " + names.Join("a", "b"); got != "a a/b" {
		t.Errorf("joined as %q", got)
	}
	for name, want := range map[string]bool{"a b": true, "...": true, "": false, ".": false, "..": false, "a/b": false, `a\b`: false} {
		if names.Plain(name) != want {
			t.Errorf("Plain(%q) is not %v", name, want)
		}
	}
}

func TestNamesOnDisk(t *testing.T) {
	t.Parallel()
	wantAll(t, "ForWindows", names.ForWindows, map[string]string{
		"a<b>:?\t.txt": "a_b____.txt", "end. ": "end__", "NUL": "_NUL", "con .txt": "_con .txt", "COM1.wav": "_COM1.wav", "lpt²": "_lpt²",
		"com10": "com10", "console.txt": "console.txt", "café": "café",
	})
	for name, want := range map[string]bool{"Thumbs.db": true, ".git": true, "._a.fbi": true, names.TempPrefix + "x": true, "thumbs.pcx": false, "_a": false} {
		if names.Litter(name) != want {
			t.Errorf("Litter(%q) is not %v", name, want)
		}
	}
}

func TestATerminalGetsNothingToActOn(t *testing.T) {
	t.Parallel()
	wantAll(t, "Printable", names.Printable, map[string]string{
		"café": "café", "a\x1b[2J\n": `a\x1b[2J\x0a`, "\u009b": `\x9b`, "a\u202eb": `a\u202eb`, "\xff": "\ufffd",
	})
	wantAll(t, "PrintableText", names.PrintableText, map[string]string{"a\tb\r\nc\rd": "a\tb\nc\\x0dd"})
}

func TestEveryStoredByteSurvivesDecoding(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"windows-1252", "CP437", "866", "koi8-r", "latin1"} {
		page := names.CodePage{Map: testkit.Must(names.FindCodePage(name))}
		for b := range 256 {
			raw := string([]byte{'a', byte(b)})
			if back, err := page.Encode(page.Decode(raw)); back != raw {
				t.Errorf("%s: %q comes back as %q, %v", name, raw, back, err)
			}
		}
	}
}

func TestCodePages(t *testing.T) {
	t.Parallel()
	var western names.CodePage
	cyrillic := names.CodePage{Map: testkit.Must(names.FindCodePage("Windows 1251"))}
	if got := western.Decode("\x80\xe9") + cyrillic.Decode("\xff"); got != "€éя" {
		t.Errorf("decoded as %q", got)
	}
	if got, err := western.Encode("cafe\u0301"); got != "caf\xe9" {
		t.Errorf("a decomposed accent gives %q, %v", got, err)
	}
	_, err := western.Encode("я")
	testkit.WantError(t, err, "1252", "я")
	_, err = names.FindCodePage("utf-8")
	testkit.WantError(t, err, "utf-8", "single-byte")
}

func TestALongListOfCandidatesIsCut(t *testing.T) {
	t.Parallel()
	ambiguous := &names.AmbiguousError{Name: "x"}
	for i := range 23 {
		ambiguous.Candidates = append(ambiguous.Candidates, fmt.Sprintf("%d/x", i))
	}
	if got := ambiguous.Error(); !strings.HasSuffix(got, "19/x and 3 more") {
		t.Error(got)
	}
}
