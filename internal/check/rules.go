package check

import (
	"fmt"
	"slices"
	"strings"
)

// Severity says how bad a finding is.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the game stops, or something is lost
	Warning Severity = "warning" // it runs, but not as meant
	Note    Severity = "note"    // harmless
)

// Severities lists them, worst first.
var Severities = []Severity{Error, Warning, Note}

// Rule is one kind of finding.
type Rule struct {
	ID string
	// Severity is the usual one. A harmless case of the rule gets a lower one.
	Severity Severity
	Summary  string
}

var declared []Rule

func newRule(id string, usual Severity, summary string) Rule {
	rule := Rule{ID: id, Severity: usual, Summary: summary}
	declared = append(declared, rule)
	return rule
}

// The rules.
var (
	engineMismatch  = newRule("engine-mismatch", Error, "The named profile contradicts the evidence in the folder")
	modUnread       = newRule("mod-unread", Error, "A large mod in the folder was not read")
	archiveSkipped  = newRule("archive-skipped", Error, "The game does not mount the archive")
	archiveCorrupt  = newRule("archive-corrupt", Error, "A file cannot be read or unpacked")
	wrongRoot       = newRule("wrong-root", Error, "The files are not in folders that the game reads")
	tdfSyntax       = newRule("tdf-syntax", Error, "A text file that the game loads does not parse")
	unitInfo        = newRule("unit-info", Error, "A unit file has no [UNITINFO]")
	unitCopyright   = newRule("unit-copyright", Error, "A unit lacks the exact Copyright line")
	unitVersion     = newRule("unit-version", Error, "A unit's Version is above the engine's")
	unitName        = newRule("unit-name", Error, "A unit's file is not named after its UnitName")
	looseDefinition = newRule("loose-definition", Error, "A unit or weapon file is not in an archive")
	missingModel    = newRule("missing-model", Error, "A model is missing or unreadable")
	missingScript   = newRule("missing-script", Error, "A unit has no script")
	missingFeature  = newRule("missing-feature", Error, "A unit, feature or map names an undefined feature")
	missingTerrain  = newRule("missing-terrain", Error, "A map's .tnt is missing or unreadable")
	weaponID        = newRule("weapon-id", Error, "A weapon's ID is missing, taken or out of range")
	limit           = newRule("limit", Error, "There is more of something than the engine has room for")
	tdfSuspect      = newRule("tdf-suspect", Warning, "The game silently misreads a line")
	missingWeapon   = newRule("missing-weapon", Warning, "Something names an undefined weapon")
	missingAsset    = newRule("missing-asset", Warning, "A texture, sound, picture or animation is missing")
	buildSlot       = newRule("build-slot", Warning, "Two units are on one build button")
	mapUnplayable   = newRule("map-unplayable", Warning, "A map cannot be chosen or started")
	featureDropped  = newRule("feature-dropped", Warning, "The game drops one of a map's features as it loads the map")
	shadowed        = newRule("shadowed", Warning, "A mod's file or feature loses to a different copy")
	stalePatch      = newRule("stale-patch", Warning, "A patch mends an add-on that has changed or gone")
	hpiSlot         = newRule("hpi-slot", Warning, "An .hpi is past the ten slots")
	orderDiffers    = newRule("order-differs", Warning, "The engine picks another copy than the documented order")
	unsigned        = newRule("unsigned", Warning, "Kingdoms drops the archive for lack of a signature")
	fatalValue      = newRule("fatal-value", Error, "A unit or weapon has a value that crashes the game")
	gameData        = newRule("game-data", Error, "A table that the game needs to start is empty or incomplete")
	damagedFile     = newRule("damaged-file", Error, "A script, animation, picture, sound or font does not decode")
	mapBroken       = newRule("map-broken", Error, "A map stops the game, or the list of maps")
	oddValue        = newRule("odd-value", Warning, "A value keeps a unit, weapon or map from working as meant")
	unknownKey      = newRule("unknown-key", Warning, "A key is near one that the game knows, and is ignored")
	repeatedKey     = newRule("repeated-key", Warning, "A key is set twice, and only the last counts")
	unknownSide     = newRule("unknown-side", Warning, "A unit's Side is none of the game's")
	unknownClass    = newRule("unknown-class", Warning, "A unit's MovementClass is not defined")
	yardMap         = newRule("yard-map", Warning, "A building's YardMap does not fit its footprint")
	noDamage        = newRule("no-damage", Warning, "A weapon has no [DAMAGE]")
	unbuildable     = newRule("unbuildable", Warning, "No person can build a unit")
	unknownProduct  = newRule("unknown-product", Warning, "A build button or list names no unit")
	unknownBuilder  = newRule("unknown-builder", Warning, "A download entry's UNITMENU is no builder")
	badButton       = newRule("bad-button", Warning, "A download entry names a page or button that does not exist")
	buttonPicture   = newRule("button-picture", Warning, "A download entry's button has no picture")
	misplacedFile   = newRule("misplaced-file", Warning, "A file's name or folder is near one that the game reads")
	badSource       = newRule("bad-source", Error, "A mod's source does not give a file for the game")
	noBaseGame      = newRule("no-base-game", Note, "The game's own archives are absent, so references are not judged")
)

// Rules lists them all.
func Rules() []Rule { return slices.Concat(declared, scriptRules) }

// CheckRuleNames refuses an ID that is no rule's.
func CheckRuleNames(ids []string) error {
	var known []string
	for _, r := range Rules() {
		known = append(known, r.ID)
	}
	for _, id := range ids {
		if !slices.Contains(known, id) {
			return fmt.Errorf("unknown rule %q; the rules are %s", id, strings.Join(known, ", "))
		}
	}
	return nil
}

func (r Rule) as(s Severity) Rule {
	r.Severity = s
	return r
}
