package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

func compiled(text string) string {
	return string(bos.Compile(bos.Source{Text: text}, bos.Options{}).Bytes)
}

// scriptFindings checks mods, or with none the install, and returns the rules for scripts that speak.
func scriptFindings(t *testing.T, earlier *loadout.Loadout, dir string, mods ...string) (string, *loadout.Loadout) {
	t.Helper()
	open := loadout.Open
	if earlier != nil {
		open = earlier.Derive
	}
	f := testkit.Must(open(t.Context(), loadout.Spec{Install: install.Spec{}.At(dir), Mods: install.Mods(mods, true)}))
	t.Cleanup(f.Close)
	var rules []string
	for _, found := range testkit.Must(f.Verdict(t.Context())).Findings {
		if rule, ok := strings.CutPrefix(found.Rule, "script-"); ok {
			rules = append(rules, fmt.Sprint(found.Severity, " ", rule))
		}
	}
	slices.Sort(rules)
	return strings.Join(rules, ", "), f
}

func TestAScriptIsJudgedByItsUnit(t *testing.T) {
	t.Parallel()
	const unit = "[UNITINFO]{UnitName=u; Weapon1=W; Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;}"
	weapon := func(keys string) string { return "[W]{ID=1;" + keys + "}" }
	dir := testkit.Folder(t, "totala1.hpi", testkit.UFO("units/u.fbi", unit, "weapons/w.tdf", weapon("dropped=1;"), "objects3d/u.3do", shape,
		"scripts/u.cob", compiled("piece base, gone; AimPrimary() { return 0; } QueryPrimary() {}")))
	if got, _ := scriptFindings(t, nil, dir); got != "warning piece" {
		t.Errorf("the install has %q", got)
	}
	for want, mod := range map[string][]string{
		"":                         {"units/u.fbi", unit + " "},
		"note weapon, warning aim": {"weapons/w.tdf", weapon("turret=1; ballistic=1;")},
		"error loop":               {"scripts/u.cob", compiled("QueryPrimary() { while (1) {} }")},
	} {
		if got, _ := scriptFindings(t, nil, dir, testkit.Folder(t, mod...)); got != want {
			t.Errorf("a mod of %s causes %q, want %q", mod[0], got, want)
		}
	}
	unarmed := testkit.Folder(t, "weapons/w.tdf", "[W]{ID=0; turret=1; ballistic=1;}")
	if got, _ := scriptFindings(t, nil, dir, unarmed); got != "" {
		t.Errorf("the ID that means no weapon causes %q", got)
	}
}

func TestAChangedHeaderMakesAScriptStale(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "a.ufo", testkit.UFO("scripts/u.bos", "#include \"n.h\"\nF() { sleep N; }", "scripts/n.h", "#define N 1", "scripts/u.cob", compiled("F() { sleep 1; }")))
	got, f := scriptFindings(t, nil, dir)
	if got != "" {
		t.Errorf("a fresh script has %q", got)
	}
	testkit.Write(dir, "scripts/n.h", "#define N 2")
	if got, _ = scriptFindings(t, f, dir); got != "warning stale" {
		t.Errorf("after the change, it has %q", got)
	}
}

func TestASourceThatDidNotCompileIsComparedOnceItDoes(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "a.ufo", testkit.UFO("scripts/u.bos", "#include \"n.h\"\nF() { sleep N; }", "scripts/u.cob", compiled("F() { sleep 1; }")))
	got, f := scriptFindings(t, nil, dir)
	if got != "note stale" {
		t.Errorf("with no header, it has %q", got)
	}
	for _, step := range [][2]string{{"#define M 1", "note stale"}, {"#define N 22", "warning stale"}, {"#define N  (1)", ""}} {
		testkit.Write(dir, "scripts/n.h", step[0])
		if got, f = scriptFindings(t, f, dir); got != step[1] {
			t.Errorf("with %s, it has %q", step[0], got)
		}
	}
}

func TestASourceIsReadAsItsScriptWasCompiled(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text    string
		options bos.Options
		want    string
	}{
		{"F() { sleep [2] + [3]; }", bos.Options{LinearScale: 65536}, "note stale"},
		{"F() { sleep [2] + [3]; }", bos.Options{LinearScale: 1000}, "warning stale"},
		{"F() { sleep 1 OR 2 AND 3; }", bos.Options{Dialect: bos.Scriptor}, "warning source"},
		{"F() { sleep 1 OR (2 AND 3); }", bos.Options{Dialect: bos.Scriptor}, ""},
	} {
		script := bos.Compile(bos.Source{Text: c.text}, c.options).Bytes
		if got, _ := scriptFindings(t, nil, testkit.Folder(t, "a.ufo", testkit.UFO("scripts/u.bos", c.text, "scripts/u.cob", string(script)))); got != c.want {
			t.Errorf("%s gives %q, want %q", c.text, got, c.want)
		}
	}
}
