package hpi

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
)

// Version is a version of the archive format.
type Version int

// The versions.
const (
	V1 Version = 1 // Total Annihilation
	V2 Version = 2 // TA: Kingdoms
)

// Method is how a file's bytes are stored.
type Method uint8

// The methods.
const (
	Store Method = iota
	LZ77
	Zlib
)

// String returns "none", "lz77" or "zlib".
func (m Method) String() string {
	switch m {
	case Store:
		return "none"
	case LZ77:
		return "lz77"
	case Zlib:
		return "zlib"
	}
	return fmt.Sprintf("method %d", uint8(m))
}

// Limits on what is read and written. Passing one gives [ErrLimit].
const (
	maxArchiveSize   = 1<<32 - 1
	maxEntries       = 1_000_000
	maxDepth         = 64
	maxPathLength    = 1024
	maxDirectorySize = 256 << 20
	maxPathText      = 128 << 20 // all full paths together
)

// pathSize measures a path with a slash at its end: as it is stored, and by the room that it may take in a listing.
type pathSize struct{ stored, text int32 }

// extend returns the size of the path of an entry in this folder, and adds it to the archive's total.
func (s pathSize) extend(rawName string, total *int) (pathSize, error) {
	if int(s.stored)+len(rawName) > maxPathLength {
		return s, errLongPath
	}
	s.stored += int32(len(rawName)) + 1
	s.text += int32(len(rawName)) + 1
	for i := range len(rawName) {
		// Such a byte grows when it is decoded or escaped.
		if rawName[i] < ' ' || rawName[i] > '~' {
			s.text += 3
		}
	}
	if *total += int(s.text); *total > maxPathText {
		return s, errMuchPathText
	}
	return s, nil
}

// Sizes in the formats, in bytes.
const (
	headerSizeV1 = 20
	nodeSizeV1   = 8
	entrySizeV1  = 9
	fileSizeV1   = 9
	chunkSize    = 1 << 16
	headerSizeV2 = 32
	dirSizeV2    = 20
	fileSizeV2   = 24
)

const magic = "HAPI"

var le = binary.LittleEndian

// cipher is the position cipher of a version 1 archive. The zero value is none.
type cipher byte

// cipherFor reads the header's key, of which the game uses the low byte only.
func cipherFor(key uint32) cipher {
	if byte(key) == 0xff {
		return 0
	}
	return cipher(bits.RotateLeft8(byte(key), 2))
}

var (
	// ErrFormat matches errors about bytes that are damaged or are no archive.
	ErrFormat = errors.New("not a valid archive")
	// ErrLimit matches errors about input past a limit: 4 GiB an archive,
	// 1,000,000 entries, 64 levels of folders, 1,024 bytes a path, and 256 MiB
	// a directory.
	ErrLimit = errors.New("past a limit")
)

// Error says which archive and entry a fault belongs to.
type Error struct {
	Archive string // empty if the archive has no name
	Entry   string // empty if the fault is the whole archive's
	Err     error
}

// Error returns "archive: entry: cause", without the parts that are empty.
func (e *Error) Error() string {
	text := e.Err.Error()
	for _, place := range []string{e.Entry, e.Archive} {
		if place != "" {
			text = place + ": " + text
		}
	}
	return text
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// fault matches a sentinel without repeating the sentinel's words.
type fault struct {
	kind error
	text string
}

func (f *fault) Error() string { return f.text }
func (f *fault) Unwrap() error { return f.kind }

func damaged(format string, args ...any) error {
	return &fault{ErrFormat, fmt.Sprintf(format, args...)}
}

var (
	errTooLarge     = &fault{ErrLimit, "larger than the format's limit of 4 GiB"}
	errTooMany      = &fault{ErrLimit, "more than the limit of 1,000,000 entries"}
	errTooDeep      = &fault{ErrLimit, "folders nest deeper than the limit of 64 levels"}
	errLongPath     = &fault{ErrLimit, "a path is longer than the limit of 1,024 bytes"}
	errMuchPathText = &fault{ErrLimit, "the paths together are longer than the limit of 128 MiB"}
	errBigDirectory = &fault{ErrLimit, "the directory is larger than the limit of 256 MiB"}
)
