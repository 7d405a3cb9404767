package op

import (
	"context"
	"errors"
	"fmt"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/vfs"
)

// asset is a file, and the loadout around it.
type asset struct {
	*loadout.Loadout
	file vfs.Layer
}

// asset opens the file that a user has named. One on disk comes with the mod around it.
func (r Reading) asset(ctx context.Context, e *Env, typed string, extensions ...string) (asset, error) {
	found, path, err := r.locate(ctx, e, typed, install.IsFile, extensions)
	if err != nil || path == "" {
		return found, err
	}
	spec, err := r.spec(ctx, e)
	if err != nil {
		return found, err
	}
	found.Loadout, found.file, err = loadout.OpenFile(ctx, spec, path, e.mayRead)
	if err == nil {
		e.adopt(found.Loadout)
	}
	return found, err
}

// locate returns a file of the loadout, or else a path on disk that suits. It tries the path as it stands, then
// the loadout, then wherever the host looks. For the last two, the name may leave off one of the extensions.
func (r Reading) locate(ctx context.Context, e *Env, typed string, suits func(path string) bool, extensions []string) (found asset, path string, err error) {
	if typed == "" {
		return found, "", Usagef("the path is empty; name a file")
	}
	if e.mayRead(typed) && suits(typed) {
		path, err = e.Path(ctx, Read, typed)
		return found, path, err
	}
	if e.searched == nil {
		e.searched, err = r.open(ctx, e)
	}
	if err == nil {
		found.Loadout = e.searched
		found.file, err = found.Find(typed, extensions...)
	}
	if errors.Is(err, install.ErrNone) {
		err = fmt.Errorf("%s: no such file on disk, and %w", typed, err)
	} else if !errors.Is(err, install.ErrNotFound) {
		return found, "", err
	}
	for _, extension := range append([]string{""}, extensions...) {
		path, refusal := e.Path(ctx, Read, typed+extension)
		if refusal == nil && suits(path) {
			return asset{}, path, nil
		}
		if refusal != nil && extension == "" {
			err = refusal
		}
	}
	return asset{}, "", err
}
