package launch

// The things that the units of a trial shoot at. They take no damage, and end by themselves.

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/script/bos"
)

const (
	postName = "HAPIPOST"
	buoyName = "HAPIBUOY"
	kiteName = "HAPIKITE"

	targetsArchive = "hapi-targets.ufo"
)

var targetKeys = map[string]string{
	postName: "BMcode=0; YardMap=o; MaxSlope=255;",
	buoyName: "BMcode=1; CanMove=1; Floater=1; WaterLine=6; MinWaterDepth=1; MaxWaterDepth=255; MaxVelocity=0.01; Acceleration=0.01; BrakeRate=0.01; TurnRate=100;",
	kiteName: "BMcode=1; CanMove=1; CanPatrol=1; CanFly=1; CruiseAlt=60; MaxSlope=255; MaxWaterDepth=255; MaxVelocity=1; Acceleration=0.1; BrakeRate=1; TurnRate=900;",
}

const targetScript = `piece base;
Create() { set ARMORED to 1; return (0); }
SweetSpot(piecenum) { piecenum = base; return (0); }
Killed(severity, corpsetype) { corpsetype = 3; return (0); }
`

// targetsFor returns the kinds of target that a unit's weapons need, its first weapon's first.
func targetsFor(c *catalog.Catalog, unit *catalog.Def, atSea bool) (targets []string) {
	for _, name := range weaponsOf(c, unit) {
		target := postName
		switch w := c.Wielded(name).Weapon(); {
		case w.ToAirWeapon:
			target = kiteName
		case atSea:
			target = buoyName
		}
		if !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	return targets
}

func targetAt(name string, at image.Point, seconds int) placed {
	orders := fmt.Sprintf("w %d,d", seconds)
	if name == kiteName {
		const secondsALap = 10
		orders = strings.Repeat(fmt.Sprintf("m %d %d,m %d %d,", at.X+100, at.Y, at.X, at.Y), seconds/secondsALap) + "d"
	}
	return placed{unit: name, player: computer, at: at, orders: orders}
}

func putTargets(ctx context.Context, folder *engine.Folder, v *loadout.Loadout) error {
	const half, height, white = 8 << 16, 16 << 16, 255
	shape, err := model.Encode(&model.Model{Pieces: []model.Piece{{
		Name: "base", Parent: model.None, Selection: model.None,
		Vertices: []model.Vector{{-half, height, -half}, {half, height, -half}, {half, height, half}, {-half, height, half}},
		Faces:    []model.Face{{Corners: []uint16{3, 2, 1, 0}, Color: white, Flags: model.Colored}},
	}}})
	if err != nil {
		return err
	}
	script := bos.Compile(bos.Source{Name: "target.bos", Text: targetScript}, bos.Options{})
	if err := script.Err(); err != nil {
		return err
	}
	profile := v.FS.Profile()
	var files []archive.Versioned
	add := func(path string, data []byte) {
		files = append(files, archive.Versioned{File: tree.FromBytes(path, data)})
	}
	add(game.Models.Path(profile, postName), shape)
	for name, keys := range targetKeys {
		add(game.Scripts.Path(profile, name), script.Bytes)
		add(game.Units.Path(profile, name), fmt.Appendf(nil, "[UNITINFO] { UnitName=%s; ObjectName=%s; Name=Target; Version=1; Side=CORE; Category=ALL TARGET;"+
			" FootprintX=1; FootprintZ=1; MaxDamage=30000; DamageModifier=0; BuildTime=100; BuildCostMetal=1; BuildCostEnergy=1; ShootMe=1; %s Copyright=%s; }",
			name, postName, keys, catalog.Copyright))
	}
	return pack(ctx, folder, v, targetsArchive, files)
}
