package program

import (
	"encoding/hex"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// LoaderFile is the library that the game loads by name, and that the patch loader stands in for.
const LoaderFile = "dplayx.dll"

// Loader is what the patch loader changes while the game starts. A name that it leaves alone is empty.
type Loader struct {
	GP3, Download, SettingsFile string
	Patches                     []Patch
}

// Patch overwrites bytes of the executable.
type Patch struct {
	Offset int64 // in the file
	Bytes  []byte
}

// ReadLoader reads the patches that the loader carries. The result is nil for
// a library that has none, such as DirectPlay's own.
func ReadLoader(file io.ReaderAt) (*Loader, error) {
	const patchList = 1000
	data, err := rawResource(file, patchList)
	if err != nil || data == nil {
		return nil, err
	}
	list, err := parseINI(data)
	if err != nil {
		return nil, err
	}
	settings := list.Section("settings")
	loader := &Loader{
		GP3:          settings.Key("gp3filename").Value(),
		Download:     settings.Key("downloadpath").Value(),
		SettingsFile: settings.Key("configfilename").Value(),
	}
	for _, section := range list.Sections() {
		place, err := strconv.ParseUint(strings.TrimPrefix(section.Name(), "0x"), 16, 32)
		if err != nil {
			continue
		}
		digits := strings.Join(strings.Fields(section.Key("patch").Value()), "")
		replacement, err := hex.DecodeString(digits)
		if err != nil {
			return nil, fmt.Errorf("the patch [%s] is not bytes in hexadecimal", section.Name())
		}
		loader.Patches = append(loader.Patches, Patch{Offset: fileOffset(int64(place)), Bytes: replacement})
	}
	return loader, nil
}

// fileOffset takes a place, which may be an address, to the executable's file.
// Each section of 3.1 lies at its own distance from its address.
func fileOffset(place int64) int64 {
	const code, constants, data = 0x401000, 0x4FC000, 0x501000
	switch {
	case place >= data:
		return place - dataBase
	case place >= constants:
		return place - 0x401200
	case place >= code:
		return place - 0x400C00
	}
	return place
}
