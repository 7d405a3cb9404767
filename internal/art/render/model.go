package render

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/draw"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// View says how a model is drawn.
type View struct {
	// Angle turns the model, in degrees; at 0 it faces the viewer.
	Angle float64
	// Size is the picture's side in pixels.
	Size int
	// Poses has one for each piece, or is nil for a model at rest.
	Poses []mesh.Pose
}

// DefaultView shows a model from the front and one side.
var DefaultView = View{Angle: 35, Size: 512}

// oversampling smooths the edges; see [halve].
const oversampling = 2

func polygons(l vfs.Layer, poses []mesh.Pose, notes *Notes) ([]mesh.Polygon, error) {
	return tree.Decode(l, func(data []byte) ([]mesh.Polygon, error) {
		m, err := model.Decode(data)
		if err != nil {
			return nil, err
		}
		if n := mesh.Count(m, mesh.NotQuad); n > 0 {
			notes.Addf("%s: %s", l.Name(), NotQuadNote(n))
		}
		return mesh.Polygons(m, poses)
	})
}

// NotQuadNote words how many faces of a model are [mesh.NotQuad].
func NotQuadNote(n int) string {
	return fmt.Sprintf("the game does not draw %s: it puts a texture only on four corners", words.Count(n, "textured face"))
}

// Render draws a model. Its size in the picture is the same from every angle.
func (p *Renderer) Render(ctx context.Context, l vfs.Layer, view View) (*Picture, error) {
	const largest = 4096
	if view.Size < 1 || view.Size > largest || math.IsNaN(view.Angle) || math.IsInf(view.Angle, 0) {
		return nil, fmt.Errorf("the size must be from 1 to %d pixels, and the angle a number", largest)
	}
	picture := new(Picture)
	faces, err := polygons(l, view.Poses, &picture.Notes)
	if err != nil {
		return nil, err
	}
	if len(faces) == 0 {
		picture.Notes.Addf("the model has no faces to draw")
	}
	side := oversampling * view.Size
	img, err := p.rasterize(ctx, l, faces, image.Rect(0, 0, side, side), fitCamera(faces, view.Angle, float64(side)), &picture.Notes)
	if err != nil {
		return nil, err
	}
	picture.Image = halve(img)
	return picture, nil
}

// meanOfEvenBytes takes two pairs of pixels, and works out the first and third channel of their mean at once.
func meanOfEvenBytes(a, b uint64) uint32 {
	const even, half = 0x00ff00ff00ff00ff, 0x00020002
	columns := a&even + b&even
	return uint32((columns + columns>>32 + half) >> 2 & even)
}

// halve undoes the oversampling, with the mean of each four pixels. A general scaler takes longer than the drawing.
func halve(img *image.RGBA) *image.RGBA {
	small, le := image.NewRGBA(image.Rectangle{Max: img.Rect.Size().Div(2)}), binary.LittleEndian
	for y := range small.Rect.Dy() {
		upper, lower, out := img.Pix[2*y*img.Stride:], img.Pix[(2*y+1)*img.Stride:], small.Pix[y*small.Stride:]
		for x := range small.Rect.Dx() {
			if a, b := le.Uint64(upper[8*x:]), le.Uint64(lower[8*x:]); a|b != 0 {
				le.PutUint32(out[4*x:], meanOfEvenBytes(a, b)|meanOfEvenBytes(a>>8, b>>8)<<8)
			}
		}
	}
	return small
}

// A camera gives a point's x and y in the picture, and how near it is.
type camera func(mesh.Vector) mesh.Vector

// gameCamera is the game's own view, with the model's origin at 0, 0.
func gameCamera(v mesh.Vector) mesh.Vector {
	return mesh.Vector{v[0], -v[2] - v[1]/2, v[1] - v[2]/2}
}

