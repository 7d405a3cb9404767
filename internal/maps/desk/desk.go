// Package desk keeps the maps that are open in a studio: their histories, the
// drafts that outlive the process, and their way into the workspace or an archive.
package desk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// mostOpen is how many maps stay in memory. Any other is read from its draft again.
const mostOpen = 4

const draftExtension = ".draft"

// Desk is safe for concurrent use.
type Desk struct {
	workspace *workspace.Workspace

	copied atomic.Pointer[mapedit.Clip]

	mu   sync.Mutex
	open []*Session // the latest used last
}

// New returns the desk of a workspace. Nothing is written until a map is opened.
func New(w *workspace.Workspace) *Desk { return &Desk{workspace: w} }

// dir is among the user's settings, since a draft is no part of the mod.
func (d *Desk) dir() (string, error) { return config.FolderFor("maps", d.workspace.Dir) }

// claim returns the path of a map's draft, and keeps other processes from it.
func (d *Desk) claim(name string) (string, *flock.Flock, error) {
	dir, err := d.dir()
	if err != nil {
		return "", nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", nil, err
	}
	folded := names.Fold(name)
	path := filepath.Join(dir, names.ForWindows(fmt.Sprintf("%.40s-%.8s", folded, safefile.Sum([]byte(folded))))+draftExtension)
	lock := flock.New(path + ".lock")
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("%s is open in another studio, so %w; stop that one first", name, change.ErrConflict)
	}
	return path, lock, err
}

// find returns an open map, and makes it the latest used.
func (d *Desk) find(name string) *Session {
	i := slices.IndexFunc(d.open, func(s *Session) bool { return names.Equal(s.Name(), name) })
	if i < 0 {
		return nil
	}
	s := d.open[i]
	d.open = append(slices.Delete(d.open, i, i+1), s)
	return s
}

// Opened returns the map of a name if it is open, and otherwise nil.
func (d *Desk) Opened(name string) *Session {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.find(name)
}

// Get returns a map by its name: the open one, else its draft, else the install's.
func (d *Desk) Get(ctx context.Context, l *mapedit.Library, name string) (*Session, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.get(ctx, l, name)
}

// Open is [Desk.Get] for a page that is loading. It reads the install's map again if that has changed and nothing would be lost.
func (d *Desk) Open(ctx context.Context, l *mapedit.Library, name string) (*Session, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s, err := d.get(ctx, l, name)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	outdated := false
	if !s.unsaved() && s.checkedFor != l {
		now, err := s.originIn(l)
		outdated, s.checkedFor = err != nil || now != s.origin, l
	}
	s.mu.Unlock()
	if !outdated {
		return s, nil
	}
	if err := d.close(s, false); err != nil {
		return nil, err
	}
	return d.get(ctx, l, name)
}

func (d *Desk) get(ctx context.Context, l *mapedit.Library, name string) (*Session, error) {
	if s := d.find(name); s != nil {
		return s, nil
	}
	return d.start(name, func(path string) (*Session, error) {
		s, err := restore(path)
		if errors.Is(err, fs.ErrNotExist) {
			return read(ctx, l, name, path)
		}
		if err != nil {
			return nil, fmt.Errorf("the draft of %s cannot be read: %w; discard it to go on from the saved map", name, err)
		}
		return s, nil
	})
}

func (d *Desk) start(name string, load func(draft string) (*Session, error)) (*Session, error) {
	path, lock, err := d.claim(name)
	if err != nil {
		return nil, err
	}
	s, err := load(path)
	if err != nil {
		safefile.Release(lock)
		return nil, err
	}
	s.lock = lock
	d.open = append(d.open, s)
	if len(d.open) > mostOpen {
		err = d.close(d.open[0], false)
	}
	return s, err
}

func read(ctx context.Context, l *mapedit.Library, name, draft string) (*Session, error) {
	terrain, err := l.Find(name)
	if err != nil {
		return nil, err
	}
	s := &Session{stem: mapedit.StemOf(terrain.Path()), checkedFor: l}
	if !names.Equal(s.Name(), name) {
		return nil, fmt.Errorf("a map is opened by its name, here %s, and not as %s", s.Name(), name)
	}
	s.m, err = l.Read(terrain)
	if err != nil {
		return nil, err
	}
	l.Resume(s.m)
	s.origin, err = s.originIn(l)
	if err != nil {
		return nil, err
	}
	return s, s.begin(ctx, draft)
}

func (s *Session) begin(ctx context.Context, draft string) (err error) {
	// Going by the clock, no two sessions of one map have a revision in common.
	s.revision = time.Now().UnixMicro()
	s.changedAll()
	if err := writeDraft(ctx, draft, s); err != nil {
		return err
	}
	s.journal, err = openJournal(draft, -1, s.m)
	return err
}

// originIn sums up the map's files as an install has them. A briefing counts only if the map holds one.
func (s *Session) originIn(l *mapedit.Library) (o origin, err error) {
	f := l.Catalog.FS
	if file, ok := f.Winner(s.stem.TNT()); ok {
		o.TNT, err = sumOf(file)
	}
	if file, ok := f.Winner(s.stem.OTA()); ok && err == nil {
		o.OTA, err = sumOf(file)
	}
	if file, ok := f.Winner(l.BriefingPath(s.m)); ok && err == nil && s.m.Briefing != nil {
		o.Briefing, err = sumOf(file)
	}
	return o, err
}

func sumOf(l vfs.Layer) (string, error) {
	sum, err := tree.FromLayer(l).Sum(context.Background()) // a request that ends must not make a map look changed
	return sum, tree.Blame(l, err)
}

