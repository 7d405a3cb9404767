package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/testkit"
)

func TestASmallPNGHasThePicturesColours(t *testing.T) {
	t.Parallel()
	whole := image.NewRGBA(image.Rect(-3, -2, 40, 30))
	for i, v := range testkit.Noise(1, len(whole.Pix)/4) {
		alpha := []uint8{0, 0xff, v}[i%3]
		copy(whole.Pix[4*i:], []byte{alpha / 2, alpha / 3, alpha, alpha})
	}
	img := whole.SubImage(image.Rect(1, 2, 33, 21))
	got := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(render.SmallPNG(img)))))
	if got.Bounds().Size() != img.Bounds().Size() {
		t.Fatalf("it has the bounds %v", got.Bounds())
	}
	for y := range got.Bounds().Dy() {
		for x := range got.Bounds().Dx() {
			if want := color.NRGBAModel.Convert(img.At(x+1, y+2)); got.At(x, y) != want {
				t.Fatalf("%d, %d is %v, want %v", x, y, got.At(x, y), want)
			}
		}
	}
}
