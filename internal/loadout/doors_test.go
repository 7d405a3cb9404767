package loadout_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/addon"
	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// trial is a random game, whose two add-ons rank on either side of any mod.
type trial struct {
	*testing.T
	random *rapid.T
	game   string
}

func newTrial(t *testing.T, random *rapid.T) trial {
	x := trial{T: t, random: random}
	base := soundFiles()
	maps.Copy(base, x.some(0))
	x.game = testkit.Folder(t, "totala1.hpi", base.packed(), "a.ufo", x.some(0).packed(), "z.ufo", x.some(0).packed())
	return x
}

func (x trial) some(least int) files {
	f := files{}
	for _, path := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(versions))), least, 3).Draw(x.random, "paths") {
		f[path] = rapid.SampledFrom(versions[path]).Draw(x.random, path)
	}
	return f
}

// full checks every file of the game as it is on disk, with a mod if one is given, whose losing files are checked as if they won.
func (x trial) full(mod string) *check.Report {
	checked := func(mods ...vfs.Mod) *check.Report {
		v := opened(x, x.game, mods...)
		defer v.Close()
		return testkit.Must(v.Report())
	}
	if mod == "" {
		return checked()
	}
	landed := opened(x, x.game, vfs.Mod{Path: mod})
	defer landed.Close()
	r, lessLosers := testkit.Must(landed.Report()), vfs.Mod{Path: mod, OnTop: true}
	for _, loss := range testkit.Must(landed.Losses(x.Context())) {
		lessLosers.Edits = append(lessLosers.Edits, vfs.Edit{Path: loss.File.Path(), Remove: true})
	}
	if lessLosers.Edits == nil {
		return r
	}
	ofLosers := checked(vfs.Mod{Path: mod, OnTop: true}).Since(checked(lessLosers))
	return r.With(slices.Concat(r.Findings, ofLosers.Since(r).Findings))
}

func (x trial) wantSame(what string, got, want []check.Finding) {
	lines := func(findings []check.Finding) string {
		var list []string
		for _, f := range findings {
			list = append(list, fmt.Sprintln(f.Severity, f.Rule, f.Path, f.Message))
		}
		slices.Sort(list)
		return strings.Join(list, "")
	}
	if lines(got) != lines(want) {
		x.random.Fatalf("%s has\n%s\nand the full checks differ by\n%s", what, lines(got), lines(want))
	}
}

func (x trial) wantDifference(findings []check.Finding, mended int, before, after *check.Report) {
	x.wantSame("the preview", findings, after.Since(before).Findings)
	if ended := before.Since(after).Findings; mended != len(ended) {
		x.random.Fatalf("the preview ends %d findings, and the change ends %v", mended, ended)
	}
}

func (x trial) plan(name string) {
	own := x.some(1)
	target := change.Target{Path: filepath.Join(x.TempDir(), name), Spec: at(x.game)}
	if target.IsArchive() {
		testkit.Write(filepath.Dir(target.Path), name, own.packed())
	} else {
		testkit.Write(target.Path, own.pairs()...)
	}
	written, removes := x.some(0), rapid.Bool().Draw(x.random, "removes")
	before := x.full(target.Path)
	r := testkit.Must(change.Run(x.Context(), target, change.Options{}, func(_ context.Context, d *change.Draft) error {
		if removes && len(own) > 1 {
			d.Remove(own.pairs()[0], "")
		}
		for path, text := range written {
			d.Write(path, []byte(text), "")
		}
		return nil
	}))
	x.wantDifference(r.Findings, r.Mended, before, x.full(target.Path))
}

