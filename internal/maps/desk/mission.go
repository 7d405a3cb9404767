package desk

import (
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/tdf"
)

// Unit is one that a mission starts with.
type Unit struct {
	Type   string `json:"type"`
	Player int    `json:"player"`
	// At is in pixels on the ground, and Size in cells.
	At     mapedit.Point `json:"at"`
	Size   mapedit.Point `json:"size"`
	Angle  int           `json:"angle"`
	Fields []Field       `json:"fields"`
	// Route has those of its orders that lead somewhere.
	Route []Leg `json:"route,omitempty"`
}

// Leg is an order that leads to a place, or to the place of another unit.
type Leg struct {
	Verb string        `json:"verb"`
	To   mapedit.Point `json:"to"`
}

// Condition is one of [game.Conditions] that is on.
type Condition struct {
	Key   string   `json:"key"`
	Parts []string `json:"parts"`
}

func unitsOf(l *mapedit.Library, schema catalog.Schema) []Unit {
	placed := l.Catalog.PlacedUnits(schema)
	units := make([]Unit, len(placed))
	for i, u := range placed {
		units[i] = Unit{
			Type: u.Type, Player: u.Player, At: mapedit.PointOf(catalog.Position(u.Section)), Size: mapedit.Point{X: 2, Z: 2},
			Angle: int(u.Section.Int("Angle", 0)), Fields: fieldsOf(u.Section),
		}
		if d := l.Catalog.Intended(catalog.Unit, u.Type); d != nil {
			units[i].Size = mapedit.PointOf(ground.ClassOf(l.Catalog, d).Size)
		}
		for _, order := range u.Orders {
			if at, ok := order.Place(); ok {
				units[i].Route = append(units[i].Route, Leg{Verb: order.Verb(), To: mapedit.PointOf(at)})
			} else if name, byIdent := order.Target(); byIdent {
				if other := game.FindPlaced(placed, name); other >= 0 {
					units[i].Route = append(units[i].Route, Leg{Verb: order.Verb(), To: mapedit.PointOf(catalog.Position(placed[other].Section))})
				}
			}
		}
	}
	return units
}

func conditionsOf(header *tdf.Section) []Condition {
	list := []Condition{}
	for _, c := range game.Conditions {
		if parts, on := c.Read(header); on {
			list = append(list, Condition{Key: c.Key, Parts: append([]string{}, parts...)})
		}
	}
	return list
}
