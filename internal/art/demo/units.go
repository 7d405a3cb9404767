package demo

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/game/catalog"
)

type unit struct {
	id, name, role, weapon   string
	metal, health, footprint int
	shape                    []part
	// keys are the further ones, with spaces between them.
	keys string
}

const (
	mobile     = "BMcode=1 CanMove=1 MaxSlope=20 MaxWaterDepth=12 Corpse=Wreck "
	stationary = "BMcode=0 MaxSlope=10 MaxWaterDepth=0 "
	tracked    = mobile + "MaxVelocity=1.5 Acceleration=0.04 BrakeRate=0.08 TurnRate=550"
	walking    = mobile + "Upright=1 MaxVelocity=1.2 Acceleration=0.1 BrakeRate=0.2 TurnRate=1000"
)

var (
	badger = unit{id: "BADGER", name: "Badger", role: "Medium tank", weapon: "CANNON", metal: 180, health: 1200, footprint: 2, shape: tank("blue", 1), keys: tracked}
	base   = []unit{
		badger,
		{
			id: "HERON", name: "Heron", role: "Fighter", weapon: "LASER", metal: 110, health: 260, footprint: 2, shape: heronShape,
			keys: "BMcode=1 CanMove=1 CanFly=1 CruiseAlt=90 MaxVelocity=6 Acceleration=0.2 BrakeRate=3 TurnRate=700",
		},
		{
			id: "MOLE", name: "Mole", role: "Metal extractor", metal: 60, health: 400, footprint: 2, shape: moleShape,
			keys: stationary + "YardMap=oooo ExtractsMetal=0.004 EnergyUse=3 OnOffable=1 ActivateWhenBuilt=1",
		},
		{
			id: "OTTER", name: "Otter", role: "Engineer", weapon: "LASER", metal: 90, health: 500, footprint: 2, shape: otterShape,
			keys: walking + " Builder=1 WorkerTime=120 BuildDistance=60 EnergyMake=20",
		},
		{id: "SENTRY", name: "Sentry", role: "Laser tower", weapon: "LASER", metal: 240, health: 900, footprint: 2, shape: sentryShape, keys: stationary + "YardMap=oooo"},
		{
			id: "WORKS", name: "Works", role: "Vehicle plant", metal: 700, health: 2600, footprint: 5, shape: worksShape,
			keys: stationary + "Builder=1 WorkerTime=240 YardMap=" + strings.Repeat("occco", 5),
		},
	}
	heavyBadger = unit{id: "BADGER", name: "Badger", role: "Heavy tank", weapon: "TWIN_CANNON", metal: 320, health: 2400, footprint: 2, shape: tank("red", 3), keys: tracked}
	ferret      = unit{
		id: "FERRET", name: "Ferret", role: "Scout car", weapon: "POPGUN", metal: 35, health: 120, footprint: 2, shape: ferretShape,
		keys: mobile + "MaxVelocity=3 Acceleration=0.1 BrakeRate=0.15 TurnRate=900",
	}
	stilt = unit{id: "STILT", name: "Stilt", role: "Spotter", metal: 50, health: 150, footprint: 2, shape: stiltShape, keys: walking}

	baseMenus = []menu{
		{file: "otter", builder: "OTTER", products: []string{"MOLE", "SENTRY", "WORKS"}},
		{file: "works", builder: "WORKS", products: []string{"BADGER", "HERON", "OTTER"}},
	}
	scoutMenu = menu{file: "scouts", builder: "WORKS", firstButton: 3, products: []string{"FERRET", "STILT"}}
)

// menu is a download file.
type menu struct {
	file, builder string
	firstButton   int
	products      []string
}

// lines lays keys out as a file has them.
func lines(keys string) string {
	var text strings.Builder
	for key := range strings.FieldsSeq(keys) {
		text.WriteString("\n\t" + key + ";")
	}
	return text.String()
}

func (u unit) fbi() string {
	var weapon string
	if u.weapon != "" {
		weapon = "\n\tWeapon1=" + u.weapon + ";"
	}
	more := fmt.Sprintf("BuildTime=%d FootprintX=%d FootprintZ=%[2]d SightDistance=400 ShootMe=1 %s", 10*u.metal, u.footprint, u.keys)
	return fmt.Sprintf(`[UNITINFO]
{
	UnitName=%s;
	Version=1;
	Side=DEMO;
	Name=%s;
	Description=%s;
	ObjectName=%[1]s;
	BuildCostMetal=%[4]d;
	BuildCostEnergy=%d;
	MaxDamage=%d;
	SoundCategory=MACHINE;%s
	Copyright=%s;%s
}
`, u.id, u.name, u.role, u.metal, 7*u.metal, u.health, weapon, catalog.Copyright, lines(more))
}

func (f files) addUnit(u unit) {
	id := strings.ToLower(u.id)
	f.addText("units/"+id+".fbi", u.fbi())
	f["objects3d/"+id+".3do"] = encodeModel(u.shape, u.footprint)
	f["scripts/"+id+".cob"] = compileScript(id)
}

func (f files) addMenu(m menu) {
	var text strings.Builder
	for i, product := range m.products {
		keys := fmt.Sprintf("UNITMENU=%s MENU=2 BUTTON=%d UNITNAME=%s", m.builder, m.firstButton+i, product)
		fmt.Fprintf(&text, "[MENUENTRY%d]\n{%s\n}\n", i+1, lines(keys))
	}
	f.addText("download/"+m.file+".tdf", text.String())
}

// addButton makes the picture of a unit's build button from its portrait.
func (f files) addButton(id string, portrait *image.Paletted) {
	const side, states = 64, 3
	img := paint(image.Rect(0, 0, side, side), func(x, y int) uint8 {
		return portrait.ColorIndexAt(x*portrait.Rect.Dx()/side, y*portrait.Rect.Dy()/side)
	})
	f["anims/"+id+"_gadget.gaf"] = sample.GAF(sample.Sequence{Name: strings.ToUpper(id), Frames: slices.Repeat([]sample.Frame{{Image: img}}, states)})
}

// The ways in which the demo's weapons shoot.
const (
	shell = "turret=1 ballistic=1 weaponvelocity=260 areaofeffect=32 accuracy=300 tolerance=800 minbarrelangle=-35 rendertype=4 startsmoke=1"
	beam  = "turret=1 lineofsight=1 beamweapon=1 duration=0.07 weaponvelocity=700 areaofeffect=8 tolerance=6000 rendertype=0 color=138 color2=109"
)

func weapon(id int, key, name string, reach, damage int, keys string) string {
	return fmt.Sprintf(`[%s]
{
	ID=%d;
	name=%s;
	range=%d;
	reloadtime=1.5;
	soundstart=shot;
	explosiongaf=burst;
	explosionart=burst;
	[DAMAGE]
	{
		default=%d;
	}%s
}
`, key, id, name, reach, damage, lines(keys))
}
