// Package cob reads the tables of compiled unit scripts.
package cob

import (
	"encoding/binary"
	"fmt"

	"github.com/hapi/hapi/internal/asset"
)

// Script describes a compiled script.
type Script struct {
	Version, CodeWords, Statics int
	Scripts, Pieces             []string
	Sounds                      []string // Kingdoms only
}

const (
	kingdomsVersion = 6
	mostNames       = 1 << 16
)

// Parse reads the header and the names.
func Parse(data []byte) (s *Script, err error) {
	d := asset.InMemory(data)
	head, err := d.Range("the COB header", 0, 11, 4)
	if err == nil && head[0] == kingdomsVersion {
		head, err = d.Range("the COB header", 0, 13, 4)
	}
	if err != nil {
		return nil, err
	}
	field := func(i int) uint32 { return binary.LittleEndian.Uint32(head[4*i:]) }
	s = &Script{Version: int(field(0)), CodeWords: int(field(3)), Statics: int(field(4))}
	if s.Scripts, err = table(d, "script", field(7), field(1)); err != nil {
		return nil, err
	}
	if s.Pieces, err = table(d, "piece", field(8), field(2)); err != nil {
		return nil, err
	}
	if s.Version == kingdomsVersion {
		s.Sounds, err = table(d, "sound", field(11), field(12))
	}
	return s, err
}

func table(d asset.Data, of string, at, count uint32) (list []string, err error) {
	offsets, err := d.Range("the table of "+of+" names", at, int64(count), 4)
	if err == nil && count > mostNames {
		err = fmt.Errorf("more than the limit of %d %s names", mostNames, of)
	}
	for ; err == nil && len(offsets) > 0; offsets = offsets[4:] {
		var name string
		name, err = d.String("a name", binary.LittleEndian.Uint32(offsets))
		list = append(list, name)
	}
	return list, err
}
