package ai

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// products returns the units that a builder draws from, as indexes. One that is listed twice is drawn twice as often.
func (r *Roster) products(builder *catalog.Def) (list []int) {
	menu := r.cat.Menus().Of(builder.Name)
	if menu == nil || !r.cat.CanBuild(builder) {
		return nil
	}
	for _, p := range menu.List {
		list = append(list, names.Lookup(r.byName, p.Name)...)
	}
	if room := r.cat.FS.Profile().Limits.BuildList; room > 0 {
		list = list[:min(room, len(list))]
	}
	return list
}

// barred says why a unit is never drawn, whoever the builder is, or is empty.
func (n *run) barred(i int) string {
	unit, weight, limit := n.units[i], n.weights[i], n.limits[i]
	switch {
	case weight.value == 0:
		first := slices.IndexFunc(weight.steps, func(l *line) bool { return l.Apply(game.FullWeight) == 0 })
		if first < 0 {
			return "its weight is cut down to 0"
		}
		return "its weight is 0, by " + weight.steps[first].place().String()
	case limit.value <= 0 && limit.value != game.NoLimit:
		return fmt.Sprintf("its limit is %d, by %s", limit.value, limit.decider().place())
	case game.ComputerShuns(unit.Section, unit.Unit()):
		return "the engine has no use for a unit with CanLoad or IsFeature"
	}
	return ""
}

// isWasted reports whether a builder throws a draw away. Letter case counts.
func isWasted(builder, product *catalog.Def) bool {
	side := game.UnitKeys.Find("Side")
	return side.Text(builder.Section) != side.Text(product.Section)
}

// prospect is whether the computer player gets a unit in a skirmish.
type prospect struct {
	isCommander bool
	// builders are those that it gets and that can draw the unit. unreached have the unit listed too, and foreign are of another side.
	builders, unreached, foreign []string
}

func (p prospect) isOwned() bool { return p.isCommander || len(p.builders) > 0 }

// prospects follows the builders' lists from the commanders.
func (n *run) prospects() []prospect {
	all := make([]prospect, len(n.units))
	var queue []int
	for _, side := range n.cat.Sides() {
		for _, i := range names.Lookup(n.byName, game.ReadSide(side).Commander) {
			if !all[i].isCommander {
				all[i].isCommander, queue = true, append(queue, i)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		builder := n.units[queue[0]]
		for _, i := range n.products(builder) {
			if isWasted(builder, n.units[i]) || n.barred(i) != "" || slices.Contains(all[i].builders, builder.Name) {
				continue
			}
			if !all[i].isOwned() {
				queue = append(queue, i)
			}
			all[i].builders = append(all[i].builders, builder.Name)
		}
	}
	for b, builder := range n.units {
		for _, i := range n.products(builder) {
			if isWasted(builder, n.units[i]) {
				all[i].foreign = append(all[i].foreign, builder.Name)
			} else if !all[b].isOwned() {
				all[i].unreached = append(all[i].unreached, builder.Name)
			}
		}
	}
	return all
}

// whyNot says why the computer player never builds a unit, or is empty.
func (n *run) whyNot(i int, p prospect) string {
	const most = 5
	switch barred := n.barred(i); {
	case len(p.builders) > 0:
		return ""
	case p.isCommander:
		return "it starts with one"
	case barred != "":
		return barred
	case n.cat.Partial:
		return ""
	case len(p.unreached) > 0:
		return "it never gets a builder for it: " + words.Some(slices.Compact(p.unreached), most)
	case len(p.foreign) > 0:
		return "its Side is not spelled exactly as that of its builders: " + words.Some(slices.Compact(p.foreign), most)
	}
	for _, menu := range n.cat.Menus().All {
		isListed := slices.ContainsFunc(menu.List, func(p catalog.Product) bool { return names.Equal(p.Name, n.units[i].Name) })
		if isListed && n.cat.CanBuild(menu.Builder) && n.cat.Played(catalog.Unit, menu.Builder.Name) != nil {
			return fmt.Sprintf("it comes after the %d products that fit the list of %s", n.cat.FS.Profile().Limits.BuildList, menu.Builder.Name)
		}
	}
	return "no builder has it in [CANBUILD] or by a download entry"
}

// Builder is what one unit draws from.
type Builder struct {
	Name string `json:"name"`
	// Products have a share of the weights above 0, the largest first.
	Products []Odds `json:"products"`
}

// Odds is how often a product is drawn, if the engine rates all alike and none is at its limit.
type Odds struct {
	Name    string  `json:"name"`
	Percent float64 `json:"percent"`
	// Wasted is set if the builder throws the draw away, for the product's Side.
	Wasted bool `json:"wasted,omitempty"`
}

func (n *run) odds(builder *catalog.Def) []Odds {
	list, total := []Odds{}, 0
	for _, i := range n.products(builder) {
		if n.barred(i) != "" {
			continue
		}
		at := slices.IndexFunc(list, func(o Odds) bool { return o.Name == n.units[i].Name })
		if at < 0 {
			at, list = len(list), append(list, Odds{Name: n.units[i].Name, Wasted: isWasted(builder, n.units[i])})
		}
		list[at].Percent += float64(n.weights[i].value)
		total += n.weights[i].value
	}
	slices.SortStableFunc(list, func(a, b Odds) int { return int(b.Percent - a.Percent) })
	for i := range list {
		list[i].Percent = float64(int(list[i].Percent*1000/float64(total)+0.5)) / 10
	}
	return list
}
