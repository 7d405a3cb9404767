package catalog

import (
	"io/fs"
	"slices"
	"strconv"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
)

// refs gathers the references of one node.
type refs struct {
	cat  *Catalog
	from Node
	list []Ref
}

// needs reuses the memory of room.
func (c *Catalog) needs(n Node, room []Ref) []Ref {
	if !n.Usable() {
		return room[:0]
	}
	r := refs{cat: c, from: n, list: room[:0]}
	switch n.Kind {
	case Campaign:
		r.campaign(c.CampaignIn(n.File))
	case Text:
		r.text()
	case Unit:
		r.unit(n.Def)
	case Weapon:
		r.keys(n.Def.Section, c.Keys(Weapon), Model, Animation, Sound, SoundClass, Explosion)
	case Feature:
		r.feature(n.Def.Section)
	case Map:
		r.skirmishOrMission(n.Def.Section)
	case Model:
		textures := c.textures()
		for _, name := range c.look(n.File).names {
			r.list = append(r.list, Ref{From: n, To: pick(Texture, name, textures)})
		}
	case Terrain:
		for _, name := range c.look(n.File).names {
			r.list = append(r.list, Ref{From: n, To: c.defined(Feature, name)})
		}
	case SoundClass:
		if !c.Kingdoms() { // the layout of its classes is not established
			r.soundClass(c.Doc(n.File).Text.Child(n.Name))
		}
	case Explosion:
		for _, s := range c.Doc(n.File).Text.Child(n.Name).Sections {
			r.keys(s, c.Keys(Explosion), Animation)
		}
	}
	return r.list
}

// keys adds what the keys of s name, kind by kind.
func (r *refs) keys(s *tdf.Section, table *game.Table, kinds ...Kind) {
	for _, kind := range kinds {
		for _, k := range table.Naming(kind) {
			f, _ := s.Lookup(k.Name)
			switch {
			case f.Value == "":
			case kind == Animation:
				r.animation(s, table, k, f)
			default:
				r.add(k, f)
			}
		}
	}
}

func (r *refs) add(k *game.Key, f tdf.Field) {
	r.list = append(r.list, Ref{From: r.from, To: r.cat.Target(k, f.Value), Key: f.Key, Line: f.Line, Optional: k.Optional, Folder: k.Folder})
}

// animation adds an animation file and the entries of it that s names.
func (r *refs) animation(s *tdf.Section, table *game.Table, fileKey *game.Key, f tdf.Field) {
	entries := make([]tdf.Field, 0, 8)
	for _, k := range table.Naming(Sequence) {
		if k.Within != fileKey.Name {
			continue
		}
		if entry, _ := s.Lookup(k.Name); entry.Value != "" {
			entries = append(entries, entry)
		}
	}
	// An explosion or a shadow takes both of its keys to count.
	if len(entries) == 0 && r.from.Kind != Feature {
		return
	}
	r.add(fileKey, f)
	file := r.list[len(r.list)-1].To
	if !file.Usable() {
		return
	}
	held := r.cat.look(file.File)
	if held.err != nil {
		return
	}
	for _, entry := range entries {
		to := Node{Kind: Sequence, Name: entry.Value}
		if held.has(entry.Value) {
			to.File = file.File
		}
		r.list = append(r.list, Ref{From: r.from, To: to, Key: entry.Key, Line: entry.Line, Within: file.File})
	}
}

// implied adds a file that follows from the unit's name.
func (r *refs) implied(kind Kind, folder *game.Folder) {
	d := r.from.Def
	r.list = append(r.list, Ref{From: r.from, To: r.cat.FileFor(kind, folder, d.Name), Line: d.LineOf("UnitName"), Folder: folder})
}

// ifPresent adds what the game uses if it is there.
func (r *refs) ifPresent(to Node) {
	if to.Usable() {
		r.list = append(r.list, Ref{From: r.from, To: to, Optional: true})
	}
}

func (r *refs) unit(d *Def) {
	c, s, table := r.cat, d.Section, r.cat.Keys(Unit)
	r.keys(s, table, Model)
	if !d.NamesModel() {
		r.implied(Model, game.Models)
	}
	r.implied(Script, game.Scripts)
	r.keys(s, table, Feature, MovementClass)
	if c.Kingdoms() {
		r.kingdomsUnit(d)
		return
	}
	r.implied(Picture, game.UnitPics)
	r.keys(s, table, Weapon)
	if !tdf.IsNumber(s.Value("SoundCategory")) {
		r.keys(s, table, SoundClass)
	}
	r.ifPresent(c.ButtonPicture(d.Name))
	// Page 0 is the orders page, which the build pages do not need.
	r.ifPresent(c.FileFor(Menu, game.GUIs, game.PageName(d.Name, 0)))
	for page := 1; ; page++ {
		file := c.FileFor(Menu, game.GUIs, game.PageName(d.Name, page))
		if !file.Usable() {
			break
		}
		r.ifPresent(file)
		r.ifPresent(c.FileFor(Animation, game.Anims, game.PageName(d.Name, page)))
	}
	offers := c.OffersOf(d.Name)
	for i, offer := range offers {
		if i == 0 || offer.Doc != offers[i-1].Doc {
			r.ifPresent(Node{Kind: Text, Name: offer.Doc.File.Path(), File: offer.Doc.File})
		}
	}
}

