package mapedit

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/tdf"
)

func refusal(obstacle string) error {
	return errors.New(obstacle + ", so the game would drop a feature")
}

// Place puts a feature down.
type Place struct {
	Feature string  `json:"feature"`
	At      []Point `json:"at" jsonschema:"the north-west cell of each, in cells of 16 pixels"`
	Skip    bool    `json:"skip,omitempty" jsonschema:"pass over the places that have no room, and do not refuse"`
}

func (c *Place) apply(e *edit) error {
	f, err := e.library.defined(c.Feature)
	if err != nil {
		return err
	}
	if err := within("the number of places", len(c.At), 1, maxPoints); err != nil {
		return err
	}
	room := e.room()
	for _, at := range c.At {
		obstacle, err := room.placeAll(f, at.Pt())
		if err != nil {
			return err
		}
		if obstacle != "" && !c.Skip {
			return refusal(obstacle)
		}
	}
	return nil
}

// chosen is a feature that a command names, or its image under a turn.
type chosen struct {
	ground.Placed
	turn Turn
}

// choose finds the features at some cells, and those of the same name at their images.
func (e *edit) choose(cells []Point) (list []chosen, err error) {
	if err := within("the number of features", len(cells), 1, len(e.Marks)); err != nil {
		return nil, err
	}
	seen := map[image.Point]bool{}
	for _, t := range e.turns() {
		for _, p := range cells {
			name, ok := e.FeatureAt(p.Pt())
			if !ok {
				return nil, fmt.Errorf("no feature has its north-west corner at cell %d, %d", p.X, p.Z)
			}
			f := e.library.Footing(name)
			at := e.turnArea(t, f.At(p.Pt()))
			if other, ok := e.FeatureAt(at); ok && names.Equal(other, name) && !seen[at] {
				seen[at] = true
				list = append(list, chosen{Placed: ground.Placed{Feature: f, Cell: at}, turn: t})
			}
		}
	}
	return list, nil
}

// Move moves features, all or none.
type Move struct {
	At     []Point `json:"at" jsonschema:"the north-west cell of each"`
	By     Point   `json:"by" jsonschema:"in cells"`
	Schema int     `json:"schema,omitempty"`
}

// changeListed calls change for each feature that a schema lists at one of some cells, and returns the other cells.
func (e *edit) changeListed(number int, cells []Point, change func(o *ota, item *tdf.Section, covers image.Rectangle) error) (rest []Point, _ error) {
	wanted := map[image.Point]bool{}
	for _, p := range cells {
		if _, inTerrain := e.FeatureAt(p.Pt()); inTerrain {
			rest = append(rest, p)
		} else {
			wanted[p.Pt()] = true
		}
	}
	if len(wanted) == 0 || len(e.Listed()) == 0 {
		return cells, nil
	}
	found := map[image.Point]bool{}
	err := e.eachListed(number, func(o *ota, item *tdf.Section, covers image.Rectangle) {
		if wanted[covers.Min] {
			found[covers.Min] = true
			o.keep(change(o, item, covers))
		}
	})
	for _, p := range cells {
		if wanted[p.Pt()] && !found[p.Pt()] {
			rest = append(rest, p)
		}
	}
	return rest, err
}

// eachListed visits the features that a schema lists, with the cells that each covers.
func (e *edit) eachListed(number int, visit func(o *ota, item *tdf.Section, covers image.Rectangle)) error {
	return e.editOTA(func(o *ota) error {
		schema, err := catalog.PickSchema(o.schemas(), number)
		if err != nil {
			return err
		}
		for _, item := range slices.Clone(schema.Children(featuresList)) {
			f := e.library.Footing(item.Value("Featurename"))
			visit(o, item, f.At(f.Listed(catalog.Position(item))))
		}
		return nil
	})
}

func (c *Move) apply(e *edit) error {
	rest, err := e.changeListed(c.Schema, c.At, func(o *ota, item *tdf.Section, covers image.Rectangle) error {
		if !covers.Add(c.By.Pt()).In(e.CellBounds()) {
			return refusal(item.Value("Featurename") + " " + string(ground.OverEdge))
		}
		o.move(item, c.By.Pt())
		return nil
	})
	if err != nil || len(rest) == 0 && len(c.At) > 0 {
		return err
	}
	list, err := e.choose(rest)
	if err != nil {
		return err
	}
	for _, item := range list {
		e.lift(item.Cell)
	}
	room := e.room()
	for _, item := range list {
		to := item.Cell.Add(item.turn.of(c.By.Pt()))
		if obstacle := room.obstacle(item.Feature.At(to)); obstacle != "" {
			return refusal(fmt.Sprintf("%s at cell %d, %d %s", item.Feature.Name, to.X, to.Y, obstacle))
		}
		if err := room.put(item.Feature, to); err != nil {
			return err
		}
	}
	return nil
}