func (x trial) move(action addon.Action, place string) {
	name := rapid.SampledFrom([]string{"0.ufo", "m.ufo", "m.ccx", "zz.hpi", "z.ufo"}).Draw(x.random, "name")
	if action == addon.Enable {
		name = strings.Replace(name, "z.", "y.", 1)
	}
	content := []byte(x.some(1).packed())
	if rapid.IntRange(0, 4).Draw(x.random, "damage") == 4 {
		content[len(content)-40] ^= 1
	}
	testkit.Write(place, name, string(content))
	if action == addon.Add {
		name = filepath.Join(place, name)
	}
	before := x.full("")
	p := testkit.Must(addon.Prepare(x.Context(), testkit.Must(loadout.Open(x.Context(), loadout.Spec{Install: at(x.game)})), addon.Request{Action: action, Names: []string{name}, Overwrite: true}))
	testkit.Check(p.Apply(x.Context()))
	x.wantDifference(p.Findings, p.Mended, before, x.full(""))
}

func (x trial) editEntries() {
	own := x.some(1)
	own["docs/readme.txt"] = "stays"
	testkit.Write(x.game, "m.ufo", own.packed())
	target := change.Target{Path: filepath.Join(x.game, "m.ufo")}
	entry := rapid.SampledFrom(slices.Sorted(maps.Keys(own))).Draw(x.random, "entry")
	added := x.some(1).pairs()
	editor := rapid.SampledFrom([]archive.Editor{
		archive.Add([]string{filepath.Join(testkit.Folder(x, "new", added[1]), "new")}, added[0]),
		archive.Remove([]string{entry}),
		archive.Move(entry, "objects3d/gone.3do", true),
	}).Draw(x.random, "editor")
	before := x.full(target.Path)
	edited := testkit.Must(packing.Edit(x.Context(), target, change.Options{Force: true}, archive.Format{}, editor))
	x.wantSame("the edit", edited.Findings, x.full(target.Path).Since(before).Findings)
}

func (x trial) build() {
	sources := x.some(1)
	maps.DeleteFunc(sources, func(path, _ string) bool { return strings.HasSuffix(path, ".bos") })
	sources["docs/readme.txt"] = "stays"
	o := build.Options{Dir: testkit.Folder(x, sources.pairs()...), Target: filepath.Join(x.TempDir(), "m.ufo"), Spec: at(x.game)}
	b := testkit.Must(build.New(x.Context(), o))
	defer b.Close()
	got, before := testkit.Must(b.Build(x.Context())).Check, x.full("")
	want := x.full(o.Target).Since(before)
	// A verdict also has the errors that the mod shares with another .ufo, which is likely its older copy.
	extra := got.Since(want)
	if shared := extra.Errors == len(extra.Findings) && len(extra.Since(before).Findings) == 0; shared {
		got = got.Since(extra)
	}
	x.wantSame("the build's check", got.Findings, want.Findings)
}

func (x trial) export() {
	w := testkit.Must(workspace.Open(testkit.Folder(x, x.some(1).pairs()...), at(x.game)))
	v := opened(x, x.game, w.Mod())
	forecast := testkit.Must(w.Forecast(x.Context(), v, "m.ufo"))
	file := testkit.Must(os.Create(filepath.Join(x.TempDir(), "m.ufo")))
	testkit.Must(w.Export(x.Context(), v, "m.ufo", file))
	testkit.Check(file.Close())
	x.wantSame("the forecast", forecast.Report.Findings, x.full(file.Name()).Since(x.full("")).Findings)
}

func TestEveryPreviewIsTheFullCheckAfterLessTheOneBefore(t *testing.T) {
	t.Parallel()
	for door, try := range map[string]func(trial){
		"a plan on a folder":   func(x trial) { x.plan("m") },
		"a plan on an archive": func(x trial) { x.plan("m.ufo") },
		"enable":               func(x trial) { x.move(addon.Enable, filepath.Join(x.game, "Disabled")) },
		"disable":              func(x trial) { x.move(addon.Disable, x.game) },
		"add":                  func(x trial) { x.move(addon.Add, x.TempDir()) },
		"an edit of entries":   trial.editEntries,
		"a build":              trial.build,
		"an export":            trial.export,
	} {
		t.Run(door, func(t *testing.T) {
			t.Parallel()
			testkit.Property(t, func(random *rapid.T) { try(newTrial(t, random)) })
		})
	}
}
