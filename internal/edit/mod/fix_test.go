package mod_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

// rival is an add-on whose weapon takes an ID, and whose unit takes button 1 of LAB.
func rival(name string, id int) []string {
	return append(unit(name, "x", "Weapon1="+name+"_GUN;"),
		"weapons/"+name+".tdf", "// keep\r\n"+weapon(name+"_GUN", id, 7, ""), "download/"+name+".tdf", entry("LAB", 2, 1, name))
}

const armed = "script x, picture x, texture x, damage 7, button x on lab"

func (w world) fix(o *mod.Fix) {
	w.Helper()
	w.run(o.Draft)
	w.wantNoChange(o.Draft)
}

func blocked(o *mod.Fix) (why []string) {
	for _, l := range o.Left {
		if l.Blocked {
			why = append(why, l.Why)
		}
	}
	return why
}

func TestPatchEndsEveryClash(t *testing.T) {
	var archives, units []string
	for i, id := range []int{1, 2, 100, 100, 100, 300, -1, 200} {
		units = append(units, fmt.Sprintf("U%c", 'A'+i))
		archives = append(archives, units[i]+".ufo", testkit.UFO(rival(units[i], id)...))
	}
	w := newWorld(t, "000fixes.ufo", archives...)
	o := new(mod.Fix)
	w.fix(o)
	p := w.played()
	for _, name := range units {
		p.wantPortrait(name, armed)
		p.wantText("weapons/"+name+".tdf", "// keep\r\n")
	}
	if len(blocked(o)) > 0 || len(p.Menus().Of("LAB").Pages) != 2 {
		t.Errorf("there are %d pages, and left is %q", len(p.Menus().Of("LAB").Pages), blocked(o))
	}
	p.wantPortrait("TANK", tank)
	if l, _ := p.FS.Winner("weapons/base.tdf"); l.Source.Mod {
		t.Error("the base game was renumbered")
	}

	// Another player, with the same add-ons elsewhere and copied in another order.
	other := world{t, w.Target}
	other.Path = filepath.Join(t.TempDir(), "000fixes.ufo")
	other.Spec.Path = testkit.Folder(t, "totala1.hpi", testkit.UFO(baseGame()...))
	for i := len(archives) - 2; i >= 0; i -= 2 {
		testkit.Write(other.Spec.Path, archives[i], archives[i+1])
	}
	other.fix(new(mod.Fix))
	if !slices.Equal(testkit.Must(os.ReadFile(w.Path)), testkit.Must(os.ReadFile(other.Path))) {
		t.Error("the two patches differ")
	}
}

func TestTheOtherPartyMovesIfOneCannot(t *testing.T) {
	w := newWorld(t, "fixes.ufo", "first.ccx", testkit.UFO(rival("UA", 100)...), "last.ufo", testkit.UFO(rival("UB", 100)...),
		"over.ufo", testkit.UFO("weapons/base.tdf", weapon("GUN", 1, 10, "")+weapon("FLAK", 2, 9, "")), "zed.ufo", testkit.UFO(rival("UC", 1)...))
	w.fix(new(mod.Fix))
	p := w.played()
	for _, name := range []string{"UA", "UB", "UC"} {
		p.wantPortrait(name, armed)
	}
	if id, _ := p.Played(catalog.Weapon, "GUN").WeaponID(); id != 1 {
		t.Errorf("the base game's weapon, in an add-on's file, now has ID %d", id)
	}
}

func TestWhatIsLeftIsExplained(t *testing.T) {
	full := ""
	for id := 3; id < 256; id++ {
		full += weapon(fmt.Sprint("W", id), id, 1, "")
	}
	w := newWorld(t, "fixes.ufo", "a.ccx", testkit.UFO("units/UA.fbi", "[UNITINFO]{UnitName=UA;}", "scripts/UA.cob", "junk"),
		"x.ufo", testkit.UFO("weapons/full.tdf", full), "y.ufo", testkit.UFO(rival("UB", 50)...))
	o := new(mod.Fix)
	w.fix(o)
	wantSaid(t, blocked(o), "no ID is free")
	wantSaid(t, blocked(o), "cannot beat units/UA.fbi in a.ccx; named 000fixes.ccx it would win")
	if !slices.ContainsFunc(o.Left, func(l mod.Left) bool { return l.Rule == "damaged-file" && l.Source == "a.ccx" }) {
		t.Error("a damaged file that a check shows is not among what is left")
	}
}

