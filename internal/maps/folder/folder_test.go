package folder_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/maps/folder"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/maptest"
)

func unpack(t *testing.T, l *mapedit.Library, name string) string {
	c := &convert.Converter{Renderer: l.Renderer}
	out := testkit.Must(folder.Unpack(t.Context(), c, testkit.Must(l.Find(name)), filepath.Join(t.TempDir(), "map")))
	return testkit.Must(change.SaveOutput(t.Context(), out, nil, change.SaveOptions{Overwrite: false})).Target
}

func pack(t *testing.T, l *mapedit.Library, dir string) ([]byte, error) {
	source := testkit.Must(convert.FromDisk(t.Context(), dir, func(string) bool { return true }))
	out, err := folder.Pack(t.Context(), &convert.Converter{Renderer: l.Renderer}, source, "out.tnt")
	if err != nil {
		return nil, err
	}
	return out.Files[0].Data, nil
}

// wantSame compares two files of TA without the help of package mapedit.
func wantSame(t *testing.T, name string, before, after []byte) {
	a, b := testkit.Must(tnt.Decode(before)), testkit.Must(tnt.Decode(after))
	sameTile := func(i, j uint16) bool { return bytes.Equal(a.Tiles[int(i)*1024:][:1024], b.Tiles[int(j)*1024:][:1024]) }
	sameCell := func(c, d tnt.Cell) bool {
		if int(c.Feature) < len(a.Features) {
			return c.Height == d.Height && int(d.Feature) < len(b.Features) && a.Features[c.Feature] == b.Features[d.Feature]
		}
		return c == d || c.Feature == tnt.Covered && d == tnt.Cell{Height: c.Height, Feature: tnt.None}
	}
	if !slices.EqualFunc(a.TileMap, b.TileMap, sameTile) || !slices.EqualFunc(a.Cells, b.Cells, sameCell) ||
		!reflect.DeepEqual(a.Header, b.Header) || !reflect.DeepEqual(a.Minimap, b.Minimap) {
		t.Errorf("%s does not come back the same", name)
	}
}

// strip is wider than one picture.
func strip() []byte {
	m := &tnt.Map{
		Header:  tnt.Header{Version: tnt.VersionTA, Width: 520, Height: 4, SeaLevel: 9, Features: []string{"Unused", "=Tree, tall"}},
		Tiles:   testkit.Noise(1, 3*1024),
		Minimap: &image.Paletted{Pix: testkit.Noise(2, 100), Stride: 10, Rect: image.Rect(0, 0, 10, 10)},
	}
	for i, height := range testkit.Noise(3, 520*4) {
		m.Cells = append(m.Cells, tnt.Cell{Height: height, Feature: tnt.None})
		if i%4 == 0 {
			m.TileMap = append(m.TileMap, uint16(height%3))
		}
	}
	m.Cells[5].Feature, m.Cells[6].Feature, m.Cells[600].Feature = 1, tnt.Covered, tnt.Void
	return testkit.Must(tnt.Encode(m))
}

func TestRoundTripAndEdits(t *testing.T) {
	t.Parallel()
	l := maptest.Library(t, maptest.Game(t, "maps/strip.tnt", string(strip())))
	dir := unpack(t, l, "strip")
	wantSame(t, "strip", strip(), testkit.Must(pack(t, l, dir)))

	var black bytes.Buffer
	testkit.Check(png.Encode(&black, image.NewGray(image.Rect(0, 0, 128, 64))))
	testkit.Write(dir, "picture-row1-column2.png", black.String(), "features.csv", "\ufeffZ;Name;X\r\n2;Rock;7\r\n")
	m := testkit.Must(tnt.Decode(testkit.Must(pack(t, l, dir))))
	if m.Features[m.Cells[2*520+7].Feature] != "Rock" || m.Cells[5].Feature != tnt.None || m.Minimap.Rect.Dx() != 252 || m.TileMap[259] != 3 {
		t.Errorf("the edits did not arrive: %v", m.Header)
	}
	for _, c := range [][3]string{
		{"features.csv", "name,x,z\nRock,520,0\n", "row 2: x must be a whole number from 0 to 519"},
		{"features.csv", "name,x,z\n ,3,0\n", "row 2: the feature has no name"},
		{"features.csv", "name,x,z\nRock,3,0\nRokc,9,0\n", `row 3: the install defines no feature called "Rokc"`},
		{"features.csv", "name,x,z\n#REF!,3,0\n", `row 2, column A (name): "#REF!" is a spreadsheet's error value`},
		{"features.csv", "name,x,z\nRock,80,1\n", "already holds"},
		{"heights.png", black.String(), "needs 520 x 4"},
		{"map.json", `{"version":2}`, "version 2"},
	} {
		testkit.Write(dir, c[0], c[1])
		_, err := pack(t, l, dir)
		testkit.WantError(t, err, c[0], c[2])
	}
}

func TestKingdomsComesBackByteForByte(t *testing.T) {
	t.Parallel()
	spec, terrain := maptest.Kingdoms(t)
	l := maptest.Library(t, spec)
	if !bytes.Equal(testkit.Must(pack(t, l, unpack(t, l, "Vale"))), terrain) {
		t.Error("it differs")
	}
}

func TestCorpusRoundTrip(t *testing.T) {
	t.Parallel()
	count := 0
	testkit.CorpusFiles(t, []string{".tnt"}, func(name string, data []byte) {
		count++
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			l := maptest.Library(t, maptest.Game(t, "maps/real.tnt", string(data)))
			dir := unpack(t, l, "real")
			wantSame(t, name, data, testkit.Must(pack(t, l, dir)))
			testkit.Check(os.RemoveAll(dir))
		})
	})
	if count < 7 {
		t.Errorf("only %d maps", count)
	}
}
