package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestAssistantMakesACampaign(t *testing.T) {
	t.Parallel()
	u := newUser(t, "work/mod/camps/Gap.tdf", "[HEADER]{campaignside=DEMO;}[MISSION1]{missionfile=Crossing.ota;}").withDemo()
	a := u.assistant("--game-data", "game", "--mount", "work")
	mission := func(name, campaign, side string) args {
		return args{"target": "mod", "name": name, "map": "Twin Isles", "campaign": campaign, "side": side}
	}
	order := func(missions ...string) args {
		return args{"target": "mod", "campaign": "Raid", "missions": append([]string{}, missions...)}
	}

	a.call(false, "mission_new", mission("Dawn", "Raid", "rival"), "camps/Raid.tdf", "camps/briefs/Dawn.txt", `"applied":true`)
	a.call(false, "mission_new", mission("Dusk", "Raid", ""), "maps/Dusk.tnt")
	a.call(true, "mission_new", mission("Noon", "Raid", "demo"), "the campaign Raid is for RIVAL")
	a.call(true, "mission_new", mission("Noon", "New", "pirates"), "DEMO or RIVAL")
	a.call(true, "mission_new", mission("Noon", "a/b", ""), "cannot be a campaign's name")
	a.call(true, "mission_new", mission("Noon", "Gap", ""), "after a gap")
	a.call(true, "mission_new", mission("Dawn", "Raid", ""), "Dawn")

	a.call(true, "mission_order", order("Dusk", "Twin Isles"), "a map for skirmish")
	a.call(true, "mission_order", order(), "at least one")
	a.call(false, "mission_order", order("dusk", "Landfall"), "Dawn leaves the campaign")
	listed := a.call(false, "mission_list", args{"with": []string{"mod"}}, "Island War")
	_, raid, _ := strings.Cut(listed, `"Raid"`)
	if strings.Contains(raid, "Dawn") || strings.Index(raid, "Dusk") > strings.Index(raid, "Landfall") {
		t.Errorf("the campaign is %s", raid)
	}
}

func TestAssistantChangesProfilesSidesSoundsAndColours(t *testing.T) {
	t.Parallel()
	u := newUser(t, "work/mod/guis/panel.gui", "[G]{[COMMON]{width=200;height=100;}}[G]{[COMMON]{id=1;name=GO;width=80;height=20;active=1;}}").withDemo()
	a := u.assistant("--game-data", "game", "--mount", "work")
	a.call(false, "ai_set", args{"target": "mod", "profile": "all", "name": "Heron", "limit": 7}, "ai/default.txt")
	a.call(false, "ai", args{"profile": "default", "unit": "heron", "with": []string{"mod"}}, `"limit":7`)
	a.call(false, "undo", args{"target": "mod"})
	a.call(false, "redo", args{"target": "mod"}, "ai/default.txt")
	a.call(false, "side_new", args{"target": "mod", "name": "Pirates"}, "gamedata/sidedata.tdf")
	u.want(u.read("work/mod/gamedata/sidedata.tdf"), "[SIDE2]", "nameprefix=PIR;")
	a.call(false, "gui_render", args{"path": "mod/guis/panel.gui", "output": "panel.png"}, `"GO"`)

	a.call(false, "wav_convert", args{"path": "shot.wav", "output": "shot.wav", "rate": 22050, "bits": 16})
	u.want(u.hapi("describe", "work/shot.wav"), "22050", "16")
	a.call(false, "pal_tables", args{"target": "mod"}, "palette.shd")
	if size := len(u.read("work/mod/palettes/palette.alp")); size != 256*256 {
		t.Errorf("the blending table has %d bytes", size)
	}
}

func TestRemovingACloneLeavesNoCopyOfTheProfile(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDemo()
	u.want(u.hapi("unit", "clone", "badger", "brute", "-C", "game", "-t", "mod"), "ai/default.txt")
	u.hapi("unit", "remove", "brute", "-C", "game", "-t", "mod")
	u.wantAbsent("mod/ai/default.txt")
}

func TestTheStudioShowsEitherBalance(t *testing.T) {
	t.Parallel()
	unit := func(damage string) string {
		return "[UNITINFO]{unitname=ARCH;name=Archer;category=ARA ATTACK;maxdamage=" + damage + ";}"
	}
	u := newUser(t, "data/units/arch.fbi", unit("171"), "data/unitscb/arch.fbi", unit("282"), "game/Kingdoms.key", "k")
	u.hapi("pack", "data", "-t", "game/data.hpi", "--format", "v2", "--no-check")
	pages := site{u, u.studio("game")}
	u.want(pages.get("defs/units"), "171", `<option value="attack"`)
	response, err := http.PostForm(pages.address+"balance", url.Values{"balance": {"crusades"}, "back": {"/defs/units"}})
	testkit.Check(err)
	defer response.Body.Close()
	u.want(pages.get("defs/units"), "282")
}
