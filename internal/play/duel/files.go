package duel

import (
	"context"
	"errors"
	"io"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/vfs"
)

// With returns v's install with mods laid over all of it, whatever their names. Closing v closes it.
func With(ctx context.Context, v *loadout.Loadout, paths []string) (*sim.Library, error) {
	mods := install.Mods(paths, true)
	for i := range mods {
		mods[i].OnTop = true
	}
	changed, err := v.With(ctx, append(mods, v.Spec.Mods...), v.Spec.Without...)
	if err != nil {
		return nil, err
	}
	c, err := changed.Catalog()
	if err != nil {
		return nil, err
	}
	return sim.NewLibrary(c), nil
}

// MountWith is [With] for a caller that has no loadout. Close its catalogue's FS.
func MountWith(ctx context.Context, spec install.Spec, _ *vfs.FS, paths []string) (*sim.Library, error) {
	v, err := loadout.Open(ctx, loadout.Spec{Install: spec})
	if err != nil {
		return nil, err
	}
	defer v.Close()
	return With(ctx, v, paths)
}

// Files says where a matrix is written. Either name may be empty.
type Files struct {
	CSV, HeatMap string
	Overwrite    bool
}

// SaveMatrix is [RunMatrix], and writes the files. It refuses one that exists before the work, not after.
func SaveMatrix(ctx context.Context, in Installs, armies []string, o Options, to Files) (*Matrix, error) {
	if to.CSV != "" && filepath.Clean(to.CSV) == filepath.Clean(to.HeatMap) {
		return nil, errors.New("the CSV and the heat map need different names")
	}
	outputs := []struct {
		name  string
		write func(*Matrix, io.Writer) error
		file  *safefile.File
	}{{name: to.CSV, write: (*Matrix).WriteCSV}, {name: to.HeatMap, write: (*Matrix).WriteHeatMap}}
	for i, out := range outputs {
		if out.name == "" {
			continue
		}
		file, err := safefile.Begin(ctx, out.name, to.Overwrite)
		if err != nil {
			return nil, err
		}
		defer file.Abort()
		outputs[i].file = file
	}
	m, err := RunMatrix(ctx, in, armies, o)
	if err != nil {
		return nil, err
	}
	for _, out := range outputs {
		if out.file == nil {
			continue
		}
		if err := out.write(m, out.file); err != nil {
			return nil, err
		}
		if err := out.file.Commit(); err != nil {
			return nil, err
		}
	}
	return m, nil
}
