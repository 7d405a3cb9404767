package catalog

import (
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
)

// Offer is a button that a download file puts on a builder's menu.
type Offer struct {
	Unit, Builder string
	Menu, Button  int32
	Doc           *Doc
	Section       *tdf.Section
	Line          int
}

// Slot returns the place that the entry asks for.
func (o Offer) Slot() Slot { return Slot{Page: game.PageOf(int(o.Menu)), Button: int(o.Button)} }

// Downloads returns the files that add build buttons.
func (c *Catalog) Downloads() []*Doc { return c.downloads }

// Offers returns their buttons, in the game's order.
func (c *Catalog) Offers() []Offer { return c.allOffers }

func readOffers(downloads []*Doc) []Offer {
	offers := make([]Offer, 0, len(downloads))
	for _, doc := range downloads {
		for _, s := range doc.Text.Sections {
			if unit := s.Value("UNITNAME"); unit != "" {
				offers = append(offers, Offer{
					Unit: unit, Builder: s.Value("UNITMENU"), Menu: s.Int("MENU", 0), Button: s.Int("BUTTON", 0),
					Doc: doc, Section: s, Line: s.Line,
				})
			}
		}
	}
	return offers
}

// OffersOf returns the download entries that offer a unit.
func (c *Catalog) OffersOf(unit string) []Offer { return names.Lookup(c.offers, unit) }
