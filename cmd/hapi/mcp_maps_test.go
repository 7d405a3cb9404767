package main

import (
	"os"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestAssistantMakesAMap(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDemo()
	testkit.Check(os.Mkdir(u.path("work"), 0o777))
	a := u.assistant("--game-data", "game", "--mount", "work")
	a.call(false, "sct_list", args{"world": "island"}, "sections/island/hills/hill.sct")
	a.call(false, "sct_info", args{"section": "hill"}, "image/png", `"highest":155`)
	a.call(false, "tnt_new", args{"target": "mod", "name": "Pond", "width": 2, "height": 2, "world": "island"}, "maps/Pond.tnt", `"applied":true`)
	point := []args{{"x": 12, "z": 12}}
	a.call(false, "tnt_edit", args{"target": "mod", "map": "Pond", "commands": []args{
		{"stamp": args{"section": "sea", "at": point}},
		{"place": args{"feature": "Ore", "at": point}, "symmetry": "half-turn"},
	}}, "2 features")
	a.call(true, "tnt_edit", args{"target": "mod", "map": "Pond", "commands": []args{{"place": args{"feature": "Palm", "at": point}}}}, "overlaps Ore")
	a.call(false, "tnt_fairness", args{"map": "mod/maps/Pond.tnt", "radius": 300}, `"deposits":1`)
	a.call(false, "tnt_buildmap", args{"map": "Twin Isles"}, "image/png", "too deep")
	a.call(false, "tnt_unpack", args{"map": "mod/maps/Pond.tnt", "target": "pond"}, "heights.png")
	a.call(false, "tnt_pack", args{"folder": "pond", "target": "again.tnt"}, "size 2 x 2")
	a.call(true, "tnt_pack", args{"folder": "pond", "target": "../again.tnt"}, "outside")
	pictures := args{"picture": "pond/picture.png", "heights": "pond/heights.png", "target": "big.sct"}
	a.call(false, "sct_import", pictures, "1024 x 1024")
	pictures["target"], pictures["name"] = "mod", "Twin"
	a.call(false, "tnt_import", pictures, "maps/Twin.ota")
}
