// Package bytecode is the instruction set of unit scripts.
package bytecode

// Op is an operation. The modes of push and store count as operations of their own.
type Op uint8

// The operations.
const (
	Unknown Op = iota // a word that the game has no operation for
	Cut               // an instruction whose operands lie past the end of the code

	Move
	Turn
	Spin
	StopSpin
	MoveNow
	TurnNow
	WaitForTurn
	WaitForMove
	Show
	Hide
	Cache
	DontCache
	Shade
	DontShade
	DontShadow
	EmitSFX
	Explode
	IgnorePiece
	Sleep

	Push
	PushLocal
	PushStatic
	StoreLocal
	StoreStatic
	NewLocal
	Discard

	Add
	Subtract
	Multiply
	Divide
	BitAnd
	BitOr
	BitXor
	BitNot
	ShiftLeft
	ShiftRight
	Remainder
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Equal
	NotEqual
	And
	Or
	Xor
	Not

	Rand
	Get
	GetWith
	IsCargo
	Carrier
	Set
	AttachUnit
	DropUnit
	PlaySound
	MissionCommand

	StartScript
	CallScript
	IgnoreCall
	Jump
	JumpIfZero
	Return
	Signal
	SetSignalMask

	// OpCount is one more than the last operation.
	OpCount
)

// Operand says what a word after an operation stands for.
type Operand uint8

// The kinds of operand.
const (
	None Operand = iota
	Value
	Piece
	Axis
	Local
	Static
	Function
	Sound
	Count  // of further values that the instruction pops
	Target // an index into the code
)

func (o Operand) String() string {
	return [...]string{"nothing", "value", "piece", "axis", "local variable", "static variable", "function", "sound", "count", "word"}[o]
}

// Info describes an operation.
type Info struct {
	Name         string
	Word         uint32
	A, B         Operand
	Pops, Pushes int
	Kingdoms     bool // TA does not have it
}

const (
	base      = 0x10000000
	codeShift = 12
	modeMask  = 7
)

func word(code, mode uint32) uint32 { return base | code<<codeShift | mode }

func binary(name string, code uint32) Info {
	return Info{Name: name, Word: word(code, 0), Pops: 2, Pushes: 1}
}

func motion(name string, code uint32, pops int) Info {
	return Info{Name: name, Word: word(code, 0), A: Piece, B: Axis, Pops: pops}
}

func onPiece(name string, code uint32, pops int) Info {
	return Info{Name: name, Word: word(code, 0), A: Piece, Pops: pops}
}

func plain(name string, code uint32, pops, pushes int) Info {
	return Info{Name: name, Word: word(code, 0), Pops: pops, Pushes: pushes}
}

func kingdomsOnly(info Info) Info {
	info.Kingdoms = true
	return info
}

