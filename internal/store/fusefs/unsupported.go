//go:build !linux && !darwin

package fusefs

import (
	"context"
	"errors"
	"io/fs"
)

// Serve is not available on this system.
func Serve(context.Context, fs.FS, string, func()) error {
	return errors.New("mounting as a real folder needs FUSE, which only Linux and macOS have; use `hapi mount flatten` or `hapi studio`")
}
