package engine

import "testing"

// fakeSpace is an address space that starts as zeros.
type fakeSpace map[uint32]byte

func (s fakeSpace) read(address uint32, into []byte) error {
	for i := range into {
		into[i] = s[address+uint32(i)]
	}
	return nil
}

func (s fakeSpace) write(address uint32, data []byte) error {
	for i, b := range data {
		s[address+uint32(i)] = b
	}
	return nil
}

func TestPressWritesOnlyToAnEmptyRing(t *testing.T) {
	const window, size = 0x10000, 30
	space := fakeSpace{}
	m := memory{space}
	g := &Game{memory: m}
	if g.Press('s') || len(space) > 0 {
		t.Fatal("wrote to a game that has no ring")
	}
	m.setU32(windowPointer, window)
	m.setU32(window+keyRingSize, size)
	m.setU32(window+keyRingIn, size-1)
	m.setU32(window+keyRingOut, size-1)
	if !g.Press('s') || m.u32(window+keyRing+4*(size-1)) != 's' || m.u32(window+keyRingIn) != 0 {
		t.Error("the key is not at the ring's end, or the ring does not wrap")
	}
	if g.Press('n') {
		t.Error("pressed a key before the game took the last")
	}
}
