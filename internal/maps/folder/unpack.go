// Package folder turns a terrain into pictures and tables that other programs can edit, and back.
package folder

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"path/filepath"
	"strconv"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/vfs"
)

// The files of a folder, besides those of the picture.
const (
	manifestFile = "map.json"
	heightsFile  = "heights.png"
	voidsFile    = "voids.png"
	featuresFile = "features.csv"
	minimapFile  = "minimap.png"
	overviewFile = "overview.png"
	blocksFile   = "blocks.csv"
)

var (
	featureColumns = []string{"name", "x", "z"}
	blockColumns   = []string{"name", "column", "row"}
)

// markerName stands in the table of features for a marker of Kingdoms.
const markerName = "(marker %x)"

const manifestVersion = 1

type manifest struct {
	Version  int  `json:"version"`
	Kingdoms bool `json:"kingdoms,omitempty"`
	// Width and Height count cells.
	Width    int `json:"width"`
	Height   int `json:"height"`
	SeaLevel int `json:"sea_level"`
	// Features is the terrain's own table, which may name some that are not placed.
	Features []string `json:"features"`
	// The sums tell whether the picture has been edited and the minimap has not.
	PictureSum uint32 `json:"picture_sum"`
	MinimapSum uint32 `json:"minimap_sum"`
}

// part is a file of the picture. A large map's whole picture is more than most programs open.
type part struct {
	name    string
	squares image.Rectangle
}

func partsOf(squares image.Rectangle) (parts []part) {
	const side = 8192 / tnt.TileSize
	grid := image.Rect(0, 0, (squares.Dx()+side-1)/side, (squares.Dy()+side-1)/side)
	if grid.Size() == image.Pt(1, 1) {
		return []part{{name: "picture.png", squares: squares}}
	}
	for p := range ground.Cells(grid) {
		area := image.Rect(0, 0, side, side).Add(p.Mul(side)).Intersect(squares)
		parts = append(parts, part{name: fmt.Sprintf("picture-row%d-column%d.png", p.Y+1, p.X+1), squares: area})
	}
	return parts
}

func pictureSum(m *mapedit.Map) (sum uint32) {
	if m.Kingdoms {
		return 0
	}
	for _, n := range m.Squares {
		sum = crc32.Update(sum, crc32.IEEETable, m.Tiles[n][:])
	}
	return sum
}

func minimapSum(m *mapedit.Map) uint32 {
	if m.Minimap == nil {
		return 0
	}
	return crc32.ChecksumIEEE(m.Minimap.Pix)
}

// Unpack lays out the terrain of a map as the files of dir, given either of the map's files.
func Unpack(ctx context.Context, c *convert.Converter, file vfs.Layer, dir string) (*convert.Output, error) {
	l, err := mapedit.NewLibrary(c.Renderer)
	if err != nil {
		return nil, err
	}
	m, err := l.Read(file)
	if err != nil {
		return nil, err
	}
	// Grey stands for bare indices, which come back as they are. A guess at the palette would be mapped.
	colors := l.Colors(m)
	if colors == nil {
		colors = render.Grey()
		c.Notes.Addf("no palette was found, so the pictures show their indices as grey; %s", hint.NamePalette)
	}
	out := &convert.Output{Target: dir}
	add := func(name string, data []byte) {
		out.Files = append(out.Files, convert.File{Path: filepath.Join(dir, name), Data: data})
	}
	text, err := json.MarshalIndent(manifest{
		Version: manifestVersion, Kingdoms: m.Kingdoms, Width: m.Width, Height: m.Height, SeaLevel: m.SeaLevel,
		Features: append([]string{}, m.Features...), PictureSum: pictureSum(m), MinimapSum: minimapSum(m),
	}, "", "  ")
	if err != nil {
		return nil, err
	}
	add(manifestFile, append(text, '\n'))
	for _, table := range tablesOf(m) {
		var b bytes.Buffer
		if err := stats.WriteRows(&b, table.rows); err != nil {
			return nil, err
		}
		add(table.name, b.Bytes())
	}
	pictures := picturesOf(m, colors)
	encoded := make([]bytes.Buffer, len(pictures))
	err = parallel.Each(ctx, len(pictures), func(i int) error { return (&render.Picture{Image: pictures[i].draw()}).WritePNG(&encoded[i]) })
	for i, picture := range pictures {
		add(picture.name, encoded[i].Bytes())
	}
	out.Summary = fmt.Sprintf("%s of a map of size %s", words.Count(len(out.Files), "file"), m.SizeText())
	return out, err
}

type table struct {
	name string
	rows [][]string
}

func tablesOf(m *mapedit.Map) []table {
	features := table{name: featuresFile, rows: [][]string{featureColumns}}
	for i, mark := range m.Marks {
		name, ok := m.FeatureAt(image.Pt(i%m.Width, i/m.Width))
		if !ok && mark != tnt.None && mark != tnt.Void {
			name, ok = fmt.Sprintf(markerName, mark), true
		}
		if ok {
			features.rows = append(features.rows, []string{name, strconv.Itoa(i % m.Width), strconv.Itoa(i / m.Width)})
		}
	}
	if !m.Kingdoms {
		return []table{features}
	}
	blocks := table{name: blocksFile, rows: [][]string{blockColumns}}
	for _, n := range m.Squares {
		b := m.Blocks[n]
		blocks.rows = append(blocks.rows, []string{fmt.Sprintf("%08x.jpg", b.Key), strconv.Itoa(int(b.Column)), strconv.Itoa(int(b.Row))})
	}
	return []table{features, blocks}
}

// picture is drawn only as it is encoded, so that few are in memory at once.
type picture struct {
	name string
	draw func() image.Image
}

func picturesOf(m *mapedit.Map, colors *pal.Palette) []picture {
	colored := func(img *image.Paletted) image.Image {
		return &image.Paletted{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect, Palette: colors.Colors()}
	}
	list := []picture{
		{name: heightsFile, draw: func() image.Image { return m.Heightmap() }},
		{name: voidsFile, draw: func() image.Image { return voidsOf(m) }},
	}
	if m.Minimap != nil {
		list = append(list, picture{name: minimapFile, draw: func() image.Image { return colored(m.Minimap) }})
	}
	if m.Overview != nil {
		list = append(list, picture{name: overviewFile, draw: func() image.Image { return colored(m.Overview) }})
	}
	if m.Kingdoms {
		return list
	}
	for _, p := range partsOf(m.SquareBounds()) {
		list = append(list, picture{name: p.name, draw: func() image.Image { return colored(m.Picture(p.squares)) }})
	}
	return list
}

func voidsOf(m *mapedit.Map) image.Image {
	img := image.NewPaletted(m.CellBounds(), color.Palette{color.Black, color.White})
	for i, mark := range m.Marks {
		if mark == tnt.Void {
			img.Pix[i] = 1
		}
	}
	return img
}
