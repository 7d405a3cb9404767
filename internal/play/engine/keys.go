package engine

// Key is a character, or one of the game's codes for other keys.
type Key uint32

// Enter presses a menu's default button.
const Enter Key = '\r'

// Control returns the key for Ctrl with a capital letter.
func Control(letter byte) Key { return 0xAA + Key(letter-'A') }

// The window's structure holds a ring of the keys that the game has yet to handle.
const (
	windowPointer = 0x51FBD0
	keyRingSize   = 0xF2
	keyRing       = 0xF6
	keyRingIn     = 0x16E
	keyRingOut    = 0x172
)

// Press puts a key in the game's own queue, which takes neither the focus nor a
// keyboard. It reports false if the game is not ready for one.
func (g *Game) Press(key Key) bool {
	m := g.memory
	window := m.u32(windowPointer)
	size, in := m.u32(window+keyRingSize), m.u32(window+keyRingIn)
	isRing := in < size && size <= (keyRingIn-keyRing)/4
	if !isRing || in != m.u32(window+keyRingOut) {
		return false
	}
	return m.setU32(window+keyRing+4*in, uint32(key)) && m.setU32(window+keyRingIn, (in+1)%size)
}
