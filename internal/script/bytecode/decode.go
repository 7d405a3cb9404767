package bytecode

import "github.com/hapi/hapi/asset/cob"

// Instruction is an operation with its operands.
type Instruction struct {
	At, Next uint32 // where it starts and ends in the code
	A, B     uint32
	Op       Op
}

// Pops returns how many values the instruction takes from the stack.
func (in *Instruction) Pops() int64 {
	info := in.Op.Info()
	if info.B == Count {
		return int64(in.B)
	}
	return int64(info.Pops)
}

// byCode finds an operation by the two fields of its word.
var byCode [256][modeMask + 1]Op

func init() {
	for op := Move; op < OpCount; op++ {
		w := infos[op].Word
		byCode[uint8(w>>codeShift)][w&modeMask] = op
	}
}

// Decode returns the instruction at an index that lies in the script's code.
// One that is [Unknown] or [Cut] takes one word, and has that word as A.
func Decode(s *cob.Script, at uint32) (in Instruction) {
	in.Read(s, at)
	return in
}

// Read is [Decode] in place, which spares a running script the copy.
func (in *Instruction) Read(s *cob.Script, at uint32) {
	w, rest := s.Code[at], s.Code[at+1:]
	op := byCode[uint8(w>>codeShift)][w&modeMask]
	switch info := &infos[op]; {
	case op == Unknown || info.Word != w || info.Kingdoms && s.Version != cob.VersionKingdoms:
		*in = Instruction{Op: Unknown, At: at, Next: at + 1, A: w}
	case info.A == None:
		*in = Instruction{Op: op, At: at, Next: at + 1}
	case info.B == None && len(rest) >= 1:
		*in = Instruction{Op: op, At: at, Next: at + 2, A: rest[0]}
	case len(rest) >= 2:
		*in = Instruction{Op: op, At: at, Next: at + 3, A: rest[0], B: rest[1]}
	default:
		*in = Instruction{Op: Cut, At: at, Next: at + 1, A: w}
	}
}

// InRange reports whether the script has the thing that an operand stands for.
// Only a function can tell that of a [Local].
func InRange(s *cob.Script, kind Operand, operand uint32) bool {
	switch kind {
	case Piece:
		return operand < uint32(len(s.Pieces))
	case Axis:
		return operand < uint32(len(Axes))
	case Static:
		return operand < s.Statics
	case Function:
		return operand < uint32(len(s.Functions))
	case Sound:
		return operand < uint32(len(s.Sounds))
	case Target:
		return operand < uint32(len(s.Code))
	}
	return true
}

// BannerStart is the first word of the text that Cobbler leaves in the code: "Buil".
const BannerStart = 0x6c697542
