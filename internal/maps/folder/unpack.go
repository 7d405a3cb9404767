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
	"io"
	"path/filepath"
	"slices"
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
	files := slices.Concat([]entry{manifestOf(m)}, tablesOf(m), picturesOf(m, colors))
	out := &convert.Output{Target: dir, Files: make([]convert.File, len(files))}
	out.Summary = fmt.Sprintf("%s of a map of size %s", words.Count(len(files), "file"), m.SizeText())
	return out, parallel.Each(ctx, len(files), func(i int) error {
		var b bytes.Buffer
		err := files[i].write(&b)
		out.Files[i] = convert.File{Path: filepath.Join(dir, files[i].name), Data: b.Bytes()}
		return err
	})
}

// entry is a file of the folder, which is yet to be written.
type entry struct {
	name  string
	write func(io.Writer) error
}

func manifestOf(m *mapedit.Map) entry {
	return entry{name: manifestFile, write: func(w io.Writer) error {
		e := json.NewEncoder(w)
		e.SetIndent("", "  ")
		return e.Encode(manifest{
			Version: manifestVersion, Kingdoms: m.Kingdoms, Width: m.Width, Height: m.Height, SeaLevel: m.SeaLevel,
			Features: append([]string{}, m.Features...), PictureSum: pictureSum(m), MinimapSum: minimapSum(m),
		})
	}}
}

func table(name string, rows [][]string) entry {
	return entry{name: name, write: func(w io.Writer) error { return stats.WriteRows(w, rows) }}
}

func tablesOf(m *mapedit.Map) []entry {
	features := [][]string{featureColumns}
	for i, mark := range m.Marks {
		name, ok := m.FeatureAt(image.Pt(i%m.Width, i/m.Width))
		if !ok && mark != tnt.None && mark != tnt.Void {
			name, ok = fmt.Sprintf(markerName, mark), true
		}
		if ok {
			features = append(features, []string{name, strconv.Itoa(i % m.Width), strconv.Itoa(i / m.Width)})
		}
	}
	if !m.Kingdoms {
		return []entry{table(featuresFile, features)}
	}
	blocks := [][]string{blockColumns}
	for _, n := range m.Squares {
		b := m.Blocks[n]
		blocks = append(blocks, []string{fmt.Sprintf("%08x.jpg", b.Key), strconv.Itoa(int(b.Column)), strconv.Itoa(int(b.Row))})
	}
	return []entry{table(featuresFile, features), table(blocksFile, blocks)}
}

// picture is drawn only as it is encoded, so that few are in memory at once.
func picture(name string, draw func() image.Image) entry {
	return entry{name: name, write: func(w io.Writer) error { return (&render.Picture{Image: draw()}).WritePNG(w) }}
}

func picturesOf(m *mapedit.Map, colors *pal.Palette) []entry {
	colored := func(img *image.Paletted) image.Image {
		return &image.Paletted{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect, Palette: colors.Colors()}
	}
	list := []entry{
		picture(heightsFile, func() image.Image { return m.Heightmap() }),
		picture(voidsFile, func() image.Image { return voidsOf(m) }),
	}
	if m.Minimap != nil {
		list = append(list, picture(minimapFile, func() image.Image { return colored(m.Minimap) }))
	}
	if m.Overview != nil {
		list = append(list, picture(overviewFile, func() image.Image { return colored(m.Overview) }))
	}
	if m.Kingdoms {
		return list
	}
	for _, p := range partsOf(m.SquareBounds()) {
		list = append(list, picture(p.name, func() image.Image { return colored(m.Picture(p.squares)) }))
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
