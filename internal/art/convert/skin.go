package convert

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game/mesh"
)

// surface is what has been made of a material.
type surface struct {
	scene.Material
	// paint has no texture's name unless the game already has the whole image under one.
	paint paint
	image *picture
}

// picture is a material's image. Any number of materials may share one, so none of them goes over its pixels again.
type picture struct {
	*image.NRGBA
	opaque, shared bool
}

// copySuffix is what Blender adds to a name that is taken.
var copySuffix = memo.Regexp(`\.[0-9]{3}$`)

func nameOf(m scene.Material) string { return copySuffix().ReplaceAllString(m.Name, "") }

// skin turns materials into the game's colours and textures.
type skin struct {
	converter *Converter
	mapper    mapper
	// prefix starts the name of each new texture.
	prefix   string
	textures gaf.File
	// kept returns the textures that the new ones join, and taken holds their folded names once there is a new one.
	kept  func() ([]gaf.Sequence, error)
	taken map[string]bool
	// number is the next to try in a name.
	number int

	// images holds each decoded picture, which materials may share.
	images      map[*byte]*picture
	imagePixels int64
	// byPlace and byPixels name the textures that have been cut.
	byPlace   map[place]string
	byPixels  map[string]string
	cutPixels int
}

// place is a quad in a material's image, clockwise from what becomes the top left.
type place struct {
	surface *surface
	corners [4][2]float64
}

func (s *skin) surfaceOf(m scene.Material) (*surface, error) {
	out := &surface{Material: m}
	name := nameOf(m)
	var err error
	switch {
	case len(m.Image) > 0:
		out.image, err = s.decode(m.Image)
		if err == nil {
			out.paint.look = mesh.Textured
			out.paint.texture, err = s.knownTexture(name, out)
		}
	case names.Equal(name, selectionMaterial):
		out.paint.look = mesh.Selection
	case name != "" && colorOf(m.Color) == colorOf(missingColor) && !colorName().MatchString(name):
		out.paint = paint{look: mesh.Textured, texture: name}
	default:
		out.paint.look = mesh.Colored
		out.paint.color, err = s.colorIndex(name, m.Color)
	}
	if err != nil {
		return nil, fmt.Errorf("material %q: %w", m.Name, err)
	}
	return out, nil
}

func (s *skin) decode(data []byte) (*picture, error) {
	if known := s.images[&data[0]]; known != nil {
		known.shared = true
		return known, nil
	}
	// Blender maps a photo as it is stored, whatever its EXIF says.
	img, err := readAsStored(data)
	if err != nil {
		return nil, err
	}
	s.imagePixels += int64(img.Bounds().Dx()) * int64(img.Bounds().Dy())
	if err := asset.CheckSize(s.imagePixels, 1, asset.MaxPixels); err != nil {
		return nil, errors.New("the model's images together are past the limit of 16 million pixels")
	}
	pixels := toNRGBA(img)
	s.images[&data[0]] = &picture{NRGBA: pixels, opaque: pixels.Opaque()}
	return s.images[&data[0]], nil
}

// isOwn reports whether a texture's name is of the kind that this import gives. One from an earlier import may be about to go.
func (s *skin) isOwn(name string) bool {
	return names.HasPrefix(name, s.prefix) && strings.Trim(name[len(s.prefix):], "0123456789") == ""
}

// knownTexture returns name if the image is the game's texture of that name, unchanged.
func (s *skin) knownTexture(name string, surface *surface) (string, error) {
	if s.isOwn(name) || colorOf(surface.Color) != colorOf(scene.White) {
		return "", nil
	}
	if surface.Mark != "" && !surface.image.shared && surface.Mark == markOf(name, surface.Image) {
		return name, nil
	}
	defs, err := s.converter.Renderer.Catalog()
	if err != nil {
		return "", err
	}
	theirs, ok := s.converter.Renderer.Texture(defs, name, new(render.Notes))
	if ok && theirs.Rect.Size() == surface.image.Rect.Size() && bytes.Equal(theirs.Pix, surface.image.Pix) {
		return name, nil
	}
	return "", nil
}

var colorName = memo.Regexp(`^color_([0-9]{1,3})$`)

// colorIndex takes the index that a material's name gives, unless its colour has since been changed.
func (s *skin) colorIndex(name string, levels [4]float64) (uint8, error) {
	c := colorOf(levels)
	// The first release wrote sRGB levels into an OBJ's materials, where linear ones belong.
	asWritten := colorOf([4]float64{scene.ToLinear(levels[0]), scene.ToLinear(levels[1]), scene.ToLinear(levels[2])})
	is := func(entry color.NRGBA) bool { return sameRGB(c, entry) || sameRGB(asWritten, entry) }
	var index uint8
	if _, err := fmt.Sscanf(name, colorMaterial, &index); err == nil && colorName().MatchString(name) {
		if s.mapper.matcher == nil || is(s.mapper.matcher.colors[index]) || is(render.Grey()[index]) {
			return index, nil
		}
	}
	if s.mapper.matcher == nil {
		return 0, errNoPalette
	}
	return s.mapper.matcher.index(c), nil
}

