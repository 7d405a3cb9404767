package convert_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"testing"

	"github.com/kovidgoyal/imaging/apng"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/testkit"
)

func apngOf(frames ...apng.Frame) []byte {
	var b bytes.Buffer
	testkit.Check(apng.Encode(&b, apng.APNG{Frames: frames}))
	return b.Bytes()
}

func TestAPNGFramesAreComposed(t *testing.T) {
	t.Parallel()
	own := colors.Colors()
	own[1] = color.NRGBA{}
	trueColor := func(pixels ...byte) image.Image {
		img := row(make([]color.NRGBA, len(pixels))...)
		for x, index := range pixels {
			img.Set(x, 0, own[index])
		}
		return img
	}
	// Only an indexed file can tell the black at 10 from that at 0.
	for black, frame := range map[int]func(...byte) image.Image{0: trueColor, 10: func(pixels ...byte) image.Image { return indexedRow(own, pixels...) }} {
		files := folder{"still.png": pngOf(row(colors[green])), "film.apng": apngOf(
			apng.Frame{Image: frame(white, 1), IsDefault: true},
			apng.Frame{Image: frame(red, 1), DelayNumerator: 1, DelayDenominator: 3},
			apng.Frame{Image: frame(10), XOffset: 1, DelayNumerator: 10, DisposeOp: apng.DISPOSE_OP_PREVIOUS},
			apng.Frame{Image: frame(1, blue), BlendOp: apng.BLEND_OP_OVER},
			apng.Frame{Image: frame(1), DisposeOp: apng.DISPOSE_OP_NONE},
			apng.Frame{Image: frame(green), XOffset: 1, DisposeOp: apng.DISPOSE_OP_BACKGROUND},
			apng.Frame{Image: frame(red)},
		)}
		want := fmt.Sprintf("film: 10[ 196 . ] 3[ 196 %d ] 2[ 196 21 ] 2[ . 21 ] 2[ . 46 ] 2[ 196 . ]; a: 2[ 46 ]; ", black)
		if got := outline(build(t, inGame(t), files.source(""), "a.gaf", convert.SpriteOptions{})); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnimationIsRefusedWhereOnePictureIsNeeded(t *testing.T) {
	t.Parallel()
	dot := indexedRow(colors.Colors(), red)
	for want, data := range map[string][]byte{
		"animated PNG": apngOf(apng.Frame{Image: dot}, apng.Frame{Image: dot}),
		"animated GIF": testkit.Must(gifOf(&gif.GIF{Image: []*image.Paletted{dot, dot}, Delay: []int{1, 1}}).Read("a.gif")),
	} {
		_, err := inGame(t).Picture(alone("a.png", data), "a.pcx")
		testkit.WantError(t, err, "a.png", want)
		_, err = convert.GroundSize(data)
		testkit.WantError(t, err, want)
		_, err = inGame(t).Sprites(t.Context(), alone("a.png", data), "a.gaf", convert.SpriteOptions{Cell: image.Pt(1, 1)})
		testkit.WantError(t, err, want)
	}
}

func TestAPNGPastTheLimitIsRefusedUnread(t *testing.T) {
	t.Parallel()
	frames := []apng.Frame{{Image: image.NewPaletted(image.Rect(0, 0, 1000, 1000), colors.Colors())}}
	for range 19 {
		frames = append(frames, apng.Frame{Image: indexedRow(colors.Colors(), 0)})
	}
	wide := apngOf(frames[:2]...)
	binary.BigEndian.PutUint32(wide[bytes.LastIndex(wide, []byte("fcTL"))+8:], 1<<30)
	for want, data := range map[string][]byte{"16 million": apngOf(frames...), "outside the picture": wide} {
		_, err := inGame(t).Sprites(t.Context(), alone("a.png", data), "a.gaf", convert.SpriteOptions{})
		testkit.WantError(t, err, want)
	}
}

func TestExportedSequenceComesBackIndexForIndex(t *testing.T) {
	t.Parallel()
	// 0, 10 and 245 are all black, and 9 is drawn in one frame.
	file := &gaf.File{Sequences: []gaf.Sequence{{Name: "a", Frames: []gaf.Frame{
		{Ticks: 2, Image: &gaf.Image{Width: 3, Height: 1, Key: 9, Pix: []byte{10, 9, 245}}},
		{Ticks: 2, Image: &gaf.Image{Width: 3, Height: 1, Format: gaf.RunLength, Pix: []byte{9, 10, 0}, Clear: []bool{false, false, true}}},
		{Ticks: 2, Image: &gaf.Image{Width: 3, Height: 1, Key: 9, Pix: []byte{0, 11, red}}},
	}}}}
	c := inGame(t, "a.gaf", string(testkit.Must(gaf.Encode(file))))
	a := testkit.Must(c.Renderer.Animation(layer(c, "a.gaf"), ""))
	var film bytes.Buffer
	testkit.Check(a.WriteGIF(&film))
	if got := outline(build(t, c, alone("a.gif", film.Bytes()), "a.gaf", convert.SpriteOptions{})); got != outline(file) {
		t.Errorf("got %s", got)
	}
	for i, entry := range testkit.Must(gif.DecodeConfig(&film)).ColorModel.(color.Palette) {
		if color.NRGBAModel.Convert(entry) != colors[i] {
			t.Fatalf("entry %d is %v", i, entry)
		}
	}
	for _, name := range []string{"sheet.png", "sheet.gif"} {
		sheet := filesOf(testkit.Must(c.Image(a.Sheet().Image, name))).source(name)
		if got := outline(build(t, c, sheet, "a.gaf", convert.SpriteOptions{Cell: image.Pt(3, 1)})); got != outline(file) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestGIFOfAPicture(t *testing.T) {
	t.Parallel()
	var none color.NRGBA
	shades := []color.NRGBA{none}
	for i := range 300 {
		shades = append(shades, color.NRGBA{255, uint8(i % 20), uint8(i / 20), 255})
	}
	full := indexedRow(append(colors.Colors()[:254], none, none), 254, 245, 255)
	for want, img := range map[string]image.Image{
		"9:{0 0 0 0} 196:{255 0 0 255} 9:{0 0 0 0} ":       row(none, colors[red], none),
		"9:{0 0 0 0} 0:{1 2 3 255} 1:{255 0 0 255} ":       row(none, color.NRGBA{1, 2, 3, 255}, colors[red]),
		"9:{0 0 0 0} 196:{255 0 0 255} 196:{255 0 0 255} ": row(shades...),
		"254:{0 0 0 0} 245:{0 0 0 255} 254:{0 0 0 0} ":     full,
	} {
		out := testkit.Must(inGame(t).Image(img, "a.gif"))
		read, got := testkit.Must(gif.Decode(bytes.NewReader(out.Files[0].Data))).(*image.Paletted), ""
		for x := range 3 {
			got += fmt.Sprint(read.Pix[x], ":", read.At(x, 0), " ")
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
