package desk_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/maps/desk"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/maptest"
	"github.com/hapi/hapi/vfs"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

// studio is a desk, and a page that shows one of its maps.
type studio struct {
	testing.TB
	workspace *workspace.Workspace
	desk      *desk.Desk
	view      *loadout.Loadout
	library   *mapedit.Library
	session   *desk.Session
	state     *desk.State
}

func newStudio(t testing.TB, spec install.Spec) *studio {
	s := &studio{TB: t, workspace: testkit.Must(workspace.Open(t.TempDir(), spec))}
	s.desk = desk.New(s.workspace)
	t.Cleanup(func() { testkit.Check(s.desk.Close(true)) })
	s.remount()
	return s
}

func (s *studio) remount() {
	s.view = testkit.Must(loadout.Open(s.Context(), loadout.Spec{Install: s.workspace.Spec, Mods: []vfs.Mod{s.workspace.Mod()}}))
	s.Cleanup(s.view.Close)
	s.library = testkit.Must(mapedit.NewLibrary(s.view.Renderer))
}

func withMeadow(t testing.TB, pairs ...string) *studio {
	s := newStudio(t, maptest.Game(t, pairs...))
	testkit.Must(s.desk.Add(t.Context(), s.library, "maps/Meadow", maptest.Meadow(t, s.library, 3)))
	s.open("meadow")
	return s
}

func (s *studio) open(name string) {
	s.session = testkit.Must(s.desk.Open(s.Context(), s.library, name))
	s.state = s.session.State(s.library, 0)
}

func (s *studio) ask(r desk.Request) {
	r.Revision = s.state.Revision
	s.state = testkit.Must(s.desk.Change(s.library, s.session, r))
}

func (s *studio) place(feature string, x, z int) {
	s.ask(desk.Request{Command: &mapedit.Command{Place: &mapedit.Place{Feature: feature, At: []mapedit.Point{{X: x, Z: z}}}}})
}

func raise(x, z, radius int) *mapedit.Command {
	return &mapedit.Command{Brush: &mapedit.Brush{Mode: "raise", Dabs: mapedit.Dabs{At: []mapedit.Point{{X: x, Z: z}}, Radius: radius}}}
}

func (s *studio) save(overwrite bool) error {
	state, err := s.desk.Save(s.Context(), s.library, s.session, s.state.Revision, overwrite)
	if err == nil {
		s.state = state
		s.remount()
	}
	return err
}

func (s *studio) snapshot() *mapedit.Map {
	m, _ := s.session.Snapshot()
	return m
}

func (s *studio) draftPath() string {
	return testkit.Must(filepath.Glob(filepath.Join(testkit.Must(config.FolderFor("maps", s.workspace.Dir)), "*.draft")))[0]
}

// restartWith goes on as if the studio had been killed when its draft was as given.
func (s *studio) restartWith(draft []byte) {
	path := s.draftPath()
	testkit.Check(s.desk.Close(false))
	testkit.Check(os.WriteFile(path, draft, 0o666))
	s.desk = desk.New(s.workspace)
}

func TestAStrokeIsOneUndo(t *testing.T) {
	t.Parallel()
	s := withMeadow(t)
	if !s.state.Whole || len(s.state.Blocks) != 9 || !s.state.Unsaved {
		t.Errorf("%d blocks at first", len(s.state.Blocks))
	}
	s.place("tree", 31, 31)
	for _, stroke := range []uint32{1, 2, 2} {
		s.ask(desk.Request{Command: raise(512, 512, 8), Stroke: stroke})
	}
	// The tree is in another block than the corner that was raised, and rises with it.
	if tree := s.state.Blocks[0].Features[0]; s.state.Whole || len(s.state.Blocks) != 4 || tree.Drawn != (mapedit.Point{X: 512, Z: 512 - 44}) {
		t.Errorf("%d blocks, and the tree is %+v", len(s.state.Blocks), tree)
	}
	s.ask(desk.Request{Undo: true})
	if s.snapshot().Corner(32, 32) != 89 || s.state.Undo != "brush" || s.state.Redo != "brush" {
		t.Errorf("undone to %d", s.snapshot().Corner(32, 32))
	}
	s.ask(desk.Request{Redo: true})
	if s.snapshot().Corner(32, 32) != 97 || s.state.Redo != "" {
		t.Errorf("redone to %d", s.snapshot().Corner(32, 32))
	}
}

func TestTwoTabsAndTwoStudios(t *testing.T) {
	t.Parallel()
	s := withMeadow(t)
	old := s.state.Revision
	s.place("tree", 5, 5)
	_, changeErr := s.desk.Change(s.library, s.session, desk.Request{Revision: old, Undo: true})
	_, saveErr := s.desk.Save(t.Context(), s.library, s.session, old, true)
	if !errors.Is(changeErr, desk.ErrStale) || !errors.Is(saveErr, desk.ErrStale) || len(s.session.State(s.library, old).Blocks[0].Features) != 1 {
		t.Errorf("%v; %v", changeErr, saveErr)
	}
	_, err := desk.New(s.workspace).Open(t.Context(), s.library, "Meadow")
	testkit.WantError(t, err, "another studio, so nothing was overwritten; stop that one first")
	_, err = s.desk.Add(t.Context(), s.library, "maps/MEADOW", maptest.Meadow(t, s.library, 1))
	testkit.WantError(t, err, "already a map")
}

