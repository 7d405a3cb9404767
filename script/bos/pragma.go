package bos

import (
	"encoding/binary"

	"github.com/hapi/hapi/internal/base/names"
)

// overrides are what pragmas put in place of the compiler's own results.
type overrides struct {
	bareReturn       bool // return; is written as Scriptor does
	version, statics *uint32
	names            []override[string]
	entries          []override[uint32]
}

type override[T string | uint32] struct {
	of    token
	value T
}

// pragma obeys a #pragma, which says what plain source cannot.
func (c *compiler) pragma() {
	c.push(c.pragmaLine)
	c.literal = true
	c.advanceToName()
	which := c.tok
	c.advanceToName()
	switch names.Fold(which.text) {
	case "fall-through":
		c.function.fallsThrough = true
	case "bare-return":
		c.overrides.bareReturn = true
	case "banner":
		raw := append(c.quotedBytes(), 0, 0, 0) // the zeros fill the last word
		for ; len(raw) >= 4; raw = raw[4:] {
			c.script.Code = append(c.script.Code, binary.LittleEndian.Uint32(raw))
		}
	case "name":
		c.overrides.names = append(c.overrides.names, override[string]{of: c.declaredName(), value: c.quotedText()})
	case "entry":
		c.overrides.entries = append(c.overrides.entries, override[uint32]{of: c.declaredName(), value: c.rawNumber()})
	case "sound":
		c.needKingdoms(which)
		c.addSound(c.quotedText())
	case "cavedog-header":
		c.script.PointsAtSounds = true
	case "version":
		c.overrides.version = new(c.rawNumber())
	case "statics":
		c.overrides.statics = new(c.rawNumber())
	case "reserved":
		c.script.Reserved = c.rawNumber()
	case "trailer":
		c.script.Trailer = append(c.script.Trailer, c.quotedBytes()...)
	default:
		c.warnAt(which.at, "the unknown pragma "+which.describe()+" is ignored", "remove it, or correct its name")
		c.lost = true
	}
	for c.tok.kind != endOfLine && c.tok.kind != endOfFile {
		c.unexpected("the end of the line", "remove the rest")
		c.advance()
	}
	c.literal, c.lost = false, false
	c.pop()
	c.advance()
}

func (c *compiler) declaredName() token {
	t := c.tok
	if !c.accept(word) {
		c.unexpected("a name", "name a piece or a function")
	}
	return t
}

// rawNumber reads a whole number, with or without a minus sign, as a word.
func (c *compiler) rawNumber() uint32 {
	negative := c.accept('-')
	if c.tok.kind != number {
		c.unexpected("a number", "write a whole number")
		return 0
	}
	if negative {
		return uint32(-c.plainNumber())
	}
	return uint32(c.plainNumber())
}

func (c *compiler) applyOverrides() {
	if c.errors > 0 {
		return
	}
	s, o := &c.script, c.overrides
	if o.version != nil {
		s.Version = *o.version
	}
	if o.statics != nil {
		s.Statics = *o.statics
	}
	for _, stored := range o.names {
		switch n := stored.of.name; {
		case n.piece != 0:
			s.Pieces[n.piece.index()] = stored.value
		case n.function != 0:
			s.Functions[n.function.index()].Name = stored.value
		default:
			c.errorAt(stored.of.at, "no piece or function is called "+stored.of.describe(), "correct the name, or remove the pragma")
		}
	}
	for _, entry := range o.entries {
		if f := entry.of.name.function; f != 0 {
			s.Functions[f.index()].Entry = entry.value
		} else {
			c.errorAt(entry.of.at, "unknown function "+entry.of.describe(), "correct the name, or remove the pragma")
		}
	}
}
