package fusefs

import "golang.org/x/sys/unix"

// detach unmounts a folder that is still in use.
func detach(mountpoint string) error { return unix.Unmount(mountpoint, unix.MNT_FORCE) }
