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

	"github.com/hapi/hapi/internal/archive"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/base/remedy"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/install"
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
	// Undo takes back the latest of the others.
	Undo Action = "undo"
)

// Request says what to do.
type Request struct {
	Action Action
	// Names holds names or patterns of add-ons; for [Add], paths on disk.
	Names []string
	// Overwrite lets [Add] take the place of an add-on of the same name, which is kept as a disabled one.
	Overwrite bool
}

// Move is one file's way. Paths count from the game's folder and use slashes.
type Move struct {
	// From is empty for a file that is added, and To for one that is taken out again.
	From string `json:"from"`
	To   string `json:"to"`
	// Original is the file outside the install that an added one is a copy of.
	Original string `json:"original,omitempty"`
}

func (m Move) String() string {
	switch {
	case m.From == "":
		return "copy " + m.Original + " into the game's folder"
	case m.To == "":
		return "delete " + m.From + ", a copy of " + m.Original
	}
	return "move " + m.From + " to " + m.To
}

// Brief is [Move.String] without the original's folder.
func (m Move) Brief() string {
	m.Original = filepath.Base(m.Original)
	return m.String()
}

// Plan is what a request would do.
type Plan struct {
	Action  Action `json:"action"`
	Moves   []Move `json:"moves"`
	Applied bool   `json:"applied"`
	Effect
	Notes []string `json:"notes"`

	dir string
	// undoes is the entry of the history that the plan takes back.
	undoes *entry
}

// Prepare works out a request's moves and what they would break. It changes nothing.
func Prepare(ctx context.Context, spec install.Spec, request Request) (*Plan, error) {
	f, err := spec.Mount(ctx, vfs.Options{})
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if f.Dir() == "" {
		return nil, errors.New("add-ons are turned on and off in a game's folder, not in a lone archive")
	}
	if f.Profile().Searches(install.DisabledFolder) {
		return nil, fmt.Errorf("%s also loads archives in subfolders, so move add-ons in and out of its folder yourself", f.Profile().Title)
	}
	p := &Plan{Action: request.Action, Moves: []Move{}, Notes: []string{}}
	if p.dir, err = disk.Resolve(f.Dir()); err != nil {
		return nil, err
	}
	if folder, err := disk.Resolve(p.onDisk(install.DisabledFolder)); err == nil && spec.Confine && !disk.Inside(p.dir, folder) {
		return nil, fmt.Errorf("%s is a link that leads out of the install", install.DisabledFolder)
	}
	switch request.Action {
	case Enable, Disable:
		err = p.switchOver(f, request)
	case Add:
		err = p.add(f, request)
	case Undo:
		err = p.undo(ctx)
	default:
		err = fmt.Errorf("unknown action %q; use enable, disable, add or undo", request.Action)
	}
	if err != nil {
		return nil, err
	}
	if err := p.checkPlaces(); err != nil {
		return nil, err
	}
	return p, p.foresee(ctx, spec, f)
}

// ID differs between plans that would move other files, or in another install.
func (p *Plan) ID() string { return safefile.Sum(fmt.Appendf(nil, "%q %q", p.dir, p.Moves)) }

func (p *Plan) onDisk(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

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
			return fmt.Errorf("no add-on is called %q; `hapi mods list` shows them", typed)
		}
		picked = slices.DeleteFunc(picked, func(l located) bool { return l.enabled == enable })
		if len(picked) == 0 {
			p.notef("%s is already %sd", typed, request.Action)
		}
		for _, l := range picked {
			move := Move{From: l.place(), To: filepath.Base(l.path)}
			if !enable {
				move.To = disabledFolder(f) + "/" + move.To
			}
			if !slices.Contains(p.Moves, move) {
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
	all, _ := locate(f)
	for _, file := range request.Names {
		original, err := checkNewcomer(f, file)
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
				return fmt.Errorf("the install already has %s; %s", old.place(), remedy.Overwrite)
			}
			p.Moves = append(p.Moves, Move{From: old.place(), To: p.spareName(disabledFolder(f), old.name, "replaced")})
		}
		p.Moves = append(p.Moves, Move{To: name, Original: original})
	}
	return nil
}

// checkNewcomer refuses a file that could not work as an add-on, and returns its absolute path.
func checkNewcomer(f *vfs.FS, file string) (string, error) {
	name := filepath.Base(file)
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a folder; make an archive of it with `hapi pack`, and add that", file)
	}
	r, err := archive.Open(file, nil)
	if err != nil {
		return "", err
	}
	defer r.Close()
	_, base := locate(f)
	if install.NamedAsBase(f.Profile(), name) || slices.ContainsFunc(base, func(own string) bool { return names.Equal(own, name) }) {
		return "", fmt.Errorf("%s has the name of one of the base game's archives, which are never replaced", file)
	}
	if !install.LooksFor(f.Profile(), name) && names.Ext(name) != ".gp3" {
		return "", fmt.Errorf("%s does not look for an archive called %s; rename it %s.ufo", f.Profile().Title, name, names.Stem(name))
	}
	return filepath.Abs(file)
}

// spareName returns a free path in folder for a file called name, such as "mod (replaced 2).ufo".
func (p *Plan) spareName(folder, name, why string) string {
	for n := 1; ; n++ {
		label := strings.TrimSuffix(fmt.Sprintf("%s %d", why, n), " 1")
		spare := fmt.Sprintf("%s/%s (%s)%s", folder, names.Stem(name), label, path.Ext(name))
		_, err := os.Lstat(p.onDisk(spare))
		if err != nil && !slices.ContainsFunc(p.Moves, func(m Move) bool { return names.Equal(m.To, spare) }) {
			return spare
		}
	}
}

// checkPlaces makes sure that every move has its file, and that none lands on another.
func (p *Plan) checkPlaces() error {
	vacated, filled := map[string]bool{}, map[string]bool{}
	for _, m := range p.Moves {
		if m.From != "" {
			if _, err := os.Lstat(p.onDisk(m.From)); err != nil {
				return fmt.Errorf("cannot %s: %w", m, disk.Cause(err))
			}
			vacated[names.Fold(m.From)] = true
		}
		if m.To == "" {
			continue
		}
		_, err := os.Lstat(p.onDisk(m.To))
		if filled[m.To] || err == nil && !vacated[names.Fold(m.To)] {
			return fmt.Errorf("cannot %s: %s is taken; rename or delete one of the two", m, m.To)
		}
		filled[m.To] = true
	}
	return nil
}
