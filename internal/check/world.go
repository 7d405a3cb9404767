package check

// worldAnalyzers look at what the game loads around its units: sides, the interface, missions and the computer player.
var worldAnalyzers = []analyzer{
	totala(requiredTables), // a missing or empty table without which TA does not start
	totala(sideTable),      // incomplete sides, and gaps in the computer player's lists
}
