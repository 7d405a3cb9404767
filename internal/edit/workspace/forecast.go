package workspace

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/vfs"
)

// Forecast says how the exported mod would fare in the game's folder.
type Forecast struct {
	Name string
	// Patched is set if the export is a copy of the install's archive of that name.
	Patched bool
	// Rebuilds is set if it is a project's, and the install has an earlier build.
	Rebuilds bool
	Files    int
	// Ranking names the sources, the one that wins over all first. The mod is at Place, or -1 if it does not mount.
	Ranking []string
	Place   int

	// Warnings are about the archive as a whole.
	Warnings []string
	Replaces *Replacement
	// Merged names the add-ons that were merged into the mod. The forecast is of the game without them.
	Merged []string
	Loses  []Loss
	Unused []Unused
	// Report has the findings that the mod causes, and Inherited the errors that its files had before.
	Report    *check.Report
	Inherited []check.Finding
	// OldWarnings counts the warnings that they had before, which are no trouble of the mod's.
	OldWarnings int

	// Proposal is a better name. If no name was asked for, it is the one in use.
	Proposal *Proposal
}

// Unused is a definition that the game would pass over although its file wins.
type Unused struct {
	Kind   catalog.Kind
	Name   string
	Reason string
}

// Troubles lists every reason why the game may not take the mod as it is meant.
func (f *Forecast) Troubles() []string {
	list := slices.Clone(f.Warnings)
	add := func(n int, noun, format string) {
		if n > 0 {
			list = append(list, fmt.Sprintf(format, words.Count(n, noun)))
		}
	}
	if f.Replaces != nil && len(f.Replaces.Gone) > 0 {
		list = append(list, fmt.Sprintf("it would overwrite %s, which has %s that the mod lacks", f.Replaces.Name, words.Count(len(f.Replaces.Gone), "file")))
	}
	add(len(f.Loses), "file", fmt.Sprintf("%%s of %d would lose", f.Files))
	add(len(f.Unused), "definition", "the game would not use %s")
	add(f.Report.Errors+len(f.Inherited), "error", "the check finds %s")
	add(f.Report.Warnings, "warning", "the check has %s")
	add(f.Report.NotChecked, "reference", "with no game to look in, %s could not be checked")
	return list
}

