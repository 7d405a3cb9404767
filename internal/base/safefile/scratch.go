package safefile

import "os"

// Scratch returns a temporary file that is gone once done has been called.
func Scratch() (f *os.File, done func(), err error) {
	if f, err = os.CreateTemp("", "hapi-"); err != nil {
		return nil, nil, err
	}
	_ = os.Remove(f.Name()) // where this works, not even a kill leaves it behind
	return f, func() { _, _ = f.Close(), os.Remove(f.Name()) }, nil
}
