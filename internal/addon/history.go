package addon

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/config"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/internal/tree/compare"
)

const (
	// historyVersion rises, with a migration, whenever the file's meaning changes.
	historyVersion = 1
	historyLength  = 100
)

// history is the moves made in one install, the latest last. It is kept among the user's settings.
type history struct {
	Version int     `json:"version"`
	Entries []entry `json:"entries"`
}

type entry struct {
	Time  time.Time `json:"time"`
	Moves []Move    `json:"moves"`
}

func historyPath(dir string) (string, error) {
	folder, err := config.FolderFor("addons", dir)
	return filepath.Join(folder, "history.json"), err
}

func loadHistory(dir string) (*history, error) {
	path, err := historyPath(dir)
	if err != nil {
		return nil, err
	}
	h := &history{Version: historyVersion}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return h, nil
	}
	if err != nil {
		return nil, err
	}
	err = jsonfile.Unmarshal(data, h, false)
	if h.Version > historyVersion {
		return nil, fmt.Errorf("%s has version %d, from a newer hapi; upgrade to read it", path, h.Version)
	}
	if err == nil && slices.ContainsFunc(h.Entries, entry.leavesTheInstall) {
		err = errors.New("it names a place outside the install")
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w; delete it to start afresh", path, err)
	}
	return h, nil
}

func (e entry) leavesTheInstall() bool {
	return slices.ContainsFunc(e.Moves, func(m Move) bool {
		return m.From != "" && !filepath.IsLocal(m.From) || !filepath.IsLocal(m.To)
	})
}

// updateHistory holds the install's lock while change runs.
func updateHistory(ctx context.Context, dir string, change func(*history) error) error {
	path, err := historyPath(dir)
	if err != nil {
		return err
	}
	return safefile.Write(ctx, path, true, func(f *safefile.File) error {
		h, err := loadHistory(dir)
		if err != nil {
			return err
		}
		if err := change(h); err != nil {
			return err
		}
		return json.NewEncoder(f).Encode(h)
	})
}

func (h *history) record(p *Plan) error {
	last := len(h.Entries) - 1
	switch {
	case p.undoes == nil:
		h.Entries = append(h.Entries[max(0, len(h.Entries)+1-historyLength):], entry{Time: time.Now().UTC(), Moves: p.Moves})
	case last >= 0 && h.Entries[last].Time.Equal(p.undoes.Time):
		h.Entries = h.Entries[:last]
	default:
		return errors.New("the add-ons have been changed meanwhile; look again")
	}
	return nil
}

// Latest returns the moves that [Undo] would take back in the game's folder, or nil.
func Latest(dir string) ([]Move, error) {
	resolved, err := disk.Resolve(dir)
	if err != nil {
		return nil, err
	}
	h, err := loadHistory(resolved)
	if err != nil || len(h.Entries) == 0 {
		return nil, err
	}
	return h.Entries[len(h.Entries)-1].Moves, nil
}

func (p *Plan) undo(ctx context.Context) error {
	h, err := loadHistory(p.dir)
	if err != nil {
		return err
	}
	if len(h.Entries) == 0 {
		return errors.New("there is nothing to undo: no add-on has been turned on, off or added here")
	}
	p.undoes = &h.Entries[len(h.Entries)-1]
	for _, made := range slices.Backward(p.undoes.Moves) {
		m := made.reversed()
		if _, err := os.Lstat(p.onDisk(m.From)); err != nil {
			p.notef("%s is no longer there, so that move is passed over", m.From)
			continue
		}
		if m.To == "" && !sameBytes(ctx, p.onDisk(m.From), m.Original) {
			p.notef("%s is kept, since %s no longer holds the same", m.From, m.Original)
			m = Move{From: m.From, To: p.spareName(install.DisabledFolder, m.From, "undone")}
		}
		p.Moves = append(p.Moves, m)
	}
	return nil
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
