package mod_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/testkit"
)

func TestPictureReachesEveryPlaceThatShowsTheUnit(t *testing.T) {
	w := newWorld(t, "mymod")
	var b bytes.Buffer
	testkit.Check(png.Encode(&b, &image.Gray{Pix: []byte{1, 77, 1}, Stride: 3, Rect: image.Rect(0, 0, 3, 1)}))
	from := convert.Source{Name: "p.png", Read: func(string) ([]byte, error) { return b.Bytes(), nil }}
	w.run(mod.Picture{Unit: "tank", From: from, Palette: render.Grey()}.Draft)
	read := func(name string) []byte { return testkit.Must(os.ReadFile(filepath.Join(w.Path, name))) }
	if p := testkit.Must(pcx.Decode(read("unitpics/TANK.pcx"))); p.Width != 96 || !bytes.Equal(p.Pix, bytes.Repeat([]byte{77}, 96*96)) {
		t.Errorf("the picture is %d x %d, and starts with %v", p.Width, p.Height, p.Pix[:3])
	}
	for _, name := range []string{"anims/TANK_gadget.gaf", "anims/LAB1.gaf"} {
		sequences := testkit.Must(gaf.Decode(read(name))).Sequences
		if len(sequences) != 1 || sequences[0].Name != "TANK" || len(sequences[0].Frames) != 3 || sequences[0].Frames[0].Image.Pix[0] != 77 {
			t.Errorf("%s has %+v", name, sequences)
		}
	}
}
