package game

import (
	"strings"

	"github.com/hapi/hapi/tdf"
)

const (
	// NoWeapon is the ID that a name resolves to if no weapon has it.
	NoWeapon = 0
	// MaxCountdown is the longest self-destruct countdown, in seconds, for which the game has the words.
	MaxCountdown = 5
	// TimedLook is the rendertype whose picture goes by the share of weapontimer that has passed.
	TimedLook = 5
)

// ModelLooks lists the rendertypes that draw a weapon's model.
var ModelLooks = []int{1, 3, 6}

// FiringFlags lists the flags of which a weapon needs one, if a unit is to fire it.
var FiringFlags = []string{"turret", "vlaunch", "lineofsight", "selfprop", "dropped"}

// LaunchSpeed returns the speed at which a shot leaves, in px/s. One that accelerates starts from startvelocity, even if that is 0.
func LaunchSpeed(weapon *tdf.Section) float64 {
	if start := weapon.Float("startvelocity", 0); start != 0 || weapon.Float("weaponacceleration", 0) != 0 {
		return start
	}
	return weapon.Float("weaponvelocity", 0)
}

// YardLetters lists the characters of a YardMap that stand for a cell.
const YardLetters = "ofGwcCOyY."

// Yard is a YardMap as the game reads it.
type Yard struct {
	// Cells has a letter for each cell, by rows. The game repeats the last for any cells that remain.
	Cells string
	// Unknown holds, once each, the characters other than spaces that the game skips.
	Unknown string
	// EndsSkipped is set if the last character is such a one.
	EndsSkipped bool
}

// ReadYard reads the value of YardMap.
func ReadYard(value string) (y Yard) {
	var cells strings.Builder
	for _, c := range value {
		y.EndsSkipped = !strings.ContainsRune(YardLetters, c)
		switch {
		case !y.EndsSkipped:
			cells.WriteRune(c)
		case c > ' ' && !strings.ContainsRune(y.Unknown, c):
			y.Unknown += string(c)
		}
	}
	y.Cells = cells.String()
	return y
}
