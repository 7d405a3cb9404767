// Package maptest gives the tests of the map packages an install and maps to work on.
package maptest

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/sct"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// Palette has 256 different colours, which grow redder with the index.
func Palette() *pal.Palette {
	var p pal.Palette
	for i := range p {
		p[i] = color.NRGBA{R: uint8(i), G: uint8(255 - i), B: uint8(i / 2), A: 0xff}
	}
	return &p
}

// Section returns one of 4 x 4 squares, whose tiles are of one colour each from first on. Its heights rise eastwards by slope.
func Section(first, height, slope byte) string {
	s := &sct.Section{Version: 3, Width: 4, Height: 4, Preview: make([]byte, sct.PreviewSize*sct.PreviewSize)}
	for i := range byte(16) {
		s.TileMap = append(s.TileMap, uint16(i))
		s.Tiles = append(s.Tiles, bytes.Repeat([]byte{first + i}, len(mapedit.Tile{}))...)
	}
	for i := range byte(64) {
		s.Heights = append(s.Heights, height+i%8*slope)
	}
	return string(testkit.Must(sct.Encode(s)))
}

func unit(name, keys string) []string {
	return []string{
		"units/" + name + ".fbi",
		"[UNITINFO]{UnitName=" + name + ";Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;" + keys + "}",
	}
}

const features = `[Tree]{footprintx=2;footprintz=2;blocking=1;reclaimable=1;energy=250;height=40;world=Green;category=trees;}
[Rock]{footprintx=1;footprintz=1;reclaimable=1;metal=80;}
[Ore]{footprintx=3;footprintz=3;indestructible=1;metal=223;}
[Vent]{footprintx=1;footprintz=1;indestructible=1;geothermal=1;}`

// Game writes a small base game, and beside it the files given as pairs of path and content.
func Game(t testing.TB, pairs ...string) install.Spec {
	base := slices.Concat([]string{
		"palettes/palette.pal", string(pal.Encode(Palette())),
		"features/all.tdf", features,
		"gamedata/sidedata.tdf", "[SIDE0]{name=ARM;commander=BOSS;}",
		"gamedata/moveinfo.tdf", "[CLASS0]{Name=TANK;FootprintX=2;FootprintZ=2;MaxSlope=15;MaxWaterDepth=12;}",
		"sections/green/flat/grass.sct", Section(16, 85, 0),
		"sections/green/flat/sea.sct", Section(48, 20, 0),
		"sections/green/hills/ramp.sct", Section(80, 90, 10),
		"sections/green/hills/broken.sct", Section(0, 0, 0)[:500],
	},
		unit("BOSS", "BMcode=1;FootprintX=2;FootprintZ=2;MaxSlope=32;MaxWaterDepth=100;"),
		unit("TANK", "BMcode=1;MovementClass=TANK;"),
		unit("PLANE", "BMcode=1;CanFly=1;"),
		unit("MINE", "FootprintX=3;FootprintZ=3;MaxSlope=10;MaxWaterDepth=0;YardMap=o;ExtractsMetal=0.001;"),
	)
	return install.Spec{Context: config.Context{Path: testkit.Folder(t, append([]string{"totala1.hpi", testkit.UFO(base...)}, pairs...)...), Game: "totala"}}
}

// Library mounts an install until the test ends.
func Library(t testing.TB, spec install.Spec, mods ...vfs.Mod) *mapedit.Library {
	f := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec, Mods: mods})).FS
	t.Cleanup(func() { _ = f.Close() })
	return testkit.Must(mapedit.NewLibrary(render.New(t.Context(), f)))
}

// Meadow returns a map of [Game]'s grass, of so many size units a side.
func Meadow(t testing.TB, l *mapedit.Library, units int) *mapedit.Map {
	m, _, err := l.New(t.Context(), mapedit.Blank{Basics: mapedit.Basics{Name: "Meadow"}, Width: units, Height: units, World: "green"})
	testkit.Check(err)
	return m
}

// Large returns the benchmarks' map: 40 x 40 size units of hills, with 65,000 different tiles and 10,000 features.
func Large(t testing.TB, l *mapedit.Library) *mapedit.Map {
	const tiles = 65000
	m := Meadow(t, l, 40)
	for some := range slices.Chunk(testkit.Noise(1, tiles*len(mapedit.Tile{})), len(mapedit.Tile{})) {
		m.Tiles = append(m.Tiles, (*mapedit.Tile)(some))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range m.Squares {
		m.Squares[i] = uint32(len(m.Tiles) - 1 - random.IntN(tiles))
	}
	for i := range m.Heights {
		m.Heights[i] = uint8(85 + max(0, 40-(i%m.Width)%97) + max(0, 30-(i/m.Width)%71))
	}
	place := &mapedit.Place{Feature: "Tree"}
	for i := range 10000 {
		place.At = append(place.At, mapedit.Point{X: 10 + i%100*12, Z: 10 + i/100*12})
	}
	testkit.Must(l.Do(m, mapedit.Command{Place: place}))
	return m
}

// KingdomsOTA is that of [Kingdoms]' map.
const KingdomsOTA = "[GlobalHeader]\n{\nkingdom=Aramon;\nnumplayers=1;\n[Map Data]\n{\nType=Network 1;\n[specials]\n{\n" +
	"[special0]\n{\nspecialwhat=StartPos1;\nXPos=4;\nZPos=5;\n}\n}\n}\n}\n"

// Kingdoms writes an install of that game with one map, Vale, whose ground is red in the west and blue in the east.
func Kingdoms(t testing.TB) (spec install.Spec, terrain []byte) {
	m := &tnt.Map{
		Header:  tnt.Header{Version: tnt.VersionKingdoms, Width: 32, Height: 32, SeaLevel: 40, Features: []string{"Tree"}},
		Minimap: image.NewPaletted(image.Rect(0, 0, 126, 126), nil), Overview: image.NewPaletted(image.Rect(0, 0, 200, 200), nil),
	}
	copy(m.Minimap.Pix, testkit.Noise(2, 500))
	copy(m.Overview.Pix, testkit.Noise(3, 500))
	for i := range 32 * 32 {
		m.Cells = append(m.Cells, tnt.Cell{Height: uint8(50 + i%7), Feature: tnt.None})
	}
	for cell, mark := range map[int]uint16{330: 0, 331: tnt.Covered, 400: tnt.Road, 401: tnt.Void, 402: 0xff10} {
		m.Cells[cell].Feature = mark
	}
	for i := range 16 * 16 {
		m.Blocks = append(m.Blocks, tnt.Block{Key: 0xabc, Column: uint8(i % 16 / 8), Row: 0})
	}
	sheet := image.NewRGBA(image.Rect(0, 0, 64, 32))
	for i := range 64 * 32 {
		sheet.Set(i%64, i/64, []color.RGBA{{R: 0xff, A: 0xff}, {B: 0xff, A: 0xff}}[i%64/32])
	}
	var picture bytes.Buffer
	testkit.Check(jpeg.Encode(&picture, sheet, nil))
	terrain = testkit.Must(tnt.Encode(m))
	dir := testkit.Folder(t, "maps/Vale.tnt", string(terrain), "maps/Vale.ota", KingdomsOTA, "maps/Vale.txt", "A vale.",
		"terrain/00000abc.jpg", picture.String(), "features/all.tdf", features, "palettes/aramon.pal", string(pal.Encode(Palette())))
	return install.Spec{Context: config.Context{Path: dir, Game: "takingdoms"}}, terrain
}