// ButtonPicture finds the file that holds the picture for a download entry's button.
func (c *Catalog) ButtonPicture(unit string) Node {
	return c.FileFor(Animation, game.Anims, unit+game.GadgetSuffix)
}

func (r *refs) kingdomsUnit(d *Def) {
	c := r.cat
	r.keys(d.Section, c.Keys(Unit), SoundClass, Animation)
	r.ifPresent(c.FileFor(Picture, game.BuildPictures, d.Name))
	own := c
	if c.isOfOtherBalance(r.from) {
		own = c.OtherBalance()
	} else {
		r.ifPresent(c.FileFor(Text, c.Balance.Other().Folder, d.Name))
	}
	for slot := range game.KingdomsWeapons {
		r.ifPresent(own.defined(Weapon, c.WeaponName(d, slot)))
	}
	builders, _ := fs.ReadDir(c.FS, game.CanBuild.Stock())
	for _, builder := range builders {
		r.ifPresent(c.FileFor(Text, game.CanBuild, builder.Name()+"/"+d.Name))
	}
}

func (r *refs) feature(s *tdf.Section) {
	table := r.cat.Keys(Feature)
	r.keys(s, table, Model)
	if len(r.list) == 0 {
		r.keys(s, table, Animation)
	}
	r.keys(s, table, Feature, Weapon)
}

func (r *refs) skirmishOrMission(header *tdf.Section) {
	c, schemas := r.cat, Schemas(header)
	// The game never opens the terrain of a map that it does not offer.
	r.list = append(r.list, Ref{From: r.from, To: c.Beside(r.from.File, Terrain, ".tnt"), Line: 1, Folder: game.Terrains, Optional: len(schemas) == 0 && !c.Kingdoms()})
	if c.Kingdoms() {
		r.ifPresent(c.Beside(r.from.File, Text, ".crt"))
		r.ifPresent(c.Beside(r.from.File, Text, ".txt"))
		return
	}
	r.keys(header, game.MapKeys, Sound, Picture, Text)
	// Map editors fill those in for every map, though only missions use them.
	if !slices.ContainsFunc(schemas, Schema.Campaign) {
		for i := 1; i < len(r.list); i++ {
			r.list[i].Optional = true
		}
	}
	// A mission places thousands of things under a few dozen names.
	type use struct {
		key   *game.Key
		value string
	}
	seen := map[use]bool{}
	once := func(s *tdf.Section, keys []*game.Key) {
		for _, k := range keys {
			if f, _ := s.Lookup(k.Name); f.Value != "" && !seen[use{k, f.Value}] {
				seen[use{k, f.Value}] = true
				r.add(k, f)
			}
		}
	}
	for _, s := range schemas {
		once(s.Section, game.SchemaKeys.Naming(Text))
		once(s.Section, game.SchemaKeys.Naming(Weapon))
		for _, placed := range s.Children("features") {
			once(placed, game.PlacedKeys.Naming(Feature))
		}
		for _, placed := range s.Children(c.UnitList()) {
			once(placed, game.PlacedKeys.Naming(Unit))
			f, _ := placed.Lookup(game.OrdersKey.Name)
			for _, order := range game.ReadOrders(f.Value) {
				// What can be an Ident is a reference only if it is a unit.
				name, byIdent := order.Target()
				if to := c.defined(Unit, name); name != "" && (to.Found() || !byIdent) && !seen[use{game.OrdersKey, name}] {
					seen[use{game.OrdersKey, name}] = true
					r.list = append(r.list, Ref{From: r.from, To: to, Key: f.Key, Line: f.Line, Optional: true})
				}
			}
		}
	}
	for _, k := range game.MapKeys.Naming(Unit) {
		if f, _ := header.Lookup(k.Name); f.Value != "" && !names.Equal(k.Names(f.Value), game.AnyType) {
			r.add(k, f)
		}
	}
}

func (r *refs) campaign(c CampaignFile) {
	for _, m := range c.Missions {
		if m.File.Value != "" {
			r.list = append(r.list, Ref{From: r.from, To: r.cat.defined(Map, m.Map()), Key: m.Section.Name, Line: m.File.Line})
		}
	}
}

// text adds what a mission's list of units names, or a unit's file in the balance that is not shown.
func (r *refs) text() {
	switch c := r.cat; {
	case game.UnitLists.Holds(c.FS.Profile(), r.from.Name):
		for _, s := range c.Doc(r.from.File).Text.Sections {
			r.list = append(r.list, Ref{From: r.from, To: c.defined(Unit, s.Name), Line: s.Line, Optional: true})
		}
	case c.isOfOtherBalance(r.from):
		r.twin()
	}
}

func (r *refs) soundClass(s *tdf.Section) {
	add := func(key string) bool {
		f, _ := s.Lookup(key)
		if f.Value != "" {
			r.add(game.EventSound, f)
		}
		return f.Value != ""
	}
	for _, event := range game.SoundEvents {
		add(event)
		for n := 1; add(event + strconv.Itoa(n)); {
			n++
		}
	}
}
