package disk

import (
	"fmt"

	"golang.org/x/sys/unix"
)

func identify(name string) (Identity, error) {
	var s unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, name, 0, unix.STATX_INO|unix.STATX_BTIME, &s)
	// Linux gives a deleted folder's number to the next one that is made.
	return Identity{Volume: unix.Mkdev(s.Dev_major, s.Dev_minor), Folder: fmt.Sprintf("%d %d.%d", s.Ino, s.Btime.Sec, s.Btime.Nsec)}, err
}
