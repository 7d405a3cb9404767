package render

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/vfs"
)

// sprite is a feature in the map's palette, with its anchor at 0, 0.
type sprite struct {
	bounds  image.Rectangle
	pixels  []int16 // an index, or one of the two values below
	feature *ground.Feature
}

const (
	clearPixel  = -1
	shadowPixel = -2
)

type stamp struct {
	sprite *sprite
	at     image.Point
}

func (s stamp) draw(band *image.Paletted, darker *[256]uint8) {
	box := s.sprite.bounds.Add(s.at)
	clip := box.Intersect(band.Rect)
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		row := band.Pix[band.PixOffset(clip.Min.X, y):]
		for x, index := range s.sprite.pixels[(y-box.Min.Y)*box.Dx()+clip.Min.X-box.Min.X:][:clip.Dx()] {
			if index >= 0 {
				row[x] = uint8(index)
			} else if index == shadowPixel {
				row[x] = darker[row[x]]
			}
		}
	}
}

// placeFeatures fills in the scene's stamps, from back to front.
func (p *Renderer) placeFeatures(ctx context.Context, s *scene, schema catalog.Schema, notes *Notes) error {
	c, err := p.Catalog()
	if err != nil {
		return err
	}
	colors, nearest := s.colors.Colors(), map[color.NRGBA]uint8{}
	index := func(c color.NRGBA) uint8 {
		c.A = 0xff
		i, ok := nearest[c]
		if !ok {
			i = uint8(colors.Index(c))
			nearest[c] = i
		}
		return i
	}
	for i, c := range s.colors {
		s.darker[i] = index(color.NRGBA{R: c.R / 2, G: c.G / 2, B: c.B / 2})
	}
	sprites := map[string]*sprite{}
	corner := func(x, z int) int {
		return int(s.cells[max(0, min(z, s.Height-1))*s.Width+max(0, min(x, s.Width-1))].Height)
	}
	place := func(name string, cell image.Point, isListed bool) {
		sp := sprites[names.Fold(name)]
		if sp == nil {
			sp = p.featureSprite(ctx, c, s, name, index, notes)
			sprites[names.Fold(name)] = sp
		}
		if isListed {
			cell = sp.feature.Listed(cell)
		}
		s.stamps = append(s.stamps, stamp{sprite: sp, at: sp.feature.Drawn(cell, corner)})
	}
	for i, cell := range s.cells {
		if int(cell.Feature) < len(s.Features) {
			place(s.Features[cell.Feature], image.Pt(i%s.Width, i/s.Width), false)
		}
	}
	for _, extra := range schema.Children("features") {
		place(extra.Value("Featurename"), catalog.Position(extra), true) // in cells, unlike start positions
	}
	slices.SortStableFunc(s.stamps, func(a, b stamp) int { return a.at.Y - b.at.Y })
	return ctx.Err()
}

func (p *Renderer) featureSprite(ctx context.Context, c *catalog.Catalog, s *scene, name string, index func(color.NRGBA) uint8, notes *Notes) *sprite {
	sp := &sprite{feature: &ground.Feature{Size: image.Pt(1, 1)}}
	var body, shadow image.Image
	if d := c.Find(catalog.Feature, name); d == nil && c.Partial {
		notes.Addf("the feature %s is %s", name, catalog.Outside)
	} else if d == nil {
		notes.Addf("missing feature: %s", name)
	} else {
		sp.feature = d.Feature()
		var err error
		if body, shadow, err = p.featureArt(ctx, c, s, d, notes); err != nil {
			notes.Addf("feature %s cannot be drawn: %v", name, err)
		}
	}
	if body == nil {
		const half = tnt.CellSize * 3 / 4
		body = marker(image.Rect(-half, -half, half, half), half)
	}
	sp.bounds = body.Bounds()
	if shadow != nil {
		sp.bounds = sp.bounds.Union(shadow.Bounds())
	}
	for y := sp.bounds.Min.Y; y < sp.bounds.Max.Y; y++ {
		for x := sp.bounds.Min.X; x < sp.bounds.Max.X; x++ {
			pixel := int16(clearPixel)
			if shadow != nil && shadow.At(x, y).(color.NRGBA).A != 0 {
				pixel = shadowPixel
			}
			if c := color.NRGBAModel.Convert(body.At(x, y)).(color.NRGBA); c.A != 0 {
				pixel = int16(index(c))
			}
			sp.pixels = append(sp.pixels, pixel)
		}
	}
	return sp
}

