package conformance

import (
	"cmp"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// addInterface gives the stand-in a file for each that the game loads by name.
func addInterface(base files) {
	arm, core := game.SideInfo{NamePrefix: "ARM"}, game.SideInfo{NamePrefix: "COR"}
	stock, background := testkit.Must(vfs.LoadProfile("totala")), picture(2, 2)
	for _, f := range slices.Concat(game.EngineFiles(), arm.Files(), core.Files()) {
		path := names.Fold(f.Folder.Path(stock, f.Name))
		switch f.Folder {
		case game.GUIs:
			base[path] = panel()
			for _, name := range f.Needs {
				base[path] += gadget("id=5 name=" + name)
			}
		case game.GameData:
			base[path] = cmp.Or(base[path], section("TABLEINFO", "numtables=1")+section("TABLE1"))
		case game.Bitmaps:
			base[path] = background
		case game.Fonts:
			base[path] = base["fonts/console.fnt"]
		case game.Palettes:
			base[path] = greys
		default:
			base[path] = squares(2, slices.Concat(f.Needs, f.Uses, []string{"other"})...)
		}
	}
}
