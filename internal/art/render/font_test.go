package render_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/testkit"
)

func TestText(t *testing.T) {
	t.Parallel()
	font := fnt.Font{Height: 1, Glyphs: [256]*fnt.Glyph{'a': {Width: 2, Ink: []bool{true, false}}, 0x80: {Width: 1, Ink: []bool{true}}}}
	l := file(open(t, testkit.Folder(t, "f.fnt", string(testkit.Must(fnt.Encode(&font))))), "f.fnt")
	for _, c := range []struct {
		text        string
		zoom, notes int
		want        []byte
	}{
		{"a€\r\n€", 1, 0, []byte{1, 0, 1, 1, 0, 0}},
		{"abж", 2, 2, []byte{1, 1, 0, 0, 1, 1, 0, 0}},
		{"", 1, 0, []byte{1, 0, 1}},
	} {
		picture := testkit.Must(render.Text(l, c.text, c.zoom))
		if got := picture.Image.(*image.Paletted).Pix; !bytes.Equal(got, c.want) || len(picture.Notes) != c.notes {
			t.Errorf("%q: got %v, %q", c.text, got, picture.Notes)
		}
	}
}
