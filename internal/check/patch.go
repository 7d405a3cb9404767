package check

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// PatchFile is the path at which a patch lists the files that it has mended. With
// it, a copy that the patch hides is no finding, and one that has changed since is.
const PatchFile = "hapi-patch.json"

const patchVersion = 1

// Patch is the content of a [PatchFile]. It names no archive, so that it is the same for every player.
type Patch struct {
	Version int      `json:"version"`
	Files   []Mended `json:"files"`
}

// Mended is a file of a patch.
type Mended struct {
	Path string `json:"path"`
	Sum  string `json:"sum"`
	// From is the path of the add-on's file that it was made from.
	From    string `json:"from"`
	FromSum string `json:"from_sum"`
}

// ReadPatch reads a [PatchFile].
func ReadPatch(l vfs.Layer) (*Patch, error) {
	data, err := tree.Read(l)
	if err != nil {
		return nil, err
	}
	p := new(Patch)
	if err := jsonfile.Unmarshal(data, p, false); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", PatchFile, err)
	}
	if p.Version != patchVersion {
		return nil, fmt.Errorf("%s has format %d, which this hapi does not know", PatchFile, p.Version)
	}
	return p, nil
}

// Bytes returns the [PatchFile].
func (p *Patch) Bytes() ([]byte, error) {
	p.Version = patchVersion
	slices.SortFunc(p.Files, func(a, b Mended) int { return names.Compare(a.Path, b.Path) })
	return json.MarshalIndent(p, "", "  ")
}

// sumOf returns the sum of a file, or "" if it cannot be read.
func sumOf(p *pass, l vfs.Layer) string {
	sum, _ := filememo.Try(p.Memo, "sum", l, func() (string, error) { return tree.FromLayer(l).Sum(p.ctx) })
	return sum
}

// place is a file or a folder of one source. Its path is folded.
type place struct{ source, path string }

func placeOf(l vfs.Layer) place { return place{l.Source.Name, names.Fold(l.Path())} }

// patchState is how the install's patches fit it.
type patchState struct {
	// dealtWith has the files that a patch stands in for, and the folders above them.
	dealtWith map[place]bool
	stale     []staleFile
}

type staleFile struct {
	file         vfs.Layer
	problem, fix string
}

func stalePatches(p *pass) {
	for _, s := range patches.of(p).stale {
		p.at(stalePatch, s.file, 0, s.problem, s.fix)
	}
}

// dropPatched removes the findings that a patch has dealt with.
func dropPatched(p *pass) {
	p.findings = slices.DeleteFunc(p.findings, func(f *Finding) bool {
		isPlacing := f.Rule == shadowed.ID || f.Rule == wrongRoot.ID || f.Rule == misplacedFile.ID
		return isPlacing && f.Line == 0 && patches.of(p).dealtWith[place{f.Source, names.Fold(f.Path)}]
	})
}

var patches = newFact(func(p *pass) *patchState {
	state, mended := &patchState{dealtWith: map[place]bool{}}, map[place]bool{}
	lists := p.FS.Layers(PatchFile)
	files := make([][]Mended, len(lists))
	for i, list := range lists {
		state.dealtWith[placeOf(list)] = true
		patch, err := ReadPatch(list)
		if err != nil {
			problem := "whether the patch still fits the add-ons is not checked: " + err.Error()
			state.stale = append(state.stale, staleFile{file: list, problem: problem, fix: "delete the patch, and run " + hint.Command("fix", "the fix").String() + " again"})
			continue
		}
		files[i] = patch.Files
		for _, file := range patch.Files {
			mended[place{list.Source.Name, names.Fold(file.Path)}] = true
		}
	}
	for i, list := range lists {
		for _, file := range files[i] {
			for _, original := range state.originalsOf(p, file, list.Source, mended) {
				// A finding on misplaced files may name any folder above them.
				for name := names.Fold(original.Path()); name != "."; name = path.Dir(name) {
					state.dealtWith[place{original.Source.Name, name}] = true
				}
			}
		}
	}
	return state
})

// originalsOf returns the copies that a file of a patch stands in for, and takes the file for stale if there is none.
func (s *patchState) originalsOf(p *pass, file Mended, patch *vfs.Source, mended map[place]bool) (originals []vfs.Layer) {
	own, ok := p.FS.Winner(file.Path)
	if !ok || own.Source != patch || p.alone() {
		return nil
	}
	others := slices.DeleteFunc(p.FS.Layers(file.From), func(l vfs.Layer) bool {
		// A patch is often installed beside the folder that it was packed from. Its copy is no new version of the add-on's.
		isMendedCopy := mended[placeOf(l)] || sumOf(p, l) == file.Sum
		return l.Source == patch || isMendedCopy && sumOf(p, l) != file.FromSum
	})
	if len(others) > 0 && sumOf(p, others[0]) == file.FromSum {
		return slices.DeleteFunc(others, func(l vfs.Layer) bool { return sumOf(p, l) != file.FromSum })
	}
	why := "which is no longer in the install"
	if len(others) > 0 {
		why = "and " + others[0].Source.Name + " now has another"
	}
	problem := fmt.Sprintf("this is a mended copy of an add-on's %s, %s", file.From, why)
	s.stale = append(s.stale, staleFile{file: own, problem: problem, fix: "run " + hint.Command("fix", "the fix").String() + " again with this patch as its target"})
	return nil
}
