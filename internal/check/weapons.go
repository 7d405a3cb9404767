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

// weaponUse says what the install does with a weapon.
type weaponUse struct{ fired, bursts bool }

// weaponUses finds the weapons that units fire, and those that only burst where something dies or burns.
func (c *checker) weaponUses() map[*catalog.Def]weaponUse {
	uses := map[*catalog.Def]weaponUse{}
	for _, kind := range []catalog.Kind{catalog.Unit, catalog.Feature} {
		for _, d := range c.Winners(kind) {
			for _, k := range c.Keys(kind).Naming(catalog.Weapon) {
				weapon := c.Played(catalog.Weapon, d.Section.Value(k.Name))
				if weapon == nil {
					continue
				}
				use := uses[weapon]
				if k.Fires {
					use.fired = true
				} else {
					use.bursts = true
					c.interceptorBursts(d, k.Name, weapon)
				}
				uses[weapon] = use
			}
		}
	}
	return uses
}

func (c *checker) interceptorBursts(d *catalog.Def, key string, weapon *catalog.Def) {
	if !weapon.Weapon().Interceptor {
		return
	}
	message := fmt.Sprintf("the %s of the %s %s is the interceptor %s, and the game crashes if that burst catches a shot", key, d.Kind, d.Name, weapon.Name)
	if c.shouldYield(weapon.Doc.File, d.Doc.File) {
		c.on(fatalValue, weapon, "interceptor", message, "delete interceptor=1;").Other = party(d.Node())
		return
	}
	c.on(fatalValue, d, key, message, "name a weapon without interceptor=1").Other = party(weapon.Node())
}

// weapons checks the values of TA's weapons.
func (c *checker) weapons() {
	uses := c.weaponUses()
	for _, d := range c.All(catalog.Weapon) {
		if d.Doc.Err != nil || d.Doc.File.Dropped(c.profile) || d.IsNoWeapon() || isLooseDamage(d) {
			continue
		}
		use := uses[d]
		c.damage(d, use)
		if use.fired || !use.bursts {
			c.flight(d, use.fired)
		}
	}
}

// isLooseDamage reports whether the game takes a [DAMAGE] for a weapon, since it stands after its weapon's }.
func isLooseDamage(d *catalog.Def) bool {
	_, hasID := d.WeaponID()
	return !hasID && names.Equal(d.Name, game.DamageSection)
}

// flight checks what matters only to a weapon that is fired.
func (c *checker) flight(d *catalog.Def, fired bool) {
	w := d.Weapon()
	crash := func(key, has, fix string) {
		if fired {
			c.on(fatalValue, d, key, fmt.Sprintf("the weapon %s has %s, so the game crashes when it is fired", d.Name, has), fix)
		} else {
			c.on(fatalValue.as(Warning), d, key, fmt.Sprintf("the weapon %s has %s; no unit fires it yet, but once one does, the game crashes", d.Name, has), fix)
		}
	}
	if w.Ballistic && w.WeaponVelocity == 0 {
		crash("weaponvelocity", "ballistic=1 and "+stated(d, "weaponvelocity"), "set weaponvelocity above 0")
	}
	if w.Burst != 0 && w.WeaponTimer == 0 && w.LaunchSpeed() == 0 {
		crash("burst", stated(d, "burst")+", no speed at launch and "+stated(d, "weapontimer"), "set weapontimer above 0, or give it a speed at launch")
	}
	switch {
	case w.RenderType == game.TimedLook && w.WeaponTimer == 0:
		crash("rendertype", stated(d, "rendertype")+" and "+stated(d, "weapontimer"), "set weapontimer to at least 0.04")
	case slices.Contains(game.ModelLooks, w.RenderType) && w.Model == "":
		crash("rendertype", stated(d, "rendertype")+" and no model", "name a model, or choose another rendertype")
	}
	if fired && !w.HasTrigger() {
		c.on(oddValue, d, "", fmt.Sprintf("the weapon %s never fires: it has none of turret, vlaunch, lineofsight, selfprop and dropped", d.Name), "set one of them to 1")
	}
}

