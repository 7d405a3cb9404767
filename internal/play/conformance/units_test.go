package conformance

import (
	"strings"

	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/play/engine"
)

func prefixed(path, start string) change {
	return edit(path, func(s string) string { return start + s })
}

func countdown(seconds string) change {
	return all(tank("SelfDestructCountdown="+seconds), press(engine.Control('V'), engine.Control('D')), lasts(270))
}

func flying(keys ...string) change { return all(tank("CanFly=1", "CruiseAlt=40"), tank(keys...)) }

// built has a second builder make a post with these keys.
func built(keys ...string) change {
	const functions = `
StartBuilding(heading, pitch) { set 5 to 1; }
QueryNanoPiece(piecenum) { piecenum = lflare; }
`
	return all(
		func(in *input) {
			in.addon["scripts/hmaker.cob"] = compile(in.file(sourceFile) + functions)
			in.builds = "HPOST"
		},
		mission("[target]", "[worker] { Unitname=HMAKER; Player=1; XPos=560; ZPos=480; InitialMission=b HPOST 1 608 480; }\n[target]"),
		set(postFile, append([]string{"BuildTime=100", "BuildCostMetal=10", "BuildCostEnergy=10"}, keys...)...),
	)
}

// before adds a unit file that the game reads ahead of the others.
func before(content string) change { return put("units/aaa.fbi", content) }

