package demo

import (
	"image"
	"math"

	"github.com/hapi/hapi/asset/sct"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/sample"
)

// The heights of the sections' world, which suit the usual sea level.
const (
	seaFloor = 45
	seaLevel = 75
	plain    = 85
)

// addWorld adds what the map editor needs: sections whose edges fit together, and a deposit and a vent.
func (f files) addWorld() {
	const folder = "sections/island/"
	f[folder+"flat/grass.sct"] = section(func(_, _ float64) float64 { return plain })
	f[folder+"flat/sea.sct"] = section(func(_, _ float64) float64 { return seaFloor })
	f[folder+"hills/hill.sct"] = section(func(x, z float64) float64 { return plain + 70*ease(1-2*math.Hypot(x-0.5, z-0.5)) })
	shore := func(inland float64) float64 { return seaFloor + (plain-seaFloor)*ease(inland) }
	for name, inland := range map[string]func(x, z float64) float64{
		"north": func(_, z float64) float64 { return z },
		"south": func(_, z float64) float64 { return 1 - z },
		"west":  func(x, _ float64) float64 { return x },
		"east":  func(x, _ float64) float64 { return 1 - x },
	} {
		f[folder+"coast/"+name+".sct"] = section(func(x, z float64) float64 { return shore(inland(x, z)) })
	}
	for name, corner := range map[string]image.Point{"northwest": {0, 0}, "northeast": {1, 0}, "southwest": {0, 1}, "southeast": {1, 1}} {
		seaX, seaZ := float64(corner.X), float64(corner.Y)
		f[folder+"coast/cape "+name+".sct"] = section(func(x, z float64) float64 { return shore(1 - math.Hypot(x-1+seaX, z-1+seaZ)) })
		f[folder+"coast/bay "+name+".sct"] = section(func(x, z float64) float64 { return shore(math.Hypot(x-seaX, z-seaZ)) })
	}
	box := image.Rect(-24, -24, 24, 24)
	f["anims/ground.gaf"] = sample.GAF(
		still("ore", box, func(x, y int) uint8 { return ball(steel, float64(x), 1.2*float64(y), 22, 0.35) }),
		still("vent", box, func(x, y int) uint8 {
			if math.Hypot(float64(x), 1.2*float64(y)) < 5 {
				return shade(fire, 0.6)
			}
			return ball(rock, float64(x), 1.2*float64(y), 12, 0.2)
		}))
	f.addText("features/island/ground.tdf", `[Ore]
{
	world=island;
	category=metal;
	description=Metal deposit;
	filename=ground;
	seqname=ore;
	footprintx=3;
	footprintz=3;
	metal=223;
	indestructible=1;
}
[Vent]
{
	world=island;
	category=vents;
	description=Thermal vent;
	filename=ground;
	seqname=vent;
	footprintx=1;
	footprintz=1;
	geothermal=1;
	indestructible=1;
}
`)
}

// ease goes from 0 to 1, and is level at both ends.
func ease(t float64) float64 {
	t = max(0, min(t, 1))
	return t * t * (3 - 2*t)
}

// section draws ground whose height is given for x and z from 0 to 1.
func section(height func(x, z float64) float64) []byte {
	const squares, side = 4, sct.PreviewSize
	at := func(x, y int) float64 { return height(float64(x)/side, float64(y)/side) }
	picture := paint(image.Rect(0, 0, side, side), func(x, y int) uint8 {
		h := at(x, y)
		light := (at(x+1, y+1) - h) / 14
		switch h += 3 * (grain(x, y) - 0.5); {
		case h < seaLevel:
			return shade(water, 0.35+(h-seaFloor)/90)
		case h < plain-3:
			return shade(sand, 0.55+light)
		default:
			return shade(grass, 0.44+light+grain(y, x)/10)
		}
	})
	s := &sct.Section{Version: 3, Width: squares, Height: squares, Preview: picture.Pix}
	s.TileMap, s.Tiles = sample.Tiles(picture)
	for y := 0; y < side; y += tnt.CellSize {
		for x := 0; x < side; x += tnt.CellSize {
			s.Heights = append(s.Heights, uint8(math.Round(at(x, y))))
		}
	}
	return sample.Must(sct.Encode(s))
}
