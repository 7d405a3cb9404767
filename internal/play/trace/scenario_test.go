// Package trace holds the simulation to what units did in the real game, tick by tick.
//
// A trace has the place, attitude, health and pieces of each unit in a mission of our own. To record one, the
// driver stops the game's clock and plays it step by step, with a seed at which its random numbers stick. The
// simulation must be within a pixel, a degree of heading and two of tilt, with the same health and pieces.
// Ships under way, hovercraft, building and the choice of targets have no traces.
package trace

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

// scenario is a mission whose units are watched from firstTick to lastTick, at every step.
type scenario struct {
	actors         []actor
	lastTick, step int
}

// actor is a unit of a mission. It takes up its order in orderTick.
type actor struct {
	unit          string
	side          int
	x, z, degrees int
	order         sim.OrderKind
	goalX, goalZ  int
	// enemy is the type that it attacks, with the order Advance.
	enemy string
}

const firstTick, orderTick = 85, 91

func stands(unit string, side, x, z int) actor {
	return actor{unit: unit, side: side, x: x, z: z, degrees: 180}
}

func moves(unit string, x, z, degrees, goalX, goalZ int) actor {
	return actor{unit: unit, x: x, z: z, degrees: degrees, order: sim.Move, goalX: goalX, goalZ: goalZ}
}

func attacks(unit string, side, x, z int, enemy string) actor {
	return actor{unit: unit, side: side, x: x, z: z, degrees: 270, order: sim.Advance, enemy: enemy}
}

// bystander keeps the mission from being won.
var bystander = stands("TPOST", 1, 2992, 2800)

var scenarios = map[string]scenario{
	"scripts": {lastTick: 220, step: 1, actors: []actor{stands("TPUPPET", 0, 400, 400), moves("TWALKER", 600, 400, 180, 640, 480), bystander}},
	"driving": {lastTick: 700, step: 5, actors: []actor{
		moves("TTANK", 400, 400, 270, 1000, 400), moves("TTANK", 400, 700, 90, 900, 900), moves("TWALKER", 400, 1100, 0, 800, 1300), bystander,
	}},
	"slopes": {lastTick: 800, step: 5, actors: []actor{
		moves("TTANK", 400, 2200, 180, 400, 2800), moves("TTANK", 700, 2800, 0, 1000, 2200), moves("TWALKER", 1300, 2200, 180, 1300, 2800), bystander,
	}},
	"steady fire": {lastTick: 700, step: 1, actors: []actor{attacks("TTANK", 0, 400, 400, "TPOST"), stands("TPOST", 1, 800, 480)}},
	"flying": {lastTick: 900, step: 5, actors: []actor{
		moves("TFIGHTER", 400, 400, 0, 1900, 700), moves("TBOMBER", 400, 1200, 90, 1500, 2850), moves("TGUNSHIP", 400, 1900, 270, 600, 2800), bystander,
	}},
	"no room to land": {lastTick: 700, step: 5, actors: []actor{
		moves("TGUNSHIP", 2000, 400, 270, 2800, 400), moves("TFIGHTER", 400, 900, 270, 1008, 1008), stands("TPOST", 0, 1008, 1008), bystander,
	}},
	"patrol":   {lastTick: 900, step: 5, actors: []actor{{unit: "TFIGHTER", x: 800, z: 1000, order: sim.Patrol, goalX: 1800, goalZ: 1400}, bystander}},
	"bombing":  {lastTick: 1500, step: 5, actors: []actor{attacks("TBOMBER", 0, 400, 1200, "TPOST"), stands("TPOST", 1, 1504, 1344)}},
	"strafing": {lastTick: 1000, step: 5, actors: []actor{attacks("TFIGHTER", 0, 400, 1200, "TPOST"), stands("TPOST", 1, 1504, 1344)}},
	"torpedo":  {lastTick: 500, step: 5, actors: []actor{attacks("TSEAPLANE", 0, 1800, 400, "TBOAT"), stands("TBOAT", 1, 2896, 496)}},
	"hovering": {lastTick: 800, step: 5, actors: []actor{attacks("TGUNSHIP", 0, 400, 1200, "TPOST"), stands("TPOST", 1, 1504, 1344)}},
	// Soon after this the drift moves an arrival by a tick, and the fights part.
	"dogfight": {lastTick: 600, step: 5, actors: []actor{
		attacks("TFIGHTER", 0, 1100, 1200, "TGUNSHIP"), attacks("TGUNSHIP", 1, 1800, 1400, "TFIGHTER"),
	}},
}

