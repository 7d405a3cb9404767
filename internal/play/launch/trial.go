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

	"github.com/hapi/hapi/internal/game"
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
	// afar is the second chance for weapons that did not fire: the targets are distant, torpedoes are
	// at sea, there is more time, and a weapon that needs an order does not keep the others from aiming.
	afar bool
	on   *catalog.Def
}

func (t trial) with(units []*catalog.Def) trial {
	t.units = units
	return t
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

const firing = "fires "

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
		deeds = append(deeds, firing+name)
	}
	return deeds
}

// missed lists the deeds of a unit that are not among events.
func (t trial) missed(c *catalog.Catalog, unit *catalog.Def, events map[event]bool) []string {
	return slices.DeleteFunc(t.deedsOf(c, unit), func(deed string) bool { return events[event{strings.ToUpper(unit.Name), deed}] })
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
	const mapTicks, fastest = 30, 10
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
	w.LoadBlanks(!w.trial.afar)
	for range fastest {
		if err := w.press(ctx, '+'); err != nil {
			return err
		}
	}
	views := viewsOver(b.units[1:])
	const ticksAView = 10
	end, shown := (w.trial.course().seconds+endSeconds)*game.TicksPerSecond, -1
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
		unit := w.cat.Played(catalog.Unit, u.Type)
		for i, reloading := range u.Reloading {
			if reloading && unit != nil {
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
	w.events[event{u.Type, firing + strings.ToUpper(weapon)}] = true
}

func (w *watcher) openAllPages(ctx context.Context) error {
	// The game runs on meanwhile, and now and then overwrites a selection or drops a key.
	const attempts = 3
	for _, slot := range slices.Sorted(maps.Keys(w.starts)) {
		u := w.starts[slot]
		unit := w.cat.Played(catalog.Unit, u.Type)
		for i := 0; i < attempts && unit != nil && len(w.trial.missed(w.cat, unit, w.events)) > 0; i++ {
			w.Select(slot, true)
			if err := w.turnPages(ctx, u); err != nil {
				return err
			}
			w.Select(slot, false)
		}
	}
	return nil
}

// turnPages goes through the pages of the selected unit, until one comes again.
func (w *watcher) turnPages(ctx context.Context, u engine.Unit) error {
	const nextPage, patience, mostPages = '.', 20, 8
	shown, opened := -1, map[int]bool{}
	for range mostPages + 1 {
		end := w.Tick() + patience
		if err := w.Wait(ctx, func() bool { return w.Page(u.Slot) >= 0 && w.Page(u.Slot) != shown || w.Tick() > end }); err != nil {
			return err
		}
		shown = w.Page(u.Slot)
		if shown < 0 || opened[shown] {
			break
		}
		// It is drawn before the next tick.
		if err := w.Play(ctx, 1); err != nil {
			return err
		}
		w.snap()
		opened[shown] = true
		w.events[event{u.Type, fmt.Sprint("opens page ", shown)}] = true
		if err := w.press(ctx, nextPage); err != nil {
			return err
		}
	}
	return nil
}
