package game

import (
	"bytes"
	"image"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/tdf"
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
	// EmptyButton is the name of a button that builds nothing.
	EmptyButton = "IGPATCH"
	// NoUnit is the name of the game's own first type, which stands for none.
	NoUnit = "None"
	// CommonPictures is the animation file in which all pages find the pictures that their own lacks.
	CommonPictures = "commongui"
	// GadgetSuffix follows a unit's name in that of the animation file which holds its button's picture.
	GadgetSuffix = "_gadget"
)

// The computer player's lists are sections inside BuildLists of [SideData], with keys that count from 1 after BuildListKey.
const (
	BuildLists   = "CANBUILD"
	BuildListKey = "canbuild"
)

// GadgetSection is the section inside a gadget that holds its place and its [GadgetName].
const GadgetSection = "COMMON"

// GadgetName is, for a build button, the name of the unit.
var GadgetName = &Key{Name: "name", Type: Text, Length: 15}

// LooksLikeButton reports whether a gadget's [GadgetSection] has the marks of a build button.
func LooksLikeButton(common *tdf.Section) bool {
	const pushButton, builds = 1, 4
	square := common.Int("width", 0) == ButtonSize && common.Int("height", 0) == ButtonSize
	return common.Int("id", pushButton) == pushButton && (square || common.Int("commonattribs", 0)&builds != 0)
}

// IsGreyed reports whether a gadget is a button that cannot be pressed.
func IsGreyed(gadget *tdf.Section) bool { return gadget.Flag("grayedout") }

// IsPictured reports whether a gadget is drawn from a sequence of its name, as a build button of any size is.
func IsPictured(common *tdf.Section) bool {
	const pictured = 32
	return common.Int("attribs", 0)&pictured != 0
}

// StockButton returns where the unpatched game's pages draw a button.
func StockButton(button int) image.Rectangle {
	const top, columns = 27, 2
	corner := image.Pt(button%columns*ButtonSize, top+button/columns*ButtonSize)
	return image.Rect(0, 0, ButtonSize, ButtonSize).Add(corner)
}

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
	var room [64]byte
	folded := names.AppendFolded(room[:0], []byte(name))
	return bytes.Contains(folded, []byte("makenuke")) || bytes.Contains(folded, []byte("makeanti"))
}

// IsNoBuilder reports whether a download entry with this UNITMENU is meant to be skipped. Mods write BLANK.
func IsNoBuilder(name string) bool { return names.Equal(name, "BLANK") || names.Equal(name, NoUnit) }

// OrderWord returns the part of a build button's name for which the game takes a click for an order, or "".
// The button of a building is recognised before most of those.
func OrderWord(button string, mobile bool) string {
	list := []string{"PREV", "NEXT", "ORDERS", "BUILD"}
	if mobile {
		list = append(list, "FIREORD", "STATUS", "ONOFF", "CLOAK", "MOVE", "STOP", "ATTACK", "TELEPORT", "BLAST", "DEFEND", "REPAIR", "PATROL", "RECLAIM", "CAPTURE", "LOAD")
	}
	for _, word := range list {
		if strings.Contains(button, word) {
			return word
		}
	}
	return ""
}
