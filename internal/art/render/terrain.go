package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strconv"
	"sync"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Heightmap draws each cell's height as a shade of grey.
func (p *Renderer) Heightmap(l vfs.Layer) (*Picture, error) {
	return tree.WithMap(l, func(m *tnt.Reader) (*Picture, error) {
		if err := p.checkSize(image.Pt(m.Width, m.Height)); err != nil {
			return nil, err
		}
		cells, err := m.Cells()
		img := image.NewGray(image.Rect(0, 0, m.Width, m.Height))
		for i, c := range cells {
			img.Pix[i] = c.Height
		}
		return &Picture{Image: img}, err
	})
}

// MapView says how a map is drawn.
type MapView struct {
	// Scale divides the size: 1 is full size. 0 picks one that gives at most Side pixels a side.
	Scale, Side int
	// Schema selects the start positions and extra features.
	Schema int
}

// DefaultMapSide is the usual [MapView.Side].
const DefaultMapSide = 2048

// scene is a map ready to be drawn.
type scene struct {
	*tnt.Reader
	tileMap []uint16
	tiles   []byte
	cells   []tnt.Cell
	colors  *pal.Palette
	darker  [256]uint8
	stamps  []stamp
}

// ground returns where a point of the map appears: higher ground is drawn farther up.
func (s *scene) ground(at image.Point) image.Point {
	if cell := at.Div(tnt.CellSize); at.In(s.Bounds()) {
		at.Y -= game.Lift(int(s.cells[cell.Y*s.Width+cell.X].Height))
	}
	return at
}

// Map draws a map's terrain, its features and its numbered start positions.
func (p *Renderer) Map(ctx context.Context, l vfs.Layer, view MapView) (*Picture, error) {
	return tree.WithMap(l, func(m *tnt.Reader) (_ *Picture, err error) {
		size, side := m.Bounds().Size(), cmp.Or(view.Side, DefaultMapSide)
		scale := cmp.Or(view.Scale, (max(size.X, size.Y)+side-1)/side)
		const largestScale = 1024
		if scale < 1 || scale > largestScale {
			return nil, fmt.Errorf("the scale must be from 1 to %d", largestScale)
		}
		if err := p.checkSize(size.Div(scale)); err != nil {
			return nil, fmt.Errorf("%w; choose a larger scale", err)
		}
		picture, s := new(Picture), &scene{Reader: m}
		if s.tileMap, err = m.TileMap(); err != nil {
			return nil, err
		}
		if s.tiles, err = m.Tiles(); err != nil {
			return nil, err
		}
		if s.cells, err = m.Cells(); err != nil {
			return nil, err
		}
		s.colors = p.PaletteFor(l, &picture.Notes)
		schema, err := p.schema(l, view.Schema, &picture.Notes)
		if err != nil {
			return nil, err
		}
		if err := p.placeFeatures(ctx, s, schema, &picture.Notes); err != nil {
			return nil, err
		}
		img, err := s.draw(ctx, scale)
		if err != nil {
			return nil, err
		}
		for _, start := range schema.Starts {
			drawBadge(img, s.ground(start.At).Div(scale), start.Number)
		}
		picture.Image = img
		return picture, nil
	})
}

// Schemas lists those that a terrain can be drawn with.
func (p *Renderer) Schemas(terrain vfs.Layer) ([]catalog.Schema, error) {
	c, err := p.Catalog()
	if err != nil {
		return nil, err
	}
	if ota := c.Beside(terrain, catalog.Map, ".ota"); ota.Usable() {
		return catalog.Schemas(c.MapIn(ota.File).Section), nil
	}
	return nil, nil
}

func (p *Renderer) schema(terrain vfs.Layer, n int, notes *Notes) (catalog.Schema, error) {
	schemas, err := p.Schemas(terrain)
	if err != nil {
		return catalog.Schema{}, err
	}
	if len(schemas) > 0 || n != 0 {
		return catalog.PickSchema(schemas, n)
	}
	notes.Addf("no .ota with a schema was found, so there are no start positions")
	return catalog.Schema{}, nil
}

