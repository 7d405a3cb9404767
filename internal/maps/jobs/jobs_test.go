package jobs_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/sct"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/maps/jobs"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/maptest"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

func blank(name string) jobs.Job {
	return jobs.New(mapedit.Blank{Basics: mapedit.Basics{Name: name}, Width: 2, Height: 1, Section: "grass"})
}

// withBare returns a library whose install has a map with no .ota, and with a tile and a feature name that it does not use.
func withBare(t *testing.T) *mapedit.Library {
	m := testkit.Must(tnt.Decode(testkit.Must(blank("Bare")(t.Context(), maptest.Library(t, maptest.Game(t)))).TNT))
	m.Tiles, m.Features = append(m.Tiles, make([]byte, 32*32)...), []string{"Rock"}
	return maptest.Library(t, maptest.Game(t, "maps/Bare.tnt", string(testkit.Must(tnt.Encode(m)))))
}

func TestNewMapIsSavedAsTwoFiles(t *testing.T) {
	t.Parallel()
	l := maptest.Library(t, maptest.Game(t))
	dir := testkit.Folder(t, "pond.ota", "mine")
	target := filepath.Join(dir, "pond.tnt")
	out := testkit.Must(blank("Pond").Files(t.Context(), &convert.Converter{Renderer: l.Renderer}, target))
	_, err := change.SaveOutput(t.Context(), out, nil, change.SaveOptions{})
	testkit.WantError(t, err, "pond.ota")
	if files := testkit.Contents(os.DirFS(dir)); len(files) != 1 || files["pond.ota"] != "mine" {
		t.Fatal("a refused save has written something")
	}
	testkit.Must(change.SaveOutput(t.Context(), out, nil, change.SaveOptions{Overwrite: true}))
	files := testkit.Contents(os.DirFS(dir))
	if m := testkit.Must(tnt.Decode([]byte(files["pond.tnt"]))); m.Width != 64 || m.Height != 32 || !strings.Contains(files["pond.ota"], "StartPos2") {
		t.Errorf("the map has %d x %d cells, and its settings are %s", m.Width, m.Height, files["pond.ota"])
	}
	_, err = blank("../Pond")(t.Context(), l)
	testkit.WantError(t, err, "name")
}

func TestEdit(t *testing.T) {
	t.Parallel()
	l, bare := withBare(t), jobs.Named("bare")
	flood := mapedit.Command{SeaLevel: new(99)}
	made := testkit.Must(jobs.Edit(bare, flood)(t.Context(), l))
	if testkit.Must(tnt.Decode(made.TNT)).SeaLevel != 99 || made.OTA != nil || made.IsNew || made.Stem.TNT() != "maps/Bare.tnt" {
		t.Errorf("a change to the terrain gives %s, new: %v, with the settings %q", made.Stem.TNT(), made.IsNew, made.OTA)
	}
	made = testkit.Must(jobs.Edit(bare, mapedit.Command{Set: &mapedit.Set{Key: "gravity", Value: "7"}})(t.Context(), l))
	if !bytes.Contains(made.OTA, []byte("gravity=7;")) {
		t.Errorf("a change to the settings gives %q", made.OTA)
	}
	_, err := jobs.Edit(bare, flood, mapedit.Command{SeaLevel: new(999)})(t.Context(), l)
	testkit.WantError(t, err, "command 2", "255")
}

func TestAMissionFromElsewhereGoesToAFileUnlessItsBriefingChanges(t *testing.T) {
	t.Parallel()
	l := maptest.Library(t, maptest.Game(t))
	terrain := string(testkit.Must(blank("Raid")(t.Context(), l)).TNT)
	home := maptest.Library(t, maptest.Game(t, "maps/Raid.tnt", terrain, "maps/Raid.ota", "[GlobalHeader]{brief=raid;}", "camps/briefs/raid.txt", "Win."))
	edit := func(c mapedit.Command) error {
		raid := testkit.Must(jobs.Preloaded(home.Renderer, testkit.Must(home.Find("Raid"))))
		_, err := jobs.Edit(raid, c).Files(t.Context(), &convert.Converter{Renderer: l.Renderer}, "raid.tnt")
		return err
	}
	if err := edit(mapedit.Command{SeaLevel: new(9)}); err != nil {
		t.Errorf("a change to the terrain alone is refused: %v", err)
	}
	testkit.WantError(t, edit(mapedit.Command{Briefing: new("Lose.")}), "needs a mod")
}

func TestNoCommandTidies(t *testing.T) {
	t.Parallel()
	made := testkit.Must(jobs.Edit(jobs.Named("bare"))(t.Context(), withBare(t)))
	m := testkit.Must(tnt.Decode(made.TNT))
	notes := strings.Join(made.Notes, "\n")
	if len(m.Tiles) != 16*32*32 || len(m.Features) != 0 || !strings.Contains(notes, "from 17 tiles to 16, from 1 feature names to 0") {
		t.Errorf("%d bytes of tiles and %v are left: %s", len(m.Tiles), m.Features, notes)
	}
}

func TestFromPictures(t *testing.T) {
	t.Parallel()
	const shade = 200
	ground := image.NewRGBA(image.Rect(0, 0, 512, 512))
	for i := range 512 * 512 {
		ground.Set(i%512, i/512, maptest.Palette()[shade])
	}
	var encoded bytes.Buffer
	testkit.Check(png.Encode(&encoded, ground))
	other := pal.Palette{77: maptest.Palette()[shade]}
	dir := testkit.Folder(t, "ground.png", encoded.String(), "other.pal", string(pal.Encode(&other)))
	l := maptest.Library(t, maptest.Game(t))
	pictures := testkit.Must(jobs.LoadPictures(t.Context(), filepath.Join(dir, "ground.png"), "", false))

	job := jobs.Import(mapedit.Basics{Name: "Plain"}, pictures)
	for want, job := range map[byte]jobs.Job{shade: job, 77: job.WithPalette(filepath.Join(dir, "other.pal"))} {
		if m := testkit.Must(tnt.Decode(testkit.Must(job(t.Context(), l)).TNT)); m.Tiles[0] != want {
			t.Errorf("the ground has colour %d, want %d", m.Tiles[0], want)
		}
	}

	c := &convert.Converter{Renderer: l.Renderer}
	if s := testkit.Must(sct.Decode(testkit.Must(jobs.Section(c, pictures, "plain.sct")).Files[0].Data)); s.Width != 16 || s.Tiles[0] != shade {
		t.Errorf("the section is %d tiles wide, of colour %d", s.Width, s.Tiles[0])
	}
	_, err := jobs.Section(c, pictures, "plain.tnt")
	testkit.WantError(t, err, "must end in .sct")
	_, err = jobs.LoadPictures(t.Context(), dir, "", false)
	testkit.WantError(t, err, "is a folder")
}
