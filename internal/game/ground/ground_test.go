package ground_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/tdf"
)

func section(t testing.TB, body string) *tdf.Section {
	t.Helper()
	f, err := tdf.Parse([]byte("[x]{" + body + "}"))
	if err != nil {
		t.Fatal(err)
	}
	return f.Sections[0]
}

var features = map[string]*ground.Feature{
	"tree": {Name: "tree", Size: image.Pt(2, 2), Blocking: true},
	"ore":  {Name: "ore", Size: image.Pt(3, 3), Indestructible: true, Metal: 223},
	"vent": {Name: "vent", Size: image.Pt(1, 1), Indestructible: true, Geothermal: true},
}

const tree, ore, vent, lost = 0, 1, 2, 3

// land returns 40 x 40 cells with the sea at 20.
func land(height func(x, z int) int, items map[image.Point]uint16) *tnt.Map {
	m := &tnt.Map{Header: tnt.Header{Version: tnt.VersionTA, Width: 40, Height: 40, SeaLevel: 20, Features: []string{"tree", "ore", "vent", "lost"}}}
	for c := range ground.Cells(image.Rect(0, 0, 40, 40)) {
		feature, ok := items[c]
		if !ok {
			feature = tnt.None
		}
		m.Cells = append(m.Cells, tnt.Cell{Height: uint8(height(c.X, c.Y)), Feature: feature})
	}
	return m
}

func level(int, int) int { return 40 }

func load(m *tnt.Map) *ground.Ground {
	return ground.New(m, ground.Setup{Feature: func(name string) *ground.Feature { return features[name] }})
}

func TestLoadingDropsAndReplacesFeatures(t *testing.T) {
	t.Parallel()
	g := load(land(level, map[image.Point]uint16{
		{5, 5}: tree, {6, 6}: tree,
		{10, 5}: ore, {12, 7}: tree,
		{20, 8}: tree, {21, 9}: tnt.Void,
		{39, 10}: tree, {3, 11}: lost,
	}))
	want := []ground.Loss{
		{Name: "tree", Cell: image.Pt(5, 5), Cause: ground.Replaced},
		{Name: "tree", Cell: image.Pt(12, 7), Cause: ground.OnIndestructible},
		{Name: "tree", Cell: image.Pt(20, 8), Cause: ground.OnVoid},
		{Name: "tree", Cell: image.Pt(39, 10), Cause: ground.OverEdge},
		{Name: "lost", Cell: image.Pt(3, 11), Cause: ground.Undefined},
	}
	if !slices.Equal(g.Lost, want) {
		t.Errorf("lost %v", g.Lost)
	}
	if len(g.Features()) != 2 || g.FeatureAt(image.Pt(5, 5)).Feature != nil || g.FeatureAt(image.Pt(7, 7)).Cell != image.Pt(6, 6) {
		t.Errorf("kept %v", g.Features())
	}
}

// isVoid is for ground without features.
func isVoid(g *ground.Ground, cell image.Point) bool {
	return g.Going(new(ground.Class), cell) == ground.Obstructed
}

func TestMarginsAndLavaAreVoid(t *testing.T) {
	t.Parallel()
	m := land(func(x, _ int) int { return min(40, 10*x) }, nil)
	plain := load(m)
	// At height 40 a row is drawn 20 pixels up, and the playable area ends at 512.
	for cell, void := range map[image.Point]bool{
		{10, 1}: true, {10, 2}: false, {10, 33}: false, {10, 34}: true, {37, 10}: false, {38, 10}: true, {2, 10}: false,
	} {
		if isVoid(plain, cell) != void {
			t.Errorf("%v: void is not %v", cell, void)
		}
	}
	lava := ground.New(m, ground.Setup{Header: section(t, "lavaworld=1;")})
	if !isVoid(lava, image.Pt(2, 10)) || isVoid(lava, image.Pt(3, 10)) {
		t.Error("lava does not end above sea level")
	}
}

func TestMetal(t *testing.T) {
	t.Parallel()
	g := ground.New(land(level, map[image.Point]uint16{{10, 10}: ore}), ground.Setup{
		Feature: func(name string) *ground.Feature { return features[name] },
		Schema:  catalog.Schema{Section: section(t, "SurfaceMetal=3;[features]{[feature0]{Featurename=ore;XPos=20;ZPos=20;}}")},
	})
	for corner, want := range map[image.Point]int{{10, 10}: 9 * 224, {11, 10}: 6*224 + 3*4, {5, 5}: 9 * 4, {20, 20}: 9 * 224} {
		if got := g.Metal(features["ore"].At(corner)); got != want {
			t.Errorf("at %v: %d, want %d", corner, got, want)
		}
	}
}

func TestHeightAndDrawing(t *testing.T) {
	t.Parallel()
	g := load(land(func(x, z int) int { return 2*x + 4*z }, nil))
	if got := g.HeightAt(168<<16, 164<<16); got != (21+41)<<16 {
		t.Errorf("height %d", got)
	}
	// The corners are 60, 62, 64 and 66.
	if got := features["ore"].Drawn(image.Pt(10, 10), g.Corner); got != image.Pt(184, 184-31) {
		t.Errorf("drawn at %v", got)
	}
	if got := ground.Footprint(image.Pt(103, 104), image.Pt(2, 2)); got != image.Rect(5, 6, 7, 8) {
		t.Errorf("footprint %v", got)
	}
}

