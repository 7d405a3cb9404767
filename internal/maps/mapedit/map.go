// Package mapedit holds a map while it is changed, and the commands that change
// it. Each command gives a [Patch] that can take it back.
//
// Three grids are in use: pixels; cells of 16 pixels, which have heights and
// features; and squares of 32 pixels, which have tiles. A size unit is 32 cells.
package mapedit

import (
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
)

// The measures of a map.
const (
	CellsPerSquare = tnt.TileSize / tnt.CellSize
	CellsPerUnit   = 32
	// MaxUnits is the longest side of a map that is made.
	MaxUnits = game.MaxCells / CellsPerUnit
	// maxCells is the longest side of a map that is opened.
	maxCells = 4096
	// firstMarker is the lowest of the marks that are not features.
	firstMarker = 0xff00
)

// Point is a place on one of the three grids.
type Point struct {
	X int `json:"x"`
	Z int `json:"z"`
}

// PointOf converts a point of package image.
func PointOf(p image.Point) Point { return Point{X: p.X, Z: p.Y} }

// farthest bounds what a request may name, so that no sum of coordinates overflows.
const farthest = 1 << 20

func bounded(n int) int { return max(-farthest, min(n, farthest)) }

// Pt is the inverse of [PointOf].
func (p Point) Pt() image.Point { return image.Pt(bounded(p.X), bounded(p.Z)) }

