package studio

import (
	"image"
	"slices"

	"github.com/hapi/hapi/internal/art/screen"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/vfs"
)

// drawnScreen is a GUI file's picture, with a link from each gadget to its lines.
type drawnScreen struct {
	Picture string
	Size    image.Point
	Gadgets []linkedGadget
	Notes   []string
	Problem error
}

type linkedGadget struct {
	screen.Gadget
	Link string
}

// drawScreen returns nil for any other kind of file. The links lead to the editor if the copy is the one that it opens.
func (q *request) drawScreen(l vfs.Layer, wins bool) *drawnScreen {
	if names.Ext(l.Name()) != game.GUIs.Ext(q.view.FS.Profile()) {
		return nil
	}
	drawn, err := screen.Draw(q.view.Renderer, l)
	if err != nil {
		return &drawnScreen{Problem: err}
	}
	s := &drawnScreen{
		// A browser keeps a picture that a page has already shown, so a new state of the file needs a new address.
		Picture: link("/screen", "path", l.Path(), "source", l.Source.Name, "at", q.stamp()),
		Size:    drawn.Image.Bounds().Size(), Notes: drawn.Notes,
	}
	for _, g := range drawn.Gadgets {
		address := lineLink(l.Source.Name, l.Path(), g.Line)
		if wins {
			address = editLink(l.Path(), g.Line)
		}
		s.Gadgets = append(s.Gadgets, linkedGadget{Gadget: g, Link: address})
	}
	// The smallest come last, and so lie on top.
	slices.SortStableFunc(s.Gadgets, func(a, b linkedGadget) int { return b.Width*b.Height - a.Width*a.Height })
	return s
}

func (q *request) screenPicture(l vfs.Layer) error {
	drawn, err := screen.Draw(q.view.Renderer, l)
	if err != nil {
		return err
	}
	if q.query.Has("download") {
		q.attach(names.Stem(l.Name()) + ".png")
	}
	return q.sendPNG(drawn.Image)
}
