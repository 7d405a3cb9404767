package screen_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/art/screen"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// patch is a frame of one colour, whose index is also its red.
func patch(width, height int, index uint8) sample.Frame {
	return sample.Frame{Image: &image.Paletted{Pix: bytes.Repeat([]byte{index}, width*height), Stride: width, Rect: image.Rect(0, 0, width, height)}}
}

func gadget(id int, name string, x, y, width, height int, common, keys string) string {
	return fmt.Sprintf("[G]{[COMMON]{id=%d;name=%s;xpos=%d;ypos=%d;width=%d;height=%d;active=1;%s}%s}\n", id, name, x, y, width, height, common, keys)
}

func draw(t *testing.T, gui string, more ...string) (*screen.Screen, error) {
	var colors pal.Palette
	for i := range colors {
		colors[i].R = uint8(i)
	}
	f := testkit.Must(vfs.Mount(t.Context(), testkit.Folder(t, append(more, "palettes/palette.pal", string(pal.Encode(&colors)), "guis/panel.gui", gui)...), vfs.Options{}))
	t.Cleanup(func() { _ = f.Close() })
	file, _ := f.Winner("guis/panel.gui")
	return screen.Draw(render.New(t.Context(), f), file)
}

func TestGadgetsTakeTheirArt(t *testing.T) {
	t.Parallel()
	var tiles, buttons []sample.Frame
	for i := range uint8(9) {
		tiles = append(tiles, patch(20, 20, 10+i))
	}
	for i := range uint8(8) {
		buttons = append(buttons, patch(20+20*int(i/4), 10, 30+i))
	}
	common := sample.GAF(sample.Sequence{Name: "BackTile", Frames: tiles}, sample.Sequence{Name: "BUTTONS0", Frames: buttons}, sample.Sequence{Name: "OWN", Frames: tiles})
	letter := patch(3, 4, 99)
	letter.Image.Rect = image.Rect(0, -4, 3, 0)
	s := testkit.Must(draw(t, gadget(0, "w", 0, 128, 90, 100, "", "")+gadget(1, "wide", 25, 20, 37, 12, "attribs=65538;", "text=II;")+
		gadget(1, "down", 25, 35, 20, 10, "", "status=1;")+gadget(1, "own", 25, 50, 1, 1, "", "")+gadget(1, "own", 50, 50, 1, 1, "active=0;", ""),
		"anims/commongui.gaf", string(common), "anims/panel.gaf", string(sample.GAF(sample.Sequence{Name: "own", Frames: []sample.Frame{patch(8, 8, 50)}})),
		"anims/hattfont12.gaf", string(sample.GAF(sample.Sequence{Name: "f", Frames: slices.Repeat([]sample.Frame{letter}, 128)}))))
	for at, want := range map[image.Point]uint8{
		{0, 0}: 10, {45, 0}: 11, {89, 0}: 12, {0, 70}: 13, {45, 70}: 14, {89, 99}: 18, // the window's nine tiles
		{25, 20}: 34, {64, 29}: 34, {65, 29}: 14, // the nearest size of button
		{41, 21}: 34, {42, 21}: 99, {47, 24}: 99, {48, 24}: 34, // its centred caption
		{25, 35}: 31, {32, 57}: 50, {50, 50}: 14,
	} {
		if got := color.NRGBAModel.Convert(s.Image.At(at.X, at.Y)).(color.NRGBA).R; got != want {
			t.Errorf("the pixel at %v is %d, want %d", at, got, want)
		}
	}
	if want := (screen.Gadget{Name: "own", Kind: "button", Line: 5, X: 50, Y: 50, Width: 8, Height: 8, Hidden: true}); s.Gadgets[4] != want {
		t.Errorf("the last gadget is %+v", s.Gadgets[4])
	}
}

func TestWhatIsMissingIsSaid(t *testing.T) {
	t.Parallel()
	var all string
	for id := range 14 {
		all += gadget(id, "g", -1, 30000, 32000, 32000, "", "text=x;stages=9;knobsize=99999;")
	}
	s := testkit.Must(draw(t, gadget(0, "w", 0, 0, 50, 50, "", "")+all))
	if notes := strings.Join(s.Notes, "\n"); !strings.Contains(notes, "commongui.gaf") || !strings.Contains(notes, "hattfont12.gaf") {
		t.Errorf("the notes are %q", notes)
	}
	for gui, words := range map[string]string{"[G]{": "never closed", "": "0 gadgets", "[G]{}": "no width", gadget(0, "w", 0, 0, 32000, 32000, "", ""): "limit"} {
		_, err := draw(t, gui)
		testkit.WantError(t, err, "panel.gui", words)
	}
}
