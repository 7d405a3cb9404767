//go:build !linux

package extract

import (
	"io"
	"os"
	"time"
)

// outputDir makes files in one folder.
type outputDir struct{ root *os.Root }

func openOutputDir(root *os.Root, path string) (*outputDir, error) {
	dir, err := root.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return &outputDir{dir}, nil
}

func (d *outputDir) create(name string) (io.WriteCloser, error) {
	return d.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func (d *outputDir) setTime(name string, t time.Time) error { return d.root.Chtimes(name, t, t) }
func (d *outputDir) rename(from, to string) error           { return d.root.Rename(from, to) }
func (d *outputDir) remove(name string)                     { _ = d.root.Remove(name) }
func (d *outputDir) close()                                 { _ = d.root.Close() }
