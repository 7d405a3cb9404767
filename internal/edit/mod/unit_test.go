package mod_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

const tank = "script t, picture t, texture t, metal 0, damage 10, button b on lab"

func TestClonePlaysTheSame(t *testing.T) {
	w := newWorld(t, "mod")
	w.played().wantPortrait("TANK", tank)
	r := w.run(mod.Clone{Unit: "tank", Name: "MAUL", Title: "Mauler"}.Draft)
	if got := paths(r); got != "ai/default.txt anims/maul_gadget.gaf download/maul.tdf scripts/maul.cob unitpics/maul.pcx units/maul.fbi weapons/base.tdf" {
		t.Errorf("it writes %s", got)
	}
	p := w.played()
	p.wantPortrait("MAUL", tank)
	p.wantPortrait("TANK", tank)
	if got := p.Played(catalog.Weapon, "FLAK").Damage("MAUL"); got != 50 {
		t.Errorf("FLAK does %d to it", got)
	}
	p.wantText("weapons/base.tdf", "// caf\xe9\r\n"+weapon("GUN", 1, 10, ""))
	p.wantText("units/maul.fbi", "\tUnitName=MAUL; // TANK\r\n", "Name=Mauler;")

	// The second builds on the first.
	w.run(mod.Clone{Unit: "maul", Name: "BRUTE", Own: true, Builders: []string{"lab"}}.Draft)
	p = w.played()
	p.wantPortrait("BRUTE", tank)
	p.wantPortrait("MAUL", tank)
	own := p.Played(catalog.Weapon, p.Find(catalog.Unit, "BRUTE").Section.Value("Weapon1"))
	if id, _ := own.WeaponID(); own.Name == "GUN" || id != 3 {
		t.Errorf("its weapon is %s, with ID %d", own.Name, id)
	}
	if got := p.Find(catalog.Unit, "BRUTE").Section.Value("Corpse"); got != "BRUTE_dead" {
		t.Errorf("its corpse is %s", got)
	}
}

func TestCloneOfABuilderBuildsTheSame(t *testing.T) {
	w := newWorld(t, "mod.ufo", "a.ufo", testkit.UFO(addOn("ANT", "a", 1)...))
	r := w.run(mod.Clone{Unit: "LAB", Name: "SHOP"}.Draft)
	wantSaid(t, r.Notes, "nobody can build SHOP")
	menu := w.played().Menus().Of("SHOP")
	if products := menu.Products(); len(products) != 2 || products[0].Name != "TANK" || products[1].Name != "ANT" || menu.Listed() != 3 {
		t.Errorf("it builds %v, and lists %d", products, menu.Listed())
	}
}

func TestBadRequestsChangeNothing(t *testing.T) {
	w := newWorld(t, "mod", "a.ufo", testkit.UFO("scripts/STRAY.cob", "other", "weapons/broken.tdf", "[X]{[DAMAGE]{LAB=1;}"))
	for want, operation := range map[string]change.Operation{
		"no unit is called": mod.Clone{Unit: "nobody", Name: "x"}.Draft,
		"already a unit":    mod.Clone{Unit: "tank", Name: "lab"}.Draft,
		"use letters":       mod.Clone{Unit: "tank", Name: "../x"}.Draft,
		"too long":          mod.Clone{Unit: "tank", Name: strings.Repeat("x", 16)}.Draft,
		"is no builder":     mod.Clone{Unit: "tank", Name: "x", Builders: []string{"tank"}}.Draft,
		"replace scripts/":  mod.Clone{Unit: "tank", Name: "stray"}.Draft,
		"STRAY.cob in a":    mod.Rename{Unit: "tank", Name: "stray"}.Draft,
		"mend that first":   mod.Rename{Unit: "lab", Name: "shop"}.Draft,
		"only one if":       mod.Port{Units: []string{"a", "b"}, Name: "c"}.Draft,
		"missing.ufo":       mod.Merge{Sources: []string{filepath.Join(t.TempDir(), "missing.ufo")}}.Draft,
		"weapons/broken.td": mod.Merge{Sources: []string{filepath.Join(w.Spec.Path, "a.ufo")}}.Draft,
	} {
		_, err := w.try(operation)
		testkit.WantError(t, err, want)
	}
	if found := testkit.Must(filepath.Glob(filepath.Join(filepath.Dir(w.Path), "*"))); len(found) > 0 {
		t.Errorf("%v was written", found)
	}
}

