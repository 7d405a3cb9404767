// Package savegame reads saved games: banks of named accounts, each holding
// integers, doubles, strings and boxes of bytes.
package savegame

import "github.com/hapi/hapi/internal/base/names"

// Bank is a whole saved game.
type Bank struct {
	// Tag says what kind of file it is.
	Tag      string     `json:"tag"`
	Accounts []*Account `json:"accounts"`
}

// Account is one part of the game's state.
type Account struct {
	Name     string           `json:"name"`
	Integers map[string]int32 `json:"integers"`
	// Doubles has nil for NaN and the infinities, which JSON cannot hold.
	Doubles map[string]*float64 `json:"doubles"`
	Strings map[string]string   `json:"strings"`
	Boxes   []Box               `json:"boxes"`
}

// Box is a run of bytes that goes by a name, or else by a number.
type Box struct {
	Name   string `json:"name,omitempty"`
	Number *int32 `json:"number,omitempty"`
	Size   int    `json:"size"`
	Data   []byte `json:"-"`
}

// Account returns the account called name, in any letter case, or nil.
func (b *Bank) Account(name string) *Account {
	for _, a := range b.Accounts {
		if names.Equal(a.Name, name) {
			return a
		}
	}
	return nil
}
