package install_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/testkit"
)

func TestWhichArchivesAddNothing(t *testing.T) {
	t.Parallel()
	sound := testkit.UFO("anims/x.gaf", strings.Repeat("x", 999))
	corrupt := []byte(sound)
	corrupt[len(corrupt)-40] ^= 1
	for name, c := range map[string]struct {
		game  string
		files []string
		want  string
	}{
		"a twin":               {files: []string{"a.ufo", sound, "b.ufo", sound}, want: "b.ufo true adds nothing, as all its files are covered by a.ufo"},
		"a corrupt one's twin": {files: []string{"a.ufo", string(corrupt), "b.ufo", sound}, want: "b.ufo false keep it: a.ufo hides it but is damaged in 1 file"},
		"only litter wins":     {files: []string{"a.ufo", sound, "b.ufo", testkit.UFO("anims/x.gaf", "", "anims/.DS_Store", "", "__MACOSX/x", "")}, want: "b.ufo true"},
		"an unread folder":     {game: "mayhem", files: []string{"a.ufo", testkit.UFO("units/a.fbi", "")}, want: "a.ufo true adds nothing, as it holds no file"},
		"one file of its own":  {files: []string{"a.ufo", sound, "b.ufo", testkit.UFO("anims/x.gaf", "", "anims/y.gaf", "")}},
	} {
		var got string
		for _, s := range testkit.Must(install.FindConflicts(t.Context(), mountAs(t, c.game, c.files...), false)).Archives {
			if s.Note != "" {
				got += fmt.Sprint(s.Name, " ", s.AddsNothing, " ", s.Note)
			}
		}
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
