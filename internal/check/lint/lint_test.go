package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/check/lint"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

func compile(text string) *cob.Script {
	r := bos.Compile(bos.Source{Text: "piece base, flare; static-var a, b;\n" + text}, bos.Options{Dialect: bos.Scriptor})
	testkit.Check(r.Err())
	return r.Script
}

func summary(findings []lint.Finding) string {
	var parts []string
	for _, f := range findings {
		parts = append(parts, fmt.Sprintf("%s %s", f.Severity, strings.TrimPrefix(string(f.Rule), "script-")))
	}
	return strings.Join(parts, ", ")
}

func TestMistakesAndTheirSoundTwins(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ want, mistake, twin string }{
		{"error loop", "F() { while (TRUE) { hide base; ++a; } }", "F() { while (TRUE) { if (a > 9) break; ++a; } }"},
		{"error loop", "F() { while (1) { if (0) sleep 1; } }", "F() { while (1) { call-script F(); } }"},
		{"warning loop", "F() { while (a) { b = 1; } }", "F() { for (a = 0; a < 9; ++a) hide base; }"},
		{"warning loop", "F() { while (get HEALTH) turn base to x-axis 1 speed 99; }", "F() { while (!(get YARD_OPEN)) set YARD_OPEN to 1; }"},
		{"warning loop", "F() { while (1) { if (a) sleep 9; } }", "F() { while (1) { if (a) sleep 9; if (!a) sleep 1; } }"},
		{"warning loop", "F() { var m; while (1) { m = a; if (m AND b) sleep 9; if (!m) sleep 1; } }", "F() { while (1) { if (a == 1) sleep 9; if (a == 2) sleep 1; } }"},
		{"error division", "F() { a = b / (2 - 2); }", "F() { if (FALSE) a = b / 0; }"},
		{"error division", "F() { var z; z = 0; a = 1 / z; }", "F() { var z; z = 0; if (a) z = 1; a = 1 / z; }"},
		{"warning division", "F() { a = 1 / b; }", "F() { a = 1 / b; } G() { b = 2; }"},
		{"warning runs-on", "F() { return 0; } G() {} H() { hide base; }", "F() { return 0; } G() { return 0; } H() { hide base; }"},
		{"warning runs-on", "F() { if (a) return 1; } G() { hide base; }", "F() { if (a) return 1; else return 2; } G() { hide base; }"},
		{"warning runs-on", "F() { if (a) return 1; }", "F() { while (1) { sleep 1; }\n#pragma fall-through\n}"},
		{"warning case", "aimprimary() { return 1; }", "activate() { hide base; } F() { call-script activate(); }"},
		{"warning query", "QueryPrimary(p) { sleep 1; p = flare; }", "QueryPrimary(p) { p = flare; start-script F(); } F() { sleep 1; }"},
		{"warning query", "QueryPrimary(p) { sleep 1; }", "QueryPrimary(p) { p = flare; sleep 1; }"},
		{"warning query", "Killed(s, c) { sleep 1; c = 1; }", "Killed(s, c) { c = 1; sleep 1; }"},
		{"warning aim", "AimPrimary(h) { if (h) return FALSE; hide base; }", "AimPrimary(h) { return h; }"},
		{"warning aim", "AimSecondary() { if (a) return; while (1) sleep 1; }", "AimSecondary() { if (a) return 1; hide base; }"},
		{"warning port", "F() { a = get MY_ID; }", "F() { a = get ARMORED; }"},
		{"warning port", "F() { a = get HEALTH < 50 AND 0; }", "F() { a = (get HEALTH) < 50; }"},
		{"error invalid", "F() { asm { jump 999; } }", "F() { asm { jump l; l: } }"},
		{"error invalid", "F() { asm { hide 2; } }", "F() { return 0; asm { hide 2; } }"},
		{"error invalid", "F() { asm { push-static 2; } }", "F() { return 0; }\n#pragma banner \"Build by\""},
		{"error invalid", "F(x) { asm { push-local 1; } }", "F() { if (0) { var x; } x = 1; }"},
		{"warning invalid", "F() { asm { start-script 1, 0; } }", "F() { start-script F(); }"},
		{"warning invalid", "F() { asm { word 0x10039000; } }", "F() { asm { word 0x10045000; } }"},
		{"warning invalid", "#define TAK\nF() { a = b % 2; }", "#define TAK\nF() { a = b * 2; }"},
	} {
		for text, want := range map[string]string{c.mistake: c.want, c.twin: ""} {
			a := lint.Analyze(compile(text))
			if found := append(a.Findings(lint.Setting{}), a.AnyWeapon()...); summary(found) != want {
				t.Errorf("%s\n got %v\nwant %q", text, found, want)
			}
		}
	}
}

