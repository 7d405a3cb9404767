package check

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// loadedWeapons lists the weapons that parse, and that the game takes for weapons.
var loadedWeapons = newFact(func(p *pass) []*catalog.Def {
	return slices.DeleteFunc(slices.Clone(p.All(catalog.Weapon)), func(d *catalog.Def) bool {
		return d.Doc.Err != nil || d.Doc.File.Dropped(p.profile) || d.IsNoWeapon() || isLooseDamage(d)
	})
})

// weaponUse says what the install does with a weapon.
type weaponUse struct {
	fired  bool
	bursts []burst
}

// burst is a key by which a weapon goes off where something dies or burns.
type burst struct {
	of  *catalog.Def
	key string
}

func (u weaponUse) onlyBursts() bool { return !u.fired && len(u.bursts) > 0 }

var weaponUses = newFact(func(p *pass) map[*catalog.Def]weaponUse {
	uses := map[*catalog.Def]weaponUse{}
	for _, d := range slices.Concat(p.Winners(catalog.Unit), p.Winners(catalog.Feature)) {
		for _, k := range p.Keys(d.Kind).Naming(catalog.Weapon) {
			weapon := p.Played(catalog.Weapon, d.Section.Value(k.Name))
			if weapon == nil {
				continue
			}
			use := uses[weapon]
			if k.Fires {
				use.fired = true
			} else {
				use.bursts = append(use.bursts, burst{of: d, key: k.Name})
			}
			uses[weapon] = use
		}
	}
	return uses
})

func interceptorBursts(p *pass) {
	for weapon, use := range weaponUses.of(p) {
		if !weapon.Weapon().Interceptor {
			continue
		}
		for _, b := range use.bursts {
			message := fmt.Sprintf("the %s of the %s %s is the interceptor %s, and the game crashes if that burst catches a shot", b.key, b.of.Kind, b.of.Name, weapon.Name)
			if p.shouldYield(weapon.Doc.File, b.of.Doc.File) {
				p.on(fatalValue, weapon, "interceptor", message, "delete interceptor=1;").Other = party(b.of.Node())
			} else {
				p.on(fatalValue, b.of, b.key, message, "name a weapon without interceptor=1").Other = party(weapon.Node())
			}
		}
	}
}

// isLooseDamage reports whether the game takes a [DAMAGE] for a weapon, since it stands after its weapon's }.
func isLooseDamage(d *catalog.Def) bool {
	_, hasID := d.WeaponID()
	return !hasID && names.Equal(d.Name, game.DamageSection)
}

func weaponFlight(p *pass, d *catalog.Def) {
	w, use := d.Weapon(), weaponUses.of(p)[d]
	if use.onlyBursts() {
		return
	}
	fires := w.HasTrigger() && !w.NeverAims()
	if use.fired && !fires {
		neverFires(p, d)
	}
	crash := func(key, has, fix string) {
		switch {
		case !use.fired:
			p.on(fatalValue.as(Warning), d, key, fmt.Sprintf("the weapon %s has %s; no unit fires it yet, but once one does, the game crashes", d.Name, has), fix)
		case !fires:
			p.on(fatalValue.as(Note), d, key, fmt.Sprintf("the weapon %s has %s; it never fires, but once it does, the game crashes", d.Name, has), fix)
		default:
			p.on(fatalValue, d, key, fmt.Sprintf("the weapon %s has %s, so the game crashes when it is fired", d.Name, has), fix)
		}
	}
	switch {
	case w.Burst == 0 || w.WeaponTimer != 0 || w.IsBomb():
	case w.IsLobbed():
		crash("burst", stated(d, "burst")+", ballistic=1 and "+stated(d, "weapontimer"), "set weapontimer to more seconds than a shot flies")
	case w.LaunchSpeed() == 0:
		crash("burst", stated(d, "burst")+", no speed at launch and "+stated(d, "weapontimer"), "set weapontimer above 0, or give it a speed at launch")
	}
	switch {
	case w.RenderType == game.TimedLook && w.WeaponTimer == 0:
		crash("rendertype", stated(d, "rendertype")+" and "+stated(d, "weapontimer"), "set weapontimer to at least 0.04")
	case slices.Contains(game.ModelLooks, w.RenderType) && w.Model == "":
		crash("rendertype", stated(d, "rendertype")+" and no model", "name a model, or choose another rendertype")
	}
}

func neverFires(p *pass, d *catalog.Def) {
	key, why, fix := "", "it has none of turret, vlaunch, lineofsight, selfprop and dropped", "set one of them to 1"
	switch w := d.Weapon(); {
	case w.Turret && w.Ballistic:
		key, why, fix = "weaponvelocity", "it has ballistic=1 and "+stated(d, "weaponvelocity"), "set weaponvelocity above 0"
	case w.Turret:
		key, why = "turret", "it has turret=1, and neither lineofsight nor ballistic"
	}
	p.on(oddValue, d, key, fmt.Sprintf("the weapon %s never fires: %s", d.Name, why), fix)
}

