package stats_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

func (g game) imports(text string) (*change.Result, error) {
	sheet, err := stats.ReadSheet(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return g.run(stats.Import(sheet, stats.ImportOptions{}))
}

func TestImportingAnExportChangesNothing(t *testing.T) {
	t.Parallel()
	g := newGame(t, "units/odd.fbi", "[UNITINFO] { UnitName=ODD; stray\n CanGuard=1; Side=A\n Name=swallowed; }")
	for _, kind := range catalog.Kinds {
		for _, keys := range [][]string{nil, {"all"}, {"Name", "source", "path"}} {
			r := testkit.Must(g.imports(g.csv(stats.Query{Kind: kind, Keys: append(keys, "title")})))
			if len(r.Changes)+len(r.Notes) > 0 {
				t.Errorf("%ss, %v: %v %q", kind, keys, r.Changes, r.Notes)
			}
		}
	}
}

func TestWhatSpreadsheetsSave(t *testing.T) {
	t.Parallel()
	const tabs = "name\tMaxDamage\tMaxVelocity\ttitle\nBOT\t1300\t2.5\tPé\nTANK\t1058\t1.125\tRaider\n"
	for form, text := range map[string]string{
		"plain":          strings.ReplaceAll(tabs, "\t", ","),
		"UTF-16":         testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tabs)),
		"German":         "\ufeffName;MAXDAMAGE;maxvelocity;Title\r\nbot;1.300;2,5;Pé\r\n;;;\r\n\r\ntank;1.058;1,125;Raider\r\n",
		"French":         "sep=;\nname;MaxDamage;MaxVelocity;Name\nBOT;1\u202f300,00;2,50;Pé\n",
		"English":        "name,Max Damage,max_velocity,title\rBOT,\"1,300\",2.5,\"Pé\"\rTANK,\"1,058.0\",,Raider",
		"decimal commas": "name,MaxDamage,MaxVelocity,title\nBOT,1300,\"2,5\",Pé\n",
		"dressed up":     "Balance,,,\n\n,title,name,MaxDamage,MaxVelocity,# why,\n, Pé , BOT ,1.3E+03,2.5,too weak,\n,,# done\n",
		"formula's sum":  "name,MaxDamage,MaxVelocity,title,CanFly\nBOT,1299.6,2.5,Pé,FALSE\nBOT,1300,2.50,Pé\nTANK,1058.2\n",
	} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			g := newGame(t)
			r, err := g.imports(text)
			if err != nil || len(r.Changes) != 1 {
				t.Fatalf("%+v, %v", r, err)
			}
			g.want(catalog.Unit, "MaxDamage,MaxVelocity,title", "BOT,1300,2.5,Pé LAB,10,3,Café TANK,1058,1.125,Raider")
		})
	}
}

func TestThreeDecimalsGoByTheRestOfTheFile(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"name,EnergyMake\nBOT,1.234":            "BOT,1.234 LAB,0 TANK,0",
		"name;EnergyMake\nBOT;1,234":            "BOT,1.234 LAB,0 TANK,0",
		"name;EnergyMake\nBOT;1,234\nLAB;0.5":   "BOT,1234 LAB,0.5 TANK,0",
		"name;EnergyMake\nBOT;1.234\nLAB;0,125": "BOT,1234 LAB,0.125 TANK,0",
	} {
		g := newGame(t)
		testkit.Must(g.imports(text))
		g.want(catalog.Unit, "EnergyMake", want)
	}
}

func TestAFigureIsIgnoredAndAnEmptyTextRemovesItsKey(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	r := testkit.Must(g.imports("name,dps,Weapon2\nTANK,999,\nBOT,#DIV/0!,"))
	wantNote(t, r, "dps cannot be set, so its differing cells (2)")
	wantNote(t, r, "removes Weapon2 from TANK")
	g.want(catalog.Unit, "dps", "BOT,60 LAB,5000 TANK,30")
}

func TestOneBadCellWritesNothing(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	const good = "Title row\nname,MaxDamage,Side\nBOT,999,ARM\n\n"
	for text, words := range map[string][]string{
		good + "TANK,lots,CORE\nLAB,12%,ARM":  {`row 5, column B (MaxDamage): "lots" is not a number`, "row 6, column B", "nothing was imported"},
		good + "TANKK,1,CORE":                 {"row 5, column A (name)", "did you mean TANK?"},
		good + ",1,CORE":                      {"row 5", "no name"},
		good + "BOT,998,ARM":                  {"row 5", "row 3 has another value"},
		good + "TANK,1,5,CORE":                {"row 5, column D", "under no header"},
		good + "TANK,\"1,200\",CORE":          {"could be 1200 or 1.2"},
		good + "TANK,1.200,CORE":              {"could be 1200 or 1.2"},
		good + "TANK,99999999999,CORE":        {"row 5", "room for"},
		good + "TANK,1,\x1b[1m":               {"row 5", "control character"},
		"name" + strings.Repeat(",", 16384):   {"limit of 16384"},
		good + "TANK,1,a;b":                   {"row 5, column C (Side)"},
		good + "TANK,1,C\ufffdRE":             {"row 5, column C", "accents were lost"},
		good + "TANK,1,\"CORE\nLAB,1,ARM":     {"row 5", "quote"},
		good + strings.Repeat("X,1\n", 25):    {"and 5 more"},
		"name,MaxDamge\nBOT,1":                {"row 1, column B", "did you mean MaxDamage?"},
		"name,MaxDamage,maxdamage\nBOT,1,1":   {"column C", "same key"},
		"name,FootprintX,MaxDamage\nTANK,3,1": {"movement class, tank2"},
		"name,FootprintX\nTANK,3":             {"units as well as features"},
		"unit,MaxDamage\nBOT,1":               {`a column called "name"`},
		"name,MaxDamage\n,\n":                 {"no rows"},
		"PK\x03\x04\x00\x00x":                 {"save the spreadsheet as CSV"},
		strings.Repeat("x", 16<<20+1):         {"16 MiB"},
	} {
		_, err := g.imports(text)
		g.refuses(err, words...)
	}
}

func TestASheetIsNoLargerThanASpreadsheet(t *testing.T) {
	t.Parallel()
	const header = "name,MaxDamage\n"
	for refusal, c := range map[string]struct {
		before, repeated, after string
		most                    int
	}{
		"row 1 has more columns than the limit of 16384": {before: "Title", repeated: ";", after: "\n" + header, most: 16383},
		"row 2 has more columns than the limit of 16384": {before: header + `BOT,"1,5"`, repeated: ",", most: 16382},
		"more rows than the limit of 1048576":            {before: header, repeated: "\n", after: "BOT,1\n", most: 1<<20 - 2},
		"the first 100 rows have no header":              {repeated: "Title\n", after: header, most: 99},
	} {
		read := func(n int) error {
			_, err := stats.ReadSheet(strings.NewReader(c.before + strings.Repeat(c.repeated, n) + c.after))
			return err
		}
		if err := read(c.most); err != nil {
			t.Errorf("just short of %q: %v", refusal, err)
		}
		testkit.WantError(t, read(c.most+1), refusal)
	}
}
