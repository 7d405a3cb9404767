package desk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// ErrChangedOutside matches the refusal to save over files that something else has written.
var ErrChangedOutside = fmt.Errorf("the map's files have changed since it was opened, so %w", change.ErrConflict)

// Save writes a revision of a map to the workspace. Unless overwrite is set, it refuses
// if the install's files are no longer those that were read. l must be of the install as it is now.
func (d *Desk) Save(ctx context.Context, l *mapedit.Library, s *Session, revision int64, overwrite bool) (*State, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.current(revision); err != nil {
		return nil, err
	}
	f := l.Catalog.FS
	now, err := s.originIn(l)
	if err != nil {
		return nil, err
	}
	// Files that have gone, as when a save is undone in the workspace, hold nothing to lose.
	// A briefing that the map has only now come to name or to drop is no change to its own two files.
	mapChanged := (now.TNT != s.origin.TNT || now.OTA != s.origin.OTA) && now.TNT+now.OTA != ""
	briefingLost := now.Briefing != "" && now.Briefing != s.origin.Briefing && now.Briefing != safefile.Sum(s.m.Briefing)
	if (mapChanged || briefingLost) && !overwrite {
		return nil, ErrChangedOutside
	}
	terrain, written, err := l.Encode(s.m)
	if err != nil {
		return nil, err
	}
	plan := &change.Plan{Title: "Save the map " + s.Name()}
	saved := origin{TNT: safefile.Sum(terrain), OTA: safefile.Sum(s.m.OTA)}
	add := func(path string, data []byte, was, is string) {
		step := change.Step{Path: path, Data: data}
		if file, ok := f.Winner(path); ok {
			step.Path = file.Path()
			if workspace.Holds(file) {
				step.Expect = was
			}
		}
		if step.Expect != is {
			plan.Steps = append(plan.Steps, step)
		}
	}
	add(s.stem.TNT(), terrain, now.TNT, saved.TNT)
	add(s.stem.OTA(), s.m.OTA, now.OTA, saved.OTA)
	if s.m.Briefing != nil {
		saved.Briefing = safefile.Sum(s.m.Briefing)
	}
	if saved.Briefing != now.Briefing {
		add(l.BriefingPath(s.m), s.m.Briefing, now.Briefing, saved.Briefing)
	}
	if len(plan.Steps) > 0 {
		if err := d.workspace.Target().Apply(ctx, plan); err != nil {
			return nil, err
		}
	}
	if err := s.store(record{Saved: &saved}, false); err != nil {
		return nil, err
	}
	return s.state(l, revision, written.Notes()), nil
}

// SaveAs saves a copy of a map under a new name, and opens that. The map itself keeps its unsaved work.
func (d *Desk) SaveAs(ctx context.Context, l *mapedit.Library, s *Session, name string) (*State, error) {
	if err := mapedit.CheckName(name); err != nil {
		return nil, err
	}
	m, _ := s.Snapshot()
	if names.Equal(m.Header().Value("missionname"), s.Name()) {
		// The game shows the file's name, so a title that cannot be set costs nothing.
		_, _ = l.Do(m, mapedit.Command{Set: &mapedit.Set{Key: "missionname", Value: name}})
	}
	if m.Briefing != nil {
		if err := l.OwnBriefing(m, name); err != nil {
			return nil, err
		}
	}
	added, err := d.Add(ctx, l, mapedit.Stem(path.Join(path.Dir(string(s.stem)), name)), m)
	if err != nil {
		return nil, err
	}
	return d.Save(ctx, l, added, added.Revision(), false)
}

// inInstall calls use with the catalogue that the install would have with a map in its workspace, and with the map's .ota there.
func (d *Desk) inInstall(ctx context.Context, v *loadout.Loadout, l *mapedit.Library, stem mapedit.Stem, m *mapedit.Map, use func(*catalog.Catalog, vfs.Layer) error) error {
	outline, err := m.Outline()
	if err != nil {
		return err
	}
	mod := d.workspace.Mod()
	mod.Edits = []vfs.Edit{{Path: stem.TNT(), Data: outline}, {Path: stem.OTA(), Data: m.OTA}}
	if m.Briefing != nil {
		mod.Edits = append(mod.Edits, vfs.Edit{Path: l.BriefingPath(m), Data: m.Briefing})
	}
	edited, err := v.With(ctx, []vfs.Mod{mod})
	if err != nil {
		return err
	}
	defer edited.Close()
	defer v.Memo.Keep(v.FS)
	c, err := edited.Catalog()
	if err != nil {
		return err
	}
	ota, ok := edited.FS.Winner(stem.OTA())
	if !ok {
		return fmt.Errorf("the workspace cannot hold %s", stem.OTA())
	}
	return use(c, ota)
}

