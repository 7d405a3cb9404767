package mapedit

import (
	"image"
	"math/rand/v2"
	"sync"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/game/ground"
)

type rgb struct{ r, g, b float32 }

// The conversions keep a processor from fusing the sums, so that each draws the same tiles.
func (c rgb) towards(other rgb, share float32) rgb {
	return rgb{c.r + float32((other.r-c.r)*share), c.g + float32((other.g-c.g)*share), c.b + float32((other.b-c.b)*share)}
}

func (c rgb) times(n float32) rgb { return rgb{float32(c.r * n), float32(c.g * n), float32(c.b * n)} }

// grainSide is the period of all noise, in pixels. Level ground thus needs few tiles.
const grainSide = 128

// noise has values from -1 to 1.
type noise [grainSide * grainSide]float32

// newNoise averages a layer for each size, whose values change over so many pixels.
func newNoise(seed uint64, sizes ...int) *noise {
	n, random := new(noise), rand.NewPCG(seed, seed)
	for _, size := range sizes {
		count := grainSide / size
		knots := make([]float32, count*count)
		for i := range knots {
			knots[i] = float32(random.Uint64()%2001)/1000 - 1
		}
		for i := range n {
			x, y := i%grainSide, i/grainSide
			knot := func(east, south int) spot { return spot{height: knots[(y/size+south)%count*count+(x/size+east)%count]} }
			across, down := float32(x%size)/float32(size), float32(y%size)/float32(size)
			n[i] += knot(0, 0).towards(knot(1, 0), across).towards(knot(0, 1).towards(knot(1, 1), across), down).height / float32(len(sizes))
		}
	}
	return n
}

func (n *noise) at(x, y int) float32 { return n[y%grainSide*grainSide+x%grainSide] }

// grain gives a plain colour its texture, blotches fray the edges between textures, and speckle hides the palette's steps.
var (
	grain    = sync.OnceValue(func() *noise { return newNoise(1, 1, 2, 4, 16) })
	blotches = sync.OnceValue(func() *noise { return newNoise(2, 2, 8, 16) })
	speckle  = sync.OnceValue(func() *noise { return newNoise(3, 1) })
)

// sheet is a texture's pixels. It is mirrored as it repeats, so that any picture is seamless.
type sheet struct {
	width, height int
	pixels        []rgb
}

func (s *sheet) at(x, y int) rgb {
	x, y = x%(2*s.width), y%(2*s.height)
	return s.pixels[min(y, 2*s.height-1-y)*s.width+min(x, 2*s.width-1-x)]
}

// drawer draws ground in one style. It is safe for concurrent use.
type drawer struct {
	style             *Style
	sheets            [len(Layers)]sheet
	means             [len(Layers)]rgb
	blotches, speckle *noise
	// nearest has the palette's index for each colour of six bits a level.
	nearest []uint8
}

func (p *Painter) drawerFor(m *Map) *drawer {
	if p.drawer != nil && p.drawer.style == m.Style {
		return p.drawer
	}
	d := &drawer{style: m.Style, blotches: blotches(), speckle: speckle(), nearest: nearestColours(p.palette)}
	for i, t := range m.Style.Textures {
		d.sheets[i] = p.sheetOf(m, t)
		for j, pixel := range d.sheets[i].pixels {
			d.means[i] = d.means[i].towards(pixel, 1/float32(j+1))
		}
	}
	p.drawer = d
	return d
}

// lastNearest keeps the table of one palette, as an install has one.
var lastNearest struct {
	sync.Mutex
	palette pal.Palette
	table   []uint8
}

func nearestColours(colours *pal.Palette) []uint8 {
	lastNearest.Lock()
	defer lastNearest.Unlock()
	if lastNearest.table == nil || lastNearest.palette != *colours {
		all := image.NewNRGBA(image.Rect(0, 0, 1<<12, 1<<6))
		for i := range 1 << 18 {
			copy(all.Pix[4*i:], []byte{byte(i>>12<<2 | 2), byte(i>>6<<2 | 2), byte(i<<2 | 2), 0xff})
		}
		indices, _ := new(convert.Converter).Indices(all, colours) // only a missing palette makes it fail
		lastNearest.palette, lastNearest.table = *colours, indices.Pix
	}
	return lastNearest.table
}