const (
	// The game finds no routes for a unit that has no class.
	ground   = "BMcode=1; CanMove=1; MovementClass=TRACE; "
	aircraft = "BMcode=1; CanMove=1; CanPatrol=1; CanFly=1; DefaultMissionType=VTOL_Standby; BankScale=1; "
)

// units has the keys that tell the units apart. None fires unasked.
var units = map[string]string{
	"TPOST":     "BMcode=0; YardMap=oooo;",
	"TPUPPET":   "BMcode=0; YardMap=oooo;",
	"TTANK":     ground + "MaxVelocity=1.5; Acceleration=0.04; BrakeRate=0.08; TurnRate=550; Weapon1=TGUN;",
	"TWALKER":   ground + "MaxVelocity=1.2; Acceleration=0.1; BrakeRate=0.2; TurnRate=1000; Upright=1;",
	"TFIGHTER":  aircraft + "MaxVelocity=9; Acceleration=0.3; BrakeRate=5; TurnRate=500; CruiseAlt=110; MoveRate1=3; MoveRate2=6; Weapon1=TMISSILE;",
	"TBOMBER":   aircraft + "MaxVelocity=8; Acceleration=0.1; BrakeRate=0.5; TurnRate=350; CruiseAlt=180; AttackRunLength=120; Weapon1=TBOMB;",
	"TSEAPLANE": aircraft + "MaxVelocity=9; Acceleration=0.2; BrakeRate=6; TurnRate=420; CruiseAlt=80; Weapon1=TTORPEDO;",
	"TBOAT":     "BMcode=1; Floater=1; WaterLine=3; MaxWaterDepth=255; MaxVelocity=1; Acceleration=0.1; BrakeRate=0.1; TurnRate=100;",
	"TGUNSHIP":  aircraft + "MaxVelocity=6; Acceleration=0.15; BrakeRate=4; TurnRate=800; CruiseAlt=60; PitchScale=0.5; HoverAttack=1; Weapon1=TMISSILE;",
}

const weapons = `
[TGUN] { ID=230; range=200; reloadtime=0.7; turret=1; lineofsight=1; weaponvelocity=400; areaofeffect=8; tolerance=6000; [DAMAGE] { default=50; } }
[TMISSILE] { ID=231; range=400; reloadtime=1; selfprop=1; guidance=1; turnrate=20000; weaponvelocity=450; areaofeffect=8; tolerance=9000; [DAMAGE] { default=50; } }
[TTORPEDO] { ID=233; range=400; reloadtime=4; selfprop=1; guidance=1; waterweapon=1; turnrate=4000; weaponvelocity=180; tolerance=8000; [DAMAGE] { default=50; } }
[TBOMB] { ID=232; range=1280; reloadtime=0.2; dropped=1; areaofeffect=96; edgeeffectiveness=1; [DAMAGE] { default=50; } }`

