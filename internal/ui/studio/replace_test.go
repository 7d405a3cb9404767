package studio_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

func greyPNG(shade byte) string {
	var b bytes.Buffer
	testkit.Check(png.Encode(&b, &image.Gray{Pix: bytes.Repeat([]byte{shade}, 16), Stride: 4, Rect: image.Rect(0, 0, 4, 4)}))
	return b.String()
}

// dropOn drops a file on the page's picture, as a file manager would.
func dropOn(tab *chromium.Tab, name, content string, words ...string) {
	tab.Load(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));
		document.querySelector(".stage img").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	}`, base64.StdEncoding.EncodeToString([]byte(content)), name)), words...)
}

// wantCentre waits until the middle pixel of a picture has a red level that passes a test.
func wantCentre(tab *chromium.Tab, selector, test string) {
	tab.Until(fmt.Sprintf(`(() => {
		const img = document.querySelector(%q);
		if (!img?.naturalWidth) return false;
		const context = new OffscreenCanvas(1, 1).getContext("2d");
		context.drawImage(img, -(img.naturalWidth >> 1), -(img.naturalHeight >> 1));
		return context.getImageData(0, 0, 1, 1).data[0] %s;
	})()`, selector, test))
}

func TestDroppedArtReplacesAFileAfterAPreview(t *testing.T) {
	t.Parallel()
	dark := &image.Paletted{Pix: bytes.Repeat([]byte{20}, 16), Stride: 4, Rect: image.Rect(0, 0, 4, 4)}
	frames := []sample.Frame{{Image: dark, Packed: true}}
	s := serve(t, testkit.Folder(t, "a.ufo", testkit.UFO(
		"palettes/palette.pal", string(pal.Encode(render.Grey())),
		"bitmaps/a.pcx", string(sample.PCX(dark, render.Grey())),
		"anims/a.gaf", string(sample.GAF(sample.Sequence{Name: "one", Frames: frames}, sample.Sequence{Name: "two", Frames: frames})),
		"objects3d/a.3do", string(testkit.Model(sample.Box{Name: "old", Color: 20, High: [3]int{9, 9, 9}})))))
	const before, after, shown = `[alt="The old art"]`, `[alt="The new art"]`, ".stage img"
	tab := chromium.Start(t)

	tab.Open(s.url + "/file?path=bitmaps/a.pcx")
	dropOn(tab, "x.glb", "no picture", "x.glb is not a picture")
	tab.Back()
	dropOn(tab, "x.png", greyPNG(200), "Replace bitmaps/a.pcx with x.png")
	wantCentre(tab, before, "== 20")
	wantCentre(tab, after, "== 200")
	other := tab.NewTab()
	other.Open(s.url + "/file?path=bitmaps/a.pcx")
	wantCentre(other, shown, "== 20")
	tab.Follow("Apply", "from (workspace)")
	wantCentre(tab, shown, "== 200")

	tab.Open(s.url + "/file?path=anims/a.gaf&sequence=1")
	dropOn(tab, "x.png", greyPNG(150))
	wantCentre(tab, after, "== 150")
	tab.Follow("Apply")
	wantCentre(tab, shown, "== 150")
	tab.Open(s.url + "/file?path=anims/a.gaf&sequence=0")
	wantCentre(tab, shown, "== 20")

	dir := testkit.Folder(t, "skin.png", greyPNG(230), "x.mtl", "newmtl m\nmap_Kd maps/skin.png",
		"x.obj", "mtllib x.mtl\nv 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nusemtl m\nf 1 2 3 4")
	tab.Open(s.url + "/file?path=objects3d/a.3do")
	tab.Choose("#replace [type=file]", filepath.Join(dir, "skin.png"), filepath.Join(dir, "x.mtl"), filepath.Join(dir, "x.obj"))
	tab.Load(chromedp.Click("#replace button"), "textures/a.gaf", "no selection face")
	wantCentre(tab, after, "> 140")
	tab.Follow("Apply")
	wantCentre(tab, shown, "> 140")
}
