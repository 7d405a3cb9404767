package build

import (
	"bytes"
	"context"
	"image/color"
	"image/png"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/vfs"
)

// systemColors are those that Windows keeps at both ends of a palette, and so all that is known
// of the game's without the game. The entries between are transparent, so that nothing maps to them.
var systemColors = pal.Palette{
	0: {0, 0, 0, 255}, 1: {128, 0, 0, 255}, 2: {0, 128, 0, 255}, 3: {128, 128, 0, 255},
	4: {0, 0, 128, 255}, 5: {128, 0, 128, 255}, 6: {0, 128, 128, 255}, 7: {128, 128, 128, 255}, 8: {192, 220, 192, 255},
	246: {255, 251, 240, 255}, 247: {160, 160, 164, 255}, 248: {128, 128, 128, 255}, 249: {255, 0, 0, 255}, 250: {0, 255, 0, 255},
	251: {255, 255, 0, 255}, 252: {0, 0, 255, 255}, 253: {255, 0, 255, 255}, 254: {0, 255, 255, 255}, 255: {255, 255, 255, 255},
}

// tower is a base, a turret that turns on it, a barrel that lifts and recoils, and the point where shots start.
func tower(colors *pal.Palette) *model.Model {
	shade := func(c color.NRGBA) uint8 { return uint8(colors.Colors().Index(c)) }
	maroon, silver, teal, yellow := shade(systemColors[1]), shade(systemColors[247]), shade(systemColors[6]), shade(systemColors[251])
	at := func(x, y, z int32) model.Vector { return model.Vector{x * model.Unit, y * model.Unit, z * model.Unit} }

	base := sample.Box{Name: "base", Color: maroon, Low: [3]int{-14, 0, -14}, High: [3]int{14, 14, 14}, Taper: 7}.Piece()
	const underside = 5
	base.Parent, base.Selection = model.None, underside

	turret := sample.Box{Name: "turret", Color: teal, Low: [3]int{-9, 0, -9}, High: [3]int{9, 11, 11}, Taper: 2}.Piece()
	const front = 0
	turret.Offset, turret.Faces[front].Color = at(0, 14, 0), uint32(yellow)

	barrel := sample.Box{Name: "barrel", Color: silver, Low: [3]int{-2, -2, -18}, High: [3]int{2, 2, 2}}.Piece()
	barrel.Parent, barrel.Offset = 1, at(0, 6, -6)

	muzzle := model.Piece{Name: "muzzle", Parent: 2, Offset: at(0, 0, -18), Vertices: []model.Vector{{}}, Selection: model.None}
	return &model.Model{Pieces: []model.Piece{base, turret, barrel, muzzle}}
}

// art makes the model and its pictures. They are indexed, so that they build with no install too.
func (s *starter) art(ctx context.Context, install *render.Renderer) ([]safefile.Edit, error) {
	profile, file := install.FS.Profile(), names.Fold(s.Unit)
	colors := install.GamePalette(game.UnitPics.Path(profile, file))
	if colors == nil {
		colors = &systemColors
	}
	data, err := model.Encode(tower(colors))
	if err != nil {
		return nil, err
	}
	path := game.Models.Path(profile, file)
	mod := vfs.Mod{Name: "starter.ufo", Edits: []vfs.Edit{{Path: path, Data: data}}}
	v, err := loadout.Open(ctx, loadout.Spec{Profile: profile, Mods: []vfs.Mod{mod}})
	if err != nil {
		return nil, err
	}
	defer v.Close()
	l, err := v.Find(path)
	if err != nil {
		return nil, err
	}
	c := &convert.Converter{Renderer: v.Renderer}
	c.Renderer.Palette = colors
	gltf, err := c.ExportModel(ctx, l, names.WithExt(path, ".gltf"), convert.ExportOptions{})
	if err != nil {
		return nil, err
	}
	photo, err := c.Photograph(ctx, l, nil, render.DefaultView.Angle)
	if err != nil {
		return nil, err
	}
	edits := []safefile.Edit{{Path: gltf.Target, Data: gltf.Files[0].Data}}
	for _, picture := range []struct {
		path string
		side int
	}{
		{game.UnitPics.Path(profile, file), convert.PortraitSize},
		{game.Anims.Path(profile, file+game.GadgetSuffix), game.ButtonSize},
	} {
		indexed, err := c.Indexed(convert.Square(photo, picture.side), picture.path)
		if err != nil {
			return nil, err
		}
		var b bytes.Buffer
		if err := png.Encode(&b, indexed); err != nil {
			return nil, err
		}
		edits = append(edits, safefile.Edit{Path: names.WithExt(picture.path, ".png"), Data: b.Bytes()})
	}
	return edits, nil
}
