package conformance

import (
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/testkit"
)

func ground(how func(*tnt.Map)) change {
	return edit(terrainFile, func(s string) string {
		m := testkit.Must(tnt.Decode([]byte(s)))
		how(m)
		return string(testkit.Must(tnt.Encode(m)))
	})
}

// small leaves the mission only a post for each player, in the corner of a map of that size.
func small(width, depth int) change {
	post := func(player string) string {
		return section("unit"+player, "Unitname=HPOST", "Player="+player, "XPos="+player+"6", "ZPos=16")
	}
	return all(put(terrainFile, terrain(width, depth)), mission("XPos=500; ZPos=400;", "XPos=32; ZPos=32;"), mission("[features]", "[none]"),
		mission("[units]", section("units", post("1"), post("6"))+"[unused]"), mission("Player=6", "Player=2"))
}

func init() {
	topics["terrains"] = cases{
		"unknown feature":             ground(func(m *tnt.Map) { m.Features = []string{"HNONE"}; m.Cells[700].Feature = 0 }),
		"unknown feature, not placed": ground(func(m *tnt.Map) { m.Features = []string{"HNONE"} }),
		"feature out of range":        ground(func(m *tnt.Map) { m.Cells[25*64+30].Feature = 5000 }),
		"tile out of range":           word(terrainFile, 64+2*(12*32+14), 60000),
		"sea level 255":               ground(func(m *tnt.Map) { m.SeaLevel = 255 }),
		"minimap of 600":              ground(func(m *tnt.Map) { m.Minimap = plain(600, 600) }),
		"minimap of 1":                ground(func(m *tnt.Map) { m.Minimap = plain(1, 1) }),
		"128 pixels":                  small(128, 128),
		"512 pixels":                  small(512, 512),
		"feature 0 of none":           ground(func(m *tnt.Map) { m.Cells[25*64+30].Feature = 0 }),
		"928 by 832 pixels":           small(928, 832),
		"896 by 832 pixels":           small(896, 832),
		"928 by 800 pixels":           small(928, 800),
		"version unknown":             word(terrainFile, 0, 0x3000),
		"width 0":                     word(terrainFile, 4, 0),
	}
}