func fitCamera(faces []mesh.Polygon, degrees, side float64) camera {
	const pitch = 30 * math.Pi / 180
	low, high := mesh.Vector{math.Inf(1), math.Inf(1), math.Inf(1)}, mesh.Vector{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	each := func(visit func(mesh.Vector)) {
		for _, f := range faces {
			for _, v := range f.Corners {
				visit(v)
			}
		}
	}
	each(func(v mesh.Vector) {
		for i := range v {
			low[i], high[i] = min(low[i], v[i]), max(high[i], v[i])
		}
	})
	toCentre := mesh.Vector{-(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -(low[2] + high[2]) / 2}
	sinPitch, cosPitch := math.Sincos(pitch)
	reach := 1e-3 // the farthest that any point gets from the picture's centre, at any angle
	each(func(v mesh.Vector) {
		v = v.Add(toCentre)
		radius := math.Hypot(v[0], v[2])
		reach = max(reach, radius, math.Abs(v[1])*cosPitch+radius*sinPitch)
	})
	scale := 0.48 * side / reach
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return func(v mesh.Vector) mesh.Vector {
		v = v.Add(toCentre)
		// A model's nose points along -z and its right arm along -x: the axes are left-handed.
		x, z := v[0]*cos+v[2]*sin, v[0]*sin-v[2]*cos
		return mesh.Vector{side/2 + scale*x, side/2 + scale*(z*sinPitch-v[1]*cosPitch), scale * (z*cosPitch + v[1]*sinPitch)}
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

// Texture returns the first frame of a texture, or adds a note and returns false.
func (p *Renderer) Texture(c *catalog.Catalog, name string, notes *Notes) (*image.NRGBA, bool) {
	type loaded struct {
		a   *Animation
		err error
	}
	if n := c.Texture(name); c.Unknown(n) {
		notes.Addf("the texture %s is %s", name, catalog.Outside)
	} else if !n.Found() {
		notes.Addf("missing texture: %s", name)
	} else {
		cached, ok := p.textures.Load(n)
		if !ok {
			a, err := p.animation(n.File, n.Name, 1, nil)
			cached = loaded{a, err}
			// Only what is as small as a real texture is worth keeping.
			if err != nil || a.Bounds.Dx()*a.Bounds.Dy() <= 128*128 {
				p.textures.Store(n, cached)
			}
		}
		t := cached.(loaded)
		if t.err == nil && !t.a.Frames[0].Rect.Empty() {
			for _, note := range t.a.Notes {
				notes.Addf("%s", note)
			}
			return t.a.Frames[0], true
		}
		notes.Addf("unreadable texture: %s: %v", name, cmp.Or(t.err, asset.ErrEmpty))
	}
	return nil, false
}

// drawingBudget is how many pixels a drawing may test, beyond what its size earns it: about a third of a second's work.
const drawingBudget = 40e6

func (p *Renderer) rasterize(ctx context.Context, l vfs.Layer, faces []mesh.Polygon, bounds image.Rectangle, view camera, notes *Notes) (*image.RGBA, error) {
	c, err := p.Catalog()
	if err != nil {
		return nil, err
	}
	projected, work := make([][]mesh.Vector, len(faces)), 0.0
	for i, f := range faces {
		for _, v := range f.Corners {
			projected[i] = append(projected[i], view(v))
		}
		work += cost(projected[i], bounds)
	}
	const layersEarned = 24
	coarseness := 1
	for budget := drawingBudget + layersEarned*float64(bounds.Dx()*bounds.Dy()); work > budget && coarseness < max(bounds.Dx(), bounds.Dy()); {
		coarseness *= 2
		work = 0
		for _, corners := range projected {
			for i := range corners {
				corners[i] = corners[i].Scale(0.5)
			}
			work += cost(corners, coarser(bounds, coarseness))
		}
	}
	canvas, textures := newCanvas(coarser(bounds, coarseness)), map[string]*image.NRGBA{}
	colors := sync.OnceValue(func() *pal.Palette { return p.PaletteFor(l, notes) })
	skins := make([]*image.NRGBA, len(faces))
	for i, f := range faces {
		skin := textures[f.Texture]
		if f.Texture == "" {
			skin = image.NewNRGBA(image.Rect(0, 0, 1, 1))
			skin.SetNRGBA(0, 0, colors()[f.Color])
		} else if skin == nil {
			var ok bool
			if skin, ok = p.Texture(c, f.Texture, notes); !ok {
				skin = marker(image.Rect(0, 0, 2, 2), 1)
			}
			textures[f.Texture] = skin
		}
		skins[i] = skin
	}
	// A later face covers an earlier one in the same plane; going backwards spares shading the hidden one.
	for i, corners := range slices.Backward(projected) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		canvas.polygon(corners, skins[i])
	}
	if coarseness == 1 {
		return canvas.img, nil
	}
	if coarseness > oversampling {
		notes.Addf("so many faces overlap that the model is drawn in less detail")
	}
	img := image.NewRGBA(bounds)
	draw.ApproxBiLinear.Scale(img, bounds, canvas.img, canvas.img.Rect, draw.Src, nil)
	return img, nil
}

func coarser(bounds image.Rectangle, by int) image.Rectangle {
	small := bounds.Min.Div(by)
	return image.Rectangle{Min: small, Max: small.Add(bounds.Size().Add(image.Pt(by-1, by-1)).Div(by))}
}
