package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// parsedUnits leaves out the files that do not parse: what seems to be absent may come after the mistake.
var parsedUnits = newFact(func(p *pass) []*catalog.Def {
	return slices.DeleteFunc(slices.Clone(p.All(catalog.Unit)), func(d *catalog.Def) bool { return d.Doc.Err != nil })
})

// madeUnits leaves out those too that only lend their costs to ammunition.
var madeUnits = newFact(func(p *pass) []*catalog.Def {
	return slices.DeleteFunc(slices.Clone(parsedUnits.of(p)), func(d *catalog.Def) bool { return game.IsStockpile(d.Name) })
})

var sideNames = newFact(func(p *pass) (list []string) {
	for _, side := range p.Sides() {
		list = append(list, side.Value("name"))
	}
	return list
})

// stated says what a section has for a key.
func stated(d *catalog.Def, key string) string {
	if f, ok := d.Section.Lookup(key); ok {
		return f.Key + "=" + brief(f.Value)
	}
	return "no " + key
}

func emptyNames(p *pass, d *catalog.Def) {
	for _, key := range []string{"ObjectName", "Corpse"} {
		if isEmpty(d, key) {
			emptyName(p, d, key)
		}
	}
}

func isEmpty(d *catalog.Def, key string) bool {
	f, ok := d.Section.Lookup(key)
	return ok && f.Value == ""
}

func emptyName(p *pass, d *catalog.Def, key string) {
	p.on(fatalValue, d, key, fmt.Sprintf("the %s %s has an empty %s; the game looks for something of that name, and exits with an error", d.Kind, d.Name, key),
		"delete the line, or fill it in").Cause = EmptyValue
}

// emptyInFeatures does the same for features, which the game compiles only once something names them.
func emptyInFeatures(p *pass) {
	keys := slices.Concat(game.FeatureKeys.Naming(catalog.Feature), game.FeatureKeys.Naming(catalog.Model))
	for _, d := range p.Winners(catalog.Feature) {
		for _, k := range keys {
			switch {
			case !isEmpty(d, k.Name):
			case reached.of(p).features[d]:
				emptyName(p, d, k.Name)
			default:
				p.on(fatalValue.as(Note), d, k.Name, fmt.Sprintf("the feature %s has an empty %s; nothing uses the feature yet, but once something does, the game exits with an error", d.Name, k.Name),
					"delete the line, or fill it in")
			}
		}
	}
}

func unitHealth(p *pass, d *catalog.Def) {
	switch health := d.Unit().MaxDamage; {
	case health == 0:
		p.on(fatalValue, d, "MaxDamage", fmt.Sprintf("the unit %s has %s, so no health, and the game crashes when it fires or dies", d.Name, stated(d, "MaxDamage")),
			fmt.Sprintf("set MaxDamage from 1 to %d", game.MaxHealth))
	case health < 0:
		p.on(oddValue, d, "MaxDamage", fmt.Sprintf("the unit %s has %s, so the game miscounts its health", d.Name, stated(d, "MaxDamage")),
			fmt.Sprintf("set MaxDamage from 1 to %d", game.MaxHealth))
	case health > game.MaxHealth:
		p.on(oddValue, d, "MaxDamage", fmt.Sprintf("the unit %s has %s, and health wraps around above %d", d.Name, stated(d, "MaxDamage"), game.MaxHealth),
			fmt.Sprintf("set MaxDamage to at most %d", game.MaxHealth))
	}
	if countdown := d.Unit().SelfDestructCountdown; countdown > game.MaxCountdown {
		p.on(fatalValue, d, "SelfDestructCountdown", fmt.Sprintf("the unit %s has %s, and the game reads past its table of spoken numbers when it counts down from %d",
			d.Name, stated(d, "SelfDestructCountdown"), countdown), fmt.Sprintf("set it to at most %d", game.MaxCountdown))
	}
}

func unitMotion(p *pass, d *catalog.Def) {
	u := d.Unit()
	if game.UnitKeys.Number(d.Section, "BMcode") > 1 {
		p.on(fatalValue, d, "BMcode", fmt.Sprintf("the unit %s has %s, so it is neither mobile nor a building, and the game crashes when it draws it", d.Name, stated(d, "BMcode")),
			"write 1 for a mobile unit, or 0 for a building")
	}
	if u.BMcode && u.MaxVelocity == 0 && (u.CanFly || u.CanHover) {
		key := "CanHover"
		if u.CanFly {
			key = "CanFly"
		}
		p.on(fatalValue, d, "MaxVelocity", fmt.Sprintf("the unit %s has %s=1 and %s, which crashes the game", d.Name, key, stated(d, "MaxVelocity")),
			"set MaxVelocity above 0, or delete "+key)
	}
	// A mobile unit without CanMove is never given a route.
	if !u.BMcode || !u.CanMove {
		return
	}
	if u.Acceleration <= 0 && u.MaxVelocity > 0 {
		p.on(oddValue, d, "Acceleration", fmt.Sprintf("the unit %s takes orders to move and has %s, so it never does", d.Name, stated(d, "Acceleration")),
			"set Acceleration above 0, or delete CanMove")
	}
	if u.CanFly {
		return
	}
	if u.MaxVelocity < 0 || u.MaxVelocity == 0 && !u.CanHover {
		p.on(oddValue, d, "MaxVelocity", fmt.Sprintf("the unit %s takes orders to move and has %s, so it never does", d.Name, stated(d, "MaxVelocity")),
			"set MaxVelocity above 0, or delete CanMove")
	}
	crash := func(key string) {
		p.on(fatalValue, d, key, fmt.Sprintf("the unit %s moves on land or sea and has %s, so the game crashes on its first route", d.Name, stated(d, key)),
			"set "+key+" above 0")
	}
	if u.TurnRate == 0 {
		crash("TurnRate")
	}
	if u.BrakeRate == 0 {
		crash("BrakeRate")
	}
}

