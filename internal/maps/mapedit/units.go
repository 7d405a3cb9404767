package mapedit

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// Units adds a unit to a mission, or changes, copies or deletes some.
type Units struct {
	Schema  int               `json:"schema,omitempty" jsonschema:"from 0"`
	Numbers []int             `json:"numbers,omitempty" jsonschema:"their places in the schema's list, from 0; the default is to add one"`
	At      *Point            `json:"at,omitempty" jsonschema:"in pixels on the ground"`
	By      *Point            `json:"by,omitempty"`
	Set     map[string]string `json:"set,omitempty" jsonschema:"keys such as Unitname, Player (1, or 2 for the computer), Angle, Ident and InitialMission; an empty one is removed"`
	Order   *Order            `json:"order,omitempty"`
	Also    []int             `json:"also,omitempty" jsonschema:"other schemas whose twins change too: units of the same type, owner and place"`
	CopyTo  []int             `json:"copy_to,omitempty" jsonschema:"other schemas that then get them too, in place of any twins"`
	Remove  bool              `json:"remove,omitempty"`
}

// Order leads to a place or to another unit.
type Order struct {
	Verb string `json:"verb" jsonschema:"m, p, a or u with at; g, i or wa with unit"`
	At   *Point `json:"at,omitempty"`
	Unit *int   `json:"unit,omitempty"`
}

// unitList is the units of one schema, while a command changes them.
type unitList struct {
	*edit
	ota     *ota
	section *tdf.Section
}

func (e *edit) unitList(o *ota, number int) (*unitList, error) {
	schema, err := catalog.PickSchema(o.schemas(), number)
	if err != nil {
		return nil, err
	}
	if !schema.Campaign() {
		return nil, fmt.Errorf("schema %d is for skirmish, where the game places no units; give it the Type Easy, Medium or Hard", number)
	}
	return &unitList{edit: e, ota: o, section: o.child(schema.Section, e.library.Catalog.UnitList())}, o.err
}

func (c *Units) apply(e *edit) error {
	return e.editOTA(func(o *ota) error {
		list, err := e.unitList(o, c.Schema)
		if err != nil {
			return err
		}
		units, err := c.choose(list)
		if err != nil {
			return err
		}
		err = c.inOthers(list, c.Also, func(other *unitList) error { return c.changeTwins(list, units, other) })
		if err != nil {
			return err
		}
		for _, u := range units {
			if err := c.change(list, u); err != nil {
				return err
			}
		}
		return c.inOthers(list, c.CopyTo, func(other *unitList) error {
			if err := (&Units{Remove: true}).changeTwins(list, units, other); err != nil || c.Remove {
				return err
			}
			other.paste(o.Document, units, image.Point{})
			return nil
		})
	})
}

func (c *Units) inOthers(list *unitList, schemas []int, do func(other *unitList) error) error {
	for _, number := range slices.Compact(slices.Sorted(slices.Values(schemas))) {
		if number == c.Schema {
			continue
		}
		other, err := list.unitList(list.ota, number)
		if err != nil {
			return err
		}
		if err := do(other); err != nil {
			return err
		}
	}
	return nil
}

// twinKey is the same for the units that stand for each other in two schemas.
type twinKey struct {
	unit, player string
	at           image.Point
}

func twinKeyOf(u *tdf.Section) twinKey {
	return twinKey{unit: names.Fold(u.Value(unitnameKey)), player: u.Value(playerKey), at: catalog.Position(u)}
}

