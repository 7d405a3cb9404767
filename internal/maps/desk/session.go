package desk

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/maps/mapedit"
)

// ErrStale matches the refusal of a request that was made for another revision than the map's.
var ErrStale = fmt.Errorf("the map has changed in another tab, so this was not done and %w", change.ErrConflict)

// Session is an open map with its history. It is safe for concurrent use.
//
// Each change gives a new revision, and names the one that it builds on.
type Session struct {
	stem mapedit.Stem
	lock *flock.Flock

	mu       sync.Mutex
	m        *mapedit.Map
	journal  *journal // nil once it is closed
	revision int64
	origin   origin
	// checkedFor is the last library in which the files were seen to be the origin.
	checkedFor *mapedit.Library
	// done and undone are stacks. savedAt is the [Session.position] that the files hold.
	done, undone []*step
	savedAt      int64
	// notes are for the next page that opens the map.
	notes []string

	// changed has for each block the revisions that last changed it, and wholeAt is the last that changed them all.
	changed []blockRevisions
	wholeAt int64

	painter    *mapedit.Painter
	paintedFor *mapedit.Library
}

type blockRevisions struct{ any, picture int64 }

// origin identifies the files that a map was read from. It is zero for a new map.
type origin struct{ TNT, OTA, Briefing string }

// step is what one undo takes back.
type step struct {
	title    string
	tab      string
	stroke   uint32
	patches  []*mapedit.Patch
	revision int64
}

// never is the savedAt of a new map.
const never = -1

// position identifies how much of the history is done.
func (s *Session) position() int64 { return top(s.done) }

func top(steps []*step) int64 {
	if len(steps) == 0 {
		return 0
	}
	return steps[len(steps)-1].revision
}

func (s *Session) unsaved() bool { return s.position() != s.savedAt }

// Name returns the map's.
func (s *Session) Name() string { return s.stem.Name() }

func (s *Session) changedAll() {
	size := s.m.BlockBounds().Size()
	s.changed, s.wholeAt = make([]blockRevisions, size.X*size.Y), s.revision
}

func (s *Session) noteChanged(p *mapedit.Patch) {
	if len(p.Grids) > 0 {
		s.changedAll()
	}
	width := s.m.BlockBounds().Dx()
	for _, b := range p.Blocks {
		// Where a feature is drawn also depends on the heights to its south and east.
		for z := max(0, b.Block.Y-1); z <= b.Block.Y; z++ {
			for x := max(0, b.Block.X-1); x <= b.Block.X; x++ {
				s.changed[z*width+x].any = s.revision
			}
		}
		if b.Picture {
			s.changed[b.Block.Y*width+b.Block.X].picture = s.revision
		}
	}
	for _, block := range p.Redrawn {
		if block.In(s.m.BlockBounds()) {
			s.changed[block.Y*width+block.X] = blockRevisions{any: s.revision, picture: s.revision}
		}
	}
}

// doubts returns those of the changes that are done, back to the last that gave the cells other places.
func (s *Session) doubts() (list []mapedit.Doubt) {
	for _, step := range slices.Backward(s.done) {
		for _, p := range slices.Backward(step.patches) {
			list = append(list, p.Doubts...)
			if len(p.Grids) > 0 {
				return list
			}
		}
	}
	return list
}

// advance brings the history up to a record. An edit's patch must be in the map already.
func (s *Session) advance(r record) error {
	if r.Saved != nil {
		s.origin, s.savedAt = *r.Saved, s.position()
	}
	if r.Edit == nil && !r.Undo && !r.Redo {
		return nil
	}
	s.revision++
	switch {
	case r.Edit != nil:
		if r.Edit.Stroke == 0 || len(s.done) == 0 || s.done[len(s.done)-1].stroke != r.Edit.Stroke || !s.unsaved() {
			s.done = append(s.done, &step{title: r.Edit.Title, tab: r.Edit.Tab, stroke: r.Edit.Stroke})
		}
		last := s.done[len(s.done)-1]
		last.patches, last.revision, s.undone = append(last.patches, r.Edit.Patch), s.revision, nil
		s.noteChanged(r.Edit.Patch)
	case r.Undo && len(s.done) > 0:
		for _, p := range slices.Backward(shift(&s.done, &s.undone).patches) {
			if err := s.m.Undo(p); err != nil {
				return err
			}
			s.noteChanged(p)
		}
	case r.Redo && len(s.undone) > 0:
		for _, p := range shift(&s.undone, &s.done).patches {
			if err := s.m.Redo(p); err != nil {
				return err
			}
			s.noteChanged(p)
		}
	}
	return nil
}

