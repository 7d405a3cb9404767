package export_test

import (
	"encoding/json"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/art/export"
	"github.com/hapi/hapi/internal/art/render"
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
