package model

import (
	"errors"
	"fmt"

	"github.com/hapi/hapi/internal/codec/asset"
)

// Encode writes a model, in the layout of Cavedog's own.
func Encode(m *Model) ([]byte, error) {
	if len(m.Pieces) == 0 {
		return nil, errors.New("a model needs a piece")
	}
	e := encoder{model: m, children: map[int][]int{}, textures: map[string]uint32{"": 0}}
	depths := make([]int, len(m.Pieces))
	for i, piece := range m.Pieces {
		if piece.Parent < None || piece.Parent >= i {
			return nil, fmt.Errorf("piece %q: its parent, number %d, does not come before it", piece.Name, piece.Parent)
		}
		if piece.Parent != None {
			depths[i] = depths[piece.Parent] + 1
		}
		if depths[i] > maxDepth {
			return nil, fmt.Errorf("piece %q lies deeper than the limit of %d levels", piece.Name, maxDepth)
		}
		e.children[piece.Parent] = append(e.children[piece.Parent], i)
	}
	if _, err := e.siblings(None); err != nil {
		return nil, err
	}
	return e.out.Finish()
}

type encoder struct {
	out      asset.Builder
	model    *Model
	children map[int][]int
	textures map[string]uint32
}

// siblings writes the children of a piece, and returns the offset of the first, or 0.
func (e *encoder) siblings(parent int) (first uint32, err error) {
	const siblingField, childField = 44, 48
	var previous uint32
	for k, index := range e.children[parent] {
		at := e.out.Zeros(pieceSize)
		if k == 0 {
			first = at
		} else {
			e.out.Set(previous+siblingField, at)
		}
		previous = at
		if index == 0 {
			if err := e.textureNames(); err != nil {
				return 0, err
			}
		}
		if err := e.piece(at, &e.model.Pieces[index]); err != nil {
			return 0, err
		}
		child, err := e.siblings(index)
		if err != nil {
			return 0, err
		}
		e.out.Set(at+childField, child)
	}
	return first, nil
}

func (e *encoder) textureNames() error {
	for _, piece := range e.model.Pieces {
		for _, face := range piece.Faces {
			if _, written := e.textures[face.Texture]; written {
				continue
			}
			at, err := e.out.Name(face.Texture)
			if err != nil {
				return err
			}
			e.textures[face.Texture] = at
		}
	}
	return nil
}

func (e *encoder) piece(at uint32, p *Piece) error {
	corners := make([]uint32, len(p.Faces))
	for i, face := range p.Faces {
		corners[i] = e.out.Shorts(face.Corners...)
	}
	vertices := e.out.Len()
	for _, v := range p.Vertices {
		e.out.Words(uint32(v[0]), uint32(v[1]), uint32(v[2]))
	}
	faces := e.out.Len()
	for i, f := range p.Faces {
		e.out.Words(f.Color, uint32(len(f.Corners)), 0, corners[i], e.textures[f.Texture], f.Reserved[0], f.Reserved[1], f.Flags)
	}
	name, err := e.out.Name(p.Name)
	if err != nil {
		return err
	}
	const version = 1
	e.out.Set(at, version, uint32(len(p.Vertices)), uint32(len(p.Faces)), uint32(p.Selection),
		uint32(p.Offset[0]), uint32(p.Offset[1]), uint32(p.Offset[2]), name, 0, vertices, faces)
	return nil
}
