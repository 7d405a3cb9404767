package hpi

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/wordwise"
)

// Header holds the fields at the start of an archive.
type Header struct {
	Version Version
	// Key is the seed of version 1's position cipher. Only its low byte counts,
	// and both 0 and 255 mean no cipher.
	Key uint32
	// DirectoryOffset locates the root folder in version 1, and the directory
	// block in version 2.
	DirectoryOffset uint32
	// DirectorySize is as stored. In version 1 it counts from the start of the file.
	DirectorySize uint32
	// NamesOffset and NamesSize locate version 2's block of names.
	NamesOffset, NamesSize uint32
	// SignatureOffset locates Cavedog's signature in version 2; 0 means none.
	SignatureOffset uint32
}

// Reader reads an archive. It is safe for concurrent use, and so are its entries.
type Reader struct {
	src      io.ReaderAt
	closer   io.Closer
	size     int64
	name     string
	header   Header
	cipher   cipher
	codePage names.CodePage
	salvage  bool
	damage   []error
	doubtful sync.Map // the entries that were read with a wrong Adler-32, as keys
	root     Entry
	trailer  atomic.Pointer[string] // once it is known to be sound
}

// An Option changes how an archive is read.
type Option func(*Reader)

// WithName sets what errors call the archive.
func WithName(name string) Option { return func(r *Reader) { r.name = name } }

// WithCodePage sets the code page of stored names. Nil means Windows-1252, the default.
func WithCodePage(page *charmap.Charmap) Option {
	return func(r *Reader) { r.codePage.Map = page }
}

// WithSalvage leaves unreadable directory records out, and reports them through
// [Reader.Damage], where the archive would otherwise fail to open.
func WithSalvage() Option { return func(r *Reader) { r.salvage = true } }

// OpenReader opens the archive file called name, of either version.
func OpenReader(name string, options ...Option) (*Reader, error) {
	// Opening a named pipe would wait for a writer, so look first.
	if info, err := os.Stat(name); err == nil && !disk.IsFile(info) {
		return nil, &Error{Archive: name, Err: damaged("not an archive but a folder or a device")}
	}
	f, err := disk.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	r, err := NewReader(f, info.Size(), append([]Option{WithName(name)}, options...)...)
	if err != nil {
		_ = f.Close()
		return nil, err
	}
	r.closer = f
	return r, nil
}

// NewReader reads the directory of the archive in src, which is size bytes long.
// It reads no file data.
func NewReader(src io.ReaderAt, size int64, options ...Option) (*Reader, error) {
	r := &Reader{src: src, size: size}
	for _, option := range options {
		option(r)
	}
	if err := r.load(); err != nil {
		return nil, &Error{Archive: r.name, Err: err}
	}
	return r, nil
}

func (r *Reader) load() error {
	head := make([]byte, max(0, min(r.size, headerSizeV2)))
	if err := r.readAt(head, 0); err != nil {
		return err
	}
	version, err := identify(head)
	if err != nil {
		return err
	}
	if r.size > maxArchiveSize {
		return errTooLarge
	}
	var records directory
	if version == V1 {
		records, err = r.loadV1(head)
	} else {
		records, err = r.loadV2(head)
	}
	if err != nil {
		return err
	}
	return r.buildTree(records)
}

// identify tells the version from the first bytes, or what else the file is.
func identify(head []byte) (Version, error) {
	for _, other := range [...]struct{ mark, what string }{
		{"HAPIBANK", "a saved game (HAPIBANK), not an archive of files"},
		{"BANK", "a saved game (BANK), not an archive of files"},
		{"PK", "a ZIP file, not a HAPI archive; unzip it and use what is inside"},
		{"Rar!", "a RAR file, not a HAPI archive; unpack it and use what is inside"},
		{"7z\xbc\xaf", "a 7-Zip file, not a HAPI archive; unpack it and use what is inside"},
		{"MZ", "a Windows program, not a HAPI archive"},
		{"<", "a web page, not a HAPI archive; download the file again"},
	} {
		if bytes.HasPrefix(head, []byte(other.mark)) {
			return 0, damaged("%s", other.what)
		}
	}
	switch {
	case len(head) == 0:
		return 0, damaged("the file is empty")
	case !bytes.HasPrefix(head, []byte(magic)):
		return 0, damaged("not a HAPI archive: it starts with %q", head[:min(len(head), 4)])
	case len(head) >= headerSizeV1 && le.Uint32(head[4:]) == uint32(V1)<<16:
		return V1, nil
	case len(head) < headerSizeV2:
		return 0, damaged("the file is cut off inside its header")
	case le.Uint32(head[4:]) == uint32(V2)<<16:
		return V2, nil
	}
	return 0, damaged("unknown format version %#08x", le.Uint32(head[4:]))
}

// within checks that n bytes at off lie in the file.
func (r *Reader) within(what string, off, n int64) error {
	if off+n > r.size {
		return damaged("%s ends at byte %d, but the file has only %d: it is cut off, or an offset is out of range", what, off+n, r.size)
	}
	return nil
}

// readAt fills p and removes the position cipher.
func (r *Reader) readAt(p []byte, off int64) error {
	if n, err := r.src.ReadAt(p, off); n < len(p) {
		if errors.Is(err, io.EOF) {
			return damaged("the file is cut off at byte %d", off+int64(n))
		}
		return err
	}
	r.cipher.apply(p, off)
	return nil
}

func (c cipher) apply(p []byte, off int64) {
	if c != 0 {
		wordwise.Position(p, off, byte(c))
	}
}

// Close closes the file that [OpenReader] opened.
func (r *Reader) Close() error {
	if r.closer == nil {
		return nil
	}
	return r.closer.Close()
}

// Name returns what errors call the archive.
func (r *Reader) Name() string { return r.name }

// Size returns the length of the archive in bytes.
func (r *Reader) Size() int64 { return r.size }

// Version returns the archive's format version.
func (r *Reader) Version() Version { return r.header.Version }

// Header returns the archive's header.
func (r *Reader) Header() Header { return r.header }

// Root returns the top folder.
func (r *Reader) Root() *Entry { return &r.root }

// Damage returns what [WithSalvage] left out, up to a hundred faults.
func (r *Reader) Damage() []error { return r.damage }

// Walk calls fn for every entry below the root, in stored order, each folder
// before its contents. Returning [fs.SkipDir] for a folder skips its contents;
// [fs.SkipAll] ends the walk without an error.
func (r *Reader) Walk(fn func(*Entry) error) error {
	if err := walk(&r.root, fn); !errors.Is(err, fs.SkipAll) {
		return err
	}
	return nil
}

func walk(dir *Entry, fn func(*Entry) error) error {
	for e := range dir.Children() {
		err := fn(e)
		if err == nil && e.IsDir {
			err = walk(e, fn)
		}
		if err != nil && !errors.Is(err, fs.SkipDir) {
			return err
		}
	}
	return nil
}
