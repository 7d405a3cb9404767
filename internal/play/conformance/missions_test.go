package conformance

import (
	"strings"

	"github.com/hapi/hapi/internal/testkit"
)

func mission(old, text string) change { return swap(missionFile, old, text) }

// placed adds a unit to the mission, away from the others.
func placed(keys ...string) change {
	return mission("[target]", section("extra", append(keys, "XPos=900", "ZPos=100")...)+"[target]")
}

func profile(text string) change {
	return all(mission("aiprofile=DEFAULT", "aiprofile=hprofile"), put("ai/hprofile.txt", text))
}

func init() {
	const otherCampaign = "camps/Other.tdf"
	topics["missions"] = cases{
		"campaign unclosed":         unclosed(campaignFile),
		"second campaign":           duplicate(campaignFile, otherCampaign),
		"second campaign unclosed":  all(duplicate(campaignFile, otherCampaign), unclosed(otherCampaign)),
		"missionfile absent":        swap(campaignFile, "missionfile=Trial.ota;", ""),
		"missionfile names no file": swap(campaignFile, "Trial.ota", "None.ota"),

		"file unclosed":         unclosed(missionFile),
		"no GlobalHeader":       mission("[GlobalHeader]", "[Header]"),
		"only a network schema": mission("Type=Medium", "Type=Network 1"),
		"only a hard schema":    mission("Type=Medium", "Type=Hard"),
		"no StartPos1":          mission("StartPos1", "StartPos2"),
		"no gravity":            mission("gravity=112;", ""),
		"terrain missing":       remove(terrainFile),
		"terrain empty":         put(terrainFile, ""),
		"terrain cut":           cut(terrainFile),
		"no minimap":            withoutMinimap,

		"Player 2":        placed("Unitname=HPOST", "Player=2"),
		"Player 3":        placed("Unitname=HPOST", "Player=3"),
		"Player 14":       placed("Unitname=HPOST", "Player=14"),
		"unknown unit":    placed("Unitname=HNONE", "Player=1"),
		"Unitname absent": placed("Player=1"),
		"unknown order":   placed("Unitname=HTANK", "Player=1", "InitialMission=z 1"),

		"profile":                  profile("plan any\r\nweight HPOST 0.5\r\n"),
		"profile missing":          mission("aiprofile=DEFAULT", "aiprofile=hnone"),
		"profile with a long word": profile(strings.Repeat("x", 100) + "\r\n"),
		"profile with a long line": profile("//" + strings.Repeat(" words", 60) + "\r\n"),
	}
}

var withoutMinimap = edit(terrainFile, func(s string) string {
	const hasMinimap = 0x2C
	return string(testkit.Patched([]byte(s), hasMinimap, 0))
})
