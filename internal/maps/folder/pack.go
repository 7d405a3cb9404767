package folder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/maps/mapedit"
)

// packer reads a folder into a map.
type packer struct {
	converter *convert.Converter
	source    convert.Source
	files     []string
	library   *mapedit.Library
	m         *mapedit.Map
	// colors is nil if indexed pictures are to keep their indices.
	colors *pal.Palette
}

// Pack makes a .tnt of what [Unpack] wrote. It makes the minimap again if only the picture has been edited.
func Pack(ctx context.Context, c *convert.Converter, source convert.Source, target string) (*convert.Output, error) {
	if source.Name != "" {
		return nil, fmt.Errorf("%s is a file; name the folder that a map was unpacked into", source.Name)
	}
	l, err := mapedit.NewLibrary(c.Renderer)
	if err != nil {
		return nil, err
	}
	p := &packer{converter: c, source: source, library: l}
	p.files, err = source.List()
	if err != nil {
		return nil, err
	}
	info, err := p.begin()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", manifestFile, err)
	}
	// Kingdoms' palette goes by the .ota, which is not here.
	if !info.Kingdoms {
		p.colors = l.Colors(p.m)
	}
	for _, step := range []func(context.Context) error{p.readHeights, p.readVoids, p.readFeatures, p.readGround, p.readMinimaps} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	p.m.Pictured = p.m.Squares
	if pictureSum(p.m) != info.PictureSum && minimapSum(p.m) == info.MinimapSum {
		p.m.Minimap = nil
		c.Notes.Addf("the picture has been edited, so the minimap was made again")
	}
	data, written, err := l.EncodeWhole(p.m)
	if err != nil {
		return nil, err
	}
	c.Notes = append(c.Notes, written.Notes()...)
	summary := fmt.Sprintf("size %s, %s", p.m.SizeText(), words.Count(written.Tiles, "tile"))
	return &convert.Output{Target: target, Summary: summary, Files: []convert.File{{Path: target, Data: data}}}, nil
}

// read finds a file in any letter case.
func (p *packer) read(name string) ([]byte, error) {
	i := slices.IndexFunc(p.files, func(file string) bool { return names.Equal(file, name) })
	if i < 0 {
		return nil, fs.ErrNotExist
	}
	return p.source.Read(p.files[i])
}

func (p *packer) begin() (info manifest, err error) {
	data, err := p.read(manifestFile)
	if err != nil {
		return info, err
	}
	if err := jsonfile.Unmarshal(data, &info, true); err != nil {
		return info, err
	}
	if info.Version != manifestVersion {
		return info, fmt.Errorf("it has version %d, and this program reads %d", info.Version, manifestVersion)
	}
	if info.SeaLevel < 0 || info.SeaLevel > math.MaxUint8 {
		return info, fmt.Errorf("the sea level must be from 0 to 255, not %d", info.SeaLevel)
	}
	p.m, err = mapedit.Empty(info.Width, info.Height)
	if err != nil {
		return info, err
	}
	p.m.Kingdoms, p.m.SeaLevel = info.Kingdoms, info.SeaLevel
	for _, name := range info.Features {
		if _, err := p.m.MarkFor(name); err != nil {
			return info, err
		}
	}
	return info, nil
}

