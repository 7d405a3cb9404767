package convert

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/base/jsonfile"
)

// ManifestName is that of the file which says how a folder of pictures makes a GAF.
const ManifestName = "gaf.json"

const manifestVersion = 1

type manifest struct {
	Version int `json:"version"`
	// Palette names the file whose colours the pictures are in.
	Palette   string             `json:"palette,omitempty"`
	Sequences []manifestSequence `json:"sequences"`
}

type manifestSequence struct {
	Name   string          `json:"name"`
	Loops  *bool           `json:"loops,omitempty"`
	Frames []manifestImage `json:"frames"`
}

// manifestImage is a frame or a layer. Every key may be left out.
type manifestImage struct {
	File   string  `json:"file,omitempty"`
	Anchor *[2]int `json:"anchor,omitempty"`
	Ticks  *uint16 `json:"ticks,omitempty"`
	Format string  `json:"format,omitempty"`
	Key    *uint8  `json:"key,omitempty"`
	Blend  uint8   `json:"blend,omitempty"`
	// Size is given only where no file does so.
	Size   *[2]int         `json:"size,omitempty"`
	Layers []manifestImage `json:"layers,omitempty"`
}

var formatNames = map[gaf.Format]string{gaf.Raw: "raw", gaf.RunLength: "packed", gaf.ARGB4444: "argb4444", gaf.ARGB1555: "argb1555"}

func parseFormat(name string) (gaf.Format, error) {
	for format, known := range formatNames {
		if known == name {
			return format, nil
		}
	}
	return 0, fmt.Errorf("unknown format %q; use packed, raw, argb4444 or argb1555", name)
}

func parseManifest(data []byte) (*manifest, error) {
	if err := jsonfile.CheckSize(data); err != nil {
		return nil, err
	}
	m := new(manifest)
	if err := jsonfile.Unmarshal(data, m, true); err != nil {
		return nil, err
	}
	if m.Version > manifestVersion {
		return nil, fmt.Errorf("it is of version %d, which needs a newer hapi", m.Version)
	}
	return m, nil
}

// encode gives each frame one line, which keeps the file short and its diffs plain.
func (m *manifest) encode() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "{\n  \"version\": %d,\n", manifestVersion)
	if m.Palette != "" {
		fmt.Fprintf(&b, "  \"palette\": %s,\n", compact(m.Palette))
	}
	b.WriteString(`  "sequences": [`)
	for i, s := range m.Sequences {
		fmt.Fprintf(&b, "%s\n    {\"name\": %s, \"loops\": %s, \"frames\": [", comma(i), compact(s.Name), compact(s.Loops))
		for k, frame := range s.Frames {
			fmt.Fprintf(&b, "%s\n      %s", comma(k), compact(frame))
		}
		b.WriteString("\n    ]}")
	}
	b.WriteString("\n  ]\n}\n")
	return b.Bytes()
}

func comma(index int) string {
	if index == 0 {
		return ""
	}
	return ","
}

func compact[T string | *bool | manifestImage](value T) []byte {
	data, _ := json.Marshal(value) // none of these types can fail
	return data
}