// draw works in bands, so that a shrunken picture never holds the full-size one.
func (s *scene) draw(ctx context.Context, scale int) (draw.Image, error) {
	size := s.Bounds().Size()
	scale = min(scale, size.X, size.Y)
	small := image.Rectangle{Max: size.Div(scale)}
	height := scale * max(1, 64/scale)
	bands := make([][]stamp, (small.Dy()*scale+height-1)/height)
	for _, st := range s.stamps {
		box := st.sprite.bounds.Add(st.at).Intersect(s.Bounds())
		for i := box.Min.Y / height; i*height < box.Max.Y && i < len(bands); i++ {
			bands[i] = append(bands[i], st)
		}
	}
	bounds := func(i int) image.Rectangle {
		return image.Rect(0, i*height, size.X, min((i+1)*height, small.Dy()*scale))
	}
	paint := func(band *image.Paletted, i int) {
		s.drawTiles(band)
		for _, st := range bands[i] {
			st.draw(band, &s.darker)
		}
	}
	if scale == 1 {
		img := image.NewPaletted(small, s.colors.Colors())
		return img, parallel.Each(ctx, len(bands), func(i int) error {
			paint(img.SubImage(bounds(i)).(*image.Paletted), i)
			return nil
		})
	}
	img := image.NewRGBA(small)
	pixels := sync.Pool{New: func() any { return new(make([]byte, size.X*height)) }}
	return img, parallel.Each(ctx, len(bands), func(i int) error {
		pix := pixels.Get().(*[]byte)
		defer pixels.Put(pix)
		band := &image.Paletted{Pix: *pix, Stride: size.X, Rect: bounds(i)}
		paint(band, i)
		shrink(img, band, s.colors, scale)
		return nil
	})
}

// drawTiles fills a band of whole rows of the map.
func (s *scene) drawTiles(band *image.Paletted) {
	const side = tnt.TileSize
	columns, rows := s.Width/2, s.Height/2
	for y := band.Rect.Min.Y; y < min(band.Rect.Max.Y, rows*side); y++ {
		row := band.Pix[band.PixOffset(0, y):]
		for column, tile := range s.tileMap[y/side*columns:][:columns] {
			*(*[side]byte)(row[column*side:]) = [side]byte(s.tiles[(int(tile)*side+y%side)*side:])
		}
	}
}

// shrink averages each square of scale pixels in band into one pixel of dst.
func shrink(dst *image.RGBA, band *image.Paletted, colors *pal.Palette, scale int) {
	// One addition sums red, green and blue; a column of 1,024 fits each field.
	const field, mask = 20, 1<<20 - 1
	var wide [256]uint64
	for i, c := range colors {
		wide[i] = uint64(c.R) | uint64(c.G)<<field | uint64(c.B)<<(2*field)
	}
	columns := make([]uint64, dst.Rect.Dx()*scale)
	area := uint32(scale * scale)
	for y := band.Rect.Min.Y; y < band.Rect.Max.Y; y += scale {
		clear(columns)
		for dy := range scale {
			for x, index := range band.Pix[band.PixOffset(0, y+dy):][:len(columns)] {
				columns[x] += wide[index]
			}
		}
		out := dst.Pix[dst.PixOffset(0, y/scale):]
		for x := range dst.Rect.Dx() {
			var r, g, b uint32
			for _, sum := range columns[x*scale:][:scale] {
				r, g, b = r+uint32(sum&mask), g+uint32(sum>>field&mask), b+uint32(sum>>(2*field))
			}
			*(*[4]byte)(out[4*x:]) = [4]byte{uint8(r / area), uint8(g / area), uint8(b / area), 0xff}
		}
	}
}

// drawBadge draws a number in a disc, in a size that suits the picture.
func drawBadge(img draw.Image, centre image.Point, number int) {
	face, label := basicfont.Face7x13, strconv.Itoa(number)
	zoom := max(1, max(img.Bounds().Dx(), img.Bounds().Dy())/900)
	const radius, rim = 11, 2
	black, white := img.ColorModel().Convert(color.Black), img.ColorModel().Convert(color.White)
	for y := -radius * zoom; y <= radius*zoom; y++ {
		for x := -radius * zoom; x <= radius*zoom; x++ {
			distance := x*x + y*y
			if distance > radius*radius*zoom*zoom {
				continue
			}
			ink := distance > (radius-rim)*(radius-rim)*zoom*zoom
			textX, textY := x+len(label)*face.Advance*zoom/2, y+face.Height*zoom/2
			if textX >= 0 && textY >= 0 && textX/zoom < len(label)*face.Advance && textY/zoom < face.Height {
				_, mask, at, _, _ := face.Glyph(fixed.Point26_6{}, rune(label[textX/zoom/face.Advance]))
				_, _, _, alpha := mask.At(at.X+textX/zoom%face.Advance, at.Y+textY/zoom).RGBA()
				ink = ink || alpha != 0
			}
			if ink {
				img.Set(centre.X+x, centre.Y+y, black)
			} else {
				img.Set(centre.X+x, centre.Y+y, white)
			}
		}
	}
}
