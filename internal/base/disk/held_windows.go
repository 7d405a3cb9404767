package disk

import (
	"errors"

	"golang.org/x/sys/windows"
)

// IsHeld reports whether err says that another program has the file open, and does not share it.
func IsHeld(err error) bool { return errors.Is(err, windows.ERROR_SHARING_VIOLATION) }
