package change

import (
	"context"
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
	"github.com/hapi/hapi/internal/store/config"
)

// addOnHistory is version 1 of a game folder's history: one file of moves, the latest last.
type addOnHistory struct {
	Version int `json:"version"`
	Entries []struct {
		Time  time.Time `json:"time"`
		Moves []Move    `json:"moves"`
	} `json:"entries"`
}

// takeInAddOnHistory moves the [addOnHistory] of the folder at path, if it has one, into the journal.
func (j journal) takeInAddOnHistory(ctx context.Context, path string) error {
	dir, err := config.FolderFor("addons", path)
	if err != nil {
		return err
	}
	name := filepath.Join(dir, "history.json")
	if _, err := os.Stat(name); err != nil {
		return nil // there is none
	}
	lock, err := safefile.Begin(ctx, name, true)
	if err != nil {
		return err
	}
	defer lock.Abort()
	old, err := readAddOnHistory(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // another process was quicker
	}
	if err != nil {
		return err
	}
	known, err := j.entries()
	if err != nil {
		return err
	}
	for _, e := range old.Entries {
		// A kill may have stopped an earlier try halfway.
		if slices.ContainsFunc(known, func(k Entry) bool { return k.Time.Equal(e.Time) && slices.Equal(k.Moves, e.Moves) }) {
			continue
		}
		r := &record{Version: recordVersion, Entry: entryOf(e.Moves), Target: path}
		r.Time = e.Time
		if err := j.begin(ctx, nil, r); err != nil {
			return err
		}
		if err := j.end(r); err != nil {
			return err
		}
	}
	return lock.Remove()
}

func readAddOnHistory(name string) (*addOnHistory, error) {
	data, err := disk.ReadFile(name)
	if err != nil {
		return nil, err
	}
	h := new(addOnHistory)
	if err := jsonfile.Unmarshal(data, h, false); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w; delete it to start afresh", name, err)
	}
	if h.Version != 1 {
		return nil, fmt.Errorf("%s has the unknown version %d; delete it to start afresh", name, h.Version)
	}
	return h, nil
}
