package loadout_test

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

func fbi(name, keys string) string {
	return fmt.Sprintf("[UNITINFO]{UnitName=%s;Copyright=%s;BuildTime=9;%s}", name, catalog.Copyright, keys)
}

func shape(piece string) string {
	return string(testkit.Model(sample.Box{Name: piece, High: [3]int{1, 1, 1}}))
}

func cob(text string) string { return string(bos.Compile(bos.Source{Text: text}, bos.Options{}).Bytes) }

var sprite = string(sample.GAF(sample.Sequence{Name: "boom", Frames: []sample.Frame{{Image: image.NewPaletted(image.Rect(0, 0, 1, 1), nil)}}}))

// isle is a slope with two rocks side by side.
var isle = string(sample.TNT(sample.Map{
	Picture: image.NewPaletted(image.Rect(0, 0, 256, 256), nil), Features: []string{"Rock"},
	Cell: func(x, y int) (uint8, uint16) {
		if y == 1 && (x == 1 || x == 2) {
			return 0, 0
		}
		return uint8(10 * x), tnt.None
	},
}))

const header = "[GlobalHeader]{[Schema 0]{Type=Network 1;[specials]{[s]{specialwhat=StartPos1;XPos=100;ZPos=64;}}}}"

// versions holds what each path may hold, a sound version first. They lean on each other in every way that a rule looks at.
var versions = map[string][]string{
	"units/a.fbi": {
		fbi("a", "MaxDamage=9;MaxSlope=30;FootprintX=1;FootprintZ=1;BMcode=1;"), fbi("a", "MaxDamage=9;MaxSlope=2;FootprintX=1;FootprintZ=1;BMcode=1;"),
		fbi("a", "MaxDamage=0;Weapon1=GUN;"), fbi("a", "MaxDamage=9;ObjectName=spare;"), fbi("a", "MaxDamage=9;Corpse=wreck;"), fbi("a", "") + "[",
	},
	"units/b.fbi":         {fbi("b", "MaxDamage=9;Weapon1=GUN;"), fbi("b", "MaxDamage=9;ObjectName=a;"), fbi("b", "MaxDamage=9;ObjectName=gone;"), ""},
	"objects3d/a.3do":     {shape("base"), shape("else"), "damaged", ""},
	"objects3d/b.3do":     {shape("base"), shape("else"), ""},
	"objects3d/spare.3do": {"damaged", shape("else")},
	"scripts/a.cob":       {cob("piece base; F() { sleep 1; }"), cob("piece gone; F() { while (1) {} }"), "damaged"},
	"scripts/b.cob":       {cob("piece base; AimPrimary() { return 0; }"), cob("F() { sleep 1; }")},
	"scripts/b.bos":       {"#include \"n.h\"\nF() { sleep N; }", "F() { sleep 3; }"},
	"scripts/n.h":         {"#define N 1", "#define N 2"},
	"weapons/gun.tdf":     {"[GUN]{ID=1;dropped=1;[DAMAGE]{}}", "[GUN]{ID=1;turret=1;explosiongaf=fx;explosionart=boom;[DAMAGE]{}}", "[OTHER]{ID=1;[DAMAGE]{}}"},
	"weapons/more.tdf":    {"[MORE]{ID=2;[DAMAGE]{}}", "[MORE]{ID=1;[DAMAGE]{}}", "[GUN]{ID=1;turret=1;[DAMAGE]{}}"},
	"anims/fx.gaf":        {sprite, "damaged", ""},
	"features/all.tdf": {
		"[Rock]{footprintx=1;footprintz=1;}[wreck]{object=spare;}", "[Rock]{footprintx=2;footprintz=2;indestructible=1;}", "[wreck]{object=a;}",
	},
	"gamedata/sidedata.tdf":  {"[SIDE0]{name=ARM;commander=a;}", "[SIDE0]{name=ARM;commander=b;}", "[SIDE0]{name=CORE;intgaf=fx;}"},
	"camps/Arm Campaign.tdf": {"[HEADER]{campaignside=ARM;}[MISSION0]{missionfile=m.ota;}", "[HEADER]{}[MISSION0]{missionfile=gone.ota;}", "["},
	"ai/default.txt":         {"limit a 1\nlimit gone 1", "limit b 1\nlimit gone 2", strings.Repeat("long ", 30)},
	"bitmaps/dhelp.pcx":      {"damaged", ""},
	"maps/m.ota":             {header, strings.Replace(header, "XPos=100", "XPos=900", 1)},
	"maps/m.tnt":             {isle, "damaged"},
}

// files is what an archive or a folder holds, by path.
type files map[string]string

func (f files) pairs() (list []string) {
	for _, path := range slices.Sorted(maps.Keys(f)) {
		list = append(list, path, f[path])
	}
	return list
}

func (f files) packed() string { return testkit.UFO(f.pairs()...) }

func soundFiles() files {
	f := files{}
	for path, all := range versions {
		f[path] = all[0]
	}
	return f
}

func at(game string) install.Spec { return install.Spec{}.At(game) }

func opened(t testing.TB, game string, mods ...vfs.Mod) *loadout.Loadout {
	v := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: at(game), Mods: mods}))
	t.Cleanup(v.Close)
	return v
}

func rulesOf(findings []check.Finding) string {
	var rules []string
	for _, f := range findings {
		rules = append(rules, f.Rule)
	}
	slices.Sort(rules)
	return strings.Join(rules, " ")
}
