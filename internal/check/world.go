package check

// worldAnalyzers look at what the game loads around its units: sides, the interface, missions and the computer player.
var worldAnalyzers = []analyzer{
	totala(requiredTables),   // a missing or empty table without which TA does not start
	totala(meteorDefault),    // the shower that every map falls back on
	totala(hollowTables),     // tables of sight and sound with nothing in them
	totala(sideTable),        // too many sides, incomplete ones, and gaps in the computer player's lists
	totala(engineFiles),      // the screens, art, fonts and palettes that the game loads by name
	totala(colourTables),     // tables for blending and shading that are cut short
	totala(campaigns),        // campaigns that do not parse, or lead to no mission
	totala(computerProfiles), // lines for the computer player that crash the game, or do nothing
}

// The rules for missions, sides, the interface and the computer player.
var (
	sideBroken     = newRule("side-broken", Error, "A side lacks a file that it names, or there are too many sides")
	interfaceFile  = newRule("interface-file", Error, "A screen, picture, font or palette that the game loads by name is unusable")
	campaignBroken = newRule("campaign-broken", Error, "A campaign leads to a mission that cannot start")
	missionBroken  = newRule("mission-broken", Error, "A unit that a mission places stops the game")
	missionOdd     = newRule("mission-odd", Warning, "The game skips a mission's unit, order or condition")
	profileBroken  = newRule("profile-broken", Error, "A line for the computer player crashes the game")
	profileOdd     = newRule("profile-odd", Warning, "A line for the computer player does not do what it says")
)