// mistakes are add-ons with one unit UA, each kept from working by something with a sure repair.
func mistakes() map[string][]string {
	with := func(path string, change func(string) string) []string {
		files := rival("UA", 100)
		i := slices.Index(files, path)
		files[i+1] = change(files[i+1])
		return files
	}
	replacing := func(old, new string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, old, new) }
	}
	moved := func(old, new string) []string {
		files := rival("UA", 100)
		for i := 0; i < len(files); i += 2 {
			if strings.HasPrefix(files[i], old) {
				files[i] = new + files[i][len(old):]
			}
		}
		return files
	}
	return map[string][]string{
		"copyright":      with("units/UA.fbi", replacing("Humongous", "My")),
		"version":        with("units/UA.fbi", replacing("MaxDamage", "Version=4;MaxDamage")),
		"empty model":    with("units/UA.fbi", replacing("MaxDamage", "ObjectName=;MaxDamage")),
		"byte order":     with("units/UA.fbi", func(s string) string { return "\xef\xbb\xbf" + s }),
		"line ends":      with("weapons/UA.tdf", replacing("\r\n", "\r")),
		"no semicolon":   with("units/UA.fbi", replacing("MaxDamage=100;", "MaxDamage=100 // x")),
		"no ID":          with("weapons/UA.tdf", replacing("ID=100;", "")),
		"button 9":       with("download/UA.tdf", replacing("BUTTON=1", "BUTTON=9")),
		"on a page":      with("download/UA.tdf", replacing("BUTTON=1", "BUTTON=0")),
		"six entries":    with("download/UA.tdf", func(s string) string { return strings.Repeat(entry("BLANK", 2, 1, "UA"), 5) + s }),
		"picture's name": with("anims/UA_gadget.gaf", func(string) string { return sprites("other", "x") }),
		"empty files":    append(rival("UA", 100), "download/A.tdf", "// nothing", "units/A.fbi", "\r\n"),
		"wrong root":     moved("", "mymod/"),
		"near folder":    moved("download/", "downloads/"),
		"near name":      moved("units/UA.fbi", "units/UA.fbi.txt"),
		"other folder":   moved("download/UA", "units/menu"),
		"Ctrl-Z":         with("weapons/UA.tdf", func(s string) string { return s + "\x1a" }),
		"Ctrl-Z, CR LF":  with("weapons/UA.tdf", func(s string) string { return s + "\x1a\r\n" }),
		"at the root":    moved("units/", ""),
	}
}

func TestEachSureRepair(t *testing.T) {
	t.Parallel()
	for name, files := range mistakes() {
		for _, own := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " ", own), func(t *testing.T) {
				w := newWorld(t, "000.ufo")
				if own {
					testkit.Write(filepath.Dir(w.Path), "000.ufo", testkit.UFO(files...))
				} else {
					testkit.Write(w.Spec.Path, "a.ufo", testkit.UFO(files...))
				}
				if repairable(w.played()) == 0 {
					t.Fatal("no finding carries a repair")
				}
				o := &mod.Fix{OwnOnly: own}
				w.fix(o)
				p := w.played()
				p.wantPortrait("UA", armed)
				p.wantPortrait("TANK", tank)
				if repairable(p) > 0 {
					t.Errorf("left: %q", blocked(o))
				}
			})
		}
	}
}

func repairable(p played) (n int) {
	for _, f := range testkit.Must(check.Survey(p.Context(), p.Catalog)).Findings {
		if f.Repair != "" || f.Rule == "shadowed" || f.Rule == "wrong-root" || f.Rule == "misplaced-file" {
			n++
		}
	}
	return n
}

func TestAPatchFollowsItsAddOns(t *testing.T) {
	w := newWorld(t, "000.ufo", "a.ufo", testkit.UFO(rival("UA", 1)...), "b.ufo", testkit.UFO(rival("UB", 2)...))
	w.fix(new(mod.Fix))
	testkit.Check(os.Remove(filepath.Join(w.Spec.Path, "a.ufo")))
	testkit.Write(w.Spec.Path, "b.ufo", testkit.UFO(append(rival("UB", 2), "weapons/UB.tdf", "// newer\r\n"+weapon("UB_GUN", 2, 7, ""))...))
	if repairable(w.played()) < 2 {
		t.Error("the check misses that the patch is stale")
	}
	w.fix(new(mod.Fix))
	p := w.played()
	p.wantPortrait("UB", armed)
	p.wantText("weapons/UB.tdf", "// newer", "ID=3;")
	if p.Find(catalog.Weapon, "UA_GUN") != nil || repairable(p) > 0 {
		t.Error("the patch still holds what was a.ufo's")
	}
}

