package mod_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

// merge merges add-ons, each given as its files, that lie in the game's folder.
func (w *world) merge(addOns ...[]string) (mod.Merge, *change.Result) {
	w.Helper()
	var o mod.Merge
	for i, files := range addOns {
		name := fmt.Sprintf("%c.ufo", 'a'+i)
		testkit.Write(w.Spec.Path, name, testkit.UFO(files...))
		o.Sources = append(o.Sources, filepath.Join(w.Spec.Path, name))
	}
	w.Target = o.Over(w.Context(), w.Target)
	return o, w.run(o.Draft)
}

func TestEveryUnitKeepsWhatIsItsOwn(t *testing.T) {
	w := newWorld(t, "pack.ufo")
	o, r := w.merge(addOn("ANT", "a", 1), addOn("BEE", "b", 2), addOn("ANT", "c", 3), addOn("COW", "d", 1), addOn("ANT", "a", 1))
	p := w.played()
	for name, want := range map[string]string{
		"ANT":  "script a, picture a, texture a, metal 1, damage 1, button a on lab",
		"BEE":  "script b, picture b, texture b, metal 2, damage 2, button b on lab",
		"ANT2": "script c, picture c, texture c, metal 3, damage 3, button c on lab",
		"COW":  "script d, picture d, texture d, metal 1, damage 1, button d on lab",
		"ANT3": "absent",
		"TANK": tank,
	} {
		p.wantPortrait(name, want)
	}
	if weapons, features := len(p.All(catalog.Weapon)), len(p.All(catalog.Feature)); weapons != 2+3 || features != 2+3 {
		t.Errorf("equal things should be stored once, but there are %d weapons and %d features", weapons, features)
	}
	p.wantText("weapons/new.tdf", "// by a\r\n"+weapon("BLASTER", 100, 1, ""))
	wantSaid(t, r.Notes, "ANT → ANT2")
	wantSaid(t, r.Notes, "take these out of the game's folder")
	w.wantNoChange(o.Draft)
}

func TestAPatchOfTheSourcesCountsAsTakenOut(t *testing.T) {
	w := newWorld(t, "pack.ufo")
	testkit.Write(w.Spec.Path, "a.ufo", testkit.UFO(rival("ANT", 100)...), "b.ufo", testkit.UFO(rival("BEE", 100)...))
	patch := w
	patch.Path = filepath.Join(t.TempDir(), "000fixes.ufo")
	patch.fix(new(mod.Fix))
	testkit.Write(w.Spec.Path, "000fixes.ufo", string(testkit.Must(os.ReadFile(patch.Path))))

	_, r := w.merge(rival("ANT", 100), rival("BEE", 100))
	wantSaid(t, r.Notes, "when the pack goes in: 000fixes.ufo, a.ufo, b.ufo")
	p := w.played()
	p.wantPortrait("ANT", armed)
	p.wantPortrait("BEE", armed)
	p.wantPortrait("BEE2", "absent")
}

func TestASourceInstalledUnderAnotherNameCountsAsTakenOut(t *testing.T) {
	w := newWorld(t, "pack.ufo", "ant (1).ufo", testkit.UFO(addOn("ANT", "a", 1)...))
	_, r := w.merge(addOn("ANT", "a", 1))
	wantSaid(t, r.Notes, "when the pack goes in: a.ufo, ant (1).ufo")
	w.played().wantPortrait("ANT", "script a, picture a, texture a, metal 1, damage 1, button a on lab")
}

func TestThePackIsWholeWithoutTheAddOnsThatStay(t *testing.T) {
	t.Parallel()
	common := append(addOn("ANT", "a", 1), "ai/mine.txt", "plan", "gamedata/sound.tdf", "[TANK]{}[BUG]{select1=chirp;}",
		"weapons/base.tdf", weapon("GUN", 1, 11, "")+weapon("FLAK", 2, 5, "TANK=50;"))
	elsewhere := slices.Clone(common)
	elsewhere[slices.Index(common, "download/new.tdf")] = "download/other.tdf"
	for name, stays := range map[string][]string{"the same files": common, "other file names": elsewhere} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "pack.ufo", "stays.ufo", testkit.UFO(slices.Concat(stays, []string{"ai/default.txt", "theirs"})...))
			o, _ := w.merge(slices.Concat(common, []string{"ai/default.txt", "ours"}, unit("BEE", "b", "SoundCategory=BUG;")))
			w.wantNoChange(o.Draft)
			beside := w.played()
			w.Without = append(w.Without, "stays.ufo")
			for _, p := range []played{beside, w.played()} {
				p.wantPortrait("ANT", "script a, picture a, texture a, metal 1, damage 1, button a on lab")
				p.wantPortrait("ANT2", "absent")
				p.wantPortrait("TANK", "script t, picture t, texture t, metal 0, damage 11, button b on lab")
				p.wantText("ai/mine.txt", "plan")
				p.wantText("ai/default.txt", "ours")
				if id, _ := p.Played(catalog.Weapon, "BLASTER").WeaponID(); id != 100 || strings.Count(p.text("gamedata/sound.tdf"), "[BUG]") != 1 {
					t.Errorf("BLASTER has ID %d, and the sound classes are %s", id, p.text("gamedata/sound.tdf"))
				}
			}
		})
	}
}

