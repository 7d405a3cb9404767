package mapedit

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/tdf"
)

// Clip is an area of a map's picture, with all that is seen in it.
type Clip struct {
	// Map is a snapshot of the whole, since the ground that is seen in an area lies partly south of it.
	Map     *Map
	Squares image.Rectangle
}

// Copy returns an area of squares as a piece that later commands leave alone.
func (m *Map) Copy(area Area) (*Clip, error) {
	squares := area.Rect().Intersect(m.SquareBounds())
	if squares.Empty() {
		return nil, errors.New("the area is outside the map")
	}
	return &Clip{Map: m.Snapshot(), Squares: squares}, nil
}

// Span returns the lowest and the highest ground that is seen in it.
func (c *Clip) Span() (low, high int) {
	low = math.MaxUint8
	c.Map.scan(pixelsOf(c.Squares), tnt.CellSize, func(_, _ int, s spot) { low, high = min(low, round(s.height)), max(high, round(s.height)) })
	return low, high
}

// cargo is what comes along with a clip's ground.
type cargo int

const (
	nothing cargo = iota
	onlyFeatures
	// copiesOfAll adds the start positions and the units, and allItself moves them.
	copiesOfAll
	allItself
)

// featuresSeen lists those of the terrain whose anchors are drawn in an area of the picture.
func (l *Library) featuresSeen(m *Map, pixels image.Rectangle) (list []ground.Placed) {
	const largest = 32 // cells
	cells := image.Rectangle{Min: pixels.Min.Div(tnt.CellSize), Max: pixels.Max.Add(image.Pt(0, highestLift)).Div(tnt.CellSize)}
	for cell := range ground.Cells(cells.Inset(-largest / 2).Intersect(m.CellBounds())) {
		if name, ok := m.FeatureAt(cell); ok {
			if f := l.Footing(name); f.Drawn(cell, m.Corner).In(pixels) {
				list = append(list, ground.Placed{Feature: f, Cell: cell})
			}
		}
	}
	return list
}

// listedSeen is [Library.featuresSeen] for those that a schema lists.
func (l *Library) listedSeen(m *Map, schema catalog.Schema, pixels image.Rectangle) []*tdf.Section {
	return slices.DeleteFunc(slices.Clone(schema.Children(featuresList)), func(item *tdf.Section) bool {
		f := l.Footing(item.Value("Featurename"))
		return !f.Drawn(f.Listed(catalog.Position(item)), m.Corner).In(pixels)
	})
}

// clear deletes the features that are seen in an area of the picture.
func (e *edit) clear(pixels image.Rectangle) error {
	for _, p := range e.library.featuresSeen(e.Map, pixels) {
		e.lift(p.Cell)
	}
	if len(e.Listed()) == 0 {
		return nil
	}
	return e.editOTA(func(o *ota) error {
		for _, schema := range o.schemas() {
			for _, item := range e.library.listedSeen(e.Map, schema, pixels) {
				o.keep(o.RemoveSection(item))
			}
		}
		return nil
	})
}

// carry brings the voids of a clip to the cells that have its heights, and then what stands on it.
func (s *stamper) carry(l laying, cells patchOfCells) error {
	from, room := s.from.Map, s.room()
	outline := pixelsOf(l.squares)
	taken := image.Rectangle{Min: s.source(l, outline.Min), Max: s.source(l, outline.Min).Add(outline.Size())}
	by := outline.Min.Sub(taken.Min).Add(image.Pt(0, l.raise/2))
	byCells := image.Pt(by.X/tnt.CellSize, cellAt(by.Y+tnt.CellSize/2))
	for cell := range cells.all {
		source := cell.Sub(byCells)
		isVoid := s.carries != nothing && source.In(from.CellBounds()) && from.Marks[from.cell(source)] == tnt.Void
		if isVoid && room.obstacle(oneCell(cell)) == "" {
			s.Marks[s.cell(cell)] = tnt.Void
		} else if !isVoid && s.Marks[s.cell(cell)] == tnt.Void {
			s.Marks[s.cell(cell)] = tnt.None
		}
	}
	if s.carries == nothing {
		return nil
	}
	for _, p := range s.library.featuresSeen(from, taken) {
		for _, t := range s.turns() {
			at := s.turnArea(t, p.Feature.At(p.Cell.Add(byCells)))
			if room.obstacle(p.Feature.At(at)) != "" {
				s.leftOut++
			} else if err := room.put(p.Feature, at); err != nil {
				return err
			}
		}
	}
	return s.carryPlaces(taken, by, byCells)
}

