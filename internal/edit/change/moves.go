package change

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
)

// Move is an add-on's way. Paths count from the game's folder and use slashes.
type Move struct {
	// From is empty for a file that is added, and To for one that is taken out again.
	From string `json:"from"`
	To   string `json:"to"`
	// Original is the file outside the install that an added one is a copy of.
	Original string `json:"original,omitempty"`
}

func (m Move) String() string {
	switch {
	case m.From == "":
		return "copy " + m.Original + " into the game's folder"
	case m.To == "":
		return "delete " + m.From + ", a copy of " + m.Original
	}
	return "move " + m.From + " to " + m.To
}

// Brief is [Move.String] without the original's folder.
func (m Move) Brief() string {
	m.Original = filepath.Base(m.Original)
	return m.String()
}

func entryOf(moves []Move) Entry {
	e := Entry{Moves: moves}
	for _, m := range moves {
		c := Change{Path: m.To, Action: Moved, Reason: "from " + m.From}
		if m.From == "" {
			c.Action, c.Reason = Added, "a copy of "+filepath.Base(m.Original)
		}
		e.Changes = append(e.Changes, c)
		if e.Title == "" || m.From == "" {
			e.Title = m.Brief()
		}
	}
	if len(moves) > 1 {
		e.Title += fmt.Sprintf(", and %d more", len(moves)-1)
	}
	return e
}

// Move makes all the moves in the target, a game's folder, or none. On Windows no mount of it may hold an archive open meanwhile.
func (t Target) Move(ctx context.Context, moves []Move) error {
	s, folder, err := t.lockFolder(ctx)
	if err != nil {
		return err
	}
	defer s.store.unlock()
	if err := t.CheckMoves(moves); err != nil {
		return err
	}
	folder.edits = editsOf(ctx, moves)
	return s.commit(ctx, s.newRecord(entryOf(moves), nil))
}

func editsOf(ctx context.Context, moves []Move) (edits []safefile.Edit) {
	for _, m := range moves {
		edit := safefile.Edit{Path: m.To, From: m.From}
		switch {
		case m.To == "":
			edit = safefile.Edit{Path: m.From, Remove: true}
		case m.From == "":
			edit.Fill = func(w io.Writer) error { return copyFile(tree.Until(ctx, w), m.Original) }
		}
		edits = append(edits, edit)
	}
	return edits
}

func copyFile(w io.Writer, name string) error {
	original, err := disk.Open(name)
	if err != nil {
		return fmt.Errorf("cannot copy %s: %s", name, disk.Cause(err).Error())
	}
	defer original.Close()
	_, err = io.Copy(w, original)
	return err
}

// OnDisk returns the path of a file in the target, a folder.
func (t Target) OnDisk(name string) string { return filepath.Join(t.Path, filepath.FromSlash(name)) }

// CheckMoves makes sure that every move has its file, and that none lands on another.
func (t Target) CheckMoves(moves []Move) error {
	vacated, filled := map[string]bool{}, map[string]bool{}
	for _, m := range moves {
		if m.From != "" {
			if _, err := os.Lstat(t.OnDisk(m.From)); err != nil {
				return fmt.Errorf("cannot %s: %w", m, disk.Cause(err))
			}
			vacated[names.Fold(m.From)] = true
		}
		if m.To == "" {
			continue
		}
		_, err := os.Lstat(t.OnDisk(m.To))
		if filled[m.To] || err == nil && !vacated[names.Fold(m.To)] {
			return fmt.Errorf("cannot %s: %s is taken; rename or delete one of the two", m, m.To)
		}
		filled[m.To] = true
	}
	return nil
}

// SpareName returns a path in folder that is free after some moves, for a file called name, such as "mod (replaced 2).ufo".
func (t Target) SpareName(moves []Move, folder, name, why string) string {
	for n := 1; ; n++ {
		label := strings.TrimSuffix(fmt.Sprintf("%s %d", why, n), " 1")
		spare := fmt.Sprintf("%s/%s (%s)%s", folder, names.Stem(name), label, path.Ext(name))
		_, err := os.Lstat(t.OnDisk(spare))
		if err != nil && !slices.ContainsFunc(moves, func(m Move) bool { return names.Equal(m.To, spare) }) {
			return spare
		}
	}
}

// movesBack returns the moves that undo others. Players move add-ons by hand too, so
// one that is gone is passed over; and the last copy of one is never deleted.
func (t Target) movesBack(ctx context.Context, made []Move) (back []Move, notes []string) {
	for _, m := range slices.Backward(made) {
		m.From, m.To = m.To, m.From
		if _, err := os.Lstat(t.OnDisk(m.From)); err != nil {
			notes = append(notes, m.From+" is no longer there, so that move is passed over")
			continue
		}
		if m.To == "" && !sameBytes(ctx, t.OnDisk(m.From), m.Original) {
			notes = append(notes, fmt.Sprintf("%s is kept, since %s no longer holds the same", m.From, m.Original))
			m = Move{From: m.From, To: t.SpareName(back, install.DisabledFolder, m.From, "undone")}
		}
		back = append(back, m)
	}
	return back, notes
}

// sameBytes reports whether a and b are two files with one content.
func sameBytes(ctx context.Context, a, b string) bool {
	var files []tree.File
	for _, name := range []string{a, b} {
		info, err := os.Stat(name)
		if err != nil {
			return false
		}
		files = append(files, tree.FromDisk(filepath.Base(name), name, info))
	}
	same, err := compare.Equal(ctx, files[0], files[1])
	return same && err == nil && !disk.Same(a, b)
}

// movesAreMade goes by the places that were free before the moves.
func movesAreMade(s store, moves []Move) bool {
	vacated := map[string]bool{}
	for _, m := range moves {
		vacated[names.Fold(m.From)] = true
		if _, err := s.lstat(m.To); err == nil && !vacated[names.Fold(m.To)] {
			return true
		}
	}
	return false
}
