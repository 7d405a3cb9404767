package safefile

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"

	"github.com/hapi/hapi/internal/base/disk"
)

// isRefusal reports whether err may come of another program's open handle.
// Renaming over an open file is "access denied", and so is opening one that is being deleted.
func isRefusal(err error) bool {
	return errors.Is(err, errInUse) || disk.IsHeld(err) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

// obstacle returns what keeps the file called name from being replaced, if that can be told.
func obstacle(name string) error {
	info, err := os.Lstat(name)
	switch {
	case err != nil:
		return nil //nolint:nilerr // What is not there is not in the way.
	case info.IsDir():
		return errFolder
	case isReadOnly(info):
		return errReadOnly
	}
	wide, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return err
	}
	// A rename needs the right to delete, which every open handle must have agreed to share.
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	h, err := windows.CreateFile(wide, windows.DELETE, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_OPEN_REPARSE_POINT, 0)
	if disk.IsHeld(err) {
		return errInUse
	}
	if err == nil {
		_ = windows.CloseHandle(h)
	}
	return nil
}
