package launch

// The game has no flag that starts a battle. So each is written as a mission, and made the first of every campaign.

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strconv"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
)

// The players of a mission.
const (
	human    = 1
	computer = 2
)

// placed is a unit of a mission.
type placed struct {
	unit   string
	player int
	at     image.Point
	orders string
}

// battle is a mission to write.
type battle struct {
	// on is nil for a plain ground: terrain, or else the arena.
	on      *catalog.Def
	terrain []byte
	units   []placed
	// view is the middle of the first view.
	view image.Point
	// asItIs plays the map's own mission.
	asItIs bool
}

// The arena is flat, with land in the north and sea in the south.
const (
	arenaName  = "hapi arena"
	arenaSide  = 3072
	arenaShore = 1536
)

func arenaTerrain() []byte {
	const seaLevel, land, slope = 60, 64, 4
	return plainTerrain(image.Pt(arenaSide, arenaSide).Div(game.CellSize), seaLevel, func(_, z int) int {
		return max(0, min(land, land-slope*(z-arenaShore/game.CellSize)))
	})
}

// plainTerrain has one colour for land and one for water.
func plainTerrain(cells image.Point, seaLevel int, height func(x, z int) int) []byte {
	const side, grass, water = 2 * game.CellSize, 166, 102
	picture := image.NewPaletted(image.Rectangle{Max: cells.Mul(game.CellSize)}, nil)
	for y := range picture.Rect.Dy() {
		for x := 0; x < picture.Rect.Dx(); x += side {
			colour := byte(grass)
			if height(x/game.CellSize, y/side*2) < seaLevel {
				colour = water
			}
			for i := range side {
				picture.Pix[y*picture.Stride+x+i] = colour
			}
		}
	}
	return sample.TNT(sample.Map{Picture: picture, SeaLevel: seaLevel, Cell: func(x, z int) (uint8, uint16) { return uint8(height(x, z)), tnt.None }})
}

const arenaHeader = "[GlobalHeader]\r\n{\r\nmissionname=Arena;\r\nplanet=Green planet;\r\ngravity=112;\r\n" +
	"tidalstrength=20;\r\nminwindspeed=1000;\r\nmaxwindspeed=3000;\r\n[Schema 0]\r\n{\r\nSurfaceMetal=100;\r\n}\r\n}\r\n"

// put writes the battle into the folder as loose files, which win over all others.
func (b battle) put(folder *engine.Folder, c *catalog.Catalog) error {
	profile, name, header := c.FS.Profile(), arenaName, []byte(arenaHeader)
	var err error
	switch {
	case b.on != nil:
		name = b.on.Name
		header, err = tree.Read(b.on.Doc.File)
	case b.terrain != nil:
		err = folder.Put(game.Terrains.Path(profile, name), b.terrain)
	default:
		err = folder.Put(game.Terrains.Path(profile, name), arenaTerrain())
	}
	if err == nil && !b.asItIs {
		if header, err = b.asMission(header, game.Units.Name(profile)); err == nil {
			err = folder.Put(game.Maps.Path(profile, name), header)
		}
	}
	if err != nil {
		return fmt.Errorf("the map %s: %w", name, err)
	}
	encoded, _ := names.CodePage{}.Encode(name) // it was read from that code page
	campaign := []byte("[HEADER]\r\n{\r\ncampaignside=ALL;\r\n}\r\n[MISSION0]\r\n{\r\nmissionname=hapi;\r\nmissionfile=" + encoded + ".ota;\r\n}\r\n")
	err = folder.Put(game.Campaigns.Path(profile, "Arm Campaign"), campaign)
	for _, l := range c.Files(game.Campaigns) {
		// One that does not parse stays, since it stops the player's game too.
		if c.Doc(l).Err == nil {
			err = errors.Join(err, folder.Put(l.Path(), campaign))
		}
	}
	return err
}

// writer keeps the first error of many edits.
type writer struct {
	*tdf.Document
	err error
}

// set takes keys and values in turn.
func (w *writer) set(s *tdf.Section, pairs ...any) {
	for i := 0; i < len(pairs) && w.err == nil; i += 2 {
		w.err = w.Set(s, fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1]))
	}
}

// renew returns an empty section in the place of any of that name.
func (w *writer) renew(parent *tdf.Section, name string) (s *tdf.Section) {
	if w.err == nil && parent.Child(name) != nil {
		w.err = w.RemoveSection(parent.Child(name))
	}
	if w.err == nil {
		s, w.err = w.AddSection(parent, name)
	}
	return s
}

// asMission turns a map's first schema into the battle, which nobody wins or loses for ten hours.
func (b battle) asMission(ota []byte, unitsSection string) ([]byte, error) {
	const tenHours, stores = 36000, 100000
	doc, err := tdf.ParseDocument(ota)
	if err != nil {
		return nil, err
	}
	header := doc.Root().Child("GlobalHeader")
	schemas := catalog.Schemas(header)
	if len(schemas) == 0 {
		return nil, errors.New("it has no schema")
	}
	w, schema := &writer{Document: doc}, schemas[0].Section
	for _, other := range schemas[1:] {
		w.err = errors.Join(w.err, w.RemoveSection(other.Section))
	}
	w.set(header, "SCHEMACOUNT", 1, "lineofsight", 0, "mapping", 0, "nomovie", 1, "maxunits", max(250, len(b.units)), "useonlyunits", "",
		"VictoryTimerRunsOut", tenHours, "DeathTimerRunsOut", tenHours)
	w.set(schema, "Type", "Medium", "aiprofile", cmp.Or(schema.Value("aiprofile"), "DEFAULT"),
		"HumanMetal", stores, "HumanEnergy", stores, "ComputerMetal", stores, "ComputerEnergy", stores)
	w.set(w.renew(w.renew(schema, "specials"), "special0"), "specialwhat", "StartPos1", "XPos", b.view.X, "ZPos", b.view.Y)
	list := w.renew(schema, unitsSection)
	for i, u := range b.units {
		w.set(w.renew(list, "unit"+strconv.Itoa(i)), "Unitname", u.unit, "Player", u.player, "XPos", u.at.X, "ZPos", u.at.Y, "InitialMission", u.orders)
	}
	return doc.Bytes(), w.err
}
