package model

import (
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/asset"
)

var le = binary.LittleEndian

// Decode reads a model.
func Decode(data []byte) (*Model, error) {
	d := newDecoder(data)
	d.model = new(Model)
	if err := d.siblings(0, None, 0); err != nil {
		return nil, err
	}
	return d.model, nil
}

// A lender is the memory that [Lend] uses again.
type lender struct {
	model Model
	stock stock
}

var lenders = sync.Pool{New: func() any { return new(lender) }}

// Lend is [Decode] for a look at many models. Of the model, use may keep only the names.
func Lend(data []byte, use func(*Model)) error {
	l := lenders.Get().(*lender)
	defer lenders.Put(l)
	l.model.Pieces = l.model.Pieces[:0]
	l.stock = stock{faces: l.stock.faces[:0], vertices: l.stock.vertices[:0], corners: l.stock.corners[:0]}
	d := newDecoder(data)
	d.model, d.stock = &l.model, l.stock
	if err := d.siblings(0, None, 0); err != nil {
		return err
	}
	l.stock = d.stock
	use(d.model)
	return nil
}

// Textures checks a model as [Decode] does, at a fraction of the cost, and returns the
// textures that it names outside its selection faces: sorted, and each once whatever its case.
func Textures(data []byte) ([]string, error) {
	d := newDecoder(data)
	if err := d.siblings(0, None, 0); err != nil {
		return nil, err
	}
	slices.SortFunc(d.textures, names.Compare)
	return slices.CompactFunc(d.textures, names.Equal), nil
}

type decoder struct {
	data *asset.Data
	// model is nil if only textures are wanted.
	model    *Model
	textures []string
	stock    stock
	// What the file has room for. Only a cycle, or records that are shared over and over, can use it up.
	piecesLeft int
	bytesLeft  int64
	// recent holds the texture names last read, by the low bits of their offsets.
	recent [256]struct {
		at     uint32
		name   string
		listed bool
	}
}

// stock has the lists from which a model's own are cut.
type stock struct {
	faces    []Face
	vertices []Vector
	corners  []uint16
}

// take returns an empty list with room for count, or nil for none.
func take[T any](stock *[]T, count int) []T {
	if count == 0 {
		return nil
	}
	used := len(*stock)
	if cap(*stock)-used < count {
		*stock, used = make([]T, 0, max(count, 2*cap(*stock))), 0
	}
	*stock = (*stock)[:used+count]
	return (*stock)[used : used : used+count]
}

func newDecoder(data []byte) *decoder {
	return &decoder{data: asset.InMemory(data), piecesLeft: len(data) / pieceSize, bytesLeft: 4 * int64(len(data))}
}

var (
	errCycle  = errors.New("a cycle: pieces are their own siblings or children, or nest deeper than the limit of 64 levels")
	errShared = errors.New("a cycle, or pieces that share their faces: there are more than the file has room for")
)

func (d *decoder) spend(bytes int64) error {
	d.bytesLeft -= bytes
	if d.bytesLeft < 0 {
		return errShared
	}
	return nil
}

func (d *decoder) siblings(at uint32, parent, depth int) error {
	for {
		record, err := d.data.Range("a piece", at, 1, pieceSize)
		if err != nil {
			return err
		}
		d.piecesLeft--
		if d.piecesLeft < 0 || depth > maxDepth {
			return errCycle
		}
		index, err := d.piece(record, parent)
		if err != nil {
			return err
		}
		if child := le.Uint32(record[48:]); child != 0 {
			if err := d.siblings(child, index, depth+1); err != nil {
				return err
			}
		}
		at = le.Uint32(record[44:])
		if at == 0 {
			return nil
		}
	}
}

func vectorAt(b []byte) Vector {
	return Vector{int32(le.Uint32(b)), int32(le.Uint32(b[4:])), int32(le.Uint32(b[8:]))}
}

// piece reads one piece, and returns its index in the model.
func (d *decoder) piece(record []byte, parent int) (int, error) {
	vertices, err := d.data.Range("a list of vertices", le.Uint32(record[36:]), int64(le.Uint32(record[4:])), vertexSize)
	if err != nil {
		return 0, err
	}
	faces, err := d.data.Range("a list of faces", le.Uint32(record[40:]), int64(le.Uint32(record[8:])), faceSize)
	if err != nil {
		return 0, err
	}
	if err := d.spend(int64(len(vertices)) + int64(len(faces))); err != nil {
		return 0, err
	}
	piece := Piece{Parent: parent, Offset: vectorAt(record[16:]), Selection: int(int32(le.Uint32(record[12:])))}
	if d.model != nil {
		piece.Faces = take(&d.stock.faces, len(faces)/faceSize)
		piece.Vertices = take(&d.stock.vertices, len(vertices)/vertexSize)
	}
	for i := range len(faces) / faceSize {
		if err := d.face(&piece, faces[i*faceSize:][:faceSize], i != piece.Selection); err != nil {
			return 0, err
		}
	}
	nameAt := le.Uint32(record[28:])
	if d.model == nil {
		return 0, d.data.Check("a piece's name", nameAt, 1, 1)
	}
	piece.Name, err = d.data.String("a piece's name", nameAt)
	if err != nil {
		return 0, err
	}
	for ; len(vertices) > 0; vertices = vertices[vertexSize:] {
		piece.Vertices = append(piece.Vertices, vectorAt(vertices))
	}
	d.model.Pieces = append(d.model.Pieces, piece)
	return len(d.model.Pieces) - 1, nil
}

func (d *decoder) face(piece *Piece, record []byte, drawn bool) error {
	corners, err := d.data.Range("a face's corners", le.Uint32(record[12:]), int64(le.Uint32(record[4:])), 2)
	if err != nil {
		return err
	}
	if err := d.spend(int64(len(corners))); err != nil {
		return err
	}
	texture, err := d.texture(le.Uint32(record[16:]), drawn)
	if err != nil || d.model == nil {
		return err
	}
	piece.Faces = append(piece.Faces, Face{
		Corners:  d.corners(corners),
		Texture:  texture,
		Color:    le.Uint32(record),
		Flags:    le.Uint32(record[28:]),
		Reserved: [2]uint32{le.Uint32(record[20:]), le.Uint32(record[24:])},
	})
	return nil
}

func (d *decoder) corners(stored []byte) []uint16 {
	corners := take(&d.stock.corners, len(stored)/2)[:len(stored)/2]
	for i := range corners {
		corners[i] = le.Uint16(stored[2*i:])
	}
	return corners
}

func (d *decoder) texture(at uint32, drawn bool) (string, error) {
	if at == 0 {
		return "", nil
	}
	known := &d.recent[byte(at)]
	if known.at != at {
		name, err := d.data.String("a texture's name", at)
		if err != nil {
			// The game never looks at the texture of a face that it does not draw.
			if !drawn {
				err = nil
			}
			return "", err
		}
		known.at, known.name, known.listed = at, name, name == ""
	}
	if drawn && !known.listed {
		known.listed = true
		// Some editors store the name again for each face.
		if !slices.Contains(d.textures[max(0, len(d.textures)-16):], known.name) {
			d.textures = append(d.textures, known.name)
		}
	}
	return known.name, nil
}
