package studio

import (
	"net/url"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

type campaignsPage struct {
	Kingdoms  bool
	Campaigns []shownCampaign
	// Maps can be made into missions, and Missions are that already.
	Maps, Missions []*catalog.Def
	Sides          []*catalog.Def
	// Map is the one to offer first.
	Map string
}

type shownCampaign struct {
	catalog.CampaignReport
	Rows []missionRow
}

// missionRow has the addresses that propose the campaign in another order. One that makes no sense is empty.
type missionRow struct {
	catalog.MissionReport
	Number                 int
	Earlier, Later, Remove string
}

func (q *request) campaigns(c *catalog.Catalog) error {
	sides := c.Winners(catalog.Side)
	page := campaignsPage{Kingdoms: c.Kingdoms(), Sides: sides[:min(len(sides), game.PlayableSides)], Map: q.query.Get("map")}
	for _, d := range byName(c.Winners(catalog.Map)) {
		if !c.Beside(d.Doc.File, catalog.Terrain, ".tnt").Usable() {
			continue
		}
		page.Maps = append(page.Maps, d)
		if isMission(d) {
			page.Missions = append(page.Missions, d)
		}
	}
	for _, report := range c.ReportCampaigns() {
		page.Campaigns = append(page.Campaigns, showCampaign(report))
	}
	// What is being worked on comes first.
	slices.SortStableFunc(page.Campaigns, func(a, b shownCampaign) int {
		return strings.Count(b.Source, workspace.SourceName) - strings.Count(a.Source, workspace.SourceName)
	})
	return q.render("campaigns", "Campaigns", page)
}

func isMission(d *catalog.Def) bool {
	return slices.ContainsFunc(catalog.Schemas(d.Section), catalog.Schema.Campaign)
}

func showCampaign(report catalog.CampaignReport) shownCampaign {
	var maps []string
	for _, m := range report.Missions {
		maps = append(maps, m.Map)
	}
	propose := func(order []string) string {
		return "/action/campaign?" + url.Values{"campaign": {report.Name}, "missions": order}.Encode()
	}
	swapped := func(i int) string {
		if i < 0 || i+1 >= len(maps) {
			return ""
		}
		order := slices.Clone(maps)
		order[i], order[i+1] = order[i+1], order[i]
		return propose(order)
	}
	shown := shownCampaign{CampaignReport: report}
	for i, m := range report.Missions {
		row := missionRow{MissionReport: m, Number: i + 1, Earlier: swapped(i - 1), Later: swapped(i)}
		if len(maps) > 1 {
			row.Remove = propose(slices.Delete(slices.Clone(maps), i, i+1))
		}
		shown.Rows = append(shown.Rows, row)
	}
	return shown
}
