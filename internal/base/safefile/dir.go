package safefile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
)

// Dir writes files in one folder by the thousand. Nothing is locked or synced:
// it is for files that can be made again. It is safe for concurrent use.
type Dir struct {
	raw   *rawDir
	path  string
	stem  string
	count atomic.Int64
}

// OpenDir opens the folder at path in root.
func OpenDir(root *os.Root, path string) (*Dir, error) {
	raw, err := openRawDir(root, path)
	if err != nil {
		return nil, err
	}
	return &Dir{raw: raw, path: filepath.Join(root.Name(), path), stem: names.TempPrefix + rand.Text()[:8]}, nil
}

// Close closes the folder.
func (d *Dir) Close() { d.raw.close() }

// leftover matches the temporary names of a Dir, and none of a [File] or a [Folder].
var leftover = memo.Regexp("^" + regexp.QuoteMeta(names.TempPrefix) + "[A-Z2-7]{8}[0-9]+$")

// Sweep removes the temporary files that a killed [Dir.Put] has left in the folder
// at path in root, and returns the other names there.
func Sweep(root *os.Root, path string) ([]string, error) {
	dir, err := root.Open(path)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	found, err := dir.Readdirnames(-1)
	return slices.DeleteFunc(found, func(name string) bool {
		return strings.HasPrefix(name, names.TempPrefix) && leftover().MatchString(name) && root.Remove(filepath.Join(path, name)) == nil
	}), err
}

var errSwept = errors.New("another program keeps removing it while it is written")

// Put replaces the file called name with what fill writes, wholly or not at all. A zero time means now.
// It calls fill again if another run's [Sweep] takes the file for a leftover,
// which costs less than locking every folder would.
func (d *Dir) Put(name string, modified time.Time, fill func(io.Writer) error) (err error) {
	if err := checkReplaceable(d.onDisk(name)); err != nil {
		return err
	}
	const mostTries = 16
	for range mostTries {
		if err = d.put(name, modified, fill); !errors.Is(err, errSwept) {
			break
		}
	}
	return err
}

func (d *Dir) onDisk(name string) string { return inside(d.path, name) }

func (d *Dir) put(name string, modified time.Time, fill func(io.Writer) error) error {
	temp := d.stem + strconv.FormatInt(d.count.Add(1), 10)
	err := d.Create(temp, modified, fill)
	if err != nil {
		return err
	}
	if err = insist(func() error { return d.raw.rename(temp, name) }, d.onDisk(name)); err != nil {
		d.remove(temp)
	}
	return blameSweep(err)
}

// Create writes a new file straight under its name, and removes it on an error.
// A kill may leave half of it, so this is for a folder in [Drafts].
func (d *Dir) Create(name string, modified time.Time, fill func(io.Writer) error) error {
	w, err := d.raw.create(name)
	if err != nil {
		return err
	}
	err = fill(w)
	if closeErr := w.Close(); err == nil {
		err = closeErr
	}
	if err == nil && !modified.IsZero() {
		err = blameSweep(insist(func() error { return d.raw.setTime(name, modified) }))
	}
	if err != nil {
		d.remove(name)
	}
	return err
}

func (d *Dir) remove(name string) { _ = insist(func() error { return d.raw.remove(name) }) }

func blameSweep(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errSwept
	}
	return disk.Cause(err)
}
