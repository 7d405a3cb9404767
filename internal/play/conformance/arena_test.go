package conformance

import (
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/winetest"
	"github.com/hapi/hapi/vfs"
)

// One map holds many fights, each in a square of so many pixels with a cliff around it.
const (
	arenaSide, arenasAcross = 1536, 4
	arenaCount              = arenasAcross * arenasAcross
	arenaFloor              = 40
)

func arenaCentre(arena int) image.Point {
	return image.Pt(arena%arenasAcross, arena/arenasAcross).Mul(arenaSide).Add(image.Pt(arenaSide, arenaSide).Div(2))
}

func arenaOf(p fixed.Vector) int {
	return p.X.Floor()/arenaSide + p.Z.Floor()/arenaSide*arenasAcross
}

func mountGame(t *testing.T, dir string) *vfs.FS {
	f := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{}))
	t.Cleanup(func() { _ = f.Close() })
	return f
}

// demoFighters returns the demo's units and some variants of them, as an add-on to the real game.
func demoFighters(t *testing.T) *input {
	dir := t.TempDir()
	testkit.Check(demo.Write(t.Context(), dir))
	from, in := mountGame(t, dir), &input{addon: files{}}
	take := func(path, to string) { in.addon[to] = string(testkit.Must(fs.ReadFile(from, path))) }
	for _, path := range []string{"textures/plates.gaf", "anims/burst.gaf", "objects3d/wreck.3do", "features/island/scenery.tdf", "weapons/basic.tdf", "weapons/twin_cannon.tdf"} {
		take(path, path)
	}
	fighter := func(name, like string, keys ...string) {
		take("objects3d/"+like+".3do", "objects3d/"+like+".3do")
		take("scripts/"+like+".cob", "scripts/"+name+".cob")
		take("units/"+like+".fbi", "units/"+name+".fbi")
		// The game gives no attack order without CanAttack, and no route without a class. This one is retail's.
		set("units/"+name+".fbi", append(keys, "UnitName="+strings.ToUpper(name), "CanAttack=1", "MovementClass=TANKSH2")...)(in)
	}
	for _, name := range []string{"badger", "otter", "sentry"} {
		fighter(name, name)
	}
	fighter("mark", "mole", "MaxDamage=30000", "ShootMe=0")
	fighter("lure", "mole", "MaxDamage=30000")
	fighter("twogun", "otter", "Weapon2=SIDEARM")
	fighter("stiff", "otter", "Weapon1=FIXED")
	fighter("burster", "otter", "Weapon1=TRIPLE")
	gun := func(name, id string, keys ...string) string {
		usual := []string{"ID=" + id, "lineofsight=1", "range=280", "reloadtime=1.5", "weaponvelocity=700", "areaofeffect=8"}
		return section(name, slices.Concat(usual, keys, []string{section("DAMAGE", "default=10")})...)
	}
	all(
		// The retail game's weapons have the demo's numbers.
		swap("weapons/basic.tdf", "ID=1;", "ID=230;"), swap("weapons/basic.tdf", "ID=2;", "ID=231;"), swap("weapons/twin_cannon.tdf", "ID=20;", "ID=232;"),
		put("weapons/variants.tdf", gun("SIDEARM", "233", "tolerance=32000")+gun("FIXED", "234", "tolerance=2000")+
			gun("TRIPLE", "235", "turret=1", "tolerance=6000", "burst=3", "burstrate=0.2")),
	)(in)
	return in
}

func libraryOf(t *testing.T, in *input) *sim.Library {
	dir := testkit.Folder(t, "totala1.hpi", in.addon.packed())
	return sim.NewLibrary(testkit.Must(catalog.Load(t.Context(), mountGame(t, dir))))
}

// combatant is a unit of a mission. Unless foe is empty, it has the order to attack that type.
type combatant struct {
	unit, foe string
	player    int
	// delay is in seconds.
	delay   int
	at      image.Point
	heading fixed.Angle
}

// enterArenas starts a mission with the units. The view stays in a corner, since drawing a unit changes where others aim at it.
func enterArenas(t *testing.T, env []string, fighters *input, units []combatant) *engine.Game {
	var list []string
	for i, c := range units {
		// Without the wait, the computer would take its units over when their foes are dead.
		orders := "w 9999"
		if c.foe != "" {
			orders = "a " + c.foe + "," + orders
		}
		if c.delay > 0 {
			orders = fmt.Sprint("w ", c.delay, ",", orders)
		}
		list = append(list, section("unit"+strconv.Itoa(i), "Unitname="+c.unit, fmt.Sprint("Player=", c.player+1), fmt.Sprint("XPos=", c.at.X),
			fmt.Sprint("ZPos=", c.at.Y), fmt.Sprint("Angle=", int(c.heading)*360/game.FullTurn), "InitialMission="+orders))
	}
	const cells = arenaSide / game.CellSize
	ground := sample.Map{Picture: plain(arenaSide*arenasAcross, arenaSide*arenasAcross), Cell: func(x, z int) (uint8, uint16) {
		if x%cells == 0 || z%cells == 0 {
			return 255, tnt.None
		}
		return arenaFloor, tnt.None
	}}
	view := section("specials", section("special0", "specialwhat=StartPos1", "XPos=0", "ZPos=0"))
	schema := section("Schema 0", "Type=Medium", "aiprofile=DEFAULT", view, section("units", list...))
	in := &input{addon: fighters.addon, beside: files{
		campaignFile: soundAddon()[campaignFile], terrainFile: string(sample.TNT(ground)),
		missionFile: section("GlobalHeader", "missionname=Trial", "gravity=112", "minwindspeed=0", "maxwindspeed=0", "lineofsight=0", "mapping=0", "maxunits=200",
			"nomovie=1", "VictoryTimerRunsOut=36000", "DeathTimerRunsOut=36000", schema),
	}}
	g := start(t, lay(t, winetest.Game(t), in), env)
	testkit.Check(g.EnterMission(t.Context()))
	return g
}
