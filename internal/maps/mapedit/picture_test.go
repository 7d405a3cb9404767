package mapedit_test

import (
	"bytes"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/maptest"
)

// summitSeen returns the pixel of the picture at which the highest cell of some is seen.
func (e editor) summitSeen(cells image.Rectangle) (at image.Point) {
	highest := -1
	for z := cells.Min.Y; z < cells.Max.Y; z++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if h := e.Corner(x, z); h > highest {
				highest, at = h, image.Pt(16*x, 16*z-h/2)
			}
		}
	}
	return at
}

func (e editor) pixel(p image.Point) byte { return e.Picture(e.SquareBounds()).ColorIndexAt(p.X, p.Y) }

func (e editor) paste(clip *mapedit.Clip, x, z int, meet bool) mapedit.Outcome {
	return testkit.Must(e.library.Do(e.Map, mapedit.Command{Stamp: &mapedit.Stamp{Piece: mapedit.Piece{Copied: clip, Meet: meet}, At: []mapedit.Point{{X: x, Z: z}}}}))
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %s", part, text)
		}
	}
}

const plateau = `{'fill':{'section':'grass','raise':134}}`

// On ground at 219, a cell is seen seven rows north of its place.
func TestPasteTakesWhatIsSeenInTheOutline(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	e.do(plateau, `{'start':{'number':1,'at':{'x':200,'z':340}}}`, `{'brush':{'mode':'void','at':[{'x':232,'z':264}],'radius':8}}`,
		`{'place':{'feature':'ore','at':[{'x':9,'z':19},{'x':9,'z':9},{'x':41,'z':41}]}}`, `{'place':{'feature':'rock','at':[{'x':46,'z':53}]}}`)
	e.paste(testkit.Must(e.Copy(mapedit.Area{X: 4, Z: 4, Width: 4, Height: 4})), 20, 20, false)
	e.wantFeatures(map[image.Point]string{{9, 19}: "Ore", {9, 9}: "Ore", {41, 41}: "Ore", {41, 51}: "Ore"})
	if starts := e.Schemas()[0].Starts; len(starts) != 3 || starts[2].At != image.Pt(712, 852) || e.Marks[48*64+46] != tnt.Void {
		t.Errorf("the starts are %v, or the void stayed behind", starts)
	}
}

func TestPasteBetweenLevelsKeepsEverythingOnItsPicture(t *testing.T) {
	t.Parallel()
	from, to := newEditor(t), newEditor(t)
	from.do(plateau, `{'brush':{'mode':'raise','at':[{'x':256,'z':368}],'radius':48,'strength':30}}`, `{'place':{'feature':'rock','at':[{'x':10,'z':26}]}}`)
	clip := testkit.Must(from.Copy(mapedit.Area{X: 4, Z: 4, Width: 8, Height: 8}))
	want := from.summitSeen(from.CellBounds()).Add(image.Pt(384, 384))
	from.do(`{'fill':{'section':'sea'}}`)
	outcome := to.paste(clip, 16, 16, true)
	if got := to.summitSeen(to.CellBounds()); !got.In(image.Rect(-8, -8, 9, 9).Add(want)) || len(outcome.Notes) > 0 {
		t.Errorf("the hill is seen at %v, want %v; notes %q", got, want, outcome.Notes)
	}
	to.wantFeatures(map[image.Point]string{{34, 46}: "Rock"})
}

func TestMovingAnAreaLeavesPlainGroundAndMovesEveryPosition(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	e.OTA = []byte(`[GlobalHeader]{MoveUnitToRadius=TANK,200,200,50;[Schema 0]{Type=Easy;[specials]{[special0]{specialwhat=StartPos1;XPos=200;ZPos=280;}}
		[features]{[f]{Featurename=Rock;XPos=10;ZPos=16;}}[units]{[in]{Unitname=TANK;XPos=150;ZPos=290;InitialMission=m 10 20;}[out]{Unitname=TANK;XPos=150;ZPos=140;}}}}`)
	e.do(`{'stamp':{'section':'sea','at':[{'x':4,'z':4}],'keep_heights':true}}`, `{'place':{'feature':'ore','at':[{'x':12,'z':13}]}}`)
	e.refuses(`{'shift':{'area':{'x':4,'z':4,'width':4,'height':4},'by':{'x':-5}}}`, "would leave the map")
	e.do(`{'shift':{'area':{'x':4,'z':4,'width':4,'height':4},'by':{'x':10}}}`)
	e.wantFeatures(map[image.Point]string{{32, 13}: "Ore"})
	e.wantStarts(0, image.Pt(520, 280))
	wantIn(t, string(e.OTA), "TANK,520,200,50;", "XPos=470;ZPos=290;InitialMission=m 330 20;", "XPos=150;ZPos=140;")
	if listed := e.Schemas()[0].Children("features"); len(listed) != 1 || catalog.Position(listed[0]) != image.Pt(30, 16) || e.colorAt(14, 4) != 48 || e.colorAt(4, 4) >= 32 {
		t.Errorf("the listed feature or the picture is wrong in %s", e.OTA)
	}
	e.do(`{'shift':{'area':{'x':14,'z':4,'width':4,'height':4},'by':{'z':10},'copy':true}}`)
	wantIn(t, string(e.OTA), "XPos=470;ZPos=290;", "XPos=470;ZPos=610;InitialMission=m 330 340;")
}

