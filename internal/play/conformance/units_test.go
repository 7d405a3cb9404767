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
		"countdown 6":                   countdown("6"),
		"countdown 7":                   countdown("7"),
		"ObjectName empty":              tank("ObjectName="),
		"ObjectName absent":             tank("ObjectName"),
	}
}