func (p *Painter) sheetOf(m *Map, t Texture) sheet {
	if len(t.Tiles) == 0 {
		colour, _ := parseColour(t.Colour) // it was checked as it was set
		s := sheet{width: grainSide, height: grainSide}
		for _, n := range grain() {
			s.pixels = append(s.pixels, colour.times(1+float32(0.4*n)))
		}
		return s
	}
	s := sheet{width: t.Width * tnt.TileSize, height: len(t.Tiles) / t.Width * tnt.TileSize}
	for at := range ground.Cells(image.Rect(0, 0, s.width, s.height)) {
		tile := m.Tiles[t.Tiles[at.Y/tnt.TileSize*t.Width+at.X/tnt.TileSize]]
		c := p.palette[tile[at.Y%tnt.TileSize*tnt.TileSize+at.X%tnt.TileSize]]
		s.pixels = append(s.pixels, rgb{float32(c.R), float32(c.G), float32(c.B)})
	}
	return s
}

// ramp is 0 up to one value, and 1 from another.
func ramp(n, from, to float32) float32 { return clamp((n-from)/(to-from), 0, 1) }

// clamp is several times as quick as min and max, which take care of NaN.
func clamp(n, low, high float32) float32 {
	if n < low {
		return low
	}
	if n > high {
		return high
	}
	return n
}

// colour returns that of a pixel. From afar each texture is its mean.
func (d *drawer) colour(x, y int, s spot, sea float32, afar bool) rgb {
	var fray float32
	if !afar {
		fray = d.blotches.at(x, y)
	}
	var c rgb
	cover := func(layer int, share float32) {
		switch {
		case share > 0 && afar:
			c = c.towards(d.means[layer], share)
		case share > 0:
			c = c.towards(d.sheets[layer].at(x, y), share)
		}
	}
	// Rock shows from the slope that stops tanks, and water starts at the sea's very level, so that the picture tells how the ground plays.
	steepness := max(s.east, -s.east) + max(s.south, -s.south)
	height, high, depth := s.height+float32(12*fray), float32(d.style.HighFrom), sea-s.height
	cover(flatLayer, 1)
	cover(highLayer, ramp(height, high-8, high+8))
	if sea > 0 {
		cover(shoreLayer, ramp(s.height+float32(4*fray), sea+6, sea+3))
	}
	cover(slopeLayer, ramp(steepness+float32(6*fray), 11, 16))

	// The game's art is lit from the west.
	light := 1 + clamp(float32(0.024*s.east)-float32(0.008*s.south), -0.5, 0.3)
	if depth > 0 {
		c = c.times(light)
		cover(seaLayer, 0.55+float32(0.45*ramp(depth, 0, 16)))
		light = 1.1 - float32(0.3*ramp(depth, 0, 60))
	}
	return c.times(light)
}

func (d *drawer) tile(m *Map, square image.Point) *Tile {
	tile := new(Tile)
	m.scan(pixelsOf(oneCell(square)), 1, func(x, y int, s spot) {
		c, shift := d.colour(x, y, s, float32(m.SeaLevel), false), float32(0)
		if s.east != 0 || s.south != 0 {
			shift = float32(5 * d.speckle.at(x, y))
		}
		level := func(n float32) int { return int(clamp(n+shift, 0, 255)) >> 2 }
		tile[y%tnt.TileSize*tnt.TileSize+x%tnt.TileSize] = d.nearest[level(c.r)<<12|level(c.g)<<6|level(c.b)]
	})
	return tile
}

// sketch draws a square at a coarse level of [Painter], with far less work than its tile takes.
func (d *drawer) sketch(m *Map, square image.Point, level int, pixels []uint32) {
	m.scan(pixelsOf(oneCell(square)), 1<<level, func(x, y int, s spot) {
		c := d.colour(x, y, s, float32(m.SeaLevel), true)
		byteOf := func(n float32) uint32 { return uint32(clamp(n, 0, 255)) }
		pixels[y%tnt.TileSize>>level*(tnt.TileSize>>level)+x%tnt.TileSize>>level] = 0xff<<24 | byteOf(c.b)<<16 | byteOf(c.g)<<8 | byteOf(c.r)
	})
}
