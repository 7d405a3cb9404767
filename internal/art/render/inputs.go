package render

import (
	"path"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/vfs"
)

// Inputs returns, for each kind of file, the other files that its pictures may
// draw on. It errs towards too many.
func Inputs(f *vfs.FS) map[Kind][]vfs.Layer {
	// Only TA has one palette in one place; otherwise any picture may lend its own.
	_, hasPalette := f.Winner("palettes/palette.pal")
	onePalette := hasPalette && f.Profile().Engine == vfs.TotalAnnihilation
	var palettes, textures, scenery []vfs.Layer
	for _, l := range f.List(".", true) {
		kind, ext := KindOf(l.Name()), names.Ext(l.Name())
		switch {
		case kind == Colors, !onePalette && (kind == Bitmap || ext == ".tdf" || ext == ".ota"):
			palettes = append(palettes, l)
		case kind == Sprites && names.Equal(path.Dir(l.Path()), game.Textures.Stock()):
			textures = append(textures, l)
		case kind == Sprites, kind == Model, ext == ".ota", names.HasPrefix(l.Path(), game.Features.Stock()+"/"):
			scenery = append(scenery, l)
		}
	}
	return map[Kind][]vfs.Layer{
		Sprites: palettes,
		Model:   slices.Concat(palettes, textures),
		Terrain: slices.Concat(palettes, textures, scenery),
	}
}