// carryPlaces brings what the .ota has in an area of the clip's picture, each to the first free schema of its type.
func (s *stamper) carryPlaces(taken image.Rectangle, by, byCells image.Point) error {
	from := s.from.Map
	return from.Snapshot().editOTA(func(source *ota) error {
		return s.editOTA(func(o *ota) error {
			free := o.schemas()
			for _, schema := range source.schemas() {
				i := slices.IndexFunc(free, func(other catalog.Schema) bool { return names.Equal(other.Type, schema.Type) })
				listed := s.library.listedSeen(from, schema, taken)
				units := s.unitsSeen(from, schema, taken)
				if i < 0 {
					if len(listed)+len(units) > 0 {
						s.notef("this map has no schema of the type %s, so its %s stayed behind", schema.Type, words.Count(len(listed)+len(units), "item"))
					}
					continue
				}
				to := free[i]
				free = slices.Delete(free, i, i+1)
				for _, item := range listed {
					if pasted := o.paste(o.child(to.Section, featuresList), "feature", source.SectionBytes(item)); pasted != nil {
						o.move(pasted, byCells)
					}
				}
				switch s.carries {
				case allItself:
					s.movePlaces(o, to, taken, by)
				case copiesOfAll:
					s.copyStarts(s.startList(o, to), schema.Starts, taken, by)
					if len(units) > 0 {
						(&unitList{edit: s.edit, ota: o, section: o.child(to.Section, s.library.Catalog.UnitList())}).paste(source.Document, units, by)
					}
				}
			}
			if s.carries == allItself {
				o.moveConditions(by, func(centre image.Point) bool { return centre.In(taken) })
			}
			return nil
		})
	})
}

func (e *edit) unitsSeen(m *Map, schema catalog.Schema, pixels image.Rectangle) []*tdf.Section {
	units := slices.Clone(schema.Children(e.library.Catalog.UnitList()))
	return slices.DeleteFunc(units, func(u *tdf.Section) bool { return !m.project(catalog.Position(u)).In(pixels) })
}

func (s *stamper) copyStarts(list *startList, starts []catalog.Start, taken image.Rectangle, by image.Point) {
	for _, start := range starts {
		if !s.from.Map.project(start.At).In(taken) {
			continue
		}
		if err := list.add(start.At.Add(by)); err != nil {
			s.notef("start position %d stayed behind: %v", start.Number, err)
		}
	}
}

func (s *stamper) movePlaces(o *ota, schema catalog.Schema, taken image.Rectangle, by image.Point) {
	list := s.startList(o, schema)
	for i, start := range schema.Starts {
		if s.from.Map.project(start.At).In(taken) {
			o.keep(list.place(list.sections[i], start.At.Add(by)))
		}
	}
	for _, u := range s.unitsSeen(s.from.Map, schema, taken) {
		o.moveUnit(u, by)
	}
}

// Shift moves or copies an area of the picture, with all that is seen in it.
type Shift struct {
	Area Area  `json:"area" jsonschema:"in squares of 32 pixels"`
	By   Point `json:"by"`
	Copy bool  `json:"copy,omitempty" jsonschema:"the default is to leave plain ground behind"`
}

func (c *Shift) apply(e *edit) error {
	e.symmetry = ""
	clip, err := e.Copy(c.Area)
	if err != nil || c.By == (Point{}) {
		return err
	}
	carries := copiesOfAll
	if !c.Copy {
		if !clip.Squares.Add(c.By.Pt()).In(e.SquareBounds()) {
			return errors.New("part of the area would leave the map; select less, or grow the map first")
		}
		carries = allItself
		filler, err := e.stamper(Piece{Copied: e.library.plainest(clip.Map, clip.Squares.Inset(-plainSide))}, nothing)
		if err != nil {
			return err
		}
		if err := filler.lay(laying{squares: clip.Squares, origin: clip.Squares.Min, repeats: true}); err != nil {
			return err
		}
	}
	s, err := e.stamper(Piece{Copied: clip}, carries)
	if err != nil {
		return err
	}
	return s.stamp(clip.Squares.Min.Add(c.By.Pt()), e.SquareBounds())
}

// plainSide is that of a piece of plain ground, in squares.
const plainSide = 4

// plainest returns the piece along the inside of an area's rim that best stands for the open ground there: level, even in colour, and at the usual height.
func (l *Library) plainest(m *Map, area image.Rectangle) *Clip {
	area = area.Intersect(m.SquareBounds())
	if playable := area.Intersect(image.Rectangle{Max: m.Playable().Div(tnt.TileSize)}); !playable.Empty() {
		area = playable
	}
	size := image.Pt(min(plainSide, area.Dx()), min(plainSide, area.Dy()))
	corners := image.Rectangle{Min: area.Min, Max: area.Max.Sub(size).Add(image.Pt(1, 1))}
	var clips []*Clip
	var levels []int
	for corner := range ground.Cells(corners) {
		if !corner.In(corners.Inset(1)) {
			clips = append(clips, &Clip{Map: m, Squares: image.Rectangle{Min: corner, Max: corner.Add(size)}})
			levels = append(levels, m.heightSeen(corner.Mul(tnt.TileSize)))
		}
	}
	usual, painter := median(levels), l.Painter(m)
	flaws := make([]int, len(clips))
	for i, clip := range clips {
		low, high := clip.Span()
		colours := painter.Paint(m, clip.Squares, MaxLevel).Pix
		flaws[i] = 8*(high-low) + 4*max(low-usual, usual-low)
		for j, level := range colours {
			flaws[i] += max(int(level)-int(colours[j%4]), int(colours[j%4])-int(level)) / 4
		}
	}
	return clips[slices.Index(flaws, slices.Min(flaws))]
}
