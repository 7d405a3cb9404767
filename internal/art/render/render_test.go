package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func open(t testing.TB, path string) *render.Renderer {
	f := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: install.Spec{Context: config.Context{Path: path, Game: "custom"}}})).FS
	t.Cleanup(func() { testkit.Check(f.Close()) })
	return render.New(t.Context(), f)
}

func file(p *render.Renderer, name string) vfs.Layer {
	return testkit.Must(install.Locate(p.FS, name))
}

func TestGIFKeepsTimingAnchorsAndTransparency(t *testing.T) {
	dot := func(x int) sample.Frame {
		return sample.Frame{Image: &image.Paletted{Pix: []byte{200}, Stride: 1, Rect: image.Rect(x, 0, x+1, 1)}}
	}
	p := open(t, testkit.Folder(t, "a.gaf", string(sample.GAF(sample.Sequence{Ticks: 1, Frames: []sample.Frame{dot(-1), dot(0), dot(1)}}))))
	var b bytes.Buffer
	testkit.Check(testkit.Must(p.Animation(file(p, "a.gaf"), "0")).WriteGIF(&b))
	g := testkit.Must(gif.DecodeAll(&b))
	if got := fmt.Sprint(g.Delay, g.Image[0].At(0, 0), g.Image[2].At(0, 0), g.Image[2].At(2, 0)); got != "[3 4 3] {200 200 200 255} {0 0 0 0} {200 200 200 255}" {
		t.Errorf("got %s", got)
	}
}

func TestModelFacesTheViewerWithItsRightArmOnTheLeft(t *testing.T) {
	p := open(t, testkit.Folder(t, "m.3do", string(testkit.Model(
		sample.Box{Color: 250, Low: [3]int{-9, -9, -9}, High: [3]int{0, 9, -5}}, sample.Box{Color: 20, Low: [3]int{-9, -9, -4}, High: [3]int{9, 9, 9}}))))
	img := testkit.Must(p.Render(t.Context(), file(p, "m.3do"), render.View{Size: 100})).Image.(*image.RGBA)
	if left, right := img.RGBAAt(40, 60), img.RGBAAt(60, 60); left.R < 150 || right.R > 50 || right.A == 0 {
		t.Errorf("left %v, right %v", left, right)
	}
}

func TestShrunkenMapIsTheFullOneAveraged(t *testing.T) {
	dir := t.TempDir()
	testkit.Check(demo.Write(t.Context(), dir))
	p := open(t, dir)
	draw := func(scale int) image.Image {
		return testkit.Must(p.Map(t.Context(), file(p, "Twin Isles.tnt"), render.MapView{Scale: scale})).Image
	}
	full, half := draw(1), draw(2)
	for y := range half.Bounds().Dy() {
		const x = 100 // through the palms, and clear of the start positions
		var sum uint32
		for i := range 4 {
			_, green, _, _ := full.At(2*x+i%2, 2*y+i/2).RGBA()
			sum += green >> 8
		}
		if _, green, _, _ := half.At(x, y).RGBA(); green>>8 != sum/4 {
			t.Fatalf("row %d is %d, want %d", y, green>>8, sum/4)
		}
	}
}

func benchmarkSets(t testing.TB) string {
	dir := t.TempDir()
	testkit.Check(exec.CommandContext(t.Context(), "tar", "xzf", filepath.Join(testkit.Corpus(t), "bench.tar.gz"), "-C", dir).Run())
	return dir
}

func TestEveryCorpusAssetDecodes(t *testing.T) {
	decoded := 0
	for _, path := range append(testkit.CorpusArchives(t), benchmarkSets(t)) {
		p := open(t, path)
		for _, l := range p.FS.List(".", true) {
			// v3rocket-stored.hpi holds a line of text under each name.
			if !slices.Contains([]string{".gaf", ".taf", ".pcx", ".3do", ".tnt", ".cob"}, names.Ext(l.Name())) || l.Size() == 0 || l.Source.Name == "v3rocket-stored.hpi" {
				continue
			}
			_, err := describe.File(p, l)
			switch kind := render.KindOf(l.Name()); {
			case err != nil:
			case kind == render.Sprites:
				for _, s := range testkit.Must(render.ListSprites(l)).Sequences {
					if err == nil && s.Frames > 0 {
						_, err = p.Animation(l, fmt.Sprint("#", s.Index))
					}
				}
			case kind == render.Model:
				_, err = p.Render(t.Context(), l, render.View{Size: 4})
			case kind == render.Terrain:
				_, err = p.Minimap(l)
			}
			if decoded++; err != nil {
				t.Error(err)
			}
		}
	}
	if t.Log(decoded, "files"); decoded < 1500 {
		t.Error("too few")
	}
}

func TestAPaletteMustBeAFile(t *testing.T) {
	t.Parallel()
	if _, err := render.LoadPalette(t.TempDir()); err == nil || !strings.Contains(err.Error(), "is not a file") {
		t.Errorf("a folder gave %v", err)
	}
}
