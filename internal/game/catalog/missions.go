package catalog

import (
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/vfs"
)

// CampaignFile is a campaign, and the file that it is read from.
type CampaignFile struct {
	game.Campaign
	Doc *Doc
}

// Name returns what players see.
func (c CampaignFile) Name() string { return names.Stem(c.Doc.File.Name()) }

// Campaigns returns them in the game's order, those of empty files included.
func (c *Catalog) Campaigns() (list []CampaignFile) {
	for _, l := range c.Files(game.Campaigns) {
		list = append(list, c.CampaignIn(l))
	}
	return list
}

// CampaignIn reads any copy of a campaign's file.
func (c *Catalog) CampaignIn(l vfs.Layer) CampaignFile {
	doc := c.Doc(l)
	return CampaignFile{Doc: doc, Campaign: game.ReadCampaign(doc.Text)}
}

// MissionSchemas returns the schemas that a campaign can pick: the first of each difficulty.
func MissionSchemas(schemas []Schema) (picked []Schema) {
	for _, s := range schemas {
		if s.Campaign() && !slices.ContainsFunc(picked, func(earlier Schema) bool { return names.Equal(earlier.Type, s.Type) }) {
			picked = append(picked, s)
		}
	}
	return picked
}

// UnitList returns the name of a schema's list of units. The engine takes that of its units folder.
func (c *Catalog) UnitList() string { return game.Units.Name(c.FS.Profile()) }

// PlacedUnits returns the units of a schema, in order.
func (c *Catalog) PlacedUnits(s Schema) []game.PlacedUnit {
	items := s.Children(c.UnitList())
	units := make([]game.PlacedUnit, len(items))
	for i, item := range items {
		units[i] = game.ReadPlacedUnit(item)
	}
	return units
}

// ProfileOf finds the computer player's profile for a schema.
func (c *Catalog) ProfileOf(s Schema) Node { return c.ProfileCalled(s.Section.Value("aiprofile")) }

// ProfileCalled finds the profile that the game takes for a name.
func (c *Catalog) ProfileCalled(name string) Node {
	if own := c.FileFor(Text, game.AI, name); own.Usable() {
		return own
	}
	return c.FileFor(Text, game.AI, game.DefaultProfile)
}

// campaignNodes returns the campaigns as things that refer to maps.
func (c *Catalog) campaignNodes() (nodes []Node) {
	for _, l := range c.Files(game.Campaigns) {
		nodes = append(nodes, Node{Kind: Campaign, Name: l.Path(), File: l})
	}
	return nodes
}
