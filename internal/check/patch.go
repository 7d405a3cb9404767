package check

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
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
func (c *checker) sumOf(l vfs.Layer) string {
	sum, _ := filememo.Try(c.Memo, "sum", l, func() (string, error) {
		data, err := tree.FromLayer(l).Read()
		if err != nil {
			return "", err
		}
		return safefile.Sum(data), nil
	})
	return sum
}

// place is a file or a folder of one source. Its path is folded.
type place struct{ source, path string }

func placeOf(l vfs.Layer) place { return place{l.Source.Name, names.Fold(l.Path())} }

// patches reports the mended files whose originals are gone, and drops the findings that a patch has dealt with.
func (c *checker) patches() {
	dealtWith, mended := map[place]bool{}, map[place]bool{}
	lists := c.FS.Layers(PatchFile)
	files := make([][]Mended, len(lists))
	for i, list := range lists {
		dealtWith[placeOf(list)] = true
		patch, err := ReadPatch(list)
		if err != nil {
			c.at(stalePatch, list, 0, "whether the patch still fits the add-ons is not checked: "+err.Error(), "delete the patch, and run `hapi fix` again")
			continue
		}
		files[i] = patch.Files
		for _, file := range patch.Files {
			mended[place{list.Source.Name, names.Fold(file.Path)}] = true
		}
	}
	for i, list := range lists {
		for _, file := range files[i] {
			for _, original := range c.originalsOf(file, list.Source, mended) {
				// A finding on misplaced files may name any folder above them.
				for name := names.Fold(original.Path()); name != "."; name = path.Dir(name) {
					dealtWith[place{original.Source.Name, name}] = true
				}
			}
		}
	}
	c.findings = slices.DeleteFunc(c.findings, func(f Finding) bool {
		isPlacing := f.Rule == shadowed.ID || f.Rule == wrongRoot.ID || f.Rule == misplacedFile.ID
		return isPlacing && f.Line == 0 && dealtWith[place{f.Source, names.Fold(f.Path)}]
	})
}

// originalsOf returns the copies that a file of a patch stands in for, and reports the file if there is none.
func (c *checker) originalsOf(file Mended, patch *vfs.Source, mended map[place]bool) (originals []vfs.Layer) {
	own, ok := c.FS.Winner(file.Path)
	if !ok || own.Source != patch || c.alone() {
		return nil
	}
	others := slices.DeleteFunc(c.FS.Layers(file.From), func(l vfs.Layer) bool {
		// A patch is often installed beside the folder that it was packed from. Its copy is no new version of the add-on's.
		isMendedCopy := mended[placeOf(l)] || c.sumOf(l) == file.Sum
		return l.Source == patch || isMendedCopy && c.sumOf(l) != file.FromSum
	})
	if len(others) > 0 && c.sumOf(others[0]) == file.FromSum {
		return slices.DeleteFunc(others, func(l vfs.Layer) bool { return c.sumOf(l) != file.FromSum })
	}
	why := "which is no longer in the install"
	if len(others) > 0 {
		why = "and " + others[0].Source.Name + " now has another"
	}
	c.at(stalePatch, own, 0, fmt.Sprintf("this is a mended copy of an add-on's %s, %s", file.From, why), "run `hapi fix` again with this patch as its target")
	return nil
}