// files returns the scenario's add-on, as pairs of path and content.
func (s scenario) files() []string {
	f := []string{
		"camps/Arm Campaign.tdf", "[HEADER] { campaignside=ARM; } [MISSION0] { missionfile=Trace.ota; missionname=Trace; }",
		"gamedata/moveinfo.tdf", "[CLASS0] { Name=TRACE; FootprintX=2; FootprintZ=2; MaxSlope=20; MaxWaterDepth=12; }",
		"maps/Trace.ota", s.mission(), "maps/Trace.tnt", terrain(), "weapons/trace.tdf", weapons, "objects3d/trace.3do", figure(),
	}
	for _, name := range slices.Sorted(maps.Keys(units)) {
		script := cmp.Or(map[string]string{"TPUPPET": "puppet"}[name], "plain")
		f = append(f, "scripts/"+name+".cob", compile(script), "units/"+name+".fbi", fmt.Sprintf(`[UNITINFO] {
			UnitName=%s; Version=1; Side=ARM; Copyright=%s; ObjectName=trace; MaxDamage=5000; BuildTime=1000; CanAttack=1; ShootMe=1;
			FootprintX=2; FootprintZ=2; MaxSlope=20; SightDistance=400; StandingFireOrder=0; %s }`, name, catalog.Copyright, units[name]))
	}
	return f
}

func compile(name string) string {
	r := bos.Compile(bos.Source{Name: name, Text: string(testkit.Must(os.ReadFile("testdata/" + name + ".bos")))}, bos.Options{})
	testkit.Check(r.Err())
	return string(r.Bytes)
}

func (s scenario) mission() string {
	var placed strings.Builder
	for i, a := range s.actors {
		orders := "w 999"
		switch a.order {
		case sim.Move:
			orders = fmt.Sprintf("w 3,m %d %d", a.goalX, a.goalZ)
		case sim.Patrol:
			orders = fmt.Sprintf("w 3,p %d %d", a.goalX, a.goalZ)
		case sim.Advance:
			orders = "w 3,a " + a.enemy
		}
		fmt.Fprintf(&placed, "[unit%d] { Unitname=%s; Player=%d; XPos=%d; ZPos=%d; Angle=%d; InitialMission=%s; }\n", i, a.unit, a.side+1, a.x, a.z, a.degrees, orders)
	}
	// The camera is far from the units, since the game aims at another point of one that it has drawn.
	return `[GlobalHeader] { missionname=Trace; planet=Green planet; gravity=112; minwindspeed=0; maxwindspeed=0; lineofsight=0; mapping=0;
		maxunits=20; nomovie=1; VictoryTimerRunsOut=36000; DeathTimerRunsOut=36000;
		[Schema 0] { Type=Medium; aiprofile=DEFAULT; [specials] { [special0] { specialwhat=StartPos1; XPos=3000; ZPos=2000; } }
		[units] { ` + placed.String() + "} } }"
}

// terrain is level, but for a ridge across the south and a lake in the north-east.
var terrain = sync.OnceValue(func() string {
	const side, level, sea, ridge = 3072, 40, 20, 156
	return string(sample.TNT(sample.Map{Picture: image.NewPaletted(image.Rect(0, 0, side, side), nil), SeaLevel: sea, Cell: func(x, z int) (uint8, uint16) {
		if x > 150 && z < 60 {
			return 0, tnt.None
		}
		return uint8(level + max(0, min(60-6*(z-ridge), 60+4*(z-ridge)))), tnt.None
	}}))
})

// figure is the model of every unit.
var figure = sync.OnceValue(func() string {
	hull := sample.Box{Name: "hull", Low: [3]int{-14, 0, -14}, High: [3]int{14, 20, 14}}.Piece()
	hull.Parent, hull.Selection = model.None, len(hull.Faces)-1
	m := &model.Model{Pieces: []model.Piece{hull}}
	for _, name := range []string{"turret", "barrel", "lleg", "rleg", "log"} {
		piece := sample.Box{Name: name, High: [3]int{2, 2, 2}}.Piece()
		piece.Offset = model.Vector{0, 10 * model.Unit, 0}
		m.Pieces = append(m.Pieces, piece)
	}
	return string(testkit.Must(model.Encode(m)))
})
