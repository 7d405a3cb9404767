package stats_test

import (
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/tdf"
)

func TestCorpusExportsImportAsNoChange(t *testing.T) {
	t.Parallel()
	rows := 0
	for _, path := range testkit.CorpusArchives(t) {
		g := game{T: t, spec: install.Spec{Context: config.Context{Path: path}}, mod: filepath.Join(t.TempDir(), "mod")}
		for _, kind := range catalog.Kinds {
			text := g.csv(stats.Query{Kind: kind, Keys: []string{"all"}})
			if strings.Count(text, "\n") == 1 {
				continue
			}
			rows += strings.Count(text, "\n") - 1
			r, err := g.run(stats.Import(testkit.Must(stats.ReadSheet(strings.NewReader(text))), stats.ImportOptions{Kind: kind}))
			if err != nil || len(r.Changes)+len(r.Notes) > 0 {
				t.Errorf("the %ss of %s: %+v, %v", kind, filepath.Base(path), r, err)
			}
		}
	}
	if rows < 100 {
		t.Errorf("only %d definitions were found", rows)
	}
}

func TestCorpusModScalesAndNothingElseChanges(t *testing.T) {
	t.Parallel()
	original := install.Spec{Context: config.Context{Path: testkit.ModSet(t), Game: "mayhem"}}
	g := game{T: t, spec: install.Spec{Context: config.Context{Path: t.TempDir(), Game: "mayhem"}}, mod: testkit.ModSet(t)}
	testkit.Must(g.set(catalog.Unit, "MaxDamage>9", "MaxDamage*=1.1"))
	changed := install.Spec{Context: config.Context{Path: g.mod, Game: "mayhem"}}
	log := changelog(t, original, changed)
	for _, d := range log.Definitions {
		if len(d.Fields) != 1 || !strings.EqualFold(d.Fields[0].Key, "MaxDamage") {
			t.Fatalf("%+v", d)
		}
		before, after := tdf.ParseFloat(d.Fields[0].Before), tdf.ParseFloat(d.Fields[0].After)
		if math.Abs(after-1.1*before) > 0.501 {
			t.Errorf("%s goes from %v to %v", d.Name, before, after)
		}
	}
	if log.Changed < 450 {
		t.Errorf("only %d units changed", log.Changed)
	}
}

// BenchmarkModSet measures each command from mounting to its result. The changes are dry runs, with their check.
func BenchmarkModSet(b *testing.B) {
	spec := install.Spec{Context: config.Context{Path: testkit.ModSet(b), Game: "mayhem"}}
	load := func() *catalog.Catalog {
		return testkit.Must(catalog.Load(b.Context(), testkit.Must(loadout.Open(b.Context(), loadout.Spec{Install: spec})).FS))
	}
	export := func(w io.Writer, keys ...string) {
		testkit.Check(testkit.Must(stats.NewTable(load(), stats.Query{Kind: catalog.Unit, Keys: keys})).WriteCSV(w))
	}
	run := func(operation change.Operation) {
		target := change.Target{Path: filepath.Join(b.TempDir(), "mod"), Spec: spec}
		if len(testkit.Must(change.Run(b.Context(), target, change.Options{DryRun: true}, operation)).Changes) == 0 {
			b.Fatal("nothing changes")
		}
	}
	var sheet strings.Builder
	export(&sheet, "all")
	edited := strings.ReplaceAll(sheet.String(), ",ARM,", ",BLUE,")
	for name, job := range map[string]func(){
		"table": func() { export(io.Discard) },
		"menu":  func() { testkit.Must(load().ReportMenus("corvp")) },
		"diff":  func() { changelog(b, spec, spec) },
		"import": func() {
			run(stats.Import(testkit.Must(stats.ReadSheet(strings.NewReader(edited))), stats.ImportOptions{}))
		},
		"set": func() {
			run(stats.Set(catalog.Unit, stats.Selection{}, []stats.Assignment{{Key: "MaxDamage", Operator: "*", Value: "1.1"}}))
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				job()
			}
		})
	}
}
