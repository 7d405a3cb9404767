package conformance

// disagreements lists exactly the cases on which the check and the game differ.
var disagreements = []string{
	// The game stops or loses something, and the check has no error.
	"archives/another gp3",
	"archives/eleventh hpi",
	"archives/in a subfolder",
	"archives/unit in a subfolder",
	"features/featuredead empty",
	"menus/download file empty",
	"models/piece of 3000 vertices",
	"units/Category of one word",
	"units/file empty",
	"weapons/ballistic burst without weapontimer",
	"weapons/explosionart not in its file",
	"weapons/waterexplosionart not in its file",

	// The game plays, and the check has an error.
	"models/no corners in a child's first face",
	"models/no corners in the selection face",
	"units/MaxDamage -1",
	"units/Version 4",
	"units/loose file",
	"units/loose file over a packed one",
	"weapons/loose file",

	// The same, but the records do not settle it. The game reads past a buffer and
	// lives, or the suite does not look for what is said to be lost, or the weapon never fires.
	"features/2100 models",
	"models/corner just out of range",
	"scripts/runs past the end",
	"units/countdown 6",
	"weapons/ballistic with weaponvelocity 0",
}
