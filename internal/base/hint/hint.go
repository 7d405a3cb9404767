// Package hint holds the advice that depends on the front end. A hint is worded as it is formatted,
// so its message can be wrapped or kept as a string. A finding's Message takes none: baselines match by it.
package hint

import "fmt"

// Hint is one of the phrases below, or the name of an operation or an option.
type Hint struct {
	// Plain reads well anywhere.
	Plain string
	// Command is an operation's words, perhaps with arguments. With a Flag, the hint is about that option of it.
	Command, Flag string
}

// Wording is set by the front end before it takes requests. A process has one user to speak to, as it has one locale.
var Wording = Plainly

// Plainly is the wording that names no command, flag or tool.
func Plainly(h Hint) string { return h.Plain }

func (h Hint) String() string { return Wording(h) }

// Command names an operation, as a noun.
func Command(words, plain string) Hint { return Hint{Plain: plain, Command: words} }

// Flag names an option of an operation, as a noun.
func Flag(command, flag, plain string) Hint { return Hint{Plain: plain, Command: command, Flag: flag} }

// The phrases, and the operations that several messages name.
var (
	Overwrite       = Hint{Plain: "allow overwriting to replace it"}
	OverwriteOrCopy = Hint{Plain: "write the result to another file, or allow overwriting"}
	Force           = Hint{Plain: "force it if you are sure"}
	SheetWins       = Hint{Plain: "let the sheet win"}
	Recompile       = Hint{Plain: "ask to recompile changed sources"}
	ReplaceContext  = Hint{Plain: "choose another name, or ask to replace that one"}
	NameWorkspace   = Hint{Plain: "name another folder for the workspace"}
	NameInstall     = Hint{Plain: "name an install to work on"}
	SaveInstall     = Hint{Plain: "save one as a context"}
	NamePalette     = Hint{Plain: "name an install, or a .pal or .pcx file to take colours from"}
	DetectEngine    = Hint{Plain: "let the folder's evidence decide: name no profile, or have a saved install detected again"}
	NameEngine      = Hint{Plain: "name the profile of the engine that it is for"}
	DateOrder       = Hint{Plain: "the engine's newest-date rule"}
	OverlayOrder    = Hint{Plain: "the overlay order"}

	Check    = Command("check", "the check")
	Find     = Command("find", "the file finder")
	Repair   = Command("repair", "a repair")
	Archives = Command("mount archives", "the table of archives")
)

// Sentinel is an error for a package's variable, which is made before there is a front end.
func Sentinel(format string, hints ...any) error {
	return new(lateError(func() string { return fmt.Sprintf(format, hints...) }))
}

type lateError func() string

func (e *lateError) Error() string { return (*e)() }
