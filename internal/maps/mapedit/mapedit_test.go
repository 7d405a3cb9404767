package mapedit_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/maptest"
)

// editor is a meadow of 64 x 64 cells, whose centre is at 31, 28.
type editor struct {
	testing.TB
	*mapedit.Map
	library *mapedit.Library
}

func newEditor(t testing.TB) editor {
	l := maptest.Library(t, maptest.Game(t))
	return editor{t, maptest.Meadow(t, l, 2), l}
}

func (e editor) try(command string) (mapedit.Outcome, error) {
	var c mapedit.Command
	testkit.Check(json.Unmarshal([]byte(strings.ReplaceAll(command, "'", `"`)), &c))
	return e.library.Do(e.Map, c)
}

func (e editor) do(commands ...string) (last mapedit.Outcome) {
	e.Helper()
	for _, command := range commands {
		var err error
		if last, err = e.try(command); err != nil {
			e.Fatalf("%s: %v", command, err)
		}
	}
	return last
}

func (e editor) refuses(command string, words ...string) {
	e.Helper()
	before := e.Snapshot()
	_, err := e.try(command)
	testkit.WantError(e, err, words...)
	if !same(before, e.Map) {
		e.Errorf("%s failed, and changed the map", command)
	}
}

func same(a, b *mapedit.Map) bool {
	return reflect.DeepEqual(a.Grid, b.Grid) && reflect.DeepEqual(a.Settings, b.Settings)
}

func (e editor) features() map[image.Point]string {
	found := map[image.Point]string{}
	for cell := range ground.Cells(e.CellBounds()) {
		if name, ok := e.FeatureAt(cell); ok {
			found[cell] = name
		}
	}
	return found
}

func (e editor) wantFeatures(want map[image.Point]string) {
	e.Helper()
	if got := e.features(); !reflect.DeepEqual(got, want) {
		e.Errorf("features %v, want %v", got, want)
	}
}

func (e editor) wantStarts(schema int, want ...image.Point) {
	e.Helper()
	var got []image.Point
	for i, start := range e.Schemas()[schema].Starts {
		got = append(got, start.At)
		if start.Number != i+1 {
			e.Errorf("start %d has number %d", i+1, start.Number)
		}
	}
	if !slices.Equal(got, want) {
		e.Errorf("starts %v, want %v", got, want)
	}
}

func (e editor) colorAt(x, z int) byte { return e.Picture(image.Rect(x, z, x+1, z+1)).Pix[0] }

func TestNewMap(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	if e.SeaLevel != 75 || e.Corner(9, 9) != 85 || e.colorAt(5, 6) != 16+9 || e.Header().Value("gravity") != "112" || e.Header().Value("numplayers") != "2" {
		t.Errorf("sea %d, height %d, colour %d, settings %s", e.SeaLevel, e.Corner(9, 9), e.colorAt(5, 6), e.OTA)
	}
	e.wantStarts(0, image.Pt(240, 208), image.Pt(752, 688))
	for want, b := range map[string]mapedit.Blank{
		"from 1 to 63":         {Basics: mapedit.Basics{Name: "a"}, Width: 64, Height: 1},
		"no dot":               {Basics: mapedit.Basics{Name: "v1.2"}, Width: 1, Height: 1},
		"its worlds are green": {Basics: mapedit.Basics{Name: "a"}, Width: 1, Height: 1, World: "mars"},
		"from 2 to 10":         {Basics: mapedit.Basics{Name: "a", Players: 11}, Width: 1, Height: 1},
		"lower the sea":        {Basics: mapedit.Basics{Name: "a", SeaLevel: new(200)}, Width: 1, Height: 1},
	} {
		_, _, err := e.library.New(t.Context(), b)
		testkit.WantError(t, err, want)
	}
}