func TestSettings(t *testing.T) {
	t.Parallel()
	s := compile("Create() { sleep (get 111) + (get MAX_ID) + a; set HEALTH to 1; move base to x-axis 1 speed 5; } Spare() { hide base; }")
	a := lint.Analyze(s)
	for setting, want := range map[lint.Setting]string{
		{}:                            "warning port",
		{Patched: true}:               "note port",
		{Kingdoms: true}:              "",
		{Kingdoms: true, Style: true}: "note style, note style, note style, note style",
	} {
		if got := a.Findings(setting); summary(got) != want {
			t.Errorf("%+v gives %v, want %q", setting, got, want)
		}
	}
	if got := fmt.Sprint(lint.PatchedPorts(s)); got != "[{MAX_ID 70} {111 111}]" {
		t.Errorf("the patched ports are %s", got)
	}
}

func TestWhatAUnitNeeds(t *testing.T) {
	t.Parallel()
	a := lint.Analyze(compile("AimPrimary() { return 0; } QueryPrimary(p) { p = 1; } FirePrimary() { show flare; }"))
	for want, weapon := range map[string]lint.Armament{
		"":               {Slot: 0},
		"warning aim":    {Slot: 0, Aimed: true},
		"warning weapon": {Slot: 2, Dropped: true},
		"warning weapon, warning weapon, note weapon": {Slot: 1, Aimed: true},
	} {
		if got := a.Weapons([]lint.Armament{weapon}); summary(got) != want {
			t.Errorf("%+v gives %v, want %q", weapon, got, want)
		}
	}
	if got := a.MissingPieces("m.3do", []string{"FLARE", "Base"}); got != nil {
		t.Errorf("another letter case gives %v", got)
	}
	if got := fmt.Sprint(a.MissingPieces("m.3do", []string{"base", "flare1"})); !strings.Contains(got, "m.3do lacks: flare") || !strings.Contains(got, "has flare1") {
		t.Errorf("a missing piece gives %s", got)
	}
}

func TestAWeaponThatIsNotMeantToFire(t *testing.T) {
	t.Parallel()
	const lacksAll = "warning weapon, warning weapon, note weapon"
	gun := lint.Armament{Aimed: true}
	for _, c := range []struct {
		text   string
		weapon lint.Armament
		want   string
	}{
		{"Create() { hide base; }", gun, lacksAll},
		{"Create() { hide base; }", lint.Armament{Aimed: true, Harmless: true}, ""},
		{"Create() { hide base; }", lint.Armament{Aimed: true, OnSensor: true}, ""},
		{"FirePrimary() { hide base; }", lint.Armament{Aimed: true, OnSensor: true}, "warning weapon, warning weapon"},
		{"AimPrimary() { return FALSE; }", gun, ""},
		{"AimPrimary(h) { turn base to y-axis h now; }", gun, "warning aim, warning weapon, note weapon"},
	} {
		if got := summary(lint.Analyze(compile(c.text)).Weapons([]lint.Armament{c.weapon})); got != c.want {
			t.Errorf("%s with %+v gives %q, want %q", c.text, c.weapon, got, c.want)
		}
	}
}

func TestRunningOnIsANoteWhereNothingComesOfIt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"FirePrimary() {} SweetSpot(p) { p = base; }":  "note runs-on",
		"FirePrimary() {} SweetSpot(p) { a = 1; }":     "warning runs-on",
		"QueryPrimary() {} SweetSpot(p) { p = base; }": "warning runs-on",
		"AimPrimary() {} SweetSpot(p) { p = base; }":   "warning runs-on",
	} {
		if got := summary(lint.Analyze(compile("Create() { return 0; }" + text)).Findings(lint.Setting{})); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestAnErrorIsNotHiddenBehindWarnings(t *testing.T) {
	t.Parallel()
	got := summary(lint.Analyze(compile("F() {" + strings.Repeat("b = 1 / a;", 30) + "b = 1 / 0; } G() { b = 1 / a; b = 0; b = 1 / b; }")).Findings(lint.Setting{}))
	if strings.Count(got, "warning") > 11 || !strings.Contains(got, "error division") {
		t.Errorf("got %s", got)
	}
}

func FuzzAnalyze(f *testing.F) {
	f.Add(testkit.Must(cob.Encode(compile("AimPrimary(h) { while (1) { if (a AND !b) sleep 1; a = h / b; } } QueryPrimary(p) {} Killed(s, c) { for (s = 0; s < 2; ++s) set 1 to get 71; }"))))
	f.Fuzz(func(_ *testing.T, data []byte) {
		if s, err := cob.Decode(data); err == nil {
			a := lint.Analyze(s)
			a.AnyWeapon()
			a.MissingPieces("m", nil)
		}
	})
}
