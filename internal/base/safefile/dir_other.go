//go:build !linux

package safefile

import (
	"io"
	"os"
	"time"
)

// rawDir makes files in one folder.
type rawDir struct{ root *os.Root }

func openRawDir(root *os.Root, path string) (*rawDir, error) {
	dir, err := root.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return &rawDir{dir}, nil
}

func (d *rawDir) create(name string) (io.WriteCloser, error) {
	return d.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func (d *rawDir) setTime(name string, t time.Time) error { return d.root.Chtimes(name, t, t) }
func (d *rawDir) rename(from, to string) error           { return d.root.Rename(from, to) }
func (d *rawDir) remove(name string) error               { return d.root.Remove(name) }
func (d *rawDir) close()                                 { _ = d.root.Close() }
