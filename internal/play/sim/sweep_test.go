package sim

import (
	"fmt"
	"image"
	"os"
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/testkit"
)

// realLibrary mounts the game that HAPI_INSTALL names, or skips.
func realLibrary(t testing.TB) *Library {
	t.Helper()
	dir := os.Getenv("HAPI_INSTALL")
	if dir == "" {
		t.Skip("HAPI_INSTALL names no game")
	}
	var spec install.Spec
	spec.Path = dir
	f := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec})).FS
	t.Cleanup(func() { _ = f.Close() })
	return NewLibrary(testkit.Must(catalog.Load(t.Context(), f)))
}

// tally counts, for each step, the units that it applies to and those that pass.
type tally struct {
	t             *testing.T
	tried, passed map[string]int
}

func (c *tally) record(step, unit, failure string) {
	c.tried[step]++
	if failure == "" {
		c.passed[step]++
	} else {
		c.t.Logf("%s, %s: %s", unit, step, failure)
	}
}

// TestEveryUnitOfAnInstall logs each unit that fails a step, with the cause. It fails if more than one in ten do.
func TestEveryUnitOfAnInstall(t *testing.T) {
	t.Parallel()
	l := realLibrary(t)
	c := &tally{t: t, tried: map[string]int{}, passed: map[string]int{}}
	for _, d := range l.Catalog.Winners(catalog.Unit) {
		kind, err := l.Unit(d.Name)
		if err != nil {
			c.record("create", d.Name, err.Error())
			continue
		}
		sweep(c, l, kind)
	}
	for _, step := range []string{"create", "move", "aim", "fire", "hit", "build", "die"} {
		t.Logf("%s: %d of %d", step, c.passed[step], c.tried[step])
		if 10*c.passed[step] < 9*c.tried[step] {
			t.Errorf("too few can %s", step)
		}
	}
}

var sweepSize = image.Pt(320, 200)

// sweepWorld has land to the west and water to the east, and the unit near the shore.
func sweepWorld(l *Library, kind *UnitType) (*World, *Unit) {
	w := New(l, sweepTerrain, 1)
	w.Sides[0].Unlimited = true
	place := Centre(w.bounds).Sub(fixed.Vector{X: 12 * cellSize})
	if kind.NeedsWater() {
		place.X += 45 * cellSize
	}
	// A geothermal plant needs no vent for this.
	u := testkit.Must(w.create(kind, 0, Centre(kind.AreaAt(place)), fixed.Half))
	if !kind.Mobile || kind.Flies {
		u.At.Y = w.heightAt(u.At)
		if kind.Yard.Yard[0].OnWater() {
			u.At.Y = w.sea - kind.waterLine
		}
	}
	u.Health = kind.MaxHealth
	u.startScript()
	u.complete()
	w.run(game.TicksPerSecond)
	return w, u
}

var sweepTerrain = Open(sweepSize, false, true)

func soon(w *World, seconds int, so func() bool) bool {
	for range seconds * game.TicksPerSecond {
		if so() {
			return true
		}
		w.Tick()
	}
	return so()
}

func failure(u *Unit, passed bool, why string) string {
	switch {
	case u.Fault != nil:
		return u.Fault.Error()
	case passed:
		return ""
	}
	return why
}

func sweep(c *tally, l *Library, kind *UnitType) {
	w, u := sweepWorld(l, kind)
	c.record("create", kind.Name, failure(u, true, ""))
	if kind.Info.IsFeature {
		return
	}
	if kind.Mobile {
		goal := u.At.Add(fixed.Vector{Z: -20 * cellSize})
		err := u.Order(Order{Kind: Move, Target: AtPoint(goal)}, false)
		soon(w, 120, func() bool { return len(u.Orders) == 0 })
		c.record("move", kind.Name, failure(u, within(u.At, goal, 3*cellSize), fmt.Sprint("it does not arrive: ", err)))
	}
	u.SelfDestruct()
	c.record("die", kind.Name, failure(u, soon(w, 1, func() bool { return u.Dead }), "it lives"))
	sweepBuilding(c, l, kind)
	for slot, weapon := range kind.Weapons {
		if weapon != nil {
			sweepWeapon(c, l, kind, slot)
		}
	}
}

