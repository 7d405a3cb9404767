package addon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// Action is what a [Request] asks for.
type Action string

// The actions.
const (
	Enable  Action = "enable"
	Disable Action = "disable"
	// Add copies archives into the game's folder.
	Add Action = "add"
	// Switch enables the add-ons of a [Set], and disables all others.
	Switch Action = "switch"
	// Undo takes back the latest of the others.
	Undo Action = "undo"
)

// Request says what to do.
type Request struct {
	Action Action
	// Names holds names or patterns of add-ons; for [Add], paths on disk; for [Switch], one set's.
	Names []string
	// Overwrite lets [Add] take the place of an add-on of the same name, which is kept as a disabled one.
	Overwrite bool
}

// Plan is what a request would do.
type Plan struct {
	Action  Action        `json:"action"`
	Moves   []change.Move `json:"moves"`
	Applied bool          `json:"applied"`
	Effect
	Notes []string `json:"notes"`

	folder change.Target
	// undoes is the [change.Entry.Stamp] of the change that the plan takes back.
	undoes string
}

// Prepare works out a request's moves and what they would break. It changes nothing, and v has no mods.
func Prepare(ctx context.Context, v *loadout.Loadout, request Request) (_ *Plan, err error) {
	defer v.Close() // Windows moves no archive that is open
	f := v.FS
	if f.Dir() == "" {
		return nil, errors.New("add-ons are turned on and off in a game's folder, not in a lone archive")
	}
	if f.Profile().Searches(install.DisabledFolder) {
		return nil, fmt.Errorf("%s also loads archives in subfolders, so move add-ons in and out of its folder yourself", f.Profile().Title)
	}
	p := &Plan{Action: request.Action, Moves: []change.Move{}, Notes: []string{}}
	if p.folder.Path, err = disk.Resolve(f.Dir()); err != nil {
		return nil, err
	}
	if folder, err := disk.Resolve(p.folder.OnDisk(install.DisabledFolder)); err == nil && !disk.Inside(p.folder.Path, folder) {
		return nil, fmt.Errorf("%s is a link that leads out of the install; make it a real folder", install.DisabledFolder)
	}
	switch request.Action {
	case Enable, Disable:
		err = p.switchOver(f, request)
	case Add:
		err = p.add(f, request)
	case Switch:
		err = p.switchTo(f, strings.Join(request.Names, " "))
	case Undo:
		err = p.undo(ctx)
	default:
		err = fmt.Errorf("unknown action %q; use enable, disable, add, switch or undo", request.Action)
	}
	if err != nil {
		return nil, err
	}
	if err := p.folder.CheckMoves(p.Moves); err != nil {
		return nil, err
	}
	return p, p.foresee(ctx, v)
}

// ID differs between plans that would move other files, or in another install.
func (p *Plan) ID() string {
	return safefile.Sum(fmt.Appendf(nil, "%q %q %q", p.folder.Path, p.Moves, p.undoes))
}

