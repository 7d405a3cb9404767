// Package mod holds the operations that change definitions: mending findings,
// merging add-ons, and cloning, porting, renaming and removing units. Each
// drafts a plan, and writes nothing.
package mod

import (
	"context"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
)

// RemoveFile takes one of its own files out of the mod.
func RemoveFile(typed string) change.Operation {
	return func(_ context.Context, d *change.Draft) error {
		path, err := change.CleanPath(typed)
		if err != nil {
			return err
		}
		if l, _ := d.Before.Winner(path); !d.Owns(l) {
			return fmt.Errorf("the mod has no file %s", path)
		}
		d.Remove(path, "")
		return nil
	}
}

// copyFile gives the mod a copy of a file. Whole files are copied, moved and removed only by it and the next two.
func copyFile(d *change.Draft, f rewritten, reason string) {
	if d.Owns(f.from) {
		followInProject(d, f.from.Path(), f.path, true)
	}
	if !copySources(d, f, reason) {
		d.Write(f.path, f.data, reason)
	}
}

// moveFile gives a file another path.
func moveFile(d *change.Draft, f rewritten, reason string) {
	followInProject(d, f.from.Path(), f.path, false)
	if !copySources(d, f, reason) {
		d.Write(f.path, f.data, reason)
	}
	retire(d, f.from.Path(), "is now "+f.path)
}

// removeFile takes out the mod's own copy of a file, and the art that it is made of.
func removeFile(d *change.Draft, path, reason string) {
	for _, source := range artSources(d, path) {
		d.Remove(source, reason)
	}
	followInProject(d, path, "", false)
	d.Remove(path, reason)
}

// retire takes out a file that is no longer wanted. One of the install's can
// only be hidden, which is worth doing where the game would list it.
func retire(d *change.Draft, path, reason string) {
	listed := []*game.Folder{game.Units, game.CrusadesUnits, game.CanBuild, game.Downloads, game.Weapons, game.Features}
	if slices.ContainsFunc(listed, func(f *game.Folder) bool { return f.Holds(d.Profile, path) }) {
		hide(d, path, reason)
	} else {
		removeFile(d, path, reason)
	}
}

// hide makes the game miss a file: the mod's own is removed, and the install's covered by a blank one.
func hide(d *change.Draft, path, reason string) {
	removeFile(d, path, reason)
	if d.Exists(path) {
		d.Write(path, game.Blank(d.Profile, path), "a blank file hides the install's")
	}
}
