package safefile

import (
	"crypto/rand"
	"io"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/hapi/hapi/internal/base/names"
)

// Dir replaces files in one folder by the thousand. A kill leaves each whole or
// absent, but nothing is locked or synced: it is for files that can be made
// again. It is safe for concurrent use.
type Dir struct {
	raw   *rawDir
	stem  string
	count atomic.Int64
}

// OpenDir opens the folder at path in root.
func OpenDir(root *os.Root, path string) (*Dir, error) {
	raw, err := openRawDir(root, path)
	if err != nil {
		return nil, err
	}
	return &Dir{raw: raw, stem: names.TempPrefix + rand.Text()[:8]}, nil
}

// Close closes the folder.
func (d *Dir) Close() { d.raw.close() }

// Put replaces the file called name with what fill writes. A zero time means now.
func (d *Dir) Put(name string, modified time.Time, fill func(io.Writer) error) error {
	temp := d.stem + strconv.FormatInt(d.count.Add(1), 10)
	w, err := d.raw.create(temp)
	if err != nil {
		return err
	}
	err = fill(w)
	if closeErr := w.Close(); err == nil {
		err = closeErr
	}
	if err == nil && !modified.IsZero() {
		err = d.raw.setTime(temp, modified)
	}
	if err == nil {
		err = d.raw.rename(temp, name)
	}
	if err != nil {
		d.raw.remove(temp)
	}
	return err
}
