package cob

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
)

// Encode returns the file of s. It refuses what [Decode] could not read back.
func Encode(s *Script) ([]byte, error) {
	if len(s.Sounds) > 0 && s.Version != VersionKingdoms {
		return nil, fmt.Errorf("a script of version %d cannot hold sounds", s.Version)
	}
	if max(len(s.Functions), len(s.Pieces), len(s.Sounds)) > mostNames {
		return nil, fmt.Errorf("more than the limit of %d names in a table", mostNames)
	}
	starts, text, err := storeNames(s)
	if err != nil {
		return nil, err
	}
	headLength := headerWords(s.Version)
	size := wordSize*int64(headLength+len(s.Code)+len(s.Functions)+len(starts)) + int64(len(text)+len(s.Trailer))
	if size > math.MaxInt32 {
		return nil, errors.New("the script is larger than the limit of 2 GiB")
	}

	head := [longestHeader]uint32{
		atVersion:       s.Version,
		atFunctionCount: uint32(len(s.Functions)),
		atPieceCount:    uint32(len(s.Pieces)),
		atCodeLength:    uint32(len(s.Code)),
		atStaticCount:   s.Statics,
		atReserved:      s.Reserved,
		atCode:          wordSize * uint32(headLength),
		atSoundCount:    uint32(len(s.Sounds)),
	}
	head[atEntries] = head[atCode] + wordSize*head[atCodeLength]
	head[atFunctionNames] = head[atEntries] + wordSize*head[atFunctionCount]
	head[atPieceNames] = head[atFunctionNames] + wordSize*head[atFunctionCount]
	head[atSoundNames] = head[atPieceNames] + wordSize*head[atPieceCount]
	firstName := head[atSoundNames] + wordSize*head[atSoundCount]
	head[atRest] = firstName
	if s.PointsAtSounds {
		head[atRest] = head[atSoundNames]
	}

	out := make([]byte, 0, size)
	out = appendWords(out, head[:headLength])
	out = appendWords(out, s.Code)
	for _, f := range s.Functions {
		out = binary.LittleEndian.AppendUint32(out, f.Entry)
	}
	for _, start := range starts {
		out = binary.LittleEndian.AppendUint32(out, firstName+start)
	}
	out = append(out, text...)
	return append(out, s.Trailer...), nil
}

func appendWords(out []byte, words []uint32) []byte {
	for _, word := range words {
		out = binary.LittleEndian.AppendUint32(out, word)
	}
	return out
}

// storeNames returns the names of all three tables as the file holds them, and where each starts.
func storeNames(s *Script) (starts []uint32, text []byte, err error) {
	all := make([]string, 0, len(s.Functions)+len(s.Pieces)+len(s.Sounds))
	for _, f := range s.Functions {
		all = append(all, f.Name)
	}
	all = append(all, s.Pieces...)
	all = append(all, s.Sounds...)

	starts = make([]uint32, len(all))
	for i, name := range all {
		raw, err := names.CodePage{}.Encode(name)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("the name %q: %w", name, err)
		case len(raw) > longestName:
			return nil, nil, fmt.Errorf("the name %q is longer than the limit of %d bytes", name, longestName)
		case strings.Contains(raw, "\x00"):
			return nil, nil, fmt.Errorf("the name %q holds a NUL", name)
		}
		starts[i] = uint32(len(text))
		text = append(text, raw...)
		text = append(text, 0)
	}
	return starts, text, nil
}
