package cli

import (
	"strings"

	"github.com/hapi/hapi/internal/base/remedy"
)

// serverFlags words the remedies that lie in how the MCP server was started.
var serverFlags = []string{
	remedy.ServeInstall, "start the server with --game-data PATH",
	remedy.ServeFolder, "restart it with --mount for that folder",
	remedy.ServeWritable, "restart it with --mount DIR",
	remedy.ServeByName, "name them with --game-data NAME=PATH",
	remedy.SaveInstall, "save one with: hapi ctx add DIR --alias NAME",
	remedy.NameEngine, "name the engine that it is for with --game",
}

var flagWording = strings.NewReplacer(append([]string{
	remedy.Overwrite, "pass --force to replace it",
	remedy.Force, "pass --force if you are sure",
	remedy.OverwriteOrCopy, "name another --target or pass --force",
	remedy.SheetWins, "pass --sheet-wins",
	remedy.Exclude, "leave it out with --exclude",
	remedy.NameInstall, "pass -C DIR",
	remedy.ReplaceContext, "pass --replace to change it",
	remedy.NameWorkspace, "name another folder with --workspace",
	remedy.NameBuilder, "give it a button with --builder",
	remedy.NamePalette, "name an install with -C, or a .pal or .pcx file with --palette",
	remedy.Recompile, "pass --recompile",
	remedy.NameLinearScale, "say which is meant with --linear-scale",
	remedy.DetectEngine, "leave out --game, or update the saved context with `hapi ctx detect`",
	remedy.DateOrder, remedy.DateOrder + " (--order date)",
	remedy.OverlayOrder, remedy.OverlayOrder + " (--order overlay)",
	remedy.FlattenPlayable, "--playable packs them into a .ufo",
	remedy.FlattenAgain, "--verify compares and --force replaces",
}, serverFlags...)...)

// withFlags puts a message's advice in the command line's terms.
func withFlags(message string) string { return flagWording.Replace(message) }
