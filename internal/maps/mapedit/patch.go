package mapedit

import (
	"bytes"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"image"
	"maps"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game/ground"
)

// BlockSide is the side in cells of the blocks by which changes are recorded and sent.
const BlockSide = 32

// blockData is a block's heights, then its marks, then its squares.
type blockData [4 * BlockSide * BlockSide]byte

const (
	marksAt   = BlockSide * BlockSide
	squaresAt = 3 * BlockSide * BlockSide
)

// BlockBounds returns all blocks.
func (g *Grid) BlockBounds() image.Rectangle { return blocksOf(g.CellBounds()) }

// BlockCells returns the cells of one.
func (g *Grid) BlockCells(block image.Point) image.Rectangle {
	return image.Rect(0, 0, BlockSide, BlockSide).Add(block.Mul(BlockSide)).Intersect(g.CellBounds())
}

func blocksOf(cells image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: cells.Min.Div(BlockSide), Max: cells.Max.Add(image.Pt(BlockSide-1, BlockSide-1)).Div(BlockSide)}
}

func (g *Grid) blockSquares(block image.Point) image.Rectangle {
	const side = BlockSide / CellsPerSquare
	return image.Rect(0, 0, side, side).Add(block.Mul(side)).Intersect(g.SquareBounds())
}

func (g *Grid) readBlock(block image.Point) *blockData {
	data, next := new(blockData), 0
	for cell := range ground.Cells(g.BlockCells(block)) {
		data[next] = g.Heights[g.cell(cell)]
		binary.LittleEndian.PutUint16(data[marksAt+2*next:], g.Marks[g.cell(cell)])
		next++
	}
	next = 0
	for square := range ground.Cells(g.blockSquares(block)) {
		binary.LittleEndian.PutUint32(data[squaresAt+4*next:], g.Squares[g.square(square)])
		next++
	}
	return data
}

func (g *Grid) writeBlock(block image.Point, data *blockData) {
	next := 0
	for cell := range ground.Cells(g.BlockCells(block)) {
		g.Heights[g.cell(cell)] = data[next]
		g.Marks[g.cell(cell)] = binary.LittleEndian.Uint16(data[marksAt+2*next:])
		next++
	}
	next = 0
	for square := range ground.Cells(g.blockSquares(block)) {
		g.Squares[g.square(square)] = binary.LittleEndian.Uint32(data[squaresAt+4*next:])
		next++
	}
}

// Patch is what a command did. Its fields are stored with drafts.
type Patch struct {
	Blocks []BlockChange
	// Grids is set instead if the map's size changed, and Settings if they did. Each has what was before, then what was after.
	Grids    []Grid
	Settings []Settings
	// Redrawn has the blocks whose drawn ground may look different, and Doubts what may not play as it looks.
	Redrawn []image.Point
	Doubts  []Doubt
}

// BlockChange is the change to one block.
type BlockChange struct {
	Block image.Point
	// Flips is the compressed exclusive or of before and after, and so leads both ways.
	Flips []byte
	// Picture is set if any of the block's squares changed.
	Picture bool
}

// Empty reports whether the command changed nothing.
func (p *Patch) Empty() bool { return len(p.Blocks)+len(p.Grids)+len(p.Settings) == 0 }

// Undo takes back a patch, which must be the latest that is not undone.
func (m *Map) Undo(p *Patch) error { return m.turn(p, 0) }

// Redo makes a patch's change to the map as it was before it.
func (m *Map) Redo(p *Patch) error { return m.turn(p, 1) }

func (m *Map) turn(p *Patch, side int) error {
	if len(p.Settings) > side {
		m.Settings = p.Settings[side]
	}
	if len(p.Grids) > side {
		m.Grid = p.Grids[side].clone()
	}
	var flips blockData
	for _, change := range p.Blocks {
		decoded, err := s2.Decode(flips[:], change.Flips)
		if err != nil || len(decoded) != len(flips) {
			return errors.New("a recorded change is damaged")
		}
		data := m.readBlock(change.Block)
		subtle.XORBytes(data[:], data[:], decoded)
		m.writeBlock(change.Block, data)
	}
	return nil
}

// edit is a command in progress. It must call touch before it writes to any cell or square.
type edit struct {
	*Map
	library  *Library
	symmetry Symmetry
	outcome  Outcome
	leftOut  int // features that found no room

	settings Settings
	blocks   map[image.Point]*blockData
	grid     *Grid
	redrawn  map[image.Point]bool
	doubts   []Doubt
}

func (e *edit) touch(cells image.Rectangle) {
	cells = cells.Intersect(e.CellBounds())
	if e.grid != nil || cells.Empty() {
		return
	}
	for block := range ground.Cells(blocksOf(cells)) {
		if e.blocks[block] == nil {
			e.blocks[block] = e.readBlock(block)
		}
	}
	if e.Style != nil {
		// A height is seen to the north, and lights its neighbours.
		seen := cells.Inset(-lightReach)
		seen.Min.Y -= highestLift / tnt.CellSize
		for block := range ground.Cells(blocksOf(seen.Intersect(e.CellBounds()))) {
			e.redrawn[block] = true
		}
	}
}

func oneCell(cell image.Point) image.Rectangle {
	return image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))}
}

func (e *edit) setMark(cell image.Point, mark uint16) {
	e.touch(oneCell(cell))
	e.Marks[e.cell(cell)] = mark
}

// replaceGrid must come before any touch.
func (e *edit) replaceGrid(g Grid) {
	e.grid = new(e.Grid)
	e.Grid = g
}

func (e *edit) patch() *Patch {
	p := &Patch{Doubts: e.Remaining(e.doubts), Redrawn: slices.Collect(maps.Keys(e.redrawn))}
	restyled := e.SeaLevel != e.settings.SeaLevel || e.Style != e.settings.Style
	if restyled && e.Style != nil {
		p.Redrawn = slices.Collect(ground.Cells(e.BlockBounds()))
	}
	if restyled || !bytes.Equal(e.OTA, e.settings.OTA) || !bytes.Equal(e.Briefing, e.settings.Briefing) {
		p.Settings = []Settings{e.settings, e.Settings}
	}
	if e.grid != nil {
		p.Grids = []Grid{*e.grid, e.clone()}
	}
	byRows := func(a, b image.Point) int { return e.cell(a) - e.cell(b) }
	var buffer []byte
	for _, block := range slices.SortedFunc(maps.Keys(e.blocks), byRows) {
		before, after := e.blocks[block], e.readBlock(block)
		if *before == *after {
			continue
		}
		picture := !bytes.Equal(before[squaresAt:], after[squaresAt:])
		subtle.XORBytes(after[:], after[:], before[:])
		buffer = s2.Encode(buffer, after[:])
		p.Blocks = append(p.Blocks, BlockChange{Block: block, Flips: bytes.Clone(buffer), Picture: picture})
	}
	return p
}
