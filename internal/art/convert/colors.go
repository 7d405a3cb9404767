package convert

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
)

// cubeSide is how many levels of red, green and blue one cube of a matcher spans.
const cubeSide = 8

// matcher finds a palette's nearest colour: the lowest index, where several are
// as near. It gives what [color.Palette.Index] does, but tries only the few
// entries that can win in the colour's own cube. It passes over transparent entries.
type matcher struct {
	colors *pal.Palette
	cubes  [][]uint8
}

func newMatcher(colors *pal.Palette) *matcher {
	const perAxis = 256 / cubeSide
	return &matcher{colors: colors, cubes: make([][]uint8, perAxis*perAxis*perAxis)}
}

func (m *matcher) index(c color.NRGBA) uint8 {
	const perAxis = 256 / cubeSide
	cube := &m.cubes[(int(c.R/cubeSide)*perAxis+int(c.G/cubeSide))*perAxis+int(c.B/cubeSide)]
	if *cube == nil {
		*cube = m.candidates(c)
	}
	best, least := uint8(0), math.MaxInt
	for _, i := range *cube {
		entry := m.colors[i]
		r, g, b := int(entry.R)-int(c.R), int(entry.G)-int(c.G), int(entry.B)-int(c.B)
		if distance := r*r + g*g + b*b; distance < least {
			best, least = i, distance
		}
	}
	return best
}

// candidates lists the entries whose nearest point in c's cube is no farther than another's farthest.
func (m *matcher) candidates(c color.NRGBA) []uint8 {
	r, g, b := &spans()[c.R/cubeSide], &spans()[c.G/cubeSide], &spans()[c.B/cubeSide]
	bound := int32(math.MaxInt32)
	for i := range m.colors {
		if entry := &m.colors[i]; entry.A != 0 {
			bound = min(bound, r[entry.R].far+g[entry.G].far+b[entry.B].far)
		}
	}
	var list []uint8
	for i := range m.colors {
		if entry := &m.colors[i]; entry.A != 0 && r[entry.R].near+g[entry.G].near+b[entry.B].near <= bound {
			list = append(list, uint8(i))
		}
	}
	return list
}

// span is the squared distance along one axis from a level to the nearest and the farthest point of a cube.
type span struct{ near, far int32 }

// spans goes by the cube's place on the axis, and then by the level.
var spans = sync.OnceValue(func() *[256 / cubeSide][256]span {
	var table [256 / cubeSide][256]span
	for place := range table {
		low, high := int32(place*cubeSide), int32((place+1)*cubeSide-1)
		for level := range int32(256) {
			near, far := max(0, low-level, level-high), max(level-low, high-level)
			table[place][level] = span{near: near * near, far: far * far}
		}
	}
	return &table
})

// matched lets package draw dither through a matcher.
type matched struct {
	*image.Paletted
	matcher *matcher
}

func (m matched) Set(x, y int, c color.Color) {
	r, g, b, _ := c.RGBA()
	m.SetColorIndex(x, y, m.matcher.index(color.NRGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8)}))
}

// indexed is a picture in a palette.
type indexed struct {
	size image.Point
	pix  []byte
	// clear marks the pixels that are more transparent than not. It is nil if there are none.
	clear []bool
	// translucent reports that some pixel was neither clear nor opaque.
	translucent bool
}

func (x *indexed) setAlpha(i int, alpha uint8) {
	x.translucent = x.translucent || alpha != 0 && alpha != 0xff
	if alpha >= 0x80 {
		return
	}
	if x.clear == nil {
		x.clear = make([]bool, len(x.pix))
	}
	x.clear[i] = true
}

// mapper puts pictures into one palette.
type mapper struct {
	converter *Converter
	// matcher is nil if the game's palette is not known.
	matcher *matcher
}

func (c *Converter) newMapper(colors *pal.Palette) mapper {
	if colors == nil {
		return mapper{converter: c}
	}
	return mapper{converter: c, matcher: newMatcher(colors)}
}

func (m mapper) index(img image.Image) (*indexed, error) {
	size := img.Bounds().Size()
	out := &indexed{size: size, pix: make([]byte, size.X*size.Y)}
	if paletted, ok := img.(*image.Paletted); ok && m.translate(out, paletted) {
		return out, nil
	}
	if m.matcher == nil {
		return nil, errNoPalette
	}
	// Dithering must not see the alpha, which package draw would multiply in.
	var opaque *image.RGBA
	if m.converter.Dither {
		opaque = image.NewRGBA(image.Rectangle{Max: size})
	}
	for y := range size.Y {
		src := rowOf(img, y)
		for x := range size.X {
			c := src.NRGBAAt(src.Rect.Min.X+x, src.Rect.Min.Y)
			out.setAlpha(y*size.X+x, c.A)
			if opaque != nil {
				opaque.SetRGBA(x, y, color.RGBA{c.R, c.G, c.B, 0xff})
			} else {
				out.pix[y*size.X+x] = m.matcher.index(c)
			}
		}
	}
	if opaque != nil {
		dst := &image.Paletted{Pix: out.pix, Stride: size.X, Rect: opaque.Rect, Palette: m.matcher.colors.Colors()}
		draw.FloydSteinberg.Draw(matched{dst, m.matcher}, dst.Rect, opaque, image.Point{})
	}
	return out, nil
}

