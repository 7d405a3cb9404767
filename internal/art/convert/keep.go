package convert

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/tree"
)

// keptTextures returns what stays of the GAF that the new textures replace or hide. That
// is all of it, but for those that were cut for the model's last version and serve no other.
func (i *importer) keptTextures() ([]gaf.Sequence, error) {
	data, name, err := i.oldTextures()
	if err != nil || len(data) == 0 {
		return nil, err
	}
	old, err := gaf.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("the textures of %s cannot be kept: %w", name, err)
	}
	outdated := i.texturesOnlyOfTarget()
	kept := slices.DeleteFunc(old.Sequences, func(s gaf.Sequence) bool {
		return i.skin.isOwn(s.Name) && len(s.Frames) == 1 && outdated[names.Fold(s.Name)]
	})
	if len(kept) > 0 {
		i.converter.Notes.Addf("the new textures join %s of %s", words.Count(len(kept), "texture"), name)
	}
	return kept, nil
}

// oldTextures reads the file that is about to be replaced, or else the install's that will be hidden. There may be neither.
func (i *importer) oldTextures() (data []byte, name string, err error) {
	textures := i.options.Textures
	if i.options.OnDisk != nil {
		if !i.options.OnDisk(textures) {
			return nil, "", fmt.Errorf("%s lies outside what may be read", textures)
		}
		data, err = tree.ReadFile(textures, textures)
		if !errors.Is(err, fs.ErrNotExist) {
			return data, textures, err
		}
	}
	l, ok := i.converter.Renderer.FS.Winner(inInstall(textures))
	if !ok {
		return nil, "", nil
	}
	data, err = tree.Read(l)
	return data, "the install's " + l.Path(), err
}

// texturesOnlyOfTarget returns the folded names that the model's last version uses, and no model that is to stay.
func (i *importer) texturesOnlyOfTarget() map[string]bool {
	ofTarget, ofOthers := map[string]bool{}, map[string]bool{}
	for _, file := range i.modelsAround() {
		users := ofOthers
		if names.Equal(path.Base(file.Path), filepath.Base(i.target)) {
			users = ofTarget
		}
		data, err := file.Read()
		if err != nil {
			return nil // it may need any of them
		}
		textures, _ := model.Textures(data) // a damaged model shows none
		for _, name := range textures {
			users[names.Fold(name)] = true
		}
	}
	for _, m := range i.scene.Materials {
		if len(m.Image) == 0 {
			ofOthers[names.Fold(nameOf(m))] = true
		}
	}
	for name := range ofOthers {
		delete(ofTarget, name)
	}
	return ofTarget
}

// modelsAround lists the install's models, and those in the target's folder.
func (i *importer) modelsAround() (files []tree.File) {
	for _, l := range i.converter.Renderer.FS.List(game.Models.Stock(), true) {
		files = append(files, tree.FromLayer(l))
	}
	if i.options.OnDisk != nil {
		dir := filepath.Dir(i.target)
		entries, _ := os.ReadDir(dir) // it may be yet to be made
		for _, entry := range entries {
			onDisk := filepath.Join(dir, entry.Name())
			if info, err := os.Stat(onDisk); err == nil && disk.IsFile(info) && i.options.OnDisk(onDisk) {
				files = append(files, tree.FromDisk(entry.Name(), onDisk, info))
			}
		}
	}
	return slices.DeleteFunc(files, func(f tree.File) bool { return render.KindOf(f.Path) != render.Model })
}
