package main

import (
	"regexp"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestEveryKindOfReferenceIsFollowed(t *testing.T) {
	t.Parallel()
	u := userOf(t, "54f1550", "game/a.ufo", testkit.UFO(
		"units/probe.fbi", `[UNITINFO] { UnitName=PROBE; ObjectName=mole; Corpse=probe_dead; SoundCategory=MACHINE;
			Weapon1=W1; Weapon2=W2; Weapon3=W3; ExplodeAs=W4; SelfDestructAs=W5; }`,
		"weapons/probe.tdf", `[W1] { ID=101; model=heron; } [W2] { ID=102; soundhit=shot; } [W3] { ID=103; }
			[W4] { ID=104; } [W5] { ID=105; } [W6] { ID=106; }`,
		"features/probe.tdf", `[probe_dead] { object=sentry; featuredead=heap; featureburnt=ash; featurereclamate=smudge; burnweapon=W6; }
			[heap] { object=works; } [ash] { object=works; } [smudge] { object=works; }`))
	tree := u.hapi("refs", "probe", "-C", "game")
	for key, target := range map[string]string{
		"ObjectName": "mole.3do", "Corpse": "probe_dead", "SoundCategory": "MACHINE", "select1": "ready.wav",
		"Weapon1": "W1", "Weapon2": "W2", "Weapon3": "W3", "ExplodeAs": "W4", "SelfDestructAs": "W5",
		"model": "heron.3do", "soundhit": "shot.wav", "object": "sentry.3do",
		"featuredead": "heap", "featureburnt": "ash", "featurereclamate": "smudge", "burnweapon": "W6",
	} {
		if !regexp.MustCompile(target + ` .*\b` + key + `\b`).MatchString(tree) {
			t.Errorf("%s does not lead to %s:\n%s", key, target, tree)
		}
	}
}

func TestLogosAreSearchedLast(t *testing.T) {
	t.Parallel()
	u := userOf(t, "54f1550")
	plates := u.hapi("cat", "game/totala1.hpi", "textures/plates.gaf")
	// By mount order and by name alike, logos.gaf would come before plates.gaf.
	testkit.Write(u.dir, "game/a.ufo", testkit.UFO("textures/logos.gaf", plates))
	tree := u.hapi("refs", "badger", "-C", "game")
	u.want(tree, "textures/plates.gaf")
	u.wantNot(tree, "logos.gaf")
}
