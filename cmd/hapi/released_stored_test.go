package main

// What users stored opens whole. The files here never change. The studio's routes, by which some are opened, may.

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/testkit"
)

// settingsFolder is where the releases keep this user's settings.
func (u user) settingsFolder() string {
	if runtime.GOOS == "darwin" {
		return filepath.Join(u.home, "Library", "Application Support", "hapi")
	}
	return filepath.Join(u.home, "hapi")
}

// restore copies a folder to where the releases keep what they know, of one kind, about the path owner.
func (u user) restore(folder, kind, owner string) {
	dir := testkit.Must(filepath.EvalSymlinks(u.dir))
	name := fmt.Sprintf("%s-%.4x", owner, sha256.Sum256([]byte(filepath.Join(dir, owner))))
	testkit.Check(os.CopyFS(filepath.Join(u.settingsFolder(), kind, name), os.DirFS(u.path(folder))))
}

// relocated reads a file in which $WORK stands for the user's folder.
func (u user) relocated(name string) string {
	return strings.ReplaceAll(u.read(name), "$WORK", filepath.ToSlash(u.dir))
}

func (u user) wantAbsent(name string) {
	u.Helper()
	if _, err := os.Stat(u.path(name)); err == nil {
		u.Errorf("%s exists", name)
	}
}

func (u user) wantSame(what string, got, want any) {
	u.Helper()
	if !reflect.DeepEqual(got, want) {
		u.Errorf("%s is not as it was", what)
	}
}

func TestReleasedContexts(t *testing.T) {
	t.Parallel()
	u := userOf(t, "54f1550")
	testkit.Write(u.settingsFolder(), "contexts.json", u.relocated("contexts.json"))
	check := func() {
		u.want(u.hapi("ctx", "list", "--json"), `"current": "ta"`, `"version": "3.1c"`, `game/Backup"`, `"order": "date"`)
		u.want(u.hapi("cat", "units/badger.fbi"), "MaxDamage=2400")
		u.want(u.hapi("mount", "archives", "-C", "tak", "--json"), `"game": "takingdoms"`, `"order": "date"`)
	}
	check()
	u.hapi("ctx", "add", "game", "--alias", "third")
	check()
}

func TestReleasedProfiles(t *testing.T) {
	t.Parallel()
	u := userOf(t, "54f1550", "game/p.ufo", testkit.UFO("weaponP/w.tdf", "[FAR] { ID=900; }"))
	patched := func(args ...string) string { return u.hapi(append(args, "-C", "game", "--game", "profile.json")...) }
	u.want(patched("mount", "archives", "--json"), `"title": "A patched engine"`)
	u.want(patched("cat", "units/badger.fbi"), "MaxDamage=1200") // .hpi is mounted first
	u.want(patched("cat", "weapons/mortar.tdf"), "MORTAR")       // its archive has no trailer
	weapons := patched("defs", "weapons")
	u.want(weapons, "FAR")
	u.wantNot(weapons, "LASER", "engine:")

	u = userOf(t, "cd2ec21")
	u.want(u.hapi("cat", "units/badger.fbi", "-C", "game", "--game", "engine.json"), "MaxDamage=2400")
}

func TestReleasedArchives(t *testing.T) {
	t.Parallel()
	u := userOf(t, "54f1550")
	u.hapi("verify", "kingdoms.hpi", "game/totala1.hpi", "game/Twin Isles.ufo")
	u.hapi("diff", "kingdoms.hpi", "game/heavy-tanks.ufo")
	// Players compare fingerprints, whichever release each of them has.
	u.want(u.hapi("fingerprint", "game"), "886707d66d002d87")
}

func TestReleasedWorkspace(t *testing.T) {
	t.Parallel()
	u := userOf(t, "54f1550")
	u.restore("workspace", "workspaces", "game")
	s := site{u, u.studio("game")}
	u.want(s.get("raw?path=units/badger.fbi"), "MaxDamage=9999")
	testkit.Write(u.dir, "mine.ufo", s.get("export/download?name=mine.ufo"))
	u.hapi("diff", "mine.ufo", "workspace")
}