// changeTwins does to another schema what is to be done to some units of a list. An order is left out where its unit has no twin.
func (c Units) changeTwins(list *unitList, units []*tdf.Section, other *unitList) error {
	if c.Order != nil && c.Order.Unit != nil {
		target, err := list.unit(*c.Order.Unit)
		if err != nil {
			return err
		}
		twin := slices.IndexFunc(other.section.Sections, func(u *tdf.Section) bool { return twinKeyOf(u) == twinKeyOf(target) })
		c.Order = &Order{Verb: c.Order.Verb, Unit: &twin}
		if twin < 0 {
			c.Order = nil
		}
	}
	wanted := map[twinKey]int{}
	for _, u := range units {
		wanted[twinKeyOf(u)]++
	}
	for _, u := range slices.Clone(other.section.Sections) {
		if key := twinKeyOf(u); wanted[key] > 0 {
			wanted[key]--
			if err := c.change(other, u); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Units) choose(list *unitList) (units []*tdf.Section, _ error) {
	if len(c.Numbers) == 0 {
		if c.At == nil || c.Set[unitnameKey] == "" {
			return nil, errors.New("a new unit needs a place, and a Unitname among its keys")
		}
		u := list.ota.child(list.section, freeName(list.section, "unit"))
		list.ota.setAll(u, unitnameKey, "", "XPos", "0", "YPos", "0", "ZPos", "0", playerKey, strconv.Itoa(game.Human))
		return []*tdf.Section{u}, list.ota.err
	}
	for _, n := range slices.Compact(slices.Sorted(slices.Values(c.Numbers))) {
		u, err := list.unit(n)
		if err != nil {
			return nil, err
		}
		units = append(units, u)
	}
	return units, nil
}

const unitnameKey, playerKey = "Unitname", "Player"

func (l *unitList) unit(number int) (*tdf.Section, error) {
	if number < 0 || number >= len(l.section.Sections) {
		return nil, fmt.Errorf("there is no unit %d: the schema has %d, numbered from 0", number, len(l.section.Sections))
	}
	return l.section.Sections[number], nil
}

// freeName returns a prefix with a number that no section inside parent has.
func freeName(parent *tdf.Section, prefix string) string {
	n := len(parent.Sections)
	for parent.Child(prefix+strconv.Itoa(n)) != nil {
		n++
	}
	return prefix + strconv.Itoa(n)
}

func (c *Units) change(l *unitList, u *tdf.Section) error {
	if c.Remove {
		return l.ota.RemoveSection(u)
	}
	if c.At != nil || c.By != nil {
		at := catalog.Position(u)
		if c.At != nil {
			at = c.At.Pt()
		}
		if c.By != nil {
			at = at.Add(c.By.Pt())
		}
		if !at.In(l.PixelBounds()) {
			return fmt.Errorf("a unit at %d, %d would be off the map", at.X, at.Y)
		}
		l.ota.place(u, at)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Set)) {
		if err := l.set(u, key, strings.TrimSpace(c.Set[key])); err != nil {
			return err
		}
	}
	if c.Order == nil {
		return nil
	}
	order, err := l.word(*c.Order, u)
	if err != nil {
		return err
	}
	orders := strings.TrimRight(u.Value(game.OrdersKey.Name), ", ")
	return l.set(u, game.OrdersKey.Name, strings.TrimPrefix(orders+","+order, ","))
}

// set refuses what would stop the game, or do nothing in it.
func (l *unitList) set(u *tdf.Section, key, value string) error {
	switch {
	case names.Equal(key, unitnameKey):
		d, err := l.library.Catalog.Named(catalog.Unit, value)
		if err != nil {
			return err
		}
		value = d.Name
	case names.Equal(key, playerKey) && value != strconv.Itoa(game.Human) && value != strconv.Itoa(game.Computer):
		return fmt.Errorf("the Player is %d for the person or %d for the computer, and not %q", game.Human, game.Computer, value)
	case value == "":
		return l.ota.Remove(u, key)
	case names.Equal(key, game.IdentKey) && !game.CanName("g", value):
		return fmt.Errorf("no order could name %q; an Ident takes letters, digits, _ and dots", value)
	case names.Equal(key, game.OrdersKey.Name):
		if err := checkOrders(value); err != nil {
			return err
		}
	}
	if err := checkNumber(game.PlacedKeys, key, value); err != nil {
		return err
	}
	return l.ota.Set(u, key, value)
}

func checkOrders(value string) error {
	if length := utf8.RuneCountInString(value); length > game.OrdersKey.Length {
		return fmt.Errorf("the orders have %d characters, and the game keeps %d", length, game.OrdersKey.Length)
	}
	for _, order := range game.ReadOrders(value) {
		if utf8.RuneCountInString(string(order)) > game.LongestOrder {
			return fmt.Errorf("an order of more than %d characters crashes the game; put a comma between each two", game.LongestOrder)
		}
	}
	return nil
}

// word returns an order's text. A unit that it leads to gets an Ident if orders would not find it otherwise.
func (l *unitList) word(o Order, of *tdf.Section) (string, error) {
	switch {
	case o.At != nil && slices.Contains([]string{"m", "p", "a", "u"}, o.Verb):
		if !o.At.Pt().In(l.PixelBounds()) {
			return "", fmt.Errorf("%d, %d is off the map", o.At.X, o.At.Z)
		}
		return fmt.Sprintf("%s %d %d", o.Verb, o.At.X, o.At.Z), nil
	case o.Unit == nil || !slices.Contains([]string{"g", "i", "wa"}, o.Verb):
		return "", errors.New("an order is m, p, a or u with a place, or g, i or wa with a unit")
	}
	target, err := l.unit(*o.Unit)
	if err != nil {
		return "", err
	}
	if target == of && o.Verb != "wa" {
		return "", errors.New("a unit cannot guard or board itself")
	}
	ident := target.Value(game.IdentKey)
	findsIt := game.FindPlaced(l.placed(), ident) == *o.Unit
	if !findsIt || !game.CanName(o.Verb, ident) {
		now := l.freeIdent("unit")
		if findsIt {
			for _, u := range l.section.Sections {
				l.ota.retarget(u, map[string]string{names.Fold(ident): now})
			}
		}
		ident = now
		l.ota.set(target, game.IdentKey, ident)
	}
	return o.Verb + " " + ident, nil
}

func (l *unitList) placed() []game.PlacedUnit {
	units := make([]game.PlacedUnit, len(l.section.Sections))
	for i, s := range l.section.Sections {
		units[i] = game.ReadPlacedUnit(s)
	}
	return units
}

func (l *unitList) freeIdent(stem string) string {
	taken := map[string]bool{}
	for _, u := range l.section.Sections {
		taken[names.Fold(u.Value(game.IdentKey))], taken[names.Fold(u.Value(unitnameKey))] = true, true
	}
	stem = strings.TrimRight(stem, "0123456789")
	for n := 1; ; n++ {
		if ident := stem + strconv.Itoa(n); !names.Lookup(taken, ident) {
			return ident
		}
	}
}

// paste adds copies of some units of a document, moved with their routes. They go on naming each other, by new Idents if need be.
func (l *unitList) paste(from *tdf.Document, units []*tdf.Section, by image.Point) {
	taken, renamed := map[string]bool{}, map[string]string{}
	for _, u := range l.section.Sections {
		taken[names.Fold(u.Value(game.IdentKey))] = true
	}
	var copies []*tdf.Section
	for _, u := range units {
		pasted := l.ota.paste(l.section, "unit", from.SectionBytes(u))
		if pasted == nil {
			return
		}
		if ident := names.Fold(u.Value(game.IdentKey)); ident != "" && taken[ident] {
			renamed[ident] = cmp.Or(renamed[ident], l.freeIdent(u.Value(game.IdentKey)))
			taken[names.Fold(renamed[ident])] = true // a later one of the units may have it
			l.ota.set(pasted, game.IdentKey, renamed[ident])
		}
		copies = append(copies, pasted)
	}
	for _, u := range copies {
		l.ota.moveUnit(u, by)
		l.ota.retarget(u, renamed)
	}
}

func (o *ota) rewriteOrders(unit *tdf.Section, change func(game.Order) game.Order) {
	old := unit.Value(game.OrdersKey.Name)
	if now := game.RewriteOrders(old, change); now != old {
		o.set(unit, game.OrdersKey.Name, now)
	}
}

// moveUnit moves a unit and all the places in its orders.
func (o *ota) moveUnit(unit *tdf.Section, by image.Point) {
	o.move(unit, by)
	o.rewriteOrders(unit, func(order game.Order) game.Order { return order.Moved(by) })
}

// retarget has a unit's orders follow Idents that have changed. They are by their old, folded names.
func (o *ota) retarget(unit *tdf.Section, renamed map[string]string) {
	o.rewriteOrders(unit, func(order game.Order) game.Order {
		if name, byIdent := order.Target(); byIdent && names.Lookup(renamed, name) != "" {
			return game.Order(order.Verb() + " " + names.Lookup(renamed, name))
		}
		return order
	})
}
