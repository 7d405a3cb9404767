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

func mapOf(m game.Mission) string { return names.Fold(m.Map()) }

func campaigns(p *pass) {
	all, offered := p.Campaigns(), []string{game.AnySide}
	for i, s := range p.Sides() {
		if i < game.PlayableSides {
			name := game.ReadSide(s).Name
			offered = append(offered, name)
			sideWithoutCampaign(p, all, name, game.StockCampaigns[i])
		}
	}
	for _, c := range all {
		syntax(p, c.Doc)
		// An empty file hides a campaign on purpose.
		if c.Doc.Err != nil || c.Doc.File.Size() == 0 {
			continue
		}
		if len(offered) > 1 && !slices.Contains(offered, c.Side.Value) {
			p.at(campaignBroken.as(Warning), c.Doc.File, c.Side.Line, "no list shows the campaign: the campaignside of its [HEADER] is no playable side's name in exact case",
				"write one of "+strings.Join(offered, ", "))
		}
		missionNumbers(p, c)
		campaignMissions(p, c)
	}
}

// sideWithoutCampaign reports a side that has lost its own campaign, and has no other.
func sideWithoutCampaign(p *pass, all []catalog.CampaignFile, side, stock string) {
	own := p.FileFor(catalog.Text, game.Campaigns, stock)
	mayServe := func(c catalog.CampaignFile) bool {
		return c.Doc.Err != nil || c.Side.Value == side || c.Side.Value == game.AnySide
	}
	if !own.Found() || slices.ContainsFunc(all, mayServe) {
		return
	}
	rule, blamed := campaignBroken, own.File
	if sides := p.GameData(game.SideData).File; p.shouldYield(sides, blamed) {
		blamed = sides
	}
	if p.copyIn(blamed, p.isWholeMod) {
		rule = rule.as(Warning) // it may be meant for skirmish alone
	}
	p.at(rule, blamed, 0, fmt.Sprintf("no campaign is for the side %q, so the game stops when a player starts one", brief(side)),
		"give a campaign a [HEADER] whose campaignside is that name, in exact case")
}

func missionNumbers(p *pass, c catalog.CampaignFile) {
	file := c.Doc.File
	switch {
	case len(c.Missions) == 0:
		p.at(campaignBroken, file, 0, "the campaign has no [MISSION0], so the game cannot start it", "number its missions from 0")
		return
	case len(c.Missions) > game.MissionRoom:
		p.at(campaignBroken.as(Warning), file, c.Missions[game.MissionRoom].Section.Line,
			fmt.Sprintf("the game has room for the results of %d missions, and the rest may overwrite other memory", game.MissionRoom), "split the campaign")
	}
	for _, s := range c.Doc.Text.Sections {
		const prefix = game.MissionPrefix
		if names.HasPrefix(s.Name, prefix) && int(tdf.ParseInt(s.Name[len(prefix):])) > len(c.Missions) {
			p.at(campaignBroken.as(Warning), file, s.Line, fmt.Sprintf("the campaign ends before [%s], where [MISSION%d] is missing", brief(s.Name), len(c.Missions)),
				"number the missions without a gap")
			return
		}
	}
}

func campaignMissions(p *pass, c catalog.CampaignFile) {
	file, ofBase := c.Doc.File, baseMissions(p, c.Doc.File)
	refused := campaignBroken
	// A whole mod that is checked alone, as for another engine, shows only by its sides.
	if sides := p.GameData(game.SideData); p.copyIn(file, p.isWholeMod) || p.Partial && sides != nil && sides.File.Source == file.Source {
		refused = refused.as(Warning) // whole mods retune maps for skirmish, and leave their old campaigns behind
	}
	for _, m := range c.Missions {
		report := func(rule Rule, problem, fix string) {
			about := p.at(rule, file, cmp.Or(m.File.Line, m.Section.Line), problem, fix)
			about.SectionLine, about.Other = m.Section.Line, Party{Kind: catalog.Map, Name: m.Map()}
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
	copies := p.FS.Layers(file.Path())
	isStock := slices.ContainsFunc(game.StockCampaigns[:], func(name string) bool { return names.Equal(name, names.Stem(file.Name())) })
	for i, l := range copies {
		// An unpacked or repacked game looks like a whole mod with nothing below it.
		if p.isBase(l.Source) || isStock && i == len(copies)-1 && p.isWholeMod(l.Source) {
			for _, m := range p.CampaignIn(l).Missions {
				maps[mapOf(m)] = true
			}
		}
	}
	return maps
}
