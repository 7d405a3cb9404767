package install

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// Mounted describes one mounted archive.
type Mounted struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Kind string `json:"kind"`
	// Priority is lower for the one that wins.
	Priority int    `json:"priority"`
	Files    int    `json:"files"`
	FileSize int64  `json:"file_size"`
	Note     string `json:"note,omitempty"`
}

// Skipped describes an archive that the game does not mount.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Archives is the result of [ListArchives].
type Archives struct {
	Install  string    `json:"install"`
	Game     string    `json:"game"`
	Title    string    `json:"title"`
	Order    string    `json:"order"`
	Mounted  []Mounted `json:"mounted"`
	Skipped  []Skipped `json:"skipped"`
	Problems []string  `json:"problems"`
	Doubts   []Doubt   `json:"doubts"`
	// IgnoreLoose is set for an engine that reads only archives.
	IgnoreLoose bool `json:"ignore_loose,omitempty"`
}

// Rule words the order.
func (a *Archives) Rule() string {
	loose := "loose files win, then "
	if a.IgnoreLoose {
		loose = "loose files are ignored; the winner is "
	}
	return loose + map[vfs.Order]string{
		vfs.First:   "the first archive that holds a path",
		vfs.Overlay: "the last archive that holds a path",
		vfs.Date:    "the copy with the newest date",
	}[vfs.Order(a.Order)]
}

// SlotAdvice says what being a [vfs.DiscScan] source means, and what to do about it.
func SlotAdvice(p *vfs.Profile, s *vfs.Source) (problem, fix string) {
	problem = "reached only by the disc scan"
	for _, g := range p.Archives {
		if g.Matches(path.Base(s.Name)) {
			count := fmt.Sprint(g.Slots)
			if g.Slots == 10 {
				count = "ten"
			}
			problem = fmt.Sprintf("past the %s %s slots, so %s", count, g.Pattern, problem)
			break
		}
	}
	return problem, "if it is a mod, rename it " + names.Stem(s.Name) + ".ufo"
}

func matchesAny(name string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(p string) bool { return vfs.Group{Pattern: p}.Matches(path.Base(name)) })
}

// BelongsOnDisc reports whether s is one of the retail archives that are meant to be reached by the disc scan.
func BelongsOnDisc(s *vfs.Source) bool { return matchesAny(s.Name, "totala[34].hpi", "worlds.hpi") }

// IsBase reports whether s came with the game, so that every player has it and
// none can mend it. A patched engine's own .gp3 is a mod.
func IsBase(p *vfs.Profile, s *vfs.Source) bool {
	if s.Reader == nil || s.Mod {
		return false
	}
	return s.Reader.Signed() || s.Kind == vfs.Disc || NamedAsBase(p, s.Name)
}

// IsFoundation reports whether every player of an engine has s: the base game, or the engine's own archive.
func IsFoundation(p *vfs.Profile, s *vfs.Source) bool {
	return IsBase(p, s) || !s.Mod && names.Ext(s.Name) == ".gp3"
}

// DisabledFolder is the subfolder of an install that holds the add-ons that are turned off.
const DisabledFolder = "Disabled"

// IsDisabled reports whether the archive at a path from the game's folder is turned off.
func IsDisabled(name string) bool { return names.Equal(path.Dir(name), DisabledFolder) }

// NamedAsBase reports whether one of the base game's archives has that name.
func NamedAsBase(p *vfs.Profile, name string) bool { return matchesAny(name, p.BaseArchives...) }

// ListArchives gives the mount order, and what is not mounted.
func ListArchives(f *vfs.FS) *Archives {
	a := &Archives{
		Install: f.Dir(), Game: f.Profile().Name, Title: f.Profile().Title, Order: string(f.Order()),
		Mounted: []Mounted{}, Skipped: []Skipped{}, Problems: []string{},
		Doubts: append([]Doubt{}, Doubts(f)...), IgnoreLoose: f.Profile().IgnoreLoose,
	}
	for _, s := range f.Sources() {
		// One that is only looked at is read though the game would refuse it.
		if s.Reader == nil || s.Mod && slices.ContainsFunc(f.Skipped(), func(skipped vfs.Skipped) bool { return skipped.Path == s.Path }) {
			continue
		}
		m := Mounted{Name: s.Name, Path: s.Path, Kind: string(s.Kind), Priority: s.Priority, FileSize: s.Reader.Size()}
		m.Files = len(archive.Files(s.Reader))
		switch s.Kind {
		case vfs.Disc:
			m.Note = "on the disc"
		case vfs.MapPack:
			m.Note = "opened when its map is picked"
		case vfs.DiscScan:
			problem, fix := SlotAdvice(f.Profile(), s)
			m.Note = problem
			if !BelongsOnDisc(s) {
				m.Note += "; " + fix
			}
		}
		a.Mounted = append(a.Mounted, m)
	}
	for _, s := range f.Skipped() {
		a.Skipped = append(a.Skipped, Skipped{s.Name, s.Reason})
	}
	for _, problem := range f.Problems() {
		a.Problems = append(a.Problems, problem.Error())
	}
	return a
}

// Stats is the result of [Count].
type Stats struct {
	Archives
	Files      int   `json:"files"`
	Bytes      int64 `json:"bytes"`
	LooseFiles int   `json:"loose_files"`
	// Overridden counts the copies that lose to another.
	Overridden int `json:"overridden"`
}

// Count adds totals to [ListArchives].
func Count(f *vfs.FS) *Stats {
	s := &Stats{Archives: *ListArchives(f)}
	for _, l := range f.List(".", true) {
		s.Files++
		s.Bytes += l.Size()
		s.Overridden += len(f.Layers(l.Path())) - 1
		if l.Source.Kind == vfs.Loose {
			s.LooseFiles++
		}
	}
	return s
}

// DirEntry is a file or folder in a listing.
type DirEntry struct {
	Name   string `json:"name"`
	Path   string `json:"path"`
	IsDir  bool   `json:"is_dir"`
	Size   int64  `json:"size"`
	Source string `json:"source,omitempty"`
}

// ListFolder lists a folder of the install: folders first, then files, by name.
func ListFolder(f *vfs.FS, dir string) ([]DirEntry, error) {
	switch info, err := f.Stat(dir); {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", dir, ErrNotFound)
	case !info.IsDir():
		return []DirEntry{describe(path.Dir(dir), info)}, nil
	}
	entries, err := fs.ReadDir(f, dir)
	list := make([]DirEntry, len(entries))
	for i, e := range entries {
		info, _ := e.Info() // an install's listings hold their infos
		list[i] = describe(dir, info)
	}
	slices.SortFunc(list, func(a, b DirEntry) int {
		switch {
		case a.IsDir == b.IsDir:
			return names.Compare(a.Name, b.Name)
		case a.IsDir:
			return -1
		}
		return 1
	})
	return list, err
}

func describe(dir string, info fs.FileInfo) DirEntry {
	e := DirEntry{Name: info.Name(), Path: names.Join(dir, info.Name()), IsDir: info.IsDir(), Size: info.Size()}
	if l, ok := info.Sys().(vfs.Layer); ok {
		e.Source = l.Source.Name
	}
	return e
}

// FindFolder returns the install's own spelling of a folder's path.
func FindFolder(f *vfs.FS, dir string) (string, error) {
	if dir == "." {
		return dir, nil
	}
	info, err := f.Stat(dir)
	if err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s: no such folder", dir)
	}
	parent, err := FindFolder(f, path.Dir(dir))
	return names.Join(parent, info.Name()), err
}