const keptIndicesNote = "the game's palette is not known, so indexed pictures keep their indices; the game shows those in its own colours"

// translate maps a picture entry by entry. An index stays if the palette has
// that colour there, so that equal colours keep their separate places. It
// returns false if the picture has other colours and is to be dithered.
func (m mapper) translate(out *indexed, img *image.Paletted) bool {
	own := paletteOf(img)
	keepAll := m.matcher == nil || showsIndices(own)
	if m.matcher == nil && !showsIndices(own) {
		m.converter.Notes.Addf(keptIndicesNote)
	}
	var table [256]uint8
	var foreign [256]bool
	for i, c := range own {
		table[i] = uint8(i)
		if !keepAll && c.A != 0 && !sameRGB(c, m.matcher.colors[i]) {
			table[i], foreign[i] = m.matcher.index(c), true
		}
	}
	for y := range out.size.Y {
		row := img.Pix[img.PixOffset(img.Rect.Min.X, img.Rect.Min.Y+y):][:out.size.X]
		for x, index := range row {
			if foreign[index] && m.converter.Dither {
				return false
			}
			out.pix[y*out.size.X+x] = table[index]
			out.setAlpha(y*out.size.X+x, own[index].A)
		}
	}
	return true
}

func sameRGB(a, b color.NRGBA) bool { return a.R == b.R && a.G == b.G && a.B == b.B }

// showsIndices reports whether a picture was written with [render.Grey], for want of the game's palette.
func showsIndices(p *pal.Palette) bool {
	for i, shade := range render.Grey() {
		if p[i].A != 0 && !sameRGB(p[i], shade) {
			return false
		}
	}
	return true
}

// paletteOf returns a picture's own palette, filled up with black.
func paletteOf(img *image.Paletted) *pal.Palette {
	var p pal.Palette
	for i := range p {
		p[i] = color.NRGBA{A: 0xff}
		if i < len(img.Palette) {
			p[i] = color.NRGBAModel.Convert(img.Palette[i]).(color.NRGBA)
		}
	}
	return &p
}

// part returns a rectangle of a picture, sharing its pixels. Every decoder's type of image can do that.
func part(img image.Image, r image.Rectangle) image.Image {
	return img.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(r.Add(img.Bounds().Min))
}

// rowOf spares a large picture a whole second copy.
func rowOf(img image.Image, y int) *image.NRGBA {
	return toNRGBA(part(img, image.Rect(0, y, img.Bounds().Dx(), y+1)))
}

func toNRGBA(img image.Image) *image.NRGBA {
	if same, ok := img.(*image.NRGBA); ok {
		return same
	}
	if paletted, ok := img.(*image.Paletted); ok {
		// A BMP's indices may go past its palette.
		whole := *paletted
		whole.Palette = paletteOf(paletted).Colors()
		img = &whole
	}
	out := image.NewNRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, out.Rect.Min, draw.Src)
	return out
}

// Indices puts a picture into a palette, whatever its transparency. With no
// palette, only an indexed picture can be taken. The result starts at 0, 0.
func (c *Converter) Indices(img image.Image, colors *pal.Palette) (*image.Paletted, error) {
	if opaque, ok := img.(*image.RGBA); ok && opaque.Opaque() {
		img = (*image.NRGBA)(opaque) // the same bytes, which the mapper then need not convert
	}
	bounds, mapper := img.Bounds(), c.newMapper(colors)
	result := image.NewPaletted(image.Rectangle{Max: bounds.Size()}, nil)
	// The mapper makes whole copies of what it is given, so a large picture goes in bands.
	const bandHeight = 256
	for y := 0; y < bounds.Dy(); y += bandHeight {
		out, err := mapper.index(part(img, image.Rect(0, y, bounds.Dx(), y+bandHeight)))
		if err != nil {
			return nil, err
		}
		copy(result.Pix[y*result.Stride:], out.pix)
		if rowsPerCollection := 8 * bandHeight; (y+bandHeight)%rowsPerCollection == 0 {
			collectBeside(bounds.Size())
		}
	}
	return result, nil
}