// Add opens a map that is in no file yet. No other may have its name. The notes are for the page that first shows it.
func (d *Desk) Add(ctx context.Context, l *mapedit.Library, stem mapedit.Stem, m *mapedit.Map, notes ...string) (*Session, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	name := stem.Name()
	taken := fmt.Errorf("there is already a map called %s; choose another name", name)
	if _, hasTerrain := l.Catalog.FS.Winner(stem.TNT()); hasTerrain || l.Catalog.Find(catalog.Map, name) != nil {
		return nil, taken
	}
	// A map that was saved and then removed from the workspace leaves its name free.
	if s := d.find(name); s != nil {
		if err := d.close(s, false); err != nil {
			return nil, err
		}
	}
	return d.start(name, func(path string) (*Session, error) {
		if draft, ok := describe(path); ok && (draft.unsaved || draft.Problem != "") {
			return nil, taken
		}
		s := &Session{stem: stem, m: m, savedAt: never, notes: notes}
		return s, s.begin(ctx, path)
	})
}

// close drops a session from memory. Its draft stays if it has unsaved work, unless that is to be discarded.
func (d *Desk) close(s *Session, discard bool) error {
	d.open = slices.DeleteFunc(d.open, func(other *Session) bool { return other == s })
	s.mu.Lock()
	defer s.mu.Unlock()
	file := s.journal.file
	s.journal = nil
	err := file.Close()
	if discard || !s.unsaved() {
		err = errors.Join(err, os.Remove(file.Name()))
	}
	safefile.Release(s.lock)
	return err
}

// Close closes every map. With forget set, it also throws all drafts away.
func (d *Desk) Close(forget bool) (err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for len(d.open) > 0 {
		err = errors.Join(err, d.close(d.open[0], false))
	}
	if dir, dirErr := d.dir(); forget && dirErr == nil {
		err = errors.Join(err, os.RemoveAll(dir))
	}
	return err
}

// Draft is a map that has unsaved work.
type Draft struct {
	Name     string
	Modified time.Time
	// Stamp tells this much work from any other.
	Stamp string
	// Problem is why it cannot be read, if so.
	Problem string

	path    string
	unsaved bool
}

func describe(path string) (Draft, bool) {
	info, err := os.Stat(path)
	if err != nil {
		return Draft{}, false
	}
	draft := Draft{Name: names.Stem(filepath.Base(path)), Modified: info.ModTime(), path: path}
	draft.Stamp = fmt.Sprintf("%s %d", filepath.Base(path), info.Size())
	r, err := readDraft(path)
	if err != nil {
		draft.Problem = err.Error()
		return draft, true
	}
	defer r.file.Close()
	var first record
	if r.next(&first) != nil {
		draft.Problem = errDamaged.Error()
		return draft, true
	}
	for err == nil {
		err = r.next(nil)
	}
	if !errors.Is(err, io.EOF) {
		draft.Problem = err.Error()
	}
	draft.Name, draft.unsaved = first.Stem.Name(), r.unsaved
	return draft, true
}

// Drafts lists the maps that have unsaved work, the latest first.
func (d *Desk) Drafts() (drafts []Draft, err error) {
	dir, err := d.dir()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, e := range entries {
		if filepath.Ext(e.Name()) != draftExtension {
			continue
		}
		draft, ok := describe(filepath.Join(dir, e.Name()))
		if ok && (draft.unsaved || draft.Problem != "") {
			drafts = append(drafts, draft)
		} else if ok {
			_ = remove(draft) // a studio that was killed left it, or else one still has it open
		}
	}
	slices.SortFunc(drafts, func(a, b Draft) int { return b.Modified.Compare(a.Modified) })
	return drafts, nil
}

// remove deletes a draft that nobody has open, unless it has changed since it was described.
func remove(draft Draft) error {
	lock := flock.New(draft.path + ".lock")
	if locked, err := lock.TryLock(); err != nil || !locked {
		return errors.Join(err, fmt.Errorf("%s is open in another studio; stop that one first", draft.Name))
	}
	defer safefile.Release(lock)
	if now, _ := describe(draft.path); now.Stamp != draft.Stamp {
		return ErrStale
	}
	return os.Remove(draft.path)
}

// Discard throws away the unsaved work that has a [Draft.Stamp].
func (d *Desk) Discard(stamp string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	drafts, err := d.Drafts()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(drafts, func(draft Draft) bool { return draft.Stamp == stamp })
	if i < 0 {
		return ErrStale
	}
	if s := d.find(drafts[i].Name); s != nil {
		return d.close(s, true)
	}
	return remove(drafts[i])
}

// Copy keeps an area of squares for pasting into any map, and returns it.
func (d *Desk) Copy(s *Session, area mapedit.Area) (*mapedit.Clip, error) {
	s.mu.Lock()
	piece, err := s.m.Copy(area)
	s.mu.Unlock()
	if err != nil {
		return nil, err
	}
	d.copied.Store(piece)
	return piece, nil
}

// Copied returns what was last copied, or nil.
func (d *Desk) Copied() *mapedit.Clip { return d.copied.Load() }

// Change is [Session.Change], where a stamp or a fill that names no section takes what was copied.
func (d *Desk) Change(l *mapedit.Library, s *Session, r Request) (*State, error) {
	if c := r.Command; c != nil && c.Stamp != nil {
		c.Stamp.Copied = d.Copied()
	} else if c != nil && c.Fill != nil {
		c.Fill.Copied = d.Copied()
	}
	return s.Change(l, r)
}
