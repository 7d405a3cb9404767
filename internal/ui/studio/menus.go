package studio

import (
	"image"
	"slices"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// tile is a definition in a grid of pictures.
type tile struct {
	Name, Title, Note string
	Link              string
	// Picture is empty if there is nothing to draw.
	Picture string
	Mark    mark
}

func newTile(c *catalog.Catalog, d *catalog.Def) tile {
	t := tile{Name: d.Name, Title: d.Title(), Link: defLink(d.Kind, d.Name)}
	if render.PortraitSource(c, d).Usable() {
		t.Picture = link("/portrait/"+string(d.Kind)+"s", "name", d.Name, "as", "thumbnail")
	}
	return t
}

// drawnPage is a page of a build menu, laid out as the game does.
type drawnPage struct {
	Number  int
	Bounds  image.Rectangle
	Buttons []drawnButton
}

type drawnButton struct {
	Bounds image.Rectangle
	// Name is empty for a free button, and Link for one that builds no unit.
	Name, Title, Link string
	// Picture is empty if the game has none for it either.
	Picture string
	Broken  bool
}

// drawMenu returns nothing for Kingdoms, whose menus have no fixed places.
func drawMenu(c *catalog.Catalog, menu *catalog.BuildMenu) (pages []drawnPage) {
	for _, page := range menu.Pages {
		drawn := drawnPage{Number: page.Number}
		for _, b := range page.Buttons {
			drawn.Bounds = drawn.Bounds.Union(b.Bounds)
			drawn.Buttons = append(drawn.Buttons, drawButton(c, &b))
		}
		if !drawn.Bounds.Empty() {
			pages = append(pages, drawn)
		}
	}
	return pages
}

func drawButton(c *catalog.Catalog, b *catalog.Button) drawnButton {
	drawn := drawnButton{Bounds: b.Bounds, Name: b.Name}
	if b.Name == "" {
		return drawn
	}
	if b.Unit != nil {
		drawn.Title, drawn.Link = b.Unit.Title(), defLink(catalog.Unit, b.Unit.Name)
	}
	drawn.Broken = !b.Stockpile() && c.Played(catalog.Unit, b.Name) == nil && (b.Unit != nil || !c.Partial)
	if file := c.PictureOf(b); file.Usable() {
		entries, _ := c.Contents(file.File) // a file that cannot be read has no pictures
		if slices.ContainsFunc(entries, func(entry string) bool { return names.Equal(entry, b.Name) }) {
			drawn.Picture = link("/button", "path", file.File.Path(), "entry", b.Name)
		}
	}
	return drawn
}

func (q *request) buttonPicture(l vfs.Layer) error {
	return q.servePicture(pictureRequest{file: l, button: q.query.Get("entry")}, names.Stem(l.Name()))
}
