package install

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// DoubtKind says why an install may be misread.
type DoubtKind string

// The kinds of doubt.
const (
	// Contradiction is a named profile that the folder's evidence speaks against.
	Contradiction DoubtKind = "contradiction"
	// Unread is a large mod, or a program file, that was not read.
	Unread DoubtKind = "unread"
)

// Doubt is a reason why what is shown of an install may not be what is played.
// Every front end says these before anything else.
type Doubt struct {
	Kind DoubtKind `json:"kind"`
	// Source is the file concerned.
	Source  string `json:"source"`
	Problem string `json:"problem"`
	Remedy  string `json:"remedy"`
	// Grave is set unless the rest of a report probably holds all the same.
	Grave bool `json:"grave"`
}

func (d Doubt) String() string { return d.Problem + "; " + d.Remedy }

// A mod with less than both is not worth a doubt, which no filter hides.
const largeModFiles, largeModBytes = 20, 1 << 20

// Doubts lists them, a contradiction first.
func Doubts(f *vfs.FS) []Doubt {
	if f.Dir() == "" {
		return nil
	}
	d := f.Detection()
	doubts := contradiction(f.Profile(), d)
	if len(doubts) > 0 && doubts[0].Grave {
		return doubts // it explains whatever is unread
	}
	unread := slices.Concat(unreadArchives(f), unreadUnits(f))
	for i := range unread {
		if d.Has(vfs.ClueExecutable) {
			// Then the game does not read it either.
			unread[i].Grave = false
			unread[i].Remedy = "if it is meant to be played, install the engine that it was made for; otherwise move it to a subfolder"
		}
	}
	for _, clue := range d.Evidence {
		if clue.Kind == vfs.ClueUnreadable {
			problem := fmt.Sprintf("%s could not be read, so the engine may be another: %s", clue.File, clue.Text)
			unread = append(unread, Doubt{Kind: Unread, Source: clue.File, Problem: problem, Remedy: "replace it with a sound copy"})
		}
	}
	return slices.Concat(doubts, archivesBelow(f), engineWithoutItsArchive(f), unread)
}

func contradiction(used *vfs.Profile, d vfs.Detection) []Doubt {
	found := d.Profile
	var witness, difference string
	grave := true
	switch naming := witnessOf(d, vfs.ClueLoader, vfs.ClueExecutable, vfs.ClueGP3); {
	case used == found:
		return nil
	case used.Engine != found.Engine:
		if d.Has(vfs.ClueArchives) && !used.Lenient {
			difference = "is the other game"
		}
	case naming != "" && nameDifference(used, found) != "":
		witness, difference = naming, nameDifference(used, found)
	case d.Has(vfs.ClueSettings):
		witness, difference, grave = witnessOf(d, vfs.ClueSettings), limitDifference(used.Limits, found.Limits), false
	}
	if difference == "" {
		return nil
	}
	problem := fmt.Sprintf("the install is read as %s (%s), but its files point to %s, which %s", used.Title, used.Name, found.Title, difference)
	if witness == "" {
		witness = vfs.LooseName
	} else {
		problem = strings.Replace(problem, "its files point", witness+" points", 1)
	}
	return []Doubt{{Kind: Contradiction, Source: witness, Problem: problem, Remedy: hint.DetectEngine.String(), Grave: grave}}
}

// witnessOf returns the file of the first clue of any of the kinds, or "".
func witnessOf(d vfs.Detection, kinds ...vfs.ClueKind) string {
	for _, clue := range d.Evidence {
		if slices.Contains(kinds, clue.Kind) {
			return clue.File
		}
	}
	return ""
}

// nameDifference says what found reads that used does not, or is empty.
func nameDifference(used, found *vfs.Profile) string {
	var missed []string
	for _, g := range found.Archives {
		if !LooksFor(used, g.Pattern) {
			missed = append(missed, g.Pattern)
		}
	}
	for _, folder := range game.Folders {
		if !names.Equal(folder.Name(used), folder.Name(found)) {
			missed = append(missed, folder.Name(found)+"/")
		}
	}
	if !names.Equal(used.UnitExtension, found.UnitExtension) {
		missed = append(missed, "*."+found.UnitExtension)
	}
	if len(missed) == 0 {
		return ""
	}
	return "reads " + strings.Join(missed, ", ")
}

// LooksFor reports whether the engine mounts an archive of that name.
func LooksFor(p *vfs.Profile, name string) bool {
	return slices.ContainsFunc(p.Archives, func(g vfs.Group) bool { return g.Matches(name) })
}

func limitDifference(used, found vfs.Limits) string {
	if used.UnitTypes == found.UnitTypes && used.WeaponIDs == found.WeaponIDs {
		return ""
	}
	return fmt.Sprintf("has room for %s and %s", words.Count(found.UnitTypes, "unit type"), words.Count(found.WeaponIDs, "weapon ID"))
}

