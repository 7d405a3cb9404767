package catalog

import (
	"context"

	"github.com/hapi/hapi/internal/game"
)

// Balance is one of Kingdoms' two sets of units. A battle has only the one that its players choose.
type Balance struct {
	Name   string
	Folder *game.Folder
}

// The balances. TA has only the first.
var (
	Standard = &Balance{Name: "standard", Folder: game.Units}
	Crusades = &Balance{Name: "Crusades", Folder: game.CrusadesUnits}
)

func (b *Balance) String() string { return "the " + b.Name + " balance (" + b.Folder.Stock() + ")" }

// Other returns the one that b is not.
func (b *Balance) Other() *Balance {
	if b == Standard {
		return Crusades
	}
	return Standard
}

// OtherBalance returns the catalogue of the same install with Kingdoms' other balance, or nil if that has no files.
func (c *Catalog) OtherBalance() *Catalog { return c.other() }

// Balances returns c, and [Catalog.OtherBalance] if there is one.
func (c *Catalog) Balances() []*Catalog {
	if other := c.OtherBalance(); other != nil {
		return []*Catalog{c, other}
	}
	return []*Catalog{c}
}

func (c *Catalog) loadOtherBalance() *Catalog {
	if !c.Kingdoms() || len(c.Files(c.Balance.Other().Folder)) == 0 {
		return nil
	}
	other, _ := LoadWith(context.Background(), c.FS, c.Memo, c.Balance.Other()) // it fails only with its context
	other.Sources, other.other = c.Sources, func() *Catalog { return c }
	return other
}

// IsUnitFile reports whether the game reads a unit from a path, in either balance.
func (c *Catalog) IsUnitFile(path string) bool {
	return game.Units.Holds(c.FS.Profile(), path) || c.Kingdoms() && game.CrusadesUnits.Holds(c.FS.Profile(), path)
}

// isOfOtherBalance reports whether a node is a unit's file, or a definition in one, that c does not show.
func (c *Catalog) isOfOtherBalance(n Node) bool {
	return c.Kingdoms() && n.Found() && c.Balance.Other().Folder.Holds(c.FS.Profile(), n.File.Path())
}

// twin adds what the definition in a file of the other balance names. What follows from the name is the same in both.
func (r *refs) twin() {
	other := r.cat.OtherBalance()
	for _, d := range other.definitions(Unit, other.Doc(r.from.File)) {
		r.keys(d.Section, other.Keys(Unit), Model, Feature, MovementClass, SoundClass, Animation)
	}
	for _, d := range other.definitions(Weapon, other.Doc(r.from.File)) {
		r.keys(d.Section, other.Keys(Weapon), Model, SoundClass, Explosion)
	}
}
