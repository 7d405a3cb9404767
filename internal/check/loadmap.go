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

// rememberedMap is [loadMap], unless the memo has a result that still holds: a server checks again
// after each saved file, and an install may have hundreds of maps.
func rememberedMap(p *pass, pair mapFiles, commander ground.Class) *loadedMap {
	if pair.def.Section == nil {
		return nil
	}
	latest := filememo.Get(p.Memo, "loaded", pair.terrain.File, func() *atomic.Pointer[loadedMap] { return new(atomic.Pointer[loadedMap]) })
	if loaded := latest.Load(); loaded != nil && loaded.stillHolds(p, pair.def.Section, commander) {
		return loaded
	}
	m, err := ground.ReadCells(pair.terrain.File)
	if err != nil {
		return nil // it has changed since [readMaps] read it
	}
	loaded := loadMap(p, m, pair.def.Section, commander)
	latest.Store(loaded)
	return loaded
}

// stillHolds goes by the sections' addresses, which stay the same while their files do.
func (loaded *loadedMap) stillHolds(p *pass, header *tdf.Section, commander ground.Class) bool {
	for name, section := range loaded.features {
		if sectionOf(p.Find(catalog.Feature, name)) != section {
			return false
		}
	}
	return loaded.header == header && loaded.commander == commander
}

func sectionOf(d *catalog.Def) *tdf.Section {
	if d == nil {
		return nil
	}
	return d.Section
}

// loadMap takes the zero Class for an install without a commander.
func loadMap(p *pass, m *tnt.Map, header *tdf.Section, commander ground.Class) *loadedMap {
	loaded := &loadedMap{header: header, features: map[string]*tdf.Section{}, commander: commander}
	feature := func(name string) *ground.Feature {
		loaded.features[name] = sectionOf(p.Find(catalog.Feature, name))
		return p.Feature(name)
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
		if s.Network() && commander != (ground.Class{}) {
			loaded.stuck = append(loaded.stuck, stuckStarts(s, m, g, &commander)...)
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
