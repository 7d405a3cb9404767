// Package screen draws a GUI file as TA does when it opens it, before the engine fills in lists and figures.
package screen

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Screen is a drawn GUI file.
type Screen struct {
	render.Picture
	Gadgets []Gadget
}

// Gadget says where one of the file's gadgets is in the picture.
type Gadget struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Line   int    `json:"line"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Hidden is set if it is not active, and so not drawn until the engine wants it.
	Hidden bool `json:"hidden,omitempty"`
}

// painter draws one file.
type painter struct {
	cat     *catalog.Catalog
	img     *image.NRGBA
	notes   render.Notes
	gadgets []game.Gadget
	// stem is the file's name, which is also that of its own art.
	stem            string
	colors, guiPal  *pal.Palette
	files           map[string]*gaf.File
	hasBackground   bool
	quickKeys       map[*tdf.Section]byte // of the buttons so far
	buttons, labels lettering
}

// Draw draws a GUI file with the art and the fonts of the install.
func Draw(r *render.Renderer, file vfs.Layer) (*Screen, error) {
	c, err := r.Catalog()
	if err != nil {
		return nil, err
	}
	p := &painter{cat: c, stem: names.Stem(file.Name()), files: map[string]*gaf.File{}, quickKeys: map[*tdf.Section]byte{}}
	if err := p.read(file); err != nil {
		return nil, tree.Blame(file, err)
	}
	p.colors = r.PaletteFor(file, &p.notes)
	if own := c.FileFor(catalog.Text, game.Palettes, "guipal"); own.Usable() {
		p.guiPal, _ = tree.Decode(own.File, render.ParsePalette) // greys stand in, and the check reports the file
	}
	p.buttons, p.labels = p.spriteLetters(game.ButtonLetters), p.spriteLetters(game.LabelLetters)
	p.window(r)
	s := new(Screen)
	for i, g := range p.gadgets {
		bounds := p.img.Rect
		if i > 0 {
			bounds = p.gadget(g)
		}
		if g.Kind != game.FontGadget {
			s.Gadgets = append(s.Gadgets, Gadget{
				Name: g.Name, Kind: g.Kind.String(), Line: g.Section.Line, Hidden: i > 0 && !g.Active,
				X: bounds.Min.X, Y: bounds.Min.Y, Width: max(0, bounds.Dx()), Height: max(0, bounds.Dy()),
			})
		}
	}
	s.Image, s.Notes = p.img, p.notes
	return s, nil
}

func (p *painter) read(file vfs.Layer) error {
	if p.cat.Kingdoms() {
		return errors.New("the screens of Kingdoms have a format of their own, which is not known well enough to draw")
	}
	doc := p.cat.Doc(file)
	if doc.Err != nil {
		return doc.Err
	}
	const most = 1000
	if len(doc.Text.Sections) == 0 || len(doc.Text.Sections) > most {
		return fmt.Errorf("the file has %d gadgets, and a screen is drawn with 1 to %d", len(doc.Text.Sections), most)
	}
	for _, s := range doc.Text.Sections {
		p.gadgets = append(p.gadgets, game.ReadGadget(s))
	}
	size := p.gadgets[0].Bounds.Size()
	if size.X <= 0 || size.Y <= 0 {
		return fmt.Errorf("line %d: the first gadget is the window, and has no width or no height", doc.Text.Sections[0].Line)
	}
	if err := asset.CheckSize(int64(size.X), int64(size.Y), asset.MaxPixels); err != nil {
		return err
	}
	p.img = image.NewNRGBA(image.Rectangle{Max: size})
	return nil
}

func (p *painter) window(r *render.Renderer) {
	p.fill(p.img.Rect, color.NRGBA{A: 0xff})
	prefix := ""
	if sides := p.cat.Sides(); len(sides) > 0 {
		prefix = game.ReadSide(sides[0]).NamePrefix
	}
	if name := game.BackgroundOf(p.stem, prefix); name != "" {
		if file := p.cat.FileFor(catalog.Picture, game.Bitmaps, name); !file.Usable() {
			p.notes.Addf("the background %s is %s", file.Name, p.cat.Absence(file, "missing"))
		} else if picture, err := r.Bitmap(file.File); err != nil {
			p.notes.Addf("%v", err)
		} else {
			if indexed, ok := picture.Image.(*image.Paletted); ok {
				indexed.Palette = p.colors.Colors() // the game does not go by the file's own
			}
			draw.Draw(p.img, p.img.Rect, picture.Image, image.Point{}, draw.Src)
			p.hasBackground = true
			return
		}
	}
	art := p.art(p.gadgets[0].Section.Value("panel"))
	if art == nil {
		art = p.common("BackTile")
	}
	p.tile(art, p.img.Rect)
}

// file returns a file of the animations, which is empty if it is missing or does not read.
func (p *painter) file(name string) *gaf.File {
	if f := names.Lookup(p.files, name); f != nil {
		return f
	}
	f := new(gaf.File)
	if n := p.cat.FileFor(catalog.Animation, game.Anims, name); n.Usable() {
		if decoded, err := tree.Decode(n.File, gaf.Decode); err != nil {
			p.notes.Addf("%v", err)
		} else {
			f = decoded
		}
	}
	p.files[names.Fold(name)] = f
	return f
}

// frames is a sequence's pictures. Nil stands for one that is missing.
type frames []gaf.Frame

// at returns a frame, or nil.
func (f frames) at(i int) *gaf.Image {
	if i < 0 || i >= len(f) {
		return nil
	}
	return f[i].Image
}

func (p *painter) sequence(file, name string) frames {
	for _, s := range p.file(file).Sequences {
		if name != "" && names.Equal(s.Name, name) {
			return s.Frames
		}
	}
	return nil
}

// art finds a sequence in the screen's own file, or else in that of all screens.
func (p *painter) art(name string) frames {
	if own := p.sequence(p.stem, name); own != nil {
		return own
	}
	return p.sequence(game.CommonPictures, name)
}

// common finds one of the sequences that stand in where a gadget has no art of its own.
func (p *painter) common(name string) frames {
	found := p.sequence(game.CommonPictures, name)
	if found == nil {
		file := p.cat.FileFor(catalog.Animation, game.Anims, game.CommonPictures)
		p.notes.Addf("%s is %s, so plain shapes stand in for its art", file.Name, p.cat.Absence(file, "missing or incomplete"))
	}
	return found
}

// put draws a frame with its top left corner at a point.
func (p *painter) put(frame *gaf.Image, corner image.Point) {
	if frame != nil {
		p.putAnchored(frame, corner.Add(frame.Anchor))
	}
}

func (p *painter) putAnchored(frame *gaf.Image, anchor image.Point) {
	if bounds := frame.Bounds().Add(anchor); bounds.Overlaps(p.img.Rect) {
		sprite := render.DrawFrame(frame, func() *pal.Palette { return p.colors })
		draw.Draw(p.img, bounds, sprite, sprite.Rect.Min, draw.Over)
	}
}

// tile covers an area with nine frames: its corners, its edges and its middle. Fewer are one picture.
func (p *painter) tile(art frames, area image.Rectangle) {
	const across = 3
	switch {
	case art == nil:
		p.bevel(area)
		return
	case len(art) < across*across || art.at(0).Width == 0 || art.at(0).Height == 0:
		p.put(art.at(0), area.Min)
		return
	}
	area = area.Intersect(p.img.Rect.Inset(-art.at(0).Width))
	for y, row := range places(area.Dy(), art.at(0).Height) {
		for x, column := range places(area.Dx(), art.at(0).Width) {
			p.put(art.at(row*across+column), area.Min.Add(image.Pt(x, y)))
		}
	}
}

// places yields where each piece along a side starts, and 0 for the first, 1 for those between and 2 for the last.
func places(length, piece int) func(yield func(at, part int) bool) {
	return func(yield func(at, part int) bool) {
		for at := 0; at+piece < length; at += piece {
			if !yield(at, min(at, 1)) {
				return
			}
		}
		yield(length-piece, 2)
	}
}

func (p *painter) fill(area image.Rectangle, c color.Color) {
	draw.Draw(p.img, area, image.NewUniform(c), image.Point{}, draw.Over)
}

// guiColor returns the game's colour that is nearest to one of the interface's palette.
func (p *painter) guiColor(index uint8) color.Color {
	if p.guiPal == nil {
		return color.Gray{Y: index * 8}
	}
	return p.colors.Colors().Convert(p.guiPal[index])
}

// The indices into the interface's palette of the colours that the engine draws with.
const (
	shadow    = 0
	underline = 2
	highlight = 17
	face      = 20
)

// grey takes the colour out of an area, and darkens it.
func (p *painter) grey(area image.Rectangle) {
	area = area.Intersect(p.img.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			level := color.GrayModel.Convert(p.img.At(x, y)).(color.Gray).Y
			p.img.Set(x, y, color.Gray{Y: uint8(int(level) * 13 / 16)})
		}
	}
}

// bevel is what the game draws where it has no art.
func (p *painter) bevel(area image.Rectangle) {
	p.fill(area, p.guiColor(shadow))
	p.fill(image.Rectangle{Min: area.Min, Max: area.Max.Sub(image.Pt(1, 1))}, p.guiColor(highlight))
	p.fill(area.Inset(1), p.guiColor(face))
}
