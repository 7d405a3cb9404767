package stats

import (
	"cmp"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// PlainName returns what players would call a key or a figure. One that they have no word for keeps its own name.
func PlainName(kind catalog.Kind, column string) string {
	return cmp.Or(names.Lookup(plainNames[kind], column), column)
}

// Heading returns the title of a list of things of one kind.
func Heading(kind catalog.Kind) string {
	return strings.ToUpper(string(kind[:1])) + string(kind[1:]) + "s"
}

// Plain returns a cell as people read it: with a question mark if it is unknown, and a flag in words.
func (c *Column) Plain(cell Cell) string {
	switch {
	case cell.Unknown:
		return "?"
	case c.key == nil || c.key.Type != game.Flag:
		return cell.Text
	case cell.Number == 0:
		return "no"
	}
	return "yes"
}

// PlainMeasure returns what the column counts, unless its plain name says so.
func (c *Column) PlainMeasure() string {
	if c.Name == "dps" {
		return ""
	}
	return c.Measure
}

// plainNames goes by folded key.
var plainNames = map[catalog.Kind]map[string]string{
	catalog.Unit: {
		"dps": "Damage per second", "range": "Range", "speed": "Speed", "turn_speed": "Turning speed",
		"build_seconds": "Shortest build time", "built_by": "Fastest builder",
		"health_per_metal": "Health per metal", "dps_per_metal": "Damage per second per metal", "energy_per_metal": "Energy per metal",

		"unitname": "Short name", "name": "Name", "description": "Description", "side": "Side", "category": "Categories",
		"copyright": "Copyright notice", "version": "Game version needed",
		"objectname": "Model", "corpse": "Wreck", "movementclass": "Movement class", "soundcategory": "Sounds",
		"weapon1": "First weapon", "weapon2": "Second weapon", "weapon3": "Third weapon",
		"explodeas": "Death explosion", "selfdestructas": "Self-destruct explosion", "selfdestructcountdown": "Self-destruct countdown",
		"wpri_badtargetcategory": "First weapon's last choice", "wsec_badtargetcategory": "Second weapon's last choice",
		"wspe_badtargetcategory": "Third weapon's last choice", "nochasecategory": "Does not chase",
		"defaultmissiontype": "Idle order", "standingmoveorder": "Starting move order", "standingfireorder": "Starting fire order",
		"ai_weight": "Computer player's preference", "yardmap": "Ground plan",

		"buildcost": "Cost", "buildcostmetal": "Metal cost", "buildcostenergy": "Energy cost", "buildtime": "Build time",
		"maxdamage": "Health", "healtime": "Self-repair", "damagemodifier": "Damage taken when armoured",
		"workertime": "Build power", "builddistance": "Build range", "buildangle": "Spread of facing when built",
		"energymake": "Energy made", "energyuse": "Energy used", "metalmake": "Metal made", "makesmetal": "Metal converted",
		"extractsmetal": "Metal extraction", "windgenerator": "Wind power", "tidalgenerator": "Tidal power",
		"energystorage": "Energy storage", "metalstorage": "Metal storage",

		"sightdistance": "Sight", "radardistance": "Radar range", "sonardistance": "Sonar range",
		"radardistancejam": "Radar jamming range", "sonardistancejam": "Sonar jamming range",
		"cloakcost": "Cloak cost", "cloakcostmoving": "Cloak cost when moving", "mincloakdistance": "Decloak distance",

		"bmcode": "Mobile", "maxvelocity": "Speed", "acceleration": "Acceleration", "brakerate": "Braking", "turnrate": "Turn rate",
		"moverate1": "Speed of second gait", "moverate2": "Speed of third gait",
		"cruisealt": "Flying height", "bankscale": "Banking", "pitchscale": "Pitching", "waterline": "Waterline",
		"maneuverleashlength": "Chase distance", "attackrunlength": "Attack run", "kamikazedistance": "Detonation distance",
		"footprintx": "Width", "footprintz": "Depth", "maxwaterdepth": "Deepest water", "minwaterdepth": "Shallowest water",
		"maxslope": "Steepest slope", "maxwaterslope": "Steepest slope under water",
		"badslope": "Slope that slows it", "badwaterslope": "Slope that slows it under water",
		"transportcapacity": "Passengers", "transportsize": "Largest passenger",

		"activatewhenbuilt": "Starts switched on", "antiweapons": "Missile defence", "builder": "Builder", "commander": "Commander",
		"canattack": "Can attack", "cancapture": "Can capture", "candgun": "Can D-gun", "canfly": "Can fly", "canguard": "Can guard",
		"canhover": "Can hover", "canload": "Can load units", "canmove": "Can move", "canpatrol": "Can patrol",
		"canreclamate": "Can reclaim", "canresurrect": "Can resurrect", "canstop": "Can stop", "cantbetransported": "Cannot be carried",
		"digger": "Dug in", "downloadable": "Add-on unit", "firestandorders": "Takes fire orders", "mobilestandorders": "Takes move orders",
		"floater": "Floats", "hidedamage": "Hides its health", "hoverattack": "Hovers to attack", "immunetoparalyzer": "Cannot be paralysed",
		"init_cloaked": "Starts cloaked", "isairbase": "Repairs aircraft", "isfeature": "Becomes scenery",
		"istargetingupgrade": "Targets by radar", "kamikaze": "Detonates on contact", "norestrict": "Cannot be restricted",
		"noshadow": "Has no shadow", "onoffable": "Can be switched off", "shootme": "Draws fire", "showplayername": "Shows its player's name",
		"stealth": "Hidden from radar", "upright": "Stays upright", "wacky": "Restricted at first", "zbuffer": "Drawn with depth",
	},
	catalog.Weapon: {
		"dps": "Damage per second", "reload_seconds": "Reload", "units": "Fired by", "damage": "Damage", "damage/default": "Damage",

		"id": "ID", "name": "Name", "range": "Range", "reloadtime": "Reload", "burst": "Burst", "burstrate": "Time between a burst's shots",
		"areaofeffect": "Blast", "edgeeffectiveness": "Damage at the blast's edge", "coverage": "Interception range",
		"energypershot": "Energy per shot", "metalpershot": "Metal per shot", "firestarter": "Chance of fire",
		"accuracy": "Inaccuracy", "sprayangle": "Spray", "tolerance": "Aiming tolerance", "pitchtolerance": "Vertical aiming tolerance",
		"minbarrelangle": "Lowest barrel angle", "weaponvelocity": "Speed", "startvelocity": "Launch speed",
		"weaponacceleration": "Acceleration", "turnrate": "Turn rate", "weapontimer": "Shot's lifetime", "flighttime": "Flight time",
		"randomdecay": "Spread of lifetime", "duration": "Beam's duration", "holdtime": "Camera's pause",

		"model": "Model", "rendertype": "Look of the shot", "color": "Colour", "color2": "Second colour", "smokedelay": "Time between puffs",
		"shakemagnitude": "Screen shake", "shakeduration": "Screen shake's duration",
		"explosiongaf": "Explosion's file", "waterexplosiongaf": "Water explosion's file", "lavaexplosiongaf": "Lava explosion's file",
		"explosionart": "Explosion", "waterexplosionart": "Water explosion", "lavaexplosionart": "Lava explosion",
		"soundstart": "Firing sound", "soundhit": "Impact sound", "soundwater": "Splash sound", "soundtrigger": "Sound for each shot",

		"ballistic": "Ballistic", "beamweapon": "Beam", "burnblow": "Bursts at the end of its range", "commandfire": "Fires only on order",
		"cruise": "Cruises", "dropped": "Dropped", "groundbounce": "Bounces", "guidance": "Guided", "interceptor": "Intercepts missiles",
		"lineofsight": "Flies straight", "meteor": "Meteor", "noautorange": "Flies past its range", "noexplode": "Goes on after a hit",
		"noradar": "Hidden from radar", "paralyzer": "Paralyses", "propeller": "Has a propeller", "selfprop": "Self-propelled",
		"startsmoke": "Smokes at launch", "smoketrail": "Smoke trail", "endsmoke": "Smokes at the end", "stockpile": "Stockpiled",
		"targetable": "Can be intercepted", "toairweapon": "Fires only at aircraft", "notairweapon": "Does not fire at aircraft",
		"tracks": "Follows its target", "turret": "Turret",
		"twophase": "Two stages", "unitsonly": "Harms only units", "vlaunch": "Launches vertically", "waterweapon": "Works under water",
	},
	catalog.Feature: {
		"units": "Wreck of",

		"description": "Name", "world": "World", "category": "Category", "metal": "Metal", "energy": "Energy", "damage": "Health",
		"footprintx": "Width", "footprintz": "Depth", "height": "Height",
		"featuredead": "Leaves when destroyed", "featureburnt": "Leaves when burnt", "featurereclamate": "Leaves when reclaimed",
		"blocking": "Blocks movement", "reclaimable": "Can be reclaimed", "autoreclaimable": "Reclaimed on patrol",
		"indestructible": "Indestructible", "geothermal": "Geothermal", "flamable": "Can burn", "burnweapon": "Weapon when burning",
		"spreadchance": "Chance of catching fire", "sparktime": "Time before its fire spreads",
		"reproduce": "Chance of spreading", "reproducearea": "Reach of spreading",

		"object": "Model", "filename": "Sprites' file", "seqname": "Sprite", "seqnameshad": "Shadow",
		"seqnameburn": "Sprite when burning", "seqnamedie": "Sprite when destroyed", "seqnamereclamate": "Sprite when reclaimed",
		"seqnameburnshad": "Shadow when burning", "seqnamedieshad": "Shadow when destroyed", "seqnamereclamateshad": "Shadow when reclaimed",
		"animating": "Animated", "animtrans": "Translucent", "shadtrans": "Translucent shadow",
		"nodisplayinfo": "Shows no name", "nodrawundergray": "Hidden out of sight",
	},
	catalog.Map: {
		"missionname": "Name", "missiondescription": "Description", "planet": "World", "size": "Size", "numplayers": "Players",
		"gravity": "Gravity", "minwindspeed": "Least wind", "maxwindspeed": "Most wind", "tidalstrength": "Tides",
		"waterdoesdamage": "Harmful water", "waterdamage": "Damage from water", "lavaworld": "Lava", "maxunits": "Unit limit",
	},
}