func TestStampAndFill(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	e.do(`{'stamp':{'section':'ramp','at':[{'x':-1,'z':2},{'x':30,'z':30}],'raise':100}}`)
	if e.colorAt(0, 3) != 80+5 || e.colorAt(3, 3) != 16+15 || e.colorAt(31, 31) != 80+5 || e.Corner(0, 7) != 210 || e.Corner(5, 7) != 255 || e.Corner(6, 7) != 85 || e.Corner(0, 6) != 85 {
		t.Error("wrong stamp")
	}
	e.do(`{'fill':{'section':'sea','area':{'x':10,'z':10,'width':5,'height':1},'keep_heights':true}}`)
	if e.colorAt(14, 10) != 48 || e.colorAt(15, 10) >= 48 || e.colorAt(10, 11) >= 48 || e.Corner(20, 20) != 85 {
		t.Error("wrong fill")
	}
	e.do(`{'stamp':{'section':'sea','at':[{'x':20,'z':20},{'x':-50}],'meet':true,'raise':-2}}`)
	if e.Corner(43, 43) != 83 {
		t.Errorf("it meets the ground at %d", e.Corner(43, 43))
	}
	e.refuses(`{'stamp':{'section':'broken','at':[{}]}}`, "broken.sct")
	e.refuses(`{'stamp':{'at':[{}]}}`, "copy an area")
	e.refuses(`{'sea_level':1,'symmetrize':{}}`, "asks for 2")
}

func TestBrushes(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	e.do(`{'brush':{'mode':'raise','at':[{'x':160,'z':160}],'radius':64,'strength':40}}`)
	if got := []int{e.Corner(10, 10), e.Corner(12, 10), e.Corner(10, 8), e.Corner(14, 10)}; !slices.Equal(got, []int{125, 105, 105, 85}) {
		t.Errorf("raised to %v", got)
	}
	e.do(`{'brush':{'mode':'smooth','at':[{'x':160,'z':160}],'radius':64}}`)
	if e.Corner(10, 10) >= 125 || e.Corner(9, 10) != e.Corner(11, 10) {
		t.Errorf("smoothed to %d", e.Corner(10, 10))
	}
	e.do(`{'brush':{'mode':'level','level':3,'at':[{'x':160,'z':160}],'radius':33}}`, `{'brush':{'mode':'lower','at':[{'x':160,'z':160}],'radius':8}}`)
	if e.Corner(10, 10) != 0 || e.Corner(12, 10) != 3 || e.Corner(13, 10) == 3 {
		t.Error("wrong level")
	}
	e.do(`{'place':{'feature':'tree','at':[{'x':30,'z':30}]}}`, `{'brush':{'mode':'void','at':[{'x':496,'z':496}],'radius':48}}`)
	if g := testkit.Must(e.library.Ground(e.Map, 0)); len(g.Lost) > 0 || g.Going(new(ground.Class), image.Pt(32, 31)) != ground.Obstructed {
		t.Errorf("the void cost %v", g.Lost)
	}
	e.do(`{'brush':{'mode':'unvoid','at':[{'x':496,'z':496}],'radius':48}}`)
	if slices.Contains(e.Marks, tnt.Void) {
		t.Error("voids remain")
	}
	e.refuses(`{'sea_level':256}`, "0 to 255")
}

func TestFeaturesNeverOverlap(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	e.do(`{'place':{'feature':'ore','at':[{'x':10,'z':10},{'x':13,'z':10}]}}`, `{'brush':{'mode':'void','at':[{'x':328,'z':328}],'radius':8}}`)
	e.refuses(`{'place':{'feature':'tree','at':[{'x':2,'z':2},{'x':12,'z':12}]}}`, "overlaps Ore", "would drop")
	e.refuses(`{'place':{'feature':'tree','at':[{'x':19,'z':19}]}}`, "void")
	e.refuses(`{'place':{'feature':'tree','at':[{'x':63,'z':19}]}}`, "edge")
	e.refuses(`{'place':{'feature':'tre','at':[{}]}}`, "did you mean Tree")
	e.refuses(`{'move':{'at':[{'x':10,'z':10}],'by':{'x':1}}}`, "overlaps Ore")
	e.do(`{'move':{'at':[{'x':10,'z':10},{'x':13,'z':10}],'by':{'x':1}}}`, `{'remove':{'at':[{'x':14,'z':10}]}}`)
	e.wantFeatures(map[image.Point]string{{11, 10}: "Ore"})

	const scatter = `{'scatter':{'features':['tree','rock'],'at':[{'x':500,'z':400}],'radius':400,'density':100,'seed':7}}`
	e.do(`{'stamp':{'section':'sea','at':[{'x':16,'z':12}]}}`, scatter)
	if again := e.do(scatter); !again.Patch.Empty() || len(e.features()) < 100 || len(e.features()) > 250 {
		t.Errorf("scattered %d", len(e.features()))
	}
	for cell, name := range e.features() {
		nearOre, nearStart := cell.In(image.Rect(9, 8, 16, 15)), cell.In(image.Rect(41, 37, 54, 50))
		if name != "Ore" && (e.Corner(cell.X, cell.Y) < e.SeaLevel || nearOre || nearStart || cell.Y < 3) {
			t.Errorf("%v is under water, in the way or out of sight", cell)
		}
	}
	if lost := testkit.Must(e.library.Ground(e.Map, 0)).Lost; len(lost) > 0 {
		t.Errorf("the game would lose %v", lost)
	}
}

