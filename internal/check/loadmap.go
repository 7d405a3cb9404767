package check

import (
	"image"
	"sync/atomic"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/tdf"
)

// loadRules is what an install adds to a map's own files as the game loads them.
type loadRules struct {
	cat       *catalog.Catalog
	commander ground.Class // the zero Class if there is none
}

// loadedMap is what loading a map showed, over all its schemas.
type loadedMap struct {
	lost   []ground.Loss
	models int // the most in any schema
	stuck  []stuckStart

	// The result holds for as long as these stay the same.
	header    *tdf.Section
	features  map[string]*tdf.Section
	commander ground.Class
}

// stuckStart is a start position around which the commander cannot stand.
type stuckStart struct {
	schema string
	start  catalog.Start
	going  ground.Going
}

// remembered is load, unless store has a result that still holds: a server checks again
// after each saved file, and an install may have hundreds of maps.
func (r loadRules) remembered(store *filememo.Store, pair mapFiles) *loadedMap {
	if pair.def.Section == nil {
		return nil
	}
	latest := filememo.Get(store, "loaded", pair.terrain.File, func() *atomic.Pointer[loadedMap] { return new(atomic.Pointer[loadedMap]) })
	if loaded := latest.Load(); loaded != nil && r.stillGive(loaded, pair.def.Section) {
		return loaded
	}
	m, err := ground.ReadCells(pair.terrain.File)
	if err != nil {
		return nil // it has changed since [readMaps] read it
	}
	loaded := r.load(m, pair.def.Section)
	latest.Store(loaded)
	return loaded
}

// stillGive goes by the sections' addresses, which stay the same while their files do.
func (r loadRules) stillGive(loaded *loadedMap, header *tdf.Section) bool {
	for name, section := range loaded.features {
		if sectionOf(r.cat.Find(catalog.Feature, name)) != section {
			return false
		}
	}
	return loaded.header == header && loaded.commander == r.commander
}

func sectionOf(d *catalog.Def) *tdf.Section {
	if d == nil {
		return nil
	}
	return d.Section
}

func (r loadRules) load(m *tnt.Map, header *tdf.Section) *loadedMap {
	loaded := &loadedMap{header: header, features: map[string]*tdf.Section{}, commander: r.commander}
	feature := func(name string) *ground.Feature {
		loaded.features[name] = sectionOf(r.cat.Find(catalog.Feature, name))
		return r.cat.Feature(name)
	}
	var g *ground.Ground
	hadOwn := false
	for _, s := range catalog.Schemas(header) {
		hasOwn := len(s.Children("features")) > 0
		if g == nil || hasOwn || hadOwn {
			g = ground.New(m, ground.Setup{Feature: feature, Header: header, Schema: s})
			loaded.lost = append(loaded.lost, g.Lost...)
			loaded.models = max(loaded.models, g.Models())
		}
		hadOwn = hasOwn
		if s.Network() && r.commander != (ground.Class{}) {
			loaded.stuck = append(loaded.stuck, stuckStarts(s, m, g, &r.commander)...)
		}
	}
	return loaded
}

func stuckStarts(s catalog.Schema, m *tnt.Map, g *ground.Ground, class *ground.Class) (stuck []stuckStart) {
	for _, start := range s.Starts {
		if cell := start.At.Div(game.CellSize); !start.At.In(m.Bounds()) || m.Cells[cell.Y*m.Width+cell.X].Feature == tnt.Void {
			continue // startsOn has reported it
		}
		corner, free := ground.Footprint(start.At, class.Size).Min, false
		for near := range ground.Cells(image.Rect(-1, -1, 2, 2).Add(corner)) {
			free = free || g.Standing(class, near).Passable()
		}
		if !free {
			stuck = append(stuck, stuckStart{schema: s.Section.Name, start: start, going: g.Standing(class, corner)})
		}
	}
	return stuck
}
