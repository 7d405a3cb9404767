package disk

import (
	"os"
	"syscall"
	"time"
)

// The pauses come to two seconds, which outlasts a virus scanner's or the indexer's look at a new file.
const (
	mostPauses   = 25
	longestPause = 100 * time.Millisecond
)

// Persist calls try, and again after a pause for as long as it reports that another program is in the way, up to a limit.
func Persist(try func() (hindered bool)) {
	for pauses := 0; try() && pauses < mostPauses; pauses++ {
		time.Sleep(min(time.Millisecond<<pauses, longestPause))
	}
}

// Open is [os.Open], with patience: Windows refuses a reader during the moment in which another program replaces the file.
func Open(name string) (*os.File, error) { return open(name, os.O_RDONLY) }

// OpenRegular is [Open] for what a scan has found to be a file, and so no pipe. On Unix it takes four system calls fewer.
func OpenRegular(name string) (*os.File, error) { return open(name, os.O_RDONLY|syscall.O_NONBLOCK) }

func open(name string, flags int) (f *os.File, err error) {
	Persist(func() bool {
		f, err = os.OpenFile(name, flags, 0)
		return IsHeld(err)
	})
	return f, err
}

// ReadFile is to [os.ReadFile] as [Open] is to [os.Open].
func ReadFile(name string) (data []byte, err error) {
	Persist(func() bool {
		data, err = os.ReadFile(name) //nolint:forbidigo // This is its one use.
		return IsHeld(err)
	})
	return data, err
}