// Forecast packs the workspace as name, or with none under that of its hapi.toml or one that wins, and
// checks the install with that archive in it. v has [Workspace.Mod].
func (w *Workspace) Forecast(ctx context.Context, v *loadout.Loadout, name string) (*Forecast, error) {
	f := v.FS
	merged, err := w.merged(ctx, v)
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(Changes(f), func(c Change) bool { return !v.IsShipped(c.File) })
	out := &Forecast{Name: cmp.Or(name, ArchiveName(v)), Place: -1}
	if out.Name == "" {
		if out.Proposal, err = w.proposeForDefault(ctx, v, files, merged); err != nil {
			return nil, err
		}
		out.Name = defaultName
		if out.Proposal != nil {
			out.Name = out.Proposal.Name
		}
	}
	shipped, err := w.ship(ctx, v, out.Name)
	if err != nil {
		return nil, err
	}
	out.Files = len(shipped.files)
	out.Rebuilds = names.Equal(out.Name, ArchiveName(v)) && len(v.Installed(out.Name)) > 0
	out.Merged = slices.DeleteFunc(merged, func(name string) bool { return names.Equal(name, out.Name) })
	out.Patched, out.Replaces = patched(f, out.Name) != nil, Replaces(f, out.Name)

	scratch, err := os.CreateTemp("", "hapi-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(scratch.Name())
	defer scratch.Close()
	defer f.Close() // Windows removes no file that a mount has open
	mod, err := shipped.rehearse(ctx, f, out, scratch)
	if err != nil {
		return nil, err
	}
	before, err := withoutExport(ctx, v, out.Name)
	if err != nil {
		return nil, err
	}
	landed, err := v.With(ctx, []vfs.Mod{mod}, out.Merged...)
	if err != nil {
		return nil, err
	}
	c, err := loadout.Compare(ctx, before, landed)
	if err != nil {
		return nil, err
	}
	out.rank(before.FS, landed.FS)
	out.Loses = ownLosses(c.Losses, mod.Path, f)
	if out.Proposal == nil {
		if out.Proposal, err = w.propose(ctx, landed, out.Name, files, out.Loses); err != nil {
			return nil, err
		}
	}
	if out.Proposal != nil && patched(f, out.Proposal.Name) == nil {
		out.Proposal.Patched = false // it is the project's own archive
	}
	out.takeFindings(c, f, shipped)
	return out, out.findUnused(before, landed, f)
}

// merged names the install's archives that a change has made the workspace replace, if it still has a file of that change.
func (w *Workspace) merged(ctx context.Context, v *loadout.Loadout) ([]string, error) {
	history, err := w.Target().History(ctx)
	var replaced []string
	for _, e := range history {
		if slices.ContainsFunc(e.Changes, func(c change.Change) bool { return holdsPath(v.FS, c.Path) }) {
			replaced = append(replaced, e.Replaces...)
		}
	}
	return v.Installed(replaced...), err
}

func holdsPath(f *vfs.FS, path string) bool {
	l, _ := f.Winner(path)
	return Holds(l)
}

// rehearse packs the workspace into scratch, uncompressed, and returns the export as a mod to mount.
func (s shipment) rehearse(ctx context.Context, f *vfs.FS, out *Forecast, scratch *os.File) (vfs.Mod, error) {
	s.format.Method, s.format.Level = new(hpi.Store), nil
	packed, err := s.write(ctx, nil, scratch)
	if err != nil {
		return vfs.Mod{}, err
	}
	out.Warnings = packed.Warnings
	original := patched(f, out.Name)
	if original == nil {
		return vfs.Mod{Path: scratch.Name(), Name: out.Name}, nil
	}
	// In a real copy, the original's thousands of files would all have to be read afresh.
	edits, err := s.asEdits()
	return vfs.Mod{Path: original.Path, Name: original.Name, Edits: edits}, err
}

// withoutExport returns the install that an export called name is compared with.
func withoutExport(ctx context.Context, v *loadout.Loadout, name string) (*loadout.Loadout, error) {
	// Some rules look only at mods, so the original must be one as well as its copy.
	if original := patched(v.FS, name); original != nil {
		return v.With(ctx, []vfs.Mod{{Path: original.Path, Name: original.Name}})
	}
	// An earlier export must not pass its faults off as the install's.
	return v.With(ctx, nil, v.Installed(name)...)
}

func (f *Forecast) rank(before, landed *vfs.FS) {
	f.Ranking = make([]string, len(landed.Sources()))
	for _, s := range landed.Sources() {
		f.Ranking[s.Priority] = s.Name
		if s.Mod && s.Name == f.Name {
			f.Place = s.Priority
		}
	}
	for _, shift := range install.Shifts(before, landed) {
		f.Warnings = append(f.Warnings, shift.Name+" "+shift.What)
	}
	for _, doubt := range install.Doubts(landed) {
		f.Warnings = append(f.Warnings, doubt.Problem)
	}
}

// owns reports whether a file of a source is one that the workspace, which mount has on top, gives the export.
func (f *Forecast) owns(mount *vfs.FS, source, path string) bool {
	return source == f.Name && (!f.Patched || holdsPath(mount, path))
}

// takeFindings places those that lie in the export in the workspace, since the archive is gone after the forecast.
// It adds those in the sources, and leaves out those that hapi.toml accepts.
func (f *Forecast) takeFindings(c *loadout.Comparison, mount *vfs.FS, shipped *shipment) {
	caused := slices.DeleteFunc(c.Caused.Findings, func(finding check.Finding) bool {
		// That the open archive's copy loses to the workspace's is the whole point, and Warnings has the doubts.
		l, _ := install.CopyIn(mount, finding.Path, finding.Source)
		return l.Source != nil && l.Source.Mod && holdsPath(mount, finding.Path) || finding.IsDoubt()
	})
	all := len(caused) + len(shipped.findings)
	f.Report = c.Caused.With(slices.DeleteFunc(slices.Concat(caused, shipped.findings), shipped.tree.Accepts))
	f.Report.Accepted += all - len(f.Report.Findings)
	for i, finding := range f.Report.Findings {
		if f.owns(mount, finding.Source, finding.Path) {
			f.Report.Findings[i].Source = SourceName
		}
	}
	for _, old := range c.Inherited {
		switch {
		case !f.owns(mount, old.Source, old.Path):
		case shipped.tree.Accepts(old.Finding):
			if old.Severity == check.Error {
				f.Report.Accepted++
			}
		case old.Severity == check.Error:
			old.Source = SourceName
			f.Inherited = append(f.Inherited, old.Finding)
		case old.Severity == check.Warning:
			f.OldWarnings++
		}
	}
}

func (f *Forecast) findUnused(before, landed *loadout.Loadout, mount *vfs.FS) error {
	old, err := before.Catalog()
	if err != nil {
		return err
	}
	now, err := landed.Catalog()
	if err != nil {
		return err
	}
	for _, kind := range catalog.Kinds {
		for _, d := range now.All(kind) {
			if file := d.Doc.File; !f.owns(mount, file.Source.Name, file.Path()) {
				continue
			}
			if reason := whyUnused(old, now, d); reason != "" {
				f.Unused = append(f.Unused, Unused{Kind: kind, Name: d.Name, Reason: reason})
			}
		}
	}
	return nil
}

// whyUnused says why the game would not play by d, a definition of the mod's. It is empty if it would.
func whyUnused(old, now *catalog.Catalog, d *catalog.Def) string {
	played := now.Played(d.Kind, d.Name)
	if played != nil && played.SameAs(d) {
		return ""
	}
	// A file that was copied for one weapon's sake brings the others along, whatever their fate.
	if first := old.Find(d.Kind, d.Name); first != nil && d.Kind != catalog.Unit {
		if first.SameAs(d) || slices.ContainsFunc(old.Hidden(first), d.SameAs) {
			return ""
		}
	}
	switch {
	case played != nil:
		return "the game uses the one in " + catalog.Where(played.Doc.File) + "; make the change in that file"
	case len(d.Engine) > 0:
		return d.Engine[0]
	}
	return "the game drops it"
}
