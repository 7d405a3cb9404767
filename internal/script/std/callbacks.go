package std

import "github.com/hapi/hapi/internal/base/names"

// Callback is a function that the game starts. It matches the name case-exactly.
type Callback struct {
	Name       string
	Parameters []string
	// Query says that the game runs it at once and reads its parameters back, blocked or not.
	Query bool
	// Pieces is how many of the first parameters answer with a piece.
	Pieces int
	// Aim says that the weapon fires only if it returns true.
	Aim bool
}

// Weapons are the endings of the callbacks of a unit's three weapons.
var Weapons = [...]string{"Primary", "Secondary", "Tertiary"}

func started(name string, parameters ...string) Callback {
	return Callback{Name: name, Parameters: parameters}
}

func pieceQuery(name string, more ...string) Callback {
	return Callback{Name: name, Parameters: append([]string{"piecenum"}, more...), Query: true, Pieces: 1}
}

func taCallbacks() []Callback {
	list := []Callback{
		started("Create"), started("Activate"), started("Deactivate"),
		{Name: "Killed", Parameters: []string{"severity", "corpsetype"}, Query: true},
		pieceQuery("SweetSpot"), pieceQuery("QueryBuildInfo"), pieceQuery("QueryNanoPiece"), pieceQuery("QueryTransport"),
		{Name: "QueryLandingPad", Parameters: []string{"pad1", "pad2", "pad3", "pad4"}, Query: true, Pieces: 4},
		started("HitByWeapon", "anglex", "anglez"), started("RockUnit", "anglex", "anglez"), started("TakeDamage", "healthleft"),
		started("TargetCleared", "weapon"), started("SetMaxReloadTime", "time"),
		started("SetSpeed", "rate"), started("SetDirection", "heading"), started("setSFXoccupy", "terrain"),
		started("StartMoving"), started("StopMoving"), started("MoveRate1"), started("MoveRate2"), started("MoveRate3"),
		started("StartBuilding", "heading", "pitch"), started("StopBuilding"),
		started("BeginTransport", "height"), started("EndTransport"),
		started("TransportPickup", "unitid"), started("TransportDrop", "unitid", "position"),
	}
	for _, weapon := range Weapons {
		aim := Callback{Name: "Aim" + weapon, Parameters: []string{"heading", "pitch"}, Aim: true}
		list = append(list, aim, pieceQuery("AimFrom"+weapon), pieceQuery("Query"+weapon), started("Fire"+weapon))
	}
	return list
}

// kingdomsCallbacks are those that real sources for Kingdoms show, beside TA's.
func kingdomsCallbacks() []Callback {
	return []Callback{
		{Name: "Killed", Parameters: []string{"severity", "corpsetype", "damagetype"}, Query: true},
		started("Dying", "damagetype"), started("TurnDirection", "direction"),
		started("AimWeapon", "heading", "pitch", "weapon"), started("FireWeapon", "weapon"),
		pieceQuery("QueryWeapon", "weapon"), pieceQuery("QueryBlood"),
	}
}

func byFoldedName(list []Callback) map[string]*Callback {
	index := map[string]*Callback{}
	for i := range list {
		index[names.Fold(list[i].Name)] = &list[i]
	}
	return index
}

var (
	inTA       = byFoldedName(taCallbacks())
	inKingdoms = byFoldedName(append(taCallbacks(), kingdomsCallbacks()...))
)

// CallbackLike returns the callback that has the name in any letter case, or nil.
func CallbackLike(name string, kingdoms bool) *Callback {
	if kingdoms {
		return names.Lookup(inKingdoms, name)
	}
	return names.Lookup(inTA, name)
}
