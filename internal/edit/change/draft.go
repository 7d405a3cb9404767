package change

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Draft is a plan in the making. It reads the target as lying over the whole
// install, so that one change builds on the last. It is not safe for concurrent use.
type Draft struct {
	Target  Target
	Profile *vfs.Profile
	// Loadout is the install with the target on top, before the change. Before has its files as
	// they are on disk, and so not those that the target's sources become.
	Loadout *loadout.Loadout
	Before  *vfs.FS

	files    map[string]*draftFile // by folded path
	order    []*draftFile
	notes    []string
	warnings []string
	harms    []string
	ranked   []*vfs.Source    // with the target where its name puts it, or nil
	current  *catalog.Catalog // nil if a file has changed since it was loaded
}

// draftFile is a file that an operation has written, removed or opened for editing.
type draftFile struct {
	path    string
	data    []byte
	doc     *tdf.Document // if set, it has the content in place of data
	opened  bool          // whether it was only ever opened for editing
	remove  bool
	reasons []string
}

func (f *draftFile) content() []byte {
	if f.doc != nil {
		return f.doc.Bytes()
	}
	return f.data
}

// with opens the install with one mod.
func (d *Draft) with(ctx context.Context, mod vfs.Mod) (*loadout.Loadout, error) {
	return d.Loadout.With(ctx, []vfs.Mod{mod}, d.Target.Without...)
}

// Beside reads another mod in the target's place, on top of the same install.
func (d *Draft) Beside(ctx context.Context, path string) (*catalog.Catalog, *vfs.Source, error) {
	v, err := d.with(ctx, vfs.Mod{Path: path, OnTop: true, Confine: d.Target.Confine})
	if err != nil {
		return nil, nil, err
	}
	source, err := sourceAt(v.FS, path)
	if err != nil {
		return nil, nil, err
	}
	for _, problem := range v.FS.Problems() {
		if !slices.ContainsFunc(d.Before.Problems(), func(known error) bool { return known.Error() == problem.Error() }) {
			return nil, nil, problem
		}
	}
	c, err := v.Catalog()
	return c, source, err
}

// edited returns the target with the draft's files so far.
func (d *Draft) edited() vfs.Mod {
	mod := d.Target.Mod()
	now := time.Now()
	for _, f := range d.order {
		// A document that is opened after this then has the lines that the catalogue has.
		f.data, f.doc = f.content(), nil
		mod.Edits = append(mod.Edits, vfs.Edit{Path: f.path, Data: f.data, Remove: f.remove, Modified: now})
	}
	return mod
}

func (d *Draft) load(ctx context.Context, mod vfs.Mod) (*catalog.Catalog, error) {
	v, err := d.with(ctx, mod)
	if err != nil {
		return nil, err
	}
	return v.Catalog()
}

// Catalog returns the definitions with the draft's changes so far, the target on
// top. After a change it mounts again, so ask once for many changes.
func (d *Draft) Catalog(ctx context.Context) (_ *catalog.Catalog, err error) {
	switch {
	case d.current != nil:
	case len(d.order) == 0:
		d.current, err = d.Loadout.Catalog()
	default:
		mod := d.edited()
		mod.OnTop = true
		d.current, err = d.load(ctx, mod)
		if err == nil {
			d.Loadout.Memo.Keep(d.current.FS) // what was read of an unwritten file holds on to its whole mount
		}
	}
	return d.current, err
}

// Landed is [Draft.Catalog] with the target where its name ranks it: what the game will load.
func (d *Draft) Landed(ctx context.Context) (*catalog.Catalog, error) {
	return d.load(ctx, d.edited())
}

// WouldWin reports whether the game would take the target's copy of a path, if it had one.
func (d *Draft) WouldWin(ctx context.Context, path string) (bool, error) {
	if d.ranked == nil {
		v, err := d.with(ctx, d.Target.Mod())
		if err != nil {
			return false, err
		}
		d.ranked = v.FS.Sources()
	}
	rival, _ := d.Before.Winner(path)
	for _, s := range d.ranked {
		if d.Target.owns(s) || rival.Source != nil && s.Path == rival.Source.Path {
			return d.Target.owns(s), nil
		}
	}
	return true, nil
}

// Verdict is [loadout.Loadout.Verdict] on the target, with the changes so far.
func (d *Draft) Verdict(ctx context.Context) (*check.Report, error) {
	v, err := d.with(ctx, d.edited())
	if err != nil {
		return nil, err
	}
	return v.Verdict(ctx)
}

// Owns reports whether l is the target's own copy.
func (d *Draft) Owns(l vfs.Layer) bool { return d.Target.owns(l.Source) }

// SourceOf returns the target's source that gave the file at path before the change, or "".
func (d *Draft) SourceOf(path string) string {
	l, ok := d.Loadout.FS.Winner(path)
	if !ok || !d.Owns(l) {
		return ""
	}
	return d.Loadout.SourceOf(l)
}

// SourceIn returns the target among the sources of one of the draft's catalogues.
func (d *Draft) SourceIn(c *catalog.Catalog) *vfs.Source {
	s, _ := sourceAt(c.FS, d.Target.Path) // it mounted when the draft was begun
	return s
}

