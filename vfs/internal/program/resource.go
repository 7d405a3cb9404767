package program

import (
	"debug/pe"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// MaxText is the most bytes of settings or patches that are read.
const MaxText = 1 << 20

var errResources = errors.New("its resources are damaged")

// rawResource returns the RCDATA resource of a library with that number, or nil if there is none.
func rawResource(file io.ReaderAt, number uint32) ([]byte, error) {
	library, err := pe.NewFile(file)
	if err != nil {
		return nil, fmt.Errorf("not a Windows library: %w", err)
	}
	section := library.Section(".rsrc")
	if section == nil {
		return nil, nil
	}
	// The tree has three levels: kind, number and language.
	const rcData, anyLanguage = 10, 0
	var offset uint32
	for _, id := range []uint32{rcData, number, anyLanguage} {
		var found bool
		offset, found, err = resourceChild(section, offset, id)
		if err != nil || !found {
			return nil, err
		}
	}
	var leaf struct{ Address, Size uint32 }
	if readStruct(section, int64(offset), &leaf) != nil {
		return nil, errResources
	}
	if leaf.Size > MaxText {
		return nil, errors.New("its list of patches is over the limit of 1 MiB")
	}
	data := make([]byte, leaf.Size)
	if readStruct(section, int64(leaf.Address-section.VirtualAddress), &data) != nil {
		return nil, errResources
	}
	return data, nil
}

// resourceChild finds the entry with that id, or the first for 0, in the directory at offset.
func resourceChild(section io.ReaderAt, offset, id uint32) (child uint32, found bool, err error) {
	var directory struct {
		_               [12]byte
		Named, Numbered uint16
	}
	if readStruct(section, int64(offset), &directory) != nil {
		return 0, false, errResources
	}
	entries := make([]struct{ ID, Offset uint32 }, int(directory.Named)+int(directory.Numbered))
	if readStruct(section, int64(offset)+int64(binary.Size(directory)), &entries) != nil {
		return 0, false, errResources
	}
	const isDirectory = 1 << 31
	for _, entry := range entries {
		if entry.ID == id || id == 0 {
			return entry.Offset &^ isDirectory, true, nil
		}
	}
	return 0, false, nil
}

func readStruct[T any](r io.ReaderAt, offset int64, into *T) error {
	return binary.Read(io.NewSectionReader(r, offset, MaxText), binary.LittleEndian, into)
}
