package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hapi/hapi/internal/game/install"
)

func (a *app) installFlags(flags *pflag.FlagSet) {
	flags.StringVarP(&a.spec.Path, "vfs", "C", "", "the install: a `folder` or a context's alias (default: HAPI_CONTEXT, else the current context)")
	flags.StringVar(&a.spec.Game, "game", "", "a `profile`'s name, such as totala, takingdoms or escalation, or a profile file (default: go by the folder's evidence)")
	flags.StringVar(&a.spec.Order, "order", "", "Kingdoms' `rule` for which archive wins: overlay or date")
	flags.StringVar(&a.spec.Disc, "disc", "", "the `folder` of the game's disc")
}

// resolve finds the install; dir, if any, is an argument that names it.
func (a *app) resolve(dir ...string) (install.Spec, error) {
	spec := a.spec
	if len(dir) > 0 {
		spec.Path = dir[0]
	}
	return spec.Resolve()
}

// resolveOptional is resolve for commands that also work with no install.
func (a *app) resolveOptional() (install.Spec, error) {
	spec, err := a.resolve()
	if errors.Is(err, install.ErrNone) {
		err = nil
	}
	return spec, err
}

// expand does for * and ? in file names what Windows' shells leave to the program.
func expand(args []string) (files []string) {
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
