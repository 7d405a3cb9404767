package savegame_test

import (
	"encoding/json"
	"image"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/savegame"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
)

// byHand is laid out field by field, and shares nothing with testkit's builder.
func byHand() []byte {
	w := testkit.Words
	return slices.Concat(
		[]byte("HAPIBANK"), w(0, 131, 34, 1), make([]byte, 10),
		w(97, 4, 1, 1, 1, 2, 0, 0), // the account, at 34
		w(8, 0xfffffffe),           // the integer, at 66
		w(8, 0, 0x3ff80000),        // the double, at 74
		w(8, 10),                   // the string, at 86
		w(8, 77, 126, 2),           // a named box, at 94
		w(0xffffffff, 5, 128, 3),   // a numbered one, at 110
		[]byte("abcde"),
		[]byte("Tag\x00Acc\x00k\x00caf\xe9\x00"))
}

func asJSON(data []byte) string {
	return string(testkit.Must(json.Marshal(testkit.Must(savegame.Decode(data)))))
}

func TestLayout(t *testing.T) {
	t.Parallel()
	const want = `{"tag":"Tag","accounts":[{"name":"Acc","integers":{"k":-2},"doubles":{"k":1.5},"strings":{"k":"café"},` +
		`"boxes":[{"name":"k","size":2},{"number":5,"size":3}]}]}`
	if got := asJSON(byHand()); got != want {
		t.Errorf("got %s", got)
	}
	if boxes := testkit.Must(savegame.Decode(byHand())).Account("ACC").Boxes; string(boxes[0].Data)+"|"+string(boxes[1].Data) != "ab|cde" {
		t.Errorf("the boxes are %v", boxes)
	}
}

func TestRepeatedAccountsMergePackedOrNot(t *testing.T) {
	t.Parallel()
	large := testkit.Mixed(1, 70_000)
	for _, packed := range []bool{false, true} {
		data := []byte(testkit.Bank(packed,
			testkit.Account{Name: "A", Items: []any{"x", 1, "y", 2, 0, []byte("old")}},
			testkit.Account{Name: "B", Items: []any{"nan", math.NaN()}},
			testkit.Account{Name: "a", Items: []any{"y", 3, 0, large}}))
		const want = `[{"name":"A","integers":{"x":1,"y":3},"doubles":{},"strings":{},"boxes":[{"number":0,"size":70000}]},{"name":"B","integers":{},"doubles":{"nan":null}`
		if got := asJSON(data); !strings.Contains(got, want) || !slices.Equal(testkit.Must(savegame.Decode(data)).Accounts[0].Boxes[0].Data, large) {
			t.Errorf("packed %v: got %s, or the wrong bytes", packed, got)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	t.Parallel()
	patched := func(at int, value uint32) []byte { return testkit.Patched(byHand(), at, value) }
	packed := []byte(testkit.SavedGame("", ""))
	packed[34+32+25]++
	// Each of these records names the same megabyte.
	amplified := []byte(testkit.Bank(false, testkit.Account{Name: "A", Items: slices.Concat([]any{strings.Repeat("n", 1<<20), 0}, slices.Repeat([]any{"", 0}, 20))}))
	for i := range 20 {
		copy(amplified[74+8*i:], amplified[66:70])
	}
	for want, data := range map[string][]byte{
		"empty": nil, "not a saved game": []byte(testkit.UFO("a", "b")), "version 2": patched(20, 2), "accounts' offset": patched(16, 3),
		"its length 0": patched(34, 0), "items need": patched(42, 0xffffffff), "offset 99 is out of range": patched(90, 99),
		"at offset 60 lies outside": patched(102, 60), "of 4 bytes": patched(122, 4), "no SQSH mark": patched(58, 1),
		`"Summary": bad checksum`: packed, "16 MiB": amplified,
	} {
		_, err := savegame.Decode(data)
		testkit.WantError(t, err, want)
	}
	for n := range len(byHand()) {
		if _, err := savegame.Decode(byHand()[:n]); err == nil {
			t.Errorf("the first %d bytes pass for a save", n)
		}
	}
}

func mount(t *testing.T, files ...string) *render.Renderer {
	spec := install.Spec{Context: config.Context{Path: testkit.Folder(t, files...), Game: "totala"}}
	f := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec})).FS
	t.Cleanup(func() { _ = f.Close() })
	return render.New(t.Context(), f)
}

func TestAMissionsMapIsFoundThroughItsCampaign(t *testing.T) {
	t.Parallel()
	for title, want := range map[string]savegame.Presence{"1: Dawn": savegame.Installed, "1: Morgen": savegame.Installed, "2: Dusk": savegame.Missing} {
		p := mount(t, "maps.ufo", testkit.UFO("maps/One.ota", "[GlobalHeader]{}", "maps/One.tnt", "x", "camps/War.tdf",
			"[MISSION0]{missionfile=One.ota; missionname=1: Dawn; Germanmissionname=1: Morgen;} [MISSION1]{missionfile=Two.ota; missionname=2: Dusk;}"),
			"a.sav", testkit.Bank(false, testkit.Account{Name: "Summary", Items: []any{"Campaign", "War", "Map", title}}))
		if got := testkit.Must(savegame.List(t.Context(), p)).Saves[0].Summary; got.MapState != want {
			t.Errorf("got %+v", got)
		}
	}
}

