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
	Stamp  *Stamp  `json:"stamp,omitempty" jsonschema:"put a section down"`
	Fill   *Fill   `json:"fill,omitempty" jsonschema:"repeat a section over an area"`
	Resize *Resize `json:"resize,omitempty" jsonschema:"change the map's size"`

	Brush    *Brush `json:"brush,omitempty" jsonschema:"change heights or voids"`
	SeaLevel *int   `json:"sea_level,omitempty" jsonschema:"0 to 255"`

	Place   *Place   `json:"place,omitempty" jsonschema:"put a feature down"`
	Scatter *Scatter `json:"scatter,omitempty" jsonschema:"strew features where there is room"`
	Move    *Move    `json:"move,omitempty" jsonschema:"move features"`
	Remove  *Remove  `json:"remove,omitempty" jsonschema:"delete features"`
	Replace *Replace `json:"replace,omitempty" jsonschema:"turn every feature of one name into another"`

	Start  *Start        `json:"start,omitempty" jsonschema:"add, move or delete a start position"`
	Set    *Set          `json:"set,omitempty" jsonschema:"set or delete a key of the .ota"`
	Schema *ChangeSchema `json:"schema,omitempty" jsonschema:"copy or delete a schema"`

	Units     *Units     `json:"units,omitempty" jsonschema:"add, change or delete a mission's units"`
	Condition *Condition `json:"condition,omitempty" jsonschema:"set how a mission is won or lost"`
	Briefing  *string    `json:"briefing,omitempty" jsonschema:"a mission's text"`

	Symmetrize *Symmetrize `json:"symmetrize,omitempty" jsonschema:"copy the north or west part over the rest, by the symmetry"`

	Symmetry Symmetry `json:"symmetry,omitempty" jsonschema:"repeat a change to heights, features or starts: left-right, top-bottom, quarters, diagonal, half-turn or quarter-turn"`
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
	e := &edit{Map: m, library: l, symmetry: c.Symmetry, settings: m.Settings, blocks: map[image.Point]*blockData{}}
	err = a.apply(e)
	if e.leftOut > 0 {
		e.notef("there was no room for %s", words.Count(e.leftOut, "feature"))
	}
	e.outcome.Title, e.outcome.Patch = title, e.patch()
	if err != nil {
		return Outcome{}, errors.Join(err, m.Undo(e.outcome.Patch))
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
