package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestReleasedContexts(t *testing.T) {
	t.Parallel()
	u := releasedUser(t)
	contexts := strings.ReplaceAll(releasedFile("contexts.json"), "$WORK", filepath.ToSlash(u.dir))
	testkit.Write(u.settingsFolder(), "contexts.json", contexts)
	check := func() {
		u.want(u.run(0, program(), "ctx", "list", "--json"), `"current": "ta"`, `"version": "3.1c"`, `game/Backup"`, `"order": "date"`)
		u.want(u.run(0, program(), "cat", "units/badger.fbi"), "MaxDamage=2400")
		u.want(u.run(0, program(), "mount", "archives", "-C", "tak", "--json"), `"game": "takingdoms"`, `"order": "date"`)
	}
	check()
	u.run(0, program(), "ctx", "add", "game", "--alias", "third")
	check()
}

func TestReleasedProfile(t *testing.T) {
	t.Parallel()
	u := releasedUser(t, "patched.json", releasedFile("profile.json"), "game/p.ufo", testkit.UFO("weaponP/w.tdf", "[FAR] { ID=900; }"))
	patched := func(args ...string) string {
		return u.run(0, program(), append(args, "-C", "game", "--game", "patched.json")...)
	}
	u.want(patched("mount", "archives", "--json"), `"title": "A patched engine"`)
	u.want(patched("cat", "units/badger.fbi"), "MaxDamage=1200") // .hpi is mounted first
	u.want(patched("cat", "weapons/mortar.tdf"), "MORTAR")       // its archive has no trailer
	weapons := patched("defs", "weapons")
	u.want(weapons, "FAR")
	u.wantNot(weapons, "LASER", "engine:")
}

func TestReleasedArchives(t *testing.T) {
	t.Parallel()
	u := releasedUser(t, "kingdoms.hpi", releasedFile("kingdoms.hpi"))
	u.run(0, program(), "verify", "kingdoms.hpi", "game/totala1.hpi", "game/Twin Isles.ufo")
	u.run(0, program(), "diff", "kingdoms.hpi", "game/heavy-tanks.ufo")
	// Players compare fingerprints, whichever release each of them has.
	u.want(u.run(0, program(), "fingerprint", "game"), "886707d66d002d87")
}
