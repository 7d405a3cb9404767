package cob

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/hapi/hapi/internal/codec/asset"
)

// Decode reads a COB file. The result shares no memory with data. It refuses a
// table of more than 65,536 names, and a name of more than 255 bytes.
func Decode(data []byte) (*Script, error) {
	d := decoder{data: data}
	head, err := d.header()
	if err != nil {
		return nil, err
	}
	s := &Script{Version: head[atVersion], Statics: head[atStaticCount], Reserved: head[atReserved]}
	if s.Code, err = d.words("the code", head[atCode], head[atCodeLength]); err != nil {
		return nil, err
	}
	if s.Functions, err = d.functions(head); err != nil {
		return nil, err
	}
	if s.Pieces, err = d.names("piece", head[atPieceNames], head[atPieceCount]); err != nil {
		return nil, err
	}
	if s.Version == VersionKingdoms {
		if s.Sounds, err = d.names("sound", head[atSoundNames], head[atSoundCount]); err != nil {
			return nil, err
		}
		s.PointsAtSounds = len(s.Sounds) > 0 && head[atRest] == head[atSoundNames]
	}
	if d.end < len(data) {
		s.Trailer = bytes.Clone(data[d.end:])
	}
	return s, nil
}

type decoder struct {
	data []byte
	end  int // of the furthest part that has been read
}

func (d *decoder) header() ([]uint32, error) {
	version, err := d.words("the COB header", 0, 1)
	if err != nil {
		return nil, err
	}
	return d.words("the COB header", 0, uint32(headerWords(version[0])))
}

func (d *decoder) words(what string, offset, count uint32) ([]uint32, error) {
	raw, err := asset.InMemory(d.data).Range(what, offset, int64(count), wordSize)
	if err != nil || count == 0 {
		return nil, err
	}
	d.end = max(d.end, int(offset)+len(raw))
	words := make([]uint32, count)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(raw[i*wordSize:])
	}
	return words, nil
}

func (d *decoder) functions(head []uint32) ([]Function, error) {
	list, err := d.names("script", head[atFunctionNames], head[atFunctionCount])
	if err != nil || len(list) == 0 {
		return nil, err
	}
	entries, err := d.words("the table of entry points", head[atEntries], head[atFunctionCount])
	if err != nil {
		return nil, err
	}
	functions := make([]Function, len(list))
	for i, name := range list {
		functions[i] = Function{Name: name, Entry: entries[i]}
	}
	return functions, nil
}

func (d *decoder) names(kind string, table, count uint32) ([]string, error) {
	offsets, err := d.words("the table of "+kind+" names", table, count)
	if err != nil || count == 0 {
		return nil, err
	}
	if count > mostNames {
		return nil, fmt.Errorf("more than the limit of %d %s names", mostNames, kind)
	}
	list := make([]string, count)
	for i, offset := range offsets {
		if err := asset.InMemory(d.data).Check("a name", offset, 1, 1); err != nil {
			return nil, err
		}
		raw := d.data[offset:]
		length := bytes.IndexByte(raw[:min(len(raw), longestName+1)], 0)
		if length < 0 && len(raw) <= longestName {
			return nil, fmt.Errorf("the file is cut short in the name of %s %d", kind, i)
		}
		if length < 0 {
			return nil, fmt.Errorf("the name of %s %d is longer than the limit of %d bytes", kind, i, longestName)
		}
		d.end = max(d.end, int(offset)+length+1)
		list[i] = asset.Name(raw[:length])
	}
	return list, nil
}
