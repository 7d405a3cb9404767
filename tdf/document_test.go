package tdf_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/tdf"
)

func ExampleDocument() {
	doc, err := tdf.ParseDocument([]byte("[UNITINFO]\n{\n  MaxDamage = 3000; // tough\n}\n"))
	if err != nil {
		log.Fatal(err)
	}
	unit := doc.Root().Child("UNITINFO")
	if err := doc.Set(unit, "maxdamage", "3500"); err != nil {
		log.Fatal(err)
	}
	if err := doc.Set(unit, "Stealth", "1"); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", doc.Bytes())
	// Output:
	// [UNITINFO]
	// {
	//   MaxDamage = 3500; // tough
	//   Stealth = 1;
	// }
}

type edit func(d *tdf.Document, a *tdf.Section) error

func set(key, value string) edit {
	return func(d *tdf.Document, a *tdf.Section) error { return d.Set(a, key, value) }
}

func remove(key string) edit {
	return func(d *tdf.Document, a *tdf.Section) error { return d.Remove(a, key) }
}

func addDamage(d *tdf.Document, a *tdf.Section) error {
	return d.Set(testkit.Must(d.AddSection(a, "D")), "k", "1")
}

func paste(text string) edit {
	return func(d *tdf.Document, _ *tdf.Section) error {
		_, err := d.PasteSection(d.Root(), []byte(text))
		return err
	}
}

