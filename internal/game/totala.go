package game

import (
	"math"
	"slices"
	"strings"

	"github.com/hapi/hapi/tdf"
)

const (
	px       = "px"
	cells    = "cells"
	angle    = "angle"
	perTick  = "px/tick"
	perTick2 = "px/tick²"
	seconds  = "s"
	rate     = "per s"
)

func halfOf(slope string) func(*tdf.Section) float64 {
	return func(s *tdf.Section) float64 { return math.Floor(float64(uint8(s.Int(slope, math.MaxUint8))) / 2) }
}

func cloakDistance(s *tdf.Section) float64 {
	if s.Int("CloakCost", 0) > 0 {
		return 80
	}
	return 0
}

func cloakCost(s *tdf.Section) float64 { return float64(s.Int("CloakCost", 0)) }

func twiceTopSpeed(s *tdf.Section) float64 { return 2 * float64(s.Fixed("MaxVelocity", 0)) / (1 << 16) }

// groundKeys say where a unit can stand.
var groundKeys = slices.Concat(
	like(Key{Type: Integer, Measure: cells, OfClass: true}, "FootprintX FootprintZ"),
	like(Key{Type: Integer, Default: 10000, OfClass: true}, "MaxWaterDepth"),
	like(Key{Type: Integer, Default: -10000, OfClass: true}, "MinWaterDepth"),
	like(Key{Type: Integer, Bits: 8, Default: 255, OfClass: true}, "MaxSlope MaxWaterSlope"),
	like(Key{Type: Integer, Bits: 8, OfClass: true, derive: halfOf("MaxSlope")}, "BadSlope"),
	like(Key{Type: Integer, Bits: 8, OfClass: true, derive: halfOf("MaxWaterSlope")}, "BadWaterSlope"),
)

// SlotKeys name the weapons that a unit fires.
var SlotKeys = like(Key{Length: 127, Target: Weapon, Fires: true}, "Weapon1 Weapon2 Weapon3")

// TargetingKeys each name one category: those that a unit's weapons shoot at last, slot by slot, and that it does not chase.
var TargetingKeys = like(Key{}, "wpri_BadTargetCategory wsec_BadTargetCategory wspe_BadTargetCategory NoChaseCategory")

// ClassKeys are those of a movement class of TA.
var ClassKeys = newTable(true, like(Key{}, "Name"), groundKeys)

var soundClassKeys = newTable(false, like(Key{Target: Sound, Folder: Sounds, Numbered: true}, strings.Join(SoundEvents, " ")))

