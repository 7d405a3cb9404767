package catalog

import (
	"slices"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// IsPartial reports whether a mount is add-ons without their game: alone, or in a folder that lacks it.
// What is not found there is unknown, and not missing.
func IsPartial(f *vfs.FS) bool {
	p := f.Profile()
	if f.Dir() == "" {
		return true
	}
	if slices.ContainsFunc(f.Sources(), func(s *vfs.Source) bool { return install.IsBase(p, s) }) {
		return false
	}
	// An unpacked or repacked game is known by the files that add-ons leave alone.
	landmarks := game.Palettes
	if p.Engine == vfs.Kingdoms {
		landmarks = game.Ground
	}
	_, hasSides := f.Winner(game.GameData.Path(p, game.SideData))
	return !hasSides || len(f.List(landmarks.Name(p), true)) == 0
}

// Unknown reports whether n is not here, and may be in the absent game.
func (c *Catalog) Unknown(n Node) bool { return c.Partial && !n.Found() }

// Outside is how an unknown thing is described.
const Outside = "not in this add-on, and may be in the game"

// Absence describes a thing that cannot be used: as [Outside] if it is unknown, and otherwise in the words given.
func (c *Catalog) Absence(n Node, known string) string {
	if c.Unknown(n) {
		return Outside
	}
	return known
}

// UnknownWeapon returns the first of some weapons that is unknown, or "".
func (c *Catalog) UnknownWeapon(weapons ...string) string {
	for _, name := range weapons {
		if name != "" && c.Unknown(c.defined(Weapon, name)) {
			return name
		}
	}
	return ""
}

// UnknownClass returns a unit's movement class if that is unknown, as its footprint, slopes and depths then are; or else "".
func (c *Catalog) UnknownClass(unit *Def) string {
	if name := unit.Section.Value("MovementClass"); name != "" && c.Unknown(c.Class(MovementClass, name)) {
		return name
	}
	return ""
}

// UnknownBuilders returns the download entries that put a unit on the menu of an unknown builder.
func (c *Catalog) UnknownBuilders(unit string) []Offer {
	return slices.DeleteFunc(slices.Clone(c.OffersOf(unit)), func(o Offer) bool {
		return o.Builder == "" || game.IsNoBuilder(o.Builder) || !c.Unknown(c.defined(Unit, o.Builder))
	})
}
