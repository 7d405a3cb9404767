package cli

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/export"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.Describe, printSummary)
	prints(op.GafList, printSprites)
	prints(op.Pal, func(a *app, _ op.PalIn, r op.PalOut) {
		switch {
		case r.Written != nil:
			a.printConverted(r.Written)
		case r.Table != nil:
			printSummary(a, op.FileIn{}, r.Table)
		default:
			a.printPalette(r.Palette, r.PaletteInfo)
		}
	})
	prints(op.ModelInfo, func(a *app, _ op.FileIn, r *describe.ModelInfo) {
		a.printFacts(nil, describe.List{Name: "Pieces", Items: r.Outline()}, describe.List{Name: "Textures", Items: r.Textures})
		a.notes(r.Notes)
	})
	prints(op.GuiRender, func(a *app, _ op.GuiRenderIn, r op.GuiRenderOut) { a.printConverted(r.Written) })
	prints(op.Export, printExport)
	prepares(op.Export, func(a *app, _ *op.ExportIn) { a.collect.rarely() })
}

func (a *app) printConverted(r *op.Written) {
	what := r.Target
	if names.Ext(what) == ".tnt" { // its .ota may go with it
		what = strings.Join(r.Files, " and ")
	}
	a.notes(r.Notes)
	a.linef("Wrote %s (%s)", what, r.Summary)
	for _, mod := range r.Mods {
		a.linef("%s takes it back", undoCommandFor(mod))
	}
}

func (a *app) notes(notes []string) {
	for _, note := range notes {
		a.notef("note: %s", note)
	}
}

func printSummary(a *app, _ op.FileIn, r *describe.Summary) {
	a.linef("%s: %s, %s, from %s", r.Path, r.Kind, words.Count(r.Size, "byte"), r.Source)
	a.printFacts(r.Facts, r.Lists...)
}

func (a *app) printFacts(facts []describe.Fact, lists ...describe.List) {
	var rows [][]string
	for _, f := range facts {
		rows = append(rows, []string{f.Name + ":", f.Value})
	}
	a.table("ll", rows)
	for _, list := range lists {
		a.linef("%s (%d):", list.Name, len(list.Items))
		for _, item := range list.Items {
			a.linef("  %s", item)
		}
	}
}

func printSprites(a *app, _ op.FileIn, r *render.SpriteList) {
	rows := [][]string{{"N", "NAME", "FRAMES", "SIZE", "ANCHOR", "TIME", ""}}
	for _, q := range r.Sequences {
		rows = append(rows, []string{
			strconv.Itoa(q.Index), q.Name, strconv.Itoa(q.Frames), fmt.Sprintf("%dx%d", q.Width, q.Height),
			fmt.Sprintf("%d,%d", q.AnchorX, q.AnchorY), fmt.Sprintf("%.2f s", float64(q.Milliseconds)/1000), when(q.Loops, "loops"),
		})
	}
	a.table("rlrrrrl", rows)
	a.notes(r.Notes)
}

// printPalette prints eight colours a line, each with a swatch where the terminal has colour.
func (a *app) printPalette(colors *pal.Palette, info *describe.PaletteInfo) {
	const perLine = 8
	for first := 0; first < len(colors); first += perLine {
		fmt.Fprintf(a.out, "%3d", first)
		for i := first; i < first+perLine; i++ {
			swatch := " "
			if c := colors[i]; a.hasColour() {
				swatch = fmt.Sprintf("\x1b[48;2;%d;%d;%dm \x1b[0m", c.R, c.G, c.B)
			}
			fmt.Fprintf(a.out, " %s%s", swatch, info.Colors[i])
		}
		fmt.Fprintln(a.out)
	}
}

func printExport(a *app, in op.ExportIn, r *export.Result) {
	a.linef("Exported %s, %s%s and %s", words.Count(r.Counts["units"], "unit"), words.Count(r.Counts["weapons"], "weapon"),
		when(!in.Site, ", "+words.Count(r.Counts["features"], "feature")), words.Count(r.Counts["maps"], "map"))
	a.printExtracted(&r.Extracted)
	if r.Unchanged > 0 {
		a.linef("Kept %s of the last export", words.Count(r.Unchanged, "file"))
	}
	if in.Site {
		a.linef("Open %s in a browser", filepath.Join(r.Target, export.FrontPage))
	}
}
