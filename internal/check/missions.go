package check

import (
	"fmt"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// mission is a map that has a schema for a campaign.
type mission struct {
	*catalog.Def
	// allowed has the folded names in its list of units, and is nil if it has none.
	allowed map[string]bool
	// room is how many units each player may have.
	room int
	// said has what is reported: a mission repeats one slip over hundreds of units.
	said map[string]bool
}

func missionIn(p *pass, d *catalog.Def, schemas []catalog.Schema) {
	picked := catalog.MissionSchemas(schemas)
	if len(picked) == 0 {
		return
	}
	m := &mission{Def: d, said: map[string]bool{}}
	if list := p.FileFor(catalog.Text, game.UnitLists, d.Section.Value("UseOnlyUnits")); list.Usable() && p.Doc(list.File).Err == nil {
		m.allowed = map[string]bool{}
		for _, s := range p.Doc(list.File).Text.Sections {
			m.allowed[names.Fold(s.Name)] = true
		}
	}
	for _, k := range game.MapKeys.Naming(catalog.Unit) {
		if f, _ := d.Section.Lookup(k.Name); f.Value != "" && !names.Equal(k.Names(f.Value), game.AnyType) {
			m.knows(p, k.Names(f.Value), f.Line, k.Name+" is never met")
		}
	}
	m.room = int(game.MapKeys.Number(d.Section, "maxunits"))
	if m.room <= 0 || m.room > game.MostUnits {
		m.stops(p, d.LineOf("maxunits"), fmt.Sprintf("maxunits is outside 1 to %d, so the game crashes as it loads the mission", game.MostUnits), "write maxunits=200;")
	}
	for _, s := range picked {
		m.schema(p, s)
	}
}

// isNew reports whether a thing has not been said of the mission before.
func (m *mission) isNew(thing string) bool {
	if names.Lookup(m.said, thing) {
		return false
	}
	m.said[names.Fold(thing)] = true
	return true
}

func (m *mission) report(p *pass, rule Rule, line int, message, fix string) {
	if m.isNew(message) {
		p.onMap(rule, m.Def, line, message, fix)
	}
}

// stops reports what stops the game once a campaign leads to the mission.
func (m *mission) stops(p *pass, line int, message, fix string) {
	if p.Partial || names.Lookup(campaignMaps.of(p), m.Name) {
		m.report(p, missionBroken, line, message, fix)
	} else {
		m.report(p, missionBroken.as(Warning), line, message+"; no campaign has this mission yet", fix)
	}
}

// knows reports whether a type of unit may exist in the mission, and says so if not.
func (m *mission) knows(p *pass, unit string, line int, effect string) bool {
	exists := p.Find(catalog.Unit, unit) != nil
	switch {
	case !exists && !p.Partial:
		if m.isNew(unit + effect) {
			p.onMap(missionOdd, m.Def, line, fmt.Sprintf("%q is no unit, so %s", brief(unit), effect), didYouMean(p.nearest(shelf{kind: catalog.Unit}, unit), "add the unit, or name another"))
		}
		return false
	case m.allowed != nil && !names.Lookup(m.allowed, unit):
		m.report(p, missionOdd, line, fmt.Sprintf("the mission's UseOnlyUnits leaves out %s, so %s", brief(unit), effect), "add the unit to that list")
		return false
	case !exists && m.isNew(unit):
		p.notChecked++
	}
	return true
}

func (m *mission) schema(p *pass, s catalog.Schema) {
	units := p.PlacedUnits(s)
	if len(units) == 0 {
		for _, alias := range game.Units.Aliases(p.profile) {
			// Without a game around it, a mod may be meant for any engine.
			if len(s.Children(alias)) > 0 && !p.Partial {
				m.report(p, missionOdd, s.Section.Child(alias).Line, fmt.Sprintf("the game places none of these units: this engine reads [%s], and not [%s]", p.UnitList(), alias),
					"rename the section")
			}
		}
	}
	idents, owned := map[string]bool{}, map[int]int{}
	for _, u := range units {
		idents[names.Fold(u.Ident)] = true
	}
	for _, u := range units {
		if _, named := u.Section.Lookup("Unitname"); !named {
			m.stops(p, u.Section.Line, fmt.Sprintf("[%s] has no Unitname, so the game crashes as it loads the mission", brief(u.Section.Name)), "name a unit, or remove the section")
			continue
		}
		if !m.knows(p, u.Type, lineOf(u.Section, "Unitname"), "the game does not place it") {
			continue
		}
		owned[u.Player]++
		if m.room > 0 && owned[u.Player] == m.room+1 {
			m.report(p, missionOdd, u.Section.Line, fmt.Sprintf("player %d has more units than maxunits allows, so the game does not place this one or any later", u.Player), "raise maxunits")
		}
		if u.Player > game.Computer {
			m.stops(p, lineOf(u.Section, "Player"), fmt.Sprintf("a unit has Player=%s, so the game exits as it loads the mission", brief(u.Section.Value("Player"))),
				"write 1 for the person, or 2 for the computer")
		}
		for _, order := range u.Orders {
			m.order(p, order, lineOf(u.Section, game.OrdersKey.Name), idents)
		}
	}
}

func lineOf(s *tdf.Section, key string) int {
	f, _ := s.Lookup(key)
	return f.Line
}

func (m *mission) order(p *pass, order game.Order, line int, idents map[string]bool) {
	switch name, byIdent := order.Target(); {
	case utf8.RuneCountInString(string(order)) > game.LongestOrder:
		m.stops(p, line, fmt.Sprintf("an order has more than %d characters, so the game crashes as it loads the mission", game.LongestOrder), "put a comma between each two orders")
	case order.Verb() == "":
		m.report(p, missionOdd, line, fmt.Sprintf("the game skips each order that starts with %.1q", string(order)), "start it with one of m, a, p, g, i, u, b, bw, w, wa, o, d and s")
	case name == "" || byIdent && names.Lookup(idents, name):
	case byIdent:
		m.knows(p, name, line, "an order finds nobody: no Ident has that name either")
	default:
		m.knows(p, name, line, "the game skips the order that names it")
	}
}
