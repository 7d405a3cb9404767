package convert_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/testkit"
)

func build(t testing.TB, c *convert.Converter, s convert.Source, target string, o convert.SpriteOptions) *gaf.File {
	t.Helper()
	out, err := c.Sprites(t.Context(), s, target, o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Must(gaf.Decode(out.Files[0].Data))
}

// outline spells a file out, with a dot for a clear pixel.
func outline(file *gaf.File) string {
	var b strings.Builder
	for _, s := range file.Sequences {
		fmt.Fprintf(&b, "%s:", s.Name)
		for _, f := range s.Frames {
			fmt.Fprintf(&b, " %d[", f.Ticks)
			for i, index := range f.Image.Pix {
				if render.IsClear(f.Image, i) {
					b.WriteString(" .")
				} else {
					fmt.Fprint(&b, " ", index)
				}
			}
			b.WriteString(" ]")
		}
		b.WriteString("; ")
	}
	return b.String()
}

func dropJunk(img *gaf.Image) {
	img.Reserved = 0
	for _, layer := range img.Layers {
		dropJunk(layer)
	}
}

// wantSameAfterDump dumps the file in an install, and builds it again with none.
func wantSameAfterDump(t *testing.T, name string, data []byte) {
	t.Helper()
	file := "sprites" + names.Ext(name)
	c := inGame(t, file, string(data))
	dumped := filesOf(testkit.Must(c.DumpSprites(t.Context(), layer(c, file), "dump")))
	want := testkit.Must(gaf.Decode(data))
	for _, s := range want.Sequences {
		for _, f := range s.Frames {
			dropJunk(f.Image)
		}
	}
	if got := build(t, mount(t, t.TempDir()), dumped.source(""), file, convert.SpriteOptions{}); !reflect.DeepEqual(got, want) {
		t.Errorf("%s comes back changed", name)
	}
}

func TestDumpThenBuild(t *testing.T) {
	t.Parallel()
	everyIndex := make([]byte, 256)
	for i := range everyIndex {
		everyIndex[i] = byte(i)
	}
	keyDrawn := &gaf.Image{Width: 3, Height: 1, Anchor: image.Pt(-4, 7), Format: gaf.RunLength, Key: 9, Pix: []byte{9, 9, 10}, Clear: []bool{false, true, false}}
	raw := &gaf.Image{Width: 2, Height: 1, Key: 3, Blend: 1, Pix: []byte{3, 245}}
	var frames []gaf.Frame
	for i, img := range []*gaf.Image{
		keyDrawn, raw, {Width: 7, Height: 5, Layers: []*gaf.Image{raw, keyDrawn}}, {Height: 3},
		{Width: 16, Height: 16, Format: gaf.RunLength, Pix: everyIndex},
		{Width: 16, Height: 8, Format: gaf.ARGB4444, Pix: everyIndex},
		{Width: 16, Height: 8, Format: gaf.ARGB1555, Pix: slices.Clone(everyIndex)},
	} {
		frames = append(frames, gaf.Frame{Image: img, Ticks: uint16(i)})
	}
	other := []gaf.Frame{{Image: &gaf.Image{Width: 1, Height: 1, Pix: []byte{77}}}}
	file := gaf.File{Sequences: []gaf.Sequence{{Name: `../a "é"`, Frames: frames}, {Name: "empty", Loops: true}, {Name: `../A "é"`, Frames: other}}}
	wantSameAfterDump(t, "odd.gaf", testkit.Must(gaf.Encode(&file)))
}

func TestCorpusSpritesSurviveDumpThenBuild(t *testing.T) {
	t.Parallel()
	files := 0
	testkit.CorpusFiles(t, []string{".gaf", ".taf"}, func(name string, data []byte) {
		wantSameAfterDump(t, name, data)
		files++
	})
	if files != 294 {
		t.Errorf("%d files", files)
	}
}

func TestOpaquePixelsStayOpaque(t *testing.T) {
	t.Parallel()
	picture := alone("a.png", pngOf(row(colors[9], color.NRGBA{}, colors[0], color.NRGBA{255, 0, 0, 128}, color.NRGBA{255, 0, 0, 127})))
	for target, ticks := range map[string]int{"anims/a.gaf": 2, "textures/a.gaf": 10} {
		file := build(t, inGame(t), picture, target, convert.SpriteOptions{})
		if got := outline(file); got != fmt.Sprintf("a: %d[ 9 . 0 %d . ]; ", ticks, red) {
			t.Errorf("%s: got %s", target, got)
		}
		if isRaw := file.Sequences[0].Frames[0].Image.Format == gaf.Raw; isRaw != (ticks == 10) {
			t.Errorf("%s is in the wrong format", target)
		}
	}
	all := indexedRow(colors.Colors(), make([]byte, 256)...)
	for i := range all.Pix {
		all.Pix[i] = byte(i)
	}
	file := build(t, inGame(t), alone("a.png", pngOf(all)), "textures/a.gaf", convert.SpriteOptions{})
	if got := outline(file); strings.Contains(got, ".") {
		t.Errorf("with all 256 colours: %s", got)
	}
}

func TestBareFolder(t *testing.T) {
	t.Parallel()
	dot := func(index int) []byte { return pngOf(row(colors[index])) }
	source := folder{"f10.png": dot(red), "f2.png": dot(green), "walk/1.png": dot(blue), "notes.txt": []byte("x")}.source("")
	for target, want := range map[string]string{
		"anims/tank_gadget.gaf": fmt.Sprintf("tank: 2[ %d ] 2[ %d ]; walk: 2[ %d ]; ", green, red, blue),
		"Textures/tank.gaf":     fmt.Sprintf("f2: 10[ %d ]; f10: 10[ %d ]; walk: 10[ %d ]; ", green, red, blue),
	} {
		if got := outline(build(t, inGame(t), source, target, convert.SpriteOptions{})); got != want {
			t.Errorf("%s: got %s, want %s", target, got, want)
		}
	}
}

func TestTwoFoldersDoNotMakeOneSequence(t *testing.T) {
	t.Parallel()
	dot := pngOf(row(colors[red]))
	for _, other := range []string{"core/walk/1.png", "walk/1.png"} {
		_, err := inGame(t).Sprites(t.Context(), folder{"arm/walk/1.png": dot, other: dot}.source(""), "anims/a.gaf", convert.SpriteOptions{})
		testkit.WantError(t, err, "arm/walk/1.png", other, "the sequence walk")
	}
}

func TestSheet(t *testing.T) {
	t.Parallel()
	var none color.NRGBA
	sheet := alone("s.png", pngOf(row(colors[red], colors[blue], none, none, none, colors[green], none, none)))
	options := convert.SpriteOptions{Name: "burst", Ticks: 5}
	testkit.Check(options.ParseGeometry("2x1", "-1, 3"))
	file := build(t, inGame(t), sheet, "a.gaf", options)
	want := fmt.Sprintf("burst: 5[ %d %d ] 5[ . . ] 5[ . %d ]; ", red, blue, green)
	if got := outline(file); got != want || file.Sequences[0].Frames[2].Image.Anchor != image.Pt(-1, 3) {
		t.Errorf("got %s, want %s", got, want)
	}
	_, err := inGame(t).Sprites(t.Context(), sheet, "a.gaf", convert.SpriteOptions{Cell: image.Pt(3, 1)})
	testkit.WantError(t, err, "8 x 1 cannot be cut into cells of 3 x 1")
}

func gifOf(g *gif.GIF) convert.Source {
	var b bytes.Buffer
	testkit.Check(gif.EncodeAll(&b, g))
	return alone("a.gif", b.Bytes())
}

func TestGIFFramesAreComposed(t *testing.T) {
	t.Parallel()
	own := colors.Colors()
	own[1] = color.RGBA{}
	patch := indexedRow(own, 10)
	patch.Rect = patch.Rect.Add(image.Pt(1, 0))
	g := &gif.GIF{
		Image:    []*image.Paletted{indexedRow(own, red, 1), patch, indexedRow(own, 1, 1), indexedRow(own, 1, blue)},
		Delay:    []int{10, 3, 4, 0},
		Disposal: []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, gif.DisposalNone},
	}
	const want = "a: 3[ 196 . ] 1[ 196 %d ] 1[ 196 . ] 2[ . 21 ]; "
	if got := outline(build(t, inGame(t), gifOf(g), "a.gaf", convert.SpriteOptions{})); got != fmt.Sprintf(want, 10) {
		t.Errorf("got %s", got)
	}
	patch.Palette, patch.Pix[0] = color.Palette{colors[white]}, 0
	if got := outline(build(t, inGame(t), gifOf(g), "a.gaf", convert.SpriteOptions{})); got != fmt.Sprintf(want, white) {
		t.Errorf("with a palette for each frame, got %s", got)
	}
}

