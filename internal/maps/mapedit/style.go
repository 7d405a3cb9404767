package mapedit

import (
	"context"
	"encoding/hex"
	"fmt"
	"image"
	"maps"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game/ground"
)

// drawn stands in [Grid.Squares] for a tile that is drawn from the heights whenever it is wanted.
const drawn = math.MaxUint32

// mostDrawn is how many squares can be drawn: a map of 32 size units a side.
const mostDrawn = 1 << 18

// Layers names the kinds of ground that a [Style] has a texture for.
var Layers = [...]string{flatLayer: "flat", highLayer: "high", slopeLayer: "slope", shoreLayer: "shore", seaLayer: "sea"}

const (
	flatLayer = iota
	highLayer
	slopeLayer
	shoreLayer
	seaLayer
)

// Style says how ground is drawn from its heights. It is replaced, and never changed in place.
type Style struct {
	Textures [len(Layers)]Texture `json:"textures"`
	// HighFrom is the height at which the high texture takes over.
	HighFrom int `json:"high_from"`
}

// Texture is some tiles, by rows, or else a colour that is given a grain.
type Texture struct {
	// Name tells the user where the tiles came from.
	Name   string   `json:"name"`
	Colour string   `json:"colour"`
	Width  int      `json:"width"`
	Tiles  []uint32 `json:"tiles"`
}

// UsualStyle has grass, heath, rock, sand and water.
var UsualStyle = Style{
	Textures: [...]Texture{{Colour: "#4a6b2f"}, {Colour: "#77753f"}, {Colour: "#7b6b57"}, {Colour: "#b7a373"}, {Colour: "#2b5387"}},
	HighFrom: 170,
}

// Draw has ground drawn from its heights from now on, and says with what.
type Draw struct {
	At       []Point              `json:"at,omitempty" jsonschema:"the centres of round dabs, in pixels on the ground"`
	Radius   int                  `json:"radius,omitempty"`
	Area     *Area                `json:"area,omitempty" jsonschema:"in squares of 32 pixels"`
	Textures map[string]TextureOf `json:"textures,omitempty" jsonschema:"for flat, high, slope, shore or sea"`
	HighFrom *int                 `json:"high_from,omitempty"`
}

// TextureOf says where a texture is taken from.
type TextureOf struct {
	Section string `json:"section,omitempty"`
	Area    *Area  `json:"area,omitempty" jsonschema:"or some squares of the map"`
	Colour  string `json:"colour,omitempty" jsonschema:"or #rrggbb"`
}

func (c *Draw) apply(e *edit) error {
	if e.Kingdoms {
		return errKingdomsPicture
	}
	if e.library.Colors(e.Map) == nil {
		return fmt.Errorf("drawing ground needs the game's palette; %s", hint.NameInstall)
	}
	if err := c.changeStyle(e); err != nil {
		return err
	}
	mark := func(squares image.Rectangle, wanted func(middle image.Point) bool) {
		squares = squares.Intersect(e.SquareBounds())
		e.touch(cellsOf(squares))
		for square := range ground.Cells(squares) {
			if wanted(square.Mul(tnt.TileSize).Add(image.Pt(tnt.CellSize, tnt.CellSize))) {
				e.Squares[e.square(square)] = drawn
			}
		}
	}
	if c.Area != nil {
		mark(c.Area.Rect(), func(image.Point) bool { return true })
	}
	if len(c.At) == 0 {
		return nil
	}
	if err := (Dabs{At: c.At, Radius: c.Radius}).check(); err != nil {
		return err
	}
	for _, at := range c.At {
		for _, centre := range e.pixelImages(at.Pt()) {
			centre = e.project(centre)
			mark(oneCell(centre.Div(tnt.TileSize)).Inset(-c.Radius/tnt.TileSize-1), func(middle image.Point) bool {
				return math.Hypot(float64(middle.X-centre.X), float64(middle.Y-centre.Y)) <= float64(max(c.Radius, tnt.TileSize*3/4))
			})
		}
	}
	return nil
}