func TestRenameFollowsEveryReference(t *testing.T) {
	w := newWorld(t, "mod", "zmap.ufo", testkit.UFO("maps/m.ota", "[GlobalHeader]{KillUnitType=TANK, 2;[Schema 0]{[features]{[f]{Featurename=TANK_heap;}}}}"))
	_, err := w.try(mod.Rename{Unit: "tank", Name: "T2"}.Draft)
	testkit.WantError(t, err, "only letters")
	w.run(mod.Rename{Unit: "tank", Name: "PANZER"}.Draft)
	p := w.played()
	p.wantPortrait("PANZER", tank)
	p.wantPortrait("TANK", "absent")
	p.wantText("weapons/base.tdf", "// caf\xe9\r\n", "PANZER=50;")
	p.wantText("ai/default.txt", "Weight PANZER 2\r\n")
	p.wantText("maps/m.ota", "KillUnitType=PANZER, 2;", "Featurename=PANZER_heap;")
	p.wantText("gamedata/sidedata.tdf", "canbuild1=PANZER;")

	// A unit of the mod's own leaves nothing behind.
	w.run(mod.Rename{Unit: "panzer", Name: "BRUTE"}.Draft)
	p = w.played()
	p.wantPortrait("BRUTE", tank)
	for path, content := range testkit.Contents(p.FS) {
		if strings.Contains(path+content, "PANZER") {
			t.Errorf("%s still has the old name", path)
		}
	}
}

func TestRemoveFollowsEveryReference(t *testing.T) {
	w := newWorld(t, "mod")
	testkit.Write(w.Path, slices.Concat(addOn("ANT", "a", 1), unit("BEE", "b", "Corpse=wreck;"))...)
	w.run(mod.Remove{Units: []string{"ant", "tank"}}.Draft)
	p := w.played()
	p.wantPortrait("ANT", "absent")
	p.wantPortrait("TANK", "absent")
	p.wantPortrait("BEE", "script b, picture b, texture b, metal 1")
	for _, name := range []string{"ANT", "TANK"} {
		for _, o := range testkit.Must(p.Occurrences(t.Context(), catalog.Unit, name)).List {
			if o.Form == catalog.InText || o.File.Source.Mod {
				t.Errorf("%s still names %s", o.File.Path(), name)
			}
		}
	}
	if p.Find(catalog.Weapon, "BLASTER") != nil || p.text("objects3d/ANT.3do") != "" || p.Played(catalog.Weapon, "GUN") == nil {
		t.Error("the mod's unused weapon and model should go, and the game's stay")
	}
	if menu := p.Menus().Of("LAB"); len(menu.Products()) != 0 || len(menu.List) != 1 || menu.List[0].Name != "LAB" {
		t.Errorf("LAB lists %v", menu.List)
	}
	p.wantText("ai/default.txt", "Limit LAB 1\r\n")
}

// otherEngine is an install with Mayhem's folders, whose units are unlike the base game's of the same names.
func otherEngine(t *testing.T) string {
	compiled := bos.Compile(bos.Source{Name: "ant.bos", Text: "piece base; Create() { var n; n = get 71; }"}, bos.Options{})
	files := slices.Concat(
		unit("LAB", "L", "Builder=1;"), unit("TANK", "T", "Weapon1=GUN;Corpse=TANK_dead;")[:10], unit("ANT", "a", "Weapon1=BIG;SoundCategory=BUG;MovementClass=LEGS;MaxSlope=3;"),
		[]string{
			"scripts/ANT.cob", string(testkit.Must(cob.Encode(compiled.Script))),
			"guis/LAB1.gui", page("TANK", "ANT"), "anims/LAB1.gaf", sprites("ANT", "a"), "anims/commongui.gaf", sprites("TANK", "B"),
			"weapons/all.tdf", weapon("GUN", 1, 77, "") + weapon("OTHER", 7, 1, "") + strings.Replace(weapon("BIG", 3000, 9, ""), "ID", "explosiongaf=fx;explosionart=big;ID", 1),
			"anims/fx.gaf", sprites("big", "x", "other", "y"), "features/all/f.tdf", "[TANK_dead]{object=TANK;metal=5;}\n[tree]{}",
			"gamedata/sound.tdf", "[BUG]{select1=chirp;}\n[COW]{select1=moo;}", "sounds/chirp.wav", "chirp", "sounds/moo.wav", "moo",
			"gamedata/moveinfo.tdf", "[CLASS0]{Name=LEGS;FootprintX=3;}",
		})
	folders := strings.NewReplacer("units/", "unitsM/", "weapons/", "WeaponM/", "guis/", "guiM/", "unitpics/", "unitpicM/")
	for i := 0; i < len(files); i += 2 {
		files[i] = folders.Replace(files[i])
	}
	return testkit.Folder(t, "mayhem.gp3", testkit.UFO(files...))
}

