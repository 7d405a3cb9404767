package demo

import (
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/sample"
)

type unit struct {
	id, name, role, weapon string
	metal, health          int
	shape                  []sample.Box
}

func box(name, texture string, x, y0, y1, z0, z1, taper int) sample.Box {
	return sample.Box{Name: name, Texture: texture, Low: [3]int{-x, y0, z0}, High: [3]int{x, y1, z1}, Taper: taper}
}

func pair(b sample.Box, apart int) []sample.Box {
	left, right := b, b
	left.Name, left.Low[0], left.High[0] = "l"+b.Name, b.Low[0]+apart, b.High[0]+apart
	right.Name, right.Low[0], right.High[0] = "r"+b.Name, b.Low[0]-apart, b.High[0]-apart
	return []sample.Box{left, right}
}

func tank(paint string, barrelsApart int) []sample.Box {
	boxes := []sample.Box{box("hull", "olive", 12, 3, 11, -19, 19, 2), box("turret", paint, 8, 11, 18, -7, 10, 2)}
	return append(append(boxes, pair(box("track", "track", 3, 0, 8, -20, 20, 0), 14)...), pair(box("barrel", "steel", 1, 13, 15, -28, -5, 0), barrelsApart)...)
}

var (
	badger = unit{"BADGER", "Badger", "Medium tank", "CANNON", 180, 1200, tank("blue", 1)}
	base   = []unit{
		badger,
		{"HERON", "Heron", "Fighter", "LASER", 110, 260, []sample.Box{
			box("body", "steel", 3, 0, 6, -24, 18, 1), box("wing", "blue", 24, 2, 4, -3, 9, 1), box("fin", "red", 1, 6, 14, 11, 18, 0), box("canopy", "gold", 2, 6, 8, -15, -7, 1),
		}},
		{"MOLE", "Mole", "Metal extractor", "", 60, 400, []sample.Box{
			box("base", "steel", 16, 0, 6, -16, 16, 3), box("shaft", "gold", 6, 6, 20, -6, 6, 2), box("arm", "blue", 20, 20, 23, -3, 3, 0),
		}},
		{"SENTRY", "Sentry", "Laser tower", "LASER", 240, 900, []sample.Box{
			box("base", "steel", 12, 0, 30, -12, 12, 8), box("head", "red", 7, 30, 39, -8, 8, 1), box("barrel", "steel", 1, 33, 36, -23, -7, 0),
		}},
		{"WORKS", "Works", "Vehicle plant", "", 700, 2600, append([]sample.Box{box("floor", "steel", 30, 0, 3, -30, 30, 1), box("gantry", "gold", 22, 22, 26, -4, 4, 0)},
			pair(box("hall", "blue", 8, 3, 22, -26, 26, 3), 21)...)},
	}
	heavyBadger = unit{"BADGER", "Badger", "Heavy tank", "TWIN_CANNON", 320, 2400, tank("red", 3)}
	ferret      = unit{"FERRET", "Ferret", "Scout car", "POPGUN", 35, 120, append([]sample.Box{box("hull", "gold", 7, 3, 9, -14, 14, 2), box("cab", "steel", 5, 9, 14, -2, 10, 1)},
		pair(box("track", "track", 2, 0, 5, -12, 12, 0), 8)...)}
	stilt = unit{"STILT", "Stilt", "Spotter", "", 50, 150, append([]sample.Box{box("head", "red", 9, 26, 36, -9, 9, 2)}, pair(box("leg", "steel", 2, 0, 26, -2, 2, 0), 6)...)}
)

func (u unit) fbi() string {
	var weapon string
	if u.weapon != "" {
		weapon = "\n\tWeapon1=" + u.weapon + ";"
	}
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
	Copyright=%s;
}
`, u.id, u.name, u.role, u.metal, 7*u.metal, u.health, weapon, catalog.Copyright)
}

func (f files) addUnit(u unit) {
	id := strings.ToLower(u.id)
	f.addText("units/"+id+".fbi", u.fbi())
	f["objects3d/"+id+".3do"] = sample.Model(u.shape...)
	f["scripts/"+id+".cob"] = compileScript(id)
}

func weapon(id int, key, name string, reach, damage int) string {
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
	}
}
`, key, id, name, reach, damage)
}
