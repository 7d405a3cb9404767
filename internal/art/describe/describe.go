// Package describe summarises files in words and figures.
package describe

import (
	"bytes"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// MapInfo is the result of [Map].
type MapInfo struct {
	Game string `json:"game"`
	// Width and Height are in pixels.
	Width          int      `json:"width"`
	Height         int      `json:"height"`
	CellsWide      int      `json:"cells_wide"`
	CellsHigh      int      `json:"cells_high"`
	SeaLevel       int      `json:"sea_level"`
	Lowest         int      `json:"lowest"`
	Highest        int      `json:"highest"`
	Tiles          int      `json:"tiles"`
	FeaturesPlaced int      `json:"features_placed"`
	Features       []string `json:"features"`
}

// Map describes a terrain file.
func Map(l vfs.Layer) (*MapInfo, error) {
	return tree.WithMap(l, func(m *tnt.Reader) (*MapInfo, error) {
		info := &MapInfo{
			Game: string(vfs.TotalAnnihilation), Width: m.Bounds().Dx(), Height: m.Bounds().Dy(), CellsWide: m.Width, CellsHigh: m.Height,
			SeaLevel: m.SeaLevel, Lowest: 0xff, Tiles: m.TileCount, Features: append([]string{}, m.Features...),
		}
		if m.Version == tnt.VersionKingdoms {
			info.Game = string(vfs.Kingdoms)
		}
		cells, err := m.Cells()
		for _, c := range cells {
			info.Lowest, info.Highest = min(info.Lowest, int(c.Height)), max(info.Highest, int(c.Height))
			if int(c.Feature) < len(m.Features) {
				info.FeaturesPlaced++
			}
		}
		return info, err
	})
}

// PieceInfo describes one piece of a model.
type PieceInfo struct {
	Name     string `json:"name"`
	Depth    int    `json:"depth"`
	Vertices int    `json:"vertices"`
	Faces    int    `json:"faces"`
}

// ModelInfo is the result of [Model]. Each piece comes before its children.
type ModelInfo struct {
	Pieces   []PieceInfo `json:"pieces"`
	Textures []string    `json:"textures"`
	Notes    []string    `json:"notes,omitempty"`
}

// Model describes a 3DO.
func Model(l vfs.Layer) (*ModelInfo, error) {
	return tree.Decode(l, func(data []byte) (*ModelInfo, error) {
		m, err := model.Decode(data)
		if err != nil {
			return nil, err
		}
		textures, err := model.Textures(data)
		if err != nil {
			return nil, err
		}
		info := &ModelInfo{Textures: append([]string{}, textures...)}
		for _, piece := range m.Pieces {
			described := PieceInfo{Name: piece.Name, Vertices: len(piece.Vertices), Faces: len(piece.Faces)}
			if piece.Parent != model.None {
				described.Depth = info.Pieces[piece.Parent].Depth + 1
			}
			info.Pieces = append(info.Pieces, described)
		}
		if n := mesh.Count(m, mesh.NotQuad); n > 0 {
			info.Notes = append(info.Notes, render.NotQuadNote(n))
		}
		return info, nil
	})
}

// Fact is one line of a [Summary].
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// List is a titled list in a [Summary].
type List struct {
	Name  string   `json:"name"`
	Items []string `json:"items"`
}

// Summary describes a file of any kind, in words.
type Summary struct {
	Path   string `json:"path"`
	Source string `json:"source"`
	Size   int64  `json:"size"`
	Kind   string `json:"kind"`
	Facts  []Fact `json:"facts"`
	Lists  []List `json:"lists"`
}

func (s *Summary) factf(name, format string, args ...any) {
	s.Facts = append(s.Facts, Fact{name, fmt.Sprintf(format, args...)})
}

func (s *Summary) list(name string, items []string) {
	if len(items) > 0 {
		s.Lists = append(s.Lists, List{name, items})
	}
}

// File summarises a file of any kind.
func File(r *render.Renderer, l vfs.Layer) (*Summary, error) {
	s := &Summary{Path: l.Path(), Source: l.Source.Name, Size: l.Size(), Facts: []Fact{}, Lists: []List{}}
	switch render.KindOf(l.Name()) {
	case render.Sprites:
		return s, s.sprites(l)
	case render.Terrain:
		return s, s.terrain(l)
	case render.Model:
		return s, s.model(l)
	case render.Sound:
		return s, s.sound(l)
	case render.Script:
		return s, s.script(l)
	case render.Colors:
		return s, s.colors(l)
	case render.Table:
		return s, s.table(r, l)
	case render.Bitmap:
		return s, s.bitmap(r, l)
	}
	return s, s.text(r.FS.Profile(), l)
}

func (s *Summary) sprites(l vfs.Layer) error {
	list, err := render.ListSprites(l)
	var items []string
	for _, q := range list.Sequences {
		items = append(items, fmt.Sprintf("%s: %s, %d x %d", q.Name, words.Count(q.Frames, "frame"), q.Width, q.Height))
	}
	s.Kind = strings.ToUpper(names.Ext(l.Name())[1:]) + " sprites"
	s.list("Sequences", items)
	s.list("Notes", list.Notes)
	return err
}

func (s *Summary) terrain(l vfs.Layer) error {
	info, err := Map(l)
	if err == nil {
		s.Kind, s.Facts = "TNT terrain", info.Facts()
		s.list("Features", info.Features)
	}
	return err
}

// Facts words the description.
func (m *MapInfo) Facts() []Fact {
	var s Summary
	s.factf("Game", "%s", m.Game)
	s.factf("Dimensions", "%d x %d pixels, %d x %d cells", m.Width, m.Height, m.CellsWide, m.CellsHigh)
	s.factf("Heights", "%d to %d, with the sea at %d", m.Lowest, m.Highest, m.SeaLevel)
	s.factf("Tiles", "%d", m.Tiles)
	s.factf("Features placed", "%d", m.FeaturesPlaced)
	return s.Facts
}

// Outline returns a line for each piece, indented by its depth.
func (m *ModelInfo) Outline() (lines []string) {
	for _, p := range m.Pieces {
		lines = append(lines, fmt.Sprintf("%s%s (%s)", strings.Repeat("  ", p.Depth), p.Name, words.Count(p.Faces, "face")))
	}
	return lines
}

func (s *Summary) model(l vfs.Layer) error {
	info, err := Model(l)
	if err == nil {
		s.Kind = "3DO model"
		s.list("Pieces", info.Outline())
		s.list("Textures", info.Textures)
		s.list("Notes", info.Notes)
	}
	return err
}

func (s *Summary) table(r *render.Renderer, l vfs.Layer) error {
	t := game.ColourTableFor(l.Name())
	entries, err := render.ReadColourTable(l)
	if err != nil {
		return err
	}
	s.Kind = t.Name + " table"
	s.factf("Rows", "%d, of 256 colours", t.Rows)
	colors, err := r.MainPalette()
	if err != nil {
		s.factf("Departures", "unknown, for want of a palette")
		return nil //nolint:nilerr // the rest of the summary stands
	}
	departures := 0
	for i, entry := range t.Make(colors) {
		if entry != entries[i] {
			departures++
		}
	}
	s.factf("Departures", "%s of %s entries are not what the game would make of the palette", humanize.Comma(int64(departures)), humanize.Comma(t.Size()))
	return nil
}

func (s *Summary) sound(l vfs.Layer) error {
	w, err := tree.Decode(l, wav.Parse)
	if err == nil {
		s.Kind = string(w.Container) + " sound"
		s.factf("Length", "%v", w.Duration.Round(time.Millisecond))
		s.factf("Samples", "%s", w.Layout())
		if why := w.Unplayable(); why != "" {
			s.factf("Not played", "%s", why)
		}
	}
	return err
}

func (s *Summary) script(l vfs.Layer) error {
	c, err := tree.Decode(l, cob.Decode)
	if err == nil {
		s.Kind = "COB script"
		s.factf("Version", "%d", c.Version)
		s.factf("Code", "%s, %s", words.Count(len(c.Code), "word"), words.Count(int64(c.Statics), "static variable"))
		var functions []string
		for _, f := range c.Functions {
			functions = append(functions, f.Name)
		}
		s.list("Scripts", functions)
		s.list("Pieces", c.Pieces)
		s.list("Sounds", c.Sounds)
	}
	return err
}

func (s *Summary) colors(l vfs.Layer) error {
	colors, err := tree.Decode(l, render.ParsePalette)
	if err == nil {
		distinct := map[color.NRGBA]bool{}
		for _, c := range colors {
			distinct[c] = true
		}
		s.Kind = "PAL palette"
		s.factf("Colours", "%d, of which %d differ", len(colors), len(distinct))
	}
	return err
}

func (s *Summary) bitmap(r *render.Renderer, l vfs.Layer) error {
	picture, err := r.Bitmap(l)
	if err != nil {
		return err
	}
	s.Kind = strings.ToUpper(names.Ext(l.Name())[1:]) + " picture"
	s.factf("Dimensions", "%d x %d pixels", picture.Image.Bounds().Dx(), picture.Image.Bounds().Dy())
	if h, err := tree.Decode(l, pcx.DecodeHeader); err == nil {
		if fault, _ := game.PictureFault(h); fault != "" {
			s.factf("In TA", "%s", fault)
		}
	}
	return nil
}

func (s *Summary) text(p *vfs.Profile, l vfs.Layer) error {
	data, err := tree.FromLayer(l).ReadRange(0, text.MaxSize)
	switch {
	case err != nil:
		return tree.Blame(l, err)
	case len(data) == 0:
		s.Kind = "empty file, which hides any lower copy"
		return nil
	case !text.Is(data):
		s.Kind = "binary file"
		return nil
	}
	s.Kind = "text"
	if l.Size() > text.MaxSize {
		return nil
	}
	s.factf("Lines", "%d", 1+bytes.Count(bytes.TrimSuffix(data, []byte("\n")), []byte("\n")))
	if !slices.Contains([]string{".tdf", ".fbi", ".ota", ".gui"}, names.Ext(l.Name())) {
		return nil
	}
	file, mistake := catalog.Parser(p)(data)
	s.Kind = "TDF text"
	if mistake != nil {
		s.factf("Syntax error", "%v", mistake)
	}
	var sections []string
	for _, section := range file.Sections {
		sections = append(sections, fmt.Sprintf("[%s] %s", section.Name, words.Count(len(section.Fields), "key")))
	}
	s.list("Sections", sections)
	return nil
}

// PaletteInfo is the result of [Palette].
type PaletteInfo struct {
	// Colors has each index's colour, as #rrggbb.
	Colors []string `json:"colors"`
}

// Palette lists a palette's colours.
func Palette(colors *pal.Palette) *PaletteInfo {
	info := new(PaletteInfo)
	for _, c := range colors {
		info.Colors = append(info.Colors, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
	}
	return info
}
