package stats_test

import (
	"encoding/csv"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

const (
	sheetKeys = "title,MaxDamage,MaxVelocity,Designation"
	untouched = "BOT,Peewee,250,1.8, LAB,Café,10,3, ODD,Ávila voilà,7,0.865,007 TANK,Raider,1058,1.125,"
)

// exported returns a game and its table of units.
func exported(t *testing.T) (game, string) {
	g := newGame(t, "units/odd.fbi", "[UNITINFO] { UnitName=ODD; Copyright="+catalog.Copyright+
		"; Name=\xc1vila voil\xe0; MaxDamage=7; MaxVelocity=0.865; Designation=007; }")
	return g, g.csv(stats.Query{Kind: catalog.Unit, Keys: strings.Split(sheetKeys, ",")})
}

func swap(sheet string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sheet) }

// rearranged lets change work on the rows of a sheet.
func rearranged(sheet string, change func(rows [][]string) [][]string) string {
	var out strings.Builder
	testkit.Check(csv.NewWriter(&out).WriteAll(change(testkit.Must(csv.NewReader(strings.NewReader(sheet)).ReadAll()))))
	return out.String()
}

func withoutColumn(sheet string, index int) string {
	return rearranged(sheet, func(rows [][]string) [][]string {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], index, index+1)
		}
		return rows
	})
}

func unstamped(sheet string) string { return withoutColumn(sheet, 5) }

// openedAs is what a program shows that takes a UTF-8 file for one in a code page. Like Windows, it keeps an undefined byte.
func openedAs(page *charmap.Charmap, sheet string) string {
	var out strings.Builder
	for _, b := range []byte(sheet) {
		r := page.DecodeByte(b)
		if r == '\ufffd' {
			r = rune(b)
		}
		out.WriteRune(r)
	}
	return out.String()
}

func savedAsANSI(sheet string) string {
	return testkit.Must(charmap.Windows1252.NewEncoder().String(sheet))
}

func inGerman(sheet string) string {
	return swap(sheet, ",0.865,", ",865,", ",1.125,", ",1125,", ",007,", ",7,")
}

func (g game) sheetWins(text string) (*change.Result, error) {
	return g.run(stats.Import(testkit.Must(stats.ReadSheet(strings.NewReader(text))), stats.ImportOptions{SheetWins: true}))
}

func TestAnUntouchedCellChangesNothing(t *testing.T) {
	t.Parallel()
	for name, spreadsheet := range map[string]func(string) string{
		"German LibreOffice": inGerman,
		"German Excel":       func(s string) string { return swap(s, "1.8", "01. Aug", ",", ";") },
		"decimal commas":     func(s string) string { return swap(s, ".", ",", ",", ";") },
		"opened as ANSI":     func(s string) string { return openedAs(charmap.Windows1252, s) },
		"in LibreOffice":     func(s string) string { return swap(openedAs(charmap.Windows1252, s), "\u0081", "\uf181") },
		"opened as Cyrillic": func(s string) string { return openedAs(charmap.Windows1251, s) },
		"through a console":  func(s string) string { return openedAs(charmap.CodePage850, s) },
		"saved as ANSI":      savedAsANSI,
		"saved as ASCII":     func(s string) string { return swap(s, "é", "?", "Á", "?", "à", "?", "ñ", "?") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, form := range []func(string) string{strings.Clone, unstamped} {
				g, sheet := exported(t)
				r, err := g.imports(spreadsheet(swap(form(sheet), ",250,", ",300,")))
				if err != nil || len(r.Changes) != 1 {
					t.Fatalf("%+v, %v", r, err)
				}
				g.want(catalog.Unit, sheetKeys, swap(untouched, ",250,", ",300,"))
			}
		})
	}
}

func TestAMangledCellIsNamed(t *testing.T) {
	t.Parallel()
	g, sheet := exported(t)
	r := testkit.Must(g.imports(swap(inGerman(sheet), ",250,", ",,")))
	wantNote(t, r, "dropped the decimal point: row 4, column D (MaxVelocity), row 5, column D")
	wantNote(t, r, "an empty cell sets no number: row 2, column C")
}

func TestTextThatAModHoldsAsUTF8ComesBack(t *testing.T) {
	t.Parallel()
	g := gameOf(t, "totala1.hpi", testkit.UFO("features/f.tdf", "[Rock] { description=Café; }"))
	sheet := g.csv(stats.Query{Kind: catalog.Feature, Keys: []string{"title"}})
	for _, saved := range []string{savedAsANSI(sheet), openedAs(charmap.Windows1252, sheet)} {
		if r := testkit.Must(g.imports(saved)); len(r.Changes) > 0 {
			t.Errorf("%q changes %v", saved, r.Changes)
		}
	}
	testkit.Must(g.imports(swap(sheet, "Ã©", "é")))
	g.want(catalog.Feature, "title", "Rock,Café")
}

