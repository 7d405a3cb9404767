package render

import (
	"context"
	"image"
	"image/color"
	"image/draw"

	"github.com/hapi/hapi/internal/game/catalog"
)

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
