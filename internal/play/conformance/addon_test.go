package conformance

import (
	"image"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

// The sound add-on's files.
const (
	tankFile     = "units/htank.fbi"
	makerFile    = "units/hmaker.fbi"
	postFile     = "units/hpost.fbi"
	gunFile      = "weapons/hgun.tdf"
	blastFile    = "weapons/hblast.tdf"
	wreckFile    = "features/conform/hwreck.tdf"
	bushFile     = "features/conform/hbush.tdf"
	offerFile    = "download/hpost.tdf"
	campaignFile = "camps/Arm Campaign.tdf"
	missionFile  = "maps/Trial.ota"
	terrainFile  = "maps/Trial.tnt"
	modelFile    = "objects3d/htank.3do"
	sourceFile   = "scripts/htank.bos"
	scriptFile   = "scripts/htank.cob"
	textureFile  = "textures/hplates.gaf"
	burstFile    = "anims/hburst.gaf"
	buttonFile   = "anims/hpost_gadget.gaf"
)

// files maps paths to contents.
type files map[string]string

// soundAddon is in every case, so a change to it makes every record stale. Its
// models are copies of the demo's, which lets the demo change.
var soundAddon = sync.OnceValue(func() files {
	f := files(testkit.Contents(os.DirFS("testdata/addon")))
	f[scriptFile] = compile(f[sourceFile])
	for _, unit := range []string{"hmaker", "hpost"} {
		f["objects3d/"+unit+".3do"] = f[modelFile]
		f["scripts/"+unit+".cob"] = f[scriptFile]
	}
	f[textureFile] = squares(32, "team", "blue", "track", "steel")
	f[burstFile] = squares(16, "burst")
	f["anims/hbush.gaf"] = squares(16, "bush")
	f[buttonFile] = squares(64, "HPOST")
	f[terrainFile] = terrain(1024, 1024)
	return f
})

func compile(source string) string {
	r := bos.Compile(bos.Source{Name: sourceFile, Text: source}, bos.Options{})
	testkit.Check(r.Err())
	return string(r.Bytes)
}

func plain(width, height int) *image.Paletted {
	img := image.NewPaletted(image.Rect(0, 0, width, height), nil)
	for i := range img.Pix {
		img.Pix[i] = 86
	}
	return img
}

// squares makes a GAF with a sequence of three plain frames for each name.
func squares(side int, names ...string) string {
	var sequences []sample.Sequence
	for _, name := range names {
		sequences = append(sequences, sample.Sequence{Name: name, Ticks: 2, Frames: slices.Repeat([]sample.Frame{{Image: plain(side, side)}}, 3)})
	}
	return string(sample.GAF(sequences...))
}

// noFrames makes a GAF whose one sequence is empty.
func noFrames(name string) string { return string(sample.GAF(sample.Sequence{Name: name})) }

// terrain is flat.
func terrain(width, depth int) string {
	return string(sample.TNT(sample.Map{Picture: plain(width, depth), Cell: func(int, int) (uint8, uint16) { return 0, tnt.None }}))
}

// packed makes an archive. It is stored, so that no record hangs on a compressor's choices.
func (f files) packed() string {
	options := hpi.Defaults(hpi.V1)
	options.Method = hpi.Store
	return f.packedWith(options)
}

func (f files) packedWith(options hpi.WriterOptions) string {
	var archive testkit.Buffer
	w := testkit.Must(hpi.NewWriter(&archive, options))
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if names.Ext(name) != ".bos" {
			input := testkit.Input(f[name])
			input.Modified = time.Unix(1, 0) // version 2 would hold the time of day
			testkit.Check(w.Add(name, input))
		}
	}
	testkit.Check(w.Close())
	return string(archive)
}

// section writes TDF. An item is a key with its value, or a section.
func section(name string, items ...string) string {
	var text strings.Builder
	text.WriteString("[" + name + "]\n{\n")
	for _, item := range items {
		text.WriteString(item)
		if !strings.HasPrefix(item, "[") {
			text.WriteString(";\n")
		}
	}
	return text.String() + "}\n"
}
