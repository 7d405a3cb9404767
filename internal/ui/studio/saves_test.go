package studio_test

import (
	"image/png"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/testkit"
)

func TestSavesPage(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	s := open(t, game)
	s.shows(s.get("/saves"), "no saved games")
	testkit.Write(game, "savegame/a.sav", testkit.SavedGame("<b>Mine</b>", "Twin Isles"), "savegame/b.sav", testkit.SavedGame("", "Elsewhere"), "savegame/c.sav", "junk")
	page := s.get("/saves")
	s.shows(page, "1:01:02", "Elsewhere", "missing", "not a saved game")
	if strings.Contains(page, "<b>Mine") {
		t.Error("a description is taken as HTML")
	}
	s.get(s.address(page, "/def/maps"))
	if radar := testkit.Must(png.DecodeConfig(strings.NewReader(s.get("/saves/radar?path=savegame/a.sav")))); radar.Width != 16 {
		t.Errorf("the radar is %d wide", radar.Width)
	}
}

func TestAMissionsTitleIsNotTakenForItsMap(t *testing.T) {
	t.Parallel()
	s := open(t, testkit.Folder(t,
		"maps.ufo", testkit.UFO("maps/One.ota", "[GlobalHeader]{}", "maps/One.tnt", "x", "camps/War.tdf", "[MISSION0]{missionfile=One.ota; missionname=1: Dawn;}"),
		"a.sav", testkit.Bank(false, testkit.Account{Name: "Summary", Items: []any{"Gametype", 1, "Campaign", "War", "Map", "1: Dawn"}})))
	for _, address := range localAddresses(s.get("/saves")) {
		if strings.HasPrefix(address, "/def/") {
			s.get(address)
		}
	}
}
