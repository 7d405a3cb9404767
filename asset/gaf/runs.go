package gaf

import (
	"bytes"
	"errors"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/codec/asset"
)

// A row is its length in bytes, then commands. The low bits of a command say what it does, and the rest how often.
const (
	skipBit     = 1
	repeatBit   = 2
	longestSkip = 127
	longestRun  = 64
)

// decodeRuns gives a clear pixel the image's key, so that Pix alone shows the picture as a rule.
func decodeRuns(img *Image, d *asset.Data, at uint32, checkOnly bool) error {
	if err := d.Check("a frame's pixels", at, int64(img.Height), 2); err != nil {
		return err
	}
	if !checkOnly {
		img.Pix = bytes.Repeat([]byte{img.Key}, img.Width*img.Height)
		img.Clear = slices.Repeat([]bool{true}, len(img.Pix))
	}
	for y := range img.Height {
		length, err := d.Range("a row", at, 1, 2)
		if err != nil {
			return err
		}
		row, err := d.Range("a row", at+2, int64(le.Uint16(length)), 1)
		if err != nil {
			return err
		}
		at += 2 + uint32(len(row))
		if !checkOnly {
			decodeRow(img.Pix[y*img.Width:][:img.Width], img.Clear[y*img.Width:][:img.Width], row)
		}
	}
	return nil
}

// decodeRow clips runs at the row's end, as the game does.
func decodeRow(pix []byte, isClear []bool, commands []byte) {
	for x := 0; x < len(pix) && len(commands) > 0; {
		command := commands[0]
		commands = commands[1:]
		if command&skipBit != 0 {
			x += int(command >> 1)
			continue
		}
		n := min(int(command>>2)+1, len(pix)-x)
		if command&repeatBit != 0 && len(commands) > 0 {
			for i := range n {
				pix[x+i] = commands[0]
			}
			commands = commands[1:]
		} else {
			n = copy(pix[x:x+n], commands)
			commands = commands[n:]
		}
		clear(isClear[x : x+n])
		x += n
	}
}

func encodeRuns(out *asset.Builder, img *Image) error {
	isClear := make([]bool, img.Width)
	var commands []byte
	for y := range img.Height {
		if img.Clear != nil {
			isClear = img.Clear[y*img.Width:][:img.Width]
		}
		commands = encodeRow(commands[:0], img.Pix[y*img.Width:][:img.Width], isClear)
		if len(commands) > math.MaxUint16 {
			return errors.New("a row takes more than the 65,535 bytes that run-length coding allows")
		}
		out.Shorts(uint16(len(commands)))
		out.Bytes(commands...)
	}
	return nil
}

func encodeRow(commands, pix []byte, isClear []bool) []byte {
	if !slices.Contains(isClear, false) {
		return commands
	}
	for len(pix) > 0 {
		n := leading(isClear, true, longestSkip)
		if n > 0 {
			commands = append(commands, byte(n<<1|skipBit))
		} else {
			n = leading(isClear, false, len(isClear))
			commands = encodeSpan(commands, pix[:n])
		}
		pix, isClear = pix[n:], isClear[n:]
	}
	return commands
}

// encodeSpan chooses as Cavedog's tool does: two equal pixels start a run, but it takes three to end a copy.
func encodeSpan(commands, pix []byte) []byte {
	for len(pix) > 0 {
		n := leading(pix, pix[0], longestRun)
		if n > 1 {
			commands = append(commands, byte((n-1)<<2|repeatBit), pix[0])
		} else {
			for n < min(len(pix), longestRun) && leading(pix[n:], pix[n], 3) < 3 {
				n++
			}
			commands = append(commands, byte((n-1)<<2))
			commands = append(commands, pix[:n]...)
		}
		pix = pix[n:]
	}
	return commands
}

// leading counts how many values at the start of s equal v, up to most.
func leading[T comparable](s []T, v T, most int) int {
	n := 0
	for n < min(len(s), most) && s[n] == v {
		n++
	}
	return n
}