func TestListSaysWhichMapsAreInstalled(t *testing.T) {
	t.Parallel()
	p := mount(t, "maps.ufo", testkit.UFO("maps/Isles v1.2.ota", "[GlobalHeader]{}", "maps/Isles v1.2.tnt", "x", "maps/Half.ota", "[GlobalHeader]{}"),
		"SAVEGAME/a.SAV", testkit.SavedGame("Mine", "ISLES V1.2"), "SAVEGAME/b.sav", testkit.SavedGame("", "Isles v1.2.ota"),
		"SAVEGAME/c.sav", testkit.SavedGame("", "Half"), "SAVEGAME/d.sav", testkit.SavedGame("", "Other"), "SAVEGAME/e.sav", "junk")
	got := map[string]savegame.Row{}
	for _, row := range testkit.Must(savegame.List(t.Context(), p)).Saves {
		got[row.Path[len("SAVEGAME/"):][:1]] = row
	}
	want := savegame.Summary{Description: "Mine", Type: "skirmish", Map: "ISLES V1.2", MapState: savegame.Installed, Players: 3, GameTime: "1:01:02", HasRadar: true}
	if got["a"].Summary != want || !strings.Contains(got["e"].Problem, "not a saved game") {
		t.Errorf("got %+v", got)
	}
	for name, want := range map[string]savegame.Presence{"b": savegame.Installed, "c": savegame.Missing, "d": savegame.Missing, "e": savegame.NotChecked} {
		if state := got[name].Summary.MapState; state != want {
			t.Errorf("the map of %s is %s, want %s", name, state, want)
		}
	}
}

func TestRadar(t *testing.T) {
	t.Parallel()
	with := func(box []byte) string {
		return testkit.Bank(false, testkit.Account{Name: "Summary", Items: []any{"Radar Image", box}})
	}
	palette := strings.Repeat("\x00", 4*18) + "\xff" + strings.Repeat("\x00", 1024-4*18-1)
	p := mount(t, "palettes/palette.pal", palette, "good", testkit.SavedGame("", ""), "no radar", testkit.Bank(false), "cut short", with([]byte{1}),
		"claims 2 x 3", with(testkit.Words(2, 3, 0)), "past the limit", with(testkit.Words(1<<31, 1<<31)))
	draw := func(name string) (*render.Picture, error) {
		l, _ := p.FS.Winner(name)
		return savegame.Radar(p, l)
	}
	img := testkit.Must(draw("good")).Image
	if red, _, _, _ := img.At(2, 1).RGBA(); img.Bounds() != image.Rect(0, 0, 16, 8) || red != 0xffff {
		t.Errorf("the picture is %v, with %v at 2, 1", img.Bounds(), img.At(2, 1))
	}
	for _, name := range []string{"no radar", "cut short", "claims 2 x 3", "past the limit"} {
		_, err := draw(name)
		if _, cause, _ := strings.Cut(err.Error(), name+": "); !strings.Contains(cause, name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDumpKeepsEveryBoxInsideTheFolder(t *testing.T) {
	t.Parallel()
	bank := testkit.Must(savegame.Decode([]byte(testkit.Bank(false, testkit.Account{Name: "..", Items: []any{"../x", []byte("1"), 7, []byte("2"), "7", []byte("3"), "a:b", []byte("4")}}))))
	dir := t.TempDir()
	testkit.Must(bank.Dump(t.Context(), dir, false))
	got := testkit.Contents(os.DirFS(dir))
	want := map[string]string{"accounts.json": got["accounts.json"], "__/.._x.bin": "1", "__/7.bin": "2", "__/7~2.bin": "3", "__/a_b.bin": "4"}
	if !maps.Equal(got, want) || !strings.Contains(got["accounts.json"], `"name": "a:b"`) {
		t.Errorf("got %q", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(byHand())
	f.Add([]byte(testkit.SavedGame("a", "b")))
	f.Add([]byte(testkit.Bank(false, testkit.Account{Name: "Summary", Items: []any{"Game Time", 9, "Radar Image", testkit.Words(2, 2, 0)}})))
	f.Fuzz(func(t *testing.T, data []byte) {
		before := slices.Clone(data)
		bank, err := savegame.Decode(data)
		if !slices.Equal(data, before) {
			t.Error("the input has changed")
		}
		if err != nil {
			return
		}
		testkit.Must(json.Marshal(bank))
		if img, err := savegame.RadarOf(bank); err == nil && len(img.Pix) != img.Rect.Dx()*img.Rect.Dy() {
			t.Errorf("a radar of %v has %d pixels", img.Rect, len(img.Pix))
		}
	})
}