func TestAnEditedCellGivesWhatWasMeant(t *testing.T) {
	t.Parallel()
	_, sheet := exported(t)
	garbled := openedAs(charmap.Windows1252, sheet)
	for _, c := range []struct{ sheet, old, want string }{
		{swap(inGerman(sheet), ",865,", `,"0,9",`), "0.865", "0.9"},
		{swap(inGerman(sheet), ",865,", ",2,"), "0.865", "2"},
		{swap(inGerman(sheet), ",865,", ",90.00,"), "0.865", "90"},
		{swap(inGerman(sheet), ",1.8,", `,"1,375",`), "1.8", "1.375"},
		{swap(sheet, ",1.8,", `,"1,375",`), "1.8", "1.375"},
		{swap(sheet, ",0.865,", ",90,"), "0.865", "90"},
		{swap(garbled, "vila", "vila über"), "vila", "vila über"},
		{swap(sheet, "Café", "Caf\xe9 Café"), "Café", "Café Café"}, // opened and saved as ANSI
		{savedAsANSI(swap(sheet, "Café", "Cafè")), "Café", "Cafè"},
		{"name,title\nLAB,Cr\xe8me", "Café", "Crème"},
	} {
		g, _ := exported(t)
		testkit.Must(g.imports(c.sheet))
		g.want(catalog.Unit, sheetKeys, swap(untouched, c.old, c.want))
	}
}

func TestAnEditThatCannotBeTrustedIsNamed(t *testing.T) {
	t.Parallel()
	g, sheet := exported(t)
	other := g.csv(stats.Query{Kind: catalog.Unit, Keys: []string{"title", "BuildTime", "MaxVelocity", "Designation"}})
	for text, words := range map[string][]string{
		swap(inGerman(sheet), ",865,", ",1730,"):                 {"row 4, column D", "decimal point"},
		swap(inGerman(sheet), ",1.8,", ",1375,"):                 {"row 2, column D", "decimal point"},
		swap(sheet, ",1.8,", ",01. Sep,"):                        {"row 2, column D", "is a date"},
		swap(openedAs(charmap.Windows1251, sheet), "Caf", "Bar"): {"row 3, column B", "accents were lost"},
		swap(sheet, "Café", "Big Caf?"):                          {"row 3, column B", "accents were lost"},
		swap(sheet, "\nBOT,", "\nLAB,"):                          {"row 2, column F (#exported)", "row of BOT, not of LAB"},
		swap(sheet, "1.8,,x", "1.8,,xAAAA"):                      {"row 2, column F", "has been changed"},
		swap(sheet, " v1 ", " v2 "):                              {"row 1, column F", `version "v2"`},
		swap(sheet, "\nBOT,", "\n#BEZUG!,"):                      {"row 2, column A", "error value"},
		swap(sheet, "MaxDamage", "#REF!"):                        {"row 1, column C", "error value"},
		sheet + strings.SplitN(other, "\n", 2)[1]:                {"row 6, column F", "another export"},
	} {
		_, err := g.imports(text)
		g.refuses(err, words...)
	}
	for value := range strings.SplitSeq("#REF!|#NAME?|#N/A|#DIV/0!|#NV|#WERT!|#¿NOMBRE?|#¡VALOR!|#N/D|#ССЫЛКА!|#Н/Д|Err:502|Fehler:522|Err :508", "|") {
		_, err := g.imports("name,title\nBOT," + value)
		g.refuses(err, "row 2, column B (title)", "error value")
	}
	testkit.Must(g.imports("name,title\nBOT,#1 Fan!\nLAB,Range:500"))
}

func TestAnOlderSheetKeepsLaterChanges(t *testing.T) {
	t.Parallel()
	g, sheet := exported(t)
	testkit.Must(g.imports("name,MaxDamage,MaxVelocity\nBOT,280,\nODD,,0.9"))
	sheet = rearranged(withoutColumn(inGerman(swap(sheet, ",1058,", ",1100,")), 1), func(rows [][]string) [][]string {
		for _, row := range rows {
			slices.Reverse(row)
		}
		return [][]string{rows[0], rows[4], rows[3], rows[1]}
	})
	wantNote(t, testkit.Must(g.imports(sheet)), "changed since the export, and the cell has not: row 3, column C (MaxVelocity), row 4, column D")
	later := swap(untouched, ",250,", ",280,", "0.865", "0.9", "1058", "1100")
	g.want(catalog.Unit, sheetKeys, later)
	if r := testkit.Must(g.imports(sheet)); len(r.Changes) > 0 {
		t.Errorf("importing it again changes %v", r.Changes)
	}

	sheet = swap(sheet, ",250,", ",300,")
	_, err := g.imports(sheet)
	testkit.WantError(t, err, "row 4, column D (MaxDamage): a conflict", "exported as 250, the sheet has 300, and BOT now has 280")
	testkit.Must(g.sheetWins(sheet))
	g.want(catalog.Unit, sheetKeys, swap(later, ",280,", ",300,"))
}

func TestASheetWithoutStampsTakesNothingBackUnasked(t *testing.T) {
	t.Parallel()
	for _, inGame := range []bool{false, true} {
		g, sheet := exported(t)
		if inGame {
			g.mod = filepath.Join(g.spec.Path, "0.ufo")
		}
		testkit.Must(g.imports("name,MaxVelocity\nODD,0.8"))
		testkit.Must(g.imports("name,MaxVelocity\nODD,0.9"))
		sheet = inGerman(unstamped(sheet))
		_, err := g.imports(sheet)
		testkit.WantError(t, err, "row 4, column D", "the mod's 0.9 back to the install's 0.865")
		testkit.Must(g.sheetWins(sheet))
		g.want(catalog.Unit, sheetKeys, untouched)
	}
}
