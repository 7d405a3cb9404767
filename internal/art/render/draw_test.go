package render_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/testkit"
)

func TestDrawFrame(t *testing.T) {
	t.Parallel()
	strip := &gaf.Image{Width: 3, Height: 1, Anchor: image.Pt(1, 0), Key: 9, Pix: []byte{10, 9, 30}}
	veil := &gaf.Image{Width: 2, Height: 1, Anchor: image.Pt(-1, 0), Blend: 1, Pix: []byte{100, 100}}
	for want, img := range map[string]*gaf.Image{
		"-1: 10/255 0/0 30/255":         strip,
		"-1: 10/255 0/0 65/255 100/127": {Layers: []*gaf.Image{strip, veil}},
		"1: 100/255 100/255":            veil,
		"0: 9/255 0/0":                  {Width: 2, Height: 1, Format: gaf.RunLength, Key: 9, Pix: []byte{9, 9}, Clear: []bool{false, true}},
		"0: 255/136 0/0":                {Width: 2, Height: 1, Format: gaf.ARGB4444, Pix: testkit.Words(0x0fff_8f00)},
		"0: 255/255 0/0":                {Width: 2, Height: 1, Format: gaf.ARGB1555, Pix: testkit.Words(0x7c00_fc00)},
	} {
		drawn := render.DrawFrame(img, render.Grey)
		got := fmt.Sprint(drawn.Rect.Min.X, ":")
		for pixel := range slices.Chunk(drawn.Pix, 4) {
			got += fmt.Sprintf(" %d/%d", pixel[0], pixel[3])
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMinimapIsCutByProportionsNotByColour(t *testing.T) {
	t.Parallel()
	m := testkit.Must(tnt.Decode(sample.TNT(sample.Map{
		Picture: image.NewPaletted(image.Rect(0, 0, 512+32, 256+128), nil),
		Cell:    func(int, int) (uint8, uint16) { return 0, tnt.None },
	})))
	for _, margin := range []byte{9, 0x64} {
		m.Minimap.Pix = slices.Repeat([]byte{margin}, 252*252)
		p := open(t, testkit.Folder(t, "m.tnt", string(testkit.Must(tnt.Encode(m)))))
		if got := testkit.Must(p.Minimap(file(p, "m.tnt"))).Image.Bounds().Size(); got != image.Pt(252, 126) {
			t.Errorf("margin %d: got %v", margin, got)
		}
	}
}

func drawModel(t testing.TB, size int, pieces ...model.Piece) *render.Picture {
	pieces[0].Parent = model.None
	p := open(t, testkit.Folder(t, "m.3do", string(testkit.Must(model.Encode(&model.Model{Pieces: pieces})))))
	return testkit.Must(p.Render(t.Context(), file(p, "m.3do"), render.View{Size: size}))
}

// wall is one face of a box, many times over.
func wall(copies int) model.Piece {
	piece := sample.Box{Color: 200, High: [3]int{9, 9, 9}}.Piece()
	piece.Faces = slices.Repeat(piece.Faces[:1], copies)
	return piece
}

func TestFacesThatTheGameSkipsAreNotDrawn(t *testing.T) {
	t.Parallel()
	selected, triangle := wall(1), wall(1)
	selected.Selection = 0
	triangle.Faces[0] = model.Face{Corners: []uint16{2, 3, 1}, Texture: "steel"}
	notes := strings.Join(drawModel(t, 8, triangle, selected).Notes, "\n")
	if !strings.Contains(notes, "does not draw 1 textured face") || !strings.Contains(notes, "no faces to draw") {
		t.Errorf("got %s", notes)
	}
}

func TestOverlappingFacesCostDetailNotTime(t *testing.T) {
	t.Parallel()
	one, many := drawModel(t, 512, wall(1)), drawModel(t, 512, wall(5000))
	if !slices.Contains(many.Notes, "so many faces overlap that the model is drawn in less detail") || len(one.Notes) != len(many.Notes)-1 {
		t.Errorf("got %q and %q", one.Notes, many.Notes)
	}
	if got := many.Image.At(256, 256); got != one.Image.At(256, 256) || got == (color.RGBA{}) {
		t.Errorf("the centre is %v", got)
	}
}

func BenchmarkOverlappingFaces(b *testing.B) {
	for _, faces := range []int{1000, 100_000} {
		piece := wall(faces)
		for i := range piece.Faces {
			piece.Faces[i].Texture = "missing"
		}
		b.Run(fmt.Sprint(faces), func(b *testing.B) {
			for b.Loop() {
				drawModel(b, render.DefaultView.Size, piece)
			}
		})
	}
}