// changeStyle starts from the map's own open ground, so that what is drawn blends with what is there.
func (c *Draw) changeStyle(e *edit) error {
	style := UsualStyle
	if e.Style != nil {
		style = *e.Style
	} else if plain := e.library.plainest(e.Map, e.SquareBounds()); len(e.Tiles) > 1 {
		layer := flatLayer
		if _, high := plain.Span(); high < e.SeaLevel {
			layer = seaLayer
		}
		style.Textures[layer] = e.textureOf(plain, "The map's own", style.Textures[layer].Colour)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Textures)) {
		layer := slices.Index(Layers[:], name)
		if layer < 0 {
			return fmt.Errorf("there is no kind of ground %q; use %s", name, strings.Join(Layers[:], ", "))
		}
		var err error
		style.Textures[layer], err = c.Textures[name].take(e, style.Textures[layer].Colour)
		if err != nil {
			return err
		}
	}
	if c.HighFrom != nil {
		style.HighFrom = *c.HighFrom
	}
	if e.Style == nil || !reflect.DeepEqual(style, *e.Style) {
		e.Style = &style
	}
	return within("the height where high ground starts", style.HighFrom, 0, 255)
}

func (t TextureOf) take(e *edit, colour string) (Texture, error) {
	switch {
	case t.Section != "":
		section, err := e.library.Section(t.Section)
		if err != nil {
			return Texture{}, err
		}
		return e.textureOf(&Clip{Map: section, Squares: section.SquareBounds()}, names.Stem(names.Clean(t.Section)), colour), nil
	case t.Area != nil:
		clip, err := e.Copy(*t.Area)
		if err != nil {
			return Texture{}, err
		}
		return e.textureOf(clip, "An area of the map", colour), nil
	}
	_, err := parseColour(t.Colour)
	return Texture{Colour: t.Colour}, err
}

func parseColour(text string) (rgb, error) {
	levels, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(levels) != 3 {
		return rgb{}, fmt.Errorf("a texture is a section, an area or a colour such as #4a6b2f, and not %q", text)
	}
	return rgb{float32(levels[0]), float32(levels[1]), float32(levels[2])}, nil
}

// longestTexture is in squares. Of more, the north-west part is taken.
const longestTexture = 16

func (e *edit) textureOf(clip *Clip, name, colour string) Texture {
	squares := clip.Squares.Intersect(image.Rect(0, 0, longestTexture, longestTexture).Add(clip.Squares.Min))
	from := e.library.baked(clip.Map, squares)
	texture := Texture{Name: name, Colour: colour, Width: squares.Dx()}
	for square := range ground.Cells(squares) {
		texture.Tiles = append(texture.Tiles, e.tileNumber(from.tileAt(square)))
	}
	return texture
}

func (m *Map) checkDrawn() error {
	if m.Style == nil || len(m.Squares) <= mostDrawn {
		return nil
	}
	count := 0
	for _, n := range m.Squares {
		if n == drawn {
			count++
		}
	}
	return within("the number of squares that are drawn from their heights", count, 0, mostDrawn)
}

// lightReach is how many cells away a height has a hand in the light.
const lightReach = 2

// baked returns a snapshot in which the drawn squares of some areas have tiles.
func (l *Library) baked(m *Map, areas ...image.Rectangle) *Map {
	baked := m.Snapshot()
	if m.Style == nil {
		return baked
	}
	d := l.Painter(m).drawerFor(m)
	for _, area := range areas {
		area = area.Intersect(m.SquareBounds())
		drawRow := func(i int) (tiles []*Tile, _ error) {
			tiles = make([]*Tile, area.Dx())
			isAsSaved := m.isAsSaved(area.Min.Y + i)
			for x := range tiles {
				square := area.Min.Add(image.Pt(x, i))
				switch at := m.square(square); {
				case m.Squares[at] != drawn:
				case isAsSaved && m.savedDrawn[at] == drawn:
					tiles[x] = m.Tiles[m.saved.Squares[at]]
				default:
					tiles[x] = d.tile(m, square)
				}
			}
			return tiles, nil
		}
		workers := runtime.GOMAXPROCS(0)
		_ = parallel.Ordered(context.Background(), area.Dy(), workers, 2*workers, drawRow, func(i int, tiles []*Tile) error { // nothing in it fails
			for x, tile := range tiles {
				if tile != nil {
					baked.Squares[m.square(area.Min.Add(image.Pt(x, i)))] = baked.tileNumber(tile)
				}
			}
			return nil
		})
	}
	return baked
}
