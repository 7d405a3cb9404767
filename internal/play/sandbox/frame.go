package sandbox

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
)

// Frame is the head of what a page gets. On the wire it is the length of its JSON as four bytes, lowest
// first; that JSON, padded to a multiple of four; and the data into which its spans point.
type Frame struct {
	Tick int     `json:"tick"`
	Sea  float32 `json:"sea"`
	// Atlas, unless 0, is the side of a new one: the page must forget all art that it has.
	Atlas    int       `json:"atlas,omitempty"`
	Pictures []Picture `json:"pictures,omitempty"`
	Meshes   []Mesh    `json:"meshes,omitempty"`
	// Scenery comes when it has changed: the flat sprites, and the upright ones.
	Scenery *[2]Span `json:"scenery,omitempty"`

	Cells   Span    `json:"cells"`
	Poses   Span    `json:"poses"`
	Batches []Batch `json:"batches,omitempty"`
	Sprites Span    `json:"sprites"`
	Strokes Span    `json:"strokes"`

	Sounds []string `json:"sounds,omitempty"`
	// Messages come once. Notes come for as long as they hold.
	Messages []string `json:"messages,omitempty"`
	Notes    []string `json:"notes,omitempty"`
	// Reloads counts the changes of the install that the scene has taken.
	Reloads int `json:"reloads"`
	// Fault says why the last change is not in play, or would not be in the game.
	Fault string `json:"fault,omitempty"`
	// Scene is the text of a field's file, for the page to keep. It comes whenever that has new commands.
	Scene string `json:"scene,omitempty"`

	Stage *StageState `json:"stage,omitempty"`
	Field *FieldState `json:"field,omitempty"`
}

// Span is a start and a length in bytes.
type Span [2]int

// Picture is rows of RGBA for the atlas.
type Picture struct {
	Area   [4]int `json:"area"` // x, y, width and height
	Pixels Span   `json:"pixels"`
}

// Mesh is the triangles of a model.
type Mesh struct {
	ID       int  `json:"id"`
	Vertices Span `json:"vertices"`
}

// Batch is all instances of one mesh. First and Stride count fours of numbers in the poses.
type Batch struct {
	Mesh   int `json:"mesh"`
	First  int `json:"first"`
	Stride int `json:"stride"`
	Count  int `json:"count"`
}

// body is the data after a frame's head.
type body []byte

func (b *body) floats(list []float32) Span {
	start := len(*b)
	*b = slices.Grow(*b, 4*len(list))
	for _, f := range list {
		*b = binary.LittleEndian.AppendUint32(*b, math.Float32bits(f))
	}
	return Span{start, len(*b) - start}
}

func (b *body) picture(p placedPicture) Picture {
	start, size := len(*b), p.img.Rect.Size()
	for y := range size.Y {
		*b = append(*b, p.img.Pix[y*p.img.Stride:][:4*size.X]...)
	}
	return Picture{Area: [4]int{p.at.X, p.at.Y, size.X, size.Y}, Pixels: Span{start, len(*b) - start}}
}

func (s *Session) frame(r Request) ([]byte, error) {
	w, a := s.world, s.art
	f := Frame{Tick: w.Ticks, Sea: float32(w.Ground.SeaLevel), Reloads: s.reloads, Fault: cmp.Or(s.problem, s.fault)}
	var data body
	if a.scenery != w.FeatureChanges {
		flat, upright := s.scenery()
		f.Scenery = &[2]Span{data.floats(flat), data.floats(upright)}
	}
	d := s.draw()
	if s.stage != nil {
		f.Stage = s.stage.state(r.Inspect)
	} else {
		f.Field, f.Scene = s.field.state(r, d), s.field.unsentScene()
	}

	f.Poses[0] = len(data)
	for _, m := range d.meshes {
		const numbers, texel = 4, 16
		batch := Batch{Mesh: m.id, First: f.Poses[1] / texel, Stride: 2 + 3*len(m.shape.Model.Pieces)}
		batch.Count = len(d.poses[m]) / numbers / batch.Stride
		f.Batches = append(f.Batches, batch)
		f.Poses[1] += data.floats(d.poses[m])[1]
	}
	f.Sprites, f.Strokes, f.Cells = data.floats(d.sprites), data.floats(d.strokes), data.floats(a.table(w.Ticks))

	if a.fresh {
		f.Atlas = a.side
	}
	for _, p := range a.pictures {
		f.Pictures = append(f.Pictures, data.picture(p))
	}
	for _, m := range a.newMeshes {
		f.Meshes = append(f.Meshes, Mesh{ID: m.id, Vertices: data.floats(m.vertices)})
	}
	a.fresh, a.pictures, a.newMeshes = false, nil, nil

	f.Sounds, f.Messages, s.effects.sounds, s.messages = s.effects.sounds, s.messages, nil, nil
	f.Notes = slices.Concat(w.Notes, a.notes)

	head, err := json.Marshal(f)
	if err != nil {
		return nil, err
	}
	for len(head)%4 != 0 {
		head = append(head, ' ')
	}
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(head))), head, data), nil
}
