package cob

import (
	"errors"
	"fmt"
	"math"

	"github.com/hapi/hapi/internal/codec/asset"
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

	var out asset.Builder
	out.Grow(int(size))
	out.Words(head[:headLength]...)
	out.Words(s.Code...)
	for _, f := range s.Functions {
		out.Words(f.Entry)
	}
	for _, start := range starts {
		out.Words(firstName + start)
	}
	out.Bytes(text...)
	out.Bytes(s.Trailer...)
	return out.Finish()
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
		raw, err := asset.StoredName(name, longestName)
		if err != nil {
			return nil, nil, err
		}
		starts[i] = uint32(len(text))
		text = append(text, raw...)
		text = append(text, 0)
	}
	return starts, text, nil
}
