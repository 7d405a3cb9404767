package launch

// One unattended run of the game.

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/engine"
)

// trial is what one run tries: some units in the arena, or a map.
type trial struct {
	units []*catalog.Def
	// unarmed has the units hold their fire.
	unarmed bool
	// pages has them stand by while their build pages are opened.
	pages bool
	on    *catalog.Def
}

// seen is what happened in a run.
type seen struct {
	// stop is nil if the game ran.
	stop     *engine.Stop
	inBattle bool
	frame    *image.Paletted
	// events holds those that took place; see [trial.deedsOf].
	events map[event]bool
}

// event is a deed of a unit: "is made", "moves", "dies", "fires WEAPON" or "opens page N".
type event struct{ unit, deed string }

func (t trial) deedsOf(c *catalog.Catalog, unit *catalog.Def) (deeds []string) {
	if t.pages {
		for page := range pagesOf(c, unit) {
			deeds = append(deeds, fmt.Sprint("opens page ", page+1))
		}
		return deeds
	}
	if unit.Unit().IsFeature {
		return nil // it turns into one at once
	}
	deeds = []string{"is made", "dies"}
	if u := unit.Unit(); u.BMcode && u.CanMove && u.MaxVelocity > 0 {
		deeds = append(deeds, "moves")
	}
	for _, name := range weaponsOf(c, unit) {
		deeds = append(deeds, "fires "+name)
	}
	return deeds
}

func weaponsOf(c *catalog.Catalog, unit *catalog.Def) (list []string) {
	for _, name := range unit.Unit().Weapons {
		if d := c.Wielded(name); d != nil && !slices.Contains(list, strings.ToUpper(d.Name)) {
			list = append(list, strings.ToUpper(d.Name))
		}
	}
	return list
}

func pagesOf(c *catalog.Catalog, unit *catalog.Def) (pages int) {
	if menu := c.Menus().Of(unit.Name); menu != nil && c.CanBuild(unit) {
		for button := range menu.Buttons() {
			pages = max(pages, button.Page)
		}
	}
	return pages
}

// The trial's ground, and its course in seconds. The targets' end frees the units to destroy themselves.
const (
	trialWidth, trialDepth, trialGap = 1800, 1150, 112
	fightSeconds, endSeconds         = 20, 8
)

// batches parts units into the groups that fit one trial. Those of the land and of the sea go apart.
func batches(c *catalog.Catalog, units []*catalog.Def) (all [][]*catalog.Def) {
	for _, atSea := range []bool{false, true} {
		var formation *rows
		for _, unit := range units {
			if needsWater(c, unit) != atSea {
				continue
			}
			if formation != nil {
				formation.add(c, unit)
			}
			if formation == nil || formation.depth() > trialDepth {
				formation, all = trialRows(atSea), append(all, nil)
				formation.add(c, unit)
			}
			all[len(all)-1] = append(all[len(all)-1], unit)
		}
	}
	return all
}

func trialRows(atSea bool) *rows {
	corner := image.Pt(500, 300)
	if atSea {
		corner.Y = arenaShore + 300
	}
	return &rows{corner: corner, width: trialWidth, gap: trialGap}
}

func (t trial) battle(c *catalog.Catalog) (battle, error) {
	if t.on != nil {
		b, _, err := Request{Map: t.on, Mission: slices.ContainsFunc(catalog.Schemas(t.on.Section), catalog.Schema.Campaign)}.battle(c)
		return b, err
	}
	formations := map[bool]*rows{false: trialRows(false), true: trialRows(true)}
	// With no unit of the human's, the game would not start the battle.
	b := battle{view: formations[false].corner, units: []placed{{unit: postName, player: human, at: image.Pt(100, 100)}}}
	for _, unit := range t.units {
		atSea := needsWater(c, unit)
		at := formations[atSea].add(c, unit)
		if t.pages {
			b.units = append(b.units, placed{unit: unit.Name, player: human, at: at})
			continue
		}
		targets := targetsFor(c, unit, atSea)
		b.units = append(b.units, placed{unit: unit.Name, player: human, at: at, orders: t.orders(unit, at, targets)})
		for i, target := range targets {
			b.units = append(b.units, targetAt(target, at.Add(image.Pt(trialGap/2+16, trialGap/2+16-32*i))))
		}
	}
	return b, nil
}

func (t trial) orders(unit *catalog.Def, at image.Point, targets []string) string {
	orders := "o 0 2"
	if t.unarmed {
		orders, targets = "o 0 0", nil
	}
	if u := unit.Unit(); u.BMcode && u.CanMove && (!u.CanFly || len(targets) == 0) {
		orders += fmt.Sprintf(",m %d %d", at.X-32, at.Y-32)
	}
	if len(targets) > 0 {
		return orders + ",a " + targets[0] + ",d"
	}
	return fmt.Sprintf("%s,w %d,d", orders, fightSeconds-4)
}

