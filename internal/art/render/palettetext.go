package render

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/base/text"
)

// ParseAnyPalette is [ParsePalette] for a file that a user names, which may also be GIMP's or JASC's.
func ParseAnyPalette(data []byte) (*pal.Palette, error) {
	if len(data) > text.MaxSize {
		return ParsePalette(data)
	}
	lines := strings.Split(strings.ReplaceAll(strings.ReplaceAll(text.DecodeUTF8(data), "\r\n", "\n"), "\r", "\n"), "\n")
	switch strings.TrimSpace(lines[0]) {
	case "GIMP Palette":
		return parseColorLines(lines, 1)
	case "JASC-PAL":
		const header = 3 // its name, a version and a count
		return parseColorLines(lines, header)
	}
	return ParsePalette(data)
}

func parseColorLines(lines []string, first int) (*pal.Palette, error) {
	var colors []color.NRGBA
	for i := first; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if line == "" || line[0] == '#' || strings.HasPrefix(line, "Name:") || strings.HasPrefix(line, "Columns:") || strings.HasPrefix(line, "Channels:") {
			continue
		}
		var levels [3]uint8
		fields := strings.Fields(line)
		for k := range levels {
			if k >= len(fields) {
				return nil, fmt.Errorf("line %d: a colour needs three numbers", i+1)
			}
			level, err := strconv.ParseUint(fields[k], 10, 8)
			if err != nil {
				return nil, fmt.Errorf("line %d: %q is not a number from 0 to 255", i+1, fields[k])
			}
			levels[k] = uint8(level)
		}
		colors = append(colors, color.NRGBA{levels[0], levels[1], levels[2], 0xff})
	}
	if len(colors) != len(pal.Palette{}) {
		return nil, fmt.Errorf("the game's palette has 256 colours, and this has %d", len(colors))
	}
	return (*pal.Palette)(colors), nil
}
