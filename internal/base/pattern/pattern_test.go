package pattern_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/testkit"
)

var paths = []string{"README", "Units/A.fbi", "units2/b.fbi", "features/x/y/z.tdf", "maps/[V] Isle.tnt", "maps/V Isle.tnt", "docs/café.txt"}

func pick(patterns ...string) (string, error) {
	picked, err := pattern.Select(paths, func(path string) string { return path }, patterns...)
	return strings.Join(picked, "|"), err
}

func TestWhatAPatternPicks(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"*.FBI":               "Units/A.fbi|units2/b.fbi",
		"?.fbi":               "Units/A.fbi|units2/b.fbi",
		`units\*.fbi`:         "Units/A.fbi",
		"/*":                  "README",
		"units":               "Units/A.fbi",
		"features/x/":         "features/x/y/z.tdf",
		"features/**/*.tdf":   "features/x/y/z.tdf",
		"*.{tdf,txt}":         "features/x/y/z.tdf|docs/café.txt",
		"[V] Isle.tnt":        "maps/[V] Isle.tnt",
		"[V] Isle.*":          "maps/[V] Isle.tnt",
		`maps\[v]*.{tnt,ota}`: "maps/[V] Isle.tnt",
		"[V*":                 "maps/[V] Isle.tnt",
		"[VW] Isle.*":         "maps/V Isle.tnt",
		"[VW] Isle.tnt":       "maps/V Isle.tnt",
		"cafe\u0301.txt":      "docs/café.txt",
		"*.*":                 strings.Join(paths, "|"),
	} {
		if got, err := pick(typed); got != want || err != nil {
			t.Errorf("%q picks %q, %v; want %q", typed, got, err, want)
		}
		if first, _, _ := strings.Cut(want, "|"); !pattern.New(typed).Match(first) {
			t.Errorf("%q does not match %s", typed, first)
		}
	}
	if pattern.New("features/*.tdf").Match("features/x/z.tdf") {
		t.Error("one star crosses a folder")
	}
}

func TestSeveralPatternsKeepTheOrderAndPickOnce(t *testing.T) {
	t.Parallel()
	if got, _ := pick("b.fbi", "*.fbi", "readme"); got != "README|Units/A.fbi|units2/b.fbi" {
		t.Errorf("picked %q", got)
	}
	if got, _ := pick(); got != strings.Join(paths, "|") {
		t.Errorf("no pattern picks %q", got)
	}
}

func TestAPatternThatPicksNothingIsNamed(t *testing.T) {
	t.Parallel()
	got, err := pick("readme", "*.wav", "*.gaf")
	if miss, ok := errors.AsType[*pattern.NoMatchError](err); !ok || miss.Pattern != "*.wav" || got != "README" {
		t.Errorf("picked %q, %v", got, err)
	}
	_, err = pick("[V Isle.tnt")
	testkit.WantError(t, err, "unclosed [")
}
