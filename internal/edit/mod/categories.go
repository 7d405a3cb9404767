package mod

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/tdf"
)

// The engine gives no category but ALL a meaning. A word such as VTOL or MOBILE stands for
// whatever the units of one game that carry it have in common, so that is read from them.

// nature is what a unit is, and which categories it is in.
type nature struct {
	flies, moves, armed, floats, inWater bool
	// categories are in capitals.
	categories []string
}

func natureOf(c *catalog.Catalog, unit *catalog.Def) nature {
	u := unit.Unit()
	return nature{
		moves: u.BMcode, flies: u.Flies(), floats: u.Floater, inWater: ground.ClassOf(c, unit).MinWaterDepth > 0,
		armed: u.Weapons != [game.Slots]string{}, categories: u.Categories(),
	}
}

func (n nature) isIn(word string) bool { return slices.Contains(n.categories, word) }

// A division splits units in two by what they are.
type division func(nature) bool

var divisions = []division{
	func(n nature) bool { return n.flies },
	func(n nature) bool { return n.moves },
	func(n nature) bool { return n.armed },
	func(n nature) bool { return n.moves && n.inWater && !n.floats },
	func(n nature) bool { return n.inWater || n.floats },
}

// usage is how one game uses categories.
type usage struct {
	units []nature
	// aimedBy lists the categories that its units aim or chase by.
	aimedBy []string
}

func usageOf(c *catalog.Catalog) *usage {
	u := new(usage)
	for _, d := range c.AllPlayed(catalog.Unit) {
		if n := natureOf(c, d); len(n.categories) > 0 {
			u.units = append(u.units, n)
		}
		for _, key := range game.TargetingKeys {
			if word := targetedBy(d.Section, key); word != "" {
				u.aimedBy = append(u.aimedBy, word)
			}
		}
	}
	slices.Sort(u.aimedBy)
	u.aimedBy = slices.Compact(u.aimedBy)
	return u
}

// targetedBy returns a key's category, or "" if it means the same in every game.
func targetedBy(unit *tdf.Section, key *game.Key) string {
	word := strings.ToUpper(unit.Value(key.Name))
	if word == game.AllUnits || word == "NONE" {
		return ""
	}
	return word
}

func (u *usage) count(match func(nature) bool) (found int) {
	for _, n := range u.units {
		if match(n) {
			found++
		}
	}
	return found
}

func (u *usage) members(word string) int {
	return u.count(func(n nature) bool { return n.isIn(word) })
}

// meaning returns which units a category is for, or nil if it follows from nothing that they are, as with LEVEL2.
func (u *usage) meaning(word string) (best division) {
	members := u.members(word)
	if members == 0 || members == len(u.units) {
		return nil
	}
	// Real games make exceptions, but these must be under half of the smaller group.
	tolerated := (min(members, len(u.units)-members) - 1) / 2
	for _, d := range divisions {
		for _, side := range []bool{true, false} {
			isFor := func(n nature) bool { return d(n) == side }
			if exceptions := u.count(func(n nature) bool { return isFor(n) != n.isIn(word) }); exceptions <= tolerated {
				best, tolerated = isFor, exceptions-1
			}
		}
	}
	return best
}

// nearest returns the category of u's that takes in the most of some units, and hardly any others. It may be "".
func (u *usage) nearest(word string, wanted division) (best string) {
	most := 0
	for _, candidate := range append([]string{word}, u.aimedBy...) {
		within := u.count(func(n nature) bool { return n.isIn(candidate) && wanted(n) })
		if within > most && within*10 >= u.members(candidate)*9 {
			best, most = candidate, within
		}
	}
	return best
}

// translator puts a unit's categories into the terms of another game.
type translator struct {
	from, to *usage
	// carried holds the categories of the units that come.
	carried []string
}

// translate changes the unit's section of doc, and says what it has done.
func (t translator) translate(doc *tdf.Document, info *tdf.Section, unit nature) (changes []string, _ error) {
	categories := strings.Fields(info.Value("Category"))
	for _, word := range t.to.aimedBy {
		isFor, wasFor := t.to.meaning(word), t.from.meaning(word)
		// Where the games agree, a unit that differs is an exception on purpose.
		if isFor == nil || isFor(unit) == unit.isIn(word) || wasFor != nil && wasFor(unit) == isFor(unit) {
			continue
		}
		if isFor(unit) {
			categories = slices.Insert(categories, 0, word) // the game cuts a long list short
			changes = append(changes, "Category gains "+word)
		} else {
			categories = slices.DeleteFunc(categories, func(other string) bool { return names.Equal(other, word) })
			changes = append(changes, "Category loses "+word)
		}
	}
	if len(changes) > 0 {
		if err := doc.Set(info, "Category", game.JoinCategories(categories)); err != nil {
			return nil, err
		}
	}
	for _, key := range game.TargetingKeys {
		word := targetedBy(info, key)
		if word == "" {
			continue
		}
		var err error
		switch now := t.counterpart(word); now {
		case word:
			continue
		case "":
			err = doc.Remove(info, key.Name)
			changes = append(changes, key.Name+"="+word+" is dropped")
		default:
			err = doc.Set(info, key.Name, now)
			changes = append(changes, key.Name+"="+word+" becomes "+now)
		}
		if err != nil {
			return nil, err
		}
	}
	return changes, nil
}

// counterpart returns the category to aim by in place of word, or "" if there is none.
func (t translator) counterpart(word string) string {
	hasMembers := t.to.members(word) > 0
	if t.to.meaning(word) != nil || hasMembers && slices.Contains(t.to.aimedBy, word) {
		return word
	}
	if wasFor := t.from.meaning(word); wasFor != nil {
		return t.to.nearest(word, wasFor)
	}
	if hasMembers || slices.Contains(t.carried, word) {
		return word
	}
	return ""
}