func TestEditsTouchOnlyWhatTheyMust(t *testing.T) {
	t.Parallel()
	renameKey := func(d *tdf.Document, a *tdf.Section) error { return d.RenameKey(a, "X", "new") }
	rename := func(d *tdf.Document, a *tdf.Section) error { return d.RenameSection(a, "Zoë") }
	for _, c := range []struct {
		before string
		edit   edit
		after  string
	}{
		{"//\xe9\x81\r\n[a]{n=\xe9;X = 1 /*c*/;}\x00junk", set("x", "é"), "//\xe9\x81\r\n[a]{n=\xe9;X = \xe9 /*c*/;}\x00junk"},
		{"[a]{x=1;X=2;}", set("x", "3"), "[a]{x=1;X=3;}"},
		{"[a]{x=;}", set("x", "3"), "[a]{x=3;}"},
		{"[a]{ x=1; }", set("y", "2"), "[a]{ x=1; y=2; }"},
		{"[a]\r\n\t{\r\n\tx=1; /* a\r\nb */\r\n\t[D]{}\r\n\t}", set("y", "2"), "[a]\r\n\t{\r\n\tx=1; /* a\r\nb */\r\n\ty=2;\r\n\t[D]{}\r\n\t}"},
		{"[a]\r{\r}\r", set("y", "2"), "[a]\r{\r\ty=2;\r}\r"},
		{"[a]\n{\n x=1;\n y=2;\n X=3; // why\n}", remove("x"), "[a]\n{\n y=2;\n // why\n}"},
		{"[a]{x=1; y=2; z=3;}", remove("y"), "[a]{x=1; z=3;}"},
		{"[a]{x=1; y=2;\n}", remove("y"), "[a]{x=1;\n}"},
		{"[a]{x =1;y=2;X=3;}", renameKey, "[a]{new =1;y=2;new=3;}"},
		{"[ a ] // b\n{}", rename, "[ Zo\xeb ] // b\n{}"},
		{"[a]\n{\n  x=1;\n}\n", addDamage, "[a]\n{\n  x=1;\n  [D]\n  {\n  \tk=1;\n  }\n}\n"},
		{"[a]{}\n// b\n[b]{}\n", (*tdf.Document).RemoveSection, "// b\n[b]{}\n"},
		{"[a]{} // end", paste("[b]\n{ // c\n}"), "[a]{} // end\r\n\r\n[b]\r\n{ // c\r\n}"},
		{"[a]{}}\n", paste("[b]{}"), "[a]{}\n\n[b]{}}\n"},
		{"", paste("[b]{}"), "[b]{}\r\n"},
	} {
		d := testkit.Must(tdf.ParseDocument([]byte(c.before)))
		if err := c.edit(d, d.Root().Child("a")); err != nil || string(d.Bytes()) != c.after {
			t.Errorf("%q: got %q, %v; want %q", c.before, d.Bytes(), err, c.after)
		}
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	t.Parallel()
	const text = "[a]{\nx=1\ny=2;}"
	for want, edit := range map[string]edit{
		"line 2: no ; ends the value of x": set("x", "3"),
		"swallows the key y":               remove("x"),
		`cannot hold ";"`:                  set("z", "1;2"),
		`cannot hold "//"`:                 set("z", "http://x"),
		`cannot hold "="`:                  set("z=", "1"),
		"cannot hold 'Ж'":                  set("z", "Ж"),
		"the key is empty":                 set(" ", "1"),
		"not one section":                  paste("[b]{}[c]{}"),
		"never closed":                     paste("[b]{"),
		"not in this document":             func(d *tdf.Document, _ *tdf.Section) error { return d.Set(nil, "z", "1") },
		"root":                             func(d *tdf.Document, _ *tdf.Section) error { return d.RemoveSection(d.Root()) },
		"64 levels": func(d *tdf.Document, a *tdf.Section) error {
			_, err := d.PasteSection(a, []byte(strings.Repeat("[b]{", 64)+strings.Repeat("}", 64)))
			return err
		},
	} {
		d := testkit.Must(tdf.ParseDocument([]byte(text)))
		testkit.WantError(t, edit(d, d.Root().Child("a")), want)
		if string(d.Bytes()) != text {
			t.Errorf("%s: the text became %q", want, d.Bytes())
		}
	}
}

func TestSpansCountStoredBytes(t *testing.T) {
	t.Parallel()
	const text = "/*\x80\xe9*/[ n\xe9 ]{ k\x80 = v\xe9 w ; } // end"
	d := testkit.Must(tdf.ParseDocument([]byte(text)))
	s := d.Root().Sections[0]
	key, value := d.FieldSpans(s, 0)
	for want, span := range map[string]tdf.Span{"n\xe9": d.NameSpan(s), "k\x80": key, "v\xe9 w": value} {
		if got := text[span.Start:span.End]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := string(d.SectionBytes(s)); got != "[ n\xe9 ]{ k\x80 = v\xe9 w ; }" {
		t.Errorf("the section's bytes are %q", got)
	}
}

// untidy draws the body of a section as people write them.
func untidy(t *rapid.T, depth int) string {
	gap := rapid.SampledFrom([]string{"", " ", "\t", "\n", "\r\n  ", "\r", " // c;\n", "/* \xe9\n */", "/**/"})
	name := rapid.SampledFrom([]string{"a", "B", "c\xe9"})
	var text string
	for range rapid.IntRange(0, 3).Draw(t, "pieces") {
		text += gap.Draw(t, "gap") + gap.Draw(t, "gap")
		if depth < 2 && rapid.Bool().Draw(t, "section") {
			text += "[" + name.Draw(t, "name") + "]" + gap.Draw(t, "gap") + "{" + untidy(t, depth+1) + "}"
		} else {
			text += name.Draw(t, "key") + rapid.SampledFrom([]string{"=1;", " = ;", "=x /**/;", "=2\n"}).Draw(t, "value")
		}
	}
	return text + gap.Draw(t, "gap")
}

func allSections(s *tdf.Section) []*tdf.Section {
	all := []*tdf.Section{s}
	for _, child := range s.Sections {
		all = append(all, allSections(child)...)
	}
	return all
}

func TestTheGameReadsWhatTheDocumentShows(t *testing.T) {
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		text := untidy(t, 0) + rapid.SampledFrom([]string{"", "// end", "/* open\n", "} a=1;", "\x00a"}).Draw(t, "end")
		open, parse := tdf.ParseDocument, tdf.Parse
		if rapid.Bool().Draw(t, "kingdoms") {
			open, parse = tdf.ParseKingdomsDocument, tdf.ParseKingdoms
		}
		d, err := open([]byte(text))
		if err != nil {
			return
		}
		if string(d.Bytes()) != text {
			t.Fatalf("unchanged, %q became %q", text, d.Bytes())
		}
		for range 6 {
			s := rapid.SampledFrom(allSections(d.Root())).Draw(t, "section")
			name := rapid.SampledFrom([]string{"A", "b", "cé", "new/"}).Draw(t, "name")
			edits := []edit{set(name, name), set(name, ""), remove(name), addDamage, paste(string(d.SectionBytes(s))), (*tdf.Document).RemoveSection}
			_ = edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")](d, s) // a refusal must leave both alone
			again, err := parse(d.Bytes())
			if err != nil || flat(&again.Section) != flat(d.Root()) {
				t.Fatalf("%q became %q, read as %q (%v) and shown as %q", text, d.Bytes(), flat(&again.Section), err, flat(d.Root()))
			}
		}
	})
}
