package safefile

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// rawDir makes files in one folder. It calls the kernel directly, as
// os.OpenFile spends five more calls a file on finding that it cannot be polled.
// Every name is a single element and none is followed, so nothing escapes.
type rawDir struct {
	file *os.File
	fd   int
}

func openRawDir(root *os.Root, path string) (*rawDir, error) {
	f, err := root.Open(path)
	if err != nil {
		return nil, err
	}
	return &rawDir{f, int(f.Fd())}, nil
}

func retry(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

func (d *rawDir) create(name string) (io.WriteCloser, error) {
	var fd int
	err := retry(func() (err error) {
		fd, err = unix.Openat(d.fd, name, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o666)
		return err
	})
	return descriptor(fd), err
}

func (d *rawDir) setTime(name string, t time.Time) error {
	ts, err := unix.TimeToTimespec(t)
	if err != nil {
		return err
	}
	return retry(func() error { return unix.UtimesNanoAt(d.fd, name, []unix.Timespec{ts, ts}, unix.AT_SYMLINK_NOFOLLOW) })
}

func (d *rawDir) rename(from, to string) error {
	return retry(func() error { return unix.Renameat(d.fd, from, d.fd, to) })
}

func (d *rawDir) remove(name string) error { return unix.Unlinkat(d.fd, name, 0) }
func (d *rawDir) close()                   { _ = d.file.Close() }

type descriptor int

func (fd descriptor) Write(p []byte) (done int, err error) {
	for done < len(p) && err == nil {
		err = retry(func() error {
			n, err := unix.Write(int(fd), p[done:])
			done += max(n, 0)
			return err
		})
	}
	return done, err
}

func (fd descriptor) Close() error { return unix.Close(int(fd)) }
