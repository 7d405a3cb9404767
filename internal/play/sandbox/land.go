package sandbox

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/maps/desk"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/store/filememo"
)

// land is a field's ground.
type land struct {
	terrain *sim.Terrain
	// picture and painter are nil for open ground.
	picture *mapedit.Map
	painter *mapedit.Painter
	// file is the terrain that picture was read from, or else it is that revision of the editor's open map.
	open     *desk.Session
	file     filememo.ID
	revision int64
}

// OnMap reports whether the scene or its duel names a map. Otherwise it is on open ground.
func (s *Scene) OnMap() bool {
	if s.Duel != nil {
		return s.Duel.Options.Map != ""
	}
	return s.Map != ""
}

// edited returns the editor's copy of the map, if it has one. A duel is always on the install's.
func (f *field) edited(in Install) *desk.Session {
	if in.Desk == nil || f.scene.Duel != nil {
		return nil
	}
	return in.Desk.Opened(f.scene.Map)
}

func (f *field) mapEdited(in Install) bool {
	open := f.edited(in)
	return open != nil && (open != f.land.open || open.Revision() != f.land.revision)
}

// loadLand leaves the land as it was if it fails.
func (f *field) loadLand(in Install) (err error) {
	l := land{}
	library := f.session.library
	maps, err := mapedit.NewLibrary(in.View.Renderer)
	if err != nil {
		return err
	}
	l.open = f.edited(in)
	switch {
	case l.open != nil:
		l.picture, l.revision = l.open.Snapshot()
		l.terrain = library.NewTerrain(f.scene.Map, l.picture.Cells(), l.picture.Header())
	case f.scene.Duel != nil:
		fight, err := f.fight()
		if err != nil {
			return err
		}
		l.terrain = fight.Terrain(f.scene.Duel.Run)
	case f.scene.Map != "":
		l.terrain, err = library.Map(f.scene.Map)
	default:
		l.terrain, err = openGround(f.scene.Ground)
	}
	if err != nil {
		return err
	}
	if l.picture == nil && f.scene.OnMap() {
		if err := l.readPicture(maps, f.land); err != nil {
			return err
		}
	}
	if l.picture != nil {
		l.painter = maps.Painter(l.picture)
	}
	f.land = l
	return nil
}

func (l *land) readPicture(maps *mapedit.Library, old land) error {
	file, err := maps.Find(l.terrain.Name)
	if err != nil {
		return err
	}
	l.file = filememo.Identify(file)
	if l.file == old.file {
		l.picture = old.picture
		return nil
	}
	l.picture, err = maps.Read(file)
	return err
}

func openGround(kind string) (*sim.Terrain, error) {
	size := image.Pt(256, 256)
	switch kind {
	case "", "land":
		return sim.Open(size, false, false), nil
	case "water":
		return sim.Open(size, true, true), nil
	case "shore":
		return sim.Open(size, false, true), nil
	}
	return nil, fmt.Errorf("there is no ground called %q; use land, water or shore", kind)
}

// PatchSide is that of a piece of a field's picture, in its own pixels.
const PatchSide = 512

// Patch returns a piece of the field's picture as rows of RGBA. Each level halves the size of the one before.
func (s *Session) Patch(level, column, row int) ([]byte, error) {
	if s.field == nil || level < 0 || level > mapedit.MaxLevel || min(column, row) < 0 || max(column, row) >= 1<<10 {
		return nil, errors.New("there is no such piece of the ground")
	}
	l := s.field.land
	img := image.NewRGBA(image.Rect(0, 0, PatchSide, PatchSide))
	corner := image.Pt(column, row).Mul(PatchSide << level)
	if l.picture == nil {
		paintOpenGround(img, l.terrain, corner, level)
		return img.Pix, nil
	}
	area := image.Rectangle{Min: corner, Max: corner.Add(img.Rect.Max.Mul(1 << level))}
	squares := image.Rectangle{Min: area.Min.Div(tnt.TileSize), Max: area.Max.Div(tnt.TileSize)}.Intersect(l.picture.SquareBounds())
	if !squares.Empty() {
		draw.Draw(img, img.Rect, l.painter.Paint(l.picture, squares, level), image.Point{}, draw.Src)
	}
	return img.Pix, nil
}

// paintOpenGround draws land and water in squares of four cells. Their heights change only from west to east.
func paintOpenGround(img *image.RGBA, t *sim.Terrain, corner image.Point, level int) {
	const square = 4 * tnt.CellSize
	size := t.Ground.Bounds().Size().Mul(tnt.CellSize)
	for x := range PatchSide {
		east := corner.X + x<<level
		shade := color.RGBA{R: 104, G: 124, B: 84, A: 255}
		if depth := t.Ground.SeaLevel - t.Ground.Corner(east/tnt.CellSize, 0); depth > 0 {
			shade = color.RGBA{R: 44, G: uint8(124 - depth/3), B: 150, A: 255}
		}
		darker := color.RGBA{R: shade.R - 5, G: shade.G - 5, B: shade.B - 5, A: 255}
		for y := range PatchSide {
			switch south := corner.Y + y<<level; {
			case east >= size.X || south >= size.Y:
			case (east/square+south/square)%2 == 0:
				img.SetRGBA(x, y, shade)
			default:
				img.SetRGBA(x, y, darker)
			}
		}
	}
}
