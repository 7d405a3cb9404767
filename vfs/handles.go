package vfs

import (
	"container/list"
	"errors"
	"io/fs"
	"os"
	"sync"

	"github.com/hapi/hapi/internal/base/disk"
)

// maxIdle is how many archives stay open unused. An install can hold thousands,
// and macOS allows a process 256 open files.
const maxIdle = 32

// handles closes the archives that have gone unused the longest.
type handles struct {
	mu   sync.Mutex
	idle list.List // of *handle, oldest first
}

// handle reads an archive, opening it as needed.
type handle struct {
	pool *handles
	node *disk.Node

	file  *os.File
	users int
	place *list.Element
}

var errReplaced = errors.New("the file has changed since it was mounted")

func (h *handle) ReadAt(p []byte, off int64) (int, error) {
	f, err := h.acquire()
	if err != nil {
		return 0, err
	}
	defer h.release()
	return f.ReadAt(p, off)
}

func (h *handle) open() (*os.File, error) {
	f, err := disk.Open(h.node.Path)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err == nil && (info.Size() != h.node.Size || !info.ModTime().Equal(h.node.Modified)) {
		err = &fs.PathError{Op: "read", Path: h.node.Path, Err: errReplaced}
	}
	if err != nil {
		_ = f.Close()
		return nil, err
	}
	return f, nil
}

func (h *handle) acquire() (*os.File, error) {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	if h.file == nil {
		h.pool.mu.Unlock() // others need not wait for the disk
		f, err := h.open()
		h.pool.mu.Lock()
		switch {
		case err != nil:
			return nil, err
		case h.file == nil:
			h.file = f
		default:
			_ = f.Close()
		}
	}
	h.users++
	if h.place != nil {
		h.pool.idle.Remove(h.place)
		h.place = nil
	}
	return h.file, nil
}

func (h *handle) release() {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	if h.users--; h.users == 0 {
		h.place = h.pool.idle.PushBack(h)
		_ = h.pool.trim(maxIdle) // the files were only read
	}
}

func (p *handles) trim(keep int) (err error) {
	for p.idle.Len() > keep {
		h := p.idle.Remove(p.idle.Front()).(*handle)
		err = errors.Join(err, h.file.Close())
		h.file, h.place = nil, nil
	}
	return err
}

func (p *handles) closeIdle() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.trim(0)
}
