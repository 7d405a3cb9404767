package conformance

import (
	"fmt"
	"strings"
)

// wrecks scatters features that are models, on a map that is made larger for them.
func wrecks(n int) change {
	const row = 60
	var list strings.Builder
	for i := range n {
		list.WriteString(section("feature", "Featurename=HWRECK", fmt.Sprint("XPos=", 2+2*(i%row)), fmt.Sprint("ZPos=", 44+2*(i/row))))
	}
	return all(put(terrainFile, terrain(2048, 2048)), mission("[feature0]", list.String()+"[feature0]"))
}

// burning sets the bush on fire.
func burning(keys ...string) change {
	return all(mission("XPos=32; ZPos=25;", "XPos=45; ZPos=21;"), gun("firestarter=100", "areaofeffect=128"), set(bushFile, append([]string{"flamable=1", "damage=5000"}, keys...)...), lasts(200))
}

func init() {
	const unusedFile = "features/conform/hunused.tdf"
	topics["features"] = cases{
		"corpse unknown":          tank("Corpse=HNONE"),
		"corpse empty":            tank("Corpse="),
		"corpse absent":           tank("Corpse"),
		"featuredead unknown":     set(wreckFile, "featuredead=HNONE"),
		"featuredead empty":       set(wreckFile, "featuredead="),
		"featuredead known":       set(wreckFile, "featuredead=HBUSH"),
		"featuredead itself":      set(wreckFile, "featuredead=HWRECK"),
		"featureburnt unknown":    set(bushFile, "featureburnt=HNONE"),
		"unknown in a mission":    swap(missionFile, "Featurename=HBUSH", "Featurename=HNONE"),
		"model missing":           set(wreckFile, "object=hnone"),
		"picture file missing":    set(bushFile, "filename=hnone"),
		"picture not in its file": set(bushFile, "seqname=none"),
		"picture file cut":        cut("anims/hbush.gaf"),
		"footprint 0":             set(wreckFile, "footprintx=0", "footprintz=0"),
		"file unclosed":           unclosed(wreckFile),
		"loose file":              loose(wreckFile),

		"2000 models": wrecks(2000),
		"2100 models": all(wrecks(2100),
			survives("the features after the 2,048th are dropped, which no record shows")),

		"unused, with a missing model": put(unusedFile, section("HUNUSED", "object=hnone")),
		"unused, in an unclosed file":  all(put(unusedFile, section("HUNUSED", "object=hwreck")), unclosed(unusedFile)),

		"featureburnt empty":        set(bushFile, "featureburnt="),
		"featurereclamate unknown":  set(bushFile, "featurereclamate=HNONE"),
		"object empty":              set(bushFile, "object="),
		"no picture or model":       set(bushFile, "filename", "seqname"),
		"picture of no frames":      put("anims/hbush.gaf", noFrames("bush")),
		"animating with no picture": set(bushFile, "animating=1", "seqname=none"),
		"footprint -2":              set(wreckFile, "footprintx=-2"),
		"file empty":                put(unusedFile, ""),

		"burns":                         burning("seqnameburn=bush", "sparktime=1"),
		"burns without a picture":       burning("sparktime=1"),
		"burns with an unknown picture": burning("seqnameburn=none", "sparktime=1"),
		"burns with sparktime 0":        burning("seqnameburn=bush"),
		"unknown burnweapon":            burning("seqnameburn=bush", "sparktime=1", "burnweapon=HNONE"),
		"dies with an unknown picture":  burning("flamable=0", "damage=1", "seqnamedie=none"),
		"unknown shadow":                set(bushFile, "seqnameshad=none"),
		"reproduces in no area":         all(set(bushFile, "reproduce=100", "reproducearea=0"), lasts(300)),
		"footprint 100":                 set(bushFile, "footprintx=100", "footprintz=100"),
		"description of 300":            set(bushFile, "description="+letters(300)),
		"name of 200":                   all(swap(wreckFile, "HWRECK", letters(200)), tank("Corpse="+letters(200))),
		"filename of 40":                all(set(bushFile, "filename="+letters(40)), move("anims/hbush.gaf", "anims/"+letters(40)+".gaf")),
		"picture file empty":            put("anims/hbush.gaf", ""),
		"wreck model cut":               cut("objects3d/hwreck.3do"),
		"at the top of features":        move(wreckFile, "features/hwreck.tdf"),
	}
}
