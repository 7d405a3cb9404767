// Package launch plays a loadout in the real game, and finds what stops it. The install and the player's settings are left as they were.
package launch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/play/savegame"
	"github.com/hapi/hapi/internal/store/config"
)

// Session is the right to run the game, which one process has at a time, since all share the game's settings.
type Session struct {
	// home is among the user's caches. It outlives a kill, so that the next session can clear up.
	home   string
	lock   *flock.Flock
	system *system
	// Saves has the paths of the games that were saved in a scratch folder, and are now kept.
	Saves []string
}

// Begin waits for nobody: it fails if another session runs. With unseen, the game needs no screen.
func Begin(ctx context.Context, unseen bool) (_ *Session, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	s := &Session{home: filepath.Join(cache, "hapi", "play"), Saves: []string{}}
	if err := os.MkdirAll(s.home, 0o700); err != nil {
		return nil, err
	}
	s.lock = flock.New(filepath.Join(s.home, "lock"))
	if locked, err := s.lock.TryLock(); err != nil || !locked {
		return nil, cmp.Or(err, errors.New("hapi is running the game already; end that one first"))
	}
	if err = s.sweep(ctx); err == nil {
		s.system, err = prepareSystem(ctx, s.home, unseen)
	}
	if err != nil {
		return nil, errors.Join(err, s.lock.Close())
	}
	return s, nil
}

// End keeps the saved games, removes the scratch folder and puts the player's settings back.
func (s *Session) End(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx) // Ctrl-C is how many sessions end
	return errors.Join(s.sweep(ctx), s.system.restore(ctx), s.lock.Close())
}

func (s *Session) scratch() string { return filepath.Join(s.home, "game") }

// laidList names the file that holds the sums of the saves which came from the install.
func (s *Session) laidList() string { return filepath.Join(s.home, "saves.txt") }

func (s *Session) savesInScratch() (paths []string) {
	dir := disk.Spelling(filepath.Join(s.scratch(), "savegame"))
	entries, _ := os.ReadDir(dir) // nothing may have been saved
	for _, e := range entries {
		if names.Ext(e.Name()) == savegame.Extension {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}

func (s *Session) noteLaidSaves() error {
	var sums []byte
	for _, path := range s.savesInScratch() {
		data, err := disk.ReadFile(path)
		if err != nil {
			return err
		}
		sums = fmt.Appendln(sums, safefile.Sum(data))
	}
	return os.WriteFile(s.laidList(), sums, 0o600)
}

// sweep removes the scratch folder, once each game that was saved there is safe among the user's settings.
func (s *Session) sweep(ctx context.Context) error {
	laid, err := disk.ReadFile(s.laidList())
	if errors.Is(err, fs.ErrNotExist) {
		return s.removeScratch() // no game has run in it
	}
	if err != nil {
		return err
	}
	for _, path := range s.savesInScratch() {
		data, err := disk.ReadFile(path)
		if err == nil && !bytes.Contains(laid, []byte(safefile.Sum(data))) {
			err = s.keep(ctx, filepath.Base(path), data)
		}
		if err != nil {
			return fmt.Errorf("the saved game %s stays where it is: %w", path, err)
		}
	}
	if err := os.Remove(s.laidList()); err != nil {
		return err
	}
	return s.removeScratch()
}

// removeScratch gives Windows a moment, since a game that was just ended may still hold its files.
func (s *Session) removeScratch() (err error) {
	for range 20 {
		if err = os.RemoveAll(s.scratch()); err == nil {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

func (s *Session) keep(ctx context.Context, name string, data []byte) error {
	settings, err := config.Path()
	if err != nil {
		return err
	}
	// The folder goes by the content, so that no save replaces another of its name.
	target := filepath.Join(filepath.Dir(settings), "saves", safefile.Sum(data)[:8], name)
	s.Saves = append(s.Saves, target)
	return safefile.Write(ctx, target, true, func(f *safefile.File) error {
		_, err := f.Write(data)
		return err
	})
}
