package check_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/testkit"
)

func TestTheSameFaultInManyPlacesIsOne(t *testing.T) {
	t.Parallel()
	files := slices.Concat(unit("one", fbi("one", "Weapon1=LOST;")), unit("two", fbi("two", "Weapon1=LOST;")), unit("six", fbi("six", "Weapon1=ABSENT;")))
	r, _ := run(t, testkit.Folder(t, "totala1.hpi", retail), testkit.Folder(t, files...))
	var got []string
	for _, f := range check.Gather(r.Findings) {
		got = append(got, fmt.Sprint(f.Count(), " ", f.Place()))
	}
	if want := []string{"2 units/one.fbi:5", "1 units/six.fbi:5"}; !slices.Equal(got, want) || r.Warnings != 3 {
		t.Errorf("got %q of %v, want %q", got, r.Findings, want)
	}
}

func TestAFileHasOneSeverity(t *testing.T) {
	t.Parallel()
	ota := []string{"maps/m.ota", playable}
	whole := append([]string{"gamedata/sidedata.tdf", sideData}, ota...)
	for i := range 100 {
		whole = append(whole, unit(fmt.Sprint("u", i), fbi(fmt.Sprint("u", i), ""))...)
	}
	bare := testkit.Folder(t, "totala1.hpi", retail)
	installed := testkit.Folder(t, "totala1.hpi", retail, "whole.ufo", testkit.UFO(whole...))
	for name, c := range map[string]struct {
		dir  string
		mods []string
		want string
	}{
		"installed":      {installed, nil, "w:missing-terrain"},
		"as a mod":       {bare, []string{testkit.Folder(t, whole...)}, "w:missing-terrain"},
		"in a small mod": {bare, []string{testkit.Folder(t, ota...)}, "e:missing-terrain"},
	} {
		if _, got := run(t, c.dir, c.mods...); !strings.Contains(got, c.want) {
			t.Errorf("%s, the map has %s", name, got)
		}
	}
	if _, got := run(t, installed, testkit.Folder(t, "maps/m.ota", playable+"\n")); strings.Contains(got, "missing-terrain") {
		t.Errorf("an edited copy causes %s", got)
	}
}

func TestABaselineAcceptsWhatHasBecomeMilder(t *testing.T) {
	t.Parallel()
	r, _ := run(t, testkit.Folder(t, "totala1.hpi", retail), testkit.Folder(t, with("Weapon1=LOST;")...))
	for severity, want := range map[check.Severity]int{check.Error: 1, check.Warning: 1, check.Note: 0} {
		b := r.Baseline()
		b.Findings[0].Severity = severity
		if got := testkit.Must(r.Select(check.Filter{Baseline: b})).Known; got != want {
			t.Errorf("accepted as a %s, it is known %d times", severity, got)
		}
	}
}

func TestSARIFFingerprintsAndBraces(t *testing.T) {
	t.Parallel()
	type result struct {
		Message             struct{ Text string }
		PartialFingerprints map[string]string
	}
	results := func(findings ...check.Finding) []result {
		var log struct{ Runs []struct{ Results []result } }
		testkit.Check(json.Unmarshal(testkit.Must(json.Marshal(new(check.Report).With(findings).SARIF(""))), &log))
		return log.Runs[0].Results
	}
	at := func(path string, line int) check.Finding {
		return check.Finding{Rule: "tdf-suspect", Severity: check.Warning, Source: "m.ufo", Path: path, Line: line, Message: fmt.Sprint("the {0} of line ", line)}
	}
	prints := func(list []result) (all []string) {
		for _, r := range list {
			all = append(all, r.PartialFingerprints["hapiFinding/v1"])
		}
		return all
	}
	before := results(at("a.fbi", 3), at("a.fbi", 7), at("b.fbi", 3))
	if moved := results(at("a.fbi", 5), at("a.fbi", 9), at("b.fbi", 1)); !slices.Equal(prints(before), prints(moved)) {
		t.Errorf("moved lines turn %v into %v", prints(before), prints(moved))
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(prints(before)))); len(distinct) != 3 {
		t.Errorf("three findings have the fingerprints %v", distinct)
	}
	if got := before[0].Message.Text; !strings.Contains(got, "the {{0}} of") {
		t.Errorf("the message is %q", got)
	}
}
