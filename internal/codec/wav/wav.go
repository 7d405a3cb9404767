// Package wav reads the three kinds of sound that TA plays from a .wav file.
package wav

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/codec/asset"
)

// Container is how a sound's samples are wrapped.
type Container string

// The containers. The last two hold 8-bit mono samples, and no other program plays them.
const (
	RIFF Container = "WAV"
	DIGI Container = "DIGI"
	Raw  Container = "raw"
)

// UsualRate is that of the game's own sounds. It is taken for raw ones, which do not say.
const UsualRate = 11025

// The formats of plain samples: integers, and floating point.
const (
	PCM   = 1
	Float = 3
	// extensible says that the format is the start of a GUID further on.
	extensible = 0xfffe
)

const chunkHead = 8

var le = binary.LittleEndian

// Sound describes a file.
type Sound struct {
	Container                    Container
	Format, Channels, Rate, Bits int
	Duration                     time.Duration

	samples []byte
	// misread says why the game loses its way in the file, or is empty.
	misread string
	cut     bool
}

// Layout words the rate, the depth and the channels.
func (s *Sound) Layout() string {
	return fmt.Sprintf("%d Hz, %d-bit, %s", s.Rate, s.Bits, words.Count(s.Channels, "channel"))
}

// Parse reads a sound's header. Like the game, it takes a file with none for raw samples.
func Parse(data []byte) (*Sound, error) {
	switch {
	case len(data) == 0:
		return nil, asset.ErrEmpty
	case bytes.HasPrefix(data, []byte("RIFF")):
		return parseRIFF(data)
	case bytes.HasPrefix(data, []byte("DIGI")):
		return parseDIGI(data)
	}
	for _, other := range []struct{ name, start string }{{"an MP3", "ID3"}, {"an Ogg", "OggS"}, {"a FLAC", "fLaC"}, {"an AIFF", "FORM"}} {
		if bytes.HasPrefix(data, []byte(other.start)) {
			return nil, fmt.Errorf("not a WAV sound: it is %s file under another name, which the game would play as noise", other.name)
		}
	}
	return plain(Raw, data, UsualRate), nil
}

func plain(container Container, samples []byte, rate int) *Sound {
	return &Sound{
		Container: container, Format: PCM, Channels: 1, Rate: rate, Bits: 8,
		Duration: time.Duration(len(samples)) * time.Second / time.Duration(rate), samples: samples,
	}
}

var errIncomplete = errors.New("the sound has no format or no samples")

func parseRIFF(data []byte) (*Sound, error) {
	const riffSize, formatSize, subFormatAt = 12, 16, 24
	if len(data) < riffSize || string(data[8:riffSize]) != "WAVE" {
		return nil, errors.New("not a RIFF WAVE sound")
	}
	var s Sound
	var bytesPerSecond time.Duration
	misread := ""
	for rest := data[riffSize:]; len(rest) >= chunkHead; {
		kind, body := string(rest[:4]), rest[chunkHead:]
		stated := int64(le.Uint32(rest[4:]))
		size := int(min(stated, int64(len(body))))
		switch {
		case kind == "fmt " && size >= formatSize:
			s = Sound{Container: RIFF, Format: int(le.Uint16(body)), Channels: int(le.Uint16(body[2:])), Rate: int(le.Uint32(body[4:])), Bits: int(le.Uint16(body[14:]))}
			if s.Format == extensible && size >= subFormatAt+2 {
				s.Format = int(le.Uint16(body[subFormatAt:]))
			}
			bytesPerSecond = time.Duration(le.Uint32(body[8:]))
		case kind == "data" && bytesPerSecond > 0:
			s.Duration, s.samples, s.misread = time.Duration(size)*time.Second/bytesPerSecond, body[:size], misread
			s.cut = stated > int64(size)
			return &s, nil
		}
		if size%2 == 1 {
			misread = "a chunk of odd length comes before its samples, and the game does not skip the byte that pads it"
		}
		rest = body[min(len(body), size+size&1):]
	}
	return nil, errIncomplete
}

// parseDIGI reads Humongous's container, whose chunks have big-endian sizes that count their heads.
func parseDIGI(data []byte) (*Sound, error) {
	const rateAt = 6
	rate := 0
	for rest := data[min(len(data), chunkHead):]; len(rest) >= chunkHead; {
		size := int(min(max(chunkHead, int64(binary.BigEndian.Uint32(rest[4:]))), int64(len(rest))))
		kind, body := string(rest[:4]), rest[chunkHead:size]
		switch {
		case kind == "HSHD" && len(body) >= rateAt+2:
			rate = int(le.Uint16(body[rateAt:]))
		case kind == "SDAT" && rate > 0:
			return plain(DIGI, body, rate), nil
		}
		rest = rest[size:]
	}
	return nil, errIncomplete
}

// Playable returns a sound as other programs take it: raw and DIGI samples get a RIFF header.
func Playable(data []byte) []byte {
	s, err := Parse(data)
	if err != nil || s.Container == RIFF {
		return data
	}
	return Encode(s.samples, s.Rate)
}

// Encode writes 8-bit mono samples as a RIFF file.
func Encode(samples []byte, rate int) []byte { return plain(RIFF, samples, rate).encode() }

func (s *Sound) encode() []byte {
	const formatSize, restOfHeader = 16, 36
	data := le.AppendUint32([]byte("RIFF"), uint32(restOfHeader+len(s.samples)))
	data = le.AppendUint32(append(data, "WAVEfmt "...), formatSize)
	for _, word := range []int{s.Channels<<16 | PCM, s.Rate, s.Rate * s.frameSize(), s.Bits<<16 | s.frameSize()} {
		data = le.AppendUint32(data, uint32(word))
	}
	data = le.AppendUint32(append(data, "data"...), uint32(len(s.samples)))
	return append(data, s.samples...)
}
