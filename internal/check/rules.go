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

// The rules.
var (
	engineMismatch  = Rule{"engine-mismatch", Error, "The named profile contradicts the evidence in the folder"}
	modUnread       = Rule{"mod-unread", Error, "A large mod in the folder was not read"}
	archiveSkipped  = Rule{"archive-skipped", Error, "The game does not mount the archive"}
	archiveCorrupt  = Rule{"archive-corrupt", Error, "A file cannot be read or unpacked"}
	wrongRoot       = Rule{"wrong-root", Error, "The files are not in folders that the game reads"}
	tdfSyntax       = Rule{"tdf-syntax", Error, "A text file that the game loads does not parse"}
	unitInfo        = Rule{"unit-info", Error, "A unit file has no [UNITINFO]"}
	unitCopyright   = Rule{"unit-copyright", Error, "A unit lacks the exact Copyright line"}
	unitVersion     = Rule{"unit-version", Error, "A unit's Version is above 3.1"}
	unitName        = Rule{"unit-name", Error, "A unit's file is not named after its UnitName"}
	looseDefinition = Rule{"loose-definition", Error, "A unit or weapon file is not in an archive"}
	missingModel    = Rule{"missing-model", Error, "A model is missing or unreadable"}
	missingScript   = Rule{"missing-script", Error, "A unit has no script"}
	missingFeature  = Rule{"missing-feature", Error, "A unit, feature or map names an undefined feature"}
	missingTerrain  = Rule{"missing-terrain", Error, "A map's .tnt is missing or unreadable"}
	weaponID        = Rule{"weapon-id", Error, "A weapon's ID is missing, taken or out of range"}
	limit           = Rule{"limit", Error, "There is more of something than the engine has room for"}
	fatalValue      = Rule{"fatal-value", Error, "A unit or weapon has a value that crashes the game"}
	gameData        = Rule{"game-data", Error, "A table that the game needs to start is empty or incomplete"}
	damagedFile     = Rule{"damaged-file", Error, "A script, animation, picture, sound or font does not decode"}
	mapBroken       = Rule{"map-broken", Error, "A map stops the game, or the list of maps"}
	oddValue        = Rule{"odd-value", Warning, "A value keeps a unit or weapon from working as meant"}
	unknownKey      = Rule{"unknown-key", Warning, "A key is near one that the game knows, and is ignored"}
	repeatedKey     = Rule{"repeated-key", Warning, "A key is set twice, and only the last counts"}
	unknownSide     = Rule{"unknown-side", Warning, "A unit's Side is none of the game's"}
	unknownClass    = Rule{"unknown-class", Warning, "A unit's MovementClass is not defined"}
	yardMap         = Rule{"yard-map", Warning, "A building's YardMap does not fit its footprint"}
	noDamage        = Rule{"no-damage", Warning, "A weapon has no [DAMAGE]"}
	unbuildable     = Rule{"unbuildable", Warning, "No person can build a unit"}
	unknownProduct  = Rule{"unknown-product", Warning, "A build button or list names no unit"}
	unknownBuilder  = Rule{"unknown-builder", Warning, "A download entry's UNITMENU is no builder"}
	badButton       = Rule{"bad-button", Warning, "A download entry names a page or button that does not exist"}
	buttonPicture   = Rule{"button-picture", Warning, "A download entry's button has no picture"}
	misplacedFile   = Rule{"misplaced-file", Warning, "A file's name or folder is near one that the game reads"}
	noBaseGame      = Rule{"no-base-game", Note, "Kingdoms' own archives are absent, so references are not judged"}
	tdfSuspect      = Rule{"tdf-suspect", Warning, "The game silently misreads a line"}
	missingWeapon   = Rule{"missing-weapon", Warning, "Something names an undefined weapon"}
	missingAsset    = Rule{"missing-asset", Warning, "A texture, sound, picture or animation is missing"}
	buildSlot       = Rule{"build-slot", Warning, "Two units are on one build button"}
	featureDropped  = Rule{"feature-dropped", Warning, "The game drops one of a map's features as it loads the map"}
	mapUnplayable   = Rule{"map-unplayable", Warning, "A map cannot be chosen or started"}
	shadowed        = Rule{"shadowed", Warning, "A mod's file or feature loses to a different copy"}
	stalePatch      = Rule{"stale-patch", Warning, "A patch mends an add-on that has changed or gone"}
	hpiSlot         = Rule{"hpi-slot", Warning, "An .hpi is past the ten slots"}
	orderDiffers    = Rule{"order-differs", Warning, "The engine picks another copy than the documented order"}
	unsigned        = Rule{"unsigned", Warning, "Kingdoms drops the archive for lack of a signature"}
)

// Rules lists them all.
func Rules() []Rule {
	return append([]Rule{
		engineMismatch, modUnread,
		archiveSkipped, archiveCorrupt, wrongRoot, tdfSyntax, unitInfo, unitCopyright, unitVersion, unitName, looseDefinition,
		missingModel, missingScript, missingFeature, missingTerrain, weaponID, limit,
		tdfSuspect, missingWeapon, missingAsset, buildSlot, mapUnplayable, featureDropped, shadowed, stalePatch, hpiSlot, orderDiffers, unsigned,
		fatalValue, gameData, damagedFile, mapBroken, oddValue, unknownKey, repeatedKey, unknownSide, unknownClass, yardMap, noDamage,
		unbuildable, unknownProduct, unknownBuilder, badButton, buttonPicture, misplacedFile, noBaseGame,
	}, scriptRules...)
}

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