// Remove deletes features.
type Remove struct {
	At     []Point `json:"at,omitempty" jsonschema:"the north-west cell of each"`
	Area   *Area   `json:"area,omitempty" jsonschema:"or all whose north-west cell lies in these cells"`
	Schema int     `json:"schema,omitempty"`
}

func (c *Remove) apply(e *edit) error {
	cells := c.At
	if c.Area != nil {
		for cell := range ground.Cells(c.Area.Rect().Intersect(e.CellBounds())) {
			if _, ok := e.FeatureAt(cell); ok {
				cells = append(cells, PointOf(cell))
			}
		}
		if err := c.listedInArea(e); err != nil {
			return err
		}
		if len(cells) == 0 {
			return nil
		}
	}
	rest, err := e.changeListed(c.Schema, cells, func(o *ota, item *tdf.Section, _ image.Rectangle) error { return o.RemoveSection(item) })
	if err != nil || len(rest) == 0 && len(cells) > 0 {
		return err
	}
	list, err := e.choose(rest)
	for _, item := range list {
		e.lift(item.Cell)
	}
	return err
}

func (c *Remove) listedInArea(e *edit) error {
	if len(e.Listed()) == 0 {
		return nil
	}
	return e.eachListed(c.Schema, func(o *ota, item *tdf.Section, covers image.Rectangle) {
		if covers.Min.In(c.Area.Rect()) {
			o.keep(o.RemoveSection(item))
		}
	})
}

// Replace turns every feature of one name into another, in the terrain and in the schemas' lists.
type Replace struct {
	From string `json:"from,omitempty" jsonschema:"the default is every feature that the install does not define"`
	To   string `json:"to,omitempty" jsonschema:"the default is to delete them"`
}

func (c *Replace) matches(l *Library, name string) bool {
	if c.From == "" {
		return l.Catalog.Feature(name) == nil
	}
	return names.Equal(name, c.From)
}

func (c *Replace) apply(e *edit) (err error) {
	if c.From == "" && e.library.Catalog.Partial {
		return fmt.Errorf("with no install, every feature would count as undefined; %s", hint.NameInstall)
	}
	var to *ground.Feature
	if c.To != "" {
		to, err = e.library.defined(c.To)
		if err != nil {
			return err
		}
	}
	var cells []image.Point
	for cell := range ground.Cells(e.CellBounds()) {
		if name, ok := e.FeatureAt(cell); ok && c.matches(e.library, name) {
			cells = append(cells, cell)
			e.lift(cell)
		}
	}
	listed, err := c.inSchemas(e, to)
	if err != nil {
		return err
	}
	inTable := slices.ContainsFunc(e.Features, func(name string) bool { return c.matches(e.library, name) })
	if c.From != "" && !inTable && listed == 0 {
		return fmt.Errorf("the map has no feature called %q%s", c.From, words.DidYouMean(c.From, e.Features))
	}
	if to == nil {
		e.notef("deleted %s", words.Count(len(cells)+listed, "feature"))
		return nil
	}
	room := e.room()
	for _, cell := range cells {
		if room.obstacle(to.At(cell)) != "" {
			e.leftOut++
		} else if err := room.put(to, cell); err != nil {
			return err
		}
	}
	e.notef("turned %s into %s", words.Count(len(cells)-e.leftOut+listed, "feature"), to.Name)
	return nil
}

func (c *Replace) inSchemas(e *edit, to *ground.Feature) (count int, err error) {
	if len(e.Listed()) == 0 {
		return 0, nil
	}
	err = e.editOTA(func(o *ota) error {
		for _, schema := range o.schemas() {
			for _, item := range slices.Clone(schema.Children(featuresList)) {
				if !c.matches(e.library, item.Value("Featurename")) {
					continue
				}
				count++
				if to == nil {
					o.keep(o.RemoveSection(item))
				} else {
					o.set(item, "Featurename", to.Name)
				}
			}
		}
		return nil
	})
	return count, err
}
