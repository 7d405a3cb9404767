package engine

import (
	"bytes"
	"encoding/binary"

	"github.com/hapi/hapi/internal/base/text"
)

// memory is the game's address space. What cannot be read is zero, as it is before the game sets it up.
type memory struct {
	space interface {
		read(address uint32, into []byte) error
		write(address uint32, data []byte) error
	}
}

// block is a copy of some of the game's memory.
type block []byte

func (m memory) block(address uint32, size int) block {
	b := make(block, size)
	if size > 0 && m.space.read(address, b) != nil {
		clear(b)
	}
	return b
}

func (m memory) u32(address uint32) uint32 { return m.block(address, 4).u32(0) }

// name reads one of the game's 32-byte names.
func (m memory) name(address uint32) string { return m.block(address, 32).text(0, 32) }

func (m memory) setU32(address, value uint32) bool {
	return m.space.write(address, binary.LittleEndian.AppendUint32(nil, value)) == nil
}

func (m memory) setU16(address uint32, value uint16) {
	_ = m.space.write(address, binary.LittleEndian.AppendUint16(nil, value)) // the game shows whether it took effect
}

func (b block) u16(at int) uint16 { return binary.LittleEndian.Uint16(b[at:]) }

func (b block) u32(at int) uint32 { return binary.LittleEndian.Uint32(b[at:]) }

func (b block) text(at, size int) string {
	s, _, _ := bytes.Cut(b[at:at+size], []byte{0})
	return text.Decode(s)
}
