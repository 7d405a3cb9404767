package std

// The ports of TA 3.1c, which scripts get and set.
const (
	Activation int32 = 1 + iota
	StandingMoveOrders
	StandingFireOrders
	Health
	InBuildStance
	Busy
	PieceXZ
	PieceY
	UnitXZ
	UnitY
	UnitHeight
	XZAtan
	XZHypot
	Atan
	Hypot
	GroundHeight
	BuildPercentLeft
	YardOpen
	BuggerOff
	Armored

	// LastPort is the highest that 3.1c has. It reads any other as 0.
	LastPort = Armored
)

// Ports are those of both games.
var Ports = []Constant{
	{"ACTIVATION", Activation}, {"STANDINGMOVEORDERS", StandingMoveOrders}, {"STANDINGFIREORDERS", StandingFireOrders},
	{"HEALTH", Health}, {"INBUILDSTANCE", InBuildStance}, {"BUSY", Busy}, {"PIECE_XZ", PieceXZ}, {"PIECE_Y", PieceY},
	{"UNIT_XZ", UnitXZ}, {"UNIT_Y", UnitY}, {"UNIT_HEIGHT", UnitHeight}, {"XZ_ATAN", XZAtan}, {"XZ_HYPOT", XZHypot},
	{"ATAN", Atan}, {"HYPOT", Hypot}, {"GROUND_HEIGHT", GroundHeight}, {"BUILD_PERCENT_LEFT", BuildPercentLeft},
	{"YARD_OPEN", YardOpen}, {"BUGGER_OFF", BuggerOff}, {"ARMORED", Armored},
}

// PatchedPorts are those that patched engines add to TA.
var PatchedPorts = []Constant{
	{"VETERAN_LEVEL", 32}, {"MIN_ID", 69}, {"MAX_ID", 70}, {"MY_ID", 71}, {"UNIT_TEAM", 72},
	{"UNIT_BUILD_PERCENT_LEFT", 73}, {"UNIT_ALLIED", 74}, {"UNIT_IS_ON_THIS_COMP", 75},
}

// KingdomsPorts are those that Kingdoms adds, as far as real sources and their compiled scripts show them.
var KingdomsPorts = []Constant{
	{"WEAPON_AIM_ABORTED", 21}, {"WEAPON_READY", 22}, {"WEAPON_LAUNCH_NOW", 23}, {"FINISHED_DYING", 26},
	{"IN_WATER", 28}, {"CURRENT_SPEED", 29}, {"MAGIC_DEATH", 31}, {"VETERAN_LEVEL", 32}, {"ON_ROAD", 34},
}

// KingdomsConstants are its other names, from the same evidence.
var KingdomsConstants = []Constant{
	{"PLAYSOUND_PRIORITY_BATTLE", 4}, {"EXPTYPE_SMALLEXPLOSION", 256}, {"EXPTYPE_BLOODEXPLOSION", 4096}, {"EXPTYPE_SMALLSMOKE", 8192},
}

// PortName returns the name of a port, or "".
func PortName(port int32, kingdoms bool) string {
	switch {
	case port <= LastPort:
		return NameOf(Ports, port)
	case kingdoms:
		return NameOf(KingdomsPorts, port)
	}
	return NameOf(PatchedPorts, port)
}

// Settable reports whether TA lets a script set the port. Each such port is one bit.
func Settable(port int32) bool {
	switch port {
	case Activation, InBuildStance, Busy, YardOpen, BuggerOff, Armored:
		return true
	}
	return false
}
