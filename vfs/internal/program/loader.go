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
	list := parseINI(data)
	settings := list.section("Settings")
	loader := &Loader{
		GP3:          uncommented(settings.value("Gp3FileName")),
		Download:     uncommented(settings.value("DownloadPath")),
		SettingsFile: uncommented(settings.value("ConfigFileName")),
	}
	for _, section := range list {
		name := strings.ToLower(section.name)
		place, err := strconv.ParseUint(strings.TrimPrefix(name, "0x"), 16, 32)
		if err != nil {
			continue
		}
		digits := strings.Join(strings.Fields(uncommented(section.value("patch"))), "")
		replacement, err := hex.DecodeString(digits)
		if err != nil {
			return nil, fmt.Errorf("the patch [%s] is not bytes in hexadecimal", name)
		}
		loader.Patches = append(loader.Patches, Patch{Offset: fileOffset(int64(place)), Bytes: replacement})
	}
	return loader, nil
}

func uncommented(value string) string {
	value, _, _ = strings.Cut(value, ";")
	return strings.TrimSpace(value)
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