func TestGIFPastTheLimitIsRefusedUnread(t *testing.T) {
	t.Parallel()
	dot := indexedRow(color.Palette{color.Black}, 0)
	g := &gif.GIF{Image: slices.Repeat([]*image.Paletted{dot}, 40), Delay: make([]int, 40), Config: image.Config{Width: 1000, Height: 1000}}
	_, err := inGame(t).Sprites(t.Context(), gifOf(g), "a.gaf", convert.SpriteOptions{})
	testkit.WantError(t, err, "1000 x 40000", "16 million")
}

func TestManifestByHand(t *testing.T) {
	t.Parallel()
	files := folder{"art/a.png": pngOf(row(colors[red], colors[blue]))}
	files["gaf.json"] = []byte("\xef\xbb\xbf" + `{"sequences": [{"name": "a", "frames": [{"file": "art\\a.png"}, {"layers": [{"file": "./art/a.png", "anchor": [5, 0]}]}]}]}`)
	frames := build(t, inGame(t), files.source(""), "a.gaf", convert.SpriteOptions{}).Sequences[0].Frames
	if frames[0].Ticks != 2 || frames[0].Image.Anchor != image.Pt(1, 0) || frames[1].Image.Width != 2 || frames[1].Image.Anchor != image.Pt(5, 0) {
		t.Errorf("got %+v and %+v", frames[0].Image, frames[1].Image)
	}
	for manifest, want := range map[string]string{
		`{"sequences": [{"name": "a", "frames": [{"file": "b.png"}]}]}`:                      `sequence "a", frame 0: b.png`,
		`{"sequences": [{"name": "a", "frames": [{"fiel": "b.png"}]}]}`:                      "fiel",
		`{"sequences": [{"name": "a", "frames": [{"file": "art/a.png", "format": "zip"}]}]}`: "unknown format",
		`{"sequences": [{"name": "a", "frames": [{}]}]}`:                                     "no file",
		`{"version": 2}`: "newer hapi",
	} {
		files["gaf.json"] = []byte(manifest)
		_, err := inGame(t).Sprites(t.Context(), files.source(""), "a.gaf", convert.SpriteOptions{})
		testkit.WantError(t, err, want)
	}
}
