// Package std holds what the games and their scripts agree on: ports, flags and callbacks.
package std

import (
	"slices"
)

// The units of a script's numbers.
const (
	FullTurn     = 65536
	PerDistance  = 163840 // [1]
	PerPixel     = 65536
	TicksASecond = 30
)

// Constant is a named number.
type Constant struct {
	Name  string
	Value int32
}

// Explosions are the flags of explode.
var Explosions = []Constant{
	{"SHATTER", 1}, {"EXPLODE_ON_HIT", 2}, {"FALL", 4}, {"SMOKE", 8}, {"FIRE", 16}, {"BITMAPONLY", 32},
	{"BITMAP1", 256}, {"BITMAP2", 512}, {"BITMAP3", 1024}, {"BITMAP4", 2048}, {"BITMAP5", 4096},
	{"BITMAPNUKE", 8192}, {"BITMAPMASK", 16128},
}

// PointBased is the bit of those effects that come from a piece's origin.
const PointBased = 256

// Effects are the types of emit-sfx.
var Effects = []Constant{
	{"SFXTYPE_VTOL", 0}, {"SFXTYPE_THRUST", 1}, {"SFXTYPE_WAKE1", 2}, {"SFXTYPE_WAKE2", 3},
	{"SFXTYPE_REVERSEWAKE1", 4}, {"SFXTYPE_REVERSEWAKE2", 5}, {"SFXTYPE_POINTBASED", PointBased},
}

// PointEffects are the types that sources spell (PointBased | Value), which compiles to three instructions.
var PointEffects = []Constant{{"SFXTYPE_WHITESMOKE", 1}, {"SFXTYPE_BLACKSMOKE", 2}, {"SFXTYPE_SUBBUBBLES", 3}}

// Headerless are the constants that neither standard header defines.
var Headerless = slices.Concat(PatchedPorts, KingdomsPorts, KingdomsConstants)

// UnnamedPort is how Scriptor's decompiler spells a port that it has no name for: as a macro that takes the number.
const UnnamedPort = "UNKNOWN_UNIT_VALUE"

var builtIn = slices.Concat(Explosions, Effects, PointEffects, Ports, Headerless)

// IsBuiltIn reports whether a source can use a name, in that letter case, without defining it.
func IsBuiltIn(name string) bool {
	return name == UnnamedPort || slices.ContainsFunc(builtIn, func(c Constant) bool { return c.Name == name })
}

// NameOf returns the name that a value has in list, or "".
func NameOf(list []Constant, value int32) string {
	for _, c := range list {
		if c.Value == value {
			return c.Name
		}
	}
	return ""
}
