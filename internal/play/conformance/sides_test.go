package conformance

import (
	"fmt"
	"strings"
)

const (
	sidesFile   = "gamedata/sidedata.tdf"
	classesFile = "gamedata/moveinfo.tdf"
)

var sideRectangles = strings.Fields(`LOGO LOGO2 NAME DESCRIPTION MISSIONTEXT TOTALUNITS TOTALTIME UNITNAME UNITNAME2
	DAMAGEBAR DAMAGEBAR2 RELOAD1 RELOAD2 RELOAD3 UNITENERGYMAKE UNITENERGYUSE UNITMETALMAKE UNITMETALUSE
	ENERGYBAR ENERGYNUM ENERGY0 ENERGYMAX ENERGYPRODUCED ENERGYCONSUMED METALBAR METALNUM METAL0 METALMAX METALPRODUCED METALCONSUMED`)

// sideData gives every side the panel and font that the game has for its first.
func sideData(sides int) string {
	var text strings.Builder
	for i, name := range strings.Fields("ARM CORE THIRD FOURTH FIFTH SIXTH SEVENTH")[:sides] {
		items := []string{"name=" + name, "nameprefix=" + name[:3], "commander=HMAKER", "intgaf=ARMINT", "font=console"}
		for _, rectangle := range sideRectangles {
			items = append(items, section(rectangle, "x1=140", "y1=4", "x2=200", "y2=14"))
		}
		text.WriteString(section(fmt.Sprint("SIDE", i), items...))
	}
	return text.String()
}

func sides(n int) change { return put(sidesFile, sideData(n)) }

func side(keys ...string) change { return all(sides(2), set(sidesFile, keys...)) }

func classes(n int) change {
	var text strings.Builder
	for i := range n {
		text.WriteString(section(fmt.Sprint("CLASS", i), fmt.Sprint("Name=HCLASS", i), "FootprintX=2", "FootprintZ=2", "MaxSlope=20"))
	}
	return all(put(classesFile, text.String()), tank(fmt.Sprint("MovementClass=HCLASS", n-1)))
}

func init() {
	without := func(rectangle string) change { return all(sides(2), swap(sidesFile, "["+rectangle+"]", "[OTHER]")) }
	const panelFile = "anims/hpanel.gaf"
	panels := func(names ...string) change { return all(side("intgaf=hpanel"), put(panelFile, squares(64, names...))) }
	topics["sides"] = cases{
		"1 side":  sides(1),
		"2 sides": sides(2),
		"3 sides": sides(3),
		"5 sides": sides(5),
		"6 sides": sides(6),
		"7 sides": sides(7),

		"file empty":                put(sidesFile, ""),
		"file unclosed":             all(sides(2), unclosed(sidesFile)),
		"no LOGO":                   without("LOGO"),
		"no ENERGYBAR":              without("ENERGYBAR"),
		"no RELOAD3":                without("RELOAD3"),
		"rectangles empty":          all(sides(2), edit(sidesFile, strings.NewReplacer("x2=200", "x2=140", "y2=14", "y2=4").Replace)),
		"rectangles off the screen": all(sides(2), edit(sidesFile, strings.NewReplacer("=140", "=5000", "=200", "=6000").Replace)),
		"font missing":              side("font=hnone"),
		"font absent":               side("font"),
		"font damaged":              all(side("font=hfont"), put("fonts/hfont.fnt", "\x0c\x00\x00\x00"+strings.Repeat("\xff", 100))),
		"intgaf missing":            side("intgaf=hnone"),
		"intgaf without its panels": side("intgaf=hburst"),
		"commander unknown":         side("commander=HNONE"),
		"no sides":                  put(sidesFile, section("CANBUILD")),
		"font empty":                side("font="),
		"intgaf absent":             side("intgaf"),
		"intgaf empty":              side("intgaf="),
		"intgaf of its own":         panels("PANELTOP", "PANELSIDE", "PANELBOT"),
		"intgaf without PANELBOT":   panels("PANELTOP", "PANELSIDE"),
		"intgaf cut":                all(panels("PANELTOP", "PANELSIDE", "PANELBOT"), cut(panelFile)),
		"third side's intgaf":       put(sidesFile, sideData(2)+strings.Replace(sideData(3)[len(sideData(2)):], "ARMINT", "hnone", 1)),
		"nameprefix unknown":        side("nameprefix=HHH"),
		"nameprefix long":           side("nameprefix=ARMADA"),
		"name absent":               side("name"),

		"moveinfo empty":      put(classesFile, ""),
		"32 movement classes": classes(32),
		"33 movement classes": classes(33),

		"class of footprint 0":      all(put(classesFile, section("CLASS0", "Name=HCLASS")), tank("MovementClass=HCLASS")),
		"class of footprint 100":    all(put(classesFile, section("CLASS0", "Name=HCLASS", "FootprintX=100", "FootprintZ=100")), tank("MovementClass=HCLASS")),
		"class without a name":      put(classesFile, section("CLASS0", "FootprintX=2")),
		"moveinfo unclosed":         put(classesFile, "[CLASS0]\n{\n"),
		"side with a long name":     side("name="+letters(300), "commander="+letters(300)),
		"second side missing":       all(sides(2), swap(sidesFile, "[SIDE1]", "[SIDE2]")),
		"400 sounds":                put("gamedata/allsound.tdf", numbered("[s%d]{sound=s%[1]d;}", 400)),
		"sound class of long names": all(put("gamedata/sound.tdf", section(letters(300), "select1="+letters(300))), tank("SoundCategory="+letters(300))),
	}
}
