package tdf_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/tdf"
)

func Example() {
	file, err := tdf.Parse([]byte("[UNITINFO]\n{\n\tMaxDamage=3000\n\tName=Commander;\n}\n"))
	if err != nil {
		log.Fatal(err)
	}
	unit := file.Child("unitinfo")
	fmt.Printf("%d %q\n", unit.Int("maxdamage", 0), unit.Value("Name"))
	fmt.Println(file.Suspects[0].Line, file.Suspects[0].Message)
	// Output:
	// 3000 ""
	// 3 no ; ends the value of MaxDamage, so it swallows the key Name
}

func flat(s *tdf.Section) (out string) {
	for _, f := range s.Fields {
		out += "<" + f.Key + "|" + f.Value + ">"
	}
	for _, child := range s.Sections {
		out += "[" + child.Name + "]{" + flat(child) + "}"
	}
	return out
}

var cases = []struct{ text, want, suspect, err string }{
	{text: "[ A b ]\r\n{ x = 1 2 ; [c]{} y=; }", want: "[A b]{<x|1 2><y|>[c]{}}"},
	{text: "// mine\r[a]{x=1;}\r", suspect: "CR alone"},
	{text: "[a]\r{\r// mine\rx=1;\r}\r", want: "[a]{}", suspect: "CR alone", err: "CR alone"},
	{text: "[a]\r{\rx=1;\r}\r// the end\r", want: "[a]{<x|1>}"},
	{text: "a=x=y;=;", want: "<a|x=y><|>"},
	{text: "a/*\n*/=1/*/ ; */2;// c=3;", want: "<a|1        2>"},
	{text: "name=Caf\xe9;\x00\x00", want: "<name|Café>"},
	{text: "text=two\nlines;", want: "<text|two\nlines>"},
	{text: "[a]{}}\n", want: "[a]{}"},
	{text: "a=1\nb=2;", want: "<a|1\nb=2>", suspect: "swallows the key b"},
	{text: "a=1;; b=2;", want: "<a|1><; b|2>", suspect: "the key b is lost"},
	{text: "\xa0a=1;", want: "<\u00a0a|1>", suspect: "no-break space"},
	{text: "junk\nb=2;", want: "<junk\nb|2>", suspect: `stray text "junk"`},
	{text: "u=http://x;\nb=2;", want: "<u|http:    \nb=2>", suspect: "comment takes it"},
	{text: "[s]{a=1 } [t]{b=2;} }", want: "[s]{<a|1 } [t]{b=2>}", suspect: "swallows the }"},
	{text: "[s]{a=1\n} x=2; }", want: "[s]{<a|1\n} x=2>}", suspect: "swallows the }"},
	{text: "[s]{}; [t]{b=2;}", want: "<; [t]{b|2>[s]{}", suspect: "the section [t] is lost"},
	{text: "a=1; } b=2;", want: "<a|1>", suspect: "closes nothing"},
	{text: "a=1;\x00b=2;", want: "<a|1>", suspect: "NUL"},
	{text: "a=1; /* b=2;\n", want: "<a|1>", suspect: "never closed"},
	{text: "\xef\xbb\xbf[s]{a=1;b=2;}", want: "<ï»¿[s]{a|1><b|2>", suspect: "byte order mark"},
	{text: "a=1; /* b=2;", want: "<a|1>", suspect: "never closed", err: "line 1: a stray ;"},
	{text: "[s]{}\n;", want: "[s]{}", err: "line 2: a stray ; starts a key that has no ="},
	{text: "[s]{}\r\n\x1a", want: "[s]{}", err: "line 2: a Ctrl-Z"},
	{text: "\xff\xfe[\x00s\x00]\x00", err: "UTF-16"},
	{text: "[\x00s\x00]\x00", err: "UTF-16"},
	{text: "/*\n*/\n[s", err: "line 3: this [ has no ]"},
	{text: "[s] a=1;", err: "no { follows [s]"},
	{text: "\n[s]{a=1;", want: "[s]{<a|1>}", err: "line 2: section [s] is never closed"},
	{text: "a=1", err: "no ; ends the value of a"},
}

func TestParse(t *testing.T) {
	t.Parallel()
	for _, c := range cases {
		file, err := tdf.Parse([]byte(c.text))
		var suspect, message string
		if len(file.Suspects) > 0 {
			suspect = file.Suspects[0].Message
		}
		if err != nil {
			message = err.Error()
		}
		matches := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
		if got := flat(&file.Section); got != c.want || !matches(suspect, c.suspect) || !matches(message, c.err) {
			t.Errorf("%q: got %q, suspect %q, error %q", c.text, got, suspect, message)
		}
	}
}

func TestDepthLimit(t *testing.T) {
	t.Parallel()
	nest := func(n int) []byte { return []byte(strings.Repeat("[a]{", n) + strings.Repeat("}", n)) }
	testkit.Must(tdf.Parse(nest(64)))
	_, err := tdf.Parse(nest(65))
	testkit.WantError(t, err, "64 levels")
}

func TestKingdomsNeedsNoSemicolon(t *testing.T) {
	t.Parallel()
	file := testkit.Must(tdf.ParseKingdoms([]byte("[s]{\na=1\r\nstray\nb=2; c=3 };\n[t]{}")))
	if got := flat(&file.Section); got != "[s]{<a|1><b|2><c|3>}[t]{}" || len(file.Suspects) > 0 {
		t.Errorf("got %q", got)
	}
}

func TestLookup(t *testing.T) {
	t.Parallel()
	file := testkit.Must(tdf.Parse([]byte("[s]{k=1; K=2; none=; two=2; odd=3; yes=true; half=-1.5; Name=a; GermanName=b;} [S]{k=3;}")))
	s := file.Child("S")
	got := fmt.Sprintln(s.Int("k", 9), s.Int("none", 9), s.Int("absent", 9), file.Int("k", 9), s.Flag("two"), s.Flag("odd"), s.Flag("yes"),
		s.Fixed("half", 0), s.Localized("German", "name"), s.Localized("French", "name"), file.Child("absent").Child("x").Float("k", 0.5))
	if want := "2 0 9 9 false true false -98304 b a 0.5\n"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestNumbers(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"1.9": "1 1.9 true", ".5": "0 0.5 true", "-12x": "-12 -12 false", "+7.": "7 7 true", "0x10": "0 0 false", "1,000": "1 1 false",
		"4294967297": "1 4.294967297e+09 true", "2D2": "2 200 true", "3e": "3 3 false", "inf": "0 0 false", "": "0 0 false", "-.": "0 0 false",
	} {
		if got := fmt.Sprint(tdf.ParseInt(text), tdf.ParseFloat(text), tdf.IsNumber(text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add([]byte(c.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, parse := range []func([]byte) (*tdf.File, error){tdf.Parse, tdf.ParseKingdoms} {
			file, _ := parse(data)
			if !utf8.ValidString(flat(&file.Section)) {
				t.Error("the result is not UTF-8")
			}
			for _, field := range file.Fields {
				if file.Fixed(field.Key, 0); field.Line < 1 || field.Line > 1+bytes.Count(data, []byte("\n")) {
					t.Errorf("%q is on line %d", field.Key, field.Line)
				}
			}
		}
	})
}