func TestGoing(t *testing.T) {
	t.Parallel()
	profile := []int{0, 0, 7, 8, 17, 20, 27, 35, 50, 66}
	g := load(land(func(x, _ int) int { return profile[min(x, len(profile)-1)] }, nil))
	tank := ground.ReadClass(section(t, "FootprintX=2;FootprintZ=2;MaxSlope=15;MaxWaterDepth=12;"))
	boat := ground.ReadClass(section(t, "MinWaterDepth=3;"))
	for x, want := range []ground.Going{ground.TooDeep, ground.TooDeep, ground.TooDeep, ground.Easy, ground.Easy, ground.Easy, ground.Rough, ground.Rough, ground.TooSteep} {
		if got := g.Going(&tank, image.Pt(x, 10)); got != want {
			t.Errorf("tank at %d: %v, want %v", x, got, want)
		}
	}
	if g.Going(&boat, image.Pt(3, 10)) != ground.Easy || g.Going(&boat, image.Pt(4, 10)) != ground.TooShallow {
		t.Error("a boat needs a depth of 3")
	}
	if g.Standing(&tank, image.Pt(7, 10)) != ground.TooSteep {
		t.Error("the whole footprint counts")
	}
}

func TestPassageAgreesWithStanding(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	g := load(land(func(int, int) int { return 15 + random.IntN(18) }, nil))
	p := g.Passage(ground.ReadClass(section(t, "FootprintX=3;FootprintZ=2;MaxSlope=15;MaxWaterDepth=4;")))
	for range 20 {
		at := image.Pt(random.IntN(40), random.IntN(40))
		removed, _ := g.Place(features["tree"], at)
		p.Update(features["tree"].At(at))
		for _, old := range removed {
			p.Update(old.Area())
		}
	}
	for c := range ground.Cells(g.Bounds()) {
		if p.At(c) != g.Standing(&p.Class, c) {
			t.Fatalf("at %v: %v and %v", c, p.At(c), g.Standing(&p.Class, c))
		}
	}
}

func TestWalkingAroundAWall(t *testing.T) {
	t.Parallel()
	wall := map[image.Point]uint16{}
	for z := range 40 {
		if z != 20 {
			wall[image.Pt(20, z)] = tnt.Void
		}
	}
	g := load(land(level, wall))
	from, to := image.Pt(9, 10), image.Pt(31, 10)
	small := g.Passage(ground.ReadClass(nil))
	// Ten diagonal steps, two through the gap, and ten more.
	if got, ok := small.Distances(from).To(to); !ok || got != (20*17+2*12)*16/12 {
		t.Errorf("%d, %v", got, ok)
	}
	wide := g.Passage(ground.ReadClass(section(t, "FootprintX=2;FootprintZ=2;")))
	if _, ok := wide.Distances(from).To(to); ok {
		t.Error("two cells pass a gap of one")
	}
	if r := wide.Regions(); r[10*40+9] == r[10*40+31] || r[10*40+9] != r[30*40+3] || r[10*40+20] != 0 {
		t.Error("wrong regions")
	}
	if at, ok := wide.Nearest(image.Pt(20, 10), 3); !ok || at != image.Pt(21, 10) {
		t.Errorf("nearest %v", at)
	}
}

func TestSites(t *testing.T) {
	t.Parallel()
	// Sea floor, a beach, a slope of 4 a cell, and a plain.
	g := load(land(func(x, _ int) int { return max(5, min(60, 4*(x-6))) }, map[image.Point]uint16{{25, 10}: vent, {30, 10}: tree}))
	const plant, yard = "FootprintX=3;FootprintZ=3;MaxSlope=10;MaxWaterDepth=0;", "FootprintX=2;FootprintZ=2;MinWaterDepth=12;WaterLine=1;YardMap=wC;"
	for _, c := range []struct {
		unit   string
		x      int
		height int
		misfit ground.Misfit
	}{
		{plant + "YardMap=o;", 22, 60, ""},
		{plant + "YardMap=o;", 19, 52, ""},
		{plant + "YardMap=o;", 18, 0, ground.SiteUneven},
		{plant + "YardMap=o;", 2, 0, ground.SiteDeep},
		{plant + "YardMap=o;", 28, 0, ground.SiteObstructed},
		{plant + "YardMap=oo. oo. ooo;", 28, 60, ""},
		{plant + "YardMap=f;", 24, 0, ground.SiteObstructed},
		{plant + "YardMap=G;", 24, 60, ""},
		{plant + "YardMap=G;", 26, 0, ground.SiteNoVent},
		{yard, 6, 19, ""},
		{yard, 7, 0, ground.SiteShallow},
	} {
		s := section(t, c.unit)
		height, misfit := g.Site(ground.ReadBuilding(ground.ReadClass(s), s), image.Pt(c.x, 10))
		if height != c.height || misfit != c.misfit {
			t.Errorf("%s at %d: %d %q", c.unit, c.x, height, misfit)
		}
	}
}
