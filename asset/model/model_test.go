package model_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/testkit"
)

var (
	codec = testkit.Codec[model.Model]{Decode: model.Decode, Encode: model.Encode}
	words = testkit.Words

	// shape has a root with two faces, and two empty children at 155 and 209.
	shape = slices.Concat(
		words(1, 1, 2, 0, 1, 2, 3, 152, 0, 76, 88, 0, 155), []byte("plate\x00Steel\x00"), make([]byte, 12), words(4, 5, 0xffffffff),
		words(7, 2, 0, 64, 52, 8, 9, 1), words(0, 4, 0, 68, 58, 0, 0, 0), []byte("\xe9t\x00"),
		words(1, 0, 0, 0xffffffff, 0, 0, 0, 207, 0, 207, 207, 209, 0), []byte("a\x00"),
		words(1, 0, 0, 0xffffffff, 0, 0, 0, 261, 0, 261, 261, 0, 0), []byte("b\x00"))
)

func TestLayout(t *testing.T) {
	t.Parallel()
	codec.Pin(t, shape, &model.Model{Pieces: []model.Piece{
		{Name: "ét", Parent: model.None, Offset: model.Vector{1, 2, 3}, Vertices: []model.Vector{{4, 5, -1}}, Faces: []model.Face{
			{Corners: []uint16{0, 0}, Texture: "plate", Color: 7, Flags: model.Colored, Reserved: [2]uint32{8, 9}},
			{Corners: []uint16{0, 0, 0, 0}, Texture: "Steel"},
		}},
		{Name: "a", Selection: model.None},
		{Name: "b", Selection: model.None},
	}})
}

func TestLendGivesWhatDecodeDoes(t *testing.T) {
	t.Parallel()
	want := testkit.Must(model.Decode(shape))
	for range 3 {
		var same bool
		testkit.Check(model.Lend(shape, func(got *model.Model) { same = reflect.DeepEqual(got, want) }))
		if !same {
			t.Fatal("the model that is lent differs")
		}
		testkit.WantError(t, model.Lend(shape[:200], func(*model.Model) { t.Error("a cut model was lent") }), "out of range")
	}
}

func TestTexturesLeaveOutEverySelectionFace(t *testing.T) {
	t.Parallel()
	faces := func(textures ...string) (list []model.Face) {
		for _, name := range textures {
			list = append(list, model.Face{Texture: name})
		}
		return list
	}
	data := testkit.Must(model.Encode(&model.Model{Pieces: []model.Piece{
		{Parent: model.None, Faces: faces("b", "a", "", "A")},
		{Faces: faces("plate", "b")},
	}}))
	if got := testkit.Must(model.Textures(data)); len(got) != 2 || got[1] != "b" {
		t.Errorf("got %q", got)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		data []byte
		want string
	}{
		{testkit.Patched(shape, 155+44, 155), "cycle"},
		{testkit.Patched(shape, 155+48, 155), "cycle"},
		{testkit.Patched(shape, 4, 1<<30), "vertices at offset 76 is out of range"},
		{testkit.Patched(shape, 92, 1<<30), "corners"},
	} {
		_, err := model.Decode(c.data)
		testkit.WantError(t, err, c.want)
		_, err = model.Textures(c.data)
		testkit.WantError(t, err, c.want)
	}
	_, err := model.Encode(&model.Model{Pieces: []model.Piece{{Name: "base"}}})
	testkit.WantError(t, err, "does not come before it")
	_, err = model.Encode(&model.Model{Pieces: []model.Piece{{Name: "ствол", Parent: model.None}}})
	testkit.WantError(t, err, "cannot hold")
}

func Fuzz3DO(f *testing.F) { codec.Fuzz(f, shape) }
