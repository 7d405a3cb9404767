package export

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// listed names the columns of the front page, and detailed what a thing's own page adds if it is not 0.
var (
	listed = map[catalog.Kind]string{
		catalog.Unit:   "Side buildcost BuildCostMetal BuildCostEnergy MaxDamage speed dps range",
		catalog.Weapon: "damage reload_seconds dps range areaofeffect",
		catalog.Map:    "planet size numplayers",
	}
	detailed = map[catalog.Kind]string{
		catalog.Unit: `BuildTime build_seconds WorkerTime turn_speed SightDistance RadarDistance SonarDistance RadarDistanceJam SonarDistanceJam
			EnergyMake EnergyUse MetalMake MakesMetal WindGenerator EnergyStorage MetalStorage CloakCost TransportCapacity`,
		catalog.Weapon: "burst weaponvelocity energypershot metalpershot paralyzer toairweapon waterweapon commandfire stockpile interceptor",
		catalog.Map:    "gravity minwindspeed maxwindspeed tidalstrength",
	}
)

// list is the things of one kind.
type list struct {
	ID, Heading string
	Columns     []column
	Entries     []*entry
}

type column struct {
	*stats.Column
	Label string
}

// figure is a column's value for one thing.
type figure struct {
	column
	Text string
	// Order is the number to sort by, if there is one.
	Order string
}

// entry is a unit, weapon or map. One that has no page, being no part of the mod, has only its label.
type entry struct {
	art
	Name, Label, Description, Page string
	// Keywords are searched beside what the list shows.
	Keywords        string
	Listed, Details []figure
	Weapons         []*entry
	Groups          []group
	Damages         []damage

	row stats.Row
}

// group is some related things under a heading.
type group struct {
	Heading string
	Entries []*entry
}

// damage is what a weapon does to some units in place of its usual damage.
type damage struct {
	Amount int
	To     []*entry
}

// columns leaves out those that the install's game lacks.
func columns(schema *stats.Schema, wanted string) (found []column) {
	for name := range strings.FieldsSeq(wanted) {
		if c, err := schema.Column(name); err == nil {
			found = append(found, column{Column: c, Label: stats.PlainName(schema.Kind, name)})
		}
	}
	return found
}

func figures(columns []column, r stats.Row) []figure {
	list := make([]figure, len(columns))
	for i, c := range columns {
		cell := c.Of(r)
		list[i] = figure{column: c, Text: c.Plain(cell)}
		if c.Numeric && cell.Text != "" {
			list[i].Order = strconv.FormatFloat(cell.Number, 'f', -1, 64)
		}
	}
	return list
}

func (s *site) addList(kind catalog.Kind, rows []stats.Row, art map[*catalog.Def]art) *list {
	s.labels[kind] = stats.Labels(stats.Rows(s.cat, kind))
	schema := stats.SchemaOf(s.cat, kind)
	l := &list{ID: string(kind) + "s", Heading: stats.Heading(kind), Columns: columns(schema, listed[kind])}
	details := columns(schema, detailed[kind])
	for _, r := range rows {
		if r.Def.Kind != kind {
			continue
		}
		e := s.entry(r)
		e.art, e.Page = art[r.Def], l.ID+"/"+fileName(r.Name)+".html"
		e.Description = cmp.Or(r.Def.Section.Value("description"), r.Def.Section.Value("missiondescription"))
		e.Keywords = r.Name + " " + r.Def.Section.Value("category")
		e.Listed = figures(l.Columns, r)
		e.Details = slices.DeleteFunc(slices.Concat(e.Listed, figures(details, r)), func(f figure) bool { return f.Text == "" || f.Order == "0" })
		l.Entries = append(l.Entries, e)
	}
	slices.SortStableFunc(l.Entries, func(a, b *entry) int { return names.Compare(a.Label, b.Label) })
	if len(l.Entries) > 0 {
		s.Lists = append(s.Lists, l)
	}
	return l
}

func (s *site) entry(r stats.Row) *entry {
	if s.entries[r.Def] == nil {
		s.entries[r.Def] = &entry{Name: r.Name, Label: s.labels[r.Def.Kind](r), row: r}
	}
	return s.entries[r.Def]
}

func (s *site) entriesOf(rows []stats.Row) (entries []*entry) {
	for _, r := range rows {
		if !r.Dropped {
			entries = append(entries, s.entry(r))
		}
	}
	return entries
}

