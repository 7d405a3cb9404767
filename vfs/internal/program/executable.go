// Package program reads what the game's own program files say about the
// engine: the executable, the patch loader and the settings file.
package program

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"

	"github.com/hapi/hapi/internal/base/text"
)

// Names are the names that an executable looks for on disk.
type Names struct {
	GP3, CCX, UFO, HPI string

	Units, Weapons, GameData, GUIs, UnitPics, Download, AI string

	UnitExtension string
	SettingsFile  string
	// Version is the text that the game shows, or empty.
	Version string
	// UnitVersion is the highest Version of a unit that the game loads, or 0 if the code is not the known one.
	UnitVersion float64
	// Library is the file from which the game takes DirectDraw. The community's patches stand in for it.
	Library string
}

// ErrOtherProgram is the error for an executable that is not Total Annihilation 3.1, patched or not.
var ErrOtherProgram = errors.New("not a build of Total Annihilation 3.1")

const (
	// push is the x86 instruction that puts a string's address on the stack.
	push = 0x68
	// dataBase is an address in the data section less its offset in the file.
	dataBase    = 0x401A00
	versionText = 0x1017B4
	libraryName = 0xFE418
	longestName = 260
)

// ReadExecutable reads the names as the game sees them once a loader's patches
// are applied. It follows the code's own pointers, since mods move the strings
// to make room for longer ones.
func ReadExecutable(file io.ReaderAt, patches []Patch) (Names, error) {
	exe := patched{file: file, patches: patches}
	var n Names
	var gp3Format, gp3Part, settingsFormat string
	for site, name := range map[int64]*string{
		0x1C8EC: &gp3Format, 0x1C8E0: &gp3Part,
		0x1C940: &n.CCX, 0x1C97A: &n.UFO, 0x1C9B4: &n.HPI,
		0x29E25: &n.Units, 0x29E17: &n.UnitExtension, 0x29D8B: &n.Weapons, 0x2C701: &n.GameData,
		0x1A12C: &n.GUIs, 0x4B588: &n.UnitPics, 0x2D10E: &n.Download, 0x35AF0: &n.AI,
		0x9E9CE: &settingsFormat,
	} {
		var err error
		if *name, err = exe.pushedAt(site); err != nil {
			return Names{}, err
		}
	}
	n.GP3 = strings.Replace(gp3Format, "%s", gp3Part, 1)
	n.SettingsFile = strings.TrimPrefix(settingsFormat, `%s\`)
	n.Version, _ = exe.stringAt(versionText) // it decides nothing that the names do not
	n.Library, _ = exe.stringAt(libraryName)
	n.UnitVersion = exe.unitVersion()
	return n, nil
}

// unitVersion reads the two instructions that store the game's major and minor version.
func (p patched) unitVersion() float64 {
	const site, length = 0x9DDBD, 13
	code, err := p.read(site, length)
	if err != nil || len(code) < length || string(code[:3]) != "\xC6\x42\x01" || string(code[9:12]) != "\xC6\x40\x02" {
		return 0
	}
	// A unit's Version is compared to one decimal place.
	major, minor := int(code[3]), min(int(code[12]), 9)
	return float64(10*major+minor) / 10
}

// AllowsLoose reports whether a library has the patch that does without the disc. That clears a flag,
// and removes the jump by which the flag would stop archives being mounted. The same flag bars loose definitions.
func AllowsLoose(library io.Reader) (bool, error) {
	const flag, jump, largest = "\x9C\x28\x50\x00", "\xCD\xD4\x41\x00", 16 << 20
	data, err := io.ReadAll(io.LimitReader(library, largest))
	return bytes.Contains(data, []byte(flag)) && bytes.Contains(data, []byte(jump)), err
}

// patched is an executable as it is in memory.
type patched struct {
	file    io.ReaderAt
	patches []Patch
}

// read returns up to length bytes; fewer at the end of the file.
func (p patched) read(offset int64, length int) ([]byte, error) {
	if offset < 0 {
		return nil, ErrOtherProgram
	}
	data := make([]byte, length)
	n, err := p.file.ReadAt(data, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	data = data[:n]
	for _, patch := range p.patches {
		from := max(offset, patch.Offset)
		to := min(offset+int64(n), patch.Offset+int64(len(patch.Bytes)))
		if from < to {
			copy(data[from-offset:to-offset], patch.Bytes[from-patch.Offset:])
		}
	}
	return data, nil
}

func (p patched) pushedAt(site int64) (string, error) {
	code, err := p.read(site, 5)
	if err != nil {
		return "", err
	}
	if len(code) < 5 || code[0] != push {
		return "", ErrOtherProgram
	}
	return p.stringAt(int64(binary.LittleEndian.Uint32(code[1:])) - dataBase)
}

func (p patched) stringAt(offset int64) (string, error) {
	data, err := p.read(offset, longestName)
	if err != nil {
		return "", err
	}
	name, _, ended := bytes.Cut(data, []byte{0})
	if !ended {
		return "", ErrOtherProgram
	}
	return text.Decode(name), nil
}
