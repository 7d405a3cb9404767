// Package game holds what the two games expect of their files, as tables: the
// folders that they read, the keys that they know, how they read each value, and
// what a value refers to. It reads no file itself.
package game

import (
	"image"
	"math"

	"github.com/hapi/hapi/internal/codec/asset"
)

// Kind is a kind of definition, or of thing that one refers to.
type Kind string

// The kinds of definition.
const (
	Unit    Kind = "unit"
	Weapon  Kind = "weapon"
	Feature Kind = "feature"
	Map     Kind = "map"
)

// The kinds of thing that definitions refer to.
const (
	Model         Kind = "model"
	Script        Kind = "script"
	Terrain       Kind = "terrain"
	Picture       Kind = "picture"
	Sound         Kind = "sound"
	Animation     Kind = "animation" // a GAF file
	Sequence      Kind = "sequence"  // one entry of it
	Texture       Kind = "texture"
	Menu          Kind = "menu"
	File          Kind = "file" // any other text file
	SoundClass    Kind = "sound-class"
	MovementClass Kind = "movement-class"
	Explosion     Kind = "explosion-class"
	Side          Kind = "side"
	CampaignKind  Kind = "campaign"
)

// The measures of the game's world.
const (
	TicksPerSecond = 30
	CellSize       = 16      // in pixels
	FullTurn       = 1 << 16 // in units of angle
	// MaxHealth is the most that a unit can have, or lose in one hit: health is a signed 16-bit number.
	MaxHealth = 1<<15 - 1
	// MaxCells is the longest side of a map that signed 16-bit positions, in pixels, reach across.
	MaxCells = math.MaxInt16 / CellSize
	// MaxPlayers is also the number of the last start position.
	MaxPlayers = 10
	// MaxSides is more than any engine has.
	MaxSides = 64
)

// The files of the gamedata folder that hold what definitions refer to.
const (
	SideData        = "sidedata.tdf"
	MoveInfo        = "moveinfo.tdf"
	SoundClasses    = "sound.tdf"
	Meteors         = "meteor.tdf"
	InterfaceSounds = "allsound.tdf"
)

// TeamTextures is the file of textures that have a frame for each player's colour.
const TeamTextures = "logos.gaf"

// StartupFiles lists the files of the gamedata folder that TA parses as it starts.
var StartupFiles = []string{SideData, MoveInfo, SoundClasses, Meteors, InterfaceSounds, SightLines, "translate.tdf", "help.tdf", "version.tdf"}

// SoundEvents lists the keys of a sound class. Each may be followed by the same key with 1, 2 and so on.
var SoundEvents = []string{
	"select", "underattack", "activate", "deactivate", "ok", "arrived", "cant", "unitcomplete", "build", "repair", "working",
	"load", "unload", "cloak", "uncloak", "capture", "count0", "count1", "count2", "count3", "count4", "count5", "canceldestruct",
}

// EventSound describes each of those keys.
var EventSound = &Key{Type: Text, Target: Sound, Folder: Sounds}

// KingdomsWeapons lists the sections of a Kingdoms unit file that are weapons.
var KingdomsWeapons = []string{"WEAPON1", "WEAPON2", "WEAPON3", "EXPLODEAS"}

// SmallestMap returns the least size, in pixels, of a map that TA can show on a screen: less its rim, it must fill all that the panels leave.
func SmallestMap(screen image.Point) image.Point {
	panels := image.Pt(128, 64)
	return screen.Sub(panels).Add(asset.Rim)
}
