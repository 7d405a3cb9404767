package conformance

import (
	"fmt"
	"strings"
)

const pageFile = "guis/hmaker1.gui"

// gadget writes a section of a GUI file. The keys are those of its [COMMON], with spaces between them.
func gadget(keys string, own ...string) string {
	return section("GADGET", append([]string{section("COMMON", strings.Fields(keys+" active=1")...)}, own...)...)
}

// panel is a GUI that stands beside the battle.
func panel(gadgets ...string) string {
	return gadget("id=0 name=HEADER ypos=128 width=128 height=352") + strings.Join(gadgets, "")
}

func buildPage(buttons int) change {
	button := gadget("id=1 name=HPOST ypos=27 width=64 height=64 attribs=32 commonattribs=4")
	return onPage(strings.Repeat(button, buttons))
}

// offers gives the builder n more products, in download files of so many entries each.
func offers(n, each int) change {
	return func(in *input) {
		for i := range n {
			name, place := fmt.Sprintf("HSPARE%d", i), i+1
			all(spare(name), keeps("HMAKER builds "+name))(in)
			in.addon[fmt.Sprintf("download/hspare%02d.tdf", i/each)] += section(fmt.Sprintf("MENUENTRY%d", i%each+1),
				"UNITMENU=HMAKER", fmt.Sprint("MENU=", 2+place/6), fmt.Sprint("BUTTON=", place%6), "UNITNAME="+name)
		}
	}
}

func onPage(gadgets ...string) change {
	return all(remove(offerFile), put(pageFile, panel(gadgets...)))
}

func init() {
	topics["menus"] = cases{
		"download file with no section": put(offerFile, "// Nothing\n"),
		"download file empty":           put(offerFile, ""),
		"download file unclosed":        unclosed(offerFile),
		"download file of 5 entries":    offers(5, 5),
		"download file of 12 entries":   offers(12, 12),
		"30 products":                   offers(29, 1),
		"34 products":                   offers(33, 1),
		"BUTTON 40":                     set(offerFile, "BUTTON=40"),
		"MENU 0":                        set(offerFile, "MENU=0"),
		"MENU 9":                        set(offerFile, "MENU=9"),
		"unknown builder":               set(offerFile, "UNITMENU=HNONE"),
		"unknown product":               set(offerFile, "UNITNAME=HNONE"),

		"button picture missing": remove(buttonFile),
		"button picture empty":   put(buttonFile, ""),
		"button picture cut":     cut(buttonFile),

		"page":                buildPage(1),
		"page unclosed":       all(buildPage(1), unclosed(pageFile)),
		"page empty":          all(buildPage(1), put(pageFile, "")),
		"page of 199 gadgets": buildPage(198),
		"page of 300 gadgets": buildPage(299),

		"31 products": all(offers(30, 1),
			survives("the 31st is written past the 60 bytes of the list")),
		"32 products":                   offers(31, 1),
		"download file of 6 entries":    offers(6, 6),
		"download entry for no builder": put("download/hblank.tdf", section("MENUENTRY1", "UNITMENU=BLANK")),
		"BUTTON 255": all(set(offerFile, "BUTTON=255"),
			survives("the name is written past the page's 200 gadgets")),
		"BUTTON 190":                     set(offerFile, "BUTTON=190"),
		"MENU 255":                       set(offerFile, "MENU=255"),
		"button picture of no frames":    put(buttonFile, noFrames("HPOST")),
		"button picture of another name": put(buttonFile, squares(64, "OTHER")),
		"page's pictures cut":            all(buildPage(1), put("anims/hmaker1.gaf", squares(64, "HPOST")), cut("anims/hmaker1.gaf")),

		"download entry for None": put("download/hblank.tdf", section("MENUENTRY1", "UNITMENU=None")),

		"download file empty, after another": put("download/zzz.tdf", ""),

		"button of 300 pixels":             put(buttonFile, squares(300, "HPOST")),
		"entry without MENU or BUTTON":     set(offerFile, "MENU", "BUTTON"),
		"entry without UNITNAME":           set(offerFile, "UNITNAME"),
		"entry without UNITMENU":           set(offerFile, "UNITMENU"),
		"entry with a long name":           set(offerFile, "UNITNAME="+letters(200)),
		"BUTTON -1":                        all(set(offerFile, "BUTTON=-1"), survives("the game reads it as 255")),
		"CANBUILD of 40":                   all(put(sidesFile, sideData(2)+section("CANBUILD", section("HMAKER", strings.TrimSuffix(numbered("canbuild%d=HPOST;", 41), ";")))), survives("the last ten are written past the 60 bytes of the list")),
		"gadget of an unknown kind":        onPage(gadget("id=99 name=ODD width=20 height=20")),
		"gadget with a long name and text": onPage(gadget("id=1 name="+letters(300)+" width=60 height=20", "text="+letters(600))),
		"gadget of 9 stages":               onPage(gadget("id=1 name=ODD width=60 height=20", "text=a|b", "stages=9")),
		"gadget of a missing font":         onPage(gadget("id=7 name=FONT", "filename=hnone"), gadget("id=5 name=LABEL width=60 height=20", "text=words")),
		"gadget of a missing picture":      onPage(gadget("id=12 name=hnone width=60 height=20")),
		"gadget that is an empty list":     onPage(gadget("id=2 name=LIST width=60 height=60"), gadget("id=4 name=SLIDER width=16 height=60")),
		"gadget outside its panel":         onPage(gadget("id=1 name=HPOST xpos=3000 ypos=-3000 width=64 height=64 attribs=32 commonattribs=4")),
		"page of no size":                  all(remove(offerFile), put(pageFile, window(0, 0))),
	}
}
