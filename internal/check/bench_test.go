package check_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

// BenchmarkModSet mounts and checks the mod set as one archive. The target is 0.5 s.
func BenchmarkModSet(b *testing.B) {
	mod := os.DirFS(testkit.ModSet(b))
	all := files{}
	testkit.Check(fs.WalkDir(mod, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			all[name] = string(testkit.Must(fs.ReadFile(mod, name)))
		}
		return err
	}))
	archive := filepath.Join(testkit.Folder(b, "mod.ufo", testkit.UFO(all.pairs()...)), "mod.ufo")
	for b.Loop() {
		if r, _ := runAs(b, "mayhem", "", archive); r.NotChecked == 0 {
			b.Fatal("the units were not read")
		}
	}
}

// crowd returns a game of n more units, each with a model, a script, pictures, a weapon, a wreck and a button.
// One in fifty misspells its weapon.
func crowd(n int) files {
	const perBuilder = 20
	f := town()
	rest := strings.Repeat("TEDClass=TANK;\n", 40) + "Side=ARM;BMcode=1;CanMove=1;MaxVelocity=1;Acceleration=1;TurnRate=9;BrakeRate=1;SightDistance=9;MovementClass=TANKSH2;"
	for i := range n {
		name, builder := fmt.Sprintf("u%05d", i), fmt.Sprintf("u%05d", i-i%perBuilder)
		keys := rest + "Corpse=" + name + ";Weapon1=" + name
		if i%50 == 0 {
			keys += "x"
		}
		if name == builder {
			keys += ";Builder=1;WorkerTime=30"
		}
		f.addUnit(name, keys+";")
		f["weapons/"+name+".tdf"] = fmt.Sprintf("[%s]{ID=%d;turret=1;lineofsight=1;[DAMAGE]{default=1;%s=2;}}", name, i+2, builder)
		f["features/"+name+".tdf"] = "[" + name + "]{object=" + name + ";}"
		f["download/"+name+".tdf"] = entry(builder, 2+i%perBuilder/6, i%perBuilder%6, name)
		f["anims/"+name+"_gadget.gaf"] = sprite(name)
	}
	return f
}

// BenchmarkUnits mounts and checks a game of two sizes. The target is that the larger costs at most 11 times as much.
func BenchmarkUnits(b *testing.B) {
	profile := filepath.Join(testkit.Folder(b, "roomy.json", `{"limits":{"unit_types":20000,"weapon_ids":20000}}`), "roomy.json")
	for _, n := range []int{1600, 16000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			dir := testkit.Folder(b, "totala1.hpi", testkit.UFO("readme.txt", "a base game"), "a.ufo", testkit.UFO(crowd(n).pairs()...))
			for b.Loop() {
				if r, _ := runAs(b, profile, dir); r.Errors > 0 || r.Warnings != n/50 {
					b.Fatalf("got %d errors and %d warnings, such as %v", r.Errors, r.Warnings, r.Findings[0])
				}
			}
		})
	}
}
