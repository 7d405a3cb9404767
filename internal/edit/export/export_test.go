package export_test

import (
	"bytes"
	"encoding/json"
	"image/color"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/edit/export"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// game is the demo's install, with pairs of path and content beside it.
func game(t *testing.T, pairs ...string) (*render.Renderer, string) {
	dir := testkit.Folder(t, pairs...)
	testkit.Check(demo.Write(t.Context(), dir))
	f := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{}))
	t.Cleanup(func() { testkit.Check(f.Close()) })
	return render.New(t.Context(), f), dir
}

func records(files map[string]string, name string) (list []export.Record) {
	testkit.Check(json.Unmarshal([]byte(files[name]), &list))
	return list
}

func TestAUnitComesWithWhatItLeadsTo(t *testing.T) {
	t.Parallel()
	r, _ := game(t, "sounds/ready.wav", "raw samples")
	site := t.TempDir()
	result := testkit.Must(export.Run(t.Context(), r, export.Options{Target: site, Units: []string{" badger"}}))
	files := testkit.Contents(os.DirFS(site))
	units, weapons := records(files, "units.json"), records(files, "weapons.json")
	if len(units) != 1 || len(weapons) == 0 || result.Counts["weapons"] != len(weapons) || files["maps.json"] != "[]\n" {
		t.Fatalf("the counts are %v, with %d units and %d weapons", result.Counts, len(units), len(weapons))
	}
	badger := units[0]
	gun := slices.IndexFunc(weapons, func(w export.Record) bool { return strings.EqualFold(w.Name, badger.Fields["weapon1"]) })
	if badger.Fields["maxdamage"] != "2400" || gun < 0 || weapons[gun].Fields["damage/default"] == "" {
		t.Errorf("got %+v with %+v", badger, weapons)
	}
	for _, name := range []string{badger.Picture, badger.Model} {
		if size, err := png.DecodeConfig(strings.NewReader(files[name])); err != nil || max(size.Width, size.Height) > 256 {
			t.Errorf("%q: %+v, %v", name, size, err)
		}
	}
	sound := files["sounds/ready.wav"]
	if !slices.Contains(badger.Sounds, "sounds/ready.wav") || !strings.HasPrefix(sound, "RIFF") || !strings.Contains(sound, "raw samples") {
		t.Errorf("its sounds are %v, and ready.wav holds %.60q", badger.Sounds, sound)
	}
}

func TestOddNamesStayApartAndInTheFolder(t *testing.T) {
	t.Parallel()
	var text string
	for _, name := range []string{"../up", "a b", "a+b", "CON"} {
		text += "[" + name + "]{object=badger;}"
	}
	r, _ := game(t, "features/odd.tdf", text)
	site := t.TempDir()
	testkit.Must(export.Run(t.Context(), r, export.Options{Target: site}))
	files := testkit.Contents(os.DirFS(site))
	pictures := map[string]string{}
	for _, feature := range records(files, "features.json") {
		pictures[feature.Name] = feature.Picture
	}
	for name, want := range map[string]string{"../up": "~2e~2e~2fup", "a b": "a+b", "a+b": "a~2bb", "CON": "_con"} {
		if want = "features/" + want + ".png"; pictures[name] != want || files[want] == "" {
			t.Errorf("the picture of %s is %q, want the file %s", name, pictures[name], want)
		}
	}
}

func TestRefusalsWriteNothing(t *testing.T) {
	t.Parallel()
	r, dir := game(t)
	for want, o := range map[string]export.Options{
		`no unit is called "nobody"`: {Target: t.TempDir(), Units: []string{"badger", "nobody"}},
		"version 2":                  {Target: testkit.Folder(t, ".hapi-export.json", `{"version": 2}`)},
		"units.json would be lost":   {Target: testkit.Folder(t, "units.json", "mine"), Units: []string{"none"}},
		"install":                    {Target: dir},
	} {
		before := testkit.Contents(os.DirFS(o.Target))
		_, err := export.Run(t.Context(), r, o)
		testkit.WantError(t, err, want)
		if !maps.Equal(before, testkit.Contents(os.DirFS(o.Target))) {
			t.Errorf("%s: the folder has changed", want)
		}
	}
}

func TestFiguresAreTheTablesAndTheTreeGoesBothWays(t *testing.T) {
	t.Parallel()
	r, _ := game(t)
	dir := t.TempDir()
	testkit.Must(export.Run(t.Context(), r, export.Options{Target: dir, NoPictures: true}))
	files := testkit.Contents(os.DirFS(dir))
	for name := range files {
		if strings.HasSuffix(name, ".png") {
			t.Errorf("%s was drawn", name)
		}
	}
	units := map[string]export.Record{}
	for _, unit := range records(files, "units.json") {
		units[unit.Name] = unit
	}
	keys := []string{"dps", "speed", "build_seconds", "built_by"}
	table := testkit.Must(stats.NewTable(testkit.Must(r.Catalog()), stats.Query{Kind: catalog.Unit, Keys: keys}))
	for _, row := range table.Data().Rows {
		for _, key := range keys {
			if got, ok := units[row["name"].(string)].Figures[key]; !ok || got != row[key] {
				t.Errorf("%s of %s is %v, and in the table %v", key, row["name"], got, row[key])
			}
		}
	}
	otter := units["OTTER"]
	if !slices.Equal(otter.Builds, []string{"MOLE", "SENTRY", "WORKS"}) || !slices.Equal(otter.Builders, []string{"WORKS"}) ||
		otter.Figures["speed"] != 36.0 || otter.Picture != "" {
		t.Errorf("got %+v", otter)
	}
}