func sweepBuilding(c *tally, l *Library, kind *UnitType) {
	w, u := sweepWorld(l, kind)
	for _, d := range l.Products(kind) {
		product, err := l.Unit(d.Name)
		if err != nil || product.Mobile == kind.Mobile && !kind.Mobile {
			continue
		}
		site, err := w.SpotNear(product, u.At.Add(fixed.Vector{Z: 8 * cellSize}), 8)
		if err != nil && kind.Mobile {
			continue
		}
		err = u.Order(Order{Kind: Build, Product: product, Target: AtPoint(site)}, false)
		works := soon(w, 60, func() bool { return u.job.frame != nil && u.job.frame.work > 0 })
		c.record("build", kind.Name, failure(u, works, fmt.Sprint(product.Name, " is not begun: ", err, w.Notes)))
		return
	}
}

// sweepWeapon has the script aim and fire a weapon on the stage, and then the unit use it alone on a target in play.
func sweepWeapon(c *tally, l *Library, kind *UnitType, slot int) {
	weapon := kind.Weapons[slot]
	name := fmt.Sprintf("%s's %s", kind.Name, weapon.Name)
	s := NewStage(l, kind, weapon.Info.WaterWeapon)
	s.Create()
	s.Move(kind.Flies)
	s.World.run(5 * game.TicksPerSecond)
	s.MovePoint(s.World.Surface(s.Unit.At.Add(ahead(s.Unit.Heading+6000, max(6*cellSize, min(weapon.Range*2/3, 50*cellSize))))))
	s.Fire(slot)
	aimed := weapon.aiming == byHull || weapon.aiming == byDropping
	arm := &s.Unit.Arms[slot]
	fired := soon(s.World, 40, func() bool {
		aimed = aimed || arm.Shots > 0 || arm.aim != nil && arm.aim.call != nil && arm.aim.call.Value != 0
		return arm.Shots > 0
	})
	s.World.run(game.TicksPerSecond)
	c.record("aim", name, failure(s.Unit, aimed, s.Unit.Why(slot)))
	c.record("fire", name, failure(s.Unit, fired, s.Unit.Why(slot)))
	if !fired || weapon.Info.Interceptor || weapon.Info.CommandFire && kind.Info.CanDGun {
		return
	}

	alone := *kind
	alone.Weapons = [Slots]*Weapon{}
	alone.Weapons[slot] = weapon
	if weapon.Info.WaterWeapon && kind.Class.MaxWaterDepth >= openSeaLevel && !kind.Flies {
		alone.Class.MinWaterDepth = max(1, alone.Class.MinWaterDepth)
		alone.Yard = ground.ReadBuilding(alone.Class, kind.Def.Section)
	}
	kind = &alone
	w, u := sweepWorld(l, kind)
	victim := sweepVictim(l, weapon)
	place := u.At.Add(fixed.Vector{Z: min(weapon.Range*2/3, 50*cellSize), X: -2 * cellSize})
	if weapon.Info.WaterWeapon && !kind.NeedsWater() {
		place.X += 40 * cellSize
	} else if !weapon.Info.WaterWeapon && kind.NeedsWater() {
		victim = sweepVictim(l, &Weapon{Info: game.WeaponInfo{WaterWeapon: true, ToAirWeapon: weapon.Info.ToAirWeapon}})
	}
	target := testkit.Must(w.Add(victim, 1, testkit.Must(w.SpotNear(victim, place, 60)), 0))
	if victim.Flies {
		target.order(Patrol, AtPoint(place.Add(fixed.Vector{X: 10 * cellSize})))
		w.run(game.TicksPerSecond)
	}
	u.Arms[slot].rounds = 1
	err := u.Order(Order{Kind: Attack, Target: At(target)}, false)
	hurt := soon(w, 120, func() bool { return target.Health < victim.MaxHealth || target.Paralysed() })
	c.record("hit", name, failure(u, hurt, fmt.Sprintf("%s is unhurt after %d shots: %s %v", victim.Name, u.Arms[slot].Shots, u.Why(slot), err)))
}

// sweepVictim returns an unarmed unit that the weapon can shoot at.
func sweepVictim(l *Library, weapon *Weapon) *UnitType {
	all := l.Catalog.AllPlayed(catalog.Unit)
	i := slices.IndexFunc(all, func(d *catalog.Def) bool {
		t, err := l.Unit(d.Name)
		return err == nil && t.Moves() && t.Builder && !t.Fights() && t.Flies == weapon.Info.ToAirWeapon && (t.Flies || t.Info.Floater == weapon.Info.WaterWeapon && !t.Info.CanHover)
	})
	return testkit.Must(l.Unit(all[i].Name))
}
