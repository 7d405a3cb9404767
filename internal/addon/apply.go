package addon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/safefile"
)

// Apply makes all the moves or none. Other processes wait their turn. On
// Windows no mount of the install may hold an archive open meanwhile.
func (p *Plan) Apply(ctx context.Context) error {
	if len(p.Moves) == 0 && p.undoes == nil {
		return nil
	}
	var done []Move
	err := updateHistory(ctx, p.dir, func(h *history) error {
		if err := h.record(p); err != nil {
			return err
		}
		if err := p.checkPlaces(); err != nil {
			return err
		}
		for _, m := range p.Moves {
			if err := p.make(ctx, m); err != nil {
				return fmt.Errorf("cannot %s: %w", m, err)
			}
			done = append(done, m)
		}
		return nil
	})
	if err != nil {
		return errors.Join(err, p.takeBack(context.WithoutCancel(ctx), done))
	}
	p.Applied = true
	return nil
}

func (m Move) reversed() Move { return Move{From: m.To, To: m.From, Original: m.Original} }

func (p *Plan) takeBack(ctx context.Context, done []Move) error {
	for _, m := range slices.Backward(done) {
		if err := p.make(ctx, m.reversed()); err != nil {
			return fmt.Errorf("and then could not %s: %w", m.reversed(), err)
		}
	}
	return nil
}

func (p *Plan) make(ctx context.Context, m Move) error {
	from, to := p.onDisk(m.From), p.onDisk(m.To)
	switch {
	case m.From == "":
		return copyFile(ctx, m.Original, to)
	case m.To == "":
		return safefile.Remove(from)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return disk.Cause(err)
	}
	if err := safefile.Rename(from, to); err != nil {
		return err
	}
	if folder := filepath.Dir(from); folder != p.dir && isEmptyFolder(folder) {
		_ = os.Remove(folder) // it does no harm if it stays
	}
	return nil
}

func isEmptyFolder(name string) bool {
	info, err := os.Lstat(name)
	if err != nil || !info.IsDir() {
		return false
	}
	entries, err := os.ReadDir(name)
	return err == nil && len(entries) == 0
}

func copyFile(ctx context.Context, from, to string) error {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	return safefile.Write(ctx, to, false, func(f *safefile.File) error {
		_, err := io.Copy(f, original)
		return err
	})
}
