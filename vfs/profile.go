package vfs

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/base/text"
)

// Engine names the game whose rules a profile follows.
type Engine string

// The engines.
const (
	TotalAnnihilation Engine = "totala"
	Kingdoms          Engine = "takingdoms"
)

// Order says which of several archives that hold a path wins. A loose file
// wins over all of them, and the disc's lose to the rest.
type Order string

// The orders.
const (
	// First is Total Annihilation's rule: the archive mounted first.
	First Order = "first"
	// Overlay is the default for Kingdoms: the archive mounted last.
	Overlay Order = "overlay"
	// Date is what research into the Kingdoms engine found: the entry with the
	// newest date, and of equal dates the one mounted first.
	Date Order = "date"
)

// Profile describes one build of an engine. Its JSON form is the format of
// profile files, where "extends" names the built-in profile to start from.
type Profile struct {
	// Format is the version of the file's format. Absent means 1, the only one so far.
	Format  int    `json:"format,omitempty"`
	Name    string `json:"name"`
	Extends string `json:"extends,omitempty"`
	Title   string `json:"title"`
	Engine  Engine `json:"engine"`
	Order   Order  `json:"order"`
	// Archives lists the names that the engine looks for, in mount order.
	Archives []Group `json:"archives"`
	// ArchiveFolders matches the subfolders in which the engine also looks for
	// them, as the Mac version does. "**" is all.
	ArchiveFolders []string `json:"archive_folders,omitempty"`
	// IgnoreLoose is set for an engine that reads nothing but archives.
	IgnoreLoose bool `json:"ignore_loose,omitempty"`
	// LooseDefinitions is set for a build of Total Annihilation that loads unit and weapon files outside archives.
	LooseDefinitions bool `json:"loose_definitions,omitempty"`
	// UnitVersion is the highest Version of a unit that the engine loads. 0 means any.
	UnitVersion float64 `json:"unit_version,omitempty"`
	// BaseArchives matches the names of the archives that the game is sold with.
	BaseArchives []string `json:"base_archives"`
	// Lenient mounts any archive that reads, whatever its version and trailer.
	Lenient bool `json:"lenient,omitempty"`
	// MapPacks matches archives that the engine opens when their map is picked.
	MapPacks string  `json:"map_packs,omitempty"`
	Folders  Folders `json:"folders"`
	// UnitExtension is that of unit files, without the dot.
	UnitExtension string `json:"unit_extension"`
	Limits        Limits `json:"limits"`
	// Markers are top-level names that identify an install with no archives.
	Markers []string `json:"markers,omitempty"`
	// Personal matches loose files that are no game content, such as saves.
	Personal []string `json:"personal,omitempty"`
}

// Group is the archives of one name pattern, mounted in name order.
type Group struct {
	// Pattern may use * and ?, and matches in any letter case.
	Pattern string `json:"pattern"`
	// Slots, unless 0, is how many are mounted before the disc's. The rest
	// follow the disc's.
	Slots int `json:"slots,omitempty"`
	// Disc makes the engine look for the pattern on the disc too.
	Disc bool `json:"disc,omitempty"`
}

// Matches reports whether the group covers a file called name.
func (g Group) Matches(name string) bool {
	ok, _ := path.Match(names.Fold(g.Pattern), names.Fold(name))
	return ok
}

// Folders holds the folder names that patched engines change.
type Folders struct {
	Units    string `json:"units"`
	Weapons  string `json:"weapons"`
	GameData string `json:"gamedata"`
	GUIs     string `json:"guis"`
	UnitPics string `json:"unitpics"`
	Download string `json:"download"`
	AI       string `json:"ai"`
}

// Limits holds how much the engine has room for. 0 means no known limit.
type Limits struct {
	UnitTypes        int `json:"unit_types"` // counting the engine's own "None"
	WeaponIDs        int `json:"weapon_ids"`
	BuildList        int `json:"build_list"`
	DownloadSections int `json:"download_sections"`
	GUIGadgets       int `json:"gui_gadgets"`
	MovementClasses  int `json:"movement_classes"`
	NameLength       int `json:"name_length"`
}

//go:embed profiles/*.json
var builtIn embed.FS

// ProfileNames lists the built-in profiles.
func ProfileNames() []string {
	files, _ := builtIn.ReadDir("profiles")
	list := make([]string, len(files))
	for i, f := range files {
		list[i] = names.Stem(f.Name())
	}
	return list
}

// parsed holds the built-in profiles read so far, since every mount consults several.
var parsed sync.Map

func builtInProfile(name string) (*Profile, error) {
	name = names.Fold(name)
	name = cmp.Or(map[string]string{"ta": "totala", "tak": "takingdoms"}[name], name)
	if p, ok := parsed.Load(name); ok {
		return p.(*Profile).clone(), nil
	}
	data, err := builtIn.ReadFile("profiles/" + name + ".json")
	if err != nil {
		return nil, fmt.Errorf("no profile is called %q; the built-in ones are %s", name, strings.Join(ProfileNames(), ", "))
	}
	p, err := parseProfile(data, name, name != "totala")
	if err != nil {
		return nil, err
	}
	parsed.Store(name, p)
	return p.clone(), nil
}

// profileNamed is builtInProfile for a name in the code. It is nil for any other.
func profileNamed(name string) *Profile {
	p, _ := builtInProfile(name)
	return p
}

