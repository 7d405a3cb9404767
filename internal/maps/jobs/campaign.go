package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/tdf"
)

// NewMission makes a playable mission of a copy of a map, and adds it to a campaign.
type NewMission struct {
	Name, Map string
	// Campaign is started if there is none of that name, for Side or else for the first side.
	Campaign, Side string
}

// Draft is the operation.
func (o NewMission) Draft(ctx context.Context, d *change.Draft) error {
	c, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	campaign, err := openCampaign(d, c, o.Campaign)
	if err != nil {
		return err
	}
	side, err := campaign.settleSide(c, o.Side)
	if err != nil {
		return err
	}
	if err := campaign.add(o.Name); err != nil {
		return err
	}
	job := create(o.Name, func(_ context.Context, l *mapedit.Library) (*mapedit.Map, []string, error) {
		s, err := read(l, o.Map)
		if err != nil {
			return nil, nil, err
		}
		l.Resume(s.Map)
		return s.Map, nil, l.MakeMission(s.Map, mapedit.Mission{Name: o.Name, Side: side})
	})
	return job.write(ctx, d, c, false)
}

// OrderCampaign gives a campaign these missions, in this order.
type OrderCampaign struct {
	Campaign string
	// Missions are the names of maps. One that the campaign has keeps all its keys.
	Missions []string
}

// Draft is the operation.
func (o OrderCampaign) Draft(ctx context.Context, d *change.Draft) error {
	c, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	campaign, err := openCampaign(d, c, o.Campaign)
	if err != nil {
		return err
	}
	if _, err := campaign.settleSide(c, ""); err != nil {
		return err
	}
	if len(o.Missions) == 0 {
		return errors.New("a campaign needs at least one mission")
	}
	left := campaign.missions()
	var ordered []*tdf.Section
	for _, name := range o.Missions {
		i := slices.IndexFunc(left, func(m game.Mission) bool { return names.Equal(m.Map(), name) || names.Equal(m.File.Value, name) })
		if i >= 0 {
			ordered, left = append(ordered, left[i].Section), slices.Delete(left, i, i+1)
			continue
		}
		mission, err := c.Named(catalog.Map, name)
		if err != nil {
			return err
		}
		if len(catalog.MissionSchemas(catalog.Schemas(mission.Section))) == 0 {
			return fmt.Errorf("%s is a map for skirmish; %s makes a mission of it", mission.Name, hint.Command("mission new", "the form for a new mission"))
		}
		if err := campaign.add(mission.Name); err != nil {
			return err
		}
		ordered = append(ordered, campaign.missions()[len(campaign.missions())-1].Section)
	}
	var errs []error
	for _, m := range left {
		d.Notef("%s leaves the campaign; its files stay", m.Map())
		errs = append(errs, campaign.RemoveSection(m.Section))
	}
	// The game goes by the numbers, so no text has to move.
	for n, s := range ordered {
		if name := game.MissionPrefix + strconv.Itoa(n); !names.Equal(s.Name, name) {
			errs = append(errs, campaign.RenameSection(s, name))
		}
	}
	return errors.Join(errs...)
}

// campaignText is a campaign's file, open for changes.
type campaignText struct {
	*tdf.Document
	name string
}

func openCampaign(d *change.Draft, c *catalog.Catalog, name string) (campaignText, error) {
	if c.Kingdoms() {
		return campaignText{}, errors.New("only the campaigns of Total Annihilation are known, and this install is Kingdoms")
	}
	if !c.FileFor(catalog.Campaign, game.Campaigns, name).Found() && mapedit.CheckName(name) != nil {
		return campaignText{}, fmt.Errorf("%q cannot be a campaign's name; use Western letters, digits and spaces, with no dot", name)
	}
	doc, err := d.Edit(game.Campaigns.Path(d.Profile, name), "the campaign's missions")
	return campaignText{Document: doc, name: name}, err
}

func (t campaignText) read() game.Campaign { return game.ReadCampaign(&tdf.File{Section: *t.Root()}) }

func (t campaignText) missions() []game.Mission { return t.read().Missions }

// settleSide gives a new campaign its side, and returns the index of the side that the person plays.
func (t campaignText) settleSide(c *catalog.Catalog, typed string) (int, error) {
	var playable []string
	for _, s := range c.Sides()[:min(len(c.Sides()), game.PlayableSides)] {
		playable = append(playable, game.ReadSide(s).Name)
	}
	if len(playable) == 0 {
		return 0, fmt.Errorf("a campaign needs the game's sides; %s", hint.NameInstall)
	}
	has := t.read().Side.Value
	if has != game.AnySide {
		typed = cmp.Or(typed, has)
	}
	side := slices.IndexFunc(playable, func(name string) bool { return typed == "" || names.Equal(name, typed) })
	switch {
	case side < 0:
		return 0, fmt.Errorf("a campaign is for %s, and not for %q", strings.Join(playable, " or "), typed)
	case has == game.AnySide || names.Equal(has, playable[side]):
		return side, nil
	case has != "":
		return 0, fmt.Errorf("the campaign %s is for %s", t.name, has)
	}
	header := t.Root().Child(game.CampaignHeader)
	if header == nil {
		var err error
		header, err = t.AddSection(t.Root(), game.CampaignHeader)
		if err != nil {
			return 0, err
		}
	}
	return side, t.Set(header, game.CampaignSide, playable[side])
}

func (t campaignText) add(mission string) error {
	count := len(t.missions())
	if count >= game.MissionRoom {
		return fmt.Errorf("the campaign %s has the %d missions that the game has room for; start another", t.name, game.MissionRoom)
	}
	if beyond := t.Root().Child(game.MissionPrefix + strconv.Itoa(count+1)); beyond != nil {
		return fmt.Errorf("the campaign %s has a [%s] after a gap, which a new mission would bring into the game; remove or renumber it first", t.name, beyond.Name)
	}
	s, err := t.AddSection(t.Root(), game.MissionPrefix+strconv.Itoa(count))
	if err != nil {
		return err
	}
	if err := t.Set(s, "missionfile", mission+".ota"); err != nil {
		return err
	}
	return t.Set(s, "missionname", mission)
}
