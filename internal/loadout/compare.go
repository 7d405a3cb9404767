package loadout

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Comparison is what a change does.
type Comparison struct {
	check.Step
	// Losses holds the mods' files that lose after it.
	Losses []Loss
	// Definitions has a row for each kind that gains or loses some.
	Definitions []Turnover
}

// Turnover names the definitions of one kind that come and go.
type Turnover struct {
	Kind   catalog.Kind `json:"kind"`
	Gained []string     `json:"gained"`
	Lost   []string     `json:"lost"`
}

// Compare says what the step from one loadout to another does. A mod's files are checked even where they lose.
// Where a mod is a rewritten copy of an archive, edited lists the paths that differ, so that no others are unpacked to find out.
func Compare(ctx context.Context, before, after *Loadout, edited ...string) (*Comparison, error) {
	c, err := compareAll(ctx, before, after, edited)
	if err != nil {
		return nil, err
	}
	c.Caused, c.Ended = after.lessAccepted(c.Caused), before.lessAccepted(c.Ended)
	return c, nil
}

func compareAll(ctx context.Context, before, after *Loadout, edited []string) (*Comparison, error) {
	var c, old, now *Comparison
	var all errgroup.Group
	all.Go(func() (err error) {
		c, err = compareWinners(ctx, before, after, edited)
		return err
	})
	all.Go(func() (err error) {
		if old, err = before.checkLosers(ctx); err == nil {
			now, err = after.checkLosers(ctx)
		}
		return err
	})
	if err := all.Wait(); err != nil {
		return nil, err
	}
	losers := now.Caused.StepFrom(old.Caused)
	c.Caused, c.Ended = join(c.Caused, losers.Caused), join(c.Ended, losers.Ended)
	c.Inherited, c.Losses = append(c.Inherited, now.Inherited...), now.Losses
	return c, nil
}

func join(r, more *check.Report) *check.Report {
	if len(more.Findings) == 0 {
		return r
	}
	return r.With(slices.Concat(r.Findings, more.Since(r).Findings))
}

// compareWinners is Compare for the files that the game loads.
func compareWinners(ctx context.Context, before, after *Loadout, edited []string) (*Comparison, error) {
	var old, now *catalog.Catalog
	var both errgroup.Group
	both.Go(func() (err error) {
		old, err = before.Catalog()
		return err
	})
	both.Go(func() (err error) {
		now, err = after.Catalog()
		return err
	})
	if err := both.Wait(); err != nil {
		return nil, err
	}
	was, is, err := check.Between(ctx, old, now, sameness(ctx, edited))
	if err != nil {
		return nil, err
	}
	c := &Comparison{Step: after.withSources(is).StepFrom(before.withSources(was), after.modNames()...), Definitions: []Turnover{}}
	for _, kind := range catalog.Kinds {
		t := Turnover{Kind: kind, Gained: onlyIn(now, old, kind), Lost: onlyIn(old, now, kind)}
		if len(t.Gained)+len(t.Lost) > 0 {
			c.Definitions = append(c.Definitions, t)
		}
	}
	return c, nil
}

// sameness returns the test of whether two loadouts' copies of a path are one source's, and unchanged.
func sameness(ctx context.Context, edited []string) func(a, b vfs.Layer) bool {
	isEdited := make(map[string]bool, len(edited))
	for _, path := range edited {
		isEdited[names.Fold(path)] = true
	}
	return func(a, b vfs.Layer) bool {
		switch {
		case a.Source.Name != b.Source.Name || a.Source.Mod != b.Source.Mod || a.Size() != b.Size():
			return false
		case filememo.Identify(a) == filememo.Identify(b), a.DiskPath() != "" && a.DiskPath() == b.DiskPath():
			return true
		case len(edited) > 0 && a.Source.Reader != nil:
			return !names.Lookup(isEdited, a.Path())
		}
		equal, _ := compare.Equal(ctx, tree.FromLayer(a), tree.FromLayer(b)) // what does not read differs
		return equal
	}
}

// onlyIn names the definitions that the game takes from a and not from b.
func onlyIn(a, b *catalog.Catalog, kind catalog.Kind) []string {
	list := []string{}
	for _, d := range a.AllPlayed(kind) {
		if b.Played(kind, d.Name) == nil {
			list = append(list, d.Name)
		}
	}
	slices.SortFunc(list, names.Compare)
	return list
}