func TestWorkOutlivesAKill(t *testing.T) {
	t.Parallel()
	s := withMeadow(t)
	s.place("tree", 5, 5)
	s.ask(desk.Request{Command: &mapedit.Command{Resize: &mapedit.Resize{Width: 2, Height: 2}}})
	s.ask(desk.Request{Command: &mapedit.Command{Stamp: &mapedit.Stamp{Piece: mapedit.Piece{Section: "ramp"}, At: []mapedit.Point{{}}}}})
	s.place("ore", 9, 9)
	s.ask(desk.Request{Undo: true})
	revision, want := s.state.Revision, s.snapshot()
	s.place("rock", 20, 20)
	whole := testkit.Must(os.ReadFile(s.draftPath()))
	s.restartWith(whole[:len(whole)-5])
	if drafts := testkit.Must(s.desk.Drafts()); len(drafts) != 1 || drafts[0].Name != "Meadow" {
		t.Fatalf("drafts %v", drafts)
	}
	s.open("Meadow")
	got := s.snapshot()
	if s.state.Revision != revision || !bytes.Equal(got.Picture(got.SquareBounds()).Pix, want.Picture(want.SquareBounds()).Pix) || !slices.Equal(got.Marks, want.Marks) {
		t.Error("the map is not as it was")
	}
	s.ask(desk.Request{Redo: true})
	s.restartWith(testkit.Must(os.ReadFile(s.draftPath())))
	s.open("Meadow")
	for range 3 {
		s.ask(desk.Request{Undo: true})
	}
	if m := s.snapshot(); m.Width != 96 || !slices.Equal(m.Cells().Features, []string{"Tree"}) {
		t.Error("the history is not as it was")
	}

	damaged := bytes.Clone(whole)
	damaged[len(damaged)-9]++
	s.restartWith(damaged)
	s.open("Meadow")
	if !strings.Contains(strings.Join(s.state.Notes, ""), "damaged") {
		t.Errorf("notes %q", s.state.Notes)
	}
	for want, draft := range map[string][]byte{"later version": bytes.Replace(whole, []byte("draft 1"), []byte("draft 2"), 1), "damaged": whole[:300]} {
		s.restartWith(draft)
		_, err := s.desk.Open(t.Context(), s.library, "Meadow")
		testkit.WantError(t, err, want, "discard")
	}
	testkit.WantError(t, s.desk.Discard("meadow.draft 1"), "another tab")
	testkit.Check(s.desk.Discard(testkit.Must(s.desk.Drafts())[0].Stamp))
	if len(testkit.Must(s.desk.Drafts())) != 0 {
		t.Error("it is still there")
	}
}

// The file holds a new meadow that was resized, given a tree and raised in a corner. Never write it again: it pins the format.
func TestAStoredDraftOpens(t *testing.T) {
	t.Parallel()
	s := withMeadow(t)
	s.restartWith(testkit.Must(os.ReadFile("testdata/version1.draft")))
	s.open("Meadow")
	if m := s.snapshot(); m.Width != 32 || m.Corner(0, 0) != 89 || s.state.Kinds[0].Name != "Tree" || len(s.state.Schemas[0].Starts) != 2 || m.Tiles[1][0] != 17 {
		t.Errorf("%+v", s.state)
	}
	for range 3 {
		s.ask(desk.Request{Undo: true})
	}
	if s.state.Width != 96 {
		t.Error("its history does not lead back")
	}
}

func TestSaving(t *testing.T) {
	t.Parallel()
	s := withMeadow(t)
	s.place("tree", 5, 5)
	testkit.Check(s.save(false))
	saved := func() *tnt.Map {
		return testkit.Must(tnt.Decode(testkit.Must(os.ReadFile(filepath.Join(s.workspace.Dir, "maps", "Meadow.tnt")))))
	}
	if s.state.Unsaved || saved().Cells[5*96+5].Feature != 0 || len(testkit.Must(s.desk.Drafts())) != 0 {
		t.Error("it is not saved")
	}
	s.ask(desk.Request{Undo: true})
	if !s.state.Unsaved {
		t.Error("an undo past the save counts as saved")
	}
	edited := strings.Replace(string(s.snapshot().OTA), "gravity=112", "gravity=7", 1)
	testkit.Write(s.workspace.Dir, "maps/Meadow.ota", edited)
	s.remount()
	s.open("Meadow")
	if err := s.save(false); !errors.Is(err, desk.ErrChangedOutside) || len(saved().Features) != 1 {
		t.Errorf("saved over another's edit: %v", err)
	}
	testkit.Check(s.save(true))
	testkit.Write(s.workspace.Dir, "maps/Meadow.ota", edited)
	s.remount()
	s.open("Meadow")
	if len(saved().Features) != 0 || s.snapshot().Header().Value("gravity") != "7" {
		t.Error("a map with nothing unsaved does not follow its files")
	}
	state := testkit.Must(s.desk.SaveAs(t.Context(), s.library, s.session, "Lawn"))
	if text := testkit.Must(os.ReadFile(filepath.Join(s.workspace.Dir, "maps", "Lawn.ota"))); state.Unsaved || !bytes.Contains(text, []byte("missionname=Lawn;")) {
		t.Errorf("%s", text)
	}
}

