// Package remedy holds the advice that depends on the front end. Lower layers
// put these phrases in their messages. Each reads well as it stands, and a front
// end that has a flag or an argument for it swaps in its own words.
package remedy

// The phrases. None may hold another.
const (
	Overwrite       = "allow overwriting to replace it"
	OverwriteOrCopy = "write the result to another file, or allow overwriting"
	Force           = "force it if you are sure"
	SheetWins       = "let the sheet win"
	Exclude         = "leave it out with a pattern to exclude"

	NameInstall    = "name an install to work on"
	SaveInstall    = "save one with `hapi ctx add`"
	ReplaceContext = "choose another name, or ask to replace that one"
	NameWorkspace  = "name another folder for the workspace"
	NameBuilder    = "name a builder to give it a button"
	NamePalette    = "name an install, or a .pal or .pcx file to take colours from"

	Recompile       = "ask to recompile changed sources"
	NameLinearScale = "name the linear scale that is meant"

	DetectEngine = "let the folder's evidence decide: name no profile, or update a saved install with `hapi ctx detect`"
	NameEngine   = "name the profile of the engine that it is for"
	DateOrder    = "the engine's newest-date rule"
	OverlayOrder = "the overlay order"

	FlattenPlayable = "a playable flat tree packs them into a .ufo"
	FlattenAgain    = "verifying compares them, and overwriting replaces them"

	ServeInstall  = "restart the server with an install to serve"
	ServeFolder   = "restart the server with that folder mounted"
	ServeWritable = "restart the server with a folder to write in"
	ServeByName   = "give each a name of its own"
)
