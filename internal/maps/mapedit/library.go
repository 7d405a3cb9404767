package mapedit

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/tree"
)

// Library is what an install offers to maps: sections, features and colours. It is safe for concurrent use.
type Library struct {
	Catalog  *catalog.Catalog
	Renderer *render.Renderer
}

// NewLibrary reads the definitions of a renderer's install.
func NewLibrary(r *render.Renderer) (*Library, error) {
	c, err := r.Catalog()
	if err != nil {
		return nil, err
	}
	return &Library{Catalog: c, Renderer: r}, nil
}

// Colors returns the palette of a map's tiles and minimap, or nil if the install has none.
func (l *Library) Colors(m *Map) *pal.Palette {
	if m.Kingdoms {
		return l.Renderer.GamePalette(cmp.Or(m.Header().Value("kingdom"), "palette"))
	}
	return l.Renderer.GamePalette("palette")
}

// Footing is [catalog.Catalog.Feature], but takes an undefined feature to cover one cell.
func (l *Library) Footing(name string) *ground.Feature {
	if f := l.Catalog.Feature(name); f != nil {
		return f
	}
	return &ground.Feature{Name: name, Size: image.Pt(1, 1)}
}

// defined is [catalog.Catalog.Feature] for one that is about to be placed.
func (l *Library) defined(name string) (*ground.Feature, error) {
	if f := l.Catalog.Feature(name); f != nil {
		return f, nil
	}
	return nil, fmt.Errorf("the install defines no feature called %q%s", name, l.DidYouMean(catalog.Feature, name))
}

// DidYouMean is [words.DidYouMean] for the names of a kind of definition.
func (l *Library) DidYouMean(kind catalog.Kind, typed string) string {
	return words.DidYouMean(typed, l.Catalog.Names(kind))
}

// FeatureEntry is a feature as a palette lists it.
type FeatureEntry struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	World       string `json:"world"`
	Category    string `json:"category"`
	Source      string `json:"source"`
	// Base is set if the base game defines it, so that players need no other archive.
	Base           bool `json:"base"`
	Width          int  `json:"width" jsonschema:"in cells"`
	Height         int  `json:"height"`
	Metal          int  `json:"metal"`
	Energy         int  `json:"energy"`
	Blocking       bool `json:"blocking"`
	Indestructible bool `json:"indestructible"`
	Geothermal     bool `json:"geothermal"`
	Deposit        bool `json:"deposit"`
}

// Features lists the winning definitions by world, category and name.
func (l *Library) Features() []FeatureEntry {
	list := []FeatureEntry{}
	for _, d := range l.Catalog.Winners(catalog.Feature) {
		f := l.Catalog.Feature(d.Name)
		list = append(list, FeatureEntry{
			Name:           d.Name,
			Description:    d.Section.Value("description"),
			World:          names.Fold(d.Section.Value("world")),
			Category:       names.Fold(d.Section.Value("category")),
			Source:         d.Doc.File.Source.Name,
			Base:           l.InBaseGame(d.Name),
			Width:          f.Size.X,
			Height:         f.Size.Y,
			Metal:          f.Metal,
			Energy:         f.Energy,
			Blocking:       f.Blocking,
			Indestructible: f.Indestructible,
			Geothermal:     f.Geothermal,
			Deposit:        f.Deposit(),
		})
	}
	slices.SortFunc(list, func(a, b FeatureEntry) int {
		return cmp.Or(names.Compare(a.World, b.World), names.Compare(a.Category, b.Category), names.Compare(a.Name, b.Name))
	})
	return list
}

// InBaseGame reports whether the base game defines a feature, even if another definition wins here.
func (l *Library) InBaseGame(name string) bool {
	winner := l.Catalog.Find(catalog.Feature, name)
	if winner == nil {
		return false
	}
	isBase := func(d *catalog.Def) bool { return install.IsBase(l.Catalog.FS.Profile(), d.Doc.File.Source) }
	return isBase(winner) || slices.ContainsFunc(l.Catalog.Hidden(winner), isBase)
}

// UnitEntry is a unit as a palette lists it. Its World is its side.
type UnitEntry struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	World       string `json:"world"`
	Category    string `json:"category"`
}

// Units lists those that the game keeps, by name.
func (l *Library) Units() []UnitEntry {
	list := []UnitEntry{}
	for _, d := range l.Catalog.AllPlayed(catalog.Unit) {
		entry := UnitEntry{Name: d.Name, Title: d.Title(), Description: d.Section.Value("Description"), World: names.Fold(d.Section.Value("Side")), Category: "buildings"}
		if d.Unit().Flies() {
			entry.Category = "aircraft"
		} else if d.Unit().BMcode {
			entry.Category = "land and sea"
		}
		list = append(list, entry)
	}
	slices.SortFunc(list, func(a, b UnitEntry) int { return names.Compare(a.Name, b.Name) })
	return list
}

// SectionEntry is a section as a palette lists it. Nothing but its folders groups it.
type SectionEntry struct {
	Path     string `json:"path"`
	Name     string `json:"name"`
	World    string `json:"world"`
	Category string `json:"category"`
}

// Sections lists the install's sections by path, without reading any.
func (l *Library) Sections() []SectionEntry {
	list := []SectionEntry{}
	for _, file := range l.Catalog.Files(game.Sections) {
		entry := SectionEntry{Path: file.Path(), Name: names.Stem(file.Name())}
		folders := strings.Split(names.Fold(file.Path()), "/")
		if folders = folders[1 : len(folders)-1]; len(folders) > 0 {
			entry.World, entry.Category = folders[0], strings.Join(folders[1:], "/")
		}
		list = append(list, entry)
	}
	slices.SortFunc(list, func(a, b SectionEntry) int { return names.Compare(a.Path, b.Path) })
	return list
}

// Worlds lists those that have sections.
func (l *Library) Worlds() []string {
	var worlds []string
	for _, s := range l.Sections() {
		if s.World != "" && !slices.Contains(worlds, s.World) {
			worlds = append(worlds, s.World)
		}
	}
	return worlds
}

// Section reads one, by its path or by a name that only one has.
func (l *Library) Section(name string) (*Map, error) {
	file, err := install.Locate(l.Catalog.FS, name, ".sct")
	if err != nil {
		return nil, err
	}
	return tree.Decode(file, DecodeSection)
}
