package check

import "slices"

// An analyzer looks for one kind of mistake, and reports each case under a [Rule]. It does not read what the
// others find, so that their order does not matter; what several need is a [fact].
type analyzer func(*pass)

// allAnalyzers starts with the slowest, so that no core is left waiting for it.
var allAnalyzers = slices.Concat(mapAnalyzers, []analyzer{
	damagedFiles,                                 // binary files that do not decode, or that the game cannot use
	each(layouts, placement),                     // files that lie where the game does not look
	innerArchives,                                // archives inside a mod
	unlistedTerrains,                             // terrains without the .ota by which the game finds them
	startupTexts,                                 // mistakes in the text of the files that the game reads as it starts
	totala(hiddenFeatures),                       // a mod's features that lose to another of their name
	totala(classKeys),                            // mistakes in the keys of movement classes
	totala(definitionKeys),                       // keys of definitions and download entries that the game ignores or misreads
	totala(each(parsedUnits, emptyNames)),        // an empty name of a model or corpse
	totala(emptyInFeatures),                      // an empty name of a feature's model or remains
	totala(each(loadedWeapons, emptyExplosions)), // an empty name of an explosion
	totala(each(madeUnits, unitHealth)),          // health or a countdown out of range
	totala(each(madeUnits, unitMotion)),          // a mover that cannot move, turn or stop
	totala(each(madeUnits, unitWork)),            // building that takes no time, or never ends
	totala(each(madeUnits, unitSide)),            // a side that the game lacks
	totala(each(madeUnits, unitModel)),           // a model that is too large to draw, or has lost its ground plate
	totala(each(madeUnits, unitYard)),            // a yard map that does not fit its building
	totala(each(loadedWeapons, damageTable)),     // a [DAMAGE] that is missing or misread
	totala(each(loadedWeapons, weaponFlight)),    // a shot that crashes the game, or is never fired
	totala(interceptorBursts),                    // an interceptor that bursts where something dies or burns
	totala(buttonUnits),                          // buttons that name no unit, or have no picture
	totala(each(madeUnits, orderNames)),          // a name for which a button gives an order
	totala(withoutButton),                        // units that have no button and no other way into a game
	engineLimits,                                 // more units, letters, download entries or movement classes than fit
	unitScripts,                                  // faults in the scripts that units run
	staleScripts,                                 // compiled scripts whose source has moved on
	stalePatches,                                 // mended files whose originals have changed or gone
}, archiveAnalyzers, gateAnalyzers, worldAnalyzers)

// archiveAnalyzers look at what is mounted, and at which copies lose.
var archiveAnalyzers = []analyzer{
	skippedArchives, // archives that the game does not mount
	mountedArchives, // archives that it mounts late, or cannot take whole
	sayNoBase,       // add-ons in a folder that lacks the game
	overrides,       // files that lose where that is probably not meant
}

// gateAnalyzers give every finding whose repair is [PassGate], [FreeButton] or [ShortenList].
var gateAnalyzers = []analyzer{
	engineFaults,                            // the units and weapons that the catalogue saw the engine lose
	totala(each(parsedUnits, unitCategory)), // a category of one word
	totala(downloadEntries),                 // download entries that lack a unit or a builder
	totala(each(buildMenus, menuSlots)),     // entries on a button that is absent or taken
	totala(clashesOutside),                  // the same, for builders outside a mod that is checked alone
	totala(each(buildMenus, buildList)),     // unknown units in the computer player's lists, or too many
}

// mapAnalyzers are those that a check of one map needs too.
var mapAnalyzers = []analyzer{
	brokenReferences,                     // what is named and not there
	totala(framelessArt),                 // textures and sequences that are there and hold no picture
	unreadableTables,                     // models and terrains whose table of names does not read
	namedTexts,                           // mistakes in the menus and lists of units that definitions lead to
	totala(each(checkedMaps, mapHeader)), // an .ota that hides its map, or that stops the game
	each(readMaps, terrainOf),            // terrains that do not read, and start positions that are not on them
	totala(asLoaded),                     // features that the game drops, and commanders that cannot move
}

// totala marks an analyzer that goes by rules which are not established for Kingdoms.
func totala(a analyzer) analyzer {
	return func(p *pass) {
		if !p.Kingdoms() {
			a(p)
		}
	}
}

// each returns an analyzer that looks at the items of a list one by one.
func each[T any](list *fact[[]T], look func(*pass, T)) analyzer {
	return func(p *pass) {
		for _, item := range list.of(p) {
			look(p, item)
		}
	}
}