// UnitKeys are those of TA's [UNITINFO].
var UnitKeys = newTable(true,
	like(Key{Length: 31}, "UnitName"),
	like(Key{Length: 31, Localized: true}, "Name"),
	like(Key{Length: 63, Localized: true}, "Description"),
	like(Key{Length: 29}, "Side"),
	like(Key{Length: 127}, "Copyright"),
	like(Key{Type: Float}, "Version"),
	like(Key{Length: 31, Target: Model, Folder: Models}, "ObjectName"),
	like(Key{Length: 99, Target: Feature}, "Corpse"),
	like(Key{Length: 99, Target: MovementClass, Optional: true}, "MovementClass"),
	like(Key{Length: 99, Target: SoundClass}, "SoundCategory"),
	SlotKeys,
	like(Key{Length: 127, Target: Weapon}, "ExplodeAs SelfDestructAs"),
	like(Key{Length: 99, Words: true}, "Category"),
	like(Key{Length: 99}, "DefaultMissionType"),
	like(Key{Length: 63, Mentions: subjectOfLine}, OwnLine),
	like(Key{Length: 1023}, "YardMap"),
	TargetingKeys,

	like(Key{Type: Integer}, "BuildCostMetal BuildCostEnergy BuildTime"),
	like(Key{Type: Integer, Health: true}, "MaxDamage"),
	like(Key{Type: Integer, Bits: 16}, "WorkerTime HealTime"),
	like(Key{Type: Integer, Bits: 16, Measure: "angle/tick"}, "TurnRate"),
	like(Key{Type: Integer, Bits: 16, Measure: angle}, "BuildAngle"),
	like(Key{Type: Integer, Bits: 8}, "BMcode TransportCapacity"),
	like(Key{Type: Integer, Bits: 8, Measure: px}, "WaterLine"),
	like(Key{Type: Integer, Bits: 8, Measure: cells}, "TransportSize"),
	like(Key{Type: Integer, Bits: 16, Measure: px}, `SightDistance RadarDistance SonarDistance RadarDistanceJam SonarDistanceJam
		BuildDistance CruiseAlt ManeuverLeashLength AttackRunLength KamikazeDistance`),
	like(Key{Type: Integer, Bits: 16, Measure: px, derive: cloakDistance}, "MinCloakDistance"),
	like(Key{Type: Integer, Bits: 8, Measure: rate}, "MakesMetal"),
	like(Key{Type: Integer, Measure: rate}, "CloakCost"),
	like(Key{Type: Integer, Measure: rate, derive: cloakCost}, "CloakCostMoving"),
	like(Key{Type: Integer, Default: 2}, "StandingMoveOrder StandingFireOrder"),
	like(Key{Type: Integer, Bits: 3, Default: 5, Measure: seconds}, "SelfDestructCountdown"),
	groundKeys,

	like(Key{Type: Float, Measure: rate}, "EnergyMake EnergyUse MetalMake"),
	like(Key{Type: Float}, "ExtractsMetal WindGenerator TidalGenerator EnergyStorage MetalStorage"),
	like(Key{Type: Fixed, Measure: perTick}, "MaxVelocity"),
	like(Key{Type: Fixed, Measure: perTick, derive: twiceTopSpeed}, "MoveRate1 MoveRate2"),
	like(Key{Type: Fixed, Measure: perTick2}, "Acceleration BrakeRate"),
	like(Key{Type: Fixed, Default: 1}, "BankScale DamageModifier"),
	like(Key{Type: Fixed}, "PitchScale"),

	like(Key{Type: Flag}, `ActivateWhenBuilt AntiWeapons Builder CanAttack CanCapture CanDGun CanFly CanGuard CanHover CanLoad
		CanMove CanPatrol CanReclamate CanResurrect CanStop CantBeTransported Commander Digger Downloadable FireStandOrders
		Floater HideDamage HoverAttack ImmuneToParalyzer Init_Cloaked IsAirBase IsFeature IsTargetingUpgrade Kamikaze
		MobileStandOrders NoRestrict NoShadow OnOffable ShootMe ShowPlayerName Stealth Upright Wacky ZBuffer`),

	like(Key{Unread: true, Mentions: subjectOfLine}, UnrunLine),
	like(Key{Unread: true}, "TEDClass Designation BadTargetCategory"),
	like(Key{Type: Flag, Unread: true}, "ArmoredState Teleporter Amphibious ThreeD NoAutoFire Ovradjust AltFromSeaLevel"),
	like(Key{Type: Integer, Unread: true}, "SortBias UnitNumber SteeringMode TransportMaxUnits TransMaxUnits"),
	like(Key{Type: Float, Unread: true}, "Scale"),
)

// explosion returns the pair of keys that choose an explosion's art.
func explosion(prefix string) []*Key {
	return slices.Concat(
		like(Key{Target: Animation, Folder: Anims}, prefix+"explosiongaf"),
		like(Key{Target: Sequence, Within: prefix + "explosiongaf"}, prefix+"explosionart"),
	)
}

