package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hapi/hapi/internal/archive"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/vfs"
)

// Extensions lists those that a mod for the profile can have, the advisable one first.
func Extensions(p *vfs.Profile) []string {
	if p.Engine == vfs.Kingdoms {
		return []string{".ufo", ".hpi"}
	}
	return []string{".ufo", ".ccx", ".hpi"}
}

// CheckExportName refuses a name that could not be the exported archive's.
func CheckExportName(p *vfs.Profile, name string) error {
	if !names.Plain(name) || name != names.ForWindows(names.Printable(name)) || names.Stem(name) == "" || !slices.Contains(Extensions(p), names.Ext(name)) {
		return fmt.Errorf("%q cannot be the mod's file name; use a plain one such as mymod.ufo", name)
	}
	return nil
}

// Forecast says how the exported mod would fare in the install.
type Forecast struct {
	// Ranking names the sources, the one that wins over all first. The mod is at Place, if it mounts.
	Ranking []string
	Place   int
	install.Impact
}

// Forecast mounts the install with the workspace as an archive called name.
func (w *Workspace) Forecast(ctx context.Context, p *vfs.Profile, name string) (*Forecast, error) {
	before, err := w.Spec.Mount(ctx, vfs.Options{Profile: p})
	if err != nil {
		return nil, err
	}
	defer before.Close()
	after, err := w.Spec.Mount(ctx, vfs.Options{Profile: p, With: []vfs.Mod{{Path: w.Dir, Name: name, Confine: true}}})
	if err != nil {
		return nil, err
	}
	defer after.Close()
	impact, err := install.Compare(ctx, before, after)
	if err != nil {
		return nil, err
	}
	forecast := &Forecast{Ranking: make([]string, len(after.Sources())), Place: -1, Impact: *impact}
	for _, s := range after.Sources() {
		if forecast.Ranking[s.Priority] = s.Name; s.Path == w.Dir {
			forecast.Place = s.Priority
		}
	}
	return forecast, nil
}

// Export packs the workspace for the profile's engine, and returns the archive's size.
func (w *Workspace) Export(ctx context.Context, p *vfs.Profile, to io.WriterAt) (int64, error) {
	packed, err := archive.Pack(ctx, w.Dir, archive.PackOptions{Format: archive.Format{Version: p.Version(), CodePage: w.Spec.CodePage}, To: to, Confine: true})
	if err != nil {
		return 0, err
	}
	if packed.Files == 0 {
		return 0, errors.New("the workspace is empty, so there is nothing to export")
	}
	return packed.FileSize, nil
}
