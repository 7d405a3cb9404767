// Package render draws what archives hold: pictures, sprites, models and maps.
package render

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"sync"

	"golang.org/x/image/bmp"
	"golang.org/x/image/draw"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Kind is what a file is, going by its extension.
type Kind string

// The kinds. Anything else is text or unknown.
const (
	Sprites Kind = "gaf"
	Bitmap  Kind = "picture"
	Terrain Kind = "tnt"
	Model   Kind = "3do"
	Colors  Kind = "pal"
	Table   Kind = "table"
	Sound   Kind = "wav"
	Script  Kind = "cob"
)

// KindOf returns the kind of the file called name, or "".
func KindOf(name string) Kind {
	switch ext := names.Ext(name); ext {
	case ".gaf", ".taf":
		return Sprites
	case ".pcx", ".bmp", ".jpg", ".jpeg", ".png":
		return Bitmap
	case ".tnt", ".3do", ".pal", ".wav", ".cob":
		return Kind(ext[1:])
	}
	if game.ColourTableFor(name) != nil {
		return Table
	}
	return ""
}

// Visible reports whether [Renderer.Picture] can draw files of the kind.
func (k Kind) Visible() bool { return k != "" && k != Sound && k != Script }

// Renderer draws files with the palettes, textures and features of an install.
// It is safe for concurrent use once its fields are set.
type Renderer struct {
	FS *vfs.FS
	// Palette, if set, is used in place of the install's.
	Palette *pal.Palette
	// MaxPixels is the limit on a map's picture. Anything else is held to [asset.MaxPixels].
	MaxPixels int64
	// Catalog returns the install's definitions, reading them on first use.
	Catalog func() (*catalog.Catalog, error)

	sourcePalettes memo.Map[*vfs.Source, *pal.Palette]
	textures       sync.Map // by texture, as a catalog.Node
}

// maxMapPixels is higher than the limit on other pictures: a map at full size takes one byte a pixel.
const maxMapPixels = 1 << 28

// New returns a Renderer for f. ctx governs the reading of its definitions.
func New(ctx context.Context, f *vfs.FS) *Renderer {
	return &Renderer{FS: f, MaxPixels: maxMapPixels, Catalog: sync.OnceValues(func() (*catalog.Catalog, error) { return catalog.Load(ctx, f) })}
}

// ForCatalog returns a Renderer for an install whose definitions have been read.
func ForCatalog(c *catalog.Catalog) *Renderer {
	return &Renderer{FS: c.FS, MaxPixels: maxMapPixels, Catalog: func() (*catalog.Catalog, error) { return c, nil }}
}

// Notes says what had to be guessed or was missing.
type Notes []string

// Addf adds a note, unless it is there already. A damaged file can give any number, so there is a limit.
func (n *Notes) Addf(format string, args ...any) {
	const most = 1000
	switch note := fmt.Sprintf(format, args...); {
	case len(*n) > most || slices.Contains(*n, note):
	case len(*n) == most:
		*n = append(*n, "further notes are left out")
	default:
		*n = append(*n, note)
	}
}

// Picture is a drawn file.
type Picture struct {
	Image image.Image
	Notes Notes
}

// WritePNG encodes the picture.
func (p *Picture) WritePNG(w io.Writer) error {
	var e png.Encoder
	// On a large picture the default level takes four times as long to save a tenth.
	if size := p.Image.Bounds().Size(); size.X*size.Y > 1<<20 {
		e.CompressionLevel = png.BestSpeed
	}
	return e.Encode(w, p.Image)
}

// Fit shrinks the picture, if need be, to at most side pixels each way.
func (p *Picture) Fit(side int) *Picture {
	from := p.Image.Bounds()
	longest := max(from.Dx(), from.Dy())
	if longest <= side {
		return p
	}
	img := image.NewRGBA(image.Rect(0, 0, max(1, from.Dx()*side/longest), max(1, from.Dy()*side/longest)))
	draw.BiLinear.Scale(img, img.Rect, p.Image, from, draw.Src, nil)
	return &Picture{img, p.Notes}
}

func (p *Renderer) checkSize(size image.Point) error {
	return asset.CheckSize(int64(size.X), int64(size.Y), p.MaxPixels)
}

// Picture draws any [Kind.Visible] file in the usual way: a sprite file as its
// first frame, and a map as its minimap.
func (p *Renderer) Picture(ctx context.Context, l vfs.Layer) (*Picture, error) {
	switch KindOf(l.Name()) {
	case Bitmap:
		return p.Bitmap(l)
	case Sprites:
		return p.Still(l, "")
	case Terrain:
		return p.Minimap(l)
	case Model:
		return p.Render(ctx, l, DefaultView)
	case Table:
		return p.ColourTable(l)
	case Colors:
		colors, err := tree.Decode(l, ParsePalette)
		if err != nil {
			return nil, err
		}
		return &Picture{Image: Swatches(colors)}, nil
	}
	return nil, tree.Blame(l, errors.New("this kind of file has no picture"))
}