// Each change is exported over the export before it, and must give what an export into an empty folder does.
func TestASecondExportDrawsOnlyWhatHasChanged(t *testing.T) {
	t.Parallel()
	_, dir := game(t)
	kept := t.TempDir()
	run := func(target string) *export.Result {
		f := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{}))
		defer f.Close()
		return testkit.Must(export.Run(t.Context(), render.New(t.Context(), f), export.Options{Target: target, Force: true}))
	}
	run(kept)
	texture := gaf.Sequence{Name: "paint", Frames: []gaf.Frame{{Image: &gaf.Image{Width: 1, Height: 1, Pix: []byte{40}}}}}
	textures := func(colour byte) string {
		texture.Frames[0].Image.Pix[0] = colour
		return string(testkit.Must(gaf.Encode(&gaf.File{Sequences: []gaf.Sequence{texture}})))
	}
	for _, change := range [][2]string{
		{"objects3d/mole.3do", string(testkit.Model(sample.Box{Texture: "paint", High: [3]int{9, 9, 9}}))},
		{"textures/new.gaf", textures(40)},
		{"textures/new.gaf", textures(90)},
		{"palettes/palette.pal", string(pal.Encode(render.Grey()))},
	} {
		before := testkit.Contents(os.DirFS(kept))["models/mole.png"]
		testkit.Write(dir, change[0], change[1])
		fresh := t.TempDir()
		got, want := run(kept), run(fresh)
		files := testkit.Contents(os.DirFS(kept))
		if files["models/mole.png"] == before || !maps.Equal(files, testkit.Contents(os.DirFS(fresh))) || !slices.Equal(got.Warnings, want.Warnings) {
			t.Errorf("after a change of %s the export is stale, or warns of %q and not %q", change[0], got.Warnings, want.Warnings)
		}
	}
	// A note that only the list of the last export has shows that the picture is not drawn again.
	list := testkit.Contents(os.DirFS(kept))[".hapi-export.json"]
	testkit.Write(kept, ".hapi-export.json", strings.Replace(list, `"path": "models/mole.png",`, `"path": "models/mole.png", "notes": ["kept"],`, 1))
	if again := run(kept); again.Written != 0 || again.Unchanged == 0 || !slices.Contains(again.Warnings, "kept") {
		t.Errorf("with no change: %+v", again)
	}
}

func TestPicturesAreAsTheyWereDrawn(t *testing.T) {
	t.Parallel()
	r, _ := game(t)
	dir := t.TempDir()
	testkit.Must(export.Run(t.Context(), r, export.Options{Target: dir}))
	files, c := testkit.Contents(os.DirFS(dir)), testkit.Must(r.Catalog())
	model, _ := r.FS.Winner("objects3d/otter.3do")
	for name, drawn := range map[string]*render.Picture{
		"models/otter.png":    testkit.Must(r.Render(t.Context(), model, render.View{Angle: render.DefaultView.Angle, Size: 256})),
		"features/palm.png":   testkit.Must(r.Portrait(t.Context(), c.Find(catalog.Feature, "palm"))),
		"maps/twin+isles.png": testkit.Must(r.Portrait(t.Context(), c.Find(catalog.Map, "Twin Isles"))),
	} {
		var plain bytes.Buffer
		testkit.Check(drawn.WritePNG(&plain))
		got, want := testkit.Must(png.Decode(strings.NewReader(files[name]))), testkit.Must(png.Decode(&plain))
		if got.Bounds() != want.Bounds() {
			t.Fatalf("%s covers %v, want %v", name, got.Bounds(), want.Bounds())
		}
		for i := range want.Bounds().Dx() * want.Bounds().Dy() {
			x, y := i%want.Bounds().Dx(), i/want.Bounds().Dx()
			if color.RGBA64Model.Convert(got.At(x, y)) != color.RGBA64Model.Convert(want.At(x, y)) {
				t.Fatalf("%s has %v at %d, %d; want %v", name, got.At(x, y), x, y, want.At(x, y))
			}
		}
	}
}

// BenchmarkExport takes the install that HAPI_GAME names.
func BenchmarkExport(b *testing.B) {
	dir := os.Getenv("HAPI_GAME")
	if dir == "" {
		b.Skip("HAPI_GAME names no install")
	}
	run := func(b *testing.B, o export.Options) {
		f := testkit.Must(vfs.Mount(b.Context(), dir, vfs.Options{}))
		defer f.Close()
		testkit.Must(export.Run(b.Context(), render.New(b.Context(), f), o))
	}
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			run(b, export.Options{Target: b.TempDir()})
		}
	})
	b.Run("again", func(b *testing.B) {
		o := export.Options{Target: b.TempDir()}
		run(b, o)
		for b.Loop() {
			run(b, o)
		}
	})
}
