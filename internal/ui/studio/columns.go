package studio

import (
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
)

// labelled is a column of package stats under the words that the pages use for it.
type labelled struct {
	Label string
	*stats.Column
}

// Unit returns what the column counts, unless its label says so.
func (l labelled) Unit() string { return l.PlainMeasure() }

// Shown returns the column's value in a row, with a question mark for one that is unknown.
func (l labelled) Shown(r stats.Row) string {
	cell := l.Of(r)
	if l.Numeric && math.Abs(cell.Number) >= 1000 && l.Plain(cell) == cell.Text && l.Name != "ID" {
		return humanize.Commaf(cell.Number)
	}
	return l.Plain(cell)
}

// label pairs those words with the name of a key or figure.
type label struct{ words, column string }

// plainly labels some columns, which have spaces between them, with their plain names.
func plainly(kind catalog.Kind, columns string) (labels []label) {
	for column := range strings.FieldsSeq(columns) {
		labels = append(labels, label{words: stats.PlainName(kind, column), column: column})
	}
	return labels
}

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
	return plainly(kind, map[catalog.Kind]string{
		catalog.Unit:    "Side buildcost BuildCostMetal BuildCostEnergy MaxDamage speed dps range",
		catalog.Weapon:  "ID range damage reload_seconds dps",
		catalog.Feature: "world category metal energy",
		catalog.Map:     "planet size numplayers",
	}[kind])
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
	return plainly(kind, map[catalog.Kind]string{
		catalog.Unit:    "buildcost BuildCostMetal BuildCostEnergy BuildTime MaxDamage MaxVelocity SightDistance dps range",
		catalog.Weapon:  "damage reloadtime burst range areaofeffect weaponvelocity ID dps",
		catalog.Feature: "metal energy damage footprintx footprintz height",
		catalog.Map:     "size numplayers gravity minwindspeed maxwindspeed tidalstrength",
	}[kind])
}

// inPlay names, for some keys, the figure that says what the value comes to in the game.
func inPlay(key string) string {
	return map[string]string{"BuildTime": "build_seconds", "MaxVelocity": "speed", "reloadtime": "reload_seconds"}[key]
}

// armLabels returns the figures that a unit's card gives for each weapon.
func armLabels() []label {
	return plainly(catalog.Weapon, "damage reload_seconds range dps")
}