func TestImportedHeightsAreSeenWhereTheyWerePainted(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	heights := image.NewGray(image.Rect(0, 0, 64, 64))
	for i := range heights.Pix {
		heights.Pix[i] = uint8(200 - 6*min(10, max(i%64-30, 30-i%64, i/64-20, 20-i/64)))
	}
	pictures := mapedit.Pictures{Ground: pngFile(image.NewGray(image.Rect(0, 0, 1024, 1024))), Heights: pngFile(heights)}
	for onGround, want := range map[bool]image.Point{false: {480, 320}, true: {480, 220}} {
		pictures.OnGround = onGround
		var err error
		e.Map, _, err = e.library.FromPictures(pictures)
		if got := e.summitSeen(e.CellBounds()); err != nil || !got.In(image.Rect(-8, -8, 9, 9).Add(want)) {
			t.Errorf("the summit is seen at %v, want %v: %v", got, want, err)
		}
	}
}

// cubeEditor has a palette of six levels of each of red, green and blue, and a section of blue water.
func cubeEditor(t *testing.T) editor {
	var colours pal.Palette
	for i := range colours {
		colours[i] = color.NRGBA{R: uint8(i / 36 % 6 * 51), G: uint8(i / 6 % 6 * 51), B: uint8(i % 6 * 51), A: 0xff}
	}
	l := maptest.Library(t, maptest.Game(t, "palettes/palette.pal", string(pal.Encode(&colours)), "sections/green/pools/pool.sct", maptest.Section(2, 70, 0)))
	return editor{t, maptest.Meadow(t, l, 2), l}
}

func TestAStampSaysWhereItDoesNotPlayAsItLooks(t *testing.T) {
	t.Parallel()
	e := cubeEditor(t)
	for command, want := range map[string]string{
		`'section':'sea'`:                      "is a cliff of 65 that the picture does not show",
		`'section':'pool'`:                     "",
		`'section':'pool','meet':true`:         "is dry land: it lies at 85, and the sea at 75",
		`'section':'grass','raise':-12`:        "is under water: it lies at 73, and the sea at 75",
		`'section':'grass','raise':-10`:        "",
		`'section':'ramp','keep_heights':true`: "",
	} {
		outcome := e.do(`{'stamp':{` + command + `,'at':[{'x':8,'z':8}]}}`)
		if got := strings.Join(outcome.Notes, "; "); !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%s says %q, want %q", command, got, want)
		}
		testkit.Check(e.Undo(outcome.Patch))
		if left := e.Remaining(outcome.Patch.Doubts); len(left) > 0 {
			t.Errorf("without %s there is still a %s", command, left[0].Flaw)
		}
	}
}

func TestANewMapHasTheHeightOfMostRims(t *testing.T) {
	t.Parallel()
	l := maptest.Library(t, maptest.Game(t, "sections/moon/flat.sct", maptest.Section(1, 219, 0),
		"sections/moon/a.sct", maptest.Section(1, 100, 1), "sections/moon/b.sct", maptest.Section(1, 100, 1)))
	blank := mapedit.Blank{Basics: mapedit.Basics{Name: "M"}, Width: 2, Height: 2, World: "moon"}
	for _, want := range []int{100, 150} {
		m, notes, err := l.New(t.Context(), blank)
		testkit.Check(err)
		if low, high := m.Span(); low != want || high != want {
			t.Errorf("the ground is from %d to %d, want %d", low, high, want)
		}
		wantIn(t, strings.Join(notes, "; "), "moon/flat.sct", "height 100 suits 2 sections", "height 219 suits 1 section")
		blank.Level = new(150)
	}
}

