package program

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hapi/hapi/internal/testkit"
)

func TestExecutable(t *testing.T) {
	t.Parallel()
	exe := testkit.Executable("rev%s.GP3", "may%s.GP3", "31", "hem", "units", "unitsM", `%s\totala.ini`, `%s\Settings.ini`, "v3.1", "10.9.0")
	want := Names{
		GP3: "mayhem.GP3", CCX: "*.CCX", UFO: "*.UFO", HPI: "*.HPI",
		Units: "unitsM", Weapons: "weapons", GameData: "gamedata", GUIs: "guis", UnitPics: "unitpics", Download: "download", AI: "ai",
		UnitExtension: "FBI", SettingsFile: "Settings.ini", Version: "10.9.0", Library: "DDRAW.dll",
	}
	if got := testkit.Must(ReadExecutable(strings.NewReader(exe), nil)); got != want {
		t.Errorf("got %+v", got)
	}
	for name, other := range map[string]string{
		"empty":         "",
		"cut short":     exe[:0x101F02],
		"other code":    exe[:0x35AF0] + "\x90" + exe[0x35AF1:],
		"a low address": exe[:0x35AF1] + "\x01\x00\x00\x00" + exe[0x35AF5:],
	} {
		if _, err := ReadExecutable(strings.NewReader(other), nil); !errors.Is(err, ErrOtherProgram) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

var patchList = []string{
	"; a comment", "[Settings]", "Gp3FileName=ProTA.gp3", "DownloadPath = downloadP ; menus", "ConfigFileName=ProTA.ini",
	"[00101F26]", "patch=50", // a file offset in the string "weapons"
	"[00503947]", "Patch=50 00", // an address in "gamedata"
	"[0041AD2D]", "patch=20395000", // an address in the code: guis now points at the weapons' string
}

func TestLoaderPatchesTheExecutable(t *testing.T) {
	t.Parallel()
	loader := testkit.Must(ReadLoader(strings.NewReader(testkit.PatchLoader(patchList...))))
	if loader.GP3 != "ProTA.gp3" || loader.Download != "downloadP" || loader.SettingsFile != "ProTA.ini" {
		t.Errorf("got %+v", loader)
	}
	n := testkit.Must(ReadExecutable(strings.NewReader(testkit.Executable()), loader.Patches))
	if n.Weapons != "weaponP" || n.GameData != "gamedatP" || n.GUIs != "weaponP" || n.Units != "units" {
		t.Errorf("got %+v", n)
	}
}

func TestOtherLibraries(t *testing.T) {
	t.Parallel()
	library := testkit.PatchLoader(patchList...)
	otherNumber := strings.Replace(library, "\xe8\x03\x00\x00", "\xe9\x03\x00\x00", 1)
	if loader, err := ReadLoader(strings.NewReader(otherNumber)); loader != nil || err != nil {
		t.Errorf("a library with no patches gives %v, %v", loader, err)
	}
	for data, want := range map[string]string{
		"text":                   "not a Windows library",
		library[:len(library)-9]: "damaged",
		testkit.PatchLoader("[00101F26]", "patch=5x"): "[00101f26]",
	} {
		_, err := ReadLoader(strings.NewReader(data))
		testkit.WantError(t, err, want)
	}
}

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const clean = "[Preferences] ; caf\u00e9\n;UnitType = 1;\nUnitType = 16000;\nweapontype=4000 IDs\nMultiGameWeapon = TRUE;\nstray words\n[REG]\n\"Sound Mode\" = dword:2\n"
	utf16 := testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean))
	for _, saved := range []string{clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), "\xef\xbb\xbf" + clean, utf16} {
		got, err := ReadSettings(strings.NewReader(saved))
		if want := (Settings{UnitTypes: 16000, WeaponIDs: 4000, MultiplayerIDs: true}); got != want || err != nil {
			t.Errorf("%q gives %+v, %v", saved, got, err)
		}
	}
	_, err := ReadSettings(strings.NewReader("[Preferences]\nUnitType=many"))
	testkit.WantError(t, err, `UnitType is "many"`)
	_, err = ReadSettings(bytes.NewReader(make([]byte, MaxText+1)))
	testkit.WantError(t, err, "1 MiB")
}

// The limits are what Wine 8's GetPrivateProfileIntA returns for these files.
func TestSettingsAreReadAsWindowsDoes(t *testing.T) {
	t.Parallel()
	const head = "[Preferences]\n"
	for file, want := range map[string]int{
		head + "UnitType=1\nUnitType=2":              1,
		head + "UnitType=\nUnitType=2":               0,
		head + "x=1\n" + head + "UnitType=9":         0,
		"[ Preferences ]\nUnitType=3":                3,
		"[Preferences] ; see [x]\nUnitType=13":       0,
		"[Preferences\nUnitType=18":                  0,
		head + "UnitType=0x1000":                     4096,
		head + "UnitType=0xfF;":                      255,
		head + "UnitType=0o17":                       15,
		head + "UnitType=010":                        10,
		head + "UnitType=+5":                         5,
		head + "UnitType=16,000":                     16,
		head + "UnitType=4294967297":                 1,
		head + "UnitType='8'":                        8,
		head + `"UnitType"=16`:                       0,
		head + "[broken\nUnitType=5":                 5,
		head + "=x\n\"a=1\nb=`\nUnitType=6":          6,
		head + "#UnitType=1\n unittype\t=\t14 ; why": 14,
	} {
		if got, err := ReadSettings(strings.NewReader(file)); got.UnitTypes != want || err != nil {
			t.Errorf("%q gives %d, %v; want %d", file, got.UnitTypes, err, want)
		}
	}
	got, err := ReadSettings(strings.NewReader(head + "UnitType=-5\nWeaponType=4000"))
	testkit.WantError(t, err, "UnitType", "reads as -5")
	if got != (Settings{WeaponIDs: 4000}) {
		t.Errorf("beside a bad value, got %+v", got)
	}
}

func FuzzProgramFiles(f *testing.F) {
	f.Add([]byte(testkit.PatchLoader(patchList...)))
	f.Add([]byte("[Preferences]\nUnitType = 16000;"))
	exe := strings.NewReader(testkit.Executable())
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := ReadSettings(bytes.NewReader(data)); err == nil && min(s.UnitTypes, s.WeaponIDs) < 0 {
			t.Errorf("negative limits: %+v", s)
		}
		if loader, _ := ReadLoader(bytes.NewReader(data)); loader != nil {
			if _, err := ReadExecutable(exe, loader.Patches); err != nil && !errors.Is(err, ErrOtherProgram) {
				t.Error(err)
			}
		}
	})
}