// featureReach is the farthest from its anchor that a feature is drawn.
const featureReach = 1024

func (p *Renderer) featureArt(ctx context.Context, c *catalog.Catalog, s *scene, d *catalog.Def, notes *Notes) (body, shadow image.Image, err error) {
	reach := image.Rect(-featureReach, -featureReach, featureReach, featureReach)
	for _, ref := range c.Needs(d.Node()) {
		isShadow := names.Equal(ref.Key, "seqnameshad")
		switch {
		case !isShadow && ref.To.Kind != catalog.Model && ref.To.Kind != catalog.Animation && !names.Equal(ref.Key, "seqname"):
		case !ref.To.Usable() && !isShadow:
			return nil, nil, fmt.Errorf("the %s %s is %s", ref.To.Kind, ref.To.Name, c.Absence(ref.To, "missing"))
		case ref.To.Kind == catalog.Model:
			img, err := p.inPlay(ctx, ref.To.File, 0, notes)
			if err != nil {
				return nil, nil, err
			}
			return img, nil, nil
		case ref.To.Kind == catalog.Sequence && ref.To.Usable():
			a, err := p.animation(ref.To.File, ref.To.Name, 1, s.colors)
			switch {
			case err != nil:
				return body, nil, err
			case isShadow:
				shadow = a.Frames[0].SubImage(reach)
			default:
				body = a.Frames[0].SubImage(reach)
			}
		}
	}
	if body == nil {
		err = ErrNoPortrait
	}
	return body, shadow, err
}

// FeatureArt draws a feature over its shadow as the game shows it, with its anchor at 0, 0.
func (p *Renderer) FeatureArt(ctx context.Context, d *catalog.Def) (*image.RGBA, error) {
	c, err := p.Catalog()
	if err != nil {
		return nil, err
	}
	body, shadow, err := p.featureArt(ctx, c, new(scene), d, new(Notes))
	if body == nil {
		return nil, err
	}
	bounds := body.Bounds()
	if shadow != nil {
		bounds = bounds.Union(shadow.Bounds())
	}
	img := image.NewRGBA(bounds)
	if shadow != nil {
		draw.DrawMask(img, bounds, image.NewUniform(color.NRGBA{A: 0x80}), image.Point{}, shadow, bounds.Min, draw.Src)
	}
	draw.Draw(img, bounds, body, bounds.Min, draw.Over)
	return img, nil
}

// inPlay draws a model at the game's scale and from its camera, with its origin at 0, 0. At 0 degrees it faces south.
func (p *Renderer) inPlay(ctx context.Context, file vfs.Layer, degrees int, notes *Notes) (*image.RGBA, error) {
	faces, err := polygons(file, nil, notes)
	if err != nil {
		return nil, err
	}
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	camera := func(v mesh.Vector) mesh.Vector {
		return gameCamera(mesh.Vector{v[0]*cos - v[2]*sin, v[1], v[0]*sin + v[2]*cos})
	}
	var bounds image.Rectangle
	for _, f := range faces {
		for _, v := range f.Corners {
			v = camera(v)
			bounds = bounds.Union(image.Rect(int(v[0])-1, int(v[1])-1, int(v[0])+1, int(v[1])+1))
		}
	}
	return p.rasterize(ctx, file, faces, bounds.Intersect(image.Rect(-featureReach, -featureReach, featureReach, featureReach)), camera, notes)
}

// UnitArt draws a unit at rest as a mission places it at an Angle, with its position at 0, 0.
func (p *Renderer) UnitArt(ctx context.Context, d *catalog.Def, degrees int) (*image.RGBA, error) {
	c, err := p.Catalog()
	if err != nil {
		return nil, err
	}
	model := c.FileFor(catalog.Model, game.Models, d.Model())
	if !model.Usable() {
		return nil, fmt.Errorf("the model %s is %s", model.Name, c.Absence(model, "missing"))
	}
	return p.inPlay(ctx, model.File, degrees-game.FacingSouth, new(Notes))
}