func TestOnlyAFewMapsStayInMemory(t *testing.T) {
	t.Parallel()
	s := withMeadow(t)
	s.place("tree", 5, 5)
	for _, name := range []mapedit.Stem{"maps/a", "maps/b", "maps/c", "maps/d"} {
		testkit.Must(s.desk.Add(t.Context(), s.library, name, maptest.Meadow(t, s.library, 1)))
	}
	if _, err := s.desk.Change(s.library, s.session, desk.Request{Revision: s.state.Revision, Undo: true}); err == nil {
		t.Error("a closed session took a change")
	}
	s.session = testkit.Must(s.desk.Get(t.Context(), s.library, "Meadow"))
	s.ask(desk.Request{Undo: true})
}

func (s *studio) download(needs bool) (name string, paths []string) {
	var b testkit.Buffer
	name, _, err := s.desk.Pack(s.Context(), s.view, s.library, s.session, desk.Packing{Needs: needs, Anyway: true}, &b)
	if err != nil {
		s.Fatal(err)
	}
	for _, e := range archive.Files(testkit.Must(testkit.Open(b))) {
		paths = append(paths, e.FullPath())
	}
	slices.Sort(paths)
	return name, paths
}

func TestCheckAndDownload(t *testing.T) {
	t.Parallel()
	s := withMeadow(t, "pack.ufo", testkit.UFO("features/shrubs.tdf", "[Shrub]{}", "features/other.tdf", "[Other]{}"))
	s.place("shrub", 5, 5)
	s.place("tree", 9, 9)
	if c := testkit.Must(s.desk.Check(t.Context(), s.view, s.library, s.session, 0)); len(c.Findings) != 1 || !strings.Contains(c.Findings[0].Message, "fill a screen") || !slices.Equal(c.Foreign, []string{"Shrub"}) {
		t.Errorf("%+v", c)
	}
	if name, paths := s.download(false); name != "Meadow.ufo" || !slices.Equal(paths, []string{"maps/Meadow.ota", "maps/Meadow.tnt"}) {
		t.Error(name, paths)
	}
	if _, paths := s.download(true); !slices.Equal(paths, []string{"features/shrubs.tdf", "maps/Meadow.ota", "maps/Meadow.tnt"}) {
		t.Error(paths)
	}

	m := maptest.Meadow(t, s.library, 2)
	m.SeaLevel = 200
	for cell, name := range map[int]string{10*64 + 10: "Ore", 11*64 + 11: "Ore", 20*64 + 20: "Gone"} {
		m.Marks[cell] = testkit.Must(m.MarkFor(name))
	}
	c := testkit.Must(s.desk.Check(t.Context(), s.view, s.library, testkit.Must(s.desk.Add(t.Context(), s.library, "maps/Bad", m)), 0))
	for words, spot := range map[string]mapedit.Point{
		"Gone": {X: 328, Z: 328}, "Ore at cell 11, 11 overlaps an indestructible": {X: 200, Z: 200}, "position 1 of [Schema 0] is too deep for BOSS": {X: 240, Z: 208},
	} {
		if !slices.ContainsFunc(c.Findings, func(f desk.Finding) bool {
			return strings.Contains(f.Message, words) && f.Spot != nil && *f.Spot == spot
		}) {
			t.Errorf("no %q at %v in %+v", words, spot, c.Findings)
		}
	}
	if len(c.Lost) != 2 {
		t.Errorf("lost %v", c.Lost)
	}
}

func TestKingdomsDownload(t *testing.T) {
	t.Parallel()
	spec, _ := maptest.Kingdoms(t)
	s := newStudio(t, spec)
	s.open("vale")
	if name, paths := s.download(false); name != "Vale.kmp" || !slices.Equal(paths, []string{"kmap/Vale.ota", "kmap/Vale.tnt", "kmap/Vale.txt"}) {
		t.Error(name, paths)
	}
}

func TestADamagedMapSpoilsNothing(t *testing.T) {
	t.Parallel()
	s := withMeadow(t, "maps/cut.tnt", "\x00\x20\x00\x00")
	_, err := s.desk.Open(t.Context(), s.library, "cut")
	testkit.WantError(t, err, "cut.tnt", "header")
	s.place("tree", 5, 5)
}
