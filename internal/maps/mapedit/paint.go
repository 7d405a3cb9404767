package mapedit

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ground"
)

// MaxLevel is the level at which a square is one pixel. Each level halves the one before, and 0 is full size.
const MaxLevel = 5

// keptLevel is the first at which tiles are remembered. Below it, painting from their indices is as quick.
const keptLevel = 2

// reduced holds a tile at each level from keptLevel on: 8 x 8 pixels, then 4 x 4, 2 x 2 and 1.
type reduced [64 + 16 + 4 + 1]uint32

var reducedStart = [MaxLevel + 2]int{keptLevel: 0, 64, 80, 84, 85}

// Painter draws a map's picture at any level, in time that goes by the size of
// the result. It serves one map and its snapshots, and is not safe for concurrent use.
type Painter struct {
	notes    render.Notes
	renderer *render.Renderer
	palette  *pal.Palette
	drawer   *drawer
	colors   [256]uint32 // red in the lowest byte
	small    []*reduced
	sheets   map[uint32]*image.RGBA
}

// Painter returns one for a map.
func (l *Library) Painter(m *Map) *Painter {
	p := &Painter{renderer: l.Renderer, sheets: map[uint32]*image.RGBA{}}
	colors := l.Colors(m)
	if colors == nil {
		colors = render.Grey()
		if !m.Kingdoms {
			p.notes.Addf("the install has no palette, so the ground is shown in grey")
		}
	}
	p.palette, p.colors = colors, packColors(colors)
	return p
}

func packColors(colors *pal.Palette) (packed [256]uint32) {
	for i, c := range colors {
		packed[i] = binary.LittleEndian.Uint32([]byte{c.R, c.G, c.B, 0xff})
	}
	return packed
}

// Paint draws an area of squares, which must lie in the map. The result starts at 0, 0.
func (p *Painter) Paint(m *Map, squares image.Rectangle, level int) *image.RGBA {
	side := tnt.TileSize >> level
	img := image.NewRGBA(image.Rectangle{Max: squares.Size().Mul(side)})
	var scratch [tileBytes]uint32
	for at := range ground.Cells(squares) {
		pixels, corner := p.square(m, at, level, &scratch), at.Sub(squares.Min).Mul(side)
		for y := range side {
			row := img.Pix[img.PixOffset(corner.X, corner.Y+y):]
			for x, pixel := range pixels[y*side:][:side] {
				binary.LittleEndian.PutUint32(row[4*x:], pixel)
			}
		}
	}
	return img
}

// Lacks says what of a map's picture cannot be drawn.
func (p *Painter) Lacks(m *Map) []string {
	tried := map[uint32]bool{}
	for _, b := range m.Blocks {
		if !tried[b.Key] {
			tried[b.Key] = true
			p.sheet(b.Key)
		}
	}
	const most = 5
	return p.notes[:min(most, len(p.notes))]
}

// Fit draws an area of squares at the finest level at which it has at most side pixels each way, or else at the coarsest.
func (p *Painter) Fit(m *Map, squares image.Rectangle, side int) *image.RGBA {
	level := 0
	for level < MaxLevel && max(squares.Dx(), squares.Dy())*tnt.TileSize>>level > side {
		level++
	}
	return p.Paint(m, squares, level)
}

func (p *Painter) square(m *Map, at image.Point, level int, scratch *[tileBytes]uint32) []uint32 {
	switch n := m.Squares[m.square(at)]; {
	case n != drawn:
		return p.tile(m, n, level, scratch)
	case level >= keptLevel:
		p.drawerFor(m).sketch(m, at, level, scratch[:])
		return scratch[:]
	}
	for i, index := range p.drawerFor(m).tile(m, at) {
		scratch[i] = p.colors[index]
	}
	if level == 1 {
		halve(scratch[:], scratch[:], tnt.TileSize)
	}
	return scratch[:]
}

func (p *Painter) tile(m *Map, n uint32, level int, scratch *[tileBytes]uint32) []uint32 {
	if level < keptLevel {
		p.expand(m, n, scratch)
		if level == 1 {
			halve(scratch[:], scratch[:], tnt.TileSize)
		}
		return scratch[:]
	}
	if missing := int(n) + 1 - len(p.small); missing > 0 {
		p.small = append(p.small, make([]*reduced, missing)...)
	}
	if p.small[n] == nil {
		r := new(reduced)
		from := p.tile(m, n, keptLevel-1, scratch)
		for at := keptLevel; at <= MaxLevel; at++ {
			halve(r[reducedStart[at]:], from, tnt.TileSize>>(at-1))
			from = r[reducedStart[at]:]
		}
		p.small[n] = r
	}
	return p.small[n][reducedStart[level]:reducedStart[level+1]]
}

// halve averages each four pixels of a square picture. The two may be one slice.
func halve(to, from []uint32, side int) {
	const alternate, rounding = 0x00ff00ff, 0x00020002
	for y := range side / 2 {
		upper, lower := from[2*y*side:][:side], from[(2*y+1)*side:][:side]
		for x := range side / 2 {
			a, b, c, d := upper[2*x], upper[2*x+1], lower[2*x], lower[2*x+1]
			even := a&alternate + b&alternate + c&alternate + d&alternate + rounding
			odd := a>>8&alternate + b>>8&alternate + c>>8&alternate + d>>8&alternate + rounding
			to[y*side/2+x] = even>>2&alternate | odd>>2&alternate<<8
		}
	}
}

func (p *Painter) expand(m *Map, n uint32, pixels *[tileBytes]uint32) {
	if !m.Kingdoms {
		for i, index := range m.Tiles[n] {
			pixels[i] = p.colors[index]
		}
		return
	}
	const absent = 0xff504850
	block := m.Blocks[n]
	sheet, corner := p.sheet(block.Key), image.Pt(int(block.Column), int(block.Row)).Mul(tnt.TileSize)
	for i := range pixels {
		pixels[i] = absent
		if at := corner.Add(image.Pt(i%tnt.TileSize, i/tnt.TileSize)); at.In(sheet.Rect) {
			pixels[i] = binary.LittleEndian.Uint32(sheet.Pix[sheet.PixOffset(at.X, at.Y):])
		}
	}
}

// sheet returns one of Kingdoms' terrain pictures, which is empty if it cannot be read.
func (p *Painter) sheet(key uint32) *image.RGBA {
	if sheet := p.sheets[key]; sheet != nil {
		return sheet
	}
	const mostSheets = 256
	if len(p.sheets) == mostSheets {
		clear(p.sheets)
	}
	p.sheets[key] = new(image.RGBA)
	path := game.Ground.Path(p.renderer.FS.Profile(), fmt.Sprintf("%08x", key))
	file, ok := p.renderer.FS.Winner(path)
	if !ok {
		p.notes.Addf("%s is missing, so that ground is blank", path)
		return p.sheets[key]
	}
	picture, err := p.renderer.Bitmap(file)
	if err != nil {
		p.notes.Addf("%v", err)
		return p.sheets[key]
	}
	sheet := image.NewRGBA(picture.Image.Bounds())
	draw.Draw(sheet, sheet.Rect, picture.Image, sheet.Rect.Min, draw.Src)
	p.sheets[key] = sheet
	return sheet
}
