package mapedit

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/base/words"
)

// Command is one change to a map. Exactly one of its pointers is set.
type Command struct {
	Stamp  *Stamp  `json:"stamp,omitempty"`
	Fill   *Fill   `json:"fill,omitempty"`
	Shift  *Shift  `json:"shift,omitempty" jsonschema:"move or copy an area, with all that is seen in it"`
	Draw   *Draw   `json:"draw,omitempty" jsonschema:"have ground drawn from its heights"`
	Resize *Resize `json:"resize,omitempty"`

	Brush    *Brush `json:"brush,omitempty"`
	SeaLevel *int   `json:"sea_level,omitempty" jsonschema:"0 to 255"`

	Place   *Place   `json:"place,omitempty"`
	Scatter *Scatter `json:"scatter,omitempty"`
	Move    *Move    `json:"move,omitempty"`
	Remove  *Remove  `json:"remove,omitempty"`
	Replace *Replace `json:"replace,omitempty"`

	Start  *Start        `json:"start,omitempty"`
	Set    *Set          `json:"set,omitempty" jsonschema:"set or delete a key of the .ota"`
	Schema *ChangeSchema `json:"schema,omitempty"`

	Units     *Units     `json:"units,omitempty"`
	Condition *Condition `json:"condition,omitempty" jsonschema:"set how a mission is won or lost"`
	Briefing  *string    `json:"briefing,omitempty"`

	Symmetrize *Symmetrize `json:"symmetrize,omitempty" jsonschema:"copy the north or west part over the rest, by the symmetry"`

	Symmetry Symmetry `json:"symmetry,omitempty" jsonschema:"repeat a stamp, a brush, features or starts: left-right, top-bottom, quarters, diagonal, half-turn or quarter-turn"`
}

// action is what a command holds.
type action interface{ apply(*edit) error }

func (c Command) action() (title string, a action, err error) {
	type choice struct {
		isSet  bool
		title  string
		action action
	}
	chosen := slices.DeleteFunc([]choice{
		{c.Stamp != nil, "stamp", c.Stamp},
		{c.Fill != nil, "fill", c.Fill},
		{c.Shift != nil, "move an area", c.Shift},
		{c.Draw != nil, "draw", c.Draw},
		{c.Resize != nil, "resize", c.Resize},
		{c.Brush != nil, "brush", c.Brush},
		{c.SeaLevel != nil, "sea level", (*seaLevel)(c.SeaLevel)},
		{c.Place != nil, "place", c.Place},
		{c.Scatter != nil, "scatter", c.Scatter},
		{c.Move != nil, "move", c.Move},
		{c.Remove != nil, "delete", c.Remove},
		{c.Replace != nil, "replace", c.Replace},
		{c.Start != nil, "start position", c.Start},
		{c.Set != nil, "setting", c.Set},
		{c.Schema != nil, "schema", c.Schema},
		{c.Units != nil, "units", c.Units},
		{c.Condition != nil, "condition", c.Condition},
		{c.Briefing != nil, "briefing", (*briefing)(c.Briefing)},
		{c.Symmetrize != nil, "symmetrize", c.Symmetrize},
	}, func(c choice) bool { return !c.isSet })
	if len(chosen) != 1 {
		return "", nil, fmt.Errorf("a command must ask for one thing, such as stamp, brush or place, and this one asks for %d", len(chosen))
	}
	return chosen[0].title, chosen[0].action, nil
}

// Outcome is what a command has done.
type Outcome struct {
	Title string
	Patch *Patch
	// Notes says what was left out or lost on the way.
	Notes []string
}

// Do carries out a command. If it fails, the map is as it was.
func (l *Library) Do(m *Map, c Command) (Outcome, error) {
	title, a, err := c.action()
	if err != nil {
		return Outcome{}, err
	}
	if err := c.Symmetry.check(); err != nil {
		return Outcome{}, err
	}
	e := &edit{Map: m, library: l, symmetry: c.Symmetry, settings: m.Settings, blocks: map[image.Point]*blockData{}, redrawn: map[image.Point]bool{}}
	err = a.apply(e)
	if err == nil {
		err = m.checkDrawn()
	}
	if e.leftOut > 0 {
		e.notef("there was no room for %s", words.Count(e.leftOut, "feature"))
	}
	e.outcome.Title, e.outcome.Patch = title, e.patch()
	if err != nil {
		return Outcome{}, errors.Join(err, m.Undo(e.outcome.Patch))
	}
	said := map[Flaw]bool{}
	for _, d := range e.outcome.Patch.Doubts {
		if message, _, _ := m.Describe(d); !said[d.Flaw] {
			said[d.Flaw] = true
			e.notef("%s", message)
		}
	}
	return e.outcome, nil
}

func (e *edit) notef(format string, args ...any) {
	e.outcome.Notes = append(e.outcome.Notes, fmt.Sprintf(format, args...))
}

// maxPoints bounds the work of one command.
const maxPoints = 1 << 16

func within(what string, n, least, most int) error {
	if n < least || n > most {
		return fmt.Errorf("%s must be from %d to %d, not %d", what, least, most, n)
	}
	return nil
}