// shift moves the top of one stack to another, and returns it.
func shift(from, to *[]*step) *step {
	last := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, last)
	return last
}

// Request is a change that a page asks for: a command, an undo or a redo.
type Request struct {
	// Revision is the one that the page shows.
	Revision int64            `json:"revision"`
	Command  *mapedit.Command `json:"command"`
	// Stroke, unless 0, joins a command to the one before it if that had the same, so that one undo takes back both.
	Stroke uint32 `json:"stroke"`
	// Tab tells the pages apart, so that each can ask before it takes back another's change.
	Tab  string `json:"tab"`
	Undo bool   `json:"undo"`
	Redo bool   `json:"redo"`
}

func (s *Session) current(revision int64) error {
	if s.journal == nil || revision != s.revision {
		return ErrStale
	}
	return nil
}

// Change carries out a request, stores it, and returns what has changed.
func (s *Session) Change(l *mapedit.Library, r Request) (*State, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.current(r.Revision); err != nil {
		return nil, err
	}
	var notes []string
	var err error
	switch {
	case r.Command != nil:
		notes, err = s.do(l, r)
	case r.Undo && len(s.done) > 0:
		err = s.store(record{Undo: true}, top(s.done[:len(s.done)-1]) != s.savedAt)
	case r.Redo && len(s.undone) > 0:
		err = s.store(record{Redo: true}, top(s.undone) != s.savedAt)
	}
	if err != nil {
		return nil, err
	}
	return s.state(l, r.Revision, notes), nil
}

func (s *Session) do(l *mapedit.Library, r Request) ([]string, error) {
	outcome, err := l.Do(s.m, *r.Command)
	if err != nil || outcome.Patch.Empty() {
		return outcome.Notes, err
	}
	if err := s.store(record{Edit: &edit{Title: outcome.Title, Stroke: r.Stroke, Tab: r.Tab, Patch: outcome.Patch}}, true); err != nil {
		return nil, errors.Join(err, s.m.Undo(outcome.Patch))
	}
	return outcome.Notes, nil
}

// store writes a record, and only then acts on it.
func (s *Session) store(r record, unsaved bool) error {
	if err := s.journal.append(s.m, r, s.unsaved(), unsaved); err != nil {
		return err
	}
	return s.advance(r)
}

// Snapshot returns a copy of the map as it is now, and its revision.
func (s *Session) Snapshot() (*mapedit.Map, int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.m.Snapshot(), s.revision
}

// Revision returns the number that [Session.Snapshot] would, without the copy.
func (s *Session) Revision() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.revision
}

// Obstacle is [mapedit.Library.Obstacle] for the map as it is now.
func (s *Session) Obstacle(l *mapedit.Library, feature string, cell mapedit.Point) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return l.Obstacle(s.m, feature, cell)
}

// Paint draws the part of an area of squares that lies in the map, at a level of [mapedit.Painter].
func (s *Session) Paint(l *mapedit.Library, area mapedit.Area, level int) (*image.RGBA, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	const longest = 2048
	squares := area.Rect().Intersect(s.m.SquareBounds())
	if level < 0 || level > mapedit.MaxLevel || max(squares.Dx(), squares.Dy())<<(mapedit.MaxLevel-level) > longest {
		return nil, fmt.Errorf("a picture has a level from 0 to %d, and at most %d pixels a side", mapedit.MaxLevel, longest)
	}
	return s.painterFor(l).Paint(s.m, squares, level), nil
}

func (s *Session) painterFor(l *mapedit.Library) *mapedit.Painter {
	if s.paintedFor != l {
		s.painter, s.paintedFor = l.Painter(s.m), l
	}
	return s.painter
}