func TestAMergeThatWouldHoldNothingFails(t *testing.T) {
	w := newWorld(t, "pack.ufo")
	_, err := w.try(mod.Merge{Sources: []string{testkit.Folder(t, "scripts/TANK.cob", "script t", "units/TANK.fbi", unit("TANK", "t", "Weapon1=GUN;Corpse=TANK_dead;SoundCategory=TANK;")[1])}}.Draft)
	testkit.WantError(t, err, "nothing that the game lacks")
}

func TestWhatTheGameReadsAlikeIsStoredOnce(t *testing.T) {
	w := newWorld(t, "pack.ufo")
	gun := func(id int, keys string) []string {
		return []string{"weapons/w.tdf", fmt.Sprintf("[ZAP]{ID=%d;lineofsight=1;%s[DAMAGE]{default=1;}}", id, keys)}
	}
	w.merge(
		append(unit("ANT", "a", "Weapon1=ZAP;UnitNumber=1;Author=me;MaxVelocity=1.5;CanFly=0;"), gun(100, "aimrate=5;")...),
		append(unit("ANT", "a", "Weapon1=ZAP;UnitNumber=2;TEDClass=TANK;MaxVelocity=1.50;"), gun(101, "")...),
		append(unit("ANT", "a", "Weapon1=ZAP;MaxVelocity=1.6;"), gun(102, "")...),
	)
	p := w.played()
	if units, weapons := len(p.All(catalog.Unit)), len(p.All(catalog.Weapon)); units != 2+2 || weapons != 2+1 {
		t.Errorf("there are %d units and %d weapons", units, weapons)
	}
	p.wantText("units/ANT2.fbi", "MaxVelocity=1.6;")
}

func TestARenamedUnitIsHurtAsBefore(t *testing.T) {
	w := newWorld(t, "pack")
	poison := []string{"weapons/poison.tdf", weapon("POISON", 101, 1, "ANT=99;")}
	w.merge(slices.Concat(addOn("ANT", "a", 1), poison), slices.Concat(addOn("ANT", "b", 1), poison))
	if got := w.played().Played(catalog.Weapon, "POISON"); got.Damage("ANT") != 99 || got.Damage("ANT2") != 99 {
		t.Errorf("it does %d and %d", got.Damage("ANT"), got.Damage("ANT2"))
	}
}

func TestChangesToTheBaseGameAddUp(t *testing.T) {
	w := newWorld(t, "pack.ufo")
	_, r := w.merge(
		[]string{"weapons/base.tdf", weapon("GUN", 1, 11, "") + weapon("FLAK", 2, 5, "TANK=50;"), "ai/default.txt", "first", "readme.txt", "first", ".DS_Store", "x"},
		[]string{"weapons/base.tdf", weapon("GUN", 1, 10, "") + weapon("FLAK", 2, 6, "TANK=50;"), "ai/default.txt", "second", "readme.txt", "second"},
		slices.Concat(unit("ANT", "a", "Weapon1=GUN;"), []string{
			"weapons/base.tdf", weapon("GUN", 1, 12, ""), "guis/LAB1.gui", page("TANK", "ANT"), "anims/LAB1.gaf", sprites("TANK", "b", "ANT", "a"),
		}),
		slices.Concat(unit("BEE", "b", "")[:10], []string{"guis/LAB1.gui", page("TANK", "BEE"), "anims/LAB1.gaf", sprites("TANK", "b", "BEE", "e")}),
	)
	p := w.played()
	p.wantPortrait("TANK", "script t, picture t, texture t, metal 0, damage 11, button b on lab")
	p.wantPortrait("ANT", "script a, picture a, texture a, damage 12, button a on lab")
	p.wantPortrait("BEE", "script b, picture b, texture b, button e on lab")
	flak := p.Played(catalog.Weapon, "FLAK")
	if id, _ := flak.WeaponID(); flak.Damage("") != 6 || id != 2 {
		t.Errorf("FLAK does %d, with ID %d", flak.Damage(""), id)
	}
	p.wantText("docs-b/readme.txt", "second")
	wantSaid(t, r.Notes, "ai/default.txt in b.ufo is left out")
}

func TestMergeStopsWhenIDsRunOut(t *testing.T) {
	w := newWorld(t, "pack.ufo")
	var o mod.Merge
	for _, name := range []string{"A", "B"} {
		text := ""
		for id := 10; id < 150; id++ {
			text += weapon(fmt.Sprint(name, id), id, 1, "")
		}
		o.Sources = append(o.Sources, testkit.Folder(t, "weapons/w.tdf", text))
	}
	_, err := w.try(o.Draft)
	testkit.WantError(t, err, "no weapon ID is free", "27 more")
	if _, err := os.Stat(w.Path); err == nil {
		t.Error("the pack was written")
	}
}