// emptyExplosions reports a pair of keys of which one is empty. The game goes by whether both are there.
func emptyExplosions(p *pass, d *catalog.Def) {
	for _, k := range game.WeaponKeys.Naming(catalog.Sequence) {
		file, hasFile := d.Section.Lookup(k.Within)
		art, hasArt := d.Section.Lookup(k.Name)
		switch {
		case !hasFile || !hasArt:
		case file.Value == "":
			emptyName(p, d, k.Within)
		case art.Value == "":
			emptyName(p, d, k.Name)
		}
	}
}

func damageValues(p *pass, d *catalog.Def, b *block, table *tdf.Section) {
	last := make(map[string]tdf.Field, len(table.Fields))
	for _, f := range slices.Backward(table.Fields) {
		k, folded := game.UnitDamage, names.Fold(f.Key)
		if names.Equal(f.Key, game.DefaultDamage.Name) {
			k = game.DefaultDamage
		}
		if later, ok := last[folded]; ok {
			repeated(p, b, k, f, later)
			continue
		}
		last[folded] = f
		if tdf.ParseInt(f.Value) > game.MaxHealth {
			p.onField(oddValue, b, f, fmt.Sprintf("the weapon %s does %s damage (%s), and a hit wraps around above %d", d.Name, brief(f.Value), f.Key, game.MaxHealth),
				fmt.Sprintf("write at most %d", game.MaxHealth))
		} else {
			keyValue(p, b, k, f)
		}
	}
}

func damageTable(p *pass, d *catalog.Def) {
	table, use := d.Section.Child(game.DamageSection), weaponUses.of(p)[d]
	if table == nil {
		lacksDamage(p, d, use)
		return
	}
	b := blockOf(d, table, nil)
	b.topic.Key = game.DamageSection + "/"
	if file := d.Doc.File; file.Source.Mod || p.touched(file) {
		damageValues(p, d, &b, table)
	}
	for _, f := range table.Fields {
		if p.Find(catalog.Unit, f.Key) == nil && !names.Equal(f.Key, game.DefaultDamage.Name) && !misread(f.Key) {
			strayDamage(p, &b, f, table)
		}
	}
	isDefault := func(f tdf.Field) bool {
		return misread(f.Key) || near.Among(f.Key, []string{game.DefaultDamage.Name}) != ""
	}
	if len(table.Fields) > 0 && use.fired && !slices.ContainsFunc(table.Fields, isDefault) {
		p.inText(noDamage, d.Doc, table.Line, fmt.Sprintf("the [DAMAGE] of %s has no default, so it hurts only the units that it lists", d.Name), "add default=N;, with 0 if that is meant")
	}
}

// strayDamage reports a key of [DAMAGE] that is no unit's, if it was probably meant to be something else.
// One for a unit that is just not installed is harmless.
func strayDamage(p *pass, b *block, f tdf.Field, table *tdf.Section) {
	if names.Lookup(categories.of(p), f.Key) {
		p.onField(unknownKey, b, f, fmt.Sprintf("the [DAMAGE] of %s has the category %s, which the game ignores: it has no armour classes", b.owner, f.Key),
			"list each of those units by its UnitName")
		return
	}
	meant := near.Among(f.Key, []string{game.DefaultDamage.Name})
	rule := unknownKey
	if meant == "" && !p.Partial {
		meant, rule = p.nearest(shelf{kind: catalog.Unit}, f.Key), unknownKey.as(Note)
	}
	if _, isSet := table.Lookup(meant); meant == "" || isSet {
		return
	}
	message := fmt.Sprintf("the [DAMAGE] of %s has the key %s, which is neither default nor a unit, so the game ignores it", b.owner, f.Key)
	p.onField(rule, b, f, message, didYouMean(meant, "delete it"))
}

// categories has the folded words of all units' Category.
var categories = newFact(func(p *pass) map[string]bool {
	words := map[string]bool{}
	for _, d := range p.Winners(catalog.Unit) {
		for _, word := range d.Unit().Categories() {
			words[names.Fold(word)] = true
		}
	}
	return words
})

func lacksDamage(p *pass, d *catalog.Def, use weaponUse) {
	rule, fix := noDamage, "add [DAMAGE] { default=N; } inside the weapon's braces"
	if use.onlyBursts() {
		rule = rule.as(Note) // a harmless burst is a common effect
	}
	if len(d.Section.Sections) > 0 {
		fix = fmt.Sprintf("write [DAMAGE] in place of [%s]", brief(d.Section.Sections[0].Name))
	}
	p.on(rule, d, "", fmt.Sprintf("the weapon %s has no [DAMAGE], so it hurts nothing", d.Name), fix)
}
