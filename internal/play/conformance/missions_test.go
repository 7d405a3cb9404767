package conformance

import "strings"

func mission(old, text string) change { return swap(missionFile, old, text) }

// placed adds a unit to the mission, away from the others.
func placed(keys ...string) change {
	return mission("[target]", section("extra", append(keys, "XPos=900", "ZPos=100")...)+"[target]")
}

func profile(text string) change {
	return all(mission("aiprofile=DEFAULT", "aiprofile=hprofile"), put("ai/hprofile.txt", text))
}

func header(keys string) change { return mission("nomovie=1;", "nomovie=1; "+keys) }

// comment is a line of a profile with so many characters.
func comment(length int) string {
	return ("//" + strings.Repeat(" words", length))[:length-1] + "s\r\n"
}

func longOrder(length int) change {
	return placed("Unitname=HTANK", "Player=1", "InitialMission=w "+strings.Repeat("0", length-3)+"1")
}

func meteors(keys string) change {
	return mission("Type=Medium;", "Type=Medium; MeteorWeapon=HBLAST; "+keys)
}

func init() {
	const otherCampaign, useOnlyFile = "camps/Other.tdf", "camps/useonly/honly.tdf"
	const hasMinimap = 0x2C
	useOnly := all(header("UseOnlyUnits=honly.tdf;"), put(useOnlyFile, section("HTANK")+section("HMAKER")+section("HPOST")))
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
		"no minimap":            word(terrainFile, hasMinimap, 0),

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

		"profile line of 126":         profile(comment(126)),
		"profile line of 127":         profile(comment(127)),
		"profile line of wide gaps":   profile(strings.ReplaceAll(comment(126), " ", " \t ")),
		"profile line long after #":   profile("plan any # " + comment(300)),
		"profile lines ending in CR":  profile(strings.Repeat("weight HPOST 1\r", 20)),
		"profile misspelt":            profile("plan eazy\r\nwieght HPOST 0.5\r\nlimit HNONE 2\r\n"),
		"profile by default too long": all(mission("aiprofile=DEFAULT", "aiprofile=hnone"), put("ai/default.txt", comment(300))),
		"profile unused and too long": put("ai/hunused.txt", comment(300)),

		"Player 0":                     placed("Unitname=HPOST", "Player=0"),
		"Player -1":                    placed("Unitname=HPOST", "Player=-1"),
		"Player 257":                   placed("Unitname=HPOST", "Player=257"),
		"Player 14 of an unknown unit": placed("Unitname=HNONE", "Player=14"),
		"Player 14 in a spare schema":  mission("[Schema 0]", section("Schema 1", "Type=Medium", section("units", section("unit0", "Unitname=HPOST", "Player=14")))+"[Schema 0]"),
		"Unitname empty":               placed("Unitname=", "Player=1"),
		"order of 255":                 longOrder(255),
		"order of 256":                 longOrder(256),
		"order of 257":                 longOrder(257),
		"order of 400":                 longOrder(400),
		"unit beyond the map":          mission("[target]", section("extra", "Unitname=HTANK", "XPos=9000", "ZPos=9000")+"[target]"),
		"unit before the map":          mission("[target]", section("extra", "Unitname=HPOST", "XPos=-500", "ZPos=-500")+"[target]"),
		"Featurename absent":           mission("Featurename=HBUSH;", ""),
		"maxunits 0":                   mission("maxunits=20", "maxunits=0"),
		"maxunits 2":                   mission("maxunits=20", "maxunits=2"),
		"maxunits -1":                  mission("maxunits=20", "maxunits=-1"),
		"maxunits 6553":                mission("maxunits=20", "maxunits=6553"),
		"maxunits 6554":                mission("maxunits=20", "maxunits=6554"),
		"wind reversed":                header("minwindspeed=500; maxwindspeed=100;"),
		"victory with a long name":     header("KillUnitType=" + strings.Repeat("H", 200) + ",1;"),
		"planet unknown":               mission("Green planet", "Nowhere"),
		"briefing long":                all(header("brief=hbrief;"), put("camps/briefs/hbrief.txt", strings.Repeat("word ", 4000))),
		"briefing with a long word":    all(header("brief=hbrief;"), put("camps/briefs/hbrief.txt", strings.Repeat("w", 600))),
		"briefing with an open colour": all(header("brief=hbrief;"), put("camps/briefs/hbrief.txt", "&R"+strings.Repeat("word ", 200))),
		"orders that cannot be met":    placed("Unitname=HTANK", "InitialMission=b HPOST 1 900 300,b HNONE,bw 2,i HPOST,u 1 1,g nobody,m 30000 -30000"),
		"HealthPercentage 0":           placed("Unitname=HTANK", "HealthPercentage=0"),
		"feature beyond the map":       mission("XPos=32; ZPos=25;", "XPos=9000; ZPos=9000;"),
		"useonly":                      useOnly,
		"useonly unclosed":             all(useOnly, unclosed(useOnlyFile)),
		"meteors":                      meteors("MeteorRadius=100; MeteorDensity=1; MeteorDuration=5; MeteorInterval=1;"),
		"meteors by a bad default":     all(meteors(""), put("gamedata/meteor.tdf", section("Default", "MeteorWeapon=HBLAST"))),
		"meteors unused, bad default":  put("gamedata/meteor.tdf", section("Default", "MeteorWeapon=HBLAST")),

		"campaign empty":              put(campaignFile, ""),
		"campaign without HEADER":     swap(campaignFile, "[HEADER]", "[OTHER]"),
		"campaign without MISSION0":   swap(campaignFile, "MISSION0", "MISSION1"),
		"campaignside in lower case":  swap(campaignFile, "=ARM", "=arm"),
		"campaignside of the enemy":   swap(campaignFile, "=ARM", "=CORE"),
		"campaignside ALL":            swap(campaignFile, "=ARM", "=ALL"),
		"second campaign for no side": all(duplicate(campaignFile, otherCampaign), swap(otherCampaign, "=ARM", "=arm")),
		"second campaign empty":       put(otherCampaign, ""),
		"missionfile without its end": swap(campaignFile, "Trial.ota", "Trial"),
		"missionname absent":          swap(campaignFile, "missionname=Trial;", ""),
		"missionname long":            swap(campaignFile, "missionname=Trial", "missionname="+strings.Repeat("n", 300)),
		"file empty":                  put(missionFile, ""),

		"feature just south of the map":       mission("XPos=32; ZPos=25;", "XPos=32; ZPos=70;"),
		"feature before the map":              mission("XPos=32; ZPos=25;", "XPos=-30; ZPos=-30;"),
		"missionhint of 231":                  header("missionhint=" + letters(231) + ";"),
		"missionhint of 233":                  header("missionhint=" + letters(233) + ";"),
		"glamour of 240":                      header("glamour=" + letters(240) + ";"),
		"Ident of 300":                        placed("Unitname=HTANK", "Ident="+letters(300)),
		"Unitname of 2000":                    placed("Unitname=" + letters(2000)),
		"orders without arguments":            placed("Unitname=HTANK", "InitialMission=p,a,g,m,b,w,o,wa"),
		"orders with a long name":             placed("Unitname=HTANK", "InitialMission=a "+letters(200)),
		"description of 2000":                 header("missiondescription=" + letters(2000) + ";"),
		"glamour missing":                     header("glamour=hnone; narration=hnone; brief=hnone;"),
		"victory without numbers":             header("MoveUnitToRadius=HTANK; UnitTypePassesX=HTANK; UnitTypeKilled=HPOST;"),
		"victory of unknown units":            header("BuildUnitType=HNONE; CaptureUnitType=HNONE; KillAllOfType=HNONE;"),
		"useonly missing":                     header("UseOnlyUnits=hnone.tdf;"),
		"no schema":                           mission("[Schema 0]", "[Schema0]"),
		"no specials":                         mission("[specials]", "[other]"),
		"no units":                            mission("[units]", "[other]"),
		"start far away":                      mission("XPos=500; ZPos=400;", "XPos=30000; ZPos=-30000;"),
		"meteors unknown":                     mission("Type=Medium;", "Type=Medium; MeteorWeapon=HNONE; MeteorRadius=100; MeteorDensity=1; MeteorDuration=5; MeteorInterval=1;"),
		"gravity -112":                        mission("gravity=112", "gravity=-112"),
		"aiprofile of 300":                    mission("aiprofile=DEFAULT", "aiprofile="+letters(300)),
		"profile of 30 words":                 profile("weight" + strings.Repeat(" a", 30) + "\r\n"),
		"profile without numbers":             profile("plan\r\nplan any\r\nweight\r\nlimit\r\nweight HPOST\r\n"),
		"computer's builder with no products": all(remove(offerFile), placed("Unitname=HMAKER", "Player=2"), lasts(300)),
	}
}
