package game

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/tdf"
)

const (
	// AnySide is the campaignside of a campaign that every side can play.
	AnySide = "ALL"
	// AnyType stands for every unit in some conditions of victory.
	AnyType = "ANYTYPE"
	// MissionRoom is how many missions of a campaign the game keeps results for.
	MissionRoom = 25
	// MostUnits is the highest maxunits for which 16 bits count the units of all players.
	MostUnits = math.MaxUint16 / MaxPlayers
	// LongestOrder is the most characters of one order that the game survives.
	LongestOrder = 256
	// LongestPath is the most characters that it has room for where a map names a file.
	LongestPath = 255
	// EndOfBriefing is the byte after the last that the game shows of one.
	EndOfBriefing = 0xff
)

// The owners of a mission's units.
const (
	Human    = 1
	Computer = 2
)

// The parts of a campaign's file. A number from 0 follows MissionPrefix.
const (
	CampaignHeader = "HEADER"
	CampaignSide   = "campaignside"
	MissionPrefix  = "MISSION"
)

// StockCampaigns names the game's own campaign for each playable side.
var StockCampaigns = [PlayableSides]string{"Arm Campaign", "Core Campaign"}

// Campaign is a file of the [Campaigns] folder.
type Campaign struct {
	// Side is a side's name in exact case, or [AnySide].
	Side tdf.Field
	// Missions run from [MISSION0] up to the first gap.
	Missions []Mission
}

// Mission is one step of a campaign.
type Mission struct {
	Section *tdf.Section
	// File names the map's .ota.
	File tdf.Field
}

// Map returns the name of the mission's map.
func (m Mission) Map() string { return Stem(m.File.Value) }

// ReadCampaign reads a campaign's file.
func ReadCampaign(file *tdf.File) (c Campaign) {
	c.Side, _ = file.Child(CampaignHeader).Lookup(CampaignSide)
	for _, s := range Numbered(file.Sections, MissionPrefix) {
		m := Mission{Section: s}
		m.File, _ = s.Lookup("missionfile")
		c.Missions = append(c.Missions, m)
	}
	return c
}

// Numbered returns the sections whose names are a prefix and 0, 1 and so on, up to the first gap.
func Numbered(sections []*tdf.Section, prefix string) (run []*tdf.Section) {
	first := make(map[string]*tdf.Section, len(sections))
	for _, s := range sections {
		if name := names.Fold(s.Name); first[name] == nil {
			first[name] = s
		}
	}
	for {
		s := names.Lookup(first, prefix+strconv.Itoa(len(run)))
		if s == nil {
			return run
		}
		run = append(run, s)
	}
}

// PlacedUnit is a unit that a mission starts with.
type PlacedUnit struct {
	Section *tdf.Section
	// Type is its Unitname, and Ident its label for other units' orders.
	Type, Ident string
	// Player is [Human] or [Computer] in a sound mission.
	Player int
	Orders []Order
}

// ReadPlacedUnit reads an item of a schema's list of units.
func ReadPlacedUnit(s *tdf.Section) PlacedUnit {
	u := PlacedUnit{Section: s, Type: s.Value("Unitname"), Ident: s.Value(IdentKey)}
	u.Player = max(int(uint8(s.Int("Player", 0))), Human)
	u.Orders = ReadOrders(OrdersKey.Text(s))
	return u
}

// FindPlaced returns the index of the unit that an order means by a name, or -1: the first whose Ident or type that is.
func FindPlaced(units []PlacedUnit, name string) int {
	return slices.IndexFunc(units, func(u PlacedUnit) bool {
		return name != "" && (names.Equal(u.Ident, name) || names.Equal(u.Type, name))
	})
}

// PathLength returns how long a path the game makes of a map's key that names a file, or 0 for another key.
// It first tries a folder named after the language, taken to be English.
func PathLength(key, value string) int {
	const language, ending = len("-english/"), len(".txt")
	var folder string
	switch k := cmp.Or(MapKeys.Find(key), SchemaKeys.Find(key)); {
	case names.Equal(key, "missionhint"):
		folder = "camps/hints"
	case k == nil || k.Folder == nil:
		return 0
	case k.Folder != Glamour: // which is added later
		folder = k.Folder.stock
	}
	return len(folder) + language + max(utf8.RuneCountInString(value), utf8.RuneCountInString(Stem(value))+ending)
}

// FacingSouth is the Angle of a placed unit that stands as a built one does. 0 is north, and 90 west.
const FacingSouth = 180
