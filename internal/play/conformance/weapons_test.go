package conformance

import "strings"

func lobbed(keys ...string) change {
	return all(gun("lineofsight", "ballistic=1", "minbarrelangle=-35", "rendertype=4"), gun(keys...))
}

// rival adds a weapon that is read after the gun.
func rival(id string) change {
	return all(duplicate(gunFile, "weapons/hrival.tdf"), swap("weapons/hrival.tdf", "[HGUN]", "[HRIVAL]"), set("weapons/hrival.tdf", "ID="+id, "name=Rival"))
}

// named gives the gun a name of so many letters.
func named(letters int) change {
	name := strings.Repeat("H", letters)
	return all(swap(gunFile, "[HGUN]", "["+name+"]"), tank("Weapon1="+name), keeps("HTANK fires "+name))
}

func init() {
	armed := keeps("HTANK fires HGUN")
	topics["weapons"] = cases{
		"sound":         armed,
		"file unclosed": unclosed(gunFile),
		"file empty":    put("weapons/hnone.tdf", ""),
		"loose file":    all(armed, loose(gunFile)),

		"ID absent":                     all(armed, gun("ID")),
		"ID 255":                        all(armed, gun("ID=255")),
		"ID 256":                        all(armed, gun("ID=256")),
		"ID 30000":                      all(armed, gun("ID=30000")),
		"ID lost to another":            all(armed, rival("230")),
		"ID beside another's":           all(armed, rival("232")),
		"no DAMAGE":                     swap(gunFile, "[DAMAGE] { default=50; }", ""),
		"damage 40000":                  swap(gunFile, "default=50", "default=40000"),
		"no way to fire":                gun("turret", "lineofsight"),
		"reloadtime 0":                  gun("reloadtime=0"),
		"areaofeffect 0":                gun("areaofeffect=0"),
		"weaponvelocity 0":              gun("weaponvelocity=0"),
		"missing sound":                 gun("soundstart=hnone"),
		"model empty":                   gun("model="),
		"model missing":                 gun("rendertype=1", "model=hnone"),
		"interceptor as a death weapon": all(set(blastFile, "interceptor=1", "areaofeffect=1000"), gun("targetable=1", "weaponvelocity=60")),
		"wide death weapon":             all(set(blastFile, "areaofeffect=1000"), gun("targetable=1", "weaponvelocity=60")),

		"rendertype 1 with a model":                 gun("rendertype=1", "model=hwreck"),
		"rendertype 1 without a model":              gun("rendertype=1"),
		"rendertype 3 with a model":                 gun("rendertype=3", "model=hwreck"),
		"rendertype 3 without a model":              gun("rendertype=3"),
		"rendertype 6 with a model":                 gun("rendertype=6", "model=hwreck"),
		"rendertype 6 without a model":              gun("rendertype=6"),
		"rendertype 5 with weapontimer":             gun("rendertype=5", "weapontimer=1"),
		"rendertype 5 without weapontimer":          gun("rendertype=5"),
		"rendertype 1 without a model, never fired": all(rival("232"), set("weapons/hrival.tdf", "rendertype=1")),

		"ballistic":                           lobbed("weaponvelocity=260"),
		"ballistic with weaponvelocity 0":     lobbed("weaponvelocity=0"),
		"ballistic burst with weapontimer":    lobbed("burst=3", "burstrate=0.1", "weapontimer=2"),
		"ballistic burst without weapontimer": lobbed("burst=3", "burstrate=0.1"),
		"burst":                               gun("burst=3", "burstrate=0.1"),
		"burst without speed or weapontimer":  gun("burst=3", "burstrate=0.1", "weaponvelocity=0"),

		"explosion file missing":            gun("explosiongaf=hnone"),
		"explosion file empty":              put(burstFile, ""),
		"explosion file cut":                cut(burstFile),
		"explosionart not in its file":      gun("explosionart=none"),
		"no explosion":                      gun("explosiongaf", "explosionart"),
		"waterexplosionart in its file":     gun("waterexplosiongaf=hburst", "waterexplosionart=burst"),
		"waterexplosionart not in its file": gun("waterexplosiongaf=hburst", "waterexplosionart=none"),

		"explosionart empty":                gun("explosionart="),
		"explosiongaf and its art empty":    gun("explosiongaf=", "explosionart="),
		"explosiongaf missing, with no art": gun("explosiongaf=hnone", "explosionart"),
		"explosion of no frames":            put(burstFile, noFrames("burst")),
		"lavaexplosionart not in its file":  all(gun("lavaexplosiongaf=hburst", "lavaexplosionart=none"), mission("gravity=112;", "gravity=112; lavaworld=1;")),

		"name of 31 letters": named(31),
		"name of 32 letters": named(32),
		"ID 0":               all(armed, gun("ID=0")),

		"turret that only propels itself":      gun("lineofsight", "selfprop=1"),
		"never fires, and has no model":        gun("lineofsight", "rendertype=1"),
		"ballistic in sight, weaponvelocity 0": gun("turret", "ballistic=1", "weaponvelocity=0"),
		"ballistic burst in sight":             gun("ballistic=1", "burst=3", "burstrate=0.1"),
		"vertical burst that starts from rest": gun("turret", "vlaunch=1", "selfprop=1", "weaponacceleration=100", "burst=3", "burstrate=0.1"),
		"dropped burst without weapontimer":    gun("turret", "lineofsight", "dropped=1", "burst=3", "burstrate=0.1"),
		"burst of 1 without speed":             lobbed("burst=1"),
		"rendertype 2":                         gun("rendertype=2"),
		"rendertype 4 with color 9":            gun("rendertype=4", "color=9"),
		"rendertype 7":                         gun("rendertype=7"),
		"rendertype 9":                         gun("rendertype=9"),
		"areaofeffect 30000":                   set(blastFile, "areaofeffect=30000"),
		"stockpile with reloadtime 0":          all(gun("stockpile=1", "reloadtime=0"), mission("[gunner] {", "[gunner] { InitialMission=bw 5;")),

		"shake of no duration":               gun("shakemagnitude=30"),
		"range 0":                            gun("range=0"),
		"ballistic that blows at its target": lobbed("burnblow=1"),
		"model of 1900 vertices":             all(gun("rendertype=1", "model=hshell"), duplicate(modelFile, "objects3d/hshell.3do"), as("objects3d/hshell.3do", vertices(1900))),

		"smoke with no delay":                   gun("smoketrail=1", "smokedelay=0", "startsmoke=1", "endsmoke=1"),
		"burst of 30000":                        gun("burst=30000", "burstrate=0"),
		"guided with turnrate 0":                gun("selfprop=1", "guidance=1", "tracks=1", "turnrate=0"),
		"selfprop without speed":                gun("selfprop=1", "weaponvelocity=0"),
		"two phases":                            gun("turret", "lineofsight", "vlaunch=1", "selfprop=1", "twophase=1", "cruise=1", "guidance=1"),
		"meteor":                                gun("meteor=1"),
		"paralyzer":                             gun("paralyzer=1"),
		"beam of no duration":                   gun("beamweapon=1"),
		"randomdecay":                           gun("burst=3", "burstrate=0.1", "randomdecay=0.01", "sprayangle=1"),
		"rendertype 5 with weapontimer 0.01":    gun("rendertype=5", "weapontimer=0.01"),
		"ballistic burst with weapontimer 0.01": lobbed("burst=3", "burstrate=0.1", "weapontimer=0.01"),
		"ballistic without gravity":             all(lobbed("weaponvelocity=260"), mission("gravity=112", "gravity=0")),
		"ballistic with weaponvelocity 1":       lobbed("weaponvelocity=1"),
		"bomb without gravity":                  all(flying("BankScale=1"), gun("turret", "lineofsight", "dropped=1", "range=1280"), mission("gravity=112", "gravity=0"), mission("[gunner] {", "[gunner] { InitialMission=a HPOST;"), lasts(300)),
		"weaponvelocity -400":                   gun("weaponvelocity=-400"),
		"weaponvelocity 100000":                 gun("weaponvelocity=100000"),
		"damage -50":                            swap(gunFile, "default=50", "default=-50"),
		"500 damage entries":                    swap(gunFile, "default=50;", "default=50;"+numbered("u%d=1;", 500)),
		"title of 300":                          gun("name=" + letters(300)),
		"ID -5":                                 all(armed, gun("ID=-5")),
		"ID of letters":                         all(armed, gun("ID=abc")),
		"explosiongaf with its ending":          gun("explosiongaf=hburst.gaf"),
		"model with its ending":                 gun("rendertype=1", "model=hwreck.3do"),
		"model of a beam missing":               gun("model=hnone"),
		"range 60000":                           gun("range=60000"),
		"areaofeffect -16":                      gun("areaofeffect=-16"),
		"areaofeffect 1":                        gun("areaofeffect=1"),
		"lightning of no length":                gun("rendertype=7", "beamweapon=1", "duration=0"),
		"in a subfolder":                        move(gunFile, "weapons/sub/hgun.tdf"),
		"death weapon without art":              set(blastFile, "explosiongaf", "explosionart"),
		"unused, with missing art":              all(rival("232"), set("weapons/hrival.tdf", "explosionart=none")),
		"explosion of 2000 pixels":              put(burstFile, squares(2000, "burst")),
		"explosion of no pixels":                put(burstFile, squares(0, "burst")),
	}
}
