package cli

// The command line as an [op.Host]: its user has typed each path, so all are allowed.
// In the shell none is read, so that no file on disk stands in for one of the install.

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/project"
)

func (a *app) Install(_ context.Context, name string) (install.Spec, error) {
	spec := a.spec
	spec.Path = cmp.Or(name, spec.Path)
	return spec.Resolve()
}

// Other takes none of the flags that are about the first install.
func (a *app) Other(_ context.Context, typed string) (install.Spec, error) {
	return a.spec.At(typed).Resolve()
}

func (a *app) Open(ctx context.Context, spec loadout.Spec) (*loadout.Loadout, error) {
	if a.held != nil {
		return a.held, nil
	}
	l, err := loadout.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	if f := l.FS; spec.Install.Game == "" && f.Dir() != "" {
		a.Say(op.Note, fmt.Sprintf("taking %s as %s (%s); `hapi engine` says why, and --game names another", f.Dir(), f.Profile().Title, f.Profile().Name))
	}
	return l, nil
}

func (*app) Target(spec install.Spec, path string) change.Target {
	return change.Target{Path: path, Spec: spec}
}

func (a *app) Path(_ context.Context, _ string, use op.PathUse, typed string) (string, error) {
	if a.held != nil && use == op.Read {
		return "", fmt.Errorf("%s: %w", typed, install.ErrNotFound)
	}
	return typed, nil
}

func (a *app) Allows(op.PathUse, string) bool { return a.held == nil }

func (a *app) MayStartGame() bool { return a.held == nil }

func (a *app) Say(level op.Level, text string) {
	if level < a.least {
		return
	}
	switch level {
	case op.Note:
		a.notef("note: %s", text)
	case op.Warning:
		a.warn(text)
	case op.Failure:
		a.errorf("%s", text)
	}
}

func (a *app) CodePage() *charmap.Charmap { return a.codePage }
func (a *app) Stdin() io.Reader           { return a.stdin }

var phrases = map[hint.Hint]string{
	hint.Overwrite:       "pass --force to replace it",
	hint.OverwriteOrCopy: "name another --target or pass --force",
	hint.Force:           "pass --force if you are sure",
	hint.SheetWins:       "pass --sheet-wins",
	hint.Recompile:       "pass --recompile",
	hint.ReplaceContext:  "pass --replace to change it",
	hint.NameWorkspace:   "name another folder with --workspace",
	hint.NameInstall:     "pass -C DIR",
	hint.SaveInstall:     "save one with: hapi ctx add DIR --alias NAME",
	hint.NamePalette:     "name an install with -C, or a .pal or .pcx file with --palette",
	hint.DetectEngine:    "leave out --game, or update the saved context with `hapi ctx detect`",
	hint.NameEngine:      "name the engine that it is for with --game",
	hint.DateOrder:       hint.DateOrder.Plain + " (--order date)",
	hint.OverlayOrder:    hint.OverlayOrder.Plain + " (--order overlay)",
}

// wordHint names the flag or the command.
func wordHint(h hint.Hint) string {
	if h.Flag != "" {
		return "--" + h.Flag
	}
	return cmp.Or(phrases[h], "`hapi "+h.Command+"`")
}

// Expand does for * and ? in file names what Windows' shells leave to the program.
func (*app) Expand(args []string) (files []string) {
	for _, arg := range args {
		var found []string
		if _, err := os.Lstat(arg); err != nil && strings.ContainsAny(arg, "*?") {
			found, _ = filepath.Glob(strings.ReplaceAll(arg, "[", "[[]"))
		}
		if len(found) == 0 {
			found = []string{arg}
		}
		files = append(files, found...)
	}
	return files
}

// project returns the path of the project that the working folder is in, or "".
func (a *app) project() string {
	here, err := os.Getwd()
	if err != nil || a.noProject || a.held != nil {
		return ""
	}
	dir, err := filepath.Rel(here, project.Find(here))
	if err != nil {
		return "" // there is none
	}
	return dir
}