func TestReplace(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	for _, cell := range []int{10*64 + 10, 10*64 + 11, 20*64 + 20} {
		e.Marks[cell] = testkit.Must(e.MarkFor("Lost"))
	}
	e.OTA = bytes.Replace(e.OTA, []byte("[specials]"), []byte("[features]{[f0]{Featurename=lost;}[f1]{Featurename=Rock;}}[specials]"), 1)
	e.refuses(`{'replace':{'from':'Lust','to':'Tree'}}`, "did you mean Lost")
	if notes := e.do(`{'replace':{'to':'tree'}}`).Notes; !slices.Equal(notes, []string{"turned 3 features into Tree", "there was no room for 1 feature"}) {
		t.Error(notes)
	}
	e.wantFeatures(map[image.Point]string{{10, 10}: "Tree", {20, 20}: "Tree"})
	e.do(`{'replace':{'from':'rock'}}`)
	if !slices.Equal(e.Listed(), []string{"Tree"}) || !slices.Equal(e.Cells().Features, []string{"Tree"}) {
		t.Errorf("%v and %v remain", e.Listed(), e.Cells().Features)
	}
}

func TestSymmetry(t *testing.T) {
	t.Parallel()
	for symmetry, want := range map[string][]image.Point{
		"left-right":   {{50, 6}},
		"top-bottom":   {{10, 48}},
		"quarters":     {{50, 6}, {10, 48}, {50, 48}},
		"diagonal":     {{51, 47}},
		"half-turn":    {{50, 48}},
		"quarter-turn": {{50, 48}, {51, 7}, {9, 47}},
	} {
		e, with := newEditor(t), `,'symmetry':'`+symmetry+`'}`
		e.do(`{'place':{'feature':'tree','at':[{'x':11,'z':8}]}`+with, `{'move':{'at':[{'x':11,'z':8}],'by':{'x':-1,'z':-2}}`+with)
		e.do(`{'brush':{'mode':'raise','at':[{'x':176,'z':112}],'radius':10,'strength':9}` + with)
		features := map[image.Point]string{{10, 6}: "Tree"}
		for _, cell := range want {
			features[cell] = "Tree"
			if e.Corner(cell.X+1, cell.Y+1) != 94 {
				t.Errorf("%s: no hill under %v", symmetry, cell)
			}
		}
		e.wantFeatures(features)

		late := newEditor(t)
		late.do(`{'place':{'feature':'tree','at':[{'x':10,'z':6},{'x':40,'z':40}]}}`, `{'brush':{'mode':'raise','at':[{'x':176,'z':112}],'radius':10,'strength':9}}`, `{'symmetrize':{}`+with)
		if !reflect.DeepEqual(late.features(), features) || !slices.Equal(late.Heights, e.Heights) {
			t.Errorf("%s: made symmetric afterwards, it has %v", symmetry, late.features())
		}
		e.do(`{'remove':{'at':[{'x':10,'z':6}]}` + with)
		e.wantFeatures(map[image.Point]string{})
	}
}

func TestSymmetricVoids(t *testing.T) {
	t.Parallel()
	for name, commands := range map[string][]string{
		"brushed": {`{'brush':{'mode':'void','at':[{'x':168,'z':104}],'radius':8},'symmetry':'half-turn'}`},
		// The void in the south has no original in the north, and so goes.
		"made symmetric": {`{'brush':{'mode':'void','at':[{'x':168,'z':104},{'x':328,'z':648}],'radius':8}}`, `{'symmetrize':{},'symmetry':'half-turn'}`},
	} {
		e := newEditor(t)
		e.do(commands...)
		var voids []image.Point
		for i, mark := range e.Marks {
			if mark == tnt.Void {
				voids = append(voids, image.Pt(i%64, i/64))
			}
		}
		if want := []image.Point{{10, 6}, {51, 49}}; !slices.Equal(voids, want) {
			t.Errorf("%s: the voids are %v, want %v", name, voids, want)
		}
	}
}

