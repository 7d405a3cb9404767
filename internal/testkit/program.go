package testkit

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"strings"
)

// Executable makes a stand-in for TotalA.exe: zeros, but for the instructions
// that name archives and folders, and their strings. renamed holds pairs of a
// stock string and its replacement. The nth string lies at 0x101F00 + 0x20 n.
func Executable(renamed ...string) string {
	exe := make([]byte, 0x108000)
	for n, s := range []struct {
		site  int
		stock string
	}{
		{0x29E25, "units"}, {0x29D8B, "weapons"}, {0x2C701, "gamedata"}, {0x1A12C, "guis"}, {0x4B588, "unitpics"},
		{0x2D10E, "download"}, {0x35AF0, "ai"}, {0x29E17, "FBI"}, {0x1C8EC, "rev%s.GP3"}, {0x1C8E0, "31"},
		{0x1C940, "*.CCX"}, {0x1C97A, "*.UFO"}, {0x1C9B4, "*.HPI"}, {0x9E9CE, `%s\totala.ini`},
	} {
		offset := 0x101F00 + 0x20*n
		exe[s.site] = 0x68
		binary.LittleEndian.PutUint32(exe[s.site+1:], uint32(offset+0x401A00))
		copy(exe[offset:], replaceWhole(s.stock, renamed))
	}
	copy(exe[0x1017B4:], replaceWhole("v3.1", renamed))
	copy(exe[0xFE418:], replaceWhole("DDRAW.dll", renamed))
	return string(exe)
}

// WithVersion gives an [Executable] the code that states its version.
func WithVersion(exe string, major, minor byte) string {
	code := []byte{0xC6, 0x42, 0x01, major, 0, 0, 0, 0, 0, 0xC6, 0x40, 0x02, minor}
	return exe[:0x9DDBD] + string(code) + exe[0x9DDBD+len(code):]
}

// NoDiscLibrary holds the two addresses by which the community's library is known to allow loose definitions.
const NoDiscLibrary = "MZ \xCD\xD4\x41\x00 \x9C\x28\x50\x00"

func replaceWhole(stock string, pairs []string) string {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i] == stock {
			return pairs[i+1]
		}
	}
	return stock
}

// PatchLoader makes a Windows library whose RCDATA resource 1000 holds these lines.
func PatchLoader(lines ...string) string {
	const address, fileOffset, isDirectory = 0x1000, 0x200, 1 << 31
	list := strings.Join(lines, "\r\n")
	resources := []uint32{
		0, 0, 0, 1 << 16, 10, isDirectory | 24,
		0, 0, 0, 1 << 16, 1000, isDirectory | 48,
		0, 0, 0, 1 << 16, 1033, 72,
		address + 88, uint32(len(list)), 0, 0,
	}
	size := uint32(4*len(resources) + len(list))
	var b bytes.Buffer
	b.WriteString("MZ" + strings.Repeat("\x00", 58) + "\x40\x00\x00\x00PE\x00\x00")
	Check(binary.Write(&b, binary.LittleEndian, pe.FileHeader{Machine: pe.IMAGE_FILE_MACHINE_I386, NumberOfSections: 1}))
	Check(binary.Write(&b, binary.LittleEndian, pe.SectionHeader32{
		Name: [8]byte{'.', 'r', 's', 'r', 'c'}, VirtualSize: size, VirtualAddress: address, SizeOfRawData: size, PointerToRawData: fileOffset,
	}))
	b.Write(make([]byte, fileOffset-b.Len()))
	Check(binary.Write(&b, binary.LittleEndian, resources))
	return b.String() + list
}