// WeaponKeys are those of a weapon of TA.
var WeaponKeys = newTable(true,
	like(Key{Type: Integer, Default: -1}, "ID"),
	like(Key{Length: 63, Localized: true}, "name"),
	like(Key{Target: Model, Folder: Models}, "model"),
	explosion(""), explosion("water"), explosion("lava"),
	like(Key{Target: Sound, Folder: Sounds}, "soundstart soundhit soundwater"),

	like(Key{Type: Integer, Default: math.MaxInt16, Measure: px}, "range"),
	like(Key{Type: Integer, Measure: px}, "coverage"),
	like(Key{Type: Integer, Bits: 16, Measure: "px across"}, "areaofeffect"),
	like(Key{Type: Integer, Bits: 16}, "burst"),
	like(Key{Type: Integer, Bits: 16, Measure: angle}, "accuracy sprayangle tolerance pitchtolerance"),
	like(Key{Type: Integer}, "shakemagnitude"),
	like(Key{Type: Integer, Bits: 8}, "firestarter rendertype color color2"),
	like(Key{Type: Seconds, Bits: 16, Measure: seconds}, "reloadtime weapontimer burstrate duration randomdecay smokedelay flighttime holdtime"),
	like(Key{Type: Seconds, Measure: seconds}, "shakeduration"),
	like(Key{Type: Float, Measure: "px/s"}, "weaponvelocity startvelocity"),
	like(Key{Type: Float, Measure: "px/s²"}, "weaponacceleration"),
	like(Key{Type: Float, Measure: "angle/s"}, "turnrate"),
	like(Key{Type: Float, Default: -11.25, Measure: "degrees"}, "minbarrelangle"),
	like(Key{Type: Float}, "edgeeffectiveness energypershot metalpershot"),

	like(Key{Type: Flag}, `ballistic beamweapon burnblow commandfire cruise dropped endsmoke groundbounce guidance interceptor
		lineofsight meteor noautorange noexplode noradar paralyzer propeller selfprop smoketrail soundtrigger startsmoke
		stockpile targetable toairweapon tracks turret twophase unitsonly vlaunch waterweapon`),

	like(Key{Type: Flag, Unread: true}, "shellweapon startfire"),
	like(Key{Type: Flag, Unread: true}, "notairweapon"), // of mods for patched engines
	like(Key{Type: Float, Unread: true}, "aimrate metal energy"),
)

// DamageSection is the section inside a weapon that holds [DefaultDamage]. Each of its other keys is a unit's name.
const DamageSection = "DAMAGE"

// The keys of [DamageSection]. UnitDamage has no name of its own.
var (
	DefaultDamage = &Key{Name: "default", Type: Integer, Bits: 16, Health: true}
	UnitDamage    = &Key{Type: Integer, Health: true}
)

// Damage returns what one direct hit of a weapon does to a unit. The unit may be "".
func Damage(weapon *tdf.Section, unit string) int {
	table := weapon.Child(DamageSection)
	if f, ok := table.Lookup(unit); ok && unit != "" {
		return int(UnitDamage.Read(f.Value))
	}
	return int(DefaultDamage.Number(table))
}

// IsHarmless reports whether a weapon has a table of damage, and only zeros in it.
func IsHarmless(weapon *tdf.Section) bool {
	table := weapon.Child(DamageSection)
	return table != nil && !slices.ContainsFunc(table.Fields, func(f tdf.Field) bool { return UnitDamage.Read(f.Value) != 0 })
}

// IsPassiveSensor reports whether a unit has a radar, a sonar or a jammer, and has no order to fire at will.
func IsPassiveSensor(unit *tdf.Section) bool {
	reaches := func(key string) bool { return unit.Int(key, 0) > 0 }
	senses := slices.ContainsFunc([]string{"RadarDistance", "SonarDistance", "RadarDistanceJam", "SonarDistanceJam"}, reaches)
	return senses && (!unit.Flag("FireStandOrders") || ReadUnit(unit).StandingFireOrder == 0)
}

// featureLooks are the keys that give a feature its picture and its successors, in both games.
var featureLooks = slices.Concat(
	like(Key{Target: Model, Folder: Models}, "object"),
	like(Key{Target: Animation, Folder: Anims}, "filename"),
	like(Key{Target: Sequence, Within: "filename"},
		"seqname seqnameshad seqnameburn seqnameburnshad seqnamedie seqnamedieshad seqnamereclamate seqnamereclamateshad"),
	like(Key{Target: Feature}, "featuredead featureburnt featurereclamate"),
)

// FeatureKeys are those of a feature of TA.
var FeatureKeys = newTable(true,
	like(Key{Length: 19, Localized: true}, "description"),
	featureLooks,
	like(Key{Target: Weapon}, "burnweapon"),
	like(Key{Type: Integer, Bits: 16, Measure: cells}, "footprintx footprintz"),
	like(Key{Type: Integer, Bits: 16}, "damage metal energy"),
	like(Key{Type: Integer, Bits: 8, Measure: px}, "height"),
	like(Key{Type: Integer, Bits: 8, Measure: "%"}, "spreadchance reproduce"),
	like(Key{Type: Integer, Bits: 8, Measure: cells}, "reproducearea"),
	like(Key{Type: Float, Measure: seconds}, "sparktime"),
	like(Key{Type: Flag, Default: 1}, "autoreclaimable"),
	like(Key{Type: Flag}, "animating animtrans blocking flamable geothermal indestructible nodisplayinfo nodrawundergray reclaimable shadtrans"),

	like(Key{Unread: true}, "world category featurereclamamate"),
	like(Key{Type: Flag, Unread: true}, "permanent"),
	like(Key{Type: Integer, Unread: true}, "hitdensity burnmin burnmax"),
)