func TestStartsAndSettings(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	const own = "// by hand\r\n\tMyKey = some text;"
	e.OTA = bytes.Replace(e.OTA, []byte("gravity"), []byte(own+"gravity"), 1)
	e.do(`{'schema':{'number':0}}`, `{'start':{'schema':1,'at':{'x':700,'z':100}},'symmetry':'half-turn'}`)
	e.do(`{'start':{'schema':1,'number':2,'at':{'x':792,'z':696}},'symmetry':'half-turn'}`)
	e.wantStarts(1, image.Pt(200, 200), image.Pt(792, 696), image.Pt(700, 100), image.Pt(292, 796))
	if e.Header().Value("numplayers") != "2, 4" || e.Header().Value("SCHEMACOUNT") != "2" {
		t.Errorf("%s", e.OTA)
	}
	e.do(`{'set':{'key':'numplayers','value':'2-4'}}`, `{'start':{'schema':1,'number':1,'remove':true}}`, `{'schema':{'number':0,'remove':true}}`)
	e.wantStarts(0, image.Pt(792, 696), image.Pt(700, 100), image.Pt(292, 796))
	e.do(`{'set':{'schema':0,'key':'SurfaceMetal','value':'255'}}`)
	if e.Header().Value("numplayers") != "2-4" || !bytes.Contains(e.OTA, []byte(own)) || e.Schemas()[0].Section.Value("SurfaceMetal") != "255" {
		t.Errorf("%s", e.OTA)
	}
	e.refuses(`{'set':{'schema':0,'key':'SurfaceMetal','value':'300'}}`, "as 44")
	e.refuses(`{'set':{'key':'gravity','value':'1,5'}}`, "as 1")
	e.refuses(`{'set':{'key':'missiondescription','value':'a; b'}}`, ";")
	e.refuses(`{'start':{'at':{'x':5000}}}`, "off the map")
	e.refuses(`{'schema':{'remove':true}}`, "at least one")
	e.do(`{'start':{'at':{'x':99,'z':99}},'symmetry':'quarters'}`)
	e.refuses(`{'start':{'at':{'x':50,'z':50}},'symmetry':'quarters'}`, "at most 10")
	e.OTA = []byte("[GlobalHeader]{a=1")
	e.refuses(`{'start':{'at':{}}}`, "mended as text")
}

func TestResize(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	e.do(`{'stamp':{'section':'ramp','at':[{'x':4,'z':4}]}}`, `{'place':{'feature':'tree','at':[{'x':9,'z':9},{'x':9,'z':47}]}}`)
	notes := e.do(`{'resize':{'width':3,'height':1,'anchor':'ne'}}`).Notes
	e.wantFeatures(map[image.Point]string{{41, 9}: "Tree"})
	e.wantStarts(0, image.Pt(752, 208), image.Pt(1264, 688))
	if e.colorAt(20, 4) != 80 || e.Corner(41, 8) != 100 || e.colorAt(1, 1) != 16+5 || e.Header().Value("size") != "3 x 1" || len(notes) != 2 {
		t.Errorf("wrong ground, or notes %q", notes)
	}
}

