package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// warnOfReading names the files that were read in spite of a fault.
func (a *app) warnOfReading(r *hpi.Reader) {
	if r != nil {
		a.warn(archive.Warnings(r)...)
	}
}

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

// mount mounts spec, and says what was guessed and what could not be read.
func (a *app) mount(ctx context.Context, spec install.Spec, options vfs.Options) (*vfs.FS, error) {
	f, err := spec.Mount(ctx, options)
	if err != nil {
		return nil, err
	}
	a.warnOfDoubts(install.Doubts(f))
	if spec.Game == "" && f.Dir() != "" {
		a.notef("note: taking %s as %s (%s); `hapi engine` says why, and --game names another", f.Dir(), f.Profile().Title, f.Profile().Name)
	}
	for _, problem := range f.Problems() {
		a.warn(problem.Error())
	}
	return f, nil
}

func (a *app) warnOfDoubts(doubts []install.Doubt) {
	for _, doubt := range doubts {
		a.warn(doubt.String())
	}
}

// withInstall mounts the install that dir, the flags or the contexts name.
func (a *app) withInstall(ctx context.Context, dir []string, use func(*vfs.FS) error) error {
	spec, err := a.resolve(dir...)
	if err != nil {
		return err
	}
	f, err := a.mount(ctx, spec, vfs.Options{})
	if err != nil {
		return err
	}
	defer f.Close()
	err = use(f)
	for _, s := range f.Sources() {
		a.warnOfReading(s.Reader)
	}
	return err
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
