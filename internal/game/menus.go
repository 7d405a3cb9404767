package game

import (
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
)

// The shape of TA's build menus.
const (
	// FirstButton is the index of the gadget that a download entry's BUTTON=0 replaces.
	FirstButton = 4
	// StockButtons is how many a page of the unpatched game has. Mods draw pages with more.
	StockButtons = 6
	// ButtonSize is the side of a button and of its picture, in pixels.
	ButtonSize = 64
	// MaxPages is the last page that a builder can turn to, since the page's number has three bits.
	MaxPages = 7
	// GadgetNameLength is how many characters the game keeps of a button's name.
	GadgetNameLength = 15
	// EmptyButton is the name of a button that builds nothing.
	EmptyButton = "IGPATCH"
	// NoBuilder is what mods write for UNITMENU in an entry that is to be skipped.
	NoBuilder = "BLANK"
	// GadgetSuffix follows a unit's name in that of the animation file which holds its button's picture.
	GadgetSuffix = "_gadget"
)

// PageName returns the name, without folder or extension, of a builder's page and of its pictures.
func PageName(builder string, page int) string { return builder + strconv.Itoa(page) }

// TemplateName returns the name of the page that stands in for one without a file, given a side's nameprefix.
func TemplateName(prefix string) string { return prefix + "DL" }

// PageOf returns the page that a download entry's MENU means.
func PageOf(menu int) int { return menu - 1 }

// MenuOf is the inverse of [PageOf].
func MenuOf(page int) int { return page + 1 }

// IsStockpile reports whether a button of this name makes ammunition. A unit of
// such a name only lends its costs, and is never made.
func IsStockpile(name string) bool {
	name = names.Fold(name)
	return strings.Contains(name, "makenuke") || strings.Contains(name, "makeanti")
}
