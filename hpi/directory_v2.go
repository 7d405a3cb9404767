package hpi

import (
	"bytes"
	"fmt"

	"github.com/hapi/hapi/internal/codec/sqsh"
)

// directoryV2 is the two unpacked blocks. A folder lists its subfolders, then its files.
type directoryV2 struct {
	block []byte
	names string
}

func (r *Reader) loadV2(head []byte) (directory, error) {
	h := Header{
		Version:         V2,
		DirectoryOffset: le.Uint32(head[8:]), DirectorySize: le.Uint32(head[12:]),
		NamesOffset: le.Uint32(head[16:]), NamesSize: le.Uint32(head[20:]),
		SignatureOffset: le.Uint32(head[28:]),
	}
	r.header = h
	block, err := r.readBlock(int64(h.DirectoryOffset), int64(h.DirectorySize))
	if err != nil {
		return nil, fmt.Errorf("unreadable directory: %w", err)
	}
	if len(block) < dirSizeV2 {
		return nil, damaged("unreadable directory: %d bytes cannot hold the top folder", len(block))
	}
	names, err := r.readBlock(int64(h.NamesOffset), int64(h.NamesSize))
	if err != nil {
		return nil, fmt.Errorf("unreadable directory names: %w", err)
	}
	return &directoryV2{block, string(names)}, nil
}

// readBlock reads bytes that are either raw or one chunk.
func (r *Reader) readBlock(off, size int64) ([]byte, error) {
	if err := r.within("the block", off, size); err != nil {
		return nil, err
	}
	if size > maxDirectorySize {
		return nil, errBigDirectory
	}
	stored := make([]byte, size)
	if err := r.readAt(stored, off); err != nil || !bytes.HasPrefix(stored, []byte(sqsh.Magic)) {
		return stored, err
	}
	h, err := sqsh.ParseHeader(stored, size)
	if h.Size > maxDirectorySize {
		return nil, errBigDirectory
	}
	if err != nil {
		return nil, damaged("%v", err)
	}
	block := make([]byte, h.Size)
	if _, err := sqsh.Decode(block, h, stored[sqsh.HeaderSize:][:h.Packed]); err != nil {
		return nil, damaged("%v", err)
	}
	return block, nil
}

func (d *directoryV2) root() uint32  { return 0 }
func (d *directoryV2) capacity() int { return len(d.block) / dirSizeV2 }

func (d *directoryV2) lists(node uint32) (firstDir, dirs, firstFile, files uint32) {
	b := d.block[node:][:dirSizeV2]
	return le.Uint32(b[4:]), le.Uint32(b[8:]), le.Uint32(b[12:]), le.Uint32(b[16:])
}

func (d *directoryV2) count(node uint32) (int, error) {
	firstDir, dirs, firstFile, files := d.lists(node)
	if !holds(d.block, firstDir, int64(dirs), dirSizeV2) {
		return 0, damaged("its count of %d folders at offset %d is out of range", dirs, firstDir)
	}
	if !holds(d.block, firstFile, int64(files), fileSizeV2) {
		return 0, damaged("its count of %d files at offset %d is out of range", files, firstFile)
	}
	return int(dirs + files), nil
}

func (d *directoryV2) subfolder(node uint32, i int) (uint32, bool) {
	firstDir, dirs, _, _ := d.lists(node)
	return firstDir + uint32(i)*dirSizeV2, uint32(i) < dirs
}

func (d *directoryV2) read(e *Entry, node uint32, i int) (err error) {
	record, isDir := d.subfolder(node, i)
	if e.IsDir = isDir; !isDir {
		_, dirs, firstFile, _ := d.lists(node)
		record = firstFile + (uint32(i)-dirs)*fileSizeV2
		b := d.block[record:][:fileSizeV2]
		e.place = place{offset: le.Uint32(b[4:]), stored: le.Uint32(b[12:]), date: le.Uint32(b[16:]), checksum: le.Uint32(b[20:])}
		e.Size, e.packed = int64(le.Uint32(b[8:])), e.stored != 0
	}
	e.RawName, err = nameAt(d.names, le.Uint32(d.block[record:]))
	return err
}

// encoderV2 builds the two blocks.
type encoderV2 struct{ block, names []byte }

func encodeV2(root *node) (block, names []byte) {
	e := encoderV2{block: make([]byte, dirSizeV2)}
	e.folder(root, 0)
	return e.block, e.names
}

func (e *encoderV2) name(n *node) uint32 {
	at := len(e.names)
	e.names = append(append(e.names, n.raw...), 0)
	return uint32(at)
}

func (e *encoderV2) put(at int, fields ...uint32) {
	for i, field := range fields {
		le.PutUint32(e.block[at+4*i:], field)
	}
}

// reserve makes room for n records, and returns 0 for none, as Cavedog's tool does.
func (e *encoderV2) reserve(n, size int) int {
	if n == 0 {
		return 0
	}
	e.block = append(e.block, make([]byte, n*size)...)
	return len(e.block) - n*size
}

func (e *encoderV2) folder(dir *node, at int) {
	var dirs, files []*node
	for _, child := range dir.children {
		if child.file == nil {
			dirs = append(dirs, child)
		} else {
			files = append(files, child)
		}
	}
	firstDir, firstFile := e.reserve(len(dirs), dirSizeV2), e.reserve(len(files), fileSizeV2)
	e.put(at, e.name(dir), uint32(firstDir), uint32(len(dirs)), uint32(firstFile), uint32(len(files)))
	for i, n := range files {
		data := n.file.holder()
		e.put(firstFile+i*fileSizeV2, e.name(n), data.offset, uint32(data.in.Size), data.stored, n.file.date, data.checksum)
	}
	for i, n := range dirs {
		e.folder(n, firstDir+i*dirSizeV2)
	}
}
