package mod

import (
	"context"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Over returns the target with its own exports taken out of the install. Their mended copies
// would hide the add-ons' faults from a patch that is made anew.
func (o *Fix) Over(ctx context.Context, t change.Target) change.Target {
	v, err := t.Open(ctx)
	if err != nil {
		return t // the fix itself will say why
	}
	defer v.Close()
	own := map[string]bool{}
	for _, l := range t.Files(v.FS) {
		own[names.Fold(l.Path())] = true
	}
	isForeign := func(e *hpi.Entry) bool { return !own[names.Fold(e.FullPath())] }
	for _, list := range v.FS.Layers(check.PatchFile) {
		s := list.Source
		if !s.Mod && s.Reader != nil && !slices.ContainsFunc(archive.Files(s.Reader), isForeign) {
			t.Without = append(t.Without, s.Name)
		}
	}
	return t
}

// patchList keeps a patch's list of mended files true while it is changed.
type patchList struct {
	draft *change.Draft
	// files holds, by folded path, each listed file. Its Sum is that from before the draft.
	files map[string]check.Mended
	// edited holds the listed files that somebody has changed since they were mended.
	edited map[string]bool
}

func readPatchList(d *change.Draft) (*patchList, error) {
	p := &patchList{draft: d, files: map[string]check.Mended{}, edited: map[string]bool{}}
	l, _ := d.Before.Winner(check.PatchFile)
	if !d.Owns(l) {
		return p, nil
	}
	patch, err := check.ReadPatch(l)
	if err != nil {
		return nil, err
	}
	for _, file := range patch.Files {
		own, _ := d.Before.Winner(file.Path)
		if !d.Owns(own) {
			continue
		}
		data, err := tree.Read(own)
		if err != nil {
			return nil, err
		}
		p.files[names.Fold(file.Path)] = file
		p.edited[names.Fold(file.Path)] = safefile.Sum(data) != file.Sum
	}
	return p, nil
}

// note records that the file at path may be about to be made from original.
func (p *patchList) note(path string, original vfs.Layer) error {
	if p == nil {
		return nil
	}
	if p.draft.Owns(original) {
		if file, ok := p.files[names.Fold(original.Path())]; ok && !names.Equal(path, file.Path) {
			file.Path = path
			p.files[names.Fold(path)] = file
		}
		return nil
	}
	data, err := tree.Read(original)
	if err != nil {
		return obstacle{err}
	}
	p.files[names.Fold(path)] = check.Mended{Path: path, From: original.Path(), FromSum: safefile.Sum(data)}
	return nil
}

// write stores the list, with the files that the draft has really changed.
func (p *patchList) write() error {
	patch := new(check.Patch)
	for key, file := range p.files {
		if !p.draft.Exists(file.Path) {
			continue
		}
		data, err := p.draft.Read(file.Path)
		if err != nil {
			return err
		}
		if !p.edited[key] {
			file.Sum = safefile.Sum(data)
		}
		if file.Sum != file.FromSum || !names.Equal(file.Path, file.From) {
			patch.Files = append(patch.Files, file)
		}
	}
	if len(patch.Files) == 0 {
		p.draft.Remove(check.PatchFile, "nothing is mended any more")
		return nil
	}
	data, err := patch.Bytes()
	if err == nil {
		p.draft.Write(check.PatchFile, data, "lists what the patch was made from")
	}
	return err
}

// startOver takes out a patch's mended files if one of their originals has changed.
// All go, so that the new patch is the one that a player without the old would get.
func (m *mender) startOver(_ context.Context, f check.Finding) error {
	key := names.Fold(f.Path)
	if l, _ := m.cat.FS.Winner(f.Path); !m.draft.Owns(l) || m.patch == nil {
		return obstaclef("it is another patch's; run the fix with that one as its target")
	}
	if m.patch.edited[key] {
		return obstaclef("it has been edited since it was mended; remove it if that edit is not needed")
	}
	for key, file := range m.patch.files {
		if !m.patch.edited[key] {
			removeFile(m.draft, file.Path, "its add-on has changed or gone")
			delete(m.patch.files, key)
		}
	}
	return nil
}
