package crash

import "testing"

func TestATypedAddressNamesNoException(t *testing.T) {
	t.Parallel()
	if got := Explain(Read([]byte("0x401234")), nil).Cause; got != "the game crashed at 0x401234, and no such stop is on record" {
		t.Errorf("got %q", got)
	}
}
