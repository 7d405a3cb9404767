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
	tdfSuspect      = Rule{"tdf-suspect", Warning, "The game silently misreads a line"}
	missingWeapon   = Rule{"missing-weapon", Warning, "Something names an undefined weapon"}
	missingAsset    = Rule{"missing-asset", Warning, "A texture, sound, picture or animation is missing"}
	buildSlot       = Rule{"build-slot", Warning, "Two units are on one build button"}
	mapUnplayable   = Rule{"map-unplayable", Warning, "A map cannot be chosen or started"}
	shadowed        = Rule{"shadowed", Warning, "A mod's file or feature loses to a different copy"}
	stalePatch      = Rule{"stale-patch", Warning, "A patch mends an add-on that has changed or gone"}
	hpiSlot         = Rule{"hpi-slot", Warning, "An .hpi is past the ten slots"}
	orderDiffers    = Rule{"order-differs", Warning, "The engine picks another copy than the documented order"}
	unsigned        = Rule{"unsigned", Warning, "Kingdoms drops the archive for lack of a signature"}
)

// Rules lists them all.
func Rules() []Rule {
	return []Rule{
		engineMismatch, modUnread,
		archiveSkipped, archiveCorrupt, wrongRoot, tdfSyntax, unitInfo, unitCopyright, unitVersion, unitName, looseDefinition,
		missingModel, missingScript, missingFeature, missingTerrain, weaponID, limit,
		tdfSuspect, missingWeapon, missingAsset, buildSlot, mapUnplayable, shadowed, stalePatch, hpiSlot, orderDiffers, unsigned,
	}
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
