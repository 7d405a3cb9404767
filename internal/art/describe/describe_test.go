package describe_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// summarise gives a file's kind, facts and lists on one line.
func summarise(t *testing.T, name string, data []byte) (string, error) {
	f := testkit.Must(vfs.Mount(t.Context(), testkit.Folder(t, name, string(data)), vfs.Options{}))
	defer f.Close()
	s, err := describe.File(render.New(t.Context(), f), f.Layers(name)[0])
	parts := []string{s.Kind}
	for _, fact := range s.Facts {
		parts = append(parts, fact.Name+": "+fact.Value)
	}
	for _, list := range s.Lists {
		parts = append(parts, fmt.Sprintf("%s %q", list.Name, list.Items))
	}
	return strings.Join(parts, "; "), err
}

var (
	colors = &pal.Palette{1: color.NRGBA{R: 255, G: 16, B: 1}}

	terrain = testkit.Must(tnt.Encode(&tnt.Map{
		Header: tnt.Header{Version: tnt.VersionTA, Width: 4, Height: 2, SeaLevel: 75, Features: []string{"Tree"}},
		Cells: []tnt.Cell{
			{Height: 20}, {Height: 90, Feature: tnt.Covered}, {Height: 30, Feature: tnt.Void}, {Height: 30},
			{Height: 30, Feature: tnt.None}, {Height: 30, Feature: tnt.None}, {Height: 30, Feature: tnt.None}, {Height: 30, Feature: tnt.None},
		},
		TileMap: []uint16{0, 0}, Tiles: make([]byte, 32*32),
	}))
	tower = testkit.Must(model.Encode(&model.Model{Pieces: []model.Piece{
		{Name: "base", Parent: model.None, Selection: model.None},
		{Name: "turret", Selection: model.None, Vertices: make([]model.Vector, 3), Faces: []model.Face{{Corners: []uint16{0, 1, 2}, Texture: "steel"}}},
		{Name: "flare", Parent: 1, Selection: model.None},
		{Name: "door", Selection: model.None},
	}}))
	sprites = testkit.Must(gaf.Encode(&gaf.File{Sequences: []gaf.Sequence{
		{Name: "spark", Frames: []gaf.Frame{{Image: &gaf.Image{Width: 2, Height: 1, Pix: []byte{1, 2}}}}},
	}}))
	script = testkit.Must(cob.Encode(&cob.Script{
		Version: cob.VersionTA, Code: []uint32{1, 2}, Statics: 1, Functions: []cob.Function{{Name: "Create"}}, Pieces: []string{"base"},
	}))
)

func picture(lineSize int) []byte {
	return testkit.Must(pcx.Encode(&pcx.Picture{Header: pcx.Header{Width: 3, Height: 2, Version: 5, LineSize: lineSize}, Pix: make([]byte, 2*lineSize), Palette: colors}))
}

func TestFile(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"a.tnt": {terrain, "TNT terrain; Game: totala; Dimensions: 64 x 32 pixels, 4 x 2 cells; Heights: 20 to 90, with the sea at 75; " +
			`Tiles: 1; Features placed: 2; Features ["Tree"]`},
		"a.3do": {tower, `3DO model; Pieces ["base (0 faces)" "  turret (1 face)" "    flare (0 faces)" "  door (0 faces)"]; ` +
			fmt.Sprintf(`Textures ["steel"]; Notes [%q]`, render.NotQuadNote(1))},
		"a.GAF":      {sprites, `GAF sprites; Sequences ["spark: 1 frame, 2 x 1"]`},
		"a.cob":      {script, `COB script; Version: 4; Code: 2 words, 1 static variable; Scripts ["Create"]; Pieces ["base"]`},
		"a.pal":      {pal.Encode(colors), "PAL palette; Colours: 256, of which 2 differ"},
		"a.pcx":      {picture(3), "PCX picture; Dimensions: 3 x 2 pixels"},
		"padded.pcx": {picture(4), "PCX picture; Dimensions: 3 x 2 pixels; In TA: the picture's rows of 3 pixels are padded to 4, so the game shows it sheared"},
		"old.pcx":    {slices.Replace(picture(3), 1, 2, 3), "PCX picture; Dimensions: 3 x 2 pixels; In TA: the game refuses the picture: it is a PCX of version 3, and not 5"},
		"a.wav":      {make([]byte, 22050), "raw sound; Length: 2s; Samples: 11025 Hz, 8-bit, 1 channel"},
		"a.fbi":      {[]byte("[UNITINFO]\r\n{a=1; b=2;}\r\n"), `TDF text; Lines: 2; Sections ["[UNITINFO] 2 keys"]`},
		"a.txt":      {[]byte("[one]\ntwo"), "text; Lines: 2"},
		"a.dat":      {[]byte{1, 0, 0, 0, 2}, "binary file"},
		"empty.tdf":  {nil, "empty file, which hides any lower copy"},
	} {
		if got, err := summarise(t, name, c.data); got != c.want || err != nil {
			t.Errorf("%s: %v\n got %s\nwant %s", name, err, got, c.want)
		}
	}
}

func TestDamageIsReported(t *testing.T) {
	t.Parallel()
	for name, data := range map[string][]byte{"a.tnt": terrain, "a.3do": tower, "a.gaf": sprites, "a.cob": script, "a.pal": pal.Encode(colors), "a.pcx": picture(3)} {
		_, err := summarise(t, name, data[:20])
		testkit.WantError(t, err, name)
	}
	if got, err := summarise(t, "a.tdf", []byte("[A]\n{\nkey")); !strings.Contains(got, "Syntax error") || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestPalette(t *testing.T) {
	t.Parallel()
	if got := describe.Palette(colors).Colors; len(got) != 256 || got[1] != "#ff1001" {
		t.Errorf("got %v", got)
	}
}
