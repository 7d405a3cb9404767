package words_test

import (
	"testing"

	"github.com/hapi/hapi/internal/base/words"
)

func TestNearest(t *testing.T) {
	t.Parallel()
	candidates := []string{"MaxSlope", "MaxDamage", "MaxDamages", "ID"}
	for typed, want := range map[string]string{"maxdamge": "MaxDamage", "MAXDAMAGES": "MaxDamages", "IX": "ID", "x": "", "": "", "Velocity": ""} {
		if got := words.Nearest(typed, candidates); got != want {
			t.Errorf("the nearest to %q is %q, want %q", typed, got, want)
		}
	}
}
