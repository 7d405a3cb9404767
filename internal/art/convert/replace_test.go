package convert_test

import (
	"fmt"
	"image"
	"image/color"
	"reflect"
	"testing"

	"github.com/kovidgoyal/imaging/apng"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/testkit"
)

func TestReplacingASequenceKeepsItsTimingAndAnchor(t *testing.T) {
	t.Parallel()
	frame := func(index byte) sample.Frame {
		return sample.Frame{Image: &image.Paletted{Pix: []byte{index, index}, Stride: 2, Rect: image.Rect(-2, -5, 0, -4)}}
	}
	old := sample.GAF(sample.Sequence{Name: "a", Ticks: 7, Frames: []sample.Frame{frame(1)}}, sample.Sequence{Name: "b", Ticks: 3, Frames: []sample.Frame{frame(2), frame(3)}})
	c := inGame(t, "anims/x.gaf", string(old))
	r, b := colors[red], colors[blue]
	for name, files := range map[string][]convert.File{
		"a sheet": {{Path: "s.png", Data: pngOf(row(r, r, b, b))}},
		"frames":  {{Path: "f10.png", Data: pngOf(row(b, b))}, {Path: "f9.png", Data: pngOf(row(r, r))}},
	} {
		out := testkit.Must(c.Replace(t.Context(), layer(c, "x.gaf"), 1, testkit.Must(convert.Replacement("x.gaf", files))))
		got := testkit.Must(gaf.Decode(out.Files[0].Data))
		if want := fmt.Sprintf("a: 7[ 1 1 ]; b: 3[ %d %[1]d ] 3[ %d %[2]d ]; ", red, blue); outline(got) != want {
			t.Errorf("%s: got %s, want %s", name, outline(got), want)
		}
		want := &gaf.Image{Width: 2, Height: 1, Anchor: image.Pt(2, 5), Key: 9, Pix: []byte{red, red}}
		if first := got.Sequences[1].Frames[0].Image; !reflect.DeepEqual(first, want) {
			t.Errorf("%s: got %+v", name, first)
		}
	}
}

func TestReplacingKeepsEachFramesDurationUnlessTheSourceHasItsOwn(t *testing.T) {
	t.Parallel()
	dot := &gaf.Image{Width: 1, Height: 1, Pix: []byte{1}}
	old := gaf.File{Sequences: []gaf.Sequence{{Name: "Fly", Frames: []gaf.Frame{{Image: dot, Ticks: 4}, {Image: dot, Ticks: 20}}}}}
	c := inGame(t, "anims/x.gaf", string(testkit.Must(gaf.Encode(&old))))
	r, b := row(colors[red]), row(colors[blue])
	sheet := asepriteSheet(`{"name": "walk", "from": 0, "to": 0}, {"name": "fly", "from": 1, "to": 2}`, false)
	for want, files := range map[string][]convert.File{
		"Fly: 4[ 196 ] 20[ 21 ]; ":   {{Path: "1.png", Data: pngOf(r)}, {Path: "2.png", Data: pngOf(b)}},
		"Fly: 4[ 196 ] 20[ . ]; ":    {{Path: "s.png", Data: pngOf(row(colors[red], color.NRGBA{}))}},
		"Fly: 3[ 196 ] 6[ 21 ]; ":    {{Path: "a.png", Data: apngOf(apng.Frame{Image: r, DelayNumerator: 10}, apng.Frame{Image: b, DelayNumerator: 20})}},
		"Fly: 6[ 46 ] 2[ 21 231 ]; ": {{Path: "sheet.png", Data: sheet["sheet.png"]}, {Path: "data.json", Data: sheet["data.json"]}},
	} {
		out := testkit.Must(c.Replace(t.Context(), layer(c, "x.gaf"), 0, testkit.Must(convert.Replacement("x.gaf", files))))
		if got := outline(testkit.Must(gaf.Decode(out.Files[0].Data))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestButtonHasThreeStates(t *testing.T) {
	t.Parallel()
	const grey = 16 + 3*43
	button := testkit.Must(inGame(t).Button(row(colors[red], colors[grey], colors[red]), "TANK"))
	var got []string
	for _, f := range button.Frames {
		got = append(got, fmt.Sprint(f.Image.Width, f.Image.Height, f.Image.Format, colors[f.Image.Pix[0]]))
	}
	if want := "[64 64 1 {153 153 153 255} 64 64 1 {204 204 204 255} 64 64 1 {51 51 51 255}]"; fmt.Sprint(got) != want {
		t.Errorf("got %s", got)
	}
}