// MapKeys are those of a TA map's [GlobalHeader].
var MapKeys = newTable(false,
	like(Key{Length: 127, Localized: true}, "missiondescription"),
	like(Key{Length: 127}, "planet"),
	like(Key{Type: Integer, Measure: "px/s²"}, "gravity"),
	like(Key{Type: Integer}, "minwindspeed maxwindspeed waterdamage"),
	like(Key{Type: Integer, Default: 200}, "maxunits"),
	like(Key{Type: Integer}, "lavaworld waterdoesdamage nosealeveltrigger lineofsight mapping nomovie"),
	like(Key{Type: Float}, "tidalstrength killmul timemul"),

	like(Key{Target: Sound, Folder: Narrations}, "narration glamoursound"),
	like(Key{Target: Picture, Folder: Glamour}, "glamour"),
	like(Key{Target: File, Folder: Briefings, Optional: true}, "brief"),
	like(Key{Target: File, Folder: UnitLists, Optional: true}, "UseOnlyUnits"),
	conditionKeys(),

	like(Key{Unread: true, Localized: true}, "missionname"),
	like(Key{Unread: true}, "size memory numplayers missionhint"),
	like(Key{Type: Integer, Unread: true}, "solarstrength SCHEMACOUNT"),
)

// SchemaKeys are those of a TA map's [Schema N], and of a section of [Meteors].
var SchemaKeys = newTable(false,
	like(Key{}, "Type"),
	like(Key{Target: File, Folder: AI, Optional: true}, "aiprofile"),
	like(Key{Type: Integer, Bits: 8}, "SurfaceMetal"),
	like(Key{Type: Integer}, "HumanMetal HumanEnergy ComputerMetal ComputerEnergy"),
	like(Key{Target: Weapon}, "MeteorWeapon"),
	like(Key{Type: Integer, Measure: px}, "MeteorRadius"),
	like(Key{Type: Float, Measure: rate}, "MeteorDensity"),
	like(Key{Type: Float, Measure: seconds}, "MeteorDuration MeteorInterval"),
	like(Key{Type: Integer, Unread: true}, "MohoMetal"),
)

// PlacedKeys are those of an item in a schema's [features], [units] or [specials].
var PlacedKeys = newTable(false,
	like(Key{Target: Feature}, "Featurename"),
	like(Key{Target: Unit, Optional: true}, "Unitname"),
	[]*Key{OrdersKey},
	like(Key{}, "specialwhat"),
	like(Key{Type: Integer}, "XPos YPos ZPos Player Angle HealthPercentage"),
)

// OfferKeys are those of a section of a download file, which puts a unit on a builder's menu.
var OfferKeys = newTable(true,
	like(Key{Target: Unit, Optional: true}, "UNITMENU UNITNAME"),
	like(Key{Type: Integer}, "MENU BUTTON"),
)

// MissionKeys are those of a [MISSIONn] of a campaign.
var MissionKeys = newTable(false, like(Key{Target: Map, Folder: Maps}, "missionfile"))

// InterfaceSoundKeys are those of a section of [InterfaceSounds].
var InterfaceSoundKeys = newTable(false, like(Key{Target: Sound, Folder: Sounds}, "sound"))

// SideKeys are those of a [SIDEn] of [SideData].
var SideKeys = newTable(false,
	like(Key{Length: 29}, "name"),
	like(Key{Length: 3}, "nameprefix"),
	like(Key{Length: 31, Target: Unit}, "commander"),
	like(Key{Type: Integer, Bits: 8}, "energycolor metalcolor"),
	like(Key{Target: Animation, Folder: Anims, Optional: true}, "intgaf"),
	like(Key{Target: File, Folder: Fonts}, "font"),
)

// areaKeys are those of each section inside a side.
var areaKeys = newTable(false, like(Key{Type: Integer, Measure: px}, "x1 y1 x2 y2"))
