package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// install is a folder with the game in game, the demo in demo, add-ons that are not installed in addons, and a few loose inputs.
type install struct {
	hapi, dir string
	// expand fills in the variables of jobs.txt.
	expand *strings.Replacer
}

// scales says how much of everything else goes with an install's size.
var scales = map[string]struct{ addOns, clashes, army, mapSide int }{
	"small":   {addOns: 4, clashes: 20, army: 2, mapSide: 4},
	"large":   {addOns: 40, clashes: 200, army: 20, mapSide: 10},
	"tenfold": {addOns: 400, clashes: 2000, army: 200, mapSide: 32},
}

func prepare(hapi, dir, size, real string) *install {
	ctx, game, scale := context.Background(), filepath.Join(dir, "game"), scales[size]
	testkit.Check(demo.Write(ctx, filepath.Join(dir, "demo")))
	if size == "small" {
		real = filepath.Join(dir, "demo")
	}
	testkit.Check(os.CopyFS(game, os.DirFS(real)))
	mounted := testkit.Must(vfs.Mount(ctx, real, vfs.Options{}))
	defer mounted.Close()
	c := testkit.Must(catalog.Load(ctx, mounted))
	unit := cmp.Or(c.Played(catalog.Unit, "armstump"), c.Played(catalog.Unit, "badger"))
	archive := unit.Doc.File.Source.Name
	if size == "tenfold" {
		testkit.Write(game, archive, tenTimes(testkit.Contents(unit.Doc.File.Source.Reader)))
	}

	var addOns []string
	for i := range scale.addOns {
		addOns = append(addOns, fmt.Sprintf("addons/%03d.ufo", i))
		testkit.Write(dir, addOns[i], addOnLike(c, unit, i))
	}
	var clashes []string
	for i := range scale.clashes {
		clashes = append(clashes, fmt.Sprintf("%s/clash%d.tdf", mounted.Profile().Folders.Weapons, i), weapon(fmt.Sprint("CLASH", i), i))
	}
	testkit.Write(dir,
		"addons/clashes.ufo", testkit.UFO(clashes...),
		"game/guis/panel.gui", "[G]{[COMMON]{width=200;height=100;}}",
		"game/savegame/a.sav", testkit.SavedGame("A game", "Field"),
		"sheet.csv", "name,MaxDamage\n"+unit.Name+",900\n",
		"hill.json", `[{"brush": {"mode": "raise", "radius": 200, "strength": 40, "at": [{"x": 600, "z": 600}]}}]`)

	largest := func(folder string) string {
		files := slices.DeleteFunc(mounted.List(folder, false), func(l vfs.Layer) bool { return strings.Contains(l.Path(), " ") })
		return slices.MaxFunc(files, func(a, b vfs.Layer) int { return cmp.Compare(a.Size(), b.Size()) }).Path()
	}
	return &install{hapi: hapi, dir: dir, expand: strings.NewReplacer(
		"$ARCHIVE", "game/"+archive, "$NAME", archive,
		"$UNITS", mounted.Profile().Folders.Units, "$UNIT", unit.Name, "$FILE", unit.Doc.File.Path(),
		"$MODEL", largest("objects3d"), "$SPRITES", largest("anims"), "$PICTURE", largest("unitpics"), "$FONT", largest("fonts"), "$SOUND", largest("sounds"),
		"$ADDONS", strings.Join(addOns, " "), "$ADDONLIST", string(testkit.Must(json.Marshal(addOns))),
		"$ARMY", strconv.Itoa(scale.army), "$SIDE", strconv.Itoa(scale.mapSide),
	)}
}

var namingKeys = regexp.MustCompile(`(?i)\b(UnitName|ObjectName)\s*=\s*`)

// tenTimes packs an archive's files, and nine renamed copies of its units, scripts, models, pictures and sounds.
func tenTimes(files map[string]string) string {
	var pairs []string
	for name, data := range files {
		pairs = append(pairs, name, data)
		if !slices.Contains([]string{".fbi", ".cob", ".bos", ".3do", ".pcx", ".gaf", ".wav"}, strings.ToLower(path.Ext(name))) {
			continue
		}
		for n := 1; n < 10; n++ {
			prefix := strconv.Itoa(n)
			twin := data + strings.Repeat("\n", n) // or the copies would be stored once
			switch strings.ToLower(path.Ext(name)) {
			case ".fbi":
				twin = namingKeys.ReplaceAllString(data, "${1}="+prefix)
			case ".cob", ".pcx":
				twin = data // their ends have a meaning
			}
			pairs = append(pairs, path.Join(path.Dir(name), prefix+path.Base(name)), twin)
		}
	}
	return testkit.UFO(pairs...)
}

var firstWeapon = regexp.MustCompile(`(?i)\bWeapon1\s*=[^;]*`)

// addOnLike packs a copy of a unit. All such add-ons want one weapon ID and one button, and every tenth has a weapon of the same name.
func addOnLike(c *catalog.Catalog, unit *catalog.Def, number int) string {
	folders, name := c.FS.Profile().Folders, fmt.Sprint("NEW", number)
	gun := name + "_GUN"
	if number%10 == 0 {
		gun = "GUN"
	}
	text := string(testkit.Must(fs.ReadFile(c.FS, unit.Doc.File.Path())))
	text = regexp.MustCompile(`(?i)\bUnitName\s*=[^;]*`).ReplaceAllString(text, "UnitName="+name)
	builder := c.Menus().ButtonsFor(unit.Name)[0].Builder.Name
	return testkit.UFO(
		folders.Units+"/"+name+".fbi", firstWeapon.ReplaceAllString(text, "Weapon1="+gun),
		folders.Weapons+"/"+name+".tdf", weapon(gun, number),
		folders.Download+"/"+name+".tdf", fmt.Sprintf("[MENUENTRY1]{UNITMENU=%s; MENU=4; BUTTON=0; UNITNAME=%s;}", builder, name),
		"scripts/"+name+".cob", string(testkit.Must(fs.ReadFile(c.FS, "scripts/"+unit.Name+".cob"))))
}

func weapon(name string, number int) string {
	return fmt.Sprintf("[%s]{ID=2; turret=1; lineofsight=1; range=%d; reloadtime=1; weaponvelocity=400; [DAMAGE]{default=20;}}", name, 100+number)
}
