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
	return all(put(terrainFile, terrain(2048)), mission("[feature0]", list.String()+"[feature0]"))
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
	}
}
