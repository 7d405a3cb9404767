package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/draw"

	"github.com/hapi/hapi/internal/asset"
	"github.com/hapi/hapi/internal/asset/model"
	"github.com/hapi/hapi/internal/asset/pal"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/vfs"
)

// View says how a model is drawn.
type View struct {
	// Angle turns the model, in degrees; at 0 it faces the viewer.
	Angle float64
	// Size is the picture's side in pixels.
	Size int
}

// DefaultView shows a model from the front and one side.
var DefaultView = View{Angle: 35, Size: 512}

// oversampling smooths the edges.
const oversampling = 2

func (p *Renderer) faces(l vfs.Layer) ([]model.Face, error) {
	return Decode(l, func(data []byte) ([]model.Face, error) {
		m, err := model.Parse(data)
		if err != nil {
			return nil, err
		}
		const most = 100_000
		faces, err := m.Faces()
		if len(faces) > most {
			return nil, errors.New("more than the limit of 100,000 faces")
		}
		return faces, err
	})
}

// Render draws a model. Its size in the picture is the same from every angle.
func (p *Renderer) Render(ctx context.Context, l vfs.Layer, view View) (*Picture, error) {
	const largest = 4096
	if view.Size < 1 || view.Size > largest || math.IsNaN(view.Angle) || math.IsInf(view.Angle, 0) {
		return nil, fmt.Errorf("the size must be from 1 to %d pixels, and the angle a number", largest)
	}
	faces, err := p.faces(l)
	if err != nil {
		return nil, err
	}
	picture := new(Picture)
	if len(faces) == 0 {
		picture.Notes.addf("the model has no faces to draw")
	}
	side := oversampling * view.Size
	img, err := p.rasterize(ctx, l, faces, image.Rect(0, 0, side, side), fitCamera(faces, view.Angle, float64(side)), &picture.Notes)
	if err != nil {
		return nil, err
	}
	small := image.NewRGBA(image.Rect(0, 0, view.Size, view.Size))
	draw.ApproxBiLinear.Scale(small, small.Rect, img, img.Rect, draw.Src, nil)
	picture.Image = small
	return picture, nil
}

// A camera gives a point's x and y in the picture, and how near it is.
type camera func(model.Vector) model.Vector

// gameCamera is the game's own view, with the model's origin at 0, 0.
func gameCamera(v model.Vector) model.Vector {
	return model.Vector{v[0], -v[2] - v[1]/2, v[1] - v[2]/2}
}

func fitCamera(faces []model.Face, degrees, side float64) camera {
	const pitch = 30 * math.Pi / 180
	low, high := model.Vector{math.Inf(1), math.Inf(1), math.Inf(1)}, model.Vector{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	each := func(visit func(model.Vector)) {
		for _, f := range faces {
			for _, v := range f.Corners {
				visit(v)
			}
		}
	}
	each(func(v model.Vector) {
		for i := range v {
			low[i], high[i] = min(low[i], v[i]), max(high[i], v[i])
		}
	})
	toCentre := model.Vector{-(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -(low[2] + high[2]) / 2}
	sinPitch, cosPitch := math.Sincos(pitch)
	reach := 1e-3 // the farthest that any point gets from the picture's centre, at any angle
	each(func(v model.Vector) {
		v = v.Add(toCentre)
		radius := math.Hypot(v[0], v[2])
		reach = max(reach, radius, math.Abs(v[1])*cosPitch+radius*sinPitch)
	})
	scale := 0.48 * side / reach
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return func(v model.Vector) model.Vector {
		v = v.Add(toCentre)
		// A model's nose points along -z and its right arm along -x: the axes are left-handed.
		x, z := v[0]*cos+v[2]*sin, v[0]*sin-v[2]*cos
		return model.Vector{side/2 + scale*x, side/2 + scale*(z*sinPitch-v[1]*cosPitch), scale * (z*cosPitch + v[1]*sinPitch)}
	}
}

// marker stands in for a missing texture or feature.
func marker(bounds image.Rectangle, square int) *image.NRGBA {
	img := image.NewNRGBA(bounds)
	for i := range bounds.Dx() * bounds.Dy() {
		x, y := i%bounds.Dx(), i/bounds.Dx()
		on := uint8(0xff * ((x/square + y/square + 1) % 2))
		img.SetNRGBA(bounds.Min.X+x, bounds.Min.Y+y, color.NRGBA{on, 0x20, on, 0xff})
	}
	return img
}

func (p *Renderer) texture(c *catalog.Catalog, name string, notes *Notes) *image.NRGBA {
	type loaded struct {
		a   *Animation
		err error
	}
	if n := c.Texture(name); !n.Found() {
		notes.addf("missing texture: %s", name)
	} else {
		cached, ok := p.textures.Load(n)
		if !ok {
			a, err := p.animation(n.File, n.Name, 1, nil)
			// Only what is as small as a real texture is worth keeping.
			if cached = (loaded{a, err}); err != nil || a.Bounds.Dx()*a.Bounds.Dy() <= 128*128 {
				p.textures.Store(n, cached)
			}
		}
		t := cached.(loaded)
		if t.err == nil && !t.a.Frames[0].Rect.Empty() {
			for _, note := range t.a.Notes {
				notes.addf("%s", note)
			}
			return t.a.Frames[0]
		}
		notes.addf("unreadable texture: %s: %v", name, cmp.Or(t.err, asset.ErrEmpty))
	}
	return marker(image.Rect(0, 0, 2, 2), 1)
}

func (p *Renderer) rasterize(ctx context.Context, l vfs.Layer, faces []model.Face, bounds image.Rectangle, view camera, notes *Notes) (*image.RGBA, error) {
	c, err := p.Catalog()
	if err != nil {
		return nil, err
	}
	canvas, textures := newCanvas(bounds), map[string]*image.NRGBA{}
	colors := sync.OnceValue(func() *pal.Palette { return p.paletteFor(l, notes) })
	for _, f := range faces {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		skin := textures[f.Texture]
		if f.Texture == "" {
			skin = image.NewNRGBA(image.Rect(0, 0, 1, 1))
			skin.SetNRGBA(0, 0, colors()[f.Color])
		} else if skin == nil {
			skin = p.texture(c, f.Texture, notes)
			textures[f.Texture] = skin
		}
		corners := make([]model.Vector, len(f.Corners))
		for i, v := range f.Corners {
			corners[i] = view(v)
		}
		canvas.polygon(corners, skin)
	}
	return canvas.img, nil
}
