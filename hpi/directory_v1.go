package hpi

// directoryV1 is the file from byte 0 to the directory's end, deciphered.
type directoryV1 struct {
	block []byte
	text  string // the same bytes, for names to share
	top   uint32
}

func (r *Reader) loadV1(head []byte) (directory, error) {
	r.header = Header{Version: V1, DirectorySize: le.Uint32(head[8:]), Key: le.Uint32(head[12:]), DirectoryOffset: le.Uint32(head[16:])}
	r.cipher = cipherFor(r.header.Key)
	end := int64(r.header.DirectorySize)
	if err := r.within("unreadable directory: it", 0, end); err != nil {
		return nil, err
	}
	switch {
	case end > maxDirectorySize:
		return nil, errBigDirectory
	case int64(r.header.DirectoryOffset)+nodeSizeV1 > end || r.header.DirectoryOffset < headerSizeV1:
		return nil, damaged("unreadable directory: the top folder's offset %d is out of range", r.header.DirectoryOffset)
	}
	block := make([]byte, end)
	if err := r.readAt(block[headerSizeV1:], headerSizeV1); err != nil {
		return nil, err
	}
	return &directoryV1{block, string(block), r.header.DirectoryOffset}, nil
}

func (d *directoryV1) root() uint32  { return d.top }
func (d *directoryV1) capacity() int { return len(d.block) / entrySizeV1 }

func (d *directoryV1) count(node uint32) (int, error) {
	if node < headerSizeV1 || !holds(d.block, node, 1, nodeSizeV1) {
		return 0, damaged("its offset %d is out of range", node)
	}
	// The game's loop counts in a signed number, so a negative count is an empty folder.
	n, first := max(0, int32(le.Uint32(d.block[node:]))), le.Uint32(d.block[node+4:])
	if !holds(d.block, first, int64(n), entrySizeV1) {
		return 0, damaged("its count of %d entries at offset %d is out of range", n, first)
	}
	return int(n), nil
}

func (d *directoryV1) entry(node uint32, i int) (name, record uint32, isDir bool) {
	b := d.block[int(le.Uint32(d.block[node+4:]))+i*entrySizeV1:][:entrySizeV1]
	return le.Uint32(b), le.Uint32(b[4:]), b[8]&1 != 0
}

func (d *directoryV1) subfolder(node uint32, i int) (uint32, bool) {
	_, record, isDir := d.entry(node, i)
	return record, isDir
}

func (d *directoryV1) read(e *Entry, node uint32, i int) (err error) {
	name, record, isDir := d.entry(node, i)
	e.IsDir = isDir
	if e.RawName, err = nameAt(d.text, name); err != nil || isDir {
		return err
	}
	if record < headerSizeV1 || !holds(d.block, record, 1, fileSizeV1) {
		return damaged("the record of %q at offset %d is out of range", e.RawName, record)
	}
	b := d.block[record:]
	e.offset, e.Size, e.packed = le.Uint32(b), int64(le.Uint32(b[4:])), b[8] != 0
	return nil
}

// encodeV1 lays out the header and directory in Cavedog's order: a node, its
// entry array, then each entry's name followed by its record or its subtree.
func encodeV1(root *node, key byte) []byte {
	b := appendNodeV1(make([]byte, headerSizeV1), root)
	copy(b, magic)
	for i, field := range []int{int(V1) << 16, len(b), int(key), headerSizeV1} {
		le.PutUint32(b[4+4*i:], uint32(field))
	}
	cipherFor(uint32(key)).apply(b[headerSizeV1:], headerSizeV1)
	return b
}

func appendNodeV1(b []byte, dir *node) []byte {
	b = le.AppendUint32(b, uint32(len(dir.children)))
	b = le.AppendUint32(b, uint32(len(b)+4))
	entry := len(b)
	b = append(b, make([]byte, len(dir.children)*entrySizeV1)...)
	for _, child := range dir.children {
		le.PutUint32(b[entry:], uint32(len(b)))
		b = append(append(b, child.raw...), 0)
		le.PutUint32(b[entry+4:], uint32(len(b)))
		if child.file == nil {
			b[entry+8] = 1
			b = appendNodeV1(b, child)
		} else {
			data := child.file.holder()
			b = append(le.AppendUint32(le.AppendUint32(b, data.offset), uint32(data.in.Size)), byte(data.method))
		}
		entry += entrySizeV1
	}
	return b
}
