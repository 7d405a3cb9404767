package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

const (
	campaignFile = "camps/Trial.tdf"
	campaignText = "[HEADER]{campaignside=ARM;}[MISSION0]{missionfile=isle.ota;}"
)

// mission makes the add-on's map a mission, with keys for its header and for its one unit.
func mission(header, unit string) change {
	return all(put(campaignFile, campaignText),
		put(mapFile, "[GlobalHeader]{"+header+"[Schema 0]{Type=Easy;[units]{[u]{Ident=boss;Unitname=ARMPW;}[u]{"+unit+"}}}}"))
}

func orders(text string) change { return mission("", "Unitname=tank;InitialMission="+text+";") }

func campaign(old, text string) change { return all(orders("s"), swap(campaignFile, old, text)) }

func profile(text string) change { return put("ai/default.txt", text) }

// What stops the game is in the conformance suite. These are what it cannot tell from a sound game.
func init() {
	only := func(units string) change {
		return all(mission("UseOnlyUnits=only.tdf;", "Unitname=tank;"), put("camps/useonly/only.tdf", units))
	}
	for name, p := range map[string]planted{
		"unknown placed unit":    {mission("", "Unitname=tankk;"), mission("", "Unitname=TANK;"), "w:mission-odd", "write tank"},
		"unit left out":          {only("[ARMPW]{}"), only("[ARMPW]{}[TANK]{}"), "w:mission-odd", "leaves out tank"},
		"unknown order":          {orders("z 1,z 2"), orders("M 1 2, bw 2,w 1.5,a 10 20,a -5 3,o 0 1,,wa,d"), "w:mission-odd", `"z"`},
		"unknown to attack":      {orders("a boss"), orders("a ARMCOM,b tower 1 5 5"), "w:mission-odd", "skips the order"},
		"unknown to guard":       {orders("g bos"), orders("g BOSS,wa boss,i armpw"), "w:mission-odd", "Ident"},
		"unknown in a victory":   {mission("KillUnitType=tnak,2;", "Unitname=tank;"), mission("UnitTypePassesX=ANYTYPE,2;", "Unitname=tank;"), "w:mission-odd", "never met"},
		"too many placed":        {mission("maxunits=1;", "Unitname=tank;"), mission("maxunits=1;", "Unitname=tank;Player=2;"), "w:mission-odd", "maxunits"},
		"another engine's list":  {all(orders("s"), swap(mapFile, "[units]", "[unitsM]")), nil, "w:mission-odd", "reads [units]"},
		"mission of no campaign": {all(mission("", "Unitname=tank;Player=3;"), drop(campaignFile)), nil, "w:mission-broken", "no campaign"},
		"campaign of no side":    {campaign("=ARM", "=Arm"), campaign("=ARM", "=ALL"), "w:campaign-broken", "ALL, ARM"},
		"gap in a campaign":      {campaign("[HEADER]", "[MISSION2]{}[HEADER]"), put(campaignFile, ""), "w:campaign-broken", "[MISSION1] is missing"},
		"later mission missing":  {campaign("[HEADER]", "[MISSION1]{missionfile=isel.ota;}[HEADER]"), nil, "e:campaign-broken", "write isle"},
		"misspelt command":       {profile("wieght tank 1"), profile("\r\n// limit x\r\nWEIGHT Tank .5 # x\r\nlimit ALL -1\r\nlimit tower 0"), "w:profile-odd", "write weight"},
		"misspelt plan":          {profile("plan eazy"), profile("plan Easy hard"), "w:profile-odd", "no difficulty"},
		"letter for a number":    {profile("limit tank O"), nil, "w:profile-odd", "takes 0"},
		"misspelt subject":       {profile("limit tnak 1\nweight TNAK 1"), all(tankWith("Category=ARM Tnak;"), profile("limit tnak 1")), "w:profile-odd", "write tank"},
		"short colour table":     {put("palettes/palette.shd", "x"), put("palettes/palette.shd", ""), "w:interface-file", "8192"},
	} {
		mistakes[name] = p
	}
}

func TestWhatTheInstallLacksIsNotAModsFault(t *testing.T) {
	t.Parallel()
	base := town()
	base[campaignFile] = "[HEADER]{campaignside=ARM;}[MISSION0]{missionfile=disc.ota;}"
	base["ai/default.txt"] = "limit ARMCUT 1\n"
	dir := testkit.Folder(t, "totala1.hpi", testkit.UFO(base.pairs()...))
	copied := all(put(campaignFile, base[campaignFile]+"//"), profile("limit ARMCUT 2\n"))
	if r, _ := tried(t, dir, copied); r.Errors+r.Warnings > 0 {
		t.Errorf("the copies give %v", r.Findings)
	}
	if r, _ := tried(t, dir, all(copied, swap(campaignFile, "disc", "own"), profile("limit ARMCUT 2\nlimit ARMOWN 1"))); r.Errors != 1 || r.Warnings != 1 {
		t.Errorf("mistakes of the mod's own give %v", r.Findings)
	}
}

func TestAMissingScreenIsTheFaultOfWhoeverBringsTheScreens(t *testing.T) {
	t.Parallel()
	for engine, want := range map[string]string{"totala": "warning totala1.hpi", "mayhem": "error mayhem.gp3"} {
		p := testkit.Must(vfs.LoadProfile(engine))
		base, own := town(), files{"readme.txt": "x"}
		for _, f := range game.EngineFiles() {
			switch {
			case f.Name == "TALK":
			case f.Folder.Name(p) == f.Folder.Stock():
				base[f.Folder.Path(p, f.Name)] = "x"
			default:
				own[f.Folder.Path(p, f.Name)] = "x"
			}
		}
		dir := testkit.Folder(t, "totala1.hpi", testkit.UFO(base.pairs()...), "mayhem.gp3", testkit.UFO(own.pairs()...))
		mount := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{Profile: p}))
		defer mount.Close()
		var got []string
		for _, f := range testkit.Must(check.Install(t.Context(), testkit.Must(catalog.Load(t.Context(), mount)))).Findings {
			if strings.HasSuffix(f.Path, "/TALK.gui") {
				got = append(got, fmt.Sprint(f.Severity, " ", f.Source))
			}
		}
		if len(got) != 1 || got[0] != want {
			t.Errorf("%s: got %q, want %q", engine, got, want)
		}
	}
}
