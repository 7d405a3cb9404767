// Package sample makes small asset files from brief descriptions, for the demo and for tests.
// A description that its format cannot hold is a mistake in the program, and panics.
package sample

import (
	"image"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/codec/asset"
)

// Must returns what an encoder has made of a description.
func Must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}

// PCX encodes a picture.
func PCX(img *image.Paletted, p *pal.Palette) []byte {
	return Must(pcx.Encode(&pcx.Picture{Header: pcx.Header{Width: img.Rect.Dx(), Height: img.Rect.Dy()}, Pix: img.Pix, Palette: p}))
}

// Clear is the index that a sprite does not draw.
const Clear = 9

// Frame is a picture whose coordinates count from its anchor.
type Frame struct {
	Image *image.Paletted
	// Packed selects run-length coding.
	Packed bool
}

// Sequence is an animation.
type Sequence struct {
	Name   string
	Ticks  int
	Frames []Frame
}

// GAF encodes sequences.
func GAF(sequences ...Sequence) []byte {
	var file gaf.File
	for _, s := range sequences {
		sequence := gaf.Sequence{Name: s.Name, Loops: true}
		for _, frame := range s.Frames {
			sequence.Frames = append(sequence.Frames, gaf.Frame{Image: frame.image(), Ticks: uint16(s.Ticks)})
		}
		file.Sequences = append(file.Sequences, sequence)
	}
	return Must(gaf.Encode(&file))
}

func (f Frame) image() *gaf.Image {
	bounds := f.Image.Rect
	img := &gaf.Image{Width: bounds.Dx(), Height: bounds.Dy(), Anchor: bounds.Min.Mul(-1), Key: Clear, Pix: f.Image.Pix}
	if f.Packed {
		img.Format = gaf.RunLength
		for _, index := range img.Pix {
			img.Clear = append(img.Clear, index == Clear)
		}
	}
	return img
}

// Map is a TA terrain.
type Map struct {
	// Picture's sides are multiples of 32.
	Picture  *image.Paletted
	SeaLevel int
	Features []string
	// Cell gives a cell's height and its feature's index, or 0xFFFF for none.
	Cell func(x, y int) (height uint8, feature uint16)
}

// TNT encodes a map, with a minimap.
func TNT(m Map) []byte {
	size := m.Picture.Rect.Size()
	out := tnt.Map{
		Header:  tnt.Header{Version: tnt.VersionTA, Width: size.X / tnt.CellSize, Height: size.Y / tnt.CellSize, SeaLevel: m.SeaLevel, Features: m.Features},
		Minimap: minimap(m.Picture),
	}
	out.TileMap, out.Tiles = Tiles(m.Picture)
	for i := range out.Width * out.Height {
		height, feature := m.Cell(i%out.Width, i/out.Width)
		out.Cells = append(out.Cells, tnt.Cell{Height: height, Feature: feature})
	}
	return Must(tnt.Encode(&out))
}

// Tiles cuts a picture into tiles, and numbers them in order.
func Tiles(picture *image.Paletted) (numbers []uint16, tiles []byte) {
	for y := 0; y < picture.Rect.Dy(); y += tnt.TileSize {
		for x := 0; x < picture.Rect.Dx(); x += tnt.TileSize {
			numbers = append(numbers, uint16(len(numbers)))
			for row := range tnt.TileSize {
				tiles = append(tiles, picture.Pix[picture.PixOffset(x, y+row):][:tnt.TileSize]...)
			}
		}
	}
	return numbers, tiles
}

func minimap(picture *image.Paletted) *image.Paletted {
	const usualSide, margin = 252, 0x64
	playable := image.Rectangle{Max: asset.Playable(picture.Rect.Size())}
	longest := max(playable.Dx(), playable.Dy())
	side := min(usualSide, longest)
	img := image.NewPaletted(image.Rect(0, 0, side, side), nil)
	for i := range img.Pix {
		img.Pix[i] = margin
		if at := image.Pt(i%side, i/side).Mul(longest).Div(side); at.In(playable) {
			img.Pix[i] = picture.ColorIndexAt(at.X, at.Y)
		}
	}
	return img
}

// Box is a model's piece: a block from Low to High whose top is narrowed by Taper.
type Box struct {
	Name, Texture string
	Color         uint8 // if there is no texture
	Low, High     [3]int
	Taper         int
}

// Piece returns the box as a child of a model's first piece.
func (b Box) Piece() model.Piece {
	piece := model.Piece{Name: b.Name, Selection: model.None}
	for corner := range 8 {
		var vertex model.Vector
		for axis := range vertex {
			v, inward := b.Low[axis], 0
			if isTop := corner&2 != 0; isTop && axis != 1 {
				inward = b.Taper
			}
			if corner>>axis&1 == 1 {
				v, inward = b.High[axis], -inward
			}
			vertex[axis] = int32((v + inward) * model.Unit)
		}
		piece.Vertices = append(piece.Vertices, vertex)
	}
	for _, corners := range [][]uint16{{2, 3, 1, 0}, {7, 6, 4, 5}, {6, 2, 0, 4}, {3, 7, 5, 1}, {6, 7, 3, 2}, {0, 1, 5, 4}} {
		face := model.Face{Corners: corners, Texture: b.Texture, Color: uint32(b.Color)}
		if b.Texture == "" {
			face.Flags = model.Colored
		}
		piece.Faces = append(piece.Faces, face)
	}
	return piece
}