func unitWork(p *pass, d *catalog.Def) {
	switch time := d.Unit().BuildTime; {
	case time < 0:
		p.on(oddValue, d, "BuildTime", fmt.Sprintf("the unit %s has %s, so it is never finished", d.Name, stated(d, "BuildTime")), "set BuildTime above 0")
	case time == 0:
		p.on(oddValue, d, "BuildTime", fmt.Sprintf("the unit %s has %s, so it is built in one step", d.Name, stated(d, "BuildTime")), "set BuildTime above 0")
	}
	if !p.CanBuild(d) || d.Unit().WorkPerTick() > 0 {
		return
	}
	// A silo is a builder only so as to have a menu.
	if menu := p.Menus().Of(d.Name); menu != nil && len(menu.Products()) == 0 && d.Unit().WorkerTime == 0 {
		return
	}
	p.on(oddValue, d, "WorkerTime", fmt.Sprintf("the builder %s has %s, and below %d it builds nothing", d.Name, stated(d, "WorkerTime"), game.TicksPerSecond),
		fmt.Sprintf("set WorkerTime to at least %d", game.TicksPerSecond))
}

// unitCategory follows the game, which steps past the last word by the length of the one before it.
func unitCategory(p *pass, d *catalog.Def) {
	if words := d.Unit().Categories(); len(words) == 1 {
		about := p.on(fatalValue, d, "Category", fmt.Sprintf("the unit %s has %s, and the game crashes on a Category of just one word", d.Name, stated(d, "Category")),
			"add a second word; "+game.AllUnits+" changes nothing, since every unit is in it")
		about.Cause, about.Proposed.Value = OneWord, game.JoinCategories(words)
	}
}

func unitSide(p *pass, d *catalog.Def) {
	own, sides := d.Section.Value("Side"), sideNames.of(p)
	if len(sides) == 0 || slices.Contains(sides, own) || misread(own) {
		return
	}
	const effect = "the computer player builds it only from builders with the very same Side"
	fix := "write one of " + strings.Join(sides, ", ") + ", or add the side to " + game.SideData
	message := fmt.Sprintf("the unit %s has %s, which is no side of the game; %s", d.Name, stated(d, "Side"), effect)
	if i := slices.IndexFunc(sides, func(side string) bool { return names.Equal(side, own) }); i >= 0 {
		fix = "write Side=" + sides[i] + ";"
		message = fmt.Sprintf("the unit %s has %s, which differs from %s in letter case; %s", d.Name, stated(d, "Side"), sides[i], effect)
	}
	p.on(unknownSide, d, "Side", message, fix)
}

func unitYard(p *pass, d *catalog.Def) {
	f, _ := d.Section.Lookup("YardMap")
	if d.Unit().BMcode || misread(f.Value) {
		return
	}
	ground := p.Ground(d)
	if p.UnknownClass(d) != "" {
		return // the footprint may be that of a class in the install
	}
	width, height := int64(ground.Int("FootprintX", 0)), int64(ground.Int("FootprintZ", 0))
	cells := width * height
	if cells < 0 {
		p.on(fatalValue, d, "FootprintX", fmt.Sprintf("the building %s has a footprint of %d x %d, so the game crashes as it loads a battle", d.Name, width, height),
			"set FootprintX and FootprintZ above 0")
		return
	}
	if width <= 0 || height <= 0 {
		if f.Value != "" {
			p.on(yardMap, d, "YardMap", fmt.Sprintf("the building %s has a YardMap but a footprint of %d x %d, so it takes up no ground", d.Name, width, height),
				"set FootprintX and FootprintZ, in cells of 16 pixels")
		}
		return
	}
	yard := game.ReadYard(d.Section)
	letters := int64(len(yard.Cells))
	size := fmt.Sprintf("%d letters for a footprint of %d x %d", letters, width, height)
	fix := fmt.Sprintf("write %d letters, one a cell, such as o for one that always blocks", cells)
	switch {
	case letters == 0:
		p.on(yardMap, d, "YardMap", fmt.Sprintf("the building %s has %s, so the game takes garbage for what its cells block", d.Name, stated(d, "YardMap")), fix)
	case letters < cells && yard.EndsSkipped:
		p.on(yardMap, d, "YardMap", fmt.Sprintf("the YardMap of %s has %s and ends in a character that is no cell, so the game takes garbage for the rest", d.Name, size), fix)
	case yard.Unknown != "":
		p.on(yardMap, d, "YardMap", fmt.Sprintf("the YardMap of %s holds %q, which the game skips, so the cells after it shift", d.Name, yard.Unknown),
			"use only "+game.YardLetters+", in that letter case")
	case letters > cells:
		p.on(yardMap.as(Note), d, "YardMap", fmt.Sprintf("the YardMap of %s has %s; the game ignores the surplus", d.Name, size), fix)
	case letters < cells && strings.Trim(yard.Cells, yard.Cells[:1]) != "":
		// One letter for all cells is the usual shorthand.
		p.on(yardMap, d, "YardMap", fmt.Sprintf("the YardMap of %s has %s; the game repeats the last", d.Name, size), fix)
	}
}