// Bitmap decodes a PCX, or one of the ordinary pictures that Kingdoms uses.
func (p *Renderer) Bitmap(l vfs.Layer) (*Picture, error) {
	return tree.Decode(l, func(data []byte) (*Picture, error) {
		img, err := DecodePicture(l.Name(), data)
		return &Picture{Image: img}, err
	})
}

// DecodePicture decodes a file as its extension says: as a PCX, if that is unknown.
func DecodePicture(name string, data []byte) (image.Image, error) {
	var config func(io.Reader) (image.Config, error)
	var read func(io.Reader) (image.Image, error)
	switch names.Ext(name) {
	case ".bmp":
		config, read = bmp.DecodeConfig, bmp.Decode
	case ".jpg", ".jpeg":
		config, read = jpeg.DecodeConfig, jpeg.Decode
	case ".png":
		config, read = png.DecodeConfig, png.Decode
	default:
		picture, err := pcx.Decode(data)
		if err != nil {
			return nil, err
		}
		return picture.Image(), nil
	}
	c, err := config(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := CheckPictureSize(c, data); err != nil {
		return nil, err
	}
	return read(bytes.NewReader(data))
}

// CheckPictureSize refuses a picture that would take too much memory to decode.
func CheckPictureSize(c image.Config, data []byte) error {
	if !IsProgressiveJPEG(data) {
		return asset.CheckSize(int64(c.Width), int64(c.Height), asset.MaxPixels)
	}
	// Package jpeg holds all its coefficients, at up to 16 bytes a pixel.
	if err := asset.CheckSize(int64(c.Width), int64(c.Height), asset.MaxPixels/4); err != nil {
		return fmt.Errorf("%w for a progressive JPEG; save it as a baseline one, or as PNG", err)
	}
	return nil
}

// IsProgressiveJPEG reports whether a file is a JPEG that is stored in several scans.
func IsProgressiveJPEG(data []byte) bool {
	const baseline, extended, progressive = 0xc0, 0xc1, 0xc2
	rest, isJPEG := bytes.CutPrefix(data, []byte{0xff, 0xd8})
	for isJPEG && len(rest) >= 4 {
		switch marker := rest[1]; {
		case rest[0] != 0xff || marker == 0xff || marker == 0 || marker >= 0xd0 && marker <= 0xd7:
			rest = rest[1:] // the decoder passes over these too
		case marker == baseline || marker == extended || marker == progressive:
			return marker == progressive
		default:
			rest = rest[min(len(rest), 2+int(binary.BigEndian.Uint16(rest[2:]))):]
		}
	}
	return false
}

// Swatches draws a palette as 16 rows of 16 squares.
func Swatches(colors *pal.Palette) *image.Paletted {
	const side = 16
	img := image.NewPaletted(image.Rect(0, 0, side*side, side*side), colors.Colors())
	for i := range img.Pix {
		img.Pix[i] = uint8(i/(side*img.Stride)*side + i%img.Stride/side)
	}
	return img
}

// Portrait draws a definition: a unit's own picture, a map's minimap, or the
// model or sprite of anything else. It returns [ErrNoPortrait] if there is none.
func (p *Renderer) Portrait(ctx context.Context, d *catalog.Def) (*Picture, error) {
	c, err := p.Catalog()
	if err != nil {
		return nil, err
	}
	switch n := PortraitSource(c, d); {
	case !n.Usable():
		return nil, ErrNoPortrait
	case n.Kind == catalog.Sequence && d.Kind == catalog.Weapon:
		a, err := p.Animation(n.File, n.Name)
		if err != nil {
			return nil, err
		}
		// An explosion starts as a dot, and is at its fullest about a third of the way in.
		return &Picture{a.layOut(len(a.Frames)/3, 1), a.Notes}, nil
	case n.Kind == catalog.Sequence:
		return p.Still(n.File, n.Name)
	default:
		return p.Picture(ctx, n.File)
	}
}

// ErrNoPortrait is the error for a definition with nothing to draw.
var ErrNoPortrait = errors.New("the install has no picture, model or sprite for it")

// PortraitSource returns what [Renderer.Portrait] draws, or the zero Node.
func PortraitSource(c *catalog.Catalog, d *catalog.Def) catalog.Node {
	refs := c.Needs(d.Node())
	for _, kind := range []catalog.Kind{catalog.Terrain, catalog.Picture, catalog.Model, catalog.Sequence} {
		if i := slices.IndexFunc(refs, func(r catalog.Ref) bool { return r.To.Kind == kind && r.To.Usable() }); i >= 0 {
			return refs[i].To
		}
	}
	return catalog.Node{}
}