// try runs the game once. The error is for a run that could not be made.
func (s *Session) try(ctx context.Context, v *loadout.Loadout, t trial) (*seen, error) {
	c, err := v.Catalog()
	if err != nil {
		return nil, err
	}
	b, err := t.battle(c)
	if err != nil {
		return nil, err
	}
	folder, err := s.stage(ctx, v)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(b.put(folder, c), putTargets(ctx, folder, v)); err != nil {
		return nil, err
	}
	g, err := engine.Start(folder, engine.Options{Silent: true, Env: s.system.env, Patience: 30 * time.Second})
	if err != nil {
		return nil, err
	}
	defer g.Close()
	w := &watcher{Game: g, cat: c, trial: t, seen: seen{events: map[event]bool{}}, starts: map[int]engine.Unit{}}
	if colors := v.Renderer.GamePalette("hapi.pcx"); colors != nil {
		w.colors = colors.Colors()
	}
	err = w.run(ctx, b)
	if stop, isStop := errors.AsType[*engine.Stop](err); isStop {
		w.snap()
		w.stop, err = stop, nil
	}
	return &w.seen, err
}

// watcher follows a trial.
type watcher struct {
	*engine.Game
	seen
	cat    *catalog.Catalog
	trial  trial
	colors color.Palette
	// starts has the human's units as they were first seen, by their slots.
	starts map[int]engine.Unit
}

func (w *watcher) snap() {
	if frame := w.Frame(w.colors); frame != nil && w.colors != nil {
		w.frame = frame
	}
}

func (w *watcher) press(ctx context.Context, key engine.Key) error {
	return w.Wait(ctx, func() bool { return w.Press(key) })
}

func (w *watcher) run(ctx context.Context, b battle) error {
	const ticksASecond, mapTicks, fastest = 30, 30, 10
	if err := w.EnterMission(ctx); err != nil {
		return err
	}
	w.inBattle = true
	w.look()
	if len(w.trial.units) == 0 {
		return w.Play(ctx, mapTicks)
	}
	if w.trial.pages {
		return w.openAllPages(ctx)
	}
	w.LoadBlanks()
	for range fastest {
		if err := w.press(ctx, '+'); err != nil {
			return err
		}
	}
	views := viewsOver(b.units[1:])
	const ticksAView = 10
	end, shown := (fightSeconds+endSeconds)*ticksASecond, -1
	err := w.Wait(ctx, func() bool {
		if view := w.Tick() / ticksAView; view != shown {
			shown = view
			w.snap()
			w.LookAt(views[view%len(views)])
		}
		return w.look() == 0 || w.Tick() >= end
	})
	if err != nil {
		return err
	}
	return w.Play(ctx, ticksAView*len(views)) // the wrecks are drawn too
}

// viewsOver returns corners from which even the smallest screen shows every unit once.
func viewsOver(units []placed) (corners []image.Point) {
	const width, height, margin = 384, 288, 64
	for _, u := range units {
		corner := image.Pt(u.at.X/width*width-margin, u.at.Y/height*height-margin)
		if !slices.Contains(corners, corner) {
			corners = append(corners, corner)
		}
	}
	return corners
}

// look notes what has happened since the last look, and returns how many of the units are alive.
func (w *watcher) look() (alive int) {
	lives := map[int]bool{}
	for _, u := range w.Units() {
		if u.Player != 0 || u.Type == postName {
			continue
		}
		u.Type, lives[u.Slot] = strings.ToUpper(u.Type), true
		start, known := w.starts[u.Slot]
		if !known {
			w.starts[u.Slot], start = u, u
		}
		w.events[event{u.Type, "is made"}] = true
		if u.Position.X != start.Position.X || u.Position.Z != start.Position.Z {
			w.events[event{u.Type, "moves"}] = true
		}
		// A quick shot may come and go between two looks.
		for i, reloading := range u.Reloading {
			if unit := w.cat.Played(catalog.Unit, u.Type); reloading && unit != nil {
				w.fired(u, unit.Unit().Weapons[i])
			}
		}
	}
	for slot, u := range w.starts {
		if !lives[slot] {
			w.events[event{u.Type, "dies"}] = true
		}
	}
	for _, shot := range w.Shots() {
		w.fired(w.starts[shot.From], shot.Weapon)
	}
	return len(lives)
}

func (w *watcher) fired(u engine.Unit, weapon string) {
	w.events[event{u.Type, "fires " + strings.ToUpper(weapon)}] = true
}

func (w *watcher) openAllPages(ctx context.Context) error {
	for _, slot := range slices.Sorted(maps.Keys(w.starts)) {
		w.Select(slot, true)
		if err := w.turnPages(ctx, w.starts[slot]); err != nil {
			return err
		}
		w.Select(slot, false)
	}
	return nil
}

// turnPages goes through the pages of the selected unit, until one comes again.
func (w *watcher) turnPages(ctx context.Context, u engine.Unit) error {
	const nextPage, patience, mostPages = '.', 20, 8
	shown := -1
	for range mostPages + 1 {
		end := w.Tick() + patience
		if err := w.Wait(ctx, func() bool { return w.Page(u.Slot) >= 0 && w.Page(u.Slot) != shown || w.Tick() > end }); err != nil {
			return err
		}
		shown = w.Page(u.Slot)
		opened := event{u.Type, fmt.Sprint("opens page ", shown)}
		if shown < 0 || w.events[opened] {
			break
		}
		// It is drawn before the next tick.
		if err := w.Play(ctx, 1); err != nil {
			return err
		}
		w.snap()
		w.events[opened] = true
		if err := w.press(ctx, nextPage); err != nil {
			return err
		}
	}
	return nil
}
