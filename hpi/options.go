package hpi

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"time"

	"golang.org/x/text/encoding/charmap"
)

// Level trades time for size, from 1 to 9 as in zlib. Zlib's levels 6 to 9 give
// the same bytes. LZ77 has one quick parser for 1 to 3 and one thorough parser
// for 4 to 9.
type Level int

// The named levels.
const (
	Default Level = 0
	Fast    Level = 1
	// Best searches for the smallest coding, and decodes each result again
	// before writing it.
	Best Level = 10
)

// WriterOptions says what kind of archive to write. Start from [Defaults].
type WriterOptions struct {
	Version Version
	Method  Method
	Level   Level
	// Key seeds version 1's position cipher; 0 is none. 255 is refused, since
	// tools disagree on what it means.
	Key byte
	// Scramble applies the second cipher, to each chunk of file data.
	Scramble bool
	// Trailer ends the archive. See [ValidTrailer].
	Trailer string
	// CodePage encodes names. Nil means Windows-1252.
	CodePage *charmap.Charmap
	// Progress, if set, is called as work proceeds, one call at a time, with
	// the unpacked bytes written so far and in all.
	Progress func(done, total int64)
}

// Defaults returns the options that Cavedog's own archives of a version use.
func Defaults(version Version) WriterOptions {
	if version == V2 {
		return WriterOptions{Version: V2, Method: Zlib, Trailer: Trailer}
	}
	return WriterOptions{Version: version, Method: LZ77, Key: 0xbf, Scramble: true, Trailer: Trailer}
}

func (o *WriterOptions) check() error {
	switch {
	case o.Version != V1 && o.Version != V2:
		return fmt.Errorf("unknown format version %d", o.Version)
	case o.Method > Zlib:
		return fmt.Errorf("unknown %v", o.Method)
	case o.Level < Default || o.Level > Best:
		return fmt.Errorf("unknown level %d", o.Level)
	case o.Key == 0xff:
		return errors.New("key 255 is refused: the game reads it as no cipher, but other tools do not")
	case o.Key != 0 && o.Version == V2:
		return errors.New("version 2 has no key")
	}
	return nil
}

// dater picks version 2's dates. Kingdoms prefers the newest copy of a file,
// so a date of 0 would lose to everything and is never written for a new file.
type dater struct{ fixed, now time.Time }

func newDater() (dater, error) {
	d := dater{now: time.Now()}
	if text := os.Getenv("SOURCE_DATE_EPOCH"); text != "" {
		seconds, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			return d, fmt.Errorf("SOURCE_DATE_EPOCH is %q, not a count of seconds since 1970", text)
		}
		d.fixed = time.Unix(int64(seconds), 0)
	}
	return d, nil
}

func (d dater) date(modified time.Time) uint32 {
	switch {
	case !d.fixed.IsZero():
		modified = d.fixed
	case modified.IsZero():
		modified = d.now
	}
	return uint32(min(max(modified.Unix(), 1), math.MaxUint32))
}
