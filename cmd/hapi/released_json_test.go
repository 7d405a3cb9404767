package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/testkit"
)

// jsonCommands run in order, with --json. An underscore stands for a space within an argument.
const jsonCommands = `
ctx add game --alias ta --version 3.1c --disc game/Backup
ctx add game --alias tak --game takingdoms --order date
ctx list
ctx use ta
ctx path
ctx delete tak
pack mod --target mod.ufo
pack mod --target v2.hpi --format v2
info game/totala1.hpi
info game/homemade.ufo
info v2.hpi
list game/totala1.hpi
list v2.hpi
extract mod.ufo --target out
verify mod.ufo game/homemade.ufo
add mod.ufo game/readme.txt --as readme.txt
mv mod.ufo readme.txt manual.txt
rm mod.ufo manual.txt
repack mod.ufo game/scouts.ufo --target both.ufo
repair game/homemade.ufo --target mended.ufo
mount archives
mount stats
mount flatten --target flat --playable --verify
which badger.fbi
which scripts/badger.cob
find *.fbi
grep UnitName *.fbi
conflicts --all
conflicts --with mod.ufo
conflicts --without heavy-tanks.ufo
diff game/totala1.hpi game/heavy-tanks.ufo --patch
fingerprint
defs units
defs weapons
defs units stilt
refs badger
refs sounds/shot.wav --reverse
refs badger --target tank.ufo
refs --unused mod.ufo
check
check mod.ufo
describe scripts/badger.cob
describe badger.3do
describe burst.gaf
describe badger.pcx
describe palette.pal
describe shot.wav
describe badger.fbi
describe Twin_Isles.tnt
gaf list burst
gaf export burst --sequence 0 --format gif
pcx convert unitpics/badger.pcx --target picture.png
model info badger
model render badger --target model.png
tnt info Twin_Isles
tnt minimap Twin_Isles
tnt heightmap Twin_Isles
tnt preview Twin_Isles --target map.png --scale 8
tnt lint Twin_Isles
export --target site --units badger
`

// rarerCommands bring out the keys that most results leave out, and the lists that are mostly empty.
const rarerCommands = `
defs units badger -C game
refs broken -C odd
grep -C game WAVE shot.wav
diff game odd
conflicts -C odd --with game/homemade.ufo
repack game/totala1.hpi game/heavy-tanks.ufo --target clash.ufo
list twice.ufo
verify damaged.ufo
extract damaged.ufo --target partly
repair damaged.ufo --target saved.ufo
which bad.txt -C odd
mount archives -C game --disc odd
which f.txt -C kingdoms --game takingdoms
conflicts -C kingdoms --game takingdoms
`

// faultyMod has a clash, a lost file and a spare one, so that the lists in results are not empty.
var faultyMod = []string{
	"mod/weapons/w.tdf", "[W] { ID=1; name=Mine; soundhit=absent; }",
	"mod/units/badger.fbi", "[UNITINFO] { UnitName=BADGER; }",
	"mod/sounds/spare.wav", "x",
	"mod/Thumbs.db", "x",
}

// output runs a line with one more flag. Several commands find something and exit with 1, so that is not checked.
func (u user) output(line, flag string) any {
	u.Helper()
	words := strings.Fields(line)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "_", " ")
	}
	cmd := u.command(program(), append(words, flag)...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, _ := cmd.Output()
	return u.decode(line+" "+stderr.String(), out)
}

func (f facts) addResults(u user, lines string) {
	u.Helper()
	for line := range strings.SplitSeq(strings.TrimSpace(lines), "\n") {
		f.addShape(line+": ", u.output(line, "--json"))
	}
}

func TestReleasedJSON(t *testing.T) {
	t.Parallel()
	found := facts{}
	found.addResults(releasedUser(t, faultyMod...), jsonCommands)
	found.keep(t, "json")
}

func TestReleasedRarerJSON(t *testing.T) {
	t.Parallel()
	damaged := []byte(testkit.UFO("good.txt", "fine", "bad.txt", strings.Repeat("x", 999)))
	damaged[len(damaged)-40] ^= 1
	plain := hpi.Defaults(hpi.V1)
	plain.Key = 0
	twice := strings.Replace(string(testkit.Pack(plain, "one.txt", "1", "two.txt", "2")), "two.txt", "one.txt", 1)
	u := releasedUser(t, "damaged.ufo", string(damaged), "twice.ufo", twice, "old/f.txt", "old", "new/f.txt", "new",
		"odd/z.hpi", string(damaged), "odd/bad.txt", strings.Repeat("y", 999),
		"odd/a.ufo", testkit.UFO(
			"units/broken.fbi", "[UNITINFO] { UnitName=BROKEN; MovementClass=none; Weapon1=W; Weapon2=W; }",
			"weapons/w.tdf", "[W] { ID=1; soundhit=absent; }"))
	// The two orders of Kingdoms differ where the archive mounted last has the older file.
	testkit.Check(os.Chtimes(u.path("old/f.txt"), time.Time{}, time.Unix(1e9, 0)))
	u.run(0, program(), "pack", "new", "--format", "v2", "--target", "kingdoms/a.hpi")
	u.run(0, program(), "pack", "old", "--format", "v2", "--target", "kingdoms/b.hpi")
	found := facts{}
	found.addResults(u, rarerCommands)
	found.keep(t, "json-rarer")
}

func TestReleasedReportFiles(t *testing.T) {
	t.Parallel()
	u := releasedUser(t, faultyMod...)
	found := facts{}
	found.addShape("sarif: ", u.output("check mod -C game", "--sarif"))
	u.run(0, program(), "export", "game", "--target", "site")
	for _, name := range []string{"units.json", "weapons.json", "features.json", "maps.json"} {
		found.addShape(name+": ", u.decode(name, []byte(u.read("site/"+name))))
	}
	found.keep(t, "files")
}

// Scripts name rules and profiles in their flags.
func TestReleasedRulesAndProfiles(t *testing.T) {
	t.Parallel()
	u := newUser(t, "game/readme.txt", "x")
	rules := strings.Fields(releasedFile("rules.txt"))
	u.run(0, program(), "check", "-C", "game", "--game", "custom", "--ignore", strings.Join(rules, ","))
	for _, profile := range strings.Fields("totala takingdoms ta-3.9.02 prota escalation mayhem zero custom") {
		u.want(u.run(0, program(), "mount", "archives", "-C", "game", "--game", profile, "--json"), `"game": "`+profile+`"`)
	}
}
