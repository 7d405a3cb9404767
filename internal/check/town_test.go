package check_test

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

// files is the contents of an archive, by path.
type files map[string]string

func (f files) pairs() (list []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		list = append(list, name, f[name])
	}
	return list
}

func (f files) addUnit(name, keys string) {
	for pair := range slices.Chunk(unit(name, fbi(name, keys)), 2) {
		f[pair[0]] = pair[1]
	}
}

var (
	script  = string(bos.Compile(bos.Source{Text: "piece base; AimPrimary() { return 1; } QueryPrimary() {} FirePrimary() {}"}, bos.Options{}).Bytes)
	picture = string(sample.PCX(image.NewPaletted(image.Rect(0, 0, 8, 8), nil), new(pal.Palette)))
	// island is just large enough for any usual screen, with a void at 80, 80.
	island = string(sample.TNT(sample.Map{Picture: image.NewPaletted(image.Rect(0, 0, 1824, 1152), nil), Cell: func(x, y int) (uint8, uint16) {
		if x == 5 && y == 5 {
			return 0, tnt.Void
		}
		return 0, tnt.None
	}}))
)

func sprite(sequence string) string {
	frame := sample.Frame{Image: image.NewPaletted(image.Rect(0, 0, 64, 64), nil)}
	return string(sample.GAF(sample.Sequence{Name: sequence, Frames: []sample.Frame{frame}}))
}

func modelWith(change func(*model.Piece)) string {
	m := testkit.Must(model.Decode([]byte(shape)))
	change(&m.Pieces[0])
	return string(testkit.Must(model.Encode(m)))
}

func page(buttons ...string) string {
	text := strings.Repeat("[G]{[COMMON]{name=HEADER;}}\n", 4)
	for _, name := range buttons {
		text += "[G]{[COMMON]{id=1;name=" + name + ";width=64;height=64;}}\n"
	}
	return text + "[G]{[COMMON]{id=1;name=ARMMOVE;}}"
}

func entry(builder string, menu, button int, unit string) string {
	return fmt.Sprintf("[ENTRY]{UNITMENU=%s;MENU=%d;BUTTON=%d;UNITNAME=%s;}\n", builder, menu, button, unit)
}

const empty = "IGPATCH"

// town is a whole, faultless game: a commander who builds a factory, which builds two units.
func town() files {
	f := files{
		"gamedata/sidedata.tdf": sideData, "gamedata/moveinfo.tdf": "[CLASS0]{Name=TANKSH2;FootprintX=2;FootprintZ=2;}", "gamedata/allsound.tdf": "[a]{}",
		"fonts/console.fnt": string(testkit.Must(fnt.Encode(&fnt.Font{Height: 1, Glyphs: [256]*fnt.Glyph{'a': {Width: 1, Ink: []bool{true}}}}))),
		"guis/armcom1.gui":  page("ARMLAB"), "guis/armlab1.gui": page("ARMPW", empty, empty), "guis/armdl.gui": page(empty, empty, empty, empty, empty, empty),
		"download/armham.tdf": entry("ARMLAB", 2, 1, "ARMHAM"), "anims/armham_gadget.gaf": sprite("ARMHAM"), "anims/fx.gaf": sprite("explode"),
		"weapons/base.tdf": "[BLAST]{ID=1;[DAMAGE]{default=5;}}", "sounds/cannon.wav": string(wav.Encode([]byte{1}, wav.UsualRate)),
	}
	f.addUnit("ARMCOM", "Side=ARM;Builder=1;WorkerTime=300;Commander=1;")
	f.addUnit("ARMLAB", "Side=ARM;Builder=1;WorkerTime=100;")
	f.addUnit("ARMPW", "Side=ARM;")
	f.addUnit("ARMHAM", "Side=ARM;")
	return f
}

// The text files of the add-on.
const (
	tankFile, towerFile = "units/tank.fbi", "units/tower.fbi"
	gunFile, wreckFile  = "weapons/gun.tdf", "features/corpses/tank.tdf"
	offerFile, mapFile  = "download/tank.tdf", "maps/isle.ota"
)

// addOn is a faultless add-on for town: a tank, a tower and a map.
func addOn() files {
	f := files{
		gunFile:   "[GUN]\n{\nID=2;turret=1;ballistic=1;weaponvelocity=300;rendertype=4;\nexplosiongaf=fx;explosionart=explode;soundstart=cannon;\n[DAMAGE]{default=50;ARMCOM=5;}\n}",
		wreckFile: "[tank_dead]{object=tank;metal=50;footprintx=2;}",
		offerFile: entry("ARMLAB", 3, 0, "tank") + entry("ARMCOM", 3, 0, "tower"),
		mapFile: "[GlobalHeader]{numplayers=2;gravity=112;[Schema 0]{Type=Network 1;[specials]{\n" +
			"[s]{specialwhat=StartPos1;XPos=16;ZPos=16;}\n[s]{specialwhat=StartPos2;XPos=200;ZPos=100;}}}}",
		"maps/isle.tnt": island, "anims/tank_gadget.gaf": sprite("TANK"), "anims/tower_gadget.gaf": sprite("tower"),
	}
	f.addUnit("tank", "Side=ARM;\nMaxDamage=900;\nBuildTime=90;\nBMcode=1;CanMove=1;MaxVelocity=1.2;Acceleration=0.2;TurnRate=400;BrakeRate=0.1;\n"+
		"MovementClass=TANKSH2;Weapon1=GUN;ExplodeAs=BLAST;Corpse=tank_dead;")
	f.addUnit("tower", "Side=ARM;FootprintX=2;FootprintZ=2;YardMap=oo oy;")
	return f
}

// A change is one step of a modder's work.
type change func(files)

func swap(name, old, text string) change {
	return func(f files) {
		if !strings.Contains(f[name], old) {
			panic(name + " does not hold " + old)
		}
		f[name] = strings.Replace(f[name], old, text, 1)
	}
}

func put(name, text string) change { return func(f files) { f[name] = text } }

func drop(name string) change { return func(f files) { delete(f, name) } }

func move(from, to string) change { return all(duplicate(from, to), drop(from)) }

func duplicate(from, to string) change { return func(f files) { f[to] = f[from] } }

func cut(name string, keep int) change { return func(f files) { f[name] = f[name][:keep] } }

func all(changes ...change) change {
	return func(f files) {
		for _, c := range changes {
			c(f)
		}
	}
}

var sideData = "[SIDE0]{name=ARM;nameprefix=ARM;commander=ARMCOM;font=console;[" + strings.Join(game.SideAreas, "]{}[") + "]{}}\n[CANBUILD]{[ARMLAB]{canbuild1=ARMPW;}}"