func init() {
	topics["units"] = cases{
		"sound": all(),

		"file under another name":      move(tankFile, "units/hother.fbi"),
		"file name in capitals":        move(tankFile, "units/HTANK.FBI"),
		"file unclosed":                unclosed(tankFile),
		"file empty":                   put(tankFile, ""),
		"file with a byte order mark":  prefixed(tankFile, text.MarkUTF8),
		"file with a final Ctrl-Z":     edit(tankFile, func(s string) string { return s + "\x1a" }),
		"file in UTF-16":               edit(tankFile, func(s string) string { return "\xff\xfe" + strings.Join(strings.Split(s, ""), "\x00") + "\x00" }),
		"file with CR and a comment":   edit(tankFile, func(s string) string { return "// A tank\r" + strings.ReplaceAll(s, "\n", "\r") }),
		"file with CRLF and a comment": edit(tankFile, func(s string) string { return "// A tank\r\n" + strings.ReplaceAll(s, "\n", "\r\n") }),
		"no UNITINFO":                  swap(tankFile, "[UNITINFO]", "[UNIT]"),
		"no Copyright":                 tank("Copyright"),
		"Copyright of another":         tank("Copyright=Copyright 1997 Somebody Else. All rights reserved."),
		"Copyright of another year":    swap(tankFile, "1997", "1998"),
		"Version 3.1":                  tank("Version=3.1"),
		"Version 4":                    tank("Version=4"),
		"Version 11":                   tank("Version=11"),
		"name of 31 letters":           spare(strings.Repeat("h", 31)),
		"name of 32 letters":           spare(strings.Repeat("h", 32)),
		"description of 400 letters":   tank("Description=" + strings.Repeat("x", 400)),
		"Category of one word":         tank("Category=TANK"),
		"Category absent":              tank("Category"),
		"loose file":                   loose(tankFile),
		"loose file over a packed one": all(func(in *input) {
			in.beside[tankFile] = strings.Replace(in.file(tankFile), "Name=Tank", "Name=Loose", 1)
		}, keeps("HTANK is called Loose")),
		"unknown side":           tank("Side=NOBODY"),
		"unknown movement class": tank("MovementClass=HNONE"),
		"unknown weapon":         tank("Weapon1=HNONE"),

		"MaxDamage 0":                   tank("MaxDamage=0"),
		"MaxDamage 1":                   tank("MaxDamage=1"),
		"MaxDamage -1":                  tank("MaxDamage=-1"),
		"MaxDamage 40000":               tank("MaxDamage=40000"),
		"BrakeRate 0":                   tank("BrakeRate=0"),
		"TurnRate 0":                    tank("TurnRate=0"),
		"TurnRate 1":                    tank("TurnRate=1"),
		"Acceleration 0":                tank("Acceleration=0"),
		"BuildTime 0":                   tank("BuildTime=0"),
		"MaxVelocity 0":                 tank("MaxVelocity=0"),
		"MaxVelocity 0 in an aircraft":  flying("MaxVelocity=0"),
		"TurnRate 0 in an aircraft":     flying("TurnRate=0"),
		"hovercraft":                    tank("CanHover=1"),
		"MaxVelocity 0 in a hovercraft": tank("CanHover=1", "MaxVelocity=0"),
		"footprint 0":                   tank("FootprintX=0", "FootprintZ=0"),
		"footprint 40":                  tank("FootprintX=40", "FootprintZ=40"),
		"countdown 5":                   countdown("5"),
		"countdown 6": all(countdown("6"),
			survives("the game reads past its table of six sounds, and with 7 it crashes there")),
		"countdown 7":       countdown("7"),
		"ObjectName empty":  tank("ObjectName="),
		"ObjectName absent": tank("ObjectName"),

		"built":                  built(),
		"built with BuildTime 0": built("BuildTime=0"),
		"built at no cost":       built("BuildCostMetal=0", "BuildCostEnergy=0"),

		"empty file before others":                before(""),
		"dropped file before others":              before(section("UNITINFO")),
		"Version 10.9":                            tank("Version=10.9"),
		"Category of two words":                   tank("Category=ARM TANK"),
		"Category of one word, first":             set(makerFile, "Category=CTRL_W"),
		"Category of one word, building":          set(postFile, "Category=ARM"),
		"Category of one word and a space":        tank("Category=TANK "),
		"Category empty":                          tank("Category="),
		"BrakeRate 0.00001":                       tank("BrakeRate=0.00001"),
		"BrakeRate 0 in an aircraft":              flying("BrakeRate=0"),
		"BrakeRate 0 without CanMove":             tank("BrakeRate=0", "CanMove"),
		"TurnRate 65536":                          tank("TurnRate=65536"),
		"MaxVelocity 0 in a building that flies":  set(postFile, "CanFly=1"),
		"MaxVelocity 0 in a building that hovers": set(postFile, "CanHover=1"),
		"footprint -2 in a building":              set(postFile, "FootprintX=-2"),
		"footprint -2":                            tank("FootprintX=-2"),
		"YardMap absent":                          set(postFile, "YardMap"),
		"YardMap absent, footprint 30":            set(postFile, "YardMap", "FootprintX=30", "FootprintZ=30"),
		"SightDistance 30000":                     tank("SightDistance=30000"),
		"SightDistance -100":                      tank("SightDistance=-100"),
		"SoundCategory 60000":                     all(tank("SoundCategory=60000"), set(makerFile, "SoundCategory=60000")),
		"unknown death weapon":                    tank("ExplodeAs=HNONE", "SelfDestructAs=HNONE"),
		"UnitName absent":                         tank("UnitName"),

		"IsFeature without a corpse": built("IsFeature=1"),
		"unknown DefaultMissionType": tank("DefaultMissionType=Dance"),

		"HealTime with BuildTime 0":          all(tank("HealTime=50", "BuildTime=0"), lasts(150)),
		"HealTime":                           all(tank("HealTime=50"), lasts(150)),
		"built by WorkerTime 0":              all(built(), set(makerFile, "WorkerTime=0")),
		"built at a negative cost":           built("BuildCostMetal=-5"),
		"built with BuildTime -1":            built("BuildTime=-1"),
		"built with MaxDamage 0":             built("MaxDamage=0"),
		"costs absent":                       tank("BuildCostMetal", "BuildCostEnergy"),
		"RadarDistance 30000":                tank("RadarDistance=30000", "SonarDistance=30000", "RadarDistanceJam=30000", "ActivateWhenBuilt=1"),
		"cloaked":                            tank("CloakCost=1", "Init_Cloaked=1", "MinCloakDistance=30000"),
		"extractor of footprint 0":           set(postFile, "ExtractsMetal=0.001", "FootprintX=0", "ActivateWhenBuilt=1"),
		"wind generator without wind":        set(postFile, "WindGenerator=30", "ActivateWhenBuilt=1"),
		"kamikaze":                           tank("Kamikaze=1", "KamikazeDistance=0"),
		"aircraft Acceleration 0":            flying("Acceleration=0"),
		"aircraft CruiseAlt 30000":           flying("CruiseAlt=30000"),
		"aircraft without gravity":           all(flying("BankScale=1"), mission("gravity=112", "gravity=0")),
		"MaxVelocity -1":                     tank("MaxVelocity=-1"),
		"MaxVelocity 500":                    tank("MaxVelocity=500", "Acceleration=500"),
		"BrakeRate -1":                       tank("BrakeRate=-1"),
		"BrakeRate absent":                   tank("BrakeRate"),
		"BrakeRate with a comma":             tank("BrakeRate=0,2"),
		"BMcode 2":                           tank("BMcode=2"),
		"BMcode absent":                      tank("BMcode"),
		"YardMap too long":                   set(postFile, "YardMap="+strings.Repeat("o", 2000)),
		"YardMap of unknown letters":         set(postFile, "YardMap=xxzz"),
		"YardMap empty":                      set(postFile, "YardMap="),
		"Name of 300":                        tank("Name=" + letters(300)),
		"Category word of 300":               tank("Category=ARM " + letters(300)),
		"600 categories":                     tank("Category=" + numbered("c%d ", 600)),
		"BadTargetCategory of 300":           tank("wpri_badTargetCategory="+letters(300), "NoChaseCategory="+letters(300)),
		"ObjectName with its ending":         tank("ObjectName=HTANK.3do"),
		"ObjectName of 40":                   all(tank("ObjectName="+letters(40)), duplicate(modelFile, "objects3d/"+letters(40)+".3do")),
		"only a third weapon":                tank("Weapon1", "Weapon3=HGUN"),
		"death weapons absent":               tank("ExplodeAs", "SelfDestructAs"),
		"WaterLine 1000":                     tank("WaterLine=1000", "Floater=1"),
		"semicolon missing":                  swap(tankFile, "MaxDamage=1000;", "MaxDamage=1000"),
		"semicolon missing before BrakeRate": swap(tankFile, "Acceleration=0.1;", "Acceleration=0.1"),
		"semicolon missing at the end":       swap(tankFile, "reserved.;", "reserved."),
		"semicolon doubled":                  swap(tankFile, "BrakeRate=0.2;", "BrakeRate=0.2;;"),
		"comment unclosed":                   swap(tankFile, "Weapon1", "/* Weapon1"),
		"brace too many":                     edit(tankFile, func(s string) string { return s + "}\n" }),
		"NUL in the middle":                  swap(tankFile, "Weapon1", "\x00Weapon1"),
		"text before the section":            prefixed(tankFile, "My tank\n"),
		"key twice, the last fatal":          swap(tankFile, "Version=1;", "Version=1; BrakeRate=0;"),
		"key twice, the first fatal":         swap(tankFile, "MaxDamage=1000;", "MaxDamage=1000; BrakeRate=0;"),
		"MaxDamage 65536":                    tank("MaxDamage=65536"),
		"MaxDamage 0.5":                      tank("MaxDamage=0.5"),
		"Builder without CanMove or pages":   set(postFile, "Builder=1"),
	}
}