func TestPortBringsOnlyWhatIsLacking(t *testing.T) {
	w := newWorld(t, "mod.ufo")
	port := mod.Port{From: specOf(otherEngine(t)), Units: []string{"ant"}}
	r := w.run(port.Draft)
	want := "anims/ant_gadget.gaf anims/fx.gaf download/ant.tdf gamedata/sound.tdf objects3d/ant.3do scripts/ant.cob sounds/chirp.wav textures/ant.gaf unitpics/ant.pcx units/ant.fbi weapons/ant.tdf"
	if got := paths(r); got != want {
		t.Errorf("it writes %s", got)
	}
	wantSaid(t, r.Warnings, "needs a patched engine")
	p := w.played()
	if id, _ := p.Played(catalog.Weapon, "BIG").WeaponID(); id != 3 || len(p.All(catalog.Weapon)) != 3 {
		t.Errorf("BIG has ID %d, among %d weapons", id, len(p.All(catalog.Weapon)))
	}
	if fx := p.text("anims/fx.gaf"); colourOf(fx, "big") != "x" || colourOf(fx, "other") != "lacking" {
		t.Error("only the explosion that it needs should come")
	}
	if got := strings.Join(strings.Fields(p.text("gamedata/sound.tdf")), ""); got != "[TANK]{}[BUG]{select1=chirp;}" {
		t.Errorf("the sound classes are %s", got)
	}
	if ant := p.Find(catalog.Unit, "ANT").Section; ant.Value("MovementClass")+ant.Value("MaxSlope") != "" || ant.Value("FootprintX") != "3" {
		t.Errorf("it moves by %v", ant.Fields)
	}
	if !strings.HasSuffix(p.portrait("ANT"), "picture a, texture a, damage 9, button a on lab") {
		t.Errorf("it has %s", p.portrait("ANT"))
	}
	w.wantNoChange(port.Draft)
}

func TestPortChangesNothingThatTheTargetHas(t *testing.T) {
	w := newWorld(t, "mod")
	port := mod.Port{From: specOf(otherEngine(t)), Units: []string{"tank", "lab"}}
	r := w.run(port.Draft)
	for _, c := range r.Changes {
		if c.Overrides != "" {
			t.Errorf("%s is replaced", c.Path)
		}
	}
	wantSaid(t, r.Notes, "empty buttons for the units that are not there: ANT")
	p := w.played()
	p.wantPortrait("TANK", tank)
	p.wantPortrait("TANK2", "script T, picture T, texture T, metal 5, damage 77, button B on lab2")
	w.wantNoChange(port.Draft)
}

// army returns units that have only a file, from triples of a name, a side and more keys.
func army(triples ...string) (files []string) {
	for i := 0; i < len(triples); i += 3 {
		files = append(files, "units/"+triples[i]+".fbi", unitText(triples[i], "Side="+triples[i+1]+";ObjectName=TANK;"+triples[i+2]))
	}
	return files
}

