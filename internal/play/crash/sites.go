package crash

import (
	"regexp"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/check"
)

// site is one way in which the game stops. The conformance suite holds these to its records.
type site struct {
	// One of these three says when. The groups of message, a regular expression, hold the file or the name that it speaks of.
	addresses []uint32
	message   string
	hangs     bool

	doing string
	// errors is a regular expression for the check's errors that fit, each written as "rule path message".
	errors string
}

func (s *site) fits(f check.Finding) bool {
	return compiled.Get(s.errors, func() *regexp.Regexp { return regexp.MustCompile("(?i)" + s.errors) }).
		MatchString(strings.Join([]string{f.Rule, f.Path, f.Message}, " "))
}

var compiled memo.Map[string, *regexp.Regexp]

func at(addresses ...uint32) []uint32 { return addresses }

var sites = []site{
	{addresses: at(0x409940), doing: "the game was setting up a unit whose file it could not find again by its UnitName", errors: `^unit-name |^limit .*name`},
	{addresses: at(0x48AE8D, 0x4807E2), doing: "the game was dividing by a unit's MaxDamage", errors: `^fatal-value .*MaxDamage`},
	{addresses: at(0x4E448B), doing: "the game was dividing by zero, as it does for a unit that cannot brake, turn or move", errors: `^fatal-value .*(BrakeRate|TurnRate|MaxVelocity)`},
	{addresses: at(0x458866), doing: "the game was drawing a unit that is neither mobile nor a building", errors: `^fatal-value .*BMcode`},
	{addresses: at(0x47F7BD), doing: "the game was counting down a self-destruction that is too long", errors: `^fatal-value .*countdown`},
	{addresses: at(0x4E6695), doing: "the game was reading past the end of a text, as it does in a Category of one word", errors: `^fatal-value .*Category`},

	{addresses: at(0x467208, 0x46AC5E), doing: "the game was using a weapon that has no place in its table", errors: `^weapon-id `},
	{addresses: at(0x46BAE8), doing: "the game was drawing a shot that has no model", errors: `^fatal-value .*no model`},
	{addresses: at(0x49B8B3), doing: "the game was dividing by the speed of a shot in a burst", errors: `^fatal-value .*burst`},
	{addresses: at(0x49C3E0), doing: "the game was drawing a flame that has no weapontimer", errors: `^fatal-value .*rendertype.*weapontimer`},
	{addresses: at(0x49A79D), doing: "the game was setting off an interceptor that nothing had fired", errors: `^fatal-value .*interceptor`},
	{addresses: at(0x42EDFF, 0x42EEC5), doing: "the game was loading a weapon's explosion that its file lacks", errors: `explosionart`},
	{addresses: at(0x4B7FC8), doing: "the game was drawing a sequence that has no frames", errors: `no frames`},

	{addresses: at(0x4B0BC1), doing: "the game was starting a unit that has no script", errors: `^missing-script `},
	{addresses: at(0x48089A, 0x481370, 0x4B0E66, 0x4B123F, 0x4B13B1), doing: "the game was running a script that uses a variable, an axis, a unit or an address that is not there", errors: `^script-invalid `},
	{addresses: at(0x421639, 0x43E0E4, 0x480D6F, 0x480F39), doing: "the game was running a script that uses a piece that is not there", errors: `^script-(piece|invalid) .*piece`},
	{addresses: at(0x4B1510), doing: "the game was running a script that divides by zero", errors: `^script-division `},
	{addresses: at(0x4F8A90, 0x4F8A93), doing: "the game was comparing a name that is not there, as in a script that is cut short or a mission's unit without Unitname", errors: `^damaged-file .*\.cob|^mission-broken .*Unitname`},

	{addresses: at(0x48A501, 0x4B8BAB, 0x4CB39D, 0x4CB404, 0x4CB40C, 0x4CB43C, 0x4CB4CA), doing: "the game was loading or placing a damaged model", errors: `^(missing-model|damaged-file) .*\.3do`},
	{addresses: at(0x459A4D, 0x459EA1), doing: "the game was drawing a piece with more vertices than it has room for", errors: `^limit .*vertices`},
	{addresses: at(0x4C7A3C, 0x4C7ED0), doing: "the game was drawing a model that is too large, or whose texture has no frames", errors: `^limit .*pixels|texture.*no frames`},
	{addresses: at(0x459435), doing: "the game was drawing a unit with a piece that has moved far away", errors: `^script-piece .*moves`},
	{addresses: at(0x4B8CAA, 0x4B8CBD), doing: "the game was loading a damaged file of sprites or textures", errors: `^damaged-file .*\.gaf|\.gaf, which is damaged`},
	{addresses: at(0x42DF86), doing: "the game was reading a download file that has no entry", errors: `^bad-button .*no section`},
	{addresses: at(0x49E6B0), doing: "the game stopped itself on purpose, as it does for a damaged terrain or a negative footprint", errors: `\.tnt|^fatal-value .*footprint`},

	{addresses: at(0x423CCD, 0x423CD6, 0x45A8D7), doing: "the game was placing the features of a damaged terrain", errors: `^missing-terrain `},
	{addresses: at(0x466BB0, 0x4CBF1D), doing: "the game was drawing a map that does not fill the screen", errors: `^limit .*fill a screen`},
	{addresses: at(0x430054, 0x4E9F00), doing: "the game had overrun the room for a text, as it does where a map names a file by a very long name", errors: `^limit .*too long for a path`},
	{addresses: at(0x40ED4A, 0x4858F1), doing: "the game was making room for a mission's units", errors: `^mission-broken .*maxunits`},
	{addresses: at(0x48003E), doing: "the game was reading an order of a mission that is too long", errors: `^mission-broken .*order`},

	{addresses: at(0x42990A, 0x429B09, 0x4B7F66), doing: "the game was looking for an effect that anims/fx.gaf lacks", errors: `fx\.gaf`},
	{addresses: at(0x4B7F41, 0x4B8B3B), doing: "the game was drawing a panel, cursor or other sprite of its own that its file lacks", errors: `^interface-file \S+\.gaf|^side-broken .*intgaf`},
	{addresses: at(0x467C24), doing: "the game was drawing a player's logo that its file lacks", errors: `logos\.gaf`},
	{addresses: at(0x4AAC43, 0x4E47E9), doing: "the game was opening a screen whose file is empty or missing", errors: `^\S+ \S+\.gui .*(empty|missing)`},
	{addresses: at(0x478469), doing: "the game was looking for a gadget that its screen lacks", errors: `^interface-file .*no gadget`},
	{addresses: at(0x426432, 0x4AB0D3), doing: "the game was opening a window that is larger than the display", errors: `^interface-file .*window`},
	{addresses: at(0x4A7C6C), doing: "the game was opening a screen with more gadgets than it has room for", errors: `^limit .*gadgets`},
	{addresses: at(0x4AC7F1), doing: "the game was loading the colours of its screens", errors: `guipal`},
	{addresses: at(0x4C1555), doing: "the game was writing in a damaged font", errors: `\.fnt`},
	{addresses: at(0x4335C0), doing: "the game was working out lines of sight without its tables", errors: `los\.tdf`},
	{addresses: at(0x47FDBB), doing: "the game was making a unit's sound, and has no sound class", errors: `/sound\.tdf`},
	{addresses: at(0x4C3420, 0x4CF0C1, 0x43166F), doing: "the game was reading the sides, of which it has none or too many", errors: `sidedata`},

	{hangs: true, doing: "the game no longer moved on, as when a script loops without sleeping", errors: `^script-loop |sidedata.*sides`},

	{message: `Parse error in .TDF File!.* from file (?:<NO FILE>|(.+?\.\w{3})\b)?`, doing: "the game met a mistake in a text file", errors: `^tdf-syntax `},
	{message: `Record "" missing from feature files`, doing: "the game was looking for a feature with no name", errors: `has an empty (Corpse|feature)`},
	{message: `Record "(.*)" missing from feature files`, doing: "the game was looking for a feature that is not defined", errors: `^missing-feature `},
	{message: `Unknown TNT version`, doing: "the game was loading a terrain of a kind that it does not know", errors: `^missing-terrain .*version`},
	{message: `Decompression Error`, doing: "the game could not unpack a file of an archive", errors: `^archive-corrupt `},
	{message: `Incompatible units found`, doing: "the game met a unit for a later version", errors: `^unit-version `},
	{message: `Can't load (\w+\.TDF)`, doing: "the game could not read a table that it needs", errors: `.`},
	{message: `No \[(\w+)\] in GAMEDATA/SIDEDATA.TDF`, doing: "the game was reading a side that lacks one of its rectangles", errors: `sidedata`},
	{message: `default meteor shower data was bogus`, doing: "the game was reading its meteor showers", errors: `meteor\.tdf`},
	{message: `Player number \d+ invalid for unit`, doing: "the game was placing a mission's unit for a player that does not exist", errors: `^mission-broken .*Player=`},
	{message: `No suitable schema type`, doing: "the game was starting a mission that has no schema for a campaign", errors: `schema`},
	{message: `Hey, joker! .*?(\S+\.ota)`, doing: "the game was starting a mission whose file is missing or has no header", errors: `.`},
	{message: `The requested (?:campaign|mission) file`, doing: "the game was starting a campaign that it does not have, or that has no mission", errors: `^campaign-broken `},
	{message: `Error in GUI layout`, doing: "the game was showing a campaign that lacks something", errors: `^campaign-broken |no \[SIDE0\]`},
	{message: `^"?palettes\\PALETTE\.PCX"?$`, doing: "the game could not load its colours", errors: `palettes/palette\.`},
	{message: `^"?anims\\\.GAF"?$`, doing: "the game was looking for a file of sprites with no name", errors: `empty explosiongaf|intgaf`},
	{message: `^"?objects3d\\\.3DO"?$`, doing: "the game was looking for a model with no name", errors: `has an empty object`},
	{message: `^"?([\w ]+\\[^\\:]*\.\w{3})"?$`, doing: "the game could not load the file that its message names", errors: `.`},
}