// unreadArchives finds the large archives at the top of the folder under names that the engine does not look for.
func unreadArchives(f *vfs.FS) []Doubt {
	var doubts []Doubt
	for _, s := range f.Skipped() {
		if !s.Stray || s.Mod || s.Version == 0 || !names.Plain(s.Name) || isSetAside(s.Name) || NamedAsBase(f.Profile(), s.Name) {
			continue
		}
		files, size := measure(s.Path)
		if files < largeModFiles && size < largeModBytes {
			continue
		}
		doubts = append(doubts, Doubt{
			Kind:    Unread,
			Source:  s.Name,
			Problem: fmt.Sprintf("%s (%s, %s) is not read: %s does not look for it", s.Name, words.Count(files, "file"), words.Size(size), f.Profile().Title),
			Remedy:  hint.NameEngine.String() + ", or move it to a subfolder",
			Grave:   true,
		})
	}
	return doubts
}

// isSetAside reports whether a name is one that people give an archive to turn it off, such as mod.ufo.bak.
func isSetAside(name string) bool {
	return slices.Contains([]string{".bak", ".old", ".off"}, names.Ext(name)) || names.IsGameArchive(names.Stem(name))
}

// measure counts an archive's files and its bytes on disk. What cannot be read counts as nothing.
func measure(name string) (files int, size int64) {
	if info, err := os.Stat(name); err == nil {
		size = info.Size()
	}
	r, err := hpi.OpenReader(name)
	if err != nil {
		return 0, size
	}
	defer r.Close()
	return len(archive.Files(r)), size
}

// unreadUnits finds the add-ons that keep many units, and all of them, in another engine's folder.
func unreadUnits(f *vfs.FS) []Doubt {
	p := f.Profile()
	if p.Engine != vfs.TotalAnnihilation {
		return nil
	}
	var doubts []Doubt
	tops, _ := fs.ReadDir(f, ".") // an install's top can always be listed
	for _, top := range tops {
		if !top.IsDir() || names.Equal(top.Name(), p.Folders.Units) || !strings.Contains(names.Fold(top.Name()), "unit") {
			continue
		}
		elsewhere := unitsBySource(f, top.Name())
		if len(elsewhere) == 0 {
			continue
		}
		inPlace := unitsBySource(f, p.Folders.Units)
		for _, s := range f.Sources() {
			if elsewhere[s] < largeModFiles || inPlace[s] > 0 || s.Mod || IsBase(p, s) {
				continue
			}
			doubts = append(doubts, Doubt{
				Kind:    Unread,
				Source:  s.Name,
				Problem: fmt.Sprintf("the %s in %s/ of %s are not read: %s looks in %s/", words.Count(elsewhere[s], "unit"), top.Name(), s.Name, p.Title, p.Folders.Units),
				Remedy:  hint.NameEngine.String(),
				Grave:   inPlaceAreAllBase(p, inPlace),
			})
		}
	}
	return doubts
}

// inPlaceAreAllBase reports whether no add-on bears the profile out.
func inPlaceAreAllBase(p *vfs.Profile, units map[*vfs.Source]int) bool {
	for s := range units {
		if !IsBase(p, s) && !s.Mod {
			return false
		}
	}
	return true
}

func unitsBySource(f *vfs.FS, dir string) map[*vfs.Source]int {
	counts := map[*vfs.Source]int{}
	for _, winner := range f.List(dir, false) {
		if names.Equal(names.Ext(winner.Name()), "."+f.Profile().UnitExtension) {
			for _, l := range f.Layers(winner.Path()) {
				counts[l.Source]++
			}
		}
	}
	return counts
}

// engineWithoutItsArchive notices a patched engine that finds no unit, since its own archive is not there.
func engineWithoutItsArchive(f *vfs.FS) []Doubt {
	p := f.Profile()
	stock := game.Units.Stock()
	if len(p.Archives) == 0 || names.Equal(p.Folders.Units, stock) || len(f.List(p.Folders.Units, false)) > 0 || len(f.List(stock, false)) < largeModFiles {
		return nil
	}
	own := p.Archives[0]
	if slices.ContainsFunc(f.Sources(), func(s *vfs.Source) bool { return own.Matches(path.Base(s.Name)) }) {
		return nil
	}
	return []Doubt{{
		Kind:    Unread,
		Source:  vfs.LooseName,
		Problem: fmt.Sprintf("no unit is read: %s looks in %s/, and its archive %s is not mounted", p.Title, p.Folders.Units, own.Pattern),
		Remedy:  "put that archive in the game's folder, or " + hint.DetectEngine.String(),
		Grave:   true,
	}}
}

// archivesBelow notices a game whose own archives all lie in a subfolder.
func archivesBelow(f *vfs.FS) []Doubt {
	p := f.Profile()
	if slices.ContainsFunc(f.Sources(), func(s *vfs.Source) bool { return IsBase(p, s) }) {
		return nil
	}
	for _, s := range f.Skipped() {
		if dir := path.Dir(s.Name); dir != "." && s.Stray && NamedAsBase(p, s.Name) {
			return []Doubt{{
				Kind:    Unread,
				Source:  s.Name,
				Problem: fmt.Sprintf("the game's own archives are not read: they are in the subfolder %s", dir),
				Remedy:  "if that is the game's folder, open it instead; for the Mac version, use the profile mac",
				Grave:   true,
			}}
		}
	}
	return nil
}
