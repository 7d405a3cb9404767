package demo

import (
	"image"
	"image/color"
	"math"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/codec/wav"
)

// The palette is sixteen ramps, each from dark to light.
const (
	steel = iota + 1
	water
	sand
	grass
	leaf
	fire
	blue
	red
	olive
	sky
	rock
	gold
)

func palette() *pal.Palette {
	var p pal.Palette
	for ramp, c := range [][3]float64{
		{128, 128, 128}, {140, 150, 165}, {30, 100, 170}, {205, 185, 130}, {90, 145, 65}, {35, 110, 55}, {250, 130, 30}, {50, 110, 230},
		{210, 55, 50}, {125, 135, 80}, {125, 170, 220}, {135, 120, 105}, {230, 190, 50}, {130, 80, 170}, {50, 170, 160}, {90, 90, 90},
	} {
		for i := range 16 {
			tone := func(v float64) uint8 { return uint8(min(v*float64(i+1)/9, v+(255-v)*max(0, float64(i-8))/10)) }
			p[16*ramp+i] = color.NRGBA{tone(c[0]), tone(c[1]), tone(c[2]), 0xff}
		}
	}
	return &p
}

// shade picks from a ramp; 0.55 is its pure colour.
func shade(ramp int, light float64) uint8 { return uint8(16*ramp + int(min(15, max(0, 16*light)))) }

// grain is repeatable noise from 0 to 1.
func grain(x, y int) float64 {
	h := (uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77) * 0xc2b2ae3d
	return float64((h^h>>15)*0x27d4eb2f>>24) / 256
}

func paint(bounds image.Rectangle, at func(x, y int) uint8) *image.Paletted {
	img := image.NewPaletted(bounds, nil)
	for i := range img.Pix {
		img.Pix[i] = at(bounds.Min.X+i%img.Stride, bounds.Min.Y+i/img.Stride)
	}
	return img
}

func still(name string, bounds image.Rectangle, at func(x, y int) uint8) sample.Sequence {
	return sample.Sequence{Name: name, Ticks: 10, Frames: []sample.Frame{{Image: paint(bounds, at), Packed: true}}}
}

var textureBounds = image.Rect(0, 0, 32, 32)

func plate(name string, ramp int) sample.Sequence {
	return still(name, textureBounds, func(x, y int) uint8 {
		if x%31 == 0 || y%31 == 0 || y == 15 || x%24 == 4 && y%24 == 4 {
			return shade(ramp, 0.3)
		}
		return shade(ramp, 0.48+grain(x, y)/8)
	})
}

func textures() []byte {
	return sample.GAF(plate("steel", steel), plate("olive", olive), plate("blue", blue), plate("red", red), plate("gold", gold),
		still("track", textureBounds, func(x, y int) uint8 { return shade(steel, 0.1+0.12*float64((x/3)%2)) }))
}

// teamColours has a frame for each of the ten players.
func teamColours() []byte {
	const violet, teal = 13, 14
	team := sample.Sequence{Name: "team", Ticks: 10}
	for _, ramp := range []int{blue, red, steel, grass, water, violet, gold, rock, teal, sand} {
		team.Frames = append(team.Frames, plate("", ramp).Frames...)
	}
	return sample.GAF(team)
}

// effects has those of the game's own sprites that the demo's weapons need.
func effects() []byte {
	smoke := sample.Sequence{Name: "smoke 1", Ticks: 3}
	for i := range 6 {
		smoke.Frames = append(smoke.Frames, still("", image.Rect(-10, -10, 10, 10), func(x, y int) uint8 {
			if grain(x+20, y+20+i) < float64(i)/7 {
				return sample.Clear
			}
			return ball(steel, float64(x), float64(y), float64(4+i), 0.3)
		}).Frames...)
	}
	shell := still("cannonshell", image.Rect(-4, -4, 4, 4), func(x, y int) uint8 { return ball(gold, float64(x), float64(y), 3, 0) })
	return sample.GAF(shell, smoke)
}

// ball draws a lumpy sphere that is lit from the top left.
func ball(ramp int, x, y, radius, lumps float64) uint8 {
	noise := grain(int(x/2+50), int(y/2+50))
	if math.Hypot(x, y) > radius*(1-lumps*noise) {
		return sample.Clear
	}
	return shade(ramp, 0.4-(x+y)/radius/6+noise/5)
}

func scenery() []byte {
	box := image.Rect(-20, -36, 30, 14)
	return sample.GAF(
		still("palm", box, func(x, y int) uint8 {
			if c := ball(leaf, float64(x), float64(y+18), 17, 0.3); c != sample.Clear || x*x > 2 || y < -8 || y > 2 {
				return c
			}
			return shade(rock, 0.3)
		}),
		still("shadow", box, func(x, y int) uint8 { return ball(0, float64(x-10), float64(2*y-4), 15, 0.2) }),
		still("boulder", box, func(x, y int) uint8 { return ball(rock, float64(x), 1.3*float64(y+3), 13, 0.15) }))
}

func explosion() []byte {
	s := sample.Sequence{Name: "burst", Ticks: 2}
	for i := range 12 {
		age := float64(i) / 12
		radius := 10 + 50*math.Sqrt(age)
		s.Frames = append(s.Frames, sample.Frame{Packed: true, Image: paint(image.Rect(-64, -64, 64, 64), func(x, y int) uint8 {
			distance, noise := math.Hypot(float64(x), float64(y))/radius, grain(x/3+40+i, y/3+40)
			if distance > 0.85+0.15*noise || distance+noise/2 < 1.4*age {
				return sample.Clear
			}
			return shade(fire, 1.15-distance/2-age/2)
		})})
	}
	return sample.GAF(s)
}

func tone(hertz, seconds float64) []byte {
	samples := make([]byte, int(seconds*wav.UsualRate))
	for i := range samples {
		fade := 1 - float64(i)/float64(len(samples))
		samples[i] = byte(128 + 90*fade*fade*math.Sin(2*math.Pi*hertz*(0.5+fade/2)*float64(i)/wav.UsualRate))
	}
	return wav.Encode(samples, wav.UsualRate)
}

// starts are the map's start positions.
var starts = []image.Point{{300, 380}, {1000, 620}}

func twinIsles() []byte {
	const sea = 0.3
	height := func(x, y int) (h float64) {
		for _, isle := range starts {
			dx, dy := float64(x-isle.X-20), float64(y-isle.Y)
			h += 0.8 * math.Exp(-(dx*dx+dy*dy)/70000)
		}
		return h + 0.05*math.Sin(float64(x)/47+2*math.Sin(float64(y)/83)) + 0.04*math.Sin(float64(y)/39+float64(x)/120)
	}
	return sample.TNT(sample.Map{
		SeaLevel: 30, Features: []string{"Palm", "Boulder"},
		Picture: paint(image.Rect(0, 0, 1344, 1024), func(x, y int) uint8 {
			switch h := height(x, y) + grain(x, y)/40; {
			case h < sea:
				return shade(water, 0.35+h*1.2)
			case h < sea+0.1:
				return shade(sand, 0.35+h/2)
			default:
				return shade(grass, 0.3+h/4+grain(y, x)/12)
			}
		}),
		Cell: func(x, y int) (uint8, uint16) {
			h, feature := height(16*x, 16*y), uint16(0xffff)
			if luck := grain(x, y); h > sea+0.14 && h < 0.68 && luck < 0.07 {
				feature = 0
			} else if h > sea+0.05 && luck > 0.99 {
				feature = 1
			}
			return uint8(max(0, 100*h)), feature
		},
	})
}
