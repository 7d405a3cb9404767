package safefile

import (
	"os"

	"golang.org/x/sys/unix"
)

// startFlush has the disk begin on n bytes at off, so that the final sync has
// little left to wait for and Ctrl-C is not stuck behind it.
func startFlush(f *os.File, off int64, n int) {
	const worthIt = 64 << 10
	if n >= worthIt {
		_ = unix.SyncFileRange(int(f.Fd()), off, int64(n), unix.SYNC_FILE_RANGE_WRITE)
	}
}
