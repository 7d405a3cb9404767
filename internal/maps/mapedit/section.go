package mapedit

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/asset/sct"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// DecodeSection reads a .sct file as a piece of a map.
func DecodeSection(data []byte) (*Map, error) {
	s, err := sct.Decode(data)
	if err != nil {
		return nil, err
	}
	m, err := Empty(s.Width*CellsPerSquare, s.Height*CellsPerSquare)
	if err != nil {
		return nil, err
	}
	m.Heights = s.Heights
	m.takeTiles(s.TileMap, s.Tiles)
	return m, nil
}

// SectionInfo describes a section.
type SectionInfo struct {
	Version int `json:"version"`
	Width   int `json:"width" jsonschema:"in squares of 32 pixels"`
	Height  int `json:"height"`
	Tiles   int `json:"tiles"`
	Lowest  int `json:"lowest"`
	Highest int `json:"highest"`
}

// DescribeSection reads a .sct file for its figures.
func DescribeSection(data []byte) (*SectionInfo, error) {
	s, err := sct.Decode(data)
	if err != nil {
		return nil, err
	}
	return &SectionInfo{
		Version: s.Version, Width: s.Width, Height: s.Height, Tiles: len(s.Tiles) / tileBytes,
		Lowest: int(slices.Min(s.Heights)), Highest: int(slices.Max(s.Heights)),
	}, nil
}

// SectionPicture draws a section at full size.
func SectionPicture(r *render.Renderer, file vfs.Layer) (*render.Picture, error) {
	m, err := tree.Decode(file, DecodeSection)
	if err != nil {
		return nil, err
	}
	size := m.PixelBounds().Size()
	if err := asset.CheckSize(int64(size.X), int64(size.Y), r.MaxPixels); err != nil {
		return nil, err
	}
	img, picture := m.Picture(m.SquareBounds()), new(render.Picture)
	img.Palette, picture.Image = r.PaletteFor(file, &picture.Notes).Colors(), img
	return picture, nil
}

// SectionHeightmap draws a section's heights as shades of grey.
func SectionHeightmap(_ *render.Renderer, file vfs.Layer) (*render.Picture, error) {
	m, err := tree.Decode(file, DecodeSection)
	if err != nil {
		return nil, err
	}
	return &render.Picture{Image: m.Heightmap()}, nil
}

// ImportSection makes a .sct file of pictures.
func (l *Library) ImportSection(p Pictures) (data []byte, notes []string, err error) {
	m, notes, err := l.FromPictures(p)
	if err != nil {
		return nil, nil, err
	}
	const usualMultiple = 4
	if size := m.SquareBounds().Size(); size.X%usualMultiple != 0 || size.Y%usualMultiple != 0 {
		notes = append(notes, "Cavedog's editor takes only sections whose sides are multiples of 128 pixels")
	}
	data, written, err := l.EncodeSection(m)
	return data, append(notes, written.Notes()...), err
}

// SectionPath returns where a section belongs.
func (l *Library) SectionPath(world, category, name string) (string, error) {
	for _, part := range []string{world, category, name} {
		if CheckName(part) != nil {
			return "", fmt.Errorf("%q cannot be a section's world, category or name; use Western letters, digits and spaces, with no dot", part)
		}
	}
	return game.Sections.Path(l.Catalog.FS.Profile(), world+"/"+category+"/"+name), nil
}

// EncodeSection writes a piece's picture and heights as a .sct file.
func (l *Library) EncodeSection(m *Map) ([]byte, Written, error) {
	tileMap, tiles, written, err := l.tiles(m, MaxTiles)
	if err != nil {
		return nil, written, err
	}
	squares := m.SquareBounds()
	preview, err := l.thumbnail(m, m.PixelBounds().Size(), sct.PreviewSize, 0)
	if err != nil {
		return nil, written, err
	}
	data, err := sct.Encode(&sct.Section{
		Version: 3, Width: squares.Dx(), Height: squares.Dy(), TileMap: tileMap, Tiles: tiles, Heights: m.Heights, Preview: preview.Pix,
	})
	return data, written, err
}

// Pictures are the files that a piece of ground is made from. They are decoded in turn, since each may take a gigabyte.
type Pictures struct {
	Ground *convert.File
	// Heights is stretched over the ground, black being 0 and white 255. If it is nil, all is at [UsualLevel].
	Heights *convert.File
	// OnGround is set if Heights has each at its own cell, as a map stores them, and not where the picture shows it.
	OnGround bool
	Dither   bool
}

// Size returns that of the ground, unless a picture is past a limit.
func (p Pictures) Size() (image.Point, error) {
	size, err := convert.GroundSize(p.Ground.Data)
	if err != nil {
		return size, fmt.Errorf("%s: %w", p.Ground.Path, err)
	}
	const longest = MaxUnits * CellsPerUnit * tnt.CellSize
	if max(size.X, size.Y) > longest {
		return size, fmt.Errorf("the picture has %d x %d pixels, and the game's limit is %d a side", size.X, size.Y, longest)
	}
	if p.Heights != nil {
		if _, err := convert.GroundSize(p.Heights.Data); err != nil {
			return size, fmt.Errorf("%s: %w", p.Heights.Path, err)
		}
	}
	return size, nil
}

// FromPictures makes a piece whose sides are rounded up to whole squares. The notes say what had to be adjusted.
func (l *Library) FromPictures(p Pictures) (*Map, []string, error) {
	size, err := p.Size()
	if err != nil {
		return nil, nil, err
	}
	if l.Catalog.Kingdoms() {
		return nil, nil, errKingdomsPicture
	}
	squares := size.Add(image.Pt(tnt.TileSize-1, tnt.TileSize-1)).Div(tnt.TileSize)
	m := &Map{Grid: newGrid(squares.Mul(CellsPerSquare))}
	c := convert.Converter{Renderer: l.Renderer, Dither: p.Dither}
	picture, err := c.GroundIndices(p.Ground.Data, l.Colors(m))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", p.Ground.Path, err)
	}
	m.Cut(m.SquareBounds(), picture)
	if whole := m.PixelBounds().Size(); whole != size {
		c.Notes.Addf("the picture's edge is repeated to fill %d x %d pixels, since tiles are 32 a side", whole.X, whole.Y)
	}
	if p.Heights == nil {
		m.Heights = slices.Repeat([]uint8{UsualLevel}, len(m.Heights))
		return m, c.Notes, nil
	}
	from, err := convert.StretchShades(p.Heights.Data, m.Heightmap())
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", p.Heights.Path, err)
	}
	if !p.OnGround {
		m.settle()
	}
	if from != m.CellBounds().Size() {
		c.Notes.Addf("the heights were scaled from %d x %d to %d x %d, one for each cell", from.X, from.Y, m.Width, m.Height)
	}
	return m, c.Notes, nil
}

// Heightmap shows the heights as shades of grey. It shares their memory.
func (g *Grid) Heightmap() *image.Gray {
	return &image.Gray{Pix: g.Heights, Stride: g.Width, Rect: g.CellBounds()}
}

var errKingdomsPicture = errors.New("the picture of a Kingdoms map cannot be made or changed; only its heights, features and start positions can")
