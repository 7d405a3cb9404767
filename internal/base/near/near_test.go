package near_test

import (
	"testing"

	"github.com/hapi/hapi/internal/base/near"
)

func TestNearest(t *testing.T) {
	t.Parallel()
	list := []string{"ARMLAB", "ARMALAB", "MaxDamage", "MaxVelocity", "ID"}
	index := near.NewIndex(list)
	for name, want := range map[string]string{
		"armlba": "ARMLAB", "ARMLABB": "ARMLAB", "armalab": "ARMALAB", "MaxDamge": "MaxDamage", "ARMLXX": "", "IF": "", "Health": "",
	} {
		if among, indexed := near.Among(name, list), index.Nearest(name); among != want || indexed != want {
			t.Errorf("%s: got %q and %q, want %q", name, among, indexed, want)
		}
	}
	if got := near.Among("MaxVelosty", list); got != "MaxVelocity" {
		t.Errorf("two edits from a long name: got %q", got)
	}
}
