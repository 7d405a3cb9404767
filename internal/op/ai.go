package op

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ai"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Difficulty is one of the game's, in any letter case.
type Difficulty string

// UnmarshalText reads one.
func (d *Difficulty) UnmarshalText(text []byte) error {
	parsed, err := ai.ParseDifficulty(string(text))
	*d = Difficulty(parsed)
	return err
}

type AIIn struct {
	Profile    string     `json:"profile,omitempty" arg:"[PROFILE]" help:"a file of the ai folder (default: list them)"`
	Difficulty Difficulty `json:"difficulty,omitempty" flag:"difficulty" default:"medium" help:"easy, medium or hard"`
	Unit       string     `json:"unit,omitempty" flag:"unit" help:"show only the units and builders that match this <name>, title or pattern"`
	Reading
	Paging
}

// AIOut is the result of [AI]: a report, or else the list of profiles.
type AIOut struct {
	*ai.Report
	Profiles []ai.Summary `json:"profiles,omitempty"`
	Page
}

var AI = define(Info{
	Command: "ai", Tool: "ai", Group: Definitions,
	Short: "Show each unit's weight and limit in a computer player's profile, each builder's odds, and the lines that do nothing",
	Long: "The odds are shares of the weights. In play the engine also rates each product by\n" +
		"what it is short of, and passes over those that are at their limit.",
	Examples: []string{"ai", "ai default --difficulty hard", "ai default --unit armlab"},
}, func(ctx context.Context, e *Env, in AIIn) (out AIOut, err error) {
	c, err := in.catalog(ctx, e)
	if err != nil {
		return out, err
	}
	roster := ai.NewRoster(c)
	if in.Profile == "" && in.Unit == "" && len(ai.Files(c)) > 0 && !c.Kingdoms() {
		out.Profiles, err = roster.List()
		return out, err
	}
	file, err := ai.Find(c, cmp.Or(in.Profile, game.DefaultProfile))
	if err != nil {
		return out, err
	}
	profile, err := ai.Read(c, file)
	if err != nil {
		return out, err
	}
	if c.Partial {
		e.warn("the base game is absent, so its units and builders are unknown, and so is whether the lines for them do anything")
	}
	out.Report = roster.Report(profile, string(in.Difficulty))
	if in.Unit != "" {
		units, err := c.Match(catalog.Unit, in.Unit)
		if err != nil {
			return out, err
		}
		out.Narrow(units)
	}
	// A page is of all three lists, and its total that of the longest.
	for _, page := range []Page{cut(&out.Units, in.Paging), cut(&out.Builders, in.Paging), cut(&out.Idle, in.Paging)} {
		if out.Total == nil || *page.Total > *out.Total {
			out.Page = page
		}
	}
	return out, nil
})

type AISetIn struct {
	Profile      string   `json:"profile" arg:"PROFILE" help:"a profile's name, or all"`
	Name         string   `json:"name" arg:"UNIT|CATEGORY"`
	Weight       *int     `json:"weight,omitempty" flag:"weight" help:"the weight that a unit ends up with, from 0 to 100; for a category, the <percent> that its line multiplies by"`
	Limit        *int     `json:"limit,omitempty" flag:"limit" help:"the most finished <units> of each type; -1 is no limit"`
	Difficulties []string `json:"difficulties,omitempty" flag:"difficulty" split:", " help:"easy, medium or hard (default: all)"`
	Changing
}

var AISet = define(Info{
	Command: "ai set", Tool: "ai_set", Group: Changes, Effect: Replaces,
	Short:    "Set a weight or a limit of the computer player, in one profile or in all",
	Examples: []string{"ai set default armpw --weight 50 --difficulty hard -t mymod", "ai set all armsilo --limit 0 -t mymod"},
}, func(ctx context.Context, e *Env, in AISetIn) (*change.Result, error) {
	const mostPercent = game.FullWeight * game.FullWeight // it takes 1 to the full weight
	switch {
	case in.Weight == nil && in.Limit == nil:
		return nil, Usagef("give a weight, a limit or both")
	case in.Weight != nil && (*in.Weight < 0 || *in.Weight > mostPercent):
		return nil, Usagef("a weight must be from 0 to %d, or for a category to %d", game.FullWeight, mostPercent)
	case in.Limit != nil && (*in.Limit < game.NoLimit || *in.Limit > math.MaxInt16):
		return nil, Usagef("a limit must be from 0 to %d, or -1 for none", math.MaxInt16)
	}
	difficulties, err := ai.ParseDifficulties(in.Difficulties)
	if err != nil {
		return nil, usage(err)
	}
	o := mod.SetProfile{Profile: in.Profile, Subject: in.Name, Weight: in.Weight, Limit: in.Limit, Difficulties: difficulties}
	return in.run(ctx, e, fmt.Sprintf("Set %s in the profile %s", in.Name, in.Profile), o.Draft)
})