// checkLosers says what the mods' losing files would do if they won. It puts their mods
// on top, once with those files and once without, so that nothing else differs.
func (v *Loadout) checkLosers(ctx context.Context) (*Comparison, error) {
	losses, err := v.Losses(ctx)
	if err != nil || len(losses) == 0 {
		return &Comparison{Step: check.Step{Caused: new(check.Report)}}, err
	}
	removals := map[string][]vfs.Edit{}
	for _, l := range losses {
		removals[l.File.Source.Path] = append(removals[l.File.Source.Path], vfs.Edit{Path: l.File.Path(), Remove: true})
	}
	with, without := slices.Clone(v.mods), slices.Clone(v.mods)
	for i, mod := range v.mods {
		if lost := removals[mod.Path]; lost != nil {
			with[i].OnTop, without[i].OnTop = true, true
			without[i].Edits = slices.Concat(mod.Edits, lost)
		}
	}
	before, err := v.withConverted(ctx, without)
	if err != nil {
		return nil, err
	}
	after, err := v.withConverted(ctx, with)
	if err != nil {
		return nil, err
	}
	c, err := compareWinners(ctx, before, after, nil)
	if err != nil {
		return nil, err
	}
	c.Inherited = slices.DeleteFunc(c.Inherited, func(f check.Inheritance) bool { return f.From == f.Source })
	c.Losses = losses
	return c, nil
}

// withConverted is [Loadout.With] for v's own mods, whose sources stay converted as they are.
func (v *Loadout) withConverted(ctx context.Context, mods []vfs.Mod) (*Loadout, error) {
	spec := v.Spec
	spec.Install.Mod, spec.Mods, spec.Profile = "", mods, v.FS.Profile()
	f, err := spec.mount(ctx, v.FS, true)
	if err != nil {
		return nil, err
	}
	return newLoadout(ctx, spec, mounted{mods: mods, written: f, converted: f, trees: v.Trees}, v.shared, v.pictures), nil
}

// Verdict reports what the mods cause in the install. With no mods, or no install, it reports on all that there is.
// Do not change the result.
func (v *Loadout) Verdict(ctx context.Context) (*check.Report, error) {
	if r := v.verdict.Load(); r != nil {
		return r, nil
	}
	r, err := v.judge(ctx)
	if err == nil {
		r = v.lessAccepted(r)
		v.verdict.Store(r)
	}
	return r, err
}

func (v *Loadout) judge(ctx context.Context) (*check.Report, error) {
	mods := v.modNames()
	if len(mods) == 0 || v.FS.Dir() == "" {
		r, err := check.Full(ctx, v.FS, v.Memo, v.Catalog)
		if err != nil {
			return nil, err
		}
		losers, err := v.checkLosers(ctx)
		if err != nil {
			return nil, err
		}
		return join(v.withSources(r), losers.Caused), nil
	}
	bare := Spec{Install: v.Spec.Install, Profile: v.FS.Profile(), Without: v.Installed(slices.Concat(mods, v.Spec.Without)...)}
	bare.Install.Mod = ""
	before, err := v.derive(ctx, bare, true)
	if err != nil {
		return nil, err
	}
	c, err := compareAll(ctx, before, v, nil)
	if err != nil {
		return nil, err
	}
	r := c.Caused
	var unexcused []check.Finding
	for _, f := range c.Inherited {
		if f.Severity == check.Error && (f.From == vfs.LooseName || names.Ext(f.From) == ".ufo") {
			unexcused = append(unexcused, f.Finding) // that is likely an older copy of the mod, and no excuse
		} else {
			r.Inherited++
		}
	}
	if unexcused != nil {
		r = r.With(append(unexcused, r.Findings...))
	}
	r.AddDoubts(v.FS)
	return r, nil
}

// modNames names the mods, whether or not the game mounts them.
func (v *Loadout) modNames() (mods []string) {
	for _, s := range v.FS.Sources() {
		if s.Mod {
			mods = append(mods, s.Name)
		}
	}
	for _, s := range v.FS.Skipped() {
		if s.Mod {
			mods = append(mods, s.Name)
		}
	}
	return mods
}
