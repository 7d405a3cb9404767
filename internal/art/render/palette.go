package render

import (
	"fmt"
	"image/color"
	"path"
	"strings"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// ParsePalette reads a .pal file or a PCX's palette. Kingdoms has PCX files named .pal.
func ParsePalette(data []byte) (*pal.Palette, error) {
	if len(data) > pal.FileSize || len(data) > 0 && len(data) < pal.FileSize && data[0] == 0x0a {
		return pcx.DecodePalette(data)
	}
	return pal.Decode(data)
}

// LoadPalette reads the palette of a file on disk.
func LoadPalette(name string) (*pal.Palette, error) {
	data, err := tree.ReadFile(name, name)
	if err != nil {
		return nil, err
	}
	colors, err := ParseAnyPalette(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return colors, nil
}

func (p *Renderer) paletteAt(stem string) *pal.Palette {
	for _, ext := range []string{".pal", ".pcx"} {
		if l, ok := p.FS.Winner(stem + ext); ok {
			if colors, err := tree.Decode(l, ParsePalette); err == nil {
				return colors
			}
		}
	}
	return nil
}

// Grey returns the palette that shows each index as a shade.
func Grey() *pal.Palette {
	var p pal.Palette
	for i := range p {
		p[i] = color.NRGBA{uint8(i), uint8(i), uint8(i), 0xff}
	}
	return &p
}

// PaletteFor finds the colours that l is drawn with, guessing if the install does not say.
func (p *Renderer) PaletteFor(l vfs.Layer, notes *Notes) *pal.Palette {
	colors := p.statedPalette(l.Path(), p.kingdomOf(l))
	if colors == nil {
		colors = p.sourcePalettes.Get(l.Source, func() *pal.Palette { return p.paletteInSource(l.Source) })
	}
	if colors == nil {
		notes.Addf("no palette was found, so colours are shown as grey; %s", hint.NamePalette)
		return Grey()
	}
	return p.withClearIndex(l.Path(), colors)
}

// GamePalette returns the colours that the game would draw a file at name with, or nil if they are not known.
func (p *Renderer) GamePalette(name string) *pal.Palette {
	colors := p.statedPalette(name, "")
	if colors == nil {
		return nil
	}
	return p.withClearIndex(name, colors)
}

// MainPalette returns the palette of TA, or Kingdoms' most used.
func (p *Renderer) MainPalette() (*pal.Palette, error) {
	colors := p.GamePalette("palette")
	if colors == nil {
		return nil, fmt.Errorf("no palette was found; name its file, or %s", hint.NameInstall)
	}
	return colors, nil
}

func (p *Renderer) statedPalette(name, kingdom string) *pal.Palette {
	if p.Palette != nil {
		return p.Palette
	}
	stems := []string{"palettes/palette"}
	if p.FS.Profile().Engine == vfs.Kingdoms {
		stems = p.kingdomsPalettes(name, kingdom)
	}
	for _, stem := range stems {
		if colors := p.paletteAt(stem); colors != nil {
			return colors
		}
	}
	return nil
}

// withClearIndex applies Kingdoms' rule that one index of a texture is clear, whatever a frame's key says.
func (p *Renderer) withClearIndex(name string, colors *pal.Palette) *pal.Palette {
	const transparent = 5
	if p.FS.Profile().Engine != vfs.Kingdoms || !names.Equal(path.Dir(name), game.Textures.Stock()) {
		return colors
	}
	colors = new(*colors)
	colors[transparent] = color.NRGBA{}
	return colors
}

// kingdomOf returns the side whose colours a Kingdoms terrain has, or "".
func (p *Renderer) kingdomOf(l vfs.Layer) string {
	if p.Palette != nil || p.FS.Profile().Engine != vfs.Kingdoms || KindOf(l.Name()) != Terrain {
		return ""
	}
	c, err := p.Catalog()
	if err != nil {
		return ""
	}
	if ota := c.Beside(l, "", ".ota"); ota.Usable() {
		return c.MapIn(ota.File).Section.Value("kingdom")
	}
	return ""
}

// kingdomsPalettes lists where the palette of a file may be. Each side has its own.
func (p *Renderer) kingdomsPalettes(name, kingdom string) []string {
	stem := names.Fold(names.Stem(path.Base(name)))
	stems := []string{names.WithExt(name, ""), "palettes/" + stem}
	if kingdom != "" {
		stems = append(stems, "palettes/"+kingdom)
	}
	c, err := p.Catalog()
	if err != nil {
		return stems
	}
	if sides := c.GameData(game.SideData); sides != nil {
		for _, side := range sides.Text.Sections {
			if prefix := side.Value("nameprefix"); prefix == "" || !names.HasPrefix(stem, prefix) {
				continue
			}
			if KindOf(name) == Model || names.Equal(path.Dir(name), game.Textures.Stock()) {
				stems = append(stems, "palettes/"+names.Stem(side.Value("palette")))
			}
			stems = append(stems, "palettes/"+side.Value("name")+"_features", "palettes/"+side.Value("name"))
		}
	}
	return append(stems, "palettes/aramon")
}

// paletteInSource takes the palette of a PCX in the same archive, and unit
// pictures first: the game draws those with its own palette, so they carry it.
func (p *Renderer) paletteInSource(s *vfs.Source) *pal.Palette {
	var unitPictures, others []vfs.Layer
	for _, winner := range p.FS.List(".", true) {
		if names.Ext(winner.Name()) != ".pcx" {
			continue
		}
		for _, l := range p.FS.Layers(winner.Path()) {
			switch {
			case l.Source != s:
			case strings.Contains(names.Fold(path.Dir(l.Path())), "unitpic"):
				unitPictures = append(unitPictures, l)
			default:
				others = append(others, l)
			}
		}
	}
	if colors := commonPalette(unitPictures); colors != nil {
		return colors
	}
	return commonPalette(others)
}

// commonPalette takes a vote among the first few pictures, as paint programs sometimes reorder a palette.
func commonPalette(pictures []vfs.Layer) (best *pal.Palette) {
	const voters = 9
	votes := map[pal.Palette]int{}
	for _, l := range pictures[:min(voters, len(pictures))] {
		if colors, err := tree.Decode(l, pcx.DecodePalette); err == nil {
			votes[*colors]++
			if best == nil || votes[*colors] > votes[*best] {
				best = colors
			}
		}
	}
	return best
}