// picture returns the file of one, which must have the given size unless that is zero.
func (p *packer) picture(name string, size image.Point) ([]byte, error) {
	data, err := p.read(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	has, err := convert.GroundSize(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if size != (image.Point{}) && has != size {
		return nil, fmt.Errorf("%s has %d x %d pixels, and the size in %s needs %d x %d", name, has.X, has.Y, manifestFile, size.X, size.Y)
	}
	return data, nil
}

func (p *packer) indices(name string, size image.Point) (*image.Paletted, error) {
	data, err := p.picture(name, size)
	if err != nil {
		return nil, err
	}
	indices, err := p.converter.GroundIndices(data, p.colors)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return indices, nil
}

func (p *packer) shades(name string, into *image.Gray) error {
	data, err := p.picture(name, into.Rect.Size())
	if err != nil {
		return err
	}
	if _, err := convert.StretchShades(data, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// optional forgives a file that is absent.
func optional(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (p *packer) readHeights(context.Context) error { return p.shades(heightsFile, p.m.Heightmap()) }

func (p *packer) readVoids(context.Context) error {
	voids := image.NewGray(p.m.CellBounds())
	err := p.shades(voidsFile, voids)
	for i, shade := range voids.Pix {
		if shade >= 0x80 {
			p.m.Marks[i] = tnt.Void
		}
	}
	return optional(err)
}

// eachRow reads a table whose first column is a name, and whose others are numbers below the limits.
func (p *packer) eachRow(file string, columns []string, limits image.Point, visit func(name string, numbers image.Point) error) error {
	data, err := p.read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	sheet, err := stats.ReadSheet(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	err = sheet.EachRow(columns, func(cells []string) error {
		var numbers [2]int
		for i, limit := range [2]int{limits.X, limits.Y} {
			n, err := strconv.Atoi(cells[i+1])
			if err != nil || n < 0 || n >= limit {
				return fmt.Errorf("%s must be a whole number from 0 to %d, not %q", columns[i+1], limit-1, cells[i+1])
			}
			numbers[i] = n
		}
		return visit(cells[0], image.Pt(numbers[0], numbers[1]))
	})
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

func (p *packer) readFeatures(context.Context) error {
	marks := map[string]uint16{}
	return p.eachRow(featuresFile, featureColumns, p.m.CellBounds().Size(), func(name string, cell image.Point) error {
		mark, known := marks[name]
		if !known {
			if _, err := fmt.Sscanf(name, markerName, &mark); err != nil || mark < 0xff00 {
				mark, err = p.markFor(name)
				if err != nil {
					return err
				}
			}
			marks[name] = mark
		}
		place := &p.m.Marks[cell.Y*p.m.Width+cell.X]
		if *place != tnt.None {
			return fmt.Errorf("cell %d, %d already holds a feature or a void, and has room for only one", cell.X, cell.Y)
		}
		*place = mark
		return nil
	})
}

// markFor refuses a feature that would make the game exit, unless the map's own table has it: its definition may come with the map.
func (p *packer) markFor(name string) (uint16, error) {
	listed := slices.ContainsFunc(p.m.Features, func(known string) bool { return names.Equal(known, name) })
	switch {
	case name == "":
		return 0, errors.New("the feature has no name")
	case p.library.Catalog.Feature(name) != nil:
	case !listed && p.library.Catalog.Partial:
		return 0, fmt.Errorf("%q is new to the map, and there is no install to look it up in; %s, or add it to the features in %s",
			name, hint.NameInstall, manifestFile)
	case !listed:
		return 0, fmt.Errorf("the install defines no feature called %q%s (if your mod brings it, add it to the features in %s)",
			name, p.library.DidYouMean(catalog.Feature, name), manifestFile)
	case !p.library.Catalog.Partial:
		p.converter.Notes.Addf("the install defines no feature called %s, so the game exits on this map unless a mod brings one", name)
	}
	return p.m.MarkFor(name)
}

func (p *packer) readGround(ctx context.Context) error {
	if p.m.Kingdoms {
		return p.readBlocks()
	}
	for _, part := range partsOf(p.m.SquareBounds()) {
		indices, err := p.indices(part.name, part.squares.Size().Mul(tnt.TileSize))
		if err != nil {
			return err
		}
		p.m.Cut(part.squares, indices)
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (p *packer) readBlocks() error {
	err := p.eachRow(blocksFile, blockColumns, image.Pt(256, 256), func(name string, piece image.Point) error {
		key, err := strconv.ParseUint(strings.TrimSuffix(names.Fold(name), ".jpg"), 16, 32)
		if err != nil {
			return fmt.Errorf("%q is not eight hexadecimal digits and .jpg", name)
		}
		p.m.Blocks = append(p.m.Blocks, tnt.Block{Key: uint32(key), Column: uint8(piece.X), Row: uint8(piece.Y)})
		return nil
	})
	if err == nil && len(p.m.Blocks) != len(p.m.Squares) {
		return fmt.Errorf("%s has %s, and the map has %d squares", blocksFile, words.Count(len(p.m.Blocks), "row"), len(p.m.Squares))
	}
	for i := range p.m.Squares {
		p.m.Squares[i] = uint32(i)
	}
	return err
}

func (p *packer) readMinimaps(context.Context) (err error) {
	p.m.Minimap, err = p.indices(minimapFile, image.Point{})
	if optional(err) != nil || !p.m.Kingdoms {
		return optional(err)
	}
	p.m.Overview, err = p.indices(overviewFile, image.Point{})
	return optional(err)
}
