package desk

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/maps/mapedit"
)

// A draft is a line that gives the version, and then frames. Each frame is the
// length of a record, its CRC-32, a byte that is 1 if the map then has unsaved
// work, and the record as a gob. Frames are only ever appended, so a kill can
// cost no more than the one that was not yet answered for.
const (
	draftMagic   = "hapi map draft "
	draftVersion = "1\n"
	frameHead    = 9
)

// record is one frame's content. The first has only Stem.
type record struct {
	Stem mapedit.Stem
	// Map is the map as it was opened, without its tiles. Revision is the one that it then had.
	Map      *mapedit.Map
	Revision int64
	// Tiles and Features are added to the map's.
	Tiles    []byte
	Features []string

	Edit       *edit
	Undo, Redo bool
	// Saved says that the files now hold the map.
	Saved *origin
}

// edit is a command that was carried out.
type edit struct {
	Title  string
	Stroke uint32
	Tab    string
	Patch  *mapedit.Patch
}

// journal appends to a draft.
type journal struct {
	file *os.File
	size int64
	// tiles and features count those of the map that are stored.
	tiles, features int
}

func writeFrame(w io.Writer, r record, unsaved bool) error {
	b := bytes.NewBuffer(make([]byte, frameHead, frameHead+len(r.Tiles)+4096))
	if err := gob.NewEncoder(b).Encode(r); err != nil {
		return err
	}
	frame := b.Bytes()
	if unsaved {
		frame[frameHead-1] = 1
	}
	binary.LittleEndian.PutUint32(frame, uint32(len(frame)-frameHead))
	binary.LittleEndian.PutUint32(frame[4:], crc32.ChecksumIEEE(frame[frameHead-1:]))
	_, err := w.Write(frame)
	return err
}

func writeTiles(w io.Writer, tiles []*mapedit.Tile, unsaved bool) error {
	const tilesPerFrame = 1024
	var pixels []byte
	for some := range slices.Chunk(tiles, tilesPerFrame) {
		pixels = pixels[:0]
		for _, tile := range some {
			pixels = append(pixels, tile[:]...)
		}
		if err := writeFrame(w, record{Tiles: pixels}, unsaved); err != nil {
			return err
		}
	}
	return nil
}

// writeDraft starts the draft of a session that has no history yet.
func writeDraft(ctx context.Context, path string, s *Session) error {
	return safefile.Write(ctx, path, true, func(f *safefile.File) error {
		if _, err := io.WriteString(f, draftMagic+draftVersion); err != nil {
			return err
		}
		if err := writeFrame(f, record{Stem: s.stem}, s.unsaved()); err != nil {
			return err
		}
		// The tiles come first, so that a draft which has its map has all of them.
		if err := writeTiles(f, s.m.Tiles, s.unsaved()); err != nil {
			return err
		}
		bare := *s.m
		bare.Tiles = nil
		r := record{Map: &bare, Revision: s.revision}
		if !s.unsaved() {
			r.Saved = &s.origin
		}
		return writeFrame(f, r, s.unsaved())
	})
}

// openJournal goes on from the first size bytes of a draft, or from its end if size is negative.
func openJournal(path string, size int64, m *mapedit.Map) (*journal, error) {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	j := &journal{file: f, size: size, tiles: len(m.Tiles), features: len(m.Features)}
	if size < 0 {
		j.size, err = f.Seek(0, io.SeekEnd)
	} else {
		err = f.Truncate(size)
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return j, nil
}

// append stores a record, with the tiles and features that the map has gained since the last.
func (j *journal) append(m *mapedit.Map, r record, wasUnsaved, unsaved bool) error {
	var b bytes.Buffer
	if err := writeTiles(&b, m.Tiles[j.tiles:], wasUnsaved); err != nil {
		return err
	}
	r.Features = m.Features[j.features:]
	if err := writeFrame(&b, r, unsaved); err != nil {
		return err
	}
	if _, err := j.file.WriteAt(b.Bytes(), j.size); err != nil {
		return errors.Join(fmt.Errorf("the change was not made, since it cannot be stored in %s: %w", j.file.Name(), disk.Cause(err)), j.file.Truncate(j.size))
	}
	j.size, j.tiles, j.features = j.size+int64(b.Len()), len(m.Tiles), len(m.Features)
	return nil
}

var errDamaged = errors.New("it is damaged")

// draftReader walks a draft's frames.
type draftReader struct {
	file *os.File
	// at is where the next frame starts, and unsaved the flag of the last.
	at, size int64
	unsaved  bool
}

func readDraft(path string) (*draftReader, error) {
	f, err := disk.Open(path)
	if err != nil {
		return nil, err
	}
	r := &draftReader{file: f, at: int64(len(draftMagic + draftVersion))}
	line, _ := bufio.NewReader(io.LimitReader(f, 64)).ReadString('\n') // a short line is told below
	r.size, err = f.Seek(0, io.SeekEnd)
	switch {
	case err != nil:
	case len(line) <= len(draftMagic) || line[:len(draftMagic)] != draftMagic:
		err = errDamaged
	case line != draftMagic+draftVersion:
		err = errors.New("it was written by a later version of hapi")
	default:
		return r, nil
	}
	return nil, errors.Join(err, f.Close())
}

// next reads a frame into r, or passes over it if r is nil. A frame that is cut short counts as the end, [io.EOF].
func (d *draftReader) next(r *record) error {
	var head [frameHead]byte
	if _, err := d.file.ReadAt(head[:], d.at); err != nil {
		return err
	}
	end := d.at + frameHead + int64(binary.LittleEndian.Uint32(head[:]))
	if end > d.size {
		return io.EOF
	}
	if r != nil {
		body := make([]byte, end-d.at-frameHead+1)
		if _, err := d.file.ReadAt(body, d.at+frameHead-1); err != nil {
			return err
		}
		if crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(head[4:]) || gob.NewDecoder(bytes.NewReader(body[1:])).Decode(r) != nil {
			return errDamaged
		}
	}
	d.at, d.unsaved = end, head[frameHead-1] == 1
	return nil
}

// restore rebuilds a session, its history included.
func restore(path string) (*Session, error) {
	d, err := readDraft(path)
	if err != nil {
		return nil, err
	}
	defer d.file.Close()
	s := &Session{savedAt: never}
	var tiles []*mapedit.Tile
	for {
		var r record
		err := d.next(&r)
		if err != nil && s.m == nil {
			return nil, errDamaged
		}
		if errors.Is(err, errDamaged) {
			s.notes = append(s.notes, "the stored draft is damaged, so the latest changes to this map are lost")
		} else if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if err != nil {
			break
		}
		for pixels := range slices.Chunk(r.Tiles, len(mapedit.Tile{})) {
			tiles = append(tiles, (*mapedit.Tile)(pixels))
		}
		if err := s.replay(r, tiles); err != nil {
			return nil, err
		}
	}
	s.changedAll()
	s.journal, err = openJournal(path, d.at, s.m)
	return s, err
}

func (s *Session) replay(r record, tiles []*mapedit.Tile) error {
	if r.Stem != "" {
		s.stem = r.Stem
	}
	if r.Map != nil {
		s.m, s.revision = r.Map, r.Revision
		s.changedAll()
	}
	if s.m == nil {
		return nil
	}
	s.m.Tiles, s.m.Features = tiles, append(s.m.Features, r.Features...)
	if r.Edit != nil {
		if err := s.m.Redo(r.Edit.Patch); err != nil {
			return err
		}
	}
	return s.advance(r)
}
