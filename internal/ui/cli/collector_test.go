package cli

import "testing"

func TestALargeHeapGetsLessRoomToGrow(t *testing.T) {
	t.Parallel()
	const mb = 1 << 20
	for _, c := range []struct{ wanted, live, want int64 }{
		{400, 0, 400}, {400, 20 * mb, 400}, {400, 128 * mb, 200}, {100, 512 * mb, 50}, {100, 4096 * mb, 30}, {10, 4096 * mb, 10},
	} {
		if got := growth(c.wanted, c.live); got != c.want {
			t.Errorf("%d%% of %d MB gives %d%%, want %d%%", c.wanted, c.live/mb, got, c.want)
		}
	}
}
