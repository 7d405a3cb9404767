package op

import (
	"context"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/maps/jobs"
)

type MissionNewIn struct {
	Name     string `json:"name" arg:"NAME"`
	Map      string `json:"map" flag:"map" required:"true" help:"the <map> whose ground it gets a copy of"`
	Campaign string `json:"campaign,omitempty" flag:"campaign" default:"My Campaign" help:"the <campaign> that it ends, started if need be"`
	Side     string `json:"side,omitempty" flag:"side" help:"the <side> that a new campaign is for (default: the first)"`
	Changing
}

var MissionNew = define(Info{
	Command: "mission new", Tool: "mission_new", Group: Maps, Effect: Creates,
	Short:    "Make a playable mission on a map, and add it to a campaign",
	Long:     "It has a briefing, a schema for each difficulty, and two commanders who must kill each other.",
	Examples: []string{`mission new "First Light" --map "Great Divide" --campaign "Long Night" -t mymod`},
}, func(ctx context.Context, e *Env, in MissionNewIn) (*change.Result, error) {
	if in.Name == "" || in.Map == "" {
		return nil, Usagef("name the mission, and the map that it is played on")
	}
	o := jobs.NewMission{Name: in.Name, Map: in.Map, Campaign: in.Campaign, Side: in.Side}
	return in.run(ctx, e, "Make the mission "+in.Name, o.Draft)
})

type MissionOrderIn struct {
	Campaign string   `json:"campaign" arg:"CAMPAIGN"`
	Missions []string `json:"missions" arg:"MISSION" help:"all that it is to have, by the names of their maps"`
	Changing
}

var MissionOrder = define(Info{
	Command: "mission order", Tool: "mission_order", Group: Maps, Effect: Replaces,
	Short:    "Say which missions a campaign has, and in what order",
	Examples: []string{`mission order "Long Night" "Last Stand" "First Light" -t mymod`},
}, func(ctx context.Context, e *Env, in MissionOrderIn) (*change.Result, error) {
	o := jobs.OrderCampaign{Campaign: in.Campaign, Missions: in.Missions}
	return in.run(ctx, e, "Order the campaign "+in.Campaign, o.Draft)
})

type MissionListIn struct {
	Reading
	Paging
}

type MissionListOut struct {
	Campaigns []catalog.CampaignReport `json:"campaigns"`
	Page
}

var MissionList = define(Info{
	Command: "mission list", Tool: "mission_list", Group: Maps,
	Short:    "List the campaigns with their missions",
	Examples: []string{"mission list"},
}, func(ctx context.Context, e *Env, in MissionListIn) (out MissionListOut, err error) {
	c, err := in.catalog(ctx, e)
	if err != nil {
		return out, err
	}
	out.Campaigns = c.ReportCampaigns()
	out.Page = cut(&out.Campaigns, in.Paging)
	return out, nil
})
