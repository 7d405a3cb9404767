package program

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
)

// Settings are the limits that a settings file asks the community's library for. 0 means not set.
type Settings struct {
	UnitTypes, WeaponIDs int
	// MultiplayerIDs says whether the weapon IDs above the stock ones also work in multiplayer.
	MultiplayerIDs bool
}

// ReadSettings reads a settings file such as totala.ini. With an error about one value, it still returns the others.
func ReadSettings(file io.Reader) (Settings, error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxText+1))
	if err != nil {
		return Settings{}, err
	}
	if len(data) > MaxText {
		return Settings{}, errors.New("it is over the limit of 1 MiB")
	}
	preferences := parseINI(data).section("Preferences")
	// The library looks for the word anywhere in the value, as its own file has "TRUE;".
	s := Settings{MultiplayerIDs: strings.Contains(names.Fold(preferences.value("MultiGameWeapon")), "true")}
	var unitsErr, weaponsErr error
	s.UnitTypes, unitsErr = count(preferences, "UnitType")
	s.WeaponIDs, weaponsErr = count(preferences, "WeaponType")
	return s, cmp.Or(unitsErr, weaponsErr)
}

func count(section iniSection, key string) (int, error) {
	value := section.value(key)
	n := integer(value)
	if value != "" && n <= 0 {
		return 0, fmt.Errorf("%s is %.40q, which Windows reads as %d", key, value, n)
	}
	return int(n), nil
}
