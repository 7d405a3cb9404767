// Package model reads 3DO models.
package model

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/asset"
	"github.com/hapi/hapi/internal/base/names"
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

	data asset.Data
}

// Parse reads and checks a model.
func Parse(data []byte) (*Model, error) { return parse(data, true) }

// Textures checks a model as [Parse] does, and returns only its textures.
func Textures(data []byte) ([]string, error) {
	m, err := parse(data, false)
	if err != nil {
		return nil, err
	}
	return m.Textures, nil
}

func parse(data []byte, keepPieces bool) (*Model, error) {
	p := parser{Model: &Model{data: asset.InMemory(data)}, keepPieces: keepPieces, pieces: len(data) / pieceSize, budget: 4 * int64(len(data))}
	if err := p.siblings(0, 0, Vector{}); err != nil {
		return nil, err
	}
	slices.SortFunc(p.Textures, names.Compare)
	p.Textures = slices.CompactFunc(p.Textures, names.Equal)
	return p.Model, nil
}

type parser struct {
	*Model
	keepPieces bool
	// What the file has room for. Only a cycle, or records that are shared over and over, can use it up.
	pieces int
	budget int64
	// recent holds the offsets of texture names already taken, by their low bits.
	recent [256]uint32
}

var errCycle = errors.New("a cycle: pieces are their own siblings or children, or nest deeper than the limit of 64 levels")

func (p *parser) siblings(at uint32, depth int, parent Vector) error {
	for {
		b, err := p.data.Range("a piece", at, 1, pieceSize)
		if err != nil {
			return err
		}
		if p.pieces--; p.pieces < 0 || depth > maxDepth {
			return errCycle
		}
		piece := Piece{Depth: depth, Origin: parent.Add(vectorAt(b[16:])), groundPlate: -1}
		if depth == 0 {
			piece.groundPlate = int(int32(le.Uint32(b[12:])))
		}
		if err := cmp.Or(p.read(&piece, b), p.data.Check("a piece's name", le.Uint32(b[28:]), 1, 1)); err != nil {
			return err
		}
		if p.keepPieces {
			piece.Name, _ = p.data.String("", le.Uint32(b[28:]))
			p.Pieces = append(p.Pieces, piece)
		}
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
		if at := le.Uint32(face[12:]); corners > 0 && int64(at)+2*corners > p.data.Size {
			return p.data.Check("a face's corners", at, corners, 2)
		}
		if p.budget -= faceSize + 2*corners; p.budget < 0 {
			return errors.New("a cycle, or pieces that share their faces: there are more than the file has room for")
		}
		at := le.Uint32(face[16:])
		if at == 0 || i == piece.groundPlate || p.recent[byte(at)] == at {
			continue
		}
		name, err := p.data.String("a texture's name", at)
		if err != nil {
			return err
		}
		// Some editors store the name again for each face.
		if p.recent[byte(at)] = at; name != "" && !slices.Contains(p.Textures[max(0, len(p.Textures)-16):], name) {
			p.Textures = append(p.Textures, name)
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
			f := Face{Color: b[0]}
			if at := le.Uint32(b[16:]); at != 0 {
				f.Texture, _ = m.data.String("", at)
			}
			if i == piece.groundPlate || len(indexes) < 2*3 || f.Texture == "" && b[28]&1 == 0 {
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