func TestEveryCommandUndoesItself(t *testing.T) {
	t.Parallel()
	l := maptest.Library(t, maptest.Game(t))
	meadow := maptest.Meadow(t, l, 2)
	testkit.Property(t, func(r *rapid.T) {
		m := meadow.Snapshot()
		point := func(most int) []mapedit.Point {
			return []mapedit.Point{{X: rapid.IntRange(-8, most).Draw(r, "x"), Z: rapid.IntRange(-8, most).Draw(r, "z")}}
		}
		dabs := mapedit.Dabs{At: point(1100), Radius: 90}
		choices := []mapedit.Command{
			{Stamp: &mapedit.Stamp{Piece: mapedit.Piece{Section: "ramp"}, At: point(34)}},
			{Brush: &mapedit.Brush{Mode: rapid.SampledFrom([]string{"raise", "smooth", "void"}).Draw(r, "mode"), Dabs: dabs}},
			{Scatter: &mapedit.Scatter{Features: []string{"tree", "ore"}, Dabs: dabs, Density: 200}},
			{Remove: &mapedit.Remove{Area: &mapedit.Area{Width: 30, Height: 30}}},
			{Resize: &mapedit.Resize{Width: rapid.IntRange(1, 3).Draw(r, "width"), Height: 1, Anchor: "centre"}},
			{Start: &mapedit.Start{At: &point(1100)[0]}},
			{Replace: &mapedit.Replace{From: "tree", To: "ore"}},
			{Symmetrize: &mapedit.Symmetrize{}},
		}
		states := []*mapedit.Map{m.Snapshot()}
		var patches []*mapedit.Patch
		for _, c := range rapid.SliceOfN(rapid.SampledFrom(choices), 1, 4).Draw(r, "commands") {
			c.Symmetry = rapid.SampledFrom([]mapedit.Symmetry{"", "quarter-turn", "left-right"}).Draw(r, "symmetry")
			if outcome, err := l.Do(m, c); err == nil {
				patches, states = append(patches, outcome.Patch), append(states, m.Snapshot())
			}
		}
		for i, p := range slices.Backward(patches) {
			if m.Undo(p) != nil || !same(m, states[i]) {
				r.Fatalf("undoing %d went wrong", i)
			}
		}
		for i, p := range patches {
			if m.Redo(p) != nil || !same(m, states[i+1]) {
				r.Fatalf("redoing %d went wrong", i)
			}
		}
	})
}

func TestEncodeTidiesAndMakesTheMinimap(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	e.do(`{'fill':{'section':'ramp'}}`, `{'fill':{'section':'sea'}}`, `{'resize':{'width':2,'height':1}}`,
		`{'place':{'feature':'tree','at':[{'x':9,'z':9}]}}`, `{'replace':{'from':'tree','to':'rock'}}`)
	data, written, err := e.library.Encode(e.Map)
	testkit.Check(err)
	file := testkit.Must(tnt.Decode(data))
	if written.Tiles != 16 || len(file.Tiles) != 16*1024 || !slices.Equal(file.Features, []string{"Rock"}) || file.Cells[9*64+9].Feature != 0 {
		t.Errorf("%d tiles, features %v", written.Tiles, file.Features)
	}
	// The playable 992 x 384 pixels become 252 x 97. Pixel 12, 12 is in the middle of square 1, 1.
	at := file.Minimap.ColorIndexAt
	if file.Minimap.Rect.Dx() != 252 || at(12, 12) != 48+5 || at(251, 96) == 0x64 || at(0, 97) != 0x64 {
		t.Errorf("the minimap has %d, %d and %d", at(12, 12), at(251, 96), at(0, 97))
	}
	file.Minimap.Pix[0] = 7
	e.Map = testkit.Must(mapedit.FromTNT(file))
	for _, c := range []struct {
		command string
		kept    bool
	}{{`{'sea_level':3}`, true}, {`{'stamp':{'section':'ramp','at':[{'x':9}]}}`, false}} {
		e.do(c.command)
		data, _, _ = e.library.Encode(e.Map)
		if kept := testkit.Must(tnt.Decode(data)).Minimap.Pix[0] == 7; kept != c.kept {
			t.Errorf("after %s the minimap is kept: %v", c.command, kept)
		}
	}
}

func pngFile(img image.Image) *convert.File {
	var b bytes.Buffer
	testkit.Check(png.Encode(&b, img))
	return &convert.File{Path: "picture.png", Data: b.Bytes()}
}

func TestImport(t *testing.T) {
	t.Parallel()
	l := maptest.Library(t, maptest.Game(t))
	picture := image.NewRGBA(image.Rect(0, 0, 1000, 1024))
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{101, 155, 50, 0xff})
	}
	// Only the east is dry.
	heights := image.NewGray(image.Rect(0, 0, 8, 8))
	for p := range ground.Cells(image.Rect(5, 0, 8, 8)) {
		heights.SetGray(p.X, p.Y, color.Gray{Y: 90})
	}
	m, notes, err := l.Import(mapedit.Basics{Name: "East", Players: 3, SeaLevel: new(60)}, mapedit.Pictures{Ground: pngFile(picture), Heights: pngFile(heights)})
	testkit.Check(err)
	if m.Width != 64 || len(m.Tiles) != 1 || m.Tiles[0][0] != 100 || len(notes) != 2 || len(m.Schemas()[0].Starts) != 3 {
		t.Errorf("%d cells, colour %d, notes %q", m.Width, m.Tiles[0][0], notes)
	}
	for _, start := range m.Schemas()[0].Starts {
		if m.Corner(start.At.X/16, start.At.Y/16) != 90 {
			t.Errorf("start %v is in the sea", start)
		}
	}
}

