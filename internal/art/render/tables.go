package render

import (
	"fmt"
	"image"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// ColourTable draws a table in the palette's colours: a row for each shade or for each colour to blend with, and a column for each colour.
func (p *Renderer) ColourTable(l vfs.Layer) (*Picture, error) {
	const side = 512
	t := game.ColourTableFor(l.Name())
	entries, err := ReadColourTable(l)
	if err != nil {
		return nil, err
	}
	picture := new(Picture)
	colors := p.PaletteFor(l, &picture.Notes)
	img := image.NewPaletted(image.Rect(0, 0, side, side), colors.Colors())
	for i := range img.Pix {
		img.Pix[i] = entries[i/side*t.Rows/side*len(colors)+i%side*len(colors)/side]
	}
	picture.Image = img
	return picture, nil
}

// ReadColourTable returns the entries of a file that [game.ColourTableFor] knows.
func ReadColourTable(l vfs.Layer) ([]byte, error) {
	return tree.Decode(l, func(data []byte) ([]byte, error) {
		t := game.ColourTableFor(l.Name())
		if int64(len(data)) < t.Size() {
			return nil, fmt.Errorf("a %s table has %d bytes, and this has %d", t.Name, t.Size(), len(data))
		}
		return data[:t.Size()], nil
	})
}
