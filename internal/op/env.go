package op

import (
	"context"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Level is how much a remark matters.
type Level int

// The levels.
const (
	Note Level = iota
	// Warning says why the result may be wrong or incomplete.
	Warning
	// Failure is a part of the work that failed, while the rest went on.
	Failure
)

// Host is what a front end gives an operation: which installs there are, which paths it may touch, and an ear.
type Host interface {
	// Install returns the install that a user has named, or for "" the usual one. If there is none, the
	// error is [install.ErrNone], and the spec still says how files are read outside any install.
	Install(ctx context.Context, name string) (install.Spec, error)
	// Other returns a second install, which a user has named by its name or its path. It may be a lone archive or a mod's folder.
	Other(ctx context.Context, typed string) (install.Spec, error)
	// Open is [loadout.Open], but may return one that is kept between operations.
	Open(ctx context.Context, spec loadout.Spec) (*loadout.Loadout, error)
	// Target returns the mod at a path, to be changed over an install.
	Target(spec install.Spec, path string) change.Target

	// CodePage is that of the names in archives. Nil means Windows-1252.
	CodePage() *charmap.Charmap
	// Stdin is read for the path [Stdin], which only the command line lets through.
	Stdin() io.Reader
	// Path finds a path that a user has typed, which may be in the install called game.
	Path(ctx context.Context, game string, use PathUse, typed string) (string, error)
	// Expand replaces the wildcards that a shell may have left in some paths.
	Expand(typed []string) []string
	// Allows reports whether a path that the operation has come to by itself may be used.
	Allows(use PathUse, path string) bool

	// Say tells the user something beside the result.
	Say(level Level, text string)
	// Progress may return a nil update. Call stop before [Host.Say].
	Progress(label string) (update tree.Progress, stop func())
}

// Server is a host that offers only some installs, each by its name, and some folders to write in.
type Server interface {
	Served() (installs, writable []string)
}

// Starter is a host whose user may have the game's own program run.
type Starter interface{ MayStartGame() bool }

// Env is the surroundings of one run of an operation.
type Env struct {
	Host
	// game names the install, as the input's [Game] does.
	game     string
	crusades bool
	opened   []*loadout.Loadout
	closers  []func()
	// searched is where [Reading.locate] finds names, kept so that many names cost one mount.
	searched *loadout.Loadout
}

func (e *Env) atEnd(do func()) { e.closers = append(e.closers, do) }

func (e *Env) close() {
	for _, do := range e.closers {
		do()
	}
	e.closers = nil
}

// Install is [Host.Install] with the input's balance.
func (e *Env) Install(ctx context.Context, name string) (install.Spec, error) {
	spec, err := e.Host.Install(ctx, name)
	spec.Crusades = spec.Crusades || e.crusades
	return spec, err
}

// Path is [Host.Path] in the input's install. The game ignores letter case, so
// an archive to write that is there under another spelling is the one, and gets no twin.
func (e *Env) Path(ctx context.Context, use PathUse, typed string) (string, error) {
	path, err := e.Host.Path(ctx, e.game, use, typed)
	if err != nil || use == Read || !names.IsArchive(path) {
		return path, err
	}
	if spelled := disk.Spelling(path); spelled != path {
		return e.Host.Path(ctx, e.game, use, spelled)
	}
	return path, nil
}

func (e *Env) mayRead(path string) bool { return e.Allows(Read, path) }

func (e *Env) notef(format string, args ...any) { e.Say(Note, fmt.Sprintf(format, args...)) }
func (e *Env) failf(format string, args ...any) { e.Say(Failure, fmt.Sprintf(format, args...)) }

func (e *Env) warn(warnings ...string) {
	for _, w := range warnings {
		e.Say(Warning, w)
	}
}

func (e *Env) fail(failures []tree.Failure) {
	for _, f := range failures {
		e.Say(Failure, f.Error)
	}
}

// open opens a loadout until the operation ends, and says why it may be misread.
func (e *Env) open(ctx context.Context, spec loadout.Spec) (*loadout.Loadout, error) {
	l, err := e.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	e.adopt(l)
	return l, nil
}

func (e *Env) adopt(l *loadout.Loadout) {
	if slices.Contains(e.opened, l) {
		return
	}
	e.opened = append(e.opened, l)
	e.atEnd(func() {
		l.Close()
		for _, s := range l.FS.Sources() {
			if s.Reader != nil {
				e.warn(archive.Warnings(s.Reader)...)
			}
		}
	})
	for _, doubt := range l.Doubts() {
		e.warn(doubt.String())
	}
	for _, problem := range l.FS.Problems() {
		e.warn(problem.Error())
	}
}

func (e *Env) warnOfLosses(ctx context.Context, l *loadout.Loadout) error {
	warnings, err := l.LossWarnings(ctx)
	e.warn(warnings...)
	return err
}

// doubtIfGame says why a game may be misread. A mod's folder has no engine to doubt.
func (e *Env) doubtIfGame(f *vfs.FS) {
	if install.LikenessOf(f.Dir()) != install.IsGame {
		return
	}
	for _, doubt := range install.Doubts(f) {
		e.warn(doubt.String())
	}
}

// complain says what went wrong in writing some files out.
func (e *Env) complain(r *extract.Extracted) {
	e.warn(r.Warnings...)
	e.fail(r.Failures)
}
