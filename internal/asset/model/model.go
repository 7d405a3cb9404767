// Package model reads 3DO models.
package model

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/asset"
	"github.com/hapi/hapi/internal/names"
)

const (
	pieceSize  = 52
	vertexSize = 12
	faceSize   = 32
	maxDepth   = 64
)

var le = binary.LittleEndian

// Vector is a position in map pixels, with y up.
type Vector [3]float64

func vectorAt(b []byte) (v Vector) {
	for i := range v {
		v[i] = float64(int32(le.Uint32(b[4*i:]))) / (1 << 16)
	}
	return v
}

// Add returns v + w.
func (v Vector) Add(w Vector) Vector { return Vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// Piece is one movable part.
type Piece struct {
	Name            string
	Depth           int    // 0 for the root
	Origin          Vector // from the model's
	Vertices, Faces int

	vertices, faces []byte
	groundPlate     int
}

// Model is a tree of pieces.
type Model struct {
	// Pieces lists each piece before its children.
	Pieces []Piece
	// Textures names each texture in use, once.
	Textures []string

	data     asset.Data
	textures map[uint32]string // by the name's offset
}

// Parse reads and checks a model.
func Parse(data []byte) (*Model, error) {
	p := parser{Model: &Model{data: asset.InMemory(data), textures: map[uint32]string{}}, seen: map[uint32]bool{}, budget: 4 * int64(len(data))}
	if err := p.siblings(0, 0, Vector{}); err != nil {
		return nil, err
	}
	slices.SortFunc(p.Textures, names.Compare)
	p.Textures = slices.CompactFunc(p.Textures, names.Equal)
	return p.Model, nil
}

type parser struct {
	*Model
	seen map[uint32]bool
	// budget stops records that are shared over and over from multiplying the work.
	budget int64
}

func (p *parser) siblings(at uint32, depth int, parent Vector) error {
	if depth > maxDepth {
		return errors.New("pieces nest deeper than the limit of 64 levels")
	}
	for {
		if p.seen[at] {
			return errors.New("a cycle: a piece is its own sibling or child")
		}
		p.seen[at] = true
		b, err := p.data.Range("a piece", at, 1, pieceSize)
		if err != nil {
			return err
		}
		piece := Piece{Depth: depth, Origin: parent.Add(vectorAt(b[16:])), groundPlate: int(int32(le.Uint32(b[12:])))}
		if err := p.read(&piece, b); err != nil {
			return err
		}
		p.Pieces = append(p.Pieces, piece)
		if child := le.Uint32(b[48:]); child != 0 {
			if err := p.siblings(child, depth+1, piece.Origin); err != nil {
				return err
			}
		}
		if at = le.Uint32(b[44:]); at == 0 {
			return nil
		}
	}
}

func (p *parser) read(piece *Piece, b []byte) (err error) {
	if piece.Name, err = p.data.String("a piece's name", le.Uint32(b[28:])); err != nil {
		return err
	}
	if piece.vertices, err = p.data.Range("a list of vertices", le.Uint32(b[36:]), int64(le.Uint32(b[4:])), vertexSize); err != nil {
		return err
	}
	if piece.faces, err = p.data.Range("a list of faces", le.Uint32(b[40:]), int64(le.Uint32(b[8:])), faceSize); err != nil {
		return err
	}
	piece.Vertices, piece.Faces = len(piece.vertices)/vertexSize, len(piece.faces)/faceSize
	for i := range piece.Faces {
		face := piece.faces[i*faceSize:][:faceSize]
		corners := int64(le.Uint32(face[4:]))
		if err := p.data.Check("a face's corners", le.Uint32(face[12:]), corners, 2); err != nil {
			return err
		}
		if p.budget -= faceSize + 2*corners; p.budget < 0 {
			return errors.New("pieces share their faces, so there are more than the file has room for")
		}
		at := le.Uint32(face[16:])
		if at == 0 || i == piece.groundPlate && piece.Depth == 0 {
			continue
		}
		if _, known := p.textures[at]; !known {
			if p.textures[at], err = p.data.String("a texture's name", at); err != nil {
				return err
			}
			if p.textures[at] != "" {
				p.Textures = append(p.Textures, p.textures[at])
			}
		}
	}
	return nil
}

// Face is a polygon in the model's space.
type Face struct {
	Corners []Vector
	Texture string // if empty, Color applies
	Color   uint8
}

// Faces returns what is drawn: not the ground plate, lines, or faces with neither texture nor colour.
func (m *Model) Faces() (faces []Face, err error) {
	for _, piece := range m.Pieces {
		for i := range piece.Faces {
			b := piece.faces[i*faceSize:]
			indexes, _ := m.data.Range("", le.Uint32(b[12:]), int64(le.Uint32(b[4:])), 2) // Parse has checked
			f := Face{Texture: m.textures[le.Uint32(b[16:])], Color: b[0]}
			if i == piece.groundPlate && piece.Depth == 0 || len(indexes) < 2*3 || f.Texture == "" && b[28]&1 == 0 {
				continue
			}
			for ; len(indexes) > 0; indexes = indexes[2:] {
				n := int(le.Uint16(indexes))
				if n >= piece.Vertices {
					return nil, fmt.Errorf("piece %q: vertex %d is out of range: there are %d", piece.Name, n, piece.Vertices)
				}
				f.Corners = append(f.Corners, piece.Origin.Add(vectorAt(piece.vertices[n*vertexSize:])))
			}
			faces = append(faces, f)
		}
	}
	return faces, nil
}
