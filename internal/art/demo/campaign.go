package demo

import (
	"fmt"
	"image"
	"strings"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/game"
)

// addSides gives the game two sides, and a profile for the computer player. Two of its lines do nothing, for the page to show.
func (f files) addSides() {
	var text strings.Builder
	for i, name := range []string{"DEMO", "RIVAL"} {
		fmt.Fprintf(&text, "[SIDE%d]\n{\n\tname=%s;\n\tnameprefix=%s;\n\tcommander=OTTER;\n\tfont=blocks;\n", i, name, name[:3])
		for _, area := range game.SideAreas {
			fmt.Fprintf(&text, "\t[%s] { x1=0; y1=0; x2=0; y2=0; }\n", area)
		}
		text.WriteString("}\n")
	}
	f.addText("gamedata/sidedata.tdf", text.String())
	f["fonts/blocks.fnt"] = blockFont()
	f.addText("ai/default.txt", `# Each unit starts with a weight of 100 and no limit.
plan easy
weight ALL 0.5
limit BADGER 4
limit HERON 0

plan medium hard
weight SENTRY 0.3
weight BADGER 2
limit WORKS 2
limit WEASEL 3

plan hard
limit OTTER 6
`)
}

// blockFont has a filled box for each letter.
func blockFont() []byte {
	font := fnt.Font{Height: 2}
	for letter := 'A'; letter <= 'Z'; letter++ {
		font.Glyphs[letter] = &fnt.Glyph{Width: 2, Ink: []bool{true, false, true, false}}
	}
	return sample.Must(fnt.Encode(&font))
}

// placed is a unit of a mission, so many pixels from one of the map's start positions.
type placed struct {
	unit          string
	start, player int
	by            image.Point
	ident, orders string
}

// addCampaign adds two missions on the ground of the demo's map.
func (f files) addCampaign(terrain []byte) {
	home, far := starts[0], starts[1]
	f.addMission("Landfall", terrain, "The rivals have a &Rtower& on the far isle. Destroy it, and keep your engineer alive.",
		"KillAllOfType=SENTRY;\n\tCommanderKilled=1;", []placed{
			{unit: "OTTER", player: game.Human},
			{unit: "BADGER", player: game.Human, by: image.Pt(64, 0)},
			{unit: "HERON", player: game.Human, by: image.Pt(0, 64)},
			{unit: "SENTRY", start: 1, player: game.Computer, ident: "tower"},
			{unit: "BADGER", start: 1, player: game.Computer, by: image.Pt(-64, 0), orders: "g tower"},
		})
	f.addMission("Crossing", terrain, "Bring a Heron to the &Gfar isle& within five minutes.",
		fmt.Sprintf("MoveUnitToRadius=HERON,%d,%d,96;\n\tDeathTimerRunsOut=300;", far.X, far.Y), []placed{
			{unit: "OTTER", player: game.Human},
			{unit: "HERON", player: game.Human, by: image.Pt(64, 0)},
			{unit: "HERON", start: 1, player: game.Computer, orders: fmt.Sprintf("w 10,p %d %d", (home.X+far.X)/2, (home.Y+far.Y)/2)},
		})
	f.addText("camps/Island War.tdf", `[HEADER]
{
	campaignside=ALL;
}
[MISSION0]
{
	missionfile=Landfall.ota;
	missionname=Landfall;
}
[MISSION1]
{
	missionfile=Crossing.ota;
	missionname=Crossing;
}
`)
}

func (f files) addMission(name string, terrain []byte, briefing, conditions string, units []placed) {
	var list strings.Builder
	for i, u := range units {
		at := starts[u.start].Add(u.by)
		fmt.Fprintf(&list, "\t\t\t[unit%d] { Unitname=%s; Player=%d; XPos=%d; ZPos=%d; Ident=%s; InitialMission=%s; }\n", i, u.unit, u.player, at.X, at.Y, u.ident, u.orders)
	}
	f["maps/"+name+".tnt"] = terrain
	f["camps/briefs/"+name+".txt"] = append([]byte(briefing), game.EndOfBriefing)
	f.addText("maps/"+name+".ota", fmt.Sprintf(`[GlobalHeader]
{
	missionname=%[1]s;
	brief=%[1]s;
	gravity=112;
	%s
	[Schema 0]
	{
		Type=Medium;
		[specials]
		{
			[special0] { specialwhat=StartPos1; XPos=%d; ZPos=%d; }
		}
		[units]
		{
%s		}
	}
}
`, name, conditions, starts[0].X, starts[0].Y, list.String()))
}