func (p *Profile) clone() *Profile {
	c := *p
	c.Archives = slices.Clone(p.Archives)
	c.ArchiveFolders = slices.Clone(p.ArchiveFolders)
	c.BaseArchives = slices.Clone(p.BaseArchives)
	c.Markers = slices.Clone(p.Markers)
	c.Personal = slices.Clone(p.Personal)
	return &c
}

// LoadProfile returns the built-in profile called name, or else reads the
// profile file of that name.
func LoadProfile(name string) (*Profile, error) {
	p, unknown := builtInProfile(name)
	if unknown == nil {
		return p, nil
	}
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w, and there is no such file", unknown)
	}
	if err == nil && (info.Size() > 1<<20 || !disk.IsFile(info)) {
		return nil, fmt.Errorf("profile %s: not a file within the limit of 1 MiB", name)
	}
	data, err := disk.ReadFile(name)
	if err == nil {
		p, err = parseProfile(data, strings.TrimSuffix(info.Name(), ".json"), true)
	}
	if err != nil {
		return nil, fmt.Errorf("profile %s: %w", name, err)
	}
	return p, nil
}

func parseProfile(data []byte, name string, derived bool) (*Profile, error) {
	// Notepad saves a title's accents as ANSI. A profile is never written back, so replacing them loses nothing.
	data = []byte(text.DecodeUTF8(data))
	var head struct{ Format int }
	if jsonfile.Unmarshal(data, &head, false) == nil && head.Format > 1 {
		return nil, fmt.Errorf("it has format %d, from a newer hapi; upgrade to read it", head.Format)
	}
	var own Profile
	if err := jsonfile.Unmarshal(data, &own, true); err != nil {
		return nil, err
	}
	p := &own
	if derived {
		var err error
		if p, err = builtInProfile(cmp.Or(own.Extends, string(own.Engine), "totala")); err != nil {
			return nil, err
		}
		if own.Archives != nil {
			p.Archives = nil // or the decoder would blend old groups into the new ones
		}
		if err := jsonfile.Unmarshal(data, p, true); err != nil {
			return nil, err
		}
	}
	p.Name, p.Title = cmp.Or(own.Name, name), cmp.Or(own.Title, own.Name, name)
	return p, p.check()
}

func (p *Profile) check() error {
	if p.Engine != TotalAnnihilation && p.Engine != Kingdoms {
		return fmt.Errorf(`"engine" is %q; it must be %q or %q`, p.Engine, TotalAnnihilation, Kingdoms)
	}
	if p.Order != First && p.Order != Overlay && p.Order != Date {
		return fmt.Errorf(`"order" is %q; it must be %q, %q or %q`, p.Order, First, Overlay, Date)
	}
	for _, g := range p.Archives {
		if _, err := path.Match(g.Pattern, ""); err != nil || !names.Plain(g.Pattern) || g.Slots < 0 {
			return fmt.Errorf("archive pattern %q must be a file name, with * or ? if wanted, and 0 or more slots", g.Pattern)
		}
	}
	f, l := p.Folders, p.Limits
	for _, name := range []string{f.Units, f.Weapons, f.GameData, f.GUIs, f.UnitPics, f.Download, f.AI, p.UnitExtension} {
		if !names.Plain(name) || name != strings.Trim(name, ". ") {
			return fmt.Errorf("folder or extension %q must be one name, with no slash and no dot or space at either end", name)
		}
	}
	if min(l.UnitTypes, l.WeaponIDs, l.BuildList, l.DownloadSections, l.GUIGadgets, l.MovementClasses, l.NameLength) < 0 {
		return errors.New("a limit is negative; use 0 for none")
	}
	return nil
}

// Version returns the archive version that the engine reads.
func (p *Profile) Version() hpi.Version {
	if p.Engine == Kingdoms {
		return hpi.V2
	}
	return hpi.V1
}

// refusal says why the engine would not mount r.
func (p *Profile) refusal(r *hpi.Reader) error {
	switch {
	case p.Lenient:
		return nil
	case p.Engine == Kingdoms:
		return r.Mountable(hpi.Kingdoms)
	}
	return r.Mountable(hpi.TotalAnnihilation)
}

// group returns the index of the first group that covers name, or -1.
func (p *Profile) group(name string) int {
	name = names.Fold(path.Base(name))
	return slices.IndexFunc(p.Archives, func(g Group) bool { return g.Matches(name) })
}

// MatchesShortName reports whether a pattern that misses name matches the 8.3 name that Windows may
// give the file, as with x.ufox. Such an archive is not mounted here, since that depends on the disk.
func (p *Profile) MatchesShortName(name string) bool {
	const short = len(".ufo")
	ext := names.Ext(name)
	return len(ext) > short && p.group(name) < 0 && p.group("~1"+ext[:short]) >= 0
}

// Searches reports whether the engine looks for archives in dir, a path from the game's folder.
func (p *Profile) Searches(dir string) bool {
	return dir == "." || slices.ContainsFunc(p.ArchiveFolders, func(folders string) bool { return pattern.New("/" + folders).Match(dir) })
}

// DropsLoose reports whether the engine discards the file at name unless it
// comes from an archive. Total Annihilation, unless it is patched, does so with
// units and weapons, and the loose file still hides every archived copy.
func (p *Profile) DropsLoose(name string) bool {
	dir, ext := path.Dir(name), names.Ext(name)
	return p.Engine == TotalAnnihilation && !p.LooseDefinitions &&
		(names.Equal(dir, p.Folders.Units) && names.Equal(ext, "."+p.UnitExtension) || names.Equal(dir, p.Folders.Weapons) && ext == ".tdf")
}
