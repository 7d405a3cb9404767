package program

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/ini.v1"

	"github.com/hapi/hapi/internal/base/text"
)

// Settings are the limits that a settings file asks the community's library for. 0 means not set.
type Settings struct {
	UnitTypes, WeaponIDs int
	// MultiplayerIDs says whether the weapon IDs above the stock ones also work in multiplayer.
	MultiplayerIDs bool
}

// ReadSettings reads a settings file such as totala.ini.
func ReadSettings(file io.Reader) (Settings, error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxText+1))
	if err != nil {
		return Settings{}, err
	}
	if len(data) > MaxText {
		return Settings{}, errors.New("it is over the limit of 1 MiB")
	}
	parsed, err := parseINI(data)
	if err != nil {
		return Settings{}, err
	}
	preferences := parsed.Section("preferences")
	s := Settings{MultiplayerIDs: strings.EqualFold(preferences.Key("multigameweapon").Value(), "true")}
	if s.UnitTypes, err = count(preferences, "UnitType"); err != nil {
		return Settings{}, err
	}
	if s.WeaponIDs, err = count(preferences, "WeaponType"); err != nil {
		return Settings{}, err
	}
	return s, nil
}

func count(section *ini.Section, key string) (int, error) {
	value := section.Key(key).Value()
	if value == "" {
		return 0, nil
	}
	// Like Windows, take the digits and ignore what follows them.
	var n int32
	if _, err := fmt.Sscanf(value, "%d", &n); err != nil || n < 0 {
		return 0, fmt.Errorf("%s is %q, which is no count", key, value)
	}
	return int(n), nil
}

func parseINI(data []byte) (*ini.File, error) {
	options := ini.LoadOptions{Insensitive: true, SkipUnrecognizableLines: true, IgnoreContinuation: true, KeyValueDelimiters: "="}
	lines := strings.ReplaceAll(text.Decode(data), "\r", "\n") // Windows ends a line at either
	return ini.LoadSources(options, []byte(strings.TrimRight(lines, "\x00")))
}
