package fusefs

import (
	"os/exec"

	"golang.org/x/sys/unix"
)

// detach unmounts a folder that is still in use. Only root may do so directly.
func detach(mountpoint string) error {
	err := unix.Unmount(mountpoint, unix.MNT_DETACH)
	for _, helper := range []string{"fusermount3", "fusermount"} {
		if err != nil {
			err = exec.Command(helper, "-uz", "--", mountpoint).Run()
		}
	}
	return err
}
