package desk

import (
	"image"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/tdf"
)

// State is what a page needs to go from one revision to the present.
type State struct {
	Revision int64 `json:"revision"`
	// Whole is set if Blocks has them all, and the page must forget what it had.
	Whole  bool    `json:"whole"`
	Blocks []Block `json:"blocks"`

	Name     string `json:"name"`
	Kingdoms bool   `json:"kingdoms"`
	// Width and Height count cells. Centre is in cells too, and Playable in pixels of the picture.
	Width      int           `json:"width"`
	Height     int           `json:"height"`
	Centre     mapedit.Point `json:"centre"`
	Playable   mapedit.Point `json:"playable"`
	SeaLevel   int           `json:"sea_level"`
	Kinds      []Kind        `json:"kinds"`
	Header     []Field       `json:"header"`
	Schemas    []Schema      `json:"schemas"`
	Conditions []Condition   `json:"conditions"`
	Briefing   string        `json:"briefing"`

	// Style is nil unless ground is drawn from its heights.
	Style *mapedit.Style `json:"style"`

	Unsaved bool `json:"unsaved"`
	// Files stands for the files that hold the map as it is. It is empty if there is unsaved work.
	Files string `json:"files"`
	// UndoTab is the [Request.Tab] of the change that an undo would take back.
	UndoTab string `json:"undo_tab"`
	// Undo and Redo name what they would do, or are empty.
	Undo  string   `json:"undo"`
	Redo  string   `json:"redo"`
	Notes []string `json:"notes"`
}

// Block is a square of [mapedit.BlockSide] cells, or less at the map's edge.
type Block struct {
	Area mapedit.Area `json:"area"`
	// Heights and Voids have a byte for each cell, by rows. Voids is empty if there are none.
	Heights  []byte    `json:"heights"`
	Voids    []byte    `json:"voids,omitempty"`
	Features []Feature `json:"features,omitempty"`
	// Picture is set if its ground must be painted again.
	Picture bool `json:"picture,omitempty"`
}

// Kind is a feature's definition.
type Kind struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Flat   bool   `json:"flat"`
}

// Feature is one on the map.
type Feature struct {
	// Kind is an index into [State.Kinds].
	Kind int `json:"kind"`
	// Cell is the north-west one, and Drawn the pixel of the picture for its anchor.
	Cell  mapedit.Point `json:"cell"`
	Drawn mapedit.Point `json:"drawn"`
}

// Field is a key of the .ota.
type Field struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Schema is one way to play the map. Its Features are added to the terrain's.
type Schema struct {
	Fields   []Field   `json:"fields"`
	Starts   []Start   `json:"starts"`
	Features []Feature `json:"features"`
	// Type is as it is written. Units is nil unless that is a difficulty.
	Type  string `json:"type"`
	Units []Unit `json:"units"`
}

// Start is a start position, in pixels on the ground.
type Start struct {
	Number int           `json:"number"`
	At     mapedit.Point `json:"at"`
}

// State returns what has changed since a revision, or all for one that is not this session's.
func (s *Session) State(l *mapedit.Library, since int64) *State {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.state(l, since, s.notes)
	s.notes = nil
	if state.Whole {
		state.Notes = append(state.Notes, s.painterFor(l).Lacks(s.m)...)
	}
	return state
}

func (s *Session) state(l *mapedit.Library, since int64, notes []string) *State {
	m, header := s.m, s.m.Header()
	state := &State{
		Revision:   s.revision,
		Whole:      since < s.wholeAt || since > s.revision,
		Blocks:     []Block{},
		Name:       s.Name(),
		Kingdoms:   m.Kingdoms,
		Width:      m.Width,
		Height:     m.Height,
		Centre:     mapedit.PointOf(m.Centre()),
		Playable:   mapedit.PointOf(m.Playable()),
		SeaLevel:   m.SeaLevel,
		Kinds:      []Kind{},
		Header:     fieldsOf(header),
		Conditions: conditionsOf(header),
		Briefing:   m.BriefingText(),
		Schemas:    []Schema{},
		Style:      m.Style,
		Unsaved:    s.unsaved(),
		Notes:      append([]string{}, notes...),
	}
	if !s.unsaved() {
		state.Files = s.origin.TNT + s.origin.OTA + s.origin.Briefing
	}
	if len(s.done) > 0 {
		state.Undo, state.UndoTab = s.done[len(s.done)-1].title, s.done[len(s.done)-1].tab
	}
	if len(s.undone) > 0 {
		state.Redo = s.undone[len(s.undone)-1].title
	}
	footings := make([]*ground.Feature, len(m.Features))
	for i, name := range m.Features {
		footings[i] = l.Footing(name)
		state.addKind(footings[i])
	}
	for _, schema := range m.Schemas() {
		state.addSchema(l, m, schema)
	}
	next := 0
	for block := range ground.Cells(m.BlockBounds()) {
		if changed := s.changed[next]; state.Whole || changed.any > since {
			b := blockOf(m, m.BlockCells(block), footings)
			b.Picture = changed.picture > since
			state.Blocks = append(state.Blocks, b)
		}
		next++
	}
	return state
}

func (s *State) addKind(f *ground.Feature) int {
	s.Kinds = append(s.Kinds, Kind{Name: f.Name, Width: f.Size.X, Height: f.Size.Y, Flat: f.Flat()})
	return len(s.Kinds) - 1
}

func (s *State) addSchema(l *mapedit.Library, m *mapedit.Map, schema catalog.Schema) {
	shown := Schema{Fields: fieldsOf(schema.Section), Starts: []Start{}, Features: []Feature{}, Type: schema.Type}
	if schema.Campaign() {
		shown.Units = unitsOf(l, schema)
	}
	for _, start := range schema.Starts {
		shown.Starts = append(shown.Starts, Start{Number: start.Number, At: mapedit.PointOf(start.At)})
	}
	kinds := map[string]int{}
	for _, item := range schema.Children("features") {
		f := l.Footing(item.Value("Featurename"))
		if _, ok := kinds[f.Name]; !ok {
			kinds[f.Name] = s.addKind(f)
		}
		shown.Features = append(shown.Features, featureOf(m, f, kinds[f.Name], f.Listed(catalog.Position(item))))
	}
	s.Schemas = append(s.Schemas, shown)
}

func featureOf(m *mapedit.Map, f *ground.Feature, kind int, cell image.Point) Feature {
	return Feature{Kind: kind, Cell: mapedit.PointOf(cell), Drawn: mapedit.PointOf(f.Drawn(cell, m.Corner))}
}

func fieldsOf(s *tdf.Section) []Field {
	fields := []Field{}
	if s == nil {
		return fields
	}
	for _, f := range s.Fields {
		fields = append(fields, Field{Key: f.Key, Value: f.Value})
	}
	return fields
}

func blockOf(m *mapedit.Map, cells image.Rectangle, footings []*ground.Feature) Block {
	b := Block{Area: mapedit.AreaOf(cells), Heights: make([]byte, 0, cells.Dx()*cells.Dy())}
	for cell := range ground.Cells(cells) {
		i := cell.Y*m.Width + cell.X
		switch mark := int(m.Marks[i]); {
		case mark < len(footings):
			b.Features = append(b.Features, featureOf(m, footings[mark], mark, cell))
		case mark == tnt.Void:
			if b.Voids == nil {
				b.Voids = make([]byte, cap(b.Heights))
			}
			b.Voids[len(b.Heights)] = 0xff
		}
		b.Heights = append(b.Heights, m.Heights[i])
	}
	return b
}
