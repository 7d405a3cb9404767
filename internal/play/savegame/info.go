package savegame

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Extension is that of TA's saved games.
const Extension = ".sav"

const (
	summaryAccount = "Summary"
	radarBox       = "Radar Image"
)

// Presence says whether the install has a save's map.
type Presence string

// The answers. A map counts as installed if both its files are.
const (
	Installed  Presence = "installed"
	Missing    Presence = "missing"
	NotChecked Presence = "not checked" // there is no install, or the save names no map
)

// Summary is what the game shows in its list of saves. What a save does not say is empty.
type Summary struct {
	Description string `json:"description"`
	// Type is "campaign" or "skirmish".
	Type            string   `json:"type"`
	Campaign        string   `json:"campaign"`
	Mission         string   `json:"mission"`
	BetweenMissions bool     `json:"between_missions"`
	Map             string   `json:"map"`
	MapState        Presence `json:"map_state"`
	Players         int32    `json:"players"`
	// GameTime is in hours, minutes and seconds.
	GameTime string `json:"game_time"`
	HasRadar bool   `json:"has_radar"`
}

// Info is the result of [Describe].
type Info struct {
	Path    string  `json:"path"`
	Summary Summary `json:"summary"`
	Bank
}

// Describe reads the save l, and looks for its map in p's install.
func Describe(p *render.Renderer, l vfs.Layer) (*Info, error) {
	bank, err := tree.Decode(l, Decode)
	if err != nil {
		return nil, err
	}
	info := &Info{Path: l.Path(), Summary: bank.summary(), Bank: *bank}
	if info.Summary.Map == "" || p.FS.Dir() == "" {
		return info, nil
	}
	c, err := p.Catalog()
	if err != nil {
		return nil, err
	}
	info.Summary.MapState = findMap(c, missionMap(c, info.Summary))
	return info, nil
}

func (b *Bank) summary() Summary {
	a := b.Account(summaryAccount)
	if a == nil {
		return Summary{MapState: NotChecked}
	}
	s := Summary{
		Description:     a.Strings["Description"],
		Type:            map[int32]string{1: "campaign", 2: "skirmish"}[a.Integers["Gametype"]],
		Campaign:        a.Strings["Campaign"],
		Mission:         a.Strings["Mission"],
		BetweenMissions: a.Integers["BetweenMissions"] != 0,
		Map:             mapName(a.Strings["Map"]),
		MapState:        NotChecked,
		Players:         a.Integers["Players"],
		HasRadar:        len(b.radarData()) > 0,
	}
	if ticks, ok := a.Integers["Game Time"]; ok {
		seconds := uint32(ticks) / game.TicksPerSecond
		s.GameTime = fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return s
}

// mapName takes a map's name from the name of either of its files.
func mapName(stored string) string {
	if ext := names.Ext(stored); ext == ".ota" || ext == ".tnt" {
		return names.Stem(names.Clean(stored))
	}
	return stored
}

// missionMap returns the name of a save's map. A campaign's save has the mission's title there, in the player's language.
func missionMap(c *catalog.Catalog, s Summary) string {
	file, found := c.FS.Winner(game.Campaigns.Path(c.FS.Profile(), s.Campaign))
	if s.Campaign == "" || !found || c.Doc(file).Text == nil {
		return s.Map
	}
	isTitle := func(f tdf.Field) bool { return strings.HasSuffix(names.Fold(f.Key), "missionname") && f.Value == s.Map }
	for _, mission := range c.Doc(file).Text.Sections {
		if slices.ContainsFunc(mission.Fields, isTitle) {
			return mapName(mission.Value("missionfile"))
		}
	}
	return s.Map
}

func findMap(c *catalog.Catalog, name string) Presence {
	if d := c.Find(catalog.Map, name); d != nil && c.Beside(d.Doc.File, catalog.Terrain, ".tnt").Found() {
		return Installed
	}
	return Missing
}

func (b *Bank) radarData() []byte {
	if a := b.Account(summaryAccount); a != nil {
		for _, box := range a.Boxes {
			if box.Name == radarBox {
				return box.Data
			}
		}
	}
	return nil
}

// radar returns the picture without its palette.
func (b *Bank) radar() (*image.Paletted, error) {
	const header = 8
	data := b.radarData()
	if len(data) == 0 {
		return nil, errors.New("the save has no radar picture")
	}
	if len(data) < header {
		return nil, errors.New("the radar picture is cut short")
	}
	width, height, pixels := int64(le.Uint32(data)), int64(le.Uint32(data[4:])), data[header:]
	if err := asset.CheckSize(width, height, asset.MaxPixels); err != nil {
		return nil, fmt.Errorf("the radar: %w", err)
	}
	if width*height == 0 || width*height > int64(len(pixels)) {
		return nil, fmt.Errorf("the radar picture claims %d x %d pixels, and holds %d", width, height, len(pixels))
	}
	return &image.Paletted{Pix: pixels[:width*height], Stride: int(width), Rect: image.Rect(0, 0, int(width), int(height))}, nil
}

// Radar draws the picture that the game shows beside the save l.
func Radar(p *render.Renderer, l vfs.Layer) (*render.Picture, error) {
	bank, err := tree.Decode(l, Decode)
	if err != nil {
		return nil, err
	}
	img, err := bank.radar()
	if err != nil {
		return nil, tree.Blame(l, err)
	}
	picture := &render.Picture{Image: img}
	img.Palette = p.PaletteFor(l, &picture.Notes).Colors()
	return picture, nil
}

// Row is one save of an install.
type Row struct {
	Path     string    `json:"path"`
	Modified time.Time `json:"modified"`
	Summary  Summary   `json:"summary"`
	// Outside is set if it does not lie in the install. Its path is then the one on disk.
	Outside bool `json:"outside,omitempty"`
	// Problem says why it cannot be read.
	Problem string `json:"problem,omitempty"`
}

// Listed is the result of [List].
type Listed struct {
	Saves []Row `json:"saves"`
}

// List describes the saves in any folder of p's install, and those among some files outside it, the newest first.
func List(ctx context.Context, p *render.Renderer, outside ...vfs.Layer) (Listed, error) {
	files := slices.DeleteFunc(slices.Concat(p.FS.List(".", true), outside), func(l vfs.Layer) bool { return names.Ext(l.Name()) != Extension })
	rows := make([]Row, 0, len(files))
	// One at a time: a save within the limits may take hundreds of megabytes, which must not be multiplied by the cores.
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return Listed{}, err
		}
		row := Row{Path: file.Path(), Modified: file.Modified(), Summary: Summary{MapState: NotChecked}}
		if slices.Contains(outside, file) {
			row.Outside, row.Path = true, file.DiskPath()
		}
		if info, err := Describe(p, file); err != nil {
			row.Problem = err.Error()
		} else {
			row.Summary = info.Summary
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return b.Modified.Compare(a.Modified) })
	return Listed{Saves: rows}, nil
}