func TestPortSpeaksTheTargetsCategories(t *testing.T) {
	const flies, drives = "BMcode=1;CanFly=1;", "BMcode=1;"
	w := newWorld(t, "mod", "rev31.gp3", testkit.UFO(army(
		"HAWK", "ARM", flies+"Category=VTOL L1;wpri_BadTargetCategory=NOTAIR;", "KITE", "ARM", flies+"Category=VTOL;",
		"JEEP", "ARM", drives+"Category=NOTAIR L1;NoChaseCategory=VTOL;", "VAN", "ARM", drives+"Category=NOTAIR;wsec_BadTargetCategory=L1;",
		"FORT", "ARM", "Category=NOTAIR;", "WALL", "ARM", "Category=NOTAIR L1;", "MINE", "ARM", "Category=NOTAIR;")...))
	from := testkit.Folder(t, "totala1.hpi", testkit.UFO(army(
		"BOMBER", "ARM", flies+"Category=AIR MOBILE NOTAIR;NoChaseCategory=MOBILE;wpri_BadTargetCategory=GROUND;wsec_BadTargetCategory=HERO;wspe_BadTargetCategory=ALL;",
		"JET", "ARM", flies+"Category=AIR MOBILE HERO;", "CAR", "ARM", drives+"Category=GROUND MOBILE;NoChaseCategory=AIR;",
		"TOWER", "ARM", "Category=GROUND HERO;", "SHED", "ARM", "Category=GROUND;")...))
	port := mod.Port{From: specOf(from), Units: []string{"bomber", "car"}}
	w.run(port.Draft)
	p := w.played()
	for name, want := range map[string]string{"BOMBER": "VTOL AIR MOBILE|NOTAIR||ALL|VTOL", "CAR": "NOTAIR GROUND MOBILE||||VTOL"} {
		s := p.Find(catalog.Unit, name).Section
		got := s.Value("Category")
		for _, key := range game.TargetingKeys {
			got += "|" + s.Value(key.Name)
		}
		if got != want {
			t.Errorf("%s has %s, want %s", name, got, want)
		}
	}
	w.wantNoChange(port.Draft)
}

func TestACloneIsRevivedAsItself(t *testing.T) {
	w := newWorld(t, "mod", "necro.ufo", testkit.UFO(army("NECRO", "CORE", "CanResurrect=1;")...))
	w.run(mod.Clone{Unit: "tank", Name: "TWIN"}.Draft)
	p := w.played()
	p.wantText("units/TWIN.fbi", "Weapon1=GUN;", "Corpse=TWIN_dead;")
	if p.Find(catalog.Feature, "TWIN_dead") == nil {
		t.Error("it has no corpse")
	}
}

func TestABuilderGetsUnitsOfItsOwnSide(t *testing.T) {
	const builds = "Builder=1;WorkerTime=90;"
	labs := append(army("ARMLAB", "ARM", builds, "CORLAB", "CORE", builds), "guis/ARMLAB1.gui", page(), "guis/CORLAB1.gui", page())
	w := newWorld(t, "mod", "rev31.gp3", testkit.UFO(labs...))
	from := specOf(testkit.Folder(t, "totala1.hpi", testkit.UFO(slices.Concat(labs, []string{"download/a.tdf", entry("ARMLAB", 2, 1, "A2")},
		army("A1", "ARM", "Category=ARM TANK;", "C1", "CORE", "", "A2", "ARM", "", "C2", "CORE", "", "A3", "ARM", ""))...)))
	w.run(mod.Port{From: from, Units: []string{"a1", "c1"}, Builders: []string{"corlab", "armlab"}}.Draft)
	w.run(mod.Port{From: from, Units: []string{"a2", "c2"}, Builders: []string{"corlab"}}.Draft)
	turncoat := mod.Port{From: from, Units: []string{"a3"}, Builders: []string{"corlab"}}
	w.run(turncoat.Draft)
	w.wantNoChange(turncoat.Draft)
	w.run(mod.Clone{Unit: "a1", Name: "TWIN", Builders: []string{"corlab"}}.Draft)
	p := w.played()
	for name, want := range map[string]string{"A1": "ARM ARMLAB", "C1": "CORE CORLAB", "A2": "ARM ARMLAB", "C2": "CORE CORLAB", "A3": "CORE CORLAB", "TWIN": "CORE CORLAB"} {
		got := p.Find(catalog.Unit, name).Section.Value("Side")
		for _, offer := range p.OffersOf(name) {
			got += " " + offer.Builder
		}
		if got != want {
			t.Errorf("%s has %s, want %s", name, got, want)
		}
	}
	p.wantText("units/TWIN.fbi", "Category=CORE TANK;")
	_, err := w.try(mod.Clone{Unit: "a1", Name: "BOTH", Builders: []string{"armlab", "corlab"}}.Draft)
	testkit.WantError(t, err, "CORLAB is of the side CORE")
}

