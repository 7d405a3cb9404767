package safefile

import (
	"os"

	"github.com/hapi/hapi/internal/base/names"
)

// Scratch returns a temporary file that is gone once done has been called.
func Scratch() (f *os.File, done func(), err error) {
	if f, err = os.CreateTemp("", "hapi-"); err != nil {
		return nil, nil, err
	}
	_ = os.Remove(f.Name()) // where this works, not even a kill leaves it behind
	return f, func() { _, _ = f.Close(), os.Remove(f.Name()) }, nil
}

// CanWriteIn reports whether files can be made in dir.
func CanWriteIn(dir string) bool {
	f, err := os.CreateTemp(dir, names.TempPrefix)
	if err != nil {
		return false
	}
	_, _ = f.Close(), os.Remove(f.Name())
	return true
}
