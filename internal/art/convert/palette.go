package convert

import (
	"bytes"
	"fmt"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
)

// PaletteFormats are the names that [Converter.Palette] takes.
var PaletteFormats = []string{"gimp", "jasc", "game", "picture"}

// paletteFormat goes by the extension. JASC shares .pal with the game, whose own lie in one folder.
func paletteFormat(target string) (string, error) {
	switch ext := names.Ext(target); {
	case ext == ".gpl":
		return "gimp", nil
	case ext == ".pal" && names.Equal(folderOf(target), game.Palettes.Stock()):
		return "game", nil
	case ext == ".pal" || ext == ".jasc" || ext == ".psppalette":
		return "jasc", nil
	case IsPicture(target):
		return "picture", nil
	}
	return "", fmt.Errorf("%s must end in .gpl for GIMP, .pal for JASC, or .png", target)
}

// Palette writes a palette for a paint program, for the game, or as a picture. An empty format goes by the target.
func (c *Converter) Palette(colors *pal.Palette, target, format string) (out *Output, err error) {
	if format == "" {
		format, err = paletteFormat(target)
		if err != nil {
			return nil, err
		}
	}
	var b bytes.Buffer
	var summary string
	switch format {
	case "gimp":
		summary = "a GIMP palette"
		fmt.Fprintf(&b, "GIMP Palette\nName: %s\nColumns: 16\n#\n", names.Printable(stemOf(target)))
		for i, c := range colors {
			fmt.Fprintf(&b, "%3d %3d %3d\tIndex %d\n", c.R, c.G, c.B, i)
		}
	case "jasc":
		summary = "a JASC palette"
		b.WriteString("JASC-PAL\r\n0100\r\n256\r\n")
		for _, c := range colors {
			fmt.Fprintf(&b, "%d %d %d\r\n", c.R, c.G, c.B)
		}
	case "game":
		summary = "a palette as the game reads it"
		b.Write(pal.Encode(colors))
	case "picture":
		summary = "a picture of 16 x 16 swatches"
		c.Renderer.Palette = colors
		err = c.WritePicture(&b, render.Swatches(colors), target)
	default:
		err = fmt.Errorf("unknown palette format %q; use gimp, jasc, game or picture", format)
	}
	return OneFile(target, summary, b.Bytes()), err
}