// The changes made mymod with BADGER at 3000, cloned MOLE as DIGGER, set BADGER to 4000, and removed DIGGER.
func TestReleasedHistoryOfAFolder(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	u.restore("settings/folder-history", "journal", "mymod")
	u.hapi("undo", "-t", "mymod")
	u.wantSame("the script", u.read("mymod/scripts/digger.cob"), u.hapi("cat", "game/totala1.hpi", "scripts/mole.cob"))
	u.want(u.read("mymod/units/badger.fbi"), "MaxDamage=4000;")

	// A change of today goes on top of the old ones.
	u.hapi("set", "units", "badger", "MaxDamage=5000", "-C", "game", "-t", "mymod")
	u.hapi("undo", "-t", "mymod")
	u.hapi("undo", "-t", "mymod")
	u.want(u.read("mymod/units/badger.fbi"), "MaxDamage=3000;")
	u.want(u.read("mymod/units/digger.fbi"), "UnitName=digger;")
	u.hapi("undo", "-t", "mymod")
	u.wantAbsent("mymod/units/digger.fbi")
	u.hapi("undo", "-t", "mymod")
	u.wantAbsent("mymod")
}

// The changes set BADGER to 3000 and to 4000 in a copy of heavy-tanks.ufo.
func TestReleasedHistoryOfAnArchive(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	u.restore("settings/archive-history", "journal", "tanks.ufo")
	u.hapi("undo", "-t", "tanks.ufo")
	u.want(u.hapi("cat", "tanks.ufo", "units/badger.fbi"), "MaxDamage=3000;")
	u.hapi("undo", "-t", "tanks.ufo")
	u.wantSame("the archive", u.read("tanks.ufo"), u.read("game/heavy-tanks.ufo"))
	u.run(1, binary, "undo", "-t", "tanks.ufo")
}

// The commands disabled heavy-tanks.ufo, and added 000fixes.ufo.
func TestReleasedHistoryOfAddOns(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	before := testkit.Contents(os.DirFS(u.path("game")))
	testkit.Write(u.dir, "game/Disabled/heavy-tanks.ufo", u.read("game/heavy-tanks.ufo"), "game/000fixes.ufo", u.read("000fixes.ufo"),
		"moved/history.json", u.relocated("settings/add-on-history/history.json"))
	testkit.Check(os.Remove(u.path("game/heavy-tanks.ufo")))
	u.restore("moved", "addons", "game")

	u.hapi("mods", "undo", "-C", "game")
	u.wantAbsent("game/000fixes.ufo")
	u.wantAbsent("game/heavy-tanks.ufo")
	u.hapi("mods", "undo", "-C", "game")
	u.wantSame("the install", testkit.Contents(os.DirFS(u.path("game"))), before)
	u.run(1, binary, "mods", "undo", "-C", "game")
}

func TestReleasedPatch(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	testkit.Write(u.dir, "game/000fixes.ufo", u.read("000fixes.ufo"))
	u.wantNot(u.run(1, binary, "check", "-C", "game", "--json"), "stale-patch", "weapon-id", "unit-copyright", "units/stilt.fbi")
	testkit.Check(os.Remove(u.path("game/scouts.ufo")))
	u.want(u.run(1, binary, "check", "-C", "game"), "stale-patch")
	testkit.Check(os.Remove(u.path("game/homemade.ufo"))) // its error has no repair
	u.hapi("fix", "-C", "game", "-t", "game/000fixes.ufo")
	u.wantNot(u.hapi("find", "*", "-C", "game"), "ferret.fbi", "stilt.fbi", "popgun.tdf")
}

