package gaf_test

import (
	"bytes"
	"fmt"
	"image"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/testkit"
)

var (
	codec = testkit.Codec[gaf.File]{Decode: gaf.Decode, Encode: gaf.Encode}
	words = testkit.Words

	// sprites has a frame of two layers, the first of which is also the second frame.
	sprites = slices.Concat(
		words(0x10100, 1, 0, 110),
		words(62, 86),                               // 16: the layers
		[]byte{6, 0, 3, 6, 9, 4, 1, 2, 0, 0},        // 24: a skip, a run of the key colour, a copy; a clear row
		[]byte{0x34, 0x12, 0xff, 0xff},              // 34
		words(0, 0, 0x00020109, 0, 16, 0xbad),       // 38
		words(0x20005, 0xffff0002, 0x109, 0, 24, 0), // 62
		words(0x10002, 0, 0xff000400, 0, 34, 0),     // 86
		words(0x10002, 0), []byte("walk"), make([]byte, 28), words(38, 3, 62, 0x70004))
)

func value() *gaf.File {
	runs := &gaf.Image{
		Width: 5, Height: 2, Anchor: image.Pt(2, -1), Format: gaf.RunLength, Key: 9,
		Pix:   []byte{9, 9, 9, 1, 2, 9, 9, 9, 9, 9},
		Clear: []bool{true, false, false, false, false, true, true, true, true, true},
	}
	trueColor := &gaf.Image{Width: 2, Height: 1, Format: gaf.ARGB4444, Blend: 0xff, Pix: []byte{0x34, 0x12, 0xff, 0xff}}
	stack := &gaf.Image{Format: gaf.RunLength, Key: 9, Layers: []*gaf.Image{runs, trueColor}, Reserved: 0xbad}
	return &gaf.File{Sequences: []gaf.Sequence{{Name: "walk", Loops: true, Frames: []gaf.Frame{{Image: stack, Ticks: 3}, {Image: runs, Ticks: 4, Reserved: 7}}}}}
}

func open(data []byte) *gaf.Reader {
	return testkit.Must(gaf.NewReader(bytes.NewReader(data), int64(len(data))))
}

func TestLayout(t *testing.T) {
	t.Parallel()
	codec.Pin(t, sprites, value())
}

func TestReader(t *testing.T) {
	t.Parallel()
	r := open(sprites)
	if want := []gaf.SequenceHeader{{Name: "walk", Loops: true, Frames: 2}}; !slices.Equal(r.Sequences, want) || r.Cut {
		t.Errorf("got %+v", r)
	}
	if got := testkit.Must(r.Frame(0, 0)); !reflect.DeepEqual(got, value().Sequences[0].Frames[0]) {
		t.Errorf("got %+v", got)
	}
	head := testkit.Must(r.FrameHeader(0, 0)).Image
	if head.Bounds() != image.Rect(-2, 0, 3, 3) || head.Layers[0].Pix != nil {
		t.Errorf("got %v, %v", head.Bounds(), head.Layers[0].Pix)
	}
	_, err := r.Frame(0, 2)
	testkit.WantError(t, err, "has 2 frames")
}

func TestCutEmptySequenceIsLeftOut(t *testing.T) {
	t.Parallel()
	file := value()
	file.Sequences = append(file.Sequences, gaf.Sequence{Name: "last"})
	data := testkit.Must(gaf.Encode(file))
	data = data[:len(data)-32]
	if !open(data).Cut || !reflect.DeepEqual(testkit.Must(gaf.Decode(data)), value()) {
		t.Error("the whole sequence was not read alone")
	}
	_, err := gaf.Decode(testkit.Patched(data, len(data)-8, 1))
	testkit.WantError(t, err, "out of range")
}

func TestAnyRowSurvivesRunLengthCoding(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		img := &gaf.Image{Height: 1, Format: gaf.RunLength, Key: 9}
		for _, kind := range rapid.SliceOfN(rapid.IntRange(0, 3), 1, 8).Draw(t, "stretches") {
			for i := range rapid.IntRange(1, 300).Draw(t, "length") {
				img.Pix = append(img.Pix, []byte{9, 9, byte(i), byte(i / 2)}[kind])
				img.Clear = append(img.Clear, kind == 0)
			}
		}
		img.Width = len(img.Pix)
		file := &gaf.File{Sequences: []gaf.Sequence{{Frames: []gaf.Frame{{Image: img}}}}}
		if got := testkit.Must(gaf.Decode(testkit.Must(gaf.Encode(file)))); !reflect.DeepEqual(got, file) {
			t.Errorf("got %v", got.Sequences[0].Frames[0].Image)
		}
	})
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for want, data := range map[string][]byte{
		"out of range":      testkit.Patched(sprites, 12, 1<<31),
		"cycle":             testkit.Patched(sprites, 16, 38),
		"16 million pixels": testkit.Patched(sprites, 62, 16000<<16|16000),
		"TA3D":              testkit.Patched(sprites, 0, 0x10101),
		"pixel format 7":    testkit.Patched(sprites, 70, 0x709),
	} {
		_, err := gaf.Decode(data)
		testkit.WantError(t, err, want)
	}
	for want, spoil := range map[string]func(*gaf.Sequence){
		"limit of 32":  func(s *gaf.Sequence) { s.Name = string(bytes.Repeat([]byte("x"), 33)) },
		"calls for 15": func(s *gaf.Sequence) { s.Frames[1].Image.Height++ },
		"16 bits":      func(s *gaf.Sequence) { s.Frames[1].Image.Anchor.X = 40000 },
		"1024 layers":  func(s *gaf.Sequence) { s.Frames[0].Image.Layers[0] = s.Frames[0].Image },
	} {
		file := value()
		spoil(&file.Sequences[0])
		_, err := gaf.Encode(file)
		testkit.WantError(t, err, want)
	}
}

func TestClearFramesAreLimitedByTheFileSize(t *testing.T) {
	t.Parallel()
	const side = 3000
	var frames []gaf.Frame
	for i := range 2 {
		pixels := side * (side + i)
		img := &gaf.Image{Width: side, Height: side + i, Format: gaf.RunLength, Pix: make([]byte, pixels), Clear: slices.Repeat([]bool{true}, pixels)}
		frames = append(frames, gaf.Frame{Image: img})
	}
	data := testkit.Must(gaf.Encode(&gaf.File{Sequences: []gaf.Sequence{{Name: "clear", Frames: frames}}}))
	testkit.WantError(t, gaf.Check(data), "this file's limit of 17 million pixels")
}

func TestCheckRefusesWhatDecodeDoes(t *testing.T) {
	t.Parallel()
	whole := sprites
	for i := range whole {
		broken := slices.Clone(whole)
		broken[i] ^= 0x47
		for _, data := range [][]byte{whole[:i], broken} {
			_, want := gaf.Decode(data)
			if got := gaf.Check(data); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("byte %d: got %v, want %v", i, got, want)
			}
		}
	}
}

func FuzzGAF(f *testing.F) { codec.Fuzz(f, sprites) }
