// Package savegame reads saved games: banks of named accounts, each holding
// integers, doubles, strings and boxes of bytes.
//
// A file is a header, the accounts one after another, and a pool of NUL-terminated strings up to
// its end. Numbers are 32-bit and little-endian, and every name or string is an offset into the pool.
//
//	Header, 34 bytes    "HAPIBANK", the tag, the pool's offset, the first account's offset, version 1,
//	                    a byte that is set if the pool is packed, 9 zeros
//	Account, 32         its stored length with this record, its name, the counts of its integers,
//	                    doubles, strings and boxes, 1 if packed, 0
//	Integer, string, 8  name, value
//	Double, 12          name, a 64-bit float
//	Box, 16             name (negative if it goes by number), number, offset, length
//
// An account's body holds its four arrays in that order, and then the boxes' bytes. A box's offset is
// the one that it would have if the body were not packed. Whatever is packed is one SQSH chunk of any
// size. Accounts whose names differ only in case are merged, and the later of two items with one name counts.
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