// Exists reports whether the game would find a file at path, with the changes so far.
func (d *Draft) Exists(path string) bool {
	f := d.files[names.Fold(path)]
	if f != nil && !f.remove {
		return true
	}
	_, ok := d.below(path, f != nil)
	return ok
}

// below returns the copy on disk that wins, passing over the target's if that is removed.
func (d *Draft) below(path string, removed bool) (vfs.Layer, bool) {
	for _, l := range d.Loadout.FS.Layers(path) {
		if !removed || !d.Owns(l) {
			return l, true
		}
	}
	return vfs.Layer{}, false
}

// InstallHas reports whether the game would get these bytes at path without the target.
func (d *Draft) InstallHas(path string, data []byte) bool {
	l, ok := d.below(path, true)
	if !ok {
		return false
	}
	theirs, err := tree.Read(l)
	return err == nil && bytes.Equal(theirs, data)
}

// Read returns the file at path, with the changes so far. Do not change the result.
func (d *Draft) Read(path string) ([]byte, error) {
	f := d.files[names.Fold(path)]
	if f != nil && !f.remove {
		return f.content(), nil
	}
	l, ok := d.below(path, f != nil)
	if !ok {
		return nil, fmt.Errorf("%s is neither in the mod nor in the install", path)
	}
	return tree.Read(l)
}

// touch returns the draft's file at path, spelled as the install already spells it.
func (d *Draft) touch(path, reason string) *draftFile {
	d.current = nil
	f := d.files[names.Fold(path)]
	if f == nil {
		f = &draftFile{path: path}
		if l, ok := d.Before.Winner(path); ok {
			f.path = l.Path()
		}
		d.files[names.Fold(path)] = f
		d.order = append(d.order, f)
	}
	if reason != "" && len(f.reasons) <= mostReasons && !slices.Contains(f.reasons, reason) {
		f.reasons = append(f.reasons, reason)
	}
	return f
}

// mostReasons is how many are shown for one file.
const mostReasons = 8

// Write gives the target a file. Do not change data afterwards.
func (d *Draft) Write(path string, data []byte, reason string) {
	f := d.touch(path, reason)
	f.data, f.doc, f.opened, f.remove = data, nil, false, false
}

// Remove takes a file out of the target. Any copy in the install then shows again.
func (d *Draft) Remove(path, reason string) {
	f := d.touch(path, reason)
	f.data, f.doc, f.opened, f.remove = nil, nil, false, true
}

// Edit opens the text file at path, or an empty one, for changes that the target
// then takes. Calls for a path give the same document until the next
// [Draft.Catalog] or [Draft.Landed]. A file left as it was is no change.
func (d *Draft) Edit(path, reason string) (*tdf.Document, error) {
	if f := d.files[names.Fold(path)]; f != nil && f.doc != nil {
		return d.touch(path, reason).doc, nil
	}
	var data []byte
	if d.Exists(path) {
		var err error
		if data, err = d.Read(path); err != nil {
			return nil, err
		}
	}
	doc, err := catalog.Editor(d.Profile)(data)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be edited until it parses: %w", path, err)
	}
	isNew := d.files[names.Fold(path)] == nil
	f := d.touch(path, reason)
	f.doc, f.opened, f.remove = doc, f.opened || isNew, false
	return doc, nil
}

// Notef tells the user something about the change.
func (d *Draft) Notef(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

// Warnf tells the user why the game may not take the change as meant.
func (d *Draft) Warnf(format string, args ...any) {
	d.warnings = append(d.warnings, fmt.Sprintf(format, args...))
}

// Harmf is [Draft.Warnf] for what is sure: the change does nothing in the game, or more than was asked.
// It is then not written into a game's folder.
func (d *Draft) Harmf(format string, args ...any) {
	d.harms = append(d.harms, fmt.Sprintf(format, args...))
}

// plan returns the steps that change something.
func (d *Draft) plan(title string) (*Plan, error) {
	p := &Plan{Title: title}
	for _, f := range d.order {
		step := Step{Path: f.path, Data: f.content(), Remove: f.remove, Reason: f.reason()}
		l, found := d.Before.Winner(f.path)
		var old []byte
		if found && (d.Owns(l) || f.opened) {
			var err error
			if old, err = tree.Read(l); err != nil {
				return nil, err
			}
		}
		if d.Owns(l) {
			step.Expect = safefile.Sum(old)
		}
		switch {
		case f.remove && !d.Owns(l):
		case !f.remove && (d.Owns(l) || f.opened) && bytes.Equal(old, step.Data):
		default:
			p.Steps = append(p.Steps, step)
		}
	}
	// The order of an archive's new files must not depend on how an operation came to them.
	slices.SortFunc(p.Steps, func(a, b Step) int { return names.Compare(a.Path, b.Path) })
	return p, p.check()
}

func (f *draftFile) reason() string {
	if len(f.reasons) > mostReasons {
		return strings.Join(f.reasons[:mostReasons], "; ") + "; and more"
	}
	return strings.Join(f.reasons, "; ")
}
