package main

import (
	"strings"
	"testing"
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

// faultyMod has a clash, a lost file and a spare one, so that the lists in results are not empty.
var faultyMod = []string{
	"mod/weapons/w.tdf", "[W] { ID=1; name=Mine; soundhit=absent; }",
	"mod/units/badger.fbi", "[UNITINFO] { UnitName=BADGER; }",
	"mod/sounds/spare.wav", "x",
	"mod/Thumbs.db", "x",
}

func TestReleasedJSON(t *testing.T) {
	t.Parallel()
	u := releasedUser(t, faultyMod...)
	found := facts{}
	for line := range strings.SplitSeq(strings.TrimSpace(jsonCommands), "\n") {
		words := strings.Fields(line)
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], "_", " ")
		}
		cmd := u.command(program(), append(words, "--json")...)
		var stderr strings.Builder
		cmd.Stderr = &stderr
		out, _ := cmd.Output() // several find something, and exit with 1
		found.addShape(line+": ", u.decode(line+" "+stderr.String(), out))
	}
	found.keep(t, "json")
}
