package install_test

import (
	"testing"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/testkit"
)

func TestCopyIn(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	f := mountAs(t, "", "A.ufo", testkit.UFO("f", "", "only", ""), "a.ufo", testkit.UFO("f", ""), "b.ufo", testkit.UFO("f", ""))
	for source, want := range map[string]string{"": "A.ufo", "a.ufo": "a.ufo", "A.ufo": "A.ufo", "B.UFO": "b.ufo"} {
		if l, ok := install.CopyIn(f, "F", source); !ok || l.Source.Name != want {
			t.Errorf("%q gives %v, want %s", source, l.Source, want)
		}
	}
	if l, ok := install.CopyIn(f, "only", "a.ufo"); ok {
		t.Errorf("a.ufo is given the copy in %s", l.Source.Name)
	}
}
