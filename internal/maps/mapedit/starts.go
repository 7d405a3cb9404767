package mapedit

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// Start adds, moves or deletes a start position. The others are numbered again if that leaves a gap.
type Start struct {
	Schema int    `json:"schema,omitempty" jsonschema:"from 0"`
	Number int    `json:"number,omitempty" jsonschema:"of the one to move or delete; the default is to add one"`
	At     *Point `json:"at,omitempty" jsonschema:"in pixels on the ground"`
	Remove bool   `json:"remove,omitempty"`
}

const startPrefix = "StartPos"

// startList is the start positions of one schema, while a command changes them.
type startList struct {
	*edit
	ota    *ota
	schema *tdf.Section
	starts []catalog.Start
	// sections has the section of each of the starts.
	sections []*tdf.Section
}

func (c *Start) apply(e *edit) error {
	if c.Remove == (c.At != nil) {
		return errors.New("give a start position either a place or the order to remove it")
	}
	return e.editOTA(func(o *ota) error {
		schema, err := catalog.PickSchema(o.schemas(), c.Schema)
		if err != nil {
			return err
		}
		list := e.startList(o, schema)
		i := list.index(c.Number)
		switch {
		case c.Number == 0 && !c.Remove:
			return list.add(c.At.Pt())
		case i < 0:
			return fmt.Errorf("schema %d has no start position %d", c.Schema, c.Number)
		case c.Remove:
			list.remove(i)
			return nil
		}
		return list.move(i, c.At.Pt())
	})
}

func (e *edit) startList(o *ota, schema catalog.Schema) *startList {
	list := &startList{edit: e, ota: o, schema: schema.Section, starts: schema.Starts}
	for _, s := range schema.Children(specialsList) {
		if names.HasPrefix(s.Value("specialwhat"), startPrefix) {
			list.sections = append(list.sections, s)
		}
	}
	return list
}

func (l *startList) specials() *tdf.Section { return l.ota.child(l.schema, specialsList) }

func (l *startList) index(number int) int {
	return slices.IndexFunc(l.starts, func(s catalog.Start) bool { return s.Number == number })
}

func offMap(at image.Point) error {
	return fmt.Errorf("a start position at %d, %d would be off the map", at.X, at.Y)
}

func (l *startList) place(section *tdf.Section, at image.Point) error {
	if !at.In(l.PixelBounds()) {
		return offMap(at)
	}
	if l.Kingdoms {
		at = at.Add(image.Pt(tnt.CellSize/2, tnt.CellSize/2)).Div(tnt.CellSize)
	}
	l.ota.place(section, at)
	return nil
}

func (l *startList) add(at image.Point) error {
	for _, at := range l.pixelImages(at) {
		if !at.In(l.PixelBounds()) {
			return offMap(at)
		}
		number, slot := 1, 0
		for l.index(number) >= 0 {
			number++
		}
		if number > game.MaxPlayers {
			return fmt.Errorf("a schema has at most %d start positions", game.MaxPlayers)
		}
		for l.specials().Child("special"+strconv.Itoa(slot)) != nil {
			slot++
		}
		section := l.ota.child(l.specials(), "special"+strconv.Itoa(slot))
		l.ota.set(section, "specialwhat", startPrefix+strconv.Itoa(number))
		l.starts = append(l.starts, catalog.Start{Number: number})
		if err := l.place(section, at); err != nil {
			return err
		}
	}
	return nil
}

// partners returns the start at index i and those that lie at its images, each with the turn that leads there.
func (l *startList) partners(i int) map[int]Turn {
	found := map[int]Turn{i: same}
	for _, t := range l.turns() {
		near := oneCell(l.turnPixel(t, l.starts[i].At)).Inset(-tnt.CellSize)
		j := slices.IndexFunc(l.starts, func(s catalog.Start) bool { return s.At.In(near) })
		if _, known := found[j]; j >= 0 && !known && t != same {
			found[j] = t
		}
	}
	return found
}

func (l *startList) move(i int, to image.Point) error {
	for j, t := range l.partners(i) {
		if err := l.place(l.sections[j], l.turnPixel(t, to)); err != nil {
			return err
		}
	}
	return nil
}

func (l *startList) remove(i int) {
	gone := l.partners(i)
	var left []int
	for j, section := range l.sections {
		if _, isGone := gone[j]; isGone {
			l.ota.keep(l.ota.RemoveSection(section))
		} else {
			left = append(left, j)
		}
	}
	slices.SortStableFunc(left, func(a, b int) int { return l.starts[a].Number - l.starts[b].Number })
	for n, j := range left {
		l.ota.set(l.sections[j], "specialwhat", startPrefix+strconv.Itoa(n+1))
	}
	for n, section := range l.specials().Sections {
		l.ota.keep(l.ota.RenameSection(section, "special"+strconv.Itoa(n)))
	}
}
