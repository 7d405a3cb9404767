// Package model reads and writes the 3DO models of both games.
package model

const (
	pieceSize  = 52
	vertexSize = 12
	faceSize   = 32
	maxDepth   = 64
)

// Unit is the length of one map pixel in a [Vector].
const Unit = 1 << 16

// None stands for no piece and no face.
const None = -1

// Vector is x, y and z, with y up. A unit's nose points along -z, and its right arm along -x.
type Vector [3]int32

// Model is a tree of pieces.
type Model struct {
	// Pieces lists each piece after its parent. [Decode] lists them depth first.
	Pieces []Piece
}

// Piece is one movable part. One with a single vertex and no faces marks a point, such as a muzzle.
type Piece struct {
	Name string
	// Parent is an index into [Model.Pieces], or [None] for the root.
	Parent int
	// Offset is the piece's origin, from its parent's.
	Offset Vector
	// Vertices count from the piece's origin.
	Vertices []Vector
	Faces    []Face
	// Selection is the index of a face that is not drawn, or [None]. The root's
	// outlines the unit when it is selected. Real files have numbers that name no face.
	Selection int
}

// Colored is the bit of [Face.Flags] that makes the game fill a face with its Color.
const Colored = 1

// Face is a polygon.
type Face struct {
	// Corners are indices into [Piece.Vertices]. They are as the file has them, so check their range.
	Corners []uint16
	// Texture names a GAF sequence, or is empty. The game draws a textured face only if
	// it has four corners: the texture's top left, top right, bottom right and bottom left.
	Texture string
	// Color is a palette index in its low byte.
	Color uint32
	Flags uint32
	// Reserved is the two words before Flags, where editors leave what was in their memory.
	Reserved [2]uint32
}