func TestKingdomsUnitsCloneAndRename(t *testing.T) {
	t.Parallel()
	game := testkit.Folder(t, "data.hpi", string(testkit.Pack(hpi.Defaults(hpi.V2),
		"units/keep.fbi", "[UNITINFO]\n{\nunitname=KEEP;\n}\n", "units/inn.fbi", "[UNITINFO]\n{\nunitname=INN;\n}\n",
		"units/arch.fbi", "[UNITINFO]\n{\nunitname=ARCH;\nobjectname=arch;\n}\n[WEAPON1]\n{\nrange=5;\n}\n",
		"scripts/arch.cob", "script", "anims/buildpic/arch.jpg", "picture", "canbuild/keep/arch.tdf", "[Menu]\n{\nPriority=3;\n}\n")))
	w := world{t, change.Target{Path: filepath.Join(t.TempDir(), "mod.ufo"), Spec: specOf(game)}}
	if got := paths(w.run(mod.Clone{Unit: "arch", Name: "BOW", Builders: []string{"inn"}}.Draft)); got != "anims/buildpic/bow.jpg canbuild/inn/bow.tdf scripts/bow.cob units/bow.fbi" {
		t.Errorf("cloning writes %s", got)
	}
	w.run(mod.Rename{Unit: "arch", Name: "SLING"}.Draft)
	p := w.played()
	if products := p.Menus().Of("KEEP").Products(); len(products) != 1 || products[0].Name != "SLING" || p.Find(catalog.Weapon, "BOW.WEAPON1") == nil {
		t.Errorf("KEEP builds %v", products)
	}
}

func TestACloneKeepsTheModelOfAnEmptyObjectName(t *testing.T) {
	w := newWorld(t, "mod", "a.ufo", testkit.UFO(unit("ANT", "a", "ObjectName=;")...))
	w.run(mod.Clone{Unit: "ant", Name: "BEE"}.Draft)
	w.played().wantText("units/BEE.fbi", "ObjectName=ANT;")
}

func TestRemoveTakesAModelFromItsSubfolder(t *testing.T) {
	w := newWorld(t, "mod")
	testkit.Write(w.Path, "units/BEE.fbi", `[UNITINFO]{UnitName=BEE;ObjectName=bugs\wing;}`, "objects3d/bugs/wing.3do", model("TANK"), "objects3d/wing.3do", model("TANK"))
	w.run(mod.Remove{Units: []string{"bee"}}.Draft)
	if p := w.played(); p.text("objects3d/bugs/wing.3do") != "" || p.text("objects3d/wing.3do") == "" {
		t.Error("its own model should go, and the namesake stay")
	}
}

func TestRemoveKeepsWhatAnUnreadableFileMayUse(t *testing.T) {
	w := newWorld(t, "mod")
	testkit.Write(w.Path, append(addOn("ANT", "a", 1), "units/BEE.fbi", "[UNITINFO]{UnitName=BEE;Weapon1=BLASTER;Corpse=wreck;")...)
	r := w.run(mod.Remove{Units: []string{"ant"}}.Draft)
	wantSaid(t, r.Notes, "a file that cannot be read may use them")
	p := w.played()
	p.wantPortrait("ANT", "absent")
	if p.Find(catalog.Weapon, "BLASTER") == nil || p.Find(catalog.Feature, "wreck") == nil || p.text("objects3d/ANT.3do") == "" {
		t.Errorf("its weapon, corpse and model should stay, and it writes %s", paths(r))
	}
}

