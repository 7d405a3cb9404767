package asset_test

import (
	"maps"
	"path"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/asset/sct"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/testkit"
)

func TestCorpusSurvivesEncoding(t *testing.T) {
	t.Parallel()
	encodePAL := func(p *pal.Palette) ([]byte, error) { return pal.Encode(p), nil }
	formats := map[string]*struct {
		roundTrip func(testing.TB, string, []byte) (bool, error)
		// The wanted counts are those of docs/assets.md.
		wantFiles, wantSameBytes int
		files, sameBytes         int
	}{
		".pal": {roundTrip: testkit.Codec[pal.Palette]{Decode: pal.Decode, Encode: encodePAL}.RoundTrip, wantFiles: 1, wantSameBytes: 1},
		".pcx": {roundTrip: testkit.Codec[pcx.Picture]{Decode: pcx.Decode, Encode: pcx.Encode}.RoundTrip, wantFiles: 614, wantSameBytes: 593},
		".gaf": {roundTrip: testkit.Codec[gaf.File]{Decode: gaf.Decode, Encode: gaf.Encode}.RoundTrip, wantFiles: 284, wantSameBytes: 21},
		".taf": {roundTrip: testkit.Codec[gaf.File]{Decode: gaf.Decode, Encode: gaf.Encode}.RoundTrip, wantFiles: 10, wantSameBytes: 0},
		".fnt": {roundTrip: testkit.Codec[fnt.Font]{Decode: fnt.Decode, Encode: fnt.Encode}.RoundTrip, wantFiles: 11, wantSameBytes: 11},
		".tnt": {roundTrip: testkit.Codec[tnt.Map]{Decode: tnt.Decode, Encode: tnt.Encode}.RoundTrip, wantFiles: 15, wantSameBytes: 4},
		".sct": {roundTrip: testkit.Codec[sct.Section]{Decode: sct.Decode, Encode: sct.Encode}.RoundTrip, wantFiles: 66, wantSameBytes: 66},
		".3do": {roundTrip: testkit.Codec[model.Model]{Decode: model.Decode, Encode: model.Encode}.RoundTrip, wantFiles: 931, wantSameBytes: 692},
	}
	testkit.CorpusFiles(t, slices.Collect(maps.Keys(formats)), func(name string, data []byte) {
		format := formats[names.Ext(name)]
		same, err := format.roundTrip(t, name, data)
		switch {
		case path.Base(name) == "AStank.pcx":
			testkit.WantError(t, err, "it is a BMP")
			return
		case err != nil:
			t.Errorf("%s: %v", name, err)
			return
		case same:
			format.sameBytes++
		}
		format.files++
	})
	for ext, f := range formats {
		if f.files != f.wantFiles || f.sameBytes != f.wantSameBytes {
			t.Errorf("%s: %d files, %d with the same bytes; want %d and %d", ext, f.files, f.sameBytes, f.wantFiles, f.wantSameBytes)
		}
	}
}
