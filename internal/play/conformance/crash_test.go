package conformance

import (
	"strconv"
	"testing"

	"github.com/hapi/hapi/internal/play/crash"
	"github.com/hapi/hapi/internal/play/engine"
)

func TestEveryRecordedStopIsExplained(t *testing.T) {
	eachCase(t, func(t *testing.T, _ string, in *input, r record) {
		t.Parallel()
		if r.Stop == "" || r.Stop == engine.Exit || r.Stop == engine.Crash && r.Address == "" {
			return
		}
		address, _ := strconv.ParseUint(r.Address, 0, 32) // a message has none
		found := findingsWithStandIn(t, in)
		e := crash.Explain(&engine.Stop{Kind: r.Stop, Text: r.Text, Address: uint32(address)}, found)
		if !e.Known || len(e.Suspects) == 0 {
			t.Errorf("%s is known: %v, and fits none of %q", r, e.Known, errorsAmong(found))
		}
	})
}