func TestRemoveKeepsWhatTheInstallHasToo(t *testing.T) {
	w := newWorld(t, "mod", "z.ufo", testkit.UFO(
		"weapons/new.tdf", weapon("BLASTER", 100, 9, ""), "features/z/old.tdf", "[wreck]{object=TANK;metal=9;}", "objects3d/ANT.3do", model("TANK")))
	testkit.Write(w.Path, addOn("ANT", "a", 1)...)
	w.run(mod.Remove{Units: []string{"ant"}}.Draft)
	p := w.played()
	p.wantPortrait("ANT", "absent")
	p.wantText("weapons/new.tdf", "[BLASTER]", "default=1;")
	p.wantText("features/all/new.tdf", "[wreck]")
	p.wantText("objects3d/ANT.3do", model("ANT"))
}

func TestRenameKeepsTheModelOfAUnitInAFileOfAnotherName(t *testing.T) {
	w := newWorld(t, "mod", "a.ufo", testkit.UFO("objects3d/ANT.3do", model("ANT")))
	testkit.Write(w.Path, "units/other.fbi", unitText("ANT", ""))
	w.run(mod.Rename{Unit: "ant", Name: "BEE"}.Draft)
	w.played().wantText("units/other.fbi", "UnitName=BEE;", "ObjectName=ANT;")
}

func TestRemoveGivesItsReasonsInOneOrder(t *testing.T) {
	w := newWorld(t, "mod")
	for range 10 {
		testkit.Write(w.Path, "units/ANT.fbi", unitText("ANT", "Weapon1=A;Weapon2=B;Weapon3=C;ExplodeAs=D;"),
			"weapons/ant.tdf", "[A]{ID=101;}\n[B]{ID=102;}\n[C]{ID=103;}\n[D]{ID=104;}\n")
		r := w.run(mod.Remove{Units: []string{"ant"}}.Draft)
		const want = "nothing else uses A; nothing else uses B; nothing else uses C; nothing else uses D"
		if got := r.Changes[len(r.Changes)-1].Reason; got != want {
			t.Fatalf("got %q", got)
		}
	}
}

func TestRenameTakesTheModsFilesAlong(t *testing.T) {
	w := newWorld(t, "mod")
	testkit.Write(w.Path, slices.Concat(unit("ANT", "a", "Weapon1=STING;Corpse=ANT_dead;"), unit("ANT_2", "2", "Corpse=ANT_dead;"), []string{
		"units/BEE.fbi", unitText("BEE", "ObjectName=ant.3do;"), "download/ant.tdf", entry("LAB", 2, 1, "ANT"),
		"weapons/ant_guns.tdf", strings.Replace(weapon("STING", 100, 7, ""), "ID", "soundstart=ant_sting;explosiongaf=ant_fx;explosionart=x;ID", 1),
		"sounds/ant_sting.wav", "sting", "anims/ant_fx.gaf", sprites("x", "x"), "objects3d/antler.3do", model("ANT"),
		"features/corpses/Ant_dead.tdf", "[ANT_dead]{object=ant_dead;metal=3;}", "objects3d/ant_dead.3do", model("ANT"),
		"scripts/ant.bos", "// source", "scripts/bee.bos", "#include \"Ant.bos\"\r\n#include \"giant.bos\"", "docs/ant.txt", "story",
	})...)
	before := w.played()
	ant, bee, second := before.portrait("ANT"), before.portrait("BEE"), before.portrait("ANT_2")
	r := w.run(mod.Rename{Unit: "ant", Name: "WASP"}.Draft)
	p := w.played()
	p.wantPortrait("WASP", ant)
	p.wantPortrait("BEE", bee)
	p.wantPortrait("ANT_2", second)
	p.wantText("weapons/WASP_guns.tdf", "soundstart=WASP_sting;explosiongaf=WASP_fx;")
	p.wantText("features/corpses/WASP_dead.tdf", "[WASP_dead]{object=WASP_dead;")
	p.wantText("scripts/bee.bos", "#include \"WASP.bos\"\r\n#include \"giant.bos\"")
	var left []string
	for path := range testkit.Contents(p.FS) {
		if base := strings.ToLower(filepath.Base(path)); strings.HasPrefix(base, "ant") && !strings.HasPrefix(base, "ant_2") {
			left = append(left, path)
		}
	}
	if slices.Sort(left); strings.Join(left, " ") != "docs/ant.txt objects3d/antler.3do" {
		t.Errorf("%v are left", left)
	}
	wantSaid(t, r.Notes, "docs/ant.txt keeps its name")
}