func (p *Plan) notef(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// place returns an add-on's path from the game's folder, as the disk spells it.
func (l located) place() string {
	if l.enabled {
		return filepath.Base(l.path)
	}
	return filepath.Base(filepath.Dir(l.path)) + "/" + filepath.Base(l.path)
}

// toggle returns the move that enables a disabled add-on, or disables an enabled one.
func (l located) toggle(f *vfs.FS) change.Move {
	move := change.Move{From: l.place(), To: filepath.Base(l.path)}
	if l.enabled {
		move.To = disabledFolder(f) + "/" + move.To
	}
	return move
}

// disabledFolder returns the subfolder's name in the letter case that it has.
func disabledFolder(f *vfs.FS) string {
	if info, err := f.Stat(install.DisabledFolder); err == nil {
		return info.Name()
	}
	return install.DisabledFolder
}

func (p *Plan) switchOver(f *vfs.FS, request Request) error {
	if len(request.Names) == 0 {
		return fmt.Errorf("name an add-on to %s", request.Action)
	}
	all, base := locate(f)
	enable := request.Action == Enable
	for _, typed := range request.Names {
		picked := pick(all, typed)
		if len(picked) == 0 {
			if slices.ContainsFunc(base, func(name string) bool { return matches(typed, name) }) {
				return fmt.Errorf("%s is part of the base game, which cannot be turned on or off", typed)
			}
			return fmt.Errorf("no add-on is called %q; %s shows them", typed, hint.Command("mods list", "the list of add-ons"))
		}
		picked = slices.DeleteFunc(picked, func(l located) bool { return l.enabled == enable })
		if len(picked) == 0 {
			p.notef("%s is already %sd", typed, request.Action)
		}
		for _, l := range picked {
			if move := l.toggle(f); !slices.Contains(p.Moves, move) {
				p.Moves = append(p.Moves, move)
			}
		}
	}
	return nil
}

// pick prefers the very name typed, since Linux keeps names apart that differ only in case.
func pick(all []located, typed string) []located {
	exact := slices.DeleteFunc(slices.Clone(all), func(l located) bool { return l.name != typed })
	if len(exact) > 0 {
		return exact
	}
	return slices.DeleteFunc(slices.Clone(all), func(l located) bool { return !matches(typed, l.name) })
}

func matches(typed, name string) bool {
	wanted := pattern.New(path.Base(names.Clean(typed)))
	return wanted.Match(name) || wanted.Match(names.Stem(name))
}

func (p *Plan) add(f *vfs.FS, request Request) error {
	if len(request.Names) == 0 {
		return errors.New("name an archive to add")
	}
	all, base := locate(f)
	for _, file := range request.Names {
		original, err := checkNewcomer(f, base, file)
		if err != nil {
			return err
		}
		name := filepath.Base(file)
		for _, old := range all {
			if !names.Equal(old.name, names.Compose(name)) {
				continue
			}
			if disk.Same(old.path, original) {
				return fmt.Errorf("%s is already in the game's folder; enable or disable it instead", file)
			}
			if !request.Overwrite {
				return fmt.Errorf("the install already has %s; %s", old.place(), hint.Overwrite)
			}
			p.Moves = append(p.Moves, change.Move{From: old.place(), To: p.folder.SpareName(p.Moves, disabledFolder(f), old.name, "replaced")})
		}
		p.Moves = append(p.Moves, change.Move{To: name, Original: original})
	}
	return nil
}

// checkNewcomer refuses a file that could not work as an add-on, and returns its absolute path.
func checkNewcomer(f *vfs.FS, base []string, file string) (string, error) {
	name := filepath.Base(file)
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a folder; make an archive of it with %s, and add that", file, hint.Command("pack", "the packer"))
	}
	r, err := archive.Open(file, nil)
	if err != nil {
		return "", err
	}
	defer r.Close()
	if install.NamedAsBase(f.Profile(), name) || slices.ContainsFunc(base, func(own string) bool { return names.Equal(own, name) }) {
		return "", fmt.Errorf("%s has the name of one of the base game's archives, which are never replaced", file)
	}
	if !install.LooksFor(f.Profile(), name) && names.Ext(name) != ".gp3" {
		return "", fmt.Errorf("%s does not look for an archive called %s; rename it %s.ufo", f.Profile().Title, name, names.Stem(name))
	}
	return filepath.Abs(file)
}

// undo plans the reverse of the latest change in the game's folder.
func (p *Plan) undo(ctx context.Context) error {
	undone, err := p.folder.Undo(ctx, change.UndoOptions{DryRun: true})
	if errors.Is(err, change.ErrNoHistory) {
		return errors.New("there is nothing to undo: no add-on has been turned on, off or added here")
	}
	if err != nil {
		return err
	}
	p.undoes = undone.Stamp()
	p.Moves, p.Notes = append(p.Moves, undone.Back...), append(p.Notes, undone.Notes...)
	if len(undone.Moves) == 0 {
		p.notef("the latest change in the game's folder is no move, but %q; that is the one to be taken back", undone.Title)
	}
	return nil
}

// Apply makes all the moves or none. Other processes wait their turn. On
// Windows no mount of the install may hold an archive open meanwhile.
func (p *Plan) Apply(ctx context.Context) (err error) {
	switch {
	case p.undoes != "":
		_, err = p.folder.Undo(ctx, change.UndoOptions{Only: p.undoes})
	case len(p.Moves) > 0:
		err = p.folder.Move(ctx, p.Moves)
	default:
		return nil
	}
	p.Applied = err == nil
	return err
}

// Latest returns the change that [Undo] would take back in the game's folder, or nil.
func Latest(ctx context.Context, dir string) (*change.Entry, error) {
	history, err := change.Target{Path: dir}.History(ctx)
	if err != nil || len(history) == 0 {
		return nil, err
	}
	return &history[0], nil
}
