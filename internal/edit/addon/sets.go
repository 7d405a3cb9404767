package addon

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// setsVersion rises, with a migration, whenever the file's meaning changes.
const setsVersion = 1

// setsFile holds an install's sets among the user's settings.
type setsFile struct {
	Version int                 `json:"version"`
	Sets    map[string][]string `json:"sets"`
}

// Set is a named choice of add-ons.
type Set struct {
	Name   string   `json:"name"`
	AddOns []string `json:"add_ons"`
	// Current is set if these are just the ones that are enabled.
	Current bool `json:"current"`
}

func setsPath(f *vfs.FS) (string, error) {
	if f.Dir() == "" {
		return "", errors.New("sets of add-ons belong to a game's folder, not to a lone archive")
	}
	dir, err := disk.Resolve(f.Dir())
	if err != nil {
		return "", err
	}
	folder, err := config.FolderFor("sets", dir)
	return filepath.Join(folder, "sets.json"), err
}

func readSets(path string) (*setsFile, error) {
	file := &setsFile{Version: setsVersion, Sets: map[string][]string{}}
	data, err := disk.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	if err != nil {
		return nil, err
	}
	err = jsonfile.Unmarshal(data, file, false)
	switch {
	case file.Version > setsVersion:
		return nil, fmt.Errorf("%s has version %d, from a newer hapi; upgrade to read it", path, file.Version)
	case err != nil || file.Sets == nil:
		return nil, fmt.Errorf("%s is damaged: %w; mend it, or move it away to start afresh", path, cmp.Or(err, errors.New("it has no sets")))
	}
	return file, nil
}

// find returns a set's name as it was saved.
func (s *setsFile) find(typed string) (string, error) {
	known := slices.Sorted(maps.Keys(s.Sets))
	if i := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(typed)) }); i >= 0 {
		return known[i], nil
	}
	return "", fmt.Errorf("no set is called %q%s", typed, words.DidYouMean(typed, known))
}

func updateSets(ctx context.Context, f *vfs.FS, change func(*setsFile) error) error {
	path, err := setsPath(f)
	if err != nil {
		return err
	}
	return safefile.Write(ctx, path, true, func(out *safefile.File) error {
		file, err := readSets(path)
		if err == nil {
			err = change(file)
		}
		if err != nil {
			return err
		}
		e := json.NewEncoder(out)
		e.SetIndent("", "  ")
		return e.Encode(file)
	})
}

func loadSets(f *vfs.FS) (*setsFile, error) {
	path, err := setsPath(f)
	if err != nil {
		return nil, err
	}
	return readSets(path)
}

// Enabled names the add-ons that lie in the game's folder.
func Enabled(f *vfs.FS) []string {
	all, _ := locate(f)
	list := []string{}
	for _, l := range all {
		if l.enabled {
			list = append(list, l.name)
		}
	}
	return list
}

// Sets lists an install's sets.
func Sets(f *vfs.FS) ([]Set, error) {
	file, err := loadSets(f)
	if err != nil {
		return nil, err
	}
	list, enabled := []Set{}, Enabled(f)
	for _, name := range slices.SortedFunc(maps.Keys(file.Sets), names.Compare) {
		list = append(list, Set{Name: name, AddOns: file.Sets[name], Current: slices.EqualFunc(file.Sets[name], enabled, names.Equal)})
	}
	return list, nil
}

// SaveSet keeps the add-ons that are enabled under a name.
func SaveSet(ctx context.Context, f *vfs.FS, name string, overwrite bool) (Set, error) {
	set := Set{Name: strings.TrimSpace(name), AddOns: Enabled(f), Current: true}
	if set.Name == "" {
		return set, errors.New("a set needs a name")
	}
	return set, updateSets(ctx, f, func(file *setsFile) error {
		if old, err := file.find(name); err == nil {
			if !overwrite {
				return fmt.Errorf("there is a set called %s; %s", old, hint.Overwrite)
			}
			delete(file.Sets, old)
		}
		file.Sets[set.Name] = set.AddOns
		return nil
	})
}

// ForgetSet removes a set, and none of its add-ons.
func ForgetSet(ctx context.Context, f *vfs.FS, typed string) (set Set, err error) {
	err = updateSets(ctx, f, func(file *setsFile) (err error) {
		set.Name, err = file.find(typed)
		set.AddOns = file.Sets[set.Name]
		delete(file.Sets, set.Name)
		return err
	})
	return set, err
}

// switchTo enables the add-ons of a set, and disables all others.
func (p *Plan) switchTo(f *vfs.FS, typed string) error {
	file, err := loadSets(f)
	if err != nil {
		return err
	}
	name, err := file.find(typed)
	if err != nil {
		return err
	}
	all, _ := locate(f)
	chosen := map[located]bool{}
	for _, wanted := range file.Sets[name] {
		copies := slices.DeleteFunc(slices.Clone(all), func(l located) bool { return !names.Equal(l.name, wanted) })
		if len(copies) == 0 {
			p.notef("%s is in the set, but no longer in the game's folder", wanted)
			continue
		}
		// Of two copies, one that is enabled stays.
		chosen[copies[max(0, slices.IndexFunc(copies, func(l located) bool { return l.enabled }))]] = true
	}
	for _, l := range all {
		if l.enabled != chosen[l] {
			p.Moves = append(p.Moves, l.toggle(f))
		}
	}
	return nil
}

// WithSet returns what the install of v would be after a switch to a set, and the notes on that. v has no mods.
func WithSet(v *loadout.Loadout, typed string) (loadout.Spec, []string, error) {
	p := &Plan{folder: change.Target{Path: v.FS.Dir()}}
	err := p.switchTo(v.FS, typed)
	return p.moved(v.Spec), p.Notes, err
}
