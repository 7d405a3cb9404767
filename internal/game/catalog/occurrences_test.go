package catalog_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// everywhere names the unit PW, the weapon GUN and the feature PW_dead in every place that can, and in some that only seem to.
var everywhere = []string{
	"units/PW.fbi", "// PW \xe9\n" + unitText("pw", "Name=PW;Builder=1;ai_weight=weight PW 0.5;ai_limit=limit Pw 2;Weapon1=GUN;Weapon1=gun;ExplodeAs=GUN;Corpse=PW_dead;"),
	"units/PW2.fbi", unitText("PW2", `ObjectName=PW.3do;SelfDestructAs=GUN`+"\nName=x;"), "units/lab.fbi", unitText("LAB", "Builder=1;"),
	"scripts/pw.cob", "x", "scripts/pw.bos", "x", "unitpics/pw.pcx", "x", "objects3d/pw.3do", "x", "sounds/pw.wav", "x",
	"anims/pw_gadget.gaf", sequences("PW"), "anims/pw1.gaf", sequences("PW2"), "anims/lab1.gaf", sequences("x", "pw"), "anims/fx.gaf", sequences("PW"),
	"guis/pw0.gui", "[G]{}", "guis/pw1.gui", pageText("PW2"), "guis/pw21.gui", pageText(), "guis/lab1.gui", pageText("PW"),
	"download/PW.tdf", entry("LAB", 2, 1, "PW") + entry("PW", 2, 1, "PW2"),
	"gamedata/sidedata.tdf", "[SIDE0]{commander=PW;}[CANBUILD]{[PW]{canbuild1=PW2;}[LAB]{canbuild1=PW;}}",
	"gamedata/meteor.tdf", "[Default]{MeteorWeapon = GUN;}",
	"weapons/w.tdf", "[GUN]{ID=1;name=GUN;[DAMAGE]{default=1;PW=2;PW2=3;}}",
	"ai/default.txt", "// Weight PW 1\r\nWeight PW 2\r\n limit pw 3\r\nWeight PW2 1",
	"camps/useonly/m.tdf", "[PW]{}[PW2]{}",
	"features/a/f.tdf", "[PW_dead]{object=PW;burnweapon=GUN;}[tree]{featuredead=PW_dead;featureburnt=PW_dead;featurereclamate=PW_dead;}",
	"maps/m.tnt", terrainWith("tree", "pw_dead"),
	"maps/m.ota", "[GlobalHeader]{missionname=PW;KillUnitType=PW, 2;BuildUnitType=PW;[Schema 0]{MeteorWeapon=GUN;" +
		"[features]{[f]{Featurename=PW_dead;}}[units]{[u]{Unitname=PW;InitialMission=w 5,b PW 2, a pw,b PW2 1;}}}}",
}

func TestOccurrencesAreAllThatARenameMustChange(t *testing.T) {
	t.Parallel()
	c := loadArchive(t, everywhere...)
	for thing, want := range map[string]string{
		"unit pw": `default.txt ai text, default.txt ai text, lab1.gaf page-button table, lab1.gui built text,
			m.ota refers text letters, m.ota refers text, m.ota refers text, m.ota order text, m.ota order text, m.tdf allowed text,
			pw.3do owned path, pw.bos owned path, pw.cob owned path, PW.fbi owned path, PW.fbi defines text, PW.fbi ai text, PW.fbi ai text,
			pw.pcx owned path, PW.tdf built text, PW.tdf builds text, pw0.gui owned path, pw1.gaf owned path, pw1.gui owned path,
			pw_gadget.gaf owned path, pw_gadget.gaf owned table,
			sidedata.tdf refers text, sidedata.tdf builds text, sidedata.tdf built text, w.tdf damage text`,
		"weapon gun": `f.tdf refers text, m.ota refers text, meteor.tdf refers text, PW.fbi refers text, PW.fbi refers text,
			PW.fbi refers text, PW2.fbi refers text, w.tdf defines text`,
		"feature pw_dead": `f.tdf defines text, f.tdf refers text, f.tdf refers text, f.tdf refers text,
			m.ota refers text, m.tnt refers table, PW.fbi refers text`,
		"model pw": "f.tdf refers text, pw.3do defines path, PW2.fbi refers text",
	} {
		kind, name, _ := strings.Cut(thing, " ")
		found := testkit.Must(c.Occurrences(t.Context(), catalog.Kind(kind), name))
		slices.SortStableFunc(found.List, func(a, b catalog.Occurrence) int {
			return strings.Compare(strings.ToLower(a.File.Name()), strings.ToLower(b.File.Name()))
		})
		var got []string
		for _, o := range found.List {
			text := fmt.Sprint(o.File.Name(), " ", o.Role, " ", o.Form)
			if o.LettersOnly {
				text += " letters"
			}
			got = append(got, text)
			holder := o.File.Path()
			if o.Form == catalog.InText {
				holder = string(testkit.Must(fs.ReadFile(c.FS, holder)))
			}
			if spanned := holder[o.Span.Start:o.Span.End]; o.Form != catalog.InTable && !strings.EqualFold(spanned, name) {
				t.Errorf("%s: the span in %s holds %q", thing, o.File.Path(), spanned)
			}
		}
		if strings.Join(got, ", ") != strings.Join(strings.Fields(want), " ") || len(found.Unread) > 0 {
			t.Errorf("%s: got %s (%v)", thing, strings.Join(got, ", "), found.Unread)
		}
	}
}

func TestOccurrencesNameTheFilesThatTheyCannotRead(t *testing.T) {
	t.Parallel()
	c := loadArchive(t, "weapons/a.tdf", "[A]{[DAMAGE]{PW=1;}", "weapons/b.tdf", "[B", "units/u.fbi", unitText("u", "ai_weight=weight /*\xe9*/ PW 1;"))
	found := testkit.Must(c.Occurrences(t.Context(), catalog.Unit, "PW"))
	testkit.WantError(t, errors.Join(found.Unread...), "weapons/a.tdf", "never closed", "units/u.fbi", "comment")
	if len(found.Unread) != 2 {
		t.Errorf("got %v", found.Unread)
	}
}

func TestCorpusOccurrencesCoverEveryReference(t *testing.T) {
	t.Parallel()
	options := vfs.Options{Profile: testkit.Must(vfs.LoadProfile("mayhem")), With: []vfs.Mod{{Path: testkit.ModSet(t)}}}
	f := testkit.Must(vfs.Mount(t.Context(), "", options))
	defer f.Close()
	c := testkit.Must(catalog.Load(t.Context(), f))
	type place struct {
		file vfs.Layer
		line int
		key  string
	}
	found := map[place]bool{}
	for _, l := range f.List(".", true) {
		for _, o := range testkit.Must(c.OccurrencesIn(l)) {
			found[place{l, o.Line, o.Key}] = true
		}
	}
	keyed := 0
	for _, n := range c.Roots(catalog.Kinds...) {
		for _, ref := range c.Needs(n) {
			if ref.Key == "" {
				continue
			}
			keyed++
			if !found[place{n.File, ref.Line, ref.Key}] {
				t.Errorf("%s:%d: %s has no occurrence", n.File.Path(), ref.Line, ref.Key)
			}
		}
	}
	if keyed < 1000 {
		t.Errorf("only %d references", keyed)
	}
}
