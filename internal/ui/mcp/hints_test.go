package mcp

import "testing"

func TestHintsFollowTheEffect(t *testing.T) {
	t.Parallel()
	type hints struct{ readOnly, destructive, idempotent bool }
	for e, want := range map[effect]hints{
		reads:    {readOnly: true, idempotent: true},
		creates:  {idempotent: true},
		replaces: {destructive: true, idempotent: true},
		writes:   {destructive: true},
	} {
		h := e.hints()
		if got := (hints{h.ReadOnlyHint, *h.DestructiveHint, h.IdempotentHint}); got != want {
			t.Errorf("effect %d: got %+v, want %+v", e, got, want)
		}
	}
}