func TestReleasedBaseline(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	accepted := []string{"tdf-suspect", "unit-copyright", "weapon-id"}
	u.want(u.run(1, binary, "check", "game/scouts.ufo", "-C", "game"), accepted...)
	u.wantNot(u.hapi("check", "game/scouts.ufo", "-C", "game", "--baseline", "baseline.json"), accepted...)
}

func TestReleasedFingerprintList(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	u.hapi("fingerprint", "-C", "game", "--compare", "fingerprint.json")
	testkit.Check(os.Remove(u.path("game/heavy-tanks.ufo")))
	differences := u.run(1, binary, "fingerprint", "-C", "game", "--compare", "fingerprint.json")
	u.want(differences, "units/badger.fbi", "heavy-tanks.ufo")
	u.wantNot(differences, "units/mole.fbi")
}

func TestReleasedSpriteDump(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	u.hapi("gaf", "build", "burst", "-t", "burst.gaf")
	original := u.hapi("cat", "game/totala1.hpi", "burst.gaf")
	u.wantSame("the sprite", testkit.Must(gaf.Decode([]byte(u.read("burst.gaf")))), testkit.Must(gaf.Decode([]byte(original))))
}

// The folder was unpacked from the map in pond.ufo.
func TestReleasedUnpackedMap(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	u.hapi("tnt", "pack", "unpacked-map", "-C", "game", "-t", "pond.tnt")
	original := u.hapi("cat", "pond.ufo", "pond.tnt")
	u.wantSame("the terrain", testkit.Must(tnt.Decode([]byte(u.read("pond.tnt")))), testkit.Must(tnt.Decode([]byte(original))))
}

// The draft is of a map that was never saved, and lake.ufo is its download. Its last step set the sea from 75 to 33.
func TestReleasedMapDraft(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	u.restore("settings/map-drafts", "maps", "work")
	s := site{u, u.studio("game", "--workspace", "work")}
	u.want(s.get("mapping"), "Lake")
	testkit.Write(u.dir, "now.ufo", s.get("api/map/download?name=Lake&anyway"))
	u.hapi("diff", "lake.ufo", "now.ufo")
	revision := regexp.MustCompile(`"revision":\d+`).FindString(s.get("api/map?name=Lake"))
	u.want(s.send(http.MethodPatch, "api/map?name=Lake", `{"undo":true,`+revision+`}`), `"sea_level":75`)
}

// The scene places a unit and sends it east, places three enemies and removes the second, and limits the resources.
func TestReleasedScene(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	s := site{u, u.studio("game")}
	id := s.send(http.MethodPost, "api/sandbox", u.read("scene.json"))
	frame := s.send(http.MethodPost, "api/sandbox/"+id+"/frame", `{"ticks":300}`)
	// A unit stops anywhere in its goal's cell.
	u.want(regexp.MustCompile(`"number":1,"side":0,"at":\[(39[2-9]|40[0-7])\b`).FindString(frame), `"number":1`)
	u.want(frame, `"number":2,"side":1`, `"number":4,"side":1`, `"unlimited":false`, `"to_come":0`)
	u.wantNot(frame, `"number":3`)
}

func TestReleasedSourceTree(t *testing.T) {
	t.Parallel()
	u := userOf(t, "cd2ec21")
	u.hapi("build", "pepper", "-C", "game", "-t", "pepper.ufo")
	files := u.hapi("list", "pepper.ufo")
	u.want(files, "anims/peppergun_gadget.gaf", "download/peppergun.tdf", "unitpics/peppergun.pcx", "weapons/peppergun.tdf")
	u.wantNot(files, "README.md")
	u.wantSame("the unit", u.hapi("cat", "pepper.ufo", "units/peppergun.fbi"), u.read("pepper/units/peppergun.fbi"))
	u.want(u.hapi("model", "info", "peppergun", "-C", "pepper.ufo"), "turret", "barrel", "muzzle")
	u.want(u.hapi("cob", "decompile", "peppergun", "-C", "pepper.ufo"), "AimPrimary(heading, pitch)", "turn turret to y-axis")
}