func TestWhatIsPutAsideStaysThere(t *testing.T) {
	w := newWorld(t, "000.ufo", "a.ufo", testkit.UFO(append(rival("UA", 100),
		"download/hidden.tdf", entry("LAB", 0, 2, "UA"), "units/old/UB.fbi", unitText("UB", ""), "units/TANK.fbi.txt", unitText("TANK", ""))...))
	w.wantNoChange(new(mod.Fix).Draft)
}

func TestMendingAModTouchesNoOther(t *testing.T) {
	w := newWorld(t, "mine", "a.ufo", testkit.UFO(rival("UA", 100)...), "b.ufo", testkit.UFO(rival("UB", 1)...))
	testkit.Write(w.Path, rival("UC", 100)...)
	o := &mod.Fix{OwnOnly: true}
	if got := paths(w.run(o.Draft)); got != "download/uc.tdf weapons/uc.tdf" {
		t.Errorf("it changes %s", got)
	}
	w.played().wantPortrait("UC", armed)
}

func TestNoIDIsGuessedWithoutTheGame(t *testing.T) {
	w := newWorld(t, "mine")
	w.Spec.Path = ""
	testkit.Write(w.Path, slices.Concat(rival("UA", 100), rival("UB", 100))...)
	o := &mod.Fix{OwnOnly: true}
	if r := testkit.Must(w.try(o.Draft)); len(r.Changes) > 0 {
		t.Errorf("it changes %s", paths(r))
	}
	wantSaid(t, blocked(o), "depends on the game")
}

func TestAnOverfullListIsShortenedAndNoButtonIsLost(t *testing.T) {
	var list strings.Builder
	for n := range 29 {
		fmt.Fprintf(&list, "canbuild%d=TANK;", n+1)
	}
	// The entries are on the base game's page, and on the second that has no file.
	pack := slices.Concat(unit("ANT", "x", ""), unit("BEE", "x", ""), unit("FLY", "x", ""), []string{
		"download/pack.tdf", entry("LAB", 2, 1, "ANT") + entry("LAB", 2, 2, "BEE") + entry("LAB", 4, 5, "FLY"),
	})
	sides := testkit.UFO("gamedata/sidedata.tdf", "[CANBUILD]{[LAB]{"+list.String()+"}}")
	wantMended := func(w world) {
		p := w.played()
		for _, unit := range []string{"ANT", "BEE", "FLY"} {
			p.wantPortrait(unit, "script x, picture x, texture x, button x on lab")
		}
		menu := p.Menus().Of("LAB")
		if menu.Listed() != 30 || menu.At(catalog.Slot{Page: 3, Button: 5}).Name != "FLY" {
			w.Errorf("there are %d products, and the pages %+v", menu.Listed(), menu.Pages)
		}
	}
	t.Run("fix", func(t *testing.T) {
		w := newWorld(t, "000.ufo", "sides.ccx", sides, "pack.ufo", testkit.UFO(pack...))
		w.fix(new(mod.Fix))
		wantMended(w)
	})
	t.Run("merge", func(t *testing.T) {
		w := newWorld(t, "000.ufo", "sides.ccx", sides)
		w.merge(pack)
		wantMended(w)
	})
}

func TestAModsOwnListEndsWhereTheEnginesDoes(t *testing.T) {
	list := "canbuild1=GONE;"
	for n := range 33 {
		list += fmt.Sprintf("canbuild%d=TANK;", n+2)
	}
	w := newWorld(t, "000.ufo", "sides.ufo", testkit.UFO("gamedata/sidedata.tdf", "[CANBUILD]{[LAB]{"+list+"}}"))
	w.fix(new(mod.Fix))
	if menu := w.played().Menus().Of("LAB"); menu.Listed() != 30 || len(menu.List) != 31 {
		t.Errorf("the list is %+v", menu.List)
	}
}
