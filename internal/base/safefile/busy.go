package safefile

import (
	"errors"
	"io/fs"
	"os"

	"github.com/hapi/hapi/internal/base/disk"
)

var (
	errInUse  = errors.New("another program has it open; close the game, or whatever else is using it, and try again")
	errFolder = errors.New("it is a folder")
	// errReadOnly holds on every system, though only Windows itself refuses to replace such a file.
	errReadOnly = errors.New("it is read-only; make it writable, and try again")
)

func isReadOnly(info fs.FileInfo) bool { return info.Mode()&0o200 == 0 }

// insist repeats op, which changes the files called names, for as long as Windows
// may only be refusing for a moment. Its error then says what is in the way.
func insist(op func() error, names ...string) (err error) {
	disk.Persist(func() bool {
		if err = op(); !isRefusal(err) {
			return false
		}
		for _, name := range names {
			if cause := obstacle(name); cause != nil {
				if err = cause; !errors.Is(cause, errInUse) {
					return false
				}
			}
		}
		return true
	})
	return err
}

// checkReplaceable fails if the file called name could not be replaced now, so that no work is spent on its successor.
func checkReplaceable(name string) error {
	return insist(func() error { return obstacle(name) })
}

// Rename is [os.Rename], with patience for a file that is open for a moment. Its error holds no path.
func Rename(from, to string) error {
	return disk.Cause(insist(func() error { return os.Rename(from, to) }, to, from))
}

// Remove is to [os.Remove] as [Rename] is to [os.Rename].
func Remove(name string) error {
	return disk.Cause(insist(func() error { return os.Remove(name) }, name))
}
