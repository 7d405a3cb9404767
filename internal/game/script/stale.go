package script

import (
	"bytes"
	"cmp"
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

// Match says whether a compiled script is what its source gives.
type Match struct {
	// Difference is empty if some compiler, at some setting, would make the one from the other.
	Difference string
	// Includes are those of the source.
	Includes []string
	// Incomplete is set if the source, or a file that it names, could not be read.
	Incomplete bool
}

// widestScale is just above every setting for <1> that is in use. The narrowest is [syntax.ScriptorScale].
const widestScale = 182.045

// Compare holds a compiled script against its source. The error is for a source that cannot be read or compiled.
func (c *Compiler) Compare(source vfs.Layer, compiled *cob.Script) (Match, error) {
	text, err := c.SourceOf(source)
	if err != nil {
		return Match{Incomplete: true}, err
	}
	match, fresh := c.compare(text, compiled)
	return match, fresh.Err()
}

// compare also returns the compilation that comes closest, which has errors if all do.
func (c *Compiler) compare(source bos.Source, compiled *cob.Script) (match Match, closest *bos.Result) {
	furthest := -1
	options := c.options()
	options.Kingdoms = compiled.Version == cob.VersionKingdoms
	incomplete := false
	options.Include = func(from, name string) (bos.Source, error) {
		included, err := c.include(from, name)
		incomplete = incomplete || err != nil
		return included, err
	}
	dialects := []bos.Dialect{bos.Scriptor, bos.Cavedog, bos.Safe, bos.Cobbler}
	if hasBanner(compiled) {
		slices.Reverse(dialects) // the likeliest first
	}
	for _, dialect := range dialects {
		options.Dialect, options.AngleScale = dialect, syntax.ScriptorScale
		narrow := bos.Compile(source, options)
		if narrow.Script == nil {
			closest = cmp.Or(closest, narrow)
			continue
		}
		difference, reached := differ(narrow, compiled)
		if difference == "" {
			return Match{Includes: narrow.Includes}, narrow
		}
		if reached > furthest {
			match, closest, furthest = Match{Difference: difference}, narrow, reached
		}
	}
	match.Includes, match.Incomplete = closest.Includes, incomplete
	return match, closest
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
	return err == nil && match.Difference == ""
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

// differ returns the first difference between a fresh compilation and a stored script, and how far into the code that is.
func differ(fresh *bos.Result, stored *cob.Script) (difference string, reached int) {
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
	code, shift := withoutBanner(stored)
	for at := uint32(0); at < uint32(len(s.Code)); {
		in := bytecode.Decode(s, at)
		if in.Next > uint32(len(code)) || !sameInstruction(fresh, in, code[in.At:in.Next], len(code) != len(s.Code), shift) {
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

func sameInstruction(fresh *bos.Result, in bytecode.Instruction, stored []uint32, lengthsDiffer bool, shift func(uint32) uint32) bool {
	own := fresh.Script.Code[in.At:in.Next]
	switch {
	case own[0] != stored[0]:
		return false
	case in.Op.Info().A == bytecode.Target:
		// A change further on moves the target, and is better reported where it is.
		return lengthsDiffer || in.A == shift(stored[1])
	case slices.Equal(own, stored):
		return true
	case in.Op != bytecode.Push:
		return false
	}
	if _, isAngle := slices.BinarySearch(syntax.HintsOf(fresh).Angles, in.At); !isAngle {
		return int32(stored[1]) == inHundredths(int32(in.A))
	}
	least, found := float64(int32(in.A)), float64(int32(stored[1]))
	if least < 0 || least == 0 && found < 0 {
		least, found = -least, -found
	}
	return found >= least && found < (least+1)*widestScale/syntax.ScriptorScale
}

// inHundredths returns what Cobbler 3.0 writes for a distance. It works out a
// hundred times the value in 32 bits, so that <300> wraps to about [37.856].
func inHundredths(distance int32) int32 { return distance * 100 / 100 }

// withoutBanner returns the code that a compiler other than Cobbler would write, and what that makes of an address.
func withoutBanner(s *cob.Script) (code []uint32, shift func(uint32) uint32) {
	end := uint32(len(s.Code))
	if len(s.Functions) > 1 {
		end = min(end, s.Functions[1].Entry)
	}
	start := slices.Index(s.Code[:end], bytecode.BannerStart)
	if start < 0 || len(s.Functions) == 0 {
		return s.Code, func(address uint32) uint32 { return address }
	}
	return slices.Concat(s.Code[:start], s.Code[end:]), func(address uint32) uint32 {
		if address >= end {
			return address - (end - uint32(start))
		}
		return address
	}
}
