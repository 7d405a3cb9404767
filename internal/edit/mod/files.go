// Package mod holds the operations that change definitions: mending findings,
// merging add-ons, and cloning, porting, renaming and removing units. Each
// drafts a plan, and writes nothing.
package mod

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/internal/edit/change"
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