// Packing says what goes into a map's archive.
type Packing struct {
	// Needs adds all that the map needs from outside the base game.
	Needs bool
	// Anyway has it written even if it would stop the game, or lack something.
	Anyway bool
}

// ErrUnfit matches the refusal of a map's archive that [Packing.Anyway] overrules.
var ErrUnfit = errors.New("the archive would not be fit to hand out")

// Pack writes an archive of a map as it is now, and returns its name and size.
func (d *Desk) Pack(ctx context.Context, v *loadout.Loadout, l *mapedit.Library, s *Session, how Packing, to io.WriterAt) (name string, size int64, err error) {
	m, _ := s.Snapshot()
	terrain, _, err := l.Encode(m)
	if err != nil {
		return "", 0, err
	}
	profile := l.Catalog.FS.Profile()
	stem, name := l.StemFor(s.Name()), s.Name()+".ufo"
	if m.Kingdoms {
		stem, name = mapedit.Stem(game.KingdomsMaps.Name(profile)+"/"+s.Name()), s.Name()+".kmp"
	}
	files := []tree.File{tree.FromBytes(stem.OTA(), m.OTA), tree.FromBytes(stem.TNT(), terrain)}
	if m.Briefing != nil {
		files = append(files, tree.FromBytes(l.BriefingPath(m), m.Briefing))
	}
	if m.Kingdoms {
		for _, ext := range []string{".crt", ".tdf", ".txt"} {
			if file, ok := l.Catalog.FS.Winner(string(s.stem) + ext); ok {
				files = append(files, tree.FromLayer(file))
				files[len(files)-1].Path = string(stem) + ext
			}
		}
	}
	err = d.inInstall(ctx, v, l, s.stem, m, func(c *catalog.Catalog, ota vfs.Layer) error {
		needed, missing, err := c.Bundle(ctx, []catalog.Node{c.MapIn(ota).Node()})
		if err == nil && !how.Anyway {
			err = checkFit(ctx, c, ota, missing)
		}
		if err != nil {
			return err
		}
		if how.Needs {
			isOwn := func(f tree.File) bool {
				return names.Equal(string(mapedit.StemOf(f.Path)), string(s.stem)) || names.Equal(f.Path, l.BriefingPath(m))
			}
			files = append(files, slices.DeleteFunc(needed, isOwn)...)
		}
		format := archive.Format{Version: profile.Version(), CodePage: d.workspace.Spec.CodePage}
		written, err := archive.PackFiles(ctx, files, archive.PackOptions{Format: format, To: to})
		if err != nil {
			return err
		}
		size = written.FileSize
		return nil
	})
	return name, size, err
}

func checkFit(ctx context.Context, c *catalog.Catalog, ota vfs.Layer, missing []catalog.Ref) error {
	report, err := check.Map(ctx, c, ota)
	if err != nil {
		return err
	}
	var faults, absent []string
	for _, ref := range missing {
		if name := fmt.Sprintf("the %s %s", ref.To.Kind, ref.To.Name); !c.Partial && !slices.Contains(absent, name) {
			absent = append(absent, name)
		}
	}
	const listed = 8
	if len(absent) > 0 {
		faults = append(faults, "it cannot include "+words.Some(absent, listed)+", which this install lacks")
	}
	if i := slices.IndexFunc(report.Findings, func(f check.Finding) bool { return f.Severity == check.Error }); i >= 0 {
		faults = append(faults, report.Findings[i].Message)
	}
	if len(faults) > 0 {
		return fmt.Errorf("%w: %s", ErrUnfit, strings.Join(faults, "; "))
	}
	return nil
}
