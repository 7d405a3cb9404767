package check

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
	"golang.org/x/sync/errgroup"
)

// identity tells a finding across two states of an install. It holds nothing
// that changes when a file is copied into a mod and edited elsewhere: no line,
// no source, and no letter case.
type identity struct {
	rule           string
	severity       Severity
	place, message string
}

func (r *Report) identities() []identity {
	longestFirst := slices.SortedFunc(slices.Values(r.subject.sources), func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, name := range longestFirst {
		pairs = append(pairs, " in "+name, "")
	}
	withoutSources := strings.NewReplacer(pairs...)
	list := make([]identity, len(r.Findings))
	for i, f := range r.Findings {
		list[i] = identity{rule: f.Rule, severity: f.Severity, place: names.Fold(f.Path)}
		if f.Path == "" {
			list[i].place = "/" + names.Fold(f.Source)
		}
		if f.Rule != unitInfo.ID { // that counts the units lost, which any mod may change
			list[i].message = names.Fold(withoutSources.Replace(f.Message))
		}
	}
	return list
}

// match returns, for each finding, the one in before that is the same, or nil. None is matched twice.
func (r *Report) match(before *Report) []*Finding {
	known := map[identity][]*Finding{}
	for i, old := range before.identities() {
		known[old] = append(known[old], &before.Findings[i])
	}
	matches := make([]*Finding, len(r.Findings))
	for i, now := range r.identities() {
		if same := known[now]; len(same) > 0 {
			matches[i], known[now] = same[0], same[1:]
		}
	}
	return matches
}

// Since returns the findings that before lacks: what a change has brought in.
// With the two reports swapped, it gives what the change has mended.
func (r *Report) Since(before *Report) *Report {
	var brought []Finding
	for i, old := range r.match(before) {
		if old == nil {
			brought = append(brought, r.Findings[i])
		}
	}
	since := *r
	since.set(brought)
	return &since
}

// caused checks f and, if it has mods, leaves out what is found without them too.
func caused(ctx context.Context, spec install.Spec, f *vfs.FS, store *filememo.Store) (*Report, error) {
	mods := modNames(f)
	load := func() (*catalog.Catalog, error) { return catalog.LoadWith(ctx, f, store) }
	if len(mods) == 0 || f.Dir() == "" {
		return examine(ctx, f, store, len(mods) > 0, load)
	}
	// Most rules use one core, so the two checks run side by side.
	var r, before *Report
	var both errgroup.Group
	both.Go(func() (err error) {
		r, err = examine(ctx, f, store, true, load)
		return err
	})
	both.Go(func() (err error) {
		before, err = withoutMods(ctx, spec, f, store)
		return err
	})
	if err := both.Wait(); err != nil {
		return nil, err
	}
	var own []Finding
	for i, old := range r.match(before) {
		now := r.Findings[i]
		isOwn := slices.Contains(mods, now.Source)
		switch {
		case old == nil:
			own = append(own, now)
		case isOwn && now.Severity == Error && (old.Source == vfs.LooseName || names.Ext(old.Source) == ".ufo"):
			// That is likely an older copy of the mod, and no excuse.
			own = append(own, now)
		case isOwn:
			r.Inherited++
		}
	}
	r.set(own)
	return r, nil
}

// withoutMods checks the install that f's mods lie over.
func withoutMods(ctx context.Context, spec install.Spec, f *vfs.FS, store *filememo.Store) (*Report, error) {
	base, err := spec.Mount(ctx, vfs.Options{Profile: f.Profile(), Without: installedCopies(f, modNames(f)), Reuse: f})
	if err != nil {
		return nil, err
	}
	defer base.Close()
	return survey(ctx, base, store, func(c *checker) {
		c.modsOnly = true
		// What the mods replace is looked at as closely as they were.
		c.deep = func(l vfs.Layer) bool { return slices.ContainsFunc(f.Layers(l.Path()), inMod) }
	})
}

func modNames(f *vfs.FS) (mods []string) {
	for _, s := range f.Sources() {
		if s.Mod {
			mods = append(mods, s.Name)
		}
	}
	for _, s := range f.Skipped() {
		if s.Mod {
			mods = append(mods, s.Name)
		}
	}
	return mods
}

// installedCopies returns the archives in the game's folder that the mods replace.
func installedCopies(f *vfs.FS, mods []string) (copies []string) {
	entries, _ := os.ReadDir(f.Dir())
	for _, e := range entries {
		if !e.IsDir() && slices.ContainsFunc(mods, func(mod string) bool { return names.Equal(path.Base(mod), e.Name()) }) {
			copies = append(copies, e.Name())
		}
	}
	return copies
}