// relate ties units to their weapons, their builders and their products.
func (s *site) relate() {
	users := stats.UsersOf(s.cat, catalog.Weapon)
	for _, l := range s.Lists {
		for _, e := range l.Entries {
			switch r := e.row; r.Def.Kind {
			case catalog.Unit:
				e.Weapons = s.entriesOf(weaponsOf(r))
				builders := s.entriesOf(r.Builders())
				for _, offer := range s.cat.UnknownBuilders(r.Name) {
					builders = append(builders, &entry{Label: offer.Builder})
				}
				e.Groups = []group{{Heading: "Built by", Entries: builders}, {Heading: "Builds", Entries: s.entriesOf(r.Builds())}}
			case catalog.Weapon:
				own := names.Lookup(users, r.Name)
				firing := s.entriesOf(own.Firing)
				e.Groups = []group{{Heading: "Fired by", Entries: firing}, {Heading: "Explosion of", Entries: s.entriesOf(own.Dying)}}
				e.Damages = s.damages(r)
				var labels []string
				for _, unit := range firing {
					labels = append(labels, unit.Label)
				}
				e.Description = words.Some(labels, 3)
				e.Keywords += " " + strings.Join(labels, " ")
			}
		}
	}
}

func (s *site) damages(weapon stats.Row) (list []damage) {
	byAmount := map[int][]*entry{}
	if table := weapon.Def.Section.Child(game.DamageSection); table != nil {
		for _, f := range table.Fields {
			unit, ok := stats.RowOf(s.cat, catalog.Unit, f.Key)
			amount := weapon.Def.Damage(f.Key)
			if ok && !unit.Dropped && amount != weapon.Def.Damage("") && !slices.Contains(byAmount[amount], s.entry(unit)) {
				byAmount[amount] = append(byAmount[amount], s.entry(unit))
			}
		}
	}
	for _, amount := range slices.Sorted(maps.Keys(byAmount)) {
		list = append(list, damage{Amount: amount, To: byAmount[amount]})
	}
	return list
}

// branch is a builder in the build tree.
type branch struct {
	*entry
	// Products are those with a page. Branches are the builders among all its products that are no nearer to a root.
	Products []*entry
	Branches []*branch
	Open     bool
}

// growTree starts from the commanders, then from the builders that nothing builds, and then from any that are left.
func (s *site) growTree() {
	units := stats.Rows(s.cat, catalog.Unit)
	var commanders []stats.Row
	for _, side := range s.cat.Sides() {
		if r, ok := stats.RowOf(s.cat, catalog.Unit, side.Value("commander")); ok {
			commanders = append(commanders, r)
		}
	}
	unbuilt := slices.DeleteFunc(slices.Clone(units), func(r stats.Row) bool { return len(r.Builders()) > 0 })
	placed := map[*entry]bool{}
	for _, root := range s.entriesOf(slices.Concat(commanders, unbuilt, units)) {
		if !placed[root] {
			s.Tree = append(s.Tree, s.grow(root, placed))
		}
	}
	s.Tree = prune(s.Tree)
	for _, e := range s.entriesOf(unbuilt) {
		if e.Page != "" && !slices.ContainsFunc(s.Tree, func(b *branch) bool { return b.entry == e }) {
			s.Unbuilt = append(s.Unbuilt, e)
		}
	}
}

// grow goes level by level, so that each builder stands at the end of the shortest way to it.
func (s *site) grow(root *entry, placed map[*entry]bool) *branch {
	top := &branch{entry: root, Open: true}
	placed[root] = true
	for queue := []*branch{top}; len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		for _, product := range s.entriesOf(b.row.Builds()) {
			if product.Page != "" {
				b.Products = append(b.Products, product)
			}
			if !placed[product] {
				placed[product] = true
				next := &branch{entry: product}
				b.Branches, queue = append(b.Branches, next), append(queue, next)
			}
		}
	}
	return top
}

// prune keeps the branches that lead to a unit with a page, and opens those that only lead on.
func prune(branches []*branch) []*branch {
	return slices.DeleteFunc(branches, func(b *branch) bool {
		b.Branches = prune(b.Branches)
		b.Open = b.Open || b.Page == ""
		return len(b.Products)+len(b.Branches) == 0
	})
}