// cut returns the name of a texture that shows a place whole.
func (s *skin) cut(p place) (string, error) {
	if name, ok := s.byPlace[p]; ok {
		return name, nil
	}
	picture := p.sample(s.mapper.key() != render.UsualKey)
	s.cutPixels += len(picture.Pix) / 4
	if s.cutPixels > asset.MaxPixels {
		return "", errors.New("the textures of all faces together are past the limit of 16 million pixels; use fewer faces or a smaller image")
	}
	img, err := s.mapper.gafImage(picture, gaf.Raw, s.mapper.key())
	if err != nil {
		return "", err
	}
	content := fmt.Sprint(img.Width, img.Key, ":") + string(img.Pix)
	if s.byPixels[content] == "" {
		s.byPixels[content], err = s.add(img)
		if err != nil {
			return "", err
		}
	}
	s.byPlace[p] = s.byPixels[content]
	return s.byPlace[p], nil
}

// add stores a new texture under a name that is free.
func (s *skin) add(img *gaf.Image) (name string, err error) {
	if s.taken == nil {
		s.textures.Sequences, err = s.kept()
		if err != nil {
			return "", err
		}
		s.taken = map[string]bool{}
		for _, sequence := range s.textures.Sequences {
			s.taken[names.Fold(sequence.Name)] = true
		}
	}
	if len(s.textures.Sequences) == math.MaxInt16 {
		return "", fmt.Errorf("the faces need more textures than a GAF's limit of %d; use fewer faces, or flat colours", math.MaxInt16)
	}
	for name == "" || s.taken[names.Fold(name)] {
		name = fmt.Sprint(s.prefix, s.number)
		s.number++
	}
	frames := []gaf.Frame{{Image: img, Ticks: textureTicks}}
	s.textures.Sequences = append(s.textures.Sequences, gaf.Sequence{Name: name, Loops: true, Frames: frames})
	return name, nil
}

// sample copies a place out of its image, at the image's own detail up to a size that the game's textures have.
func (p place) sample(keepAlpha bool) *image.NRGBA {
	const smallest, largest, mostSamples = 2, 64, 4
	src := p.surface.image
	size := src.Rect.Size()
	length := func(a, b int) float64 {
		return math.Hypot((p.corners[a][0]-p.corners[b][0])*float64(size.X), (p.corners[a][1]-p.corners[b][1])*float64(size.Y))
	}
	across, down := max(length(0, 1), length(3, 2)), max(length(0, 3), length(1, 2))
	side := func(texels float64) int { return int(min(max(math.Round(texels), smallest), largest)) }
	out := image.NewNRGBA(image.Rect(0, 0, side(across), side(down)))
	samples := int(min(max(math.Round(max(across, down)/largest), 1), mostSamples))
	tint := colorOf(p.surface.Color)
	for i := range len(out.Pix) / 4 {
		var sum [4]int
		for k := range samples * samples {
			u := (float64(i%out.Rect.Dx()*samples+k%samples) + 0.5) / float64(out.Rect.Dx()*samples)
			v := (float64(i/out.Rect.Dx()*samples+k/samples) + 0.5) / float64(out.Rect.Dy()*samples)
			for channel, level := range src.Pix[src.PixOffset(src.Rect.Min.X+p.texel(0, u, v, size.X), src.Rect.Min.Y+p.texel(1, u, v, size.Y)):][:4] {
				sum[channel] += int(level)
			}
		}
		for channel, level := range [4]uint8{tint.R, tint.G, tint.B, tint.A} {
			out.Pix[4*i+channel] = uint8(sum[channel] * int(level) / (0xff * samples * samples))
		}
		if !keepAlpha || !p.surface.Cutout {
			out.Pix[4*i+3] = 0xff
		}
	}
	return out
}

// texel returns one coordinate in the image of a point of the place.
func (p *place) texel(axis int, u, v float64, size int) int {
	// Each product is rounded by itself, or processors that fuse them would pick other texels.
	mix := func(a, b, t float64) float64 { return a + float64((b-a)*t) }
	at := mix(mix(p.corners[0][axis], p.corners[1][axis], u), mix(p.corners[3][axis], p.corners[2][axis], u), v)
	return min(max(int(p.surface.Wrap[axis].Apply(at)*float64(size)), 0), size-1)
}
