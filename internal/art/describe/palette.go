package describe

import (
	"fmt"

	"github.com/hapi/hapi/asset/pal"
)

// PaletteInfo is the result of [Palette].
type PaletteInfo struct {
	// Colors has each index's colour, as #rrggbb.
	Colors []string `json:"colors"`
}

// Palette lists a palette's colours.
func Palette(colors *pal.Palette) *PaletteInfo {
	info := new(PaletteInfo)
	for _, c := range colors {
		info.Colors = append(info.Colors, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
	}
	return info
}
