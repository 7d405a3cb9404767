// Package wav reads the header of a sound.
package wav

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/hapi/hapi/internal/asset"
)

// Sound describes a WAV file.
type Sound struct {
	Format, Channels, Rate, Bits int // Format 1 is PCM
	Duration                     time.Duration
}

// Parse reads the RIFF chunks up to the samples.
func Parse(data []byte) (*Sound, error) {
	const riffSize, chunkHead, formatSize = 12, 8, 16
	le := binary.LittleEndian
	if len(data) == 0 {
		return nil, asset.ErrEmpty
	}
	if len(data) < riffSize || string(data[:4]) != "RIFF" || string(data[8:riffSize]) != "WAVE" {
		return nil, errors.New("not a RIFF WAVE sound")
	}
	var s Sound
	var bytesPerSecond time.Duration
	for rest := data[riffSize:]; len(rest) >= chunkHead; {
		kind, body := string(rest[:4]), rest[chunkHead:]
		size := int(min(int64(le.Uint32(rest[4:])), int64(len(body))))
		switch {
		case kind == "fmt " && size >= formatSize:
			s = Sound{Format: int(le.Uint16(body)), Channels: int(le.Uint16(body[2:])), Rate: int(le.Uint32(body[4:])), Bits: int(le.Uint16(body[14:]))}
			bytesPerSecond = time.Duration(le.Uint32(body[8:]))
		case kind == "data" && bytesPerSecond > 0:
			s.Duration = time.Duration(size) * time.Second / bytesPerSecond
			return &s, nil
		}
		rest = body[min(len(body), size+size&1):]
	}
	return nil, errors.New("the sound has no format or no samples")
}
