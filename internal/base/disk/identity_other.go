//go:build !linux && !windows

package disk

import (
	"fmt"
	"syscall"
)

func identify(name string) (Identity, error) {
	var s syscall.Stat_t
	err := syscall.Stat(name, &s)
	return Identity{Volume: uint64(s.Dev), Folder: fmt.Sprint(s.Ino)}, err
}
