//go:build linux

package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/testkit"
)

func TestAssistantConvertsAndBuilds(t *testing.T) {
	t.Parallel()
	font := testkit.Must(fnt.Encode(&fnt.Font{Height: 1, Glyphs: [256]*fnt.Glyph{'a': {Width: 2, Ink: []bool{true, false}}}}))
	u := newUser(t, "work/f.fnt", string(font), "secret.mtl", "newmtl a", "work/out.obj", "mtllib ../secret.mtl\n").withDemo()
	a := u.assistant("--game-data", "game", "--mount", "work")
	a.call(false, "pcx_convert", args{"path": "unitpics/badger.pcx", "output": "b.png"}, "96 x 96")
	a.call(true, "pcx_convert", args{"path": "unitpics/badger.pcx", "output": "b.png"}, "set overwrite")
	a.call(false, "pal_export", args{"path": "palettes/palette.pal", "output": "ta.gpl"}, "GIMP")
	a.call(false, "pcx_convert", args{"path": "b.png", "output": "b.pcx", "palette": "ta.gpl"})
	u.want(u.hapi("describe", "work/b.pcx"), "PCX picture")
	a.call(false, "fnt_render", args{"path": "f.fnt", "text": "aa", "output": "f.png"}, "4 x 1")
	a.call(false, "gaf_dump", args{"path": "burst.gaf", "output": "burst"}, "12 frames")
	a.call(false, "gaf_build", args{"path": "burst", "output": "burst.gaf"}, "12 frames")
	a.call(false, "model_export", args{"path": "badger.3do", "output": "b.glb"}, "pieces")
	a.call(false, "model_import", args{"path": "b.glb", "output": "b.3do"}, "pieces")
	a.call(true, "model_import", args{"path": "out.obj", "output": "c.3do"}, "outside")
	a.call(true, "model_import", args{"path": "b.glb", "output": "../game/b.3do"}, "outside")
	a.call(false, "unit_picture", args{"target": "art", "unit": "badger", "from": "b.png"}, "badger_gadget.gaf")
	a.call(false, "mod_new", args{"output": "pepper"}, "PEPPERGUN")
	a.call(false, "mod_build", args{"path": "pepper", "output": "pepper.ufo"}, `"errors":0`, `"converted":4`)
	a.call(true, "mod_build", args{"path": "pepper", "output": "pepper.ufo"}, "set overwrite")
	a.call(false, "mod_init", args{"path": "pepper.ufo", "output": "again"}, `"archive":"pepper.ufo"`)
	a.call(true, "mod_init", args{"path": "pepper.ufo", "output": "../game/again"}, "outside")
}

func TestAssistantImportsAModelWithinItsFolders(t *testing.T) {
	t.Parallel()
	const obj = "mtllib x.mtl\nv 0 0 0\nv 9 0 0\nv 0 9 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"
	u := newUser(t, "work/x.obj", obj).withDemo()
	u.hapi("pcx", "convert", "unitpics/badger.pcx", "-t", "work/art/deep/in.png", "-C", "game")
	u.hapi("gaf", "build", "work/art/deep/in.png", "--name", "rust", "-t", "work/x.gaf", "-C", "game")
	outside := testkit.Folder(t, "out.png", string(testkit.Must(os.ReadFile(filepath.Join(u.dir, "work/art/deep/in.png")))))
	a, call := u.assistant("--game-data", "game", "--mount", "work"), args{"path": "x.obj", "output": "x.3do", "overwrite": true}
	testkit.Write(u.dir, "work/x.mtl", "newmtl m\nmap_Kd "+filepath.Join(outside, "out.png"))
	a.call(true, "model_import", call, "put out.png with the model")
	testkit.Write(u.dir, "work/x.mtl", "newmtl m\nmap_Kd "+filepath.Join(u.dir, "work/art/deep/in.png"))
	a.call(false, "model_import", call, "1 texture")
	u.want(u.hapi("gaf", "list", "work/x.gaf"), "rust", "x_0")
}

// The largest pictures go through each converter in 2 GB of address space, and larger ones are refused.
func TestPicturesAtTheLimit(t *testing.T) {
	t.Parallel()
	if strings.Contains(os.Getenv("GOFLAGS"), "-race") || testing.Short() {
		t.Skip("the race detector needs more memory than the cap")
	}
	const width, height = 4096, 4096
	img := &gaf.Image{Width: width, Height: height, Format: gaf.RunLength, Pix: bytes.Repeat([]byte{50}, width*height)}
	largest := testkit.Must(gaf.Encode(&gaf.File{Sequences: []gaf.Sequence{{Frames: []gaf.Frame{{Image: img}}}}}))
	const sizeFromEnd = 24 + 40 + 8
	tooLarge := testkit.Patched(largest, len(largest)-sizeFromEnd, 16000<<16|16000)
	var deep bytes.Buffer
	testkit.Check((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&deep, image.NewNRGBA64(image.Rect(0, 0, width, height))))
	u := newUser(t, "large.gaf", string(largest), "bomb.gaf", string(tooLarge), "deep.png", deep.String()).withDemo()
	capped := func(code int, line string) string {
		return u.run(code, "sh", "-c", "ulimit -v 2000000; exec hapi -C game "+line+" 2>&1")
	}
	u.want(capped(1, "gaf export bomb.gaf"), "16 million pixels")
	for _, line := range []string{"gaf export large.gaf --format png", "pcx convert deep.png", "gaf build deep.png -t deep.gaf"} {
		u.want(capped(0, line), "Wrote")
	}
}