// Area is a rectangle on one of the three grids.
type Area struct {
	X      int `json:"x"`
	Z      int `json:"z"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// AreaOf converts a rectangle of package image.
func AreaOf(r image.Rectangle) Area {
	return Area{X: r.Min.X, Z: r.Min.Y, Width: r.Dx(), Height: r.Dy()}
}

// Rect is the inverse of [AreaOf].
func (a Area) Rect() image.Rectangle {
	corner := image.Pt(bounded(a.X), bounded(a.Z))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(bounded(a.Width), bounded(a.Height)))}
}

// Grid is all that a map holds by cell or by square, each by rows.
type Grid struct {
	// Width and Height count cells.
	Width, Height int
	// Heights has that of each cell's north-west corner.
	Heights []uint8
	// Marks has an index into [Map.Features] at a feature's north-west cell, and elsewhere a marker of package tnt.
	Marks []uint16
	// Squares has indexes into [Map.Tiles], or in Kingdoms into [Map.Blocks]. With a [Style] it may also have [drawn].
	Squares []uint32
}

func newGrid(size image.Point) Grid {
	return Grid{
		Width:   size.X,
		Height:  size.Y,
		Heights: make([]uint8, size.X*size.Y),
		Marks:   slices.Repeat([]uint16{tnt.None}, size.X*size.Y),
		Squares: make([]uint32, (size.X/CellsPerSquare)*(size.Y/CellsPerSquare)),
	}
}

func (g *Grid) clone() Grid {
	return Grid{Width: g.Width, Height: g.Height, Heights: slices.Clone(g.Heights), Marks: slices.Clone(g.Marks), Squares: slices.Clone(g.Squares)}
}

// CellBounds returns all cells.
func (g *Grid) CellBounds() image.Rectangle { return image.Rect(0, 0, g.Width, g.Height) }

// SquareBounds returns all squares.
func (g *Grid) SquareBounds() image.Rectangle {
	return image.Rect(0, 0, g.Width/CellsPerSquare, g.Height/CellsPerSquare)
}

// PixelBounds returns all pixels.
func (g *Grid) PixelBounds() image.Rectangle {
	return image.Rect(0, 0, g.Width*tnt.CellSize, g.Height*tnt.CellSize)
}

func (g *Grid) cell(p image.Point) int   { return p.Y*g.Width + p.X }
func (g *Grid) square(p image.Point) int { return p.Y*(g.Width/CellsPerSquare) + p.X }

// Corner returns the height of a cell's north-west corner. Off the map it is that of the nearest one.
func (g *Grid) Corner(x, z int) int {
	return int(g.Heights[max(0, min(z, g.Height-1))*g.Width+max(0, min(x, g.Width-1))])
}

// Span returns the lowest and the highest of all heights.
func (g *Grid) Span() (low, high int) { return int(slices.Min(g.Heights)), int(slices.Max(g.Heights)) }

func cellsOf(squares image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: squares.Min.Mul(CellsPerSquare), Max: squares.Max.Mul(CellsPerSquare)}
}

// Settings is the rest of what commands change.
type Settings struct {
	SeaLevel int
	// OTA is the text of the map's .ota. It is replaced, and never changed in place.
	OTA []byte
	// Briefing is the file that the .ota names, or nil if there is none. It too is only replaced.
	Briefing []byte
	// Style is nil unless some ground is, or has been, drawn from its heights.
	Style *Style
}

// Map is a whole map, or a piece of one. It is not safe for concurrent use.
type Map struct {
	Grid
	Settings
	Kingdoms bool

	// Features and Tiles only grow, so that a patch stays good however much is undone. No two tiles are equal.
	Features []string
	Tiles    []*Tile
	// Blocks takes the place of Tiles in Kingdoms.
	Blocks []tnt.Block

	// Minimap and Overview are as they were read. Pictured is what Squares held then.
	Minimap, Overview *image.Paletted
	Pictured          []uint32

	tileIndex map[uint64]uint32
	// recipe is kept from reading until [Library.Resume].
	recipe *recipe
	// saved is the map as it was then, with a tile in each square, and savedDrawn its squares with the drawn ones marked.
	saved      *Map
	savedDrawn []uint32
}

// Empty returns a map of so many cells, which has yet to be given its tiles.
func Empty(width, height int) (*Map, error) {
	if min(width, height) < CellsPerSquare || max(width, height) > maxCells {
		return nil, fmt.Errorf("the map has %d x %d cells, and each side must have from %d to %d", width, height, CellsPerSquare, maxCells)
	}
	return &Map{Grid: newGrid(image.Pt(width, height))}, nil
}

// FromTNT takes over a decoded terrain, which must not be used afterwards.
func FromTNT(t *tnt.Map) (*Map, error) {
	if len(t.Features) > firstMarker {
		return nil, fmt.Errorf("the map names %d features, and the limit is %d", len(t.Features), firstMarker)
	}
	m, err := Empty(t.Width, t.Height)
	if err != nil {
		return nil, err
	}
	m.SeaLevel, m.Kingdoms, m.Features = t.SeaLevel, t.Version == tnt.VersionKingdoms, t.Features
	m.Minimap, m.Overview = t.Minimap, t.Overview
	for i, c := range t.Cells {
		m.Heights[i] = c.Height
		// TA works out for itself what a feature covers. What Kingdoms makes of each marker is not known, so all stay.
		isFeature, isVoid := int(c.Feature) < len(t.Features), c.Feature == tnt.Void && t.Version == tnt.VersionTA
		if isFeature || isVoid || m.Kingdoms && c.Feature >= firstMarker {
			m.Marks[i] = c.Feature
		}
	}
	if m.Kingdoms {
		m.takeBlocks(t.Blocks)
	} else {
		m.takeTiles(t.TileMap, t.Tiles)
	}
	m.Pictured = slices.Clone(m.Squares)
	return m, nil
}

func (m *Map) takeBlocks(blocks []tnt.Block) {
	known := map[tnt.Block]uint32{}
	for i, b := range blocks {
		n, ok := known[b]
		if !ok {
			n = uint32(len(m.Blocks))
			known[b] = n
			m.Blocks = append(m.Blocks, b)
		}
		m.Squares[i] = n
	}
}

// Snapshot returns a copy that later commands leave alone. It shares the tiles, which never change.
func (m *Map) Snapshot() *Map {
	c := *m
	c.Grid = m.clone()
	c.Features, c.Tiles, c.tileIndex = slices.Clip(m.Features), slices.Clip(m.Tiles), nil
	return &c
}

// Cells returns the terrain without its picture, and with only the features that are placed.
func (m *Map) Cells() *tnt.Map { return m.cells(m.Placed()) }

// cells lists the features whose entry in kept is above 0.
func (m *Map) cells(kept []int) *tnt.Map {
	t := &tnt.Map{
		Header: tnt.Header{Version: tnt.VersionTA, Width: m.Width, Height: m.Height, SeaLevel: m.SeaLevel},
		Cells:  make([]tnt.Cell, len(m.Marks)),
	}
	if m.Kingdoms {
		t.Version = tnt.VersionKingdoms
	}
	numbers := make([]uint16, len(m.Features))
	for i, name := range m.Features {
		if kept[i] > 0 {
			numbers[i] = uint16(len(t.Features))
			t.Features = append(t.Features, name)
		}
	}
	for i, mark := range m.Marks {
		if mark < firstMarker {
			mark = numbers[mark]
		}
		t.Cells[i] = tnt.Cell{Height: m.Heights[i], Feature: mark}
	}
	return t
}

// Placed counts how often each of [Map.Features] is on the map.
func (m *Map) Placed() []int {
	counts := make([]int, len(m.Features))
	for _, mark := range m.Marks {
		if mark < firstMarker {
			counts[mark]++
		}
	}
	return counts
}

// CountFeatures counts all that are on the map.
func (m *Map) CountFeatures() (total int) {
	for _, n := range m.Placed() {
		total += n
	}
	return total
}

// FeatureAt returns the name of the feature whose north-west cell is given, if there is one.
func (m *Map) FeatureAt(cell image.Point) (string, bool) {
	if !cell.In(m.CellBounds()) || m.Marks[m.cell(cell)] >= firstMarker {
		return "", false
	}
	return m.Features[m.Marks[m.cell(cell)]], true
}

// MarkFor returns the mark of a feature, and adds its name to the map's if need be.
func (m *Map) MarkFor(name string) (uint16, error) {
	i := slices.IndexFunc(m.Features, func(known string) bool { return names.Equal(known, name) })
	if i >= 0 {
		return uint16(i), nil
	}
	if len(m.Features) == firstMarker {
		return 0, fmt.Errorf("a map can name at most %d features", firstMarker)
	}
	m.Features = append(m.Features, name)
	return uint16(len(m.Features) - 1), nil
}
