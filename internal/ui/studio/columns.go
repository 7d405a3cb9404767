package studio

import (
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
)

// labelled is a column of package stats under the words that the pages use for it.
type labelled struct {
	Label string
	*stats.Column
}

// Unit returns what the column counts, unless its label says so.
func (l labelled) Unit() string {
	if l.Name == "dps" {
		return ""
	}
	return l.Measure
}

// Shown returns the column's value in a row, with a question mark for one that is unknown.
func (l labelled) Shown(r stats.Row) string {
	cell := l.Of(r)
	if cell.Unknown {
		return "?"
	}
	return cell.Text
}

// label pairs those words with the name of a key or figure.
type label struct{ words, column string }

// resolve leaves out the columns that the install's game lacks.
func resolve(s *stats.Schema, labels []label) (columns []labelled) {
	for _, l := range labels {
		if column, err := s.Column(l.column); err == nil {
			columns = append(columns, labelled{Label: l.words, Column: column})
		}
	}
	return columns
}

// listLabels returns the columns of a list, between the name and the source. An address names one by its words to sort by it.
func listLabels(kind catalog.Kind) []label {
	return map[catalog.Kind][]label{
		catalog.Unit: {
			{"Side", "Side"},
			{"Cost", "buildcost"},
			{"Metal", "BuildCostMetal"},
			{"Energy", "BuildCostEnergy"},
			{"Health", "MaxDamage"},
			{"Speed", "speed"},
			{"Damage/s", "dps"},
			{"Range", "range"},
		},
		catalog.Weapon: {
			{"ID", "ID"},
			{"Range", "range"},
			{"Damage", "damage"},
			{"Reload", "reload_seconds"},
			{"Damage/s", "dps"},
		},
		catalog.Feature: {
			{"World", "world"},
			{"Category", "category"},
			{"Metal", "metal"},
			{"Energy", "energy"},
		},
		catalog.Map: {
			{"World", "planet"},
			{"Size", "size"},
			{"Players", "numplayers"},
		},
	}[kind]
}

// filterLabels returns what a list can be filtered by. An address names a filter by its words.
func filterLabels(kind catalog.Kind) []label {
	source := label{"source", "source"}
	return map[catalog.Kind][]label{
		catalog.Unit:    {{"side", "Side"}, {"category", "Category"}, source},
		catalog.Weapon:  {source},
		catalog.Feature: {{"world", "world"}, {"category", "category"}, source},
		catalog.Map:     {{"world", "planet"}, source},
	}[kind]
}

// cardLabels returns the figures with which a definition's page leads.
func cardLabels(kind catalog.Kind) []label {
	return map[catalog.Kind][]label{
		catalog.Unit: {
			{"Cost", "buildcost"},
			{"Metal", "BuildCostMetal"},
			{"Energy", "BuildCostEnergy"},
			{"Build time", "BuildTime"},
			{"Health", "MaxDamage"},
			{"Speed", "MaxVelocity"},
			{"Sight", "SightDistance"},
			{"Damage per second", "dps"},
			{"Range", "range"},
		},
		catalog.Weapon: {
			{"Damage", "damage"},
			{"Reload", "reloadtime"},
			{"Burst", "burst"},
			{"Range", "range"},
			{"Blast", "areaofeffect"},
			{"Speed", "weaponvelocity"},
			{"ID", "ID"},
			{"Damage per second", "dps"},
		},
		catalog.Feature: {
			{"Metal", "metal"},
			{"Energy", "energy"},
			{"Health", "damage"},
			{"Width", "footprintx"},
			{"Depth", "footprintz"},
			{"Height", "height"},
		},
		catalog.Map: {
			{"Size", "size"},
			{"Players", "numplayers"},
			{"Gravity", "gravity"},
			{"Least wind", "minwindspeed"},
			{"Most wind", "maxwindspeed"},
			{"Tides", "tidalstrength"},
		},
	}[kind]
}

// inPlay names, for some keys, the figure that says what the value comes to in the game.
func inPlay(key string) string {
	return map[string]string{"BuildTime": "build_seconds", "MaxVelocity": "speed", "reloadtime": "reload_seconds"}[key]
}

// armLabels returns the figures that a unit's card gives for each weapon.
func armLabels() []label {
	return []label{{"Damage", "damage"}, {"Reload", "reload_seconds"}, {"Range", "range"}, {"Damage/s", "dps"}}
}