func TestRenameLeavesAFileWhoseNameMatters(t *testing.T) {
	w := newWorld(t, "mod", "z.ufo", testkit.UFO(
		"units/BEE.fbi", unitText("BEE", "ObjectName=ANT;"), "download/bee.tdf", entry("LAB", 2, 1, "BEE"), "objects3d/WASP_dead.3do", model("TANK"),
		"features/ant.tdf", "[old]{}", "scripts/ant.bos", "#include \"absent.h\""))
	testkit.Write(w.Path, append(unit("ANT", "a", ""), "download/ant.tdf", entry("LAB", 2, 1, "ANT"), "weapons/ant.tdf", weapon("STING", 2, 1, ""),
		"objects3d/ANT_dead.3do", model("ANT"), "features/ant.tdf", "[new]{}")...)
	r := w.run(mod.Rename{Unit: "ant", Name: "WASP"}.Draft)
	wantSaid(t, r.Notes, "objects3d/ANT.3do keeps its name, since units/BEE.fbi in z.ufo uses it")
	wantSaid(t, r.Notes, "ANT_dead.3do keeps its name, since there is a file called objects3d/WASP_dead.3do")
	wantSaid(t, r.Notes, "decides between it and download/bee.tdf")
	wantSaid(t, r.Notes, "decides between it and weapons/base.tdf")
	p := w.played()
	p.wantText("units/WASP.fbi", "ObjectName=ANT;")
	p.wantText("features/WASP.tdf", "[new]")
	if p.Find(catalog.Feature, "old") != nil || p.text("scripts/WASP.bos") != "" {
		t.Errorf("the install's feature should stay hidden, and its source stay out; it writes %s", paths(r))
	}
}

func TestPortMapsASoundClassThatItCannotAdd(t *testing.T) {
	const flies = "BMcode=1;CanFly=1;"
	w := newWorld(t, "mod.ufo", "rev31.gp3", testkit.UFO(append(army("HAWK", "ARM", flies+"SoundCategory=JET;", "JEEP", "ARM", "BMcode=1;SoundCategory=CAR;"),
		"gamedata/sound.tdf", "[TANK]{cant1=no;}[CAR]{cant1=no;}[JET]{}[BIRD]{select1=Chirp;}")...))
	from := testkit.Folder(t, "totala1.hpi", testkit.UFO(append(
		army("BAT", "ARM", flies+"SoundCategory=SQUEAK;", "ANT", "ARM", flies+"SoundCategory=BUG;", "VAN", "ARM", flies+"SoundCategory=CAR;",
			"RAT", "ARM", "BMcode=1;SoundCategory=SQUEAK;"),
		"gamedata/sound.tdf", "[SQUEAK]{select1=eek;cant1=no;}[BUG]{select1=chirp;}[CAR]{}", "sounds/eek.wav", "eek")...))
	port := mod.Port{From: specOf(from), Units: []string{"bat", "ant", "van", "rat"}}
	workspace := w
	workspace.Path, workspace.OnTop = filepath.Join(t.TempDir(), "work"), true
	for _, w := range []world{w, workspace} {
		r := w.run(port.Draft)
		if got := paths(r); got != "units/ant.fbi units/bat.fbi units/rat.fbi units/van.fbi" {
			t.Errorf("it writes %s", got)
		}
		wantSaid(t, r.Notes, "BAT takes the target's sound class JET, which similar units such as HAWK have; the target lacks SQUEAK")
		wantSaid(t, r.Notes, "BIRD, which also plays chirp; the target lacks BUG, and the mod cannot add it, as gamedata/sound.tdf in rev31.gp3 wins")
		for name, class := range map[string]string{"BAT": "JET", "ANT": "BIRD", "VAN": "CAR", "RAT": "CAR"} {
			w.played().wantText("units/"+name+".fbi", "SoundCategory="+class+";")
		}
		w.wantNoChange(port.Draft)
	}
}