func TestKingdoms(t *testing.T) {
	t.Parallel()
	spec, terrain := maptest.Kingdoms(t)
	l := maptest.Library(t, spec)
	e := editor{t, testkit.Must(l.Read(testkit.Must(l.Find("vale")))), l}
	if data, _, err := l.Encode(e.Map); err != nil || !bytes.Equal(data, terrain) {
		t.Errorf("it does not come back whole: %v", err)
	}
	for level := range mapedit.MaxLevel + 1 {
		img := l.Painter(e.Map).Paint(e.Map, e.SquareBounds(), level)
		if west, east := img.RGBAAt(0, 0), img.RGBAAt(img.Rect.Dx()-1, 0); west.R < 240 || west.B > 20 || east.B < 240 {
			t.Errorf("level %d has %v and %v", level, west, east)
		}
	}
	e.do(`{'start':{'at':{'x':320,'z':330}}}`, `{'move':{'at':[{'x':10,'z':10}],'by':{'z':5}}}`, `{'brush':{'mode':'raise','at':[{}],'radius':8}}`)
	e.wantStarts(0, image.Pt(64, 80), image.Pt(320, 336))
	if !bytes.Contains(e.OTA, []byte("ZPos=21;")) || e.Marks[331] != tnt.None || e.Marks[400] != tnt.Road || e.Heights[0] != 54 {
		t.Errorf("%s", e.OTA)
	}
	e.refuses(`{'resize':{'width':2,'height':2}}`, "Kingdoms")
	e.refuses(`{'briefing':'Go north.'}`, "Kingdoms")
}

func TestTooManyTilesAreMerged(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	e.do(`{'stamp':{'section':'ramp','at':[{}]}}`)
	tileMap, tiles, written, err := mapedit.Tiles(e.library, e.Map, 16)
	if err != nil || len(tiles) != 16*1024 || written.Merged != 16 || !strings.Contains(written.Notes()[0], "16 tiles gave way") {
		t.Fatalf("%+v, %v", written, err)
	}
	for i, n := range tileMap {
		if change := int(tiles[int(n)*1024]) - int(e.colorAt(i%32, i/32)); max(change, -change) > 4 {
			t.Fatalf("square %d changes by %d", i, change)
		}
	}
}

func BenchmarkLargeMapWithTooManyTiles(b *testing.B) {
	l := maptest.Library(b, maptest.Game(b))
	m := maptest.Large(b, l)
	m.Cut(image.Rect(0, 0, 128, 256), &image.Paletted{Pix: testkit.Noise(9, 4096*8192), Stride: 4096, Rect: image.Rect(0, 0, 4096, 8192)})
	for b.Loop() {
		data, written, err := l.Encode(m)
		if err != nil || written.Merged == 0 || len(testkit.Must(tnt.Decode(data)).Tiles) != mapedit.MaxTiles*1024 {
			b.Fatalf("%+v, %v", written, err)
		}
	}
}

func TestFindTakesANameATitleOrAPath(t *testing.T) {
	t.Parallel()
	l := maptest.Library(t, maptest.Game(t, "maps/pond.ota", "[GlobalHeader]{missionname=Still Water;}", "maps/pond.tnt", "x", "maps/dry.ota", "[GlobalHeader]{}"))
	for _, typed := range []string{"POND", "still water", `maps\pond.ota`, "pond.tnt"} {
		if file, err := l.Find(typed); err != nil || file.Path() != "maps/pond.tnt" {
			t.Errorf("%s is not found: %v", typed, err)
		}
	}
	for typed, cause := range map[string]string{"dry": "maps/dry.tnt is missing", "pont": "did you mean pond"} {
		_, err := l.Find(typed)
		testkit.WantError(t, err, cause)
	}
}
