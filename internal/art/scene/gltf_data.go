package scene

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"
)

// splitGLB returns the text and the buffer of a binary file. Any other is all text.
func splitGLB(data []byte) (text, bin []byte, err error) {
	const headerSize, chunkHead = 12, 8
	if !bytes.HasPrefix(data, []byte(glbMagic)) {
		return data, nil, nil
	}
	if len(data) < headerSize || int64(le.Uint32(data[8:])) > int64(len(data)) {
		return nil, nil, errors.New("the file is cut short")
	}
	if version := le.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("it is glTF %d, and only version 2 is read", version)
	}
	for rest := data[headerSize:]; len(rest) >= chunkHead; {
		size := int64(le.Uint32(rest))
		if size > int64(len(rest)-chunkHead) {
			return nil, nil, errors.New("the file is cut short")
		}
		switch chunk := rest[chunkHead:][:size]; string(rest[4:chunkHead]) {
		case jsonChunk:
			text = chunk
		case binChunk:
			bin = chunk
		}
		rest = rest[chunkHead+size:]
	}
	return text, bin, nil
}

// item returns one entry of a list of the document.
func item[T any](list []T, index int, what string) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("there is no %s %d", what, index)
	}
	return &list[index], nil
}

// load returns what a URI names, and keeps it for the next call. It reads nothing from a network.
func (r *reader) load(uri string, kept *[]byte) (data []byte, err error) {
	if *kept != nil {
		return *kept, nil
	}
	if _, encoded, ok := strings.Cut(uri, ";base64,"); ok && strings.HasPrefix(uri, "data:") {
		*kept, err = base64.StdEncoding.DecodeString(encoded)
		return *kept, err
	}
	if unescaped, err := url.PathUnescape(uri); err == nil {
		uri = unescaped
	}
	*kept, err = r.files.read(uri)
	return *kept, err
}

func (r *reader) view(index int) (data []byte, stride int64, err error) {
	v, err := item(r.doc.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	b, err := item(r.doc.Buffers, v.Buffer, "buffer")
	if err != nil {
		return nil, 0, err
	}
	data = r.bin
	if b.URI != "" {
		data, err = r.load(b.URI, &b.loaded)
		if err != nil {
			return nil, 0, err
		}
	}
	if min(v.ByteOffset, v.ByteLength) < 0 || v.ByteLength > int64(len(data))-v.ByteOffset {
		return nil, 0, fmt.Errorf("buffer view %d lies outside its buffer", index)
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride, nil
}

// column is an accessor whose range has been checked. Its values are read where they lie.
type column struct {
	*accessor
	data         []byte
	stride, size int64
}

var componentSizes = map[int]int64{typeInt8: 1, typeUint8: 1, typeInt16: 2, typeUint16: 2, typeUint32: 4, typeFloat32: 4}

func (r *reader) column(index, components int) (*column, error) {
	const longestStride = 252
	a, err := item(r.doc.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	c := &column{accessor: a, size: componentSizes[a.ComponentType]}
	switch {
	case a.Sparse != nil || a.BufferView == nil:
		return nil, fmt.Errorf("accessor %d is sparse or compressed; export the model without that", index)
	case c.size == 0 || a.Type != accessorTypes[components]:
		return nil, fmt.Errorf("accessor %d has the wrong type", index)
	}
	c.data, c.stride, err = r.view(*a.BufferView)
	if err != nil {
		return nil, err
	}
	element, length := c.size*int64(components), int64(len(c.data))
	c.stride = max(c.stride, element)
	if c.stride > longestStride || a.Count < 1 || a.Count > length || a.ByteOffset < 0 || a.ByteOffset > length-(a.Count-1)*c.stride-element {
		return nil, fmt.Errorf("accessor %d lies outside its buffer view", index)
	}
	return c, nil
}

func (c *column) at(element int64, component int) float64 {
	b := c.data[c.ByteOffset+element*c.stride+int64(component)*c.size:]
	var value, most float64
	switch c.ComponentType {
	case typeFloat32:
		return float64(math.Float32frombits(le.Uint32(b)))
	case typeUint32:
		return float64(le.Uint32(b))
	case typeInt8:
		value, most = float64(int8(b[0])), math.MaxInt8
	case typeUint8:
		value, most = float64(b[0]), math.MaxUint8
	case typeInt16:
		value, most = float64(int16(le.Uint16(b))), math.MaxInt16
	default:
		value, most = float64(le.Uint16(b)), math.MaxUint16
	}
	if c.Normalized {
		return max(value/most, -1)
	}
	return value
}