func TestAMirroredHillHasItsPicture(t *testing.T) {
	t.Parallel()
	const hill = `'brush':{'mode':'raise','at':[{'x':192,'z':240}],'radius':64,'strength':12}`
	for _, symmetry := range []string{"left-right", "top-bottom", "half-turn", "diagonal"} {
		for _, commands := range [][]string{
			{`{'stamp':{'section':'sea','at':[{'x':4,'z':4}],'keep_heights':true}}`, `{` + hill + `}`, `{'symmetrize':{},'symmetry':'S'}`},
			{`{` + hill + `,'symmetry':'S'}`, `{'stamp':{'section':'sea','at':[{'x':4,'z':4}],'keep_heights':true},'symmetry':'S'}`},
		} {
			e := newEditor(t)
			for _, command := range commands {
				e.do(strings.Replace(command, "'S'", "'"+symmetry+"'", 1))
			}
			far := image.Rect(32, 0, 64, 64)
			if symmetry == "top-bottom" {
				far = image.Rect(0, 32, 64, 64)
			}
			if twin := e.summitSeen(far); e.pixel(twin) < 48 || e.pixel(twin.Add(image.Pt(0, 100))) >= 48 {
				t.Errorf("%s of %s: the twin at %v has the colour %d", symmetry, commands[0], twin, e.pixel(twin))
			}
		}
	}
}

func TestGrownGroundIsPlain(t *testing.T) {
	t.Parallel()
	e := newEditor(t)
	e.do(`{'stamp':{'section':'ramp','at':[{'x':28,'z':8}]}}`, `{'resize':{'width':3,'height':2}}`)
	for x := 32; x < 48; x++ {
		if e.colorAt(x, 9) >= 32 || e.Corner(2*x, 18) != 85 {
			t.Fatalf("the edge is smeared to square %d", x)
		}
	}
}

func TestDrawnGroundFollowsItsHeightsAndIsSavedWithItsRecipe(t *testing.T) {
	t.Parallel()
	e := cubeEditor(t)
	seen := func(x, y int) color.RGBA {
		return e.library.Painter(e.Map).Paint(e.Map, e.SquareBounds(), 2).RGBAAt(x/4, y/4)
	}
	e.do(`{'draw':{'area':{'width':24,'height':32},'textures':{'flat':{'colour':'#00c000'},'slope':{'colour':'#c00000'},'high':{'section':'pool'}}}}`)
	tiles := len(e.Tiles)
	e.do(`{'brush':{'mode':'raise','at':[{'x':320,'z':400}],'radius':96,'strength':64}}`, `{'brush':{'mode':'level','level':78,'at':[{'x':320,'z':800}],'radius':96}}`)
	// The steepest places lie at a height of 117, and so are seen 58 pixels north.
	if west, east, plain := seen(272, 342), seen(368, 342), seen(600, 342); west.R <= east.R || east.R <= east.G || plain.G < 150 || plain.R > 0 {
		t.Errorf("the slopes are %v and %v, and the plain %v", west, east, plain)
	}
	dry := seen(320, 760)
	e.do(`{'sea_level':82}`)
	if wet := seen(320, 760); dry.B > dry.G || wet.B < wet.R || len(e.Tiles) != tiles {
		t.Errorf("the hollow went from %v to %v, and the tiles from %d to %d", dry, wet, tiles, len(e.Tiles))
	}
	e.refuses(`{'draw':{'textures':{'lava':{}}}}`, "flat, high, slope")
	e.refuses(`{'draw':{'textures':{'sea':{'colour':'blue'}}}}`, "#4a6b2f")

	data, _, err := e.library.Encode(e.Map)
	testkit.Check(err)
	reread := func(data []byte) *mapedit.Map {
		l := maptest.Library(t, maptest.Game(t, "maps/a.tnt", string(data)))
		m := testkit.Must(l.Read(testkit.Must(l.Find("a"))))
		if !bytes.Equal(e.library.Painter(m).Paint(m, m.SquareBounds(), 0).Pix, e.library.Painter(e.Map).Paint(e.Map, e.SquareBounds(), 0).Pix) {
			t.Error("the saved picture is not the one that was shown")
		}
		l.Resume(m)
		return m
	}
	resumed := reread(data)
	if again, _, err := e.library.Encode(resumed); err != nil || resumed.Style == nil || !bytes.Equal(again, data) {
		t.Errorf("the map does not come back as it was saved: %v", err)
	}
	if reread(bytes.Replace(data, []byte(`"runs":[0,24`), []byte(`"runs":[9,99`), 1)).Style != nil {
		t.Error("a recipe for more squares than there are was taken")
	}
	// Only the rows that a change is seen in are drawn again.
	e.Map = resumed
	e.do(`{'brush':{'mode':'level','level':255,'at':[{'x':600,'z':600}],'radius':48}}`)
	changed, _, err := e.library.Encode(resumed)
	testkit.Check(err)
	reread(changed)
}

func TestLeastWindAboveMostIsRefused(t *testing.T) {
	t.Parallel()
	newEditor(t).refuses(`{'set':{'key':'MinWindSpeed','value':'3001'}}`, "is above the most, 3000")
}
