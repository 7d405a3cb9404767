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
func (c *Catalog) ProfileOf(s Schema) Node {
	if own := c.FileFor(Text, game.AI, s.Section.Value("aiprofile")); own.Usable() {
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

// CampaignReport is a campaign as it is shown.
type CampaignReport struct {
	Name     string          `json:"name"`
	Side     string          `json:"side"`
	Source   string          `json:"source"`
	Path     string          `json:"path"`
	Missions []MissionReport `json:"missions"`
	// Problem says why the file was not read to its end.
	Problem string `json:"problem,omitempty"`
}

// MissionReport is one of its missions.
type MissionReport struct {
	Map   string `json:"map"`
	Title string `json:"title"`
	// Units counts those that are placed for each difficulty that has a schema.
	Units map[string]int `json:"units"`
	// Problem says why the game would not start it.
	Problem string `json:"problem,omitempty"`
}

// ReportCampaigns describes them by name. An empty file is no campaign.
func (c *Catalog) ReportCampaigns() []CampaignReport {
	list := []CampaignReport{}
	for _, campaign := range c.Campaigns() {
		file := campaign.Doc.File
		r := CampaignReport{Name: campaign.Name(), Side: campaign.Side.Value, Source: file.Source.Name, Path: file.Path(), Missions: []MissionReport{}}
		if campaign.Doc.Err != nil {
			r.Problem = campaign.Doc.Err.Error()
		}
		for _, m := range campaign.Missions {
			r.Missions = append(r.Missions, c.reportMission(m))
		}
		if file.Size() > 0 {
			list = append(list, r)
		}
	}
	slices.SortFunc(list, func(a, b CampaignReport) int { return names.Compare(a.Name, b.Name) })
	return list
}

func (c *Catalog) reportMission(m game.Mission) MissionReport {
	r := MissionReport{Map: m.Map(), Title: m.Section.Value("missionname"), Units: map[string]int{}}
	n := c.defined(Map, r.Map)
	if n.Def == nil {
		r.Problem = "the map is " + c.Absence(n, "missing")
		return r
	}
	for _, s := range MissionSchemas(Schemas(n.Def.Section)) {
		r.Units[names.Fold(s.Type)] = len(s.Children(c.UnitList()))
	}
	if len(r.Units) == 0 {
		r.Problem = "the map has no schema for a campaign"
	}
	return r
}
