package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// campaignMaps has the folded names of the maps that a campaign leads to.
var campaignMaps = newFact(func(p *pass) map[string]bool {
	maps := map[string]bool{}
	for _, c := range p.Campaigns() {
		for _, m := range c.Missions {
			maps[mapOf(m)] = true
		}
	}
	return maps
})

func mapOf(m game.Mission) string { return names.Fold(game.Stem(m.File.Value)) }

func campaigns(p *pass) {
	for _, c := range p.Campaigns() {
		syntax(p, c.Doc)
		if c.Doc.Err == nil {
			campaignHeader(p, c)
			campaignMissions(p, c)
		}
	}
}

func campaignHeader(p *pass, c catalog.Campaign) {
	file := c.Doc.File
	// With fewer than three campaigns, the game starts one of these by its name.
	byName := slices.Contains(game.StockCampaigns, names.Fold(names.Stem(file.Name())))
	switch {
	case file.Size() == 0 && !byName:
		return // it hides a campaign on purpose
	case len(c.Missions) == 0:
		p.at(campaignBroken, file, 0, "the campaign has no [MISSION0], so the game cannot start it", "number its missions from 0")
		return
	case len(c.Missions) > game.MissionRoom:
		p.at(campaignBroken.as(Warning), file, c.Missions[game.MissionRoom].Section.Line,
			fmt.Sprintf("the game has room for the results of %d missions, and the rest may overwrite other memory", game.MissionRoom), "split the campaign")
	}
	offered := []string{game.AnySide}
	for _, s := range p.Sides()[:min(len(p.Sides()), game.PlayableSides)] {
		offered = append(offered, game.ReadSide(s).Name)
	}
	if len(offered) > 1 && !slices.Contains(offered, c.Side.Value) {
		p.at(campaignBroken.as(Warning), file, c.Side.Line, "no list shows the campaign: the campaignside of its [HEADER] is no playable side's name in exact case",
			"write one of "+strings.Join(offered, ", "))
	}
	for _, s := range c.Doc.Text.Sections {
		const prefix = "MISSION"
		if names.HasPrefix(s.Name, prefix) && int(tdf.ParseInt(s.Name[len(prefix):])) > len(c.Missions) {
			p.at(campaignBroken.as(Warning), file, s.Line, fmt.Sprintf("the campaign ends before [%s], where [MISSION%d] is missing", brief(s.Name), len(c.Missions)),
				"number the missions without a gap")
			return
		}
	}
}

func campaignMissions(p *pass, c catalog.Campaign) {
	file, ofBase := c.Doc.File, baseMissions(p, c.Doc.File)
	refused := campaignBroken
	if p.copyIn(file, p.isWholeMod) {
		refused = refused.as(Warning) // whole mods retune maps for skirmish, and leave their old campaigns behind
	}
	for _, m := range c.Missions {
		report := func(rule Rule, problem, fix string) {
			about := p.at(rule, file, cmp.Or(m.File.Line, m.Section.Line), problem, fix)
			about.SectionLine, about.Other = m.Section.Line, Party{Kind: catalog.Map, Name: game.Stem(m.File.Value)}
		}
		switch d := p.Find(catalog.Map, mapOf(m)); {
		case m.File.Value == "":
			report(campaignBroken, fmt.Sprintf("[%s] has no missionfile, so the game exits when it gets there", m.Section.Name), "name a map's .ota")
		case d != nil:
			if d.Doc.Err == nil && d.Section != nil && len(catalog.MissionSchemas(catalog.Schemas(d.Section))) == 0 {
				report(refused, fmt.Sprintf("the map %s has no schema for a campaign, so the game refuses the mission", d.Name),
					"give the map a schema of Type Easy, Medium or Hard")
			}
		case p.FileFor(catalog.Map, game.Maps, m.File.Value).Found():
			report(campaignBroken, fmt.Sprintf("the map %s is an empty file, so the game refuses the mission", brief(m.File.Value)), "replace or remove the empty file")
		case p.Partial:
			p.notChecked++
		case ofBase[mapOf(m)]:
			// This is the same finding for each of them, and so is made once.
			p.at(campaignBroken.as(Note), file, 0, "the install lacks maps of this campaign of the game's, so those are not checked", "install the archive from the campaigns' disc")
		default:
			report(campaignBroken, fmt.Sprintf("the map %s is missing, so the game refuses the mission", brief(m.File.Value)),
				didYouMean(p.nearest(shelf{kind: catalog.Map}, mapOf(m)), "add the map"))
		}
	}
}

// baseMissions has the folded names of the maps that the base game's copy of a campaign leads to.
func baseMissions(p *pass, file vfs.Layer) map[string]bool {
	maps := map[string]bool{}
	for _, l := range p.FS.Layers(file.Path()) {
		if p.isBase(l.Source) {
			for _, m := range p.CampaignIn(l).Missions {
				maps[mapOf(m)] = true
			}
		}
	}
	return maps
}