var infos = [OpCount]Info{
	Move:        motion("move", 0x01, 2),
	Turn:        motion("turn", 0x02, 2),
	Spin:        motion("spin", 0x03, 2),
	StopSpin:    motion("stop-spin", 0x04, 1),
	MoveNow:     motion("move-now", 0x0b, 1),
	TurnNow:     motion("turn-now", 0x0c, 1),
	WaitForTurn: motion("wait-for-turn", 0x11, 0),
	WaitForMove: motion("wait-for-move", 0x12, 0),
	Show:        onPiece("show", 0x05, 0),
	Hide:        onPiece("hide", 0x06, 0),
	Cache:       onPiece("cache", 0x07, 0),
	DontCache:   onPiece("dont-cache", 0x08, 0),
	Shade:       onPiece("shade", 0x0d, 0),
	DontShade:   onPiece("dont-shade", 0x0e, 0),
	DontShadow:  onPiece("dont-shadow", 0x0a, 0),
	EmitSFX:     onPiece("emit-sfx", 0x0f, 1),
	Explode:     onPiece("explode", 0x71, 1),
	IgnorePiece: onPiece("ignore-piece", 0x09, 2),
	Sleep:       plain("sleep", 0x13, 1, 0),

	Push:        {Name: "push", Word: word(0x21, 1), A: Value, Pushes: 1},
	PushLocal:   {Name: "push-local", Word: word(0x21, 2), A: Local, Pushes: 1},
	PushStatic:  {Name: "push-static", Word: word(0x21, 4), A: Static, Pushes: 1},
	StoreLocal:  {Name: "store-local", Word: word(0x23, 2), A: Local, Pops: 1},
	StoreStatic: {Name: "store-static", Word: word(0x23, 4), A: Static, Pops: 1},
	NewLocal:    plain("new-local", 0x22, 0, 0), // its cell is a variable, not a value to pop
	Discard:     plain("discard", 0x24, 1, 0),

	Add:      binary("add", 0x31),
	Subtract: binary("subtract", 0x32),
	Multiply: binary("multiply", 0x33),
	Divide:   binary("divide", 0x34),
	BitAnd:   binary("bit-and", 0x35),
	BitOr:    binary("bit-or", 0x36),
	BitXor:   binary("bit-xor", 0x37),
	BitNot:   plain("bit-not", 0x38, 1, 1),
	// No description of Kingdoms has these three. Their meaning is inferred from a real
	// script that packs two-bit fields: 3 << (i * 2), (x >> 2) & 3 and (i + 1) % 4.
	ShiftLeft:      kingdomsOnly(binary("shift-left", 0x39)),
	ShiftRight:     kingdomsOnly(binary("shift-right", 0x3a)),
	Remainder:      kingdomsOnly(binary("remainder", 0x3b)),
	Less:           binary("less", 0x51),
	LessOrEqual:    binary("less-or-equal", 0x52),
	Greater:        binary("greater", 0x53),
	GreaterOrEqual: binary("greater-or-equal", 0x54),
	Equal:          binary("equal", 0x55),
	NotEqual:       binary("not-equal", 0x56),
	And:            binary("and", 0x57),
	Or:             binary("or", 0x58),
	Xor:            binary("xor", 0x59),
	Not:            plain("not", 0x5a, 1, 1),

	Rand:           binary("rand", 0x41),
	Get:            plain("get", 0x42, 1, 1),
	GetWith:        plain("get-with", 0x43, 1+PortArguments, 1),
	IsCargo:        plain("is-cargo", 0x44, 1, 1),
	Carrier:        plain("carrier", 0x45, 0, 1),
	Set:            plain("set", 0x82, 2, 0),
	AttachUnit:     plain("attach-unit", 0x83, 3, 0),
	DropUnit:       plain("drop-unit", 0x84, 1, 0),
	PlaySound:      {Name: "play-sound", Word: word(0x72, 0), A: Sound, Pops: 1, Pushes: 1, Kingdoms: true},
	MissionCommand: {Name: "mission-command", Word: word(0x73, 0), A: Sound, B: Count, Pushes: 1, Kingdoms: true},

	StartScript:   {Name: "start-script", Word: word(0x61, 0), A: Function, B: Count},
	CallScript:    {Name: "call-script", Word: word(0x62, 0), A: Function, B: Count},
	IgnoreCall:    {Name: "ignore-call", Word: word(0x63, 0), A: Value, B: Count},
	Jump:          {Name: "jump", Word: word(0x64, 0), A: Target},
	JumpIfZero:    {Name: "jump-if-zero", Word: word(0x66, 0), A: Target, Pops: 1},
	Return:        plain("return", 0x65, 1, 0),
	Signal:        plain("signal", 0x67, 1, 0),
	SetSignalMask: plain("set-signal-mask", 0x68, 1, 0),
}

// PortArguments is how many arguments [GetWith] takes after the port.
const PortArguments = 4

// Axes are the names of the axes, by their numbers.
var Axes = [...]string{"x-axis", "y-axis", "z-axis"}

// Info describes op. The result must not be changed.
func (op Op) Info() *Info { return &infos[op] }

// Named returns the operation that has the name, or [Unknown].
func Named(name string) Op {
	for op := Move; op < OpCount; op++ {
		if infos[op].Name == name {
			return op
		}
	}
	return Unknown
}

// Apply computes an operation of two values. Cells wrap. It reports false for
// a division by zero, and for an operation of any other kind.
func (op Op) Apply(a, b int32) (int32, bool) {
	switch op {
	case Add:
		return a + b, true
	case Subtract:
		return a - b, true
	case Multiply:
		return a * b, true
	case Divide:
		if b != 0 {
			return a / b, true
		}
	case Remainder:
		if b != 0 {
			return a % b, true
		}
	case BitAnd:
		return a & b, true
	case BitOr:
		return a | b, true
	case BitXor, Xor:
		return a ^ b, true
	case ShiftLeft:
		return a << (b & 31), true
	case ShiftRight:
		return a >> (b & 31), true
	case Less:
		return Truth(a < b), true
	case LessOrEqual:
		return Truth(a <= b), true
	case Greater:
		return Truth(a > b), true
	case GreaterOrEqual:
		return Truth(a >= b), true
	case Equal:
		return Truth(a == b), true
	case NotEqual:
		return Truth(a != b), true
	case And:
		return Truth(a != 0 && b != 0), true
	case Or:
		return Truth(a != 0 || b != 0), true
	}
	return 0, false
}

// Truth returns the cell for a condition.
func Truth(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}
