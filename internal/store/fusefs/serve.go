//go:build linux || darwin

package fusefs

import (
	"context"
	"errors"
	"fmt"
	"io"
	iofs "io/fs"
	"os"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fs"
	"github.com/hanwen/go-fuse/v2/fuse"

	"github.com/hapi/hapi/internal/base/names"
)

// Serve mounts fsys at mountpoint, calls ready, and unmounts when ctx ends.
// The files of fsys must implement [io.ReaderAt].
func Serve(ctx context.Context, fsys iofs.FS, mountpoint string, ready func()) error {
	if info, err := os.Stat(mountpoint); err != nil || !info.IsDir() {
		return fmt.Errorf("the mount point %s must be a folder that exists", mountpoint)
	}
	cached := time.Hour // nothing changes while mounted
	server, err := fs.Mount(mountpoint, &node{fsys: fsys, path: "."}, &fs.Options{
		MountOptions: fuse.MountOptions{FsName: "hapi", Name: "hapi", DirectMount: true, Options: []string{"ro"}},
		EntryTimeout: &cached, AttrTimeout: &cached, NegativeTimeout: &cached,
		UID: uint32(os.Getuid()), GID: uint32(os.Getgid()),
	})
	if err != nil {
		return fmt.Errorf("cannot mount at %s: %w; is FUSE (on macOS, macFUSE) installed?", mountpoint, err)
	}
	ready()
	unmounted := make(chan struct{})
	go func() {
		server.Wait()
		close(unmounted)
	}()
	select {
	case <-unmounted:
		return nil
	case <-ctx.Done():
	}
	if server.Unmount() == nil {
		return nil
	}
	// A shell sitting in the folder keeps it busy; left mounted, it would be a dead folder.
	return detach(mountpoint)
}

type node struct {
	fs.Inode
	fsys iofs.FS
	path string
}

func errno(err error) syscall.Errno {
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return 0
	case errors.Is(err, iofs.ErrNotExist) || errors.Is(err, iofs.ErrInvalid):
		return syscall.ENOENT
	}
	return syscall.EIO
}

func kind(isDir bool) uint32 {
	if isDir {
		return fuse.S_IFDIR
	}
	return fuse.S_IFREG
}

func (n *node) describe(attr *fuse.Attr) syscall.Errno {
	info, err := iofs.Stat(n.fsys, n.path)
	if err != nil {
		return errno(err)
	}
	attr.Mode, attr.Size, attr.Nlink = kind(info.IsDir())|uint32(info.Mode().Perm()), uint64(info.Size()), 1
	if t := info.ModTime(); !t.IsZero() {
		attr.SetTimes(&t, &t, &t)
	}
	return 0
}

func (n *node) Getattr(_ context.Context, _ fs.FileHandle, out *fuse.AttrOut) syscall.Errno {
	return n.describe(&out.Attr)
}

func (n *node) Lookup(ctx context.Context, name string, out *fuse.EntryOut) (*fs.Inode, syscall.Errno) {
	child := &node{fsys: n.fsys, path: names.Join(n.path, name)}
	if status := child.describe(&out.Attr); status != 0 {
		return nil, status
	}
	if known := n.GetChild(name); known != nil {
		return known, 0
	}
	return n.NewInode(ctx, child, fs.StableAttr{Mode: out.Mode & syscall.S_IFMT}), 0
}

func (n *node) Readdir(context.Context) (fs.DirStream, syscall.Errno) {
	entries, err := iofs.ReadDir(n.fsys, n.path)
	list := make([]fuse.DirEntry, len(entries))
	for i, e := range entries {
		list[i] = fuse.DirEntry{Name: e.Name(), Mode: kind(e.IsDir())}
	}
	return fs.NewListDirStream(list), errno(err)
}

func (n *node) Open(_ context.Context, flags uint32) (fs.FileHandle, uint32, syscall.Errno) {
	if flags&syscall.O_ACCMODE != syscall.O_RDONLY {
		return nil, 0, syscall.EROFS
	}
	f, err := n.fsys.Open(n.path)
	if err != nil {
		return nil, 0, errno(err)
	}
	return handle{f}, fuse.FOPEN_KEEP_CACHE, 0
}

type handle struct{ file iofs.File }

func (h handle) Read(_ context.Context, dest []byte, off int64) (fuse.ReadResult, syscall.Errno) {
	n, err := h.file.(io.ReaderAt).ReadAt(dest, off)
	return fuse.ReadResultData(dest[:n]), errno(err)
}

func (h handle) Release(context.Context) syscall.Errno { return errno(h.file.Close()) }
