package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestListingSavesTakesNoMoreMemoryOnManyCores(t *testing.T) {
	t.Parallel()
	if strings.Contains(os.Getenv("GOFLAGS"), "-race") || testing.Short() {
		t.Skip("the race detector needs more memory than the cap")
	}
	u := newUser(t)
	save := testkit.Bank(true, testkit.Account{Name: "Summary", Items: []any{"Description", "Huge", 0, make([]byte, 32<<20)}})
	for i := range 32 {
		testkit.Write(u.dir, fmt.Sprintf("game/savegame/%d.sav", i), save)
	}
	u.want(u.run(0, "sh", "-c", "ulimit -d 700000; GOMAXPROCS=32 hapi save list -C game | grep -c Huge"), "32\n")
}
