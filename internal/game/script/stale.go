package script

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/syntax"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

// Compare holds a compiled script against its source. The error is for a source that cannot be read or compiled.
func (c *Compiler) Compare(source vfs.Layer, compiled *cob.Script) (Match, error) {
	text, err := c.SourceOf(source)
	if err != nil {
		return Match{Incomplete: true}, err
	}
	match := c.search(text, compiled, nil, c.Settings)
	return match, match.Err()
}

func hasBanner(s *cob.Script) bool { return slices.Contains(s.Code, bytecode.BannerStart) }

// StandsFor reports whether to compile a source in the safe dialect would change nothing that matters in a script.
func (c *Compiler) StandsFor(source vfs.Layer, compiled []byte) bool {
	r, err := c.Layer(source)
	if err != nil || r.Script == nil {
		return false
	}
	if bytes.Equal(r.Bytes, compiled) {
		return true
	}
	// With no warning, the dialects agree on all but the last digits of angles.
	stored, err := cob.Decode(compiled)
	if err != nil || len(r.Diagnostics) > 0 {
		return false
	}
	match, err := c.Compare(source, stored)
	return err == nil && match.Difference == "" && match.LinearScale == c.LinearScale
}

// Cause returns the gist of an error of [Compiler.Compare], with no path in it that depends on where the files are.
func Cause(err error) string {
	failure, ok := errors.AsType[*bos.Error](err)
	if !ok {
		return err.Error()
	}
	first := failure.Errors()[0]
	return fmt.Sprintf("%s:%d: %s", baseName(first.File), first.Line, first.Message)
}

// differ returns the first difference between a stored script and a fresh compilation, with its distances
// taken at a scale, and how far into the code that is.
func differ(fresh *bos.Result, linear syntax.Scale, stored *cob.Script) (difference string, reached int) {
	s := fresh.Script
	if !slices.EqualFunc(s.Functions, stored.Functions, func(a, b cob.Function) bool { return a.Name == b.Name }) {
		return "they have different functions", 0
	}
	if !slices.EqualFunc(s.Pieces, stored.Pieces, names.Equal) {
		return "they have different pieces", 0
	}
	if s.Version != stored.Version {
		return "they are for different games", 0
	}
	code, shift := stored.Code, unmoved
	if !hasBanner(s) { // a decompiled source has it too
		code, shift = withoutBanner(stored)
	}
	measures := syntax.HintsOf(fresh).Measures
	for at := uint32(0); at < uint32(len(s.Code)); {
		in := bytecode.Decode(s, at)
		same := in.Next <= uint32(len(code)) && s.Code[at] == code[at]
		switch {
		case !same:
		case len(measures) > 0 && measures[0].At == at:
			same, measures = mayGive(measures[0], linear, in.A, code[at+1]), measures[1:]
		case in.Op.Info().A == bytecode.Target:
			// A change further on moves the target, and is better reported where it is.
			same = len(code) != len(s.Code) || in.A == shift(code[at+1])
		default:
			same = slices.Equal(s.Code[at:in.Next], code[at:in.Next])
		}
		if !same {
			where := fresh.Locate(at)
			return fmt.Sprintf("they first differ at line %d of %s", where.Line, baseName(where.File)), int(at)
		}
		at = in.Next
	}
	switch {
	case len(code) != len(s.Code), !slices.EqualFunc(s.Functions, stored.Functions, func(a, b cob.Function) bool { return a.Entry == shift(b.Entry) }):
		return "their functions end differently", len(s.Code)
	case !slices.EqualFunc(s.Sounds, stored.Sounds, names.Equal):
		return "they have different sounds", len(s.Code)
	case s.Statics > stored.Statics:
		return "the source has more static variables", len(s.Code)
	}
	return "", len(s.Code)
}

// mayGive reports whether a compiler would write a stored cell for a measure. Any angle scale that is in use will do.
func mayGive(m syntax.Measure, linear syntax.Scale, fresh, stored uint32) bool {
	found := int32(stored)
	if !m.IsAngle {
		return found == m.Cell(linear) || found == inHundredths(m.Cell(linear))
	}
	narrow, wide := m.Cell(scaleOf(syntax.ScriptorScale)), m.Cell(scaleOf(widestScale))
	return stored == fresh || found >= min(narrow, wide) && found <= max(narrow, wide)
}

// inHundredths returns what Cobbler 3.0 writes for a distance. It works out a
// hundred times the value in 32 bits, so that <300> wraps to about [37.856].
func inHundredths(distance int32) int32 { return distance * 100 / 100 }

func unmoved(address uint32) uint32 { return address }

// withoutBanner returns the code that a compiler other than Cobbler would write, and what that makes of an address.
func withoutBanner(s *cob.Script) (code []uint32, shift func(uint32) uint32) {
	end := uint32(len(s.Code))
	if len(s.Functions) > 1 {
		end = min(end, s.Functions[1].Entry)
	}
	start := slices.Index(s.Code[:end], bytecode.BannerStart)
	if start < 0 || len(s.Functions) == 0 {
		return s.Code, unmoved
	}
	return slices.Concat(s.Code[:start], s.Code[end:]), func(address uint32) uint32 {
		if address >= end {
			return address - (end - uint32(start))
		}
		return address
	}
}
