// Package cob reads and writes compiled unit scripts, of Total Annihilation
// and of Kingdoms. It handles the container, and leaves the code as words.
//
// Every known compiler lays a file out in the same way, and such a file
// encodes to the bytes that it was decoded from. Any other layout is read too,
// and encodes to an equal [Script].
package cob

// The versions that the games write. TA does not read the number.
const (
	VersionTA       = 4
	VersionKingdoms = 6
)

// Script is all of a COB file. Names are text: the file holds them as Windows-1252.
type Script struct {
	Version   uint32
	Code      []uint32
	Functions []Function
	Pieces    []string
	Sounds    []string // only in [VersionKingdoms]
	Statics   uint32   // how many static variables the code has

	// Reserved is the header's word at 0x14, which compilers leave 0.
	Reserved uint32
	// PointsAtSounds says that the header's word at 0x28 is the offset of the
	// table of sounds, as Cavedog's compiler writes it, and not of the first name.
	PointsAtSounds bool
	// Trailer is whatever follows the last part of the file.
	Trailer []byte
}

// Function is a named entry point.
type Function struct {
	Name  string
	Entry uint32 // an index into the code; nothing makes sure that it is in range
}

// The words of the header.
const (
	atVersion = iota
	atFunctionCount
	atPieceCount
	atCodeLength
	atStaticCount
	atReserved
	atEntries
	atFunctionNames
	atPieceNames
	atCode
	atRest
	atSoundNames
	atSoundCount
	longestHeader
)

const (
	wordSize    = 4
	mostNames   = 1 << 16 // in one table
	longestName = 255
)

func headerWords(version uint32) int {
	if version == VersionKingdoms {
		return longestHeader
	}
	return atSoundNames
}