func (c *checker) damage(d *catalog.Def, use weaponUse) {
	table := d.Section.Child(game.DamageSection)
	if table == nil {
		c.noDamage(d, use)
		return
	}
	b := blockOf(d, table, nil)
	b.topic.Key = game.DamageSection + "/"
	last := make(map[string]tdf.Field, len(table.Fields))
	for _, f := range slices.Backward(table.Fields) {
		k := game.UnitDamage
		if names.Equal(f.Key, game.DefaultDamage.Name) {
			k = game.DefaultDamage
		}
		if later, ok := last[names.Fold(f.Key)]; ok {
			c.repeated(&b, k, f, later)
			continue
		}
		last[names.Fold(f.Key)] = f
		if tdf.ParseInt(f.Value) > game.MaxHealth {
			c.onField(oddValue, &b, f, fmt.Sprintf("the weapon %s does %s damage (%s), and a hit wraps around above %d", d.Name, brief(f.Value), f.Key, game.MaxHealth),
				fmt.Sprintf("write at most %d", game.MaxHealth)).Proposed.Value = fmt.Sprint(game.MaxHealth)
		} else {
			c.value(&b, k, f)
		}
	}
	for _, f := range table.Fields {
		if !names.Equal(f.Key, game.DefaultDamage.Name) && !misread(f.Key) && c.Find(catalog.Unit, f.Key) == nil {
			c.strayDamage(&b, f, last)
		}
	}
	isDefault := func(f tdf.Field) bool {
		return misread(f.Key) || near.Among(f.Key, []string{game.DefaultDamage.Name}) != ""
	}
	if len(table.Fields) > 0 && use.fired && !slices.ContainsFunc(table.Fields, isDefault) {
		c.inText(noDamage, d.Doc, table.Line, fmt.Sprintf("the [DAMAGE] of %s has no default, so it hurts only the units that it lists", d.Name), "add default=N;, with 0 if that is meant")
	}
}

// strayDamage reports a key of [DAMAGE] that is no unit's, if it was probably meant to be something else.
// One for a unit that is just not installed is harmless.
func (c *checker) strayDamage(b *block, f tdf.Field, byKey map[string]tdf.Field) {
	if c.isCategory(f.Key) {
		c.onField(unknownKey, b, f, fmt.Sprintf("the [DAMAGE] of %s has the category %s, which the game ignores: it has no armour classes", b.owner, f.Key),
			"list each of those units by its UnitName")
		return
	}
	meant := near.Among(f.Key, []string{game.DefaultDamage.Name})
	rule := unknownKey
	if meant == "" && !c.alone() {
		meant, rule = c.nearest(shelf{kind: catalog.Unit}, f.Key), unknownKey.as(Note)
	}
	if _, isSet := byKey[names.Fold(meant)]; meant == "" || isSet {
		return
	}
	message := fmt.Sprintf("the [DAMAGE] of %s has the key %s, which is neither default nor a unit, so the game ignores it", b.owner, f.Key)
	c.onField(rule, b, f, message, didYouMean(meant, "delete it")).Proposed.Key = meant
}

func (c *checker) isCategory(word string) bool {
	if c.categories == nil {
		c.categories = map[string]bool{}
		for _, d := range c.Winners(catalog.Unit) {
			for _, category := range d.Unit().Categories() {
				c.categories[names.Fold(category)] = true
			}
		}
	}
	return names.Lookup(c.categories, word)
}

func (c *checker) noDamage(d *catalog.Def, use weaponUse) {
	rule, fix := noDamage, "add [DAMAGE] { default=N; } inside the weapon's braces"
	if use.bursts && !use.fired {
		rule = rule.as(Note) // a harmless burst is a common effect
	}
	if len(d.Section.Sections) > 0 {
		fix = fmt.Sprintf("write [DAMAGE] in place of [%s]", brief(d.Section.Sections[0].Name))
	}
	c.on(rule, d, "", fmt.Sprintf("the weapon %s has no [DAMAGE], so it hurts nothing", d.Name), fix)
}
