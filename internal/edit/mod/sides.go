package mod

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

func sideOf(unit *catalog.Def) string { return unit.Section.Value("Side") }

// shareOut gives each unit the builders of its own side, since the computer player builds nothing of
// another. Builders of a side that none of the units has take those that are left, which change sides.
func (c *carrier) shareOut(units []*item, typed []string) error {
	var spare []*catalog.Def
	for _, name := range typed {
		builder, err := findBuilder(c.to, name)
		if err != nil {
			return err
		}
		isSpare := true
		for _, it := range units {
			if c.to.Kingdoms() || sideOf(builder) == "" || names.Equal(sideOf(builder), sideOf(it.node.Def)) {
				it.builders, isSpare = append(it.builders, builder.Name), false
			}
		}
		if isSpare {
			spare = append(spare, builder)
		}
	}
	left := slices.DeleteFunc(slices.Clone(units), func(it *item) bool { return len(it.builders) > 0 })
	for _, builder := range spare {
		if len(left) == 0 || !names.Equal(sideOf(builder), sideOf(spare[0])) {
			return fmt.Errorf("%s is of the side %s, and a unit has only one side; to give it one, clone the unit for that builder alone", builder.Name, sideOf(builder))
		}
		for _, it := range left {
			it.builders, it.side = append(it.builders, builder.Name), sideOf(builder)
		}
	}
	for _, it := range left {
		if it.side != "" {
			c.draft.Notef("the copy of %s gets Side=%s, as its builder has", it.name, it.side)
		} else if len(typed) > 0 {
			c.draft.Notef("none of the builders named is of the side of %s, so it goes to those that it had", it.name)
		}
	}
	return nil
}

// changeSide also changes the category that has the side's name, by which the computer player's profiles go.
func changeSide(doc *tdf.Document, info *tdf.Section, side string) error {
	categories := strings.Fields(info.Value("Category"))
	if i := slices.IndexFunc(categories, func(word string) bool { return names.Equal(word, info.Value("Side")) }); i >= 0 {
		categories[i] = side
		if err := doc.Set(info, "Category", strings.Join(categories, " ")); err != nil {
			return err
		}
	}
	return doc.Set(info, "Side", side)
}
