package vm

import (
	"math"
	"math/rand/v2"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
)

// Unit is the [Host] of a unit that stands alone at the origin, whole and built, in TA 3.1c. A host
// with a world can hold one, and pass on to it the ports that need none: the bits and the arithmetic.
type Unit struct {
	Machine *Machine
	// Heading is the unit's own, which XZ_ATAN subtracts.
	Heading int32
	// Locate, if set, says where a piece is in the world, at 65536 to the pixel. Otherwise each is at the origin.
	Locate func(piece int) [3]int32

	bits   [std.LastPort + 1]bool
	random *rand.PCG
}

// NewUnit returns a unit with its machine, which has yet to be created. The seed decides what rand gives.
func NewUnit(script *cob.Script, seed uint64) *Unit {
	u := &Unit{random: rand.NewPCG(seed, 0)}
	u.Machine = New(script, u)
	return u
}

// PackXZ returns a place, at 65536 to the pixel, as the ports give it: in whole pixels, both in one cell.
func PackXZ(x, z int32) int32 { return x>>16<<16 + z>>16 }

// UnpackXZ undoes [PackXZ], and also splits the difference of two such cells.
func UnpackXZ(packed int32) (x, z int32) {
	z = int32(int16(packed))
	return packed - z, z << 16
}

func atan(a, b int32) int32 {
	return int32(fixed.Atan2(fixed.Number(a), fixed.Number(b)))
}

func hypot(a, b int32) int32 {
	// Summed as whole numbers, so that no processor rounds in its own way.
	squares := uint64(int64(a)*int64(a)) + uint64(int64(b)*int64(b))
	return int32(int64(math.Sqrt(float64(squares))))
}

// Get implements [Host].
func (u *Unit) Get(port int32, arguments [4]int32) int32 {
	const defaultOrders, wholeHealth = 2, 100
	switch port {
	case std.StandingMoveOrders, std.StandingFireOrders:
		return defaultOrders
	case std.Health:
		return wholeHealth
	case std.PieceXZ:
		at := u.place(arguments[0])
		return PackXZ(at[0], at[2])
	case std.PieceY:
		return u.place(arguments[0])[1]
	case std.XZAtan:
		return (atan(UnpackXZ(arguments[0])) - u.Heading) & angleMask
	case std.XZHypot:
		return hypot(UnpackXZ(arguments[0]))
	case std.Atan:
		return atan(arguments[0], arguments[1])
	case std.Hypot:
		return hypot(arguments[0], arguments[1])
	}
	return bytecode.Truth(std.Settable(port) && u.bits[port])
}

func (u *Unit) place(piece int32) (at [3]int32) {
	if u.Locate != nil && piece >= 0 && int(piece) < len(u.Machine.Pieces) {
		at = u.Locate(int(piece))
	}
	return at
}

// Set implements [Host]. It is also how the game turns the unit on and off.
func (u *Unit) Set(port, value int32) {
	on := value != 0
	if !std.Settable(port) || u.bits[port] == on {
		return
	}
	u.bits[port] = on
	if port != std.Activation {
		return
	}
	callback := "Deactivate"
	if on {
		callback = "Activate"
	}
	_, _ = u.Machine.Start(callback) // the game skips what it cannot start
}

// Rand implements [Host].
func (u *Unit) Rand(low, high int32) int32 {
	if high <= low {
		return low
	}
	return low + int32(u.random.Uint64()%uint64(int64(high)-int64(low)+1))
}

// EmitSFX implements [Host], and has nothing to show.
func (*Unit) EmitSFX(int, int32) {}

// Explode implements [Host], and has nothing to show.
func (*Unit) Explode(int, int32) {}

// PlaySound implements [Host], in silence.
func (*Unit) PlaySound(string, int32) {}

// AttachUnit implements [Host]. There is no other unit to attach.
func (*Unit) AttachUnit(_, _ int32) {}

// DropUnit implements [Host]. There is no other unit to drop.
func (*Unit) DropUnit(int32) {}

// IsCargo implements [Host].
func (*Unit) IsCargo(int32) bool { return false }

// Carrier implements [Host].
func (*Unit) Carrier() int32 { return 0 }
