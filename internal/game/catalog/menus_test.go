package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

func entry(builder string, menu, button int, unit string) string {
	return fmt.Sprintf("[E]{UNITMENU=%s;MENU=%d;BUTTON=%d;UNITNAME=%s;}\n", builder, menu, button, unit)
}

// drawn writes a menu as its pages' buttons, each with what it covers.
func drawn(m *catalog.BuildMenu) string {
	var pages []string
	for _, page := range m.Pages {
		var buttons []string
		for _, b := range page.Buttons {
			text := b.Name
			for _, covered := range b.Covers {
				text += ">" + covered.Name
			}
			buttons = append(buttons, text)
		}
		pages = append(pages, strings.Join(buttons, ","))
	}
	return strings.Join(pages, " | ")
}

func TestMenusJoinPagesAndDownloadEntries(t *testing.T) {
	t.Parallel()
	c := loadArchive(t,
		"units/lab.fbi", unitText("LAB", "Builder=1;Side=CORE;"), "units/rock.fbi", unitText("ROCK", ""),
		"units/a.fbi", unitText("A", ""), "units/b.fbi", unitText("B", ""), "units/c.fbi", unitText("C", ""), "units/d.fbi", unitText("D", ""),
		"gamedata/sidedata.tdf", "[SIDE0]{name=CORE;nameprefix=COR;}[CANBUILD]{[lab]{canbuild1=D;canbuild2=GONE;canbuild4=A;}}",
		"anims/commongui.gaf", sequences("CORMAKENUKE"),
		"guis/Lab1.gui", pageText("A", "IGPATCH", "GONE", "CORMAKENUKE"), "guis/cordl.gui", pageText("IGPATCH", "IGPATCH"),
		"download/a.tdf", entry("lab", 2, 0, "B")+entry("LAB", 3, 1, "C")+entry("LAB", 2, 1, "GONE")+entry("ROCK", 2, 0, "D"),
		"download/b.tdf", entry("LAB", 3, 2, "D")+entry("LAB", 1, 0, "D")+entry("LAB", 1<<30, 0, "D")+entry("LAB", 2, -1, "D"))
	menus := c.Menus()
	lab := menus.Of("lab")
	if got := drawn(lab); got != "B>A,,GONE,CORMAKENUKE | ,C" {
		t.Errorf("the menu is %s", got)
	}
	if len(lab.Misplaced) != 4 || lab.Pages[0].Template || !lab.Pages[1].Template || lab.Pages[1].Buttons[1].Bounds.Min.X != 64 {
		t.Errorf("got %+v", lab)
	}
	if got := fmt.Sprint(menus.Free("LAB")[:4]); got != "[{1 1} {2 0} {3 0} {3 1}]" || len(menus.Free("LAB")) != 12 {
		t.Errorf("the free slots are %v", menus.Free("LAB"))
	}
	for unit, want := range map[string]int{"a": 0, "b": 1, "c": 1, "d": 0} {
		if got := len(menus.ButtonsFor(unit)); got != want {
			t.Errorf("%s has %d buttons, want %d", unit, got, want)
		}
	}
	if want := []*catalog.Def{c.Find(catalog.Unit, "b"), c.Find(catalog.Unit, "c")}; !slices.Equal(lab.Products(), want) {
		t.Errorf("the products are %v", lab.Products())
	}
	if lab.List[0].Name != "D" || lab.List[2].Name != "B" || lab.Listed() != 7 || menus.Of("a") != nil {
		t.Errorf("the computer's list is %+v", lab.List)
	}
	if got := c.PictureOf(menus.ButtonsFor("c")[0]).Name + " " + c.PictureOf(&lab.Pages[0].Buttons[2]).Name; got != "anims/C_gadget.gaf anims/LAB1.gaf" {
		t.Errorf("the pictures are in %s", got)
	}
	if got := c.PictureOf(&lab.Pages[0].Buttons[3]).Name; got != "anims/commongui.gaf" {
		t.Errorf("the shared picture is in %s", got)
	}
}

func TestKingdomsMenusGoByPriority(t *testing.T) {
	t.Parallel()
	c := loadFolder(t, "a.hpi", string(testkit.Pack(hpi.Defaults(hpi.V2), "units/keep.fbi", "[UNITINFO]{unitname=keep;}",
		"canbuild/keep/a.tdf", "[Menu]{Priority=9;}", "canbuild/keep/b.tdf", "[Menu]{Priority=2;}")))
	if got := drawn(c.Menus().Of("KEEP")); got != "b,a" {
		t.Errorf("the menu is %s", got)
	}
}

func TestATemplateGoesByAsMuchOfThePrefixAsTheGameKeeps(t *testing.T) {
	t.Parallel()
	c := loadArchive(t, "units/lab.fbi", unitText("LAB", "Builder=1;Side=CORE;"),
		"gamedata/sidedata.tdf", "[SIDE0]{name=CORE;nameprefix=CORE;}", "guis/cordl.gui", pageText("IGPATCH"))
	if got := c.Template(c.Find(catalog.Unit, "lab")); !got.Usable() {
		t.Errorf("the template is %s", got.Name)
	}
}
