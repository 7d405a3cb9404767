package script

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/script/syntax"
	"github.com/hapi/hapi/script/bos"
)

// Successor is a source, compiled to take the place of a script.
type Successor struct {
	*bos.Result
	// Same says that the script is what the source gives. Bytes are then the script's own.
	Same bool
	// Difference says where the two part. It is empty too if there was no script to compare.
	Difference string
	// Reading names the dialect and the scale that the source was read with, if there is a Difference.
	Reading string
}

// Succeed compiles a source as an earlier script was compiled, but with those of the settings that are given.
// The script may be absent or damaged, and then says nothing. The error is for a linear scale that is in doubt.
func (c *Compiler) Succeed(source bos.Source, earlier []byte, given Settings) (Successor, error) {
	stored, err := cob.Decode(earlier)
	if err != nil {
		return Successor{Result: c.compile(source, given)}, nil //nolint:nilerr // no working script is replaced
	}
	match := c.search(source, stored, nil, given)
	gives := match.Script != nil && match.Difference == ""
	if gives && match.LinearScale == given.LinearScale {
		match.Script, match.Bytes = stored, earlier
		return Successor{Result: match.Result, Same: true}, nil
	}
	r := reader{compiler: c, source: source, stored: stored, wanted: traitsOf(stored)}
	best := r.closest(given)
	next := Successor{Result: best.Result, Difference: match.Difference, Reading: best.String()}
	if gives {
		next.Difference = "their distances differ"
		return next, scaleInDoubt(match.LinearScale)
	}
	if best.Script == nil || given.LinearScale != 0 {
		return next, nil
	}
	for _, scale := range otherLinearScales {
		other := best.Settings
		other.LinearScale = scale
		if r.read(other).missed < best.missed {
			return next, scaleInDoubt(scale)
		}
	}
	return next, nil
}

// scaleInDoubt asks the user, since another linear scale looks just like an edit that doubles the distances.
func scaleInDoubt(scale float64) error {
	return fmt.Errorf("its distances fit the compiled script better with %v for [1] than with the usual %d; say which is meant with %s",
		scale, std.PerDistance, hint.Flag("cob compile", "linear-scale", "the linear scale"))
}

// reader compiles a source that was edited since it gave a script.
type reader struct {
	compiler *Compiler
	source   bos.Source
	stored   *cob.Script
	wanted   traits
}

// reading is one way to compile a source.
type reading struct {
	*bos.Result
	Settings
	// missed counts the earlier script's traits that the result lacks.
	missed int
}

func (r reader) read(s Settings) reading {
	result := reading{Result: bos.Compile(r.source, r.compiler.optionsLike(r.stored, s)), Settings: s}
	var found traits
	if result.Script != nil {
		found = traitsOf(result.Script)
	}
	for t, count := range r.wanted {
		result.missed += max(0, count-found[t])
	}
	return result
}

func fewerMissed(a, b reading) int { return a.missed - b.missed }

// closest returns the reading that keeps the most of an earlier script, and of equals, the likeliest.
func (r reader) closest(given Settings) reading {
	byScale := []reading{r.read(given)}
	if s := given; s.AngleScale == 0 {
		for _, s.AngleScale = range angleScales {
			byScale = append(byScale, r.read(s))
		}
	}
	scaled := slices.MinFunc(byScale, fewerMissed)
	if given.Dialect != "" || scaled.Script == nil {
		return scaled
	}

	dialects := []bos.Dialect{bos.Safe, bos.Cavedog, bos.Scriptor, bos.Cobbler}
	switch {
	case hasBanner(r.stored) || syntax.HintsOf(scaled).SleepsInBrackets:
		dialects = []bos.Dialect{bos.Cobbler}
	case scaled.AngleScale != 0:
		dialects = []bos.Dialect{bos.Scriptor, bos.Safe, bos.Cavedog, bos.Cobbler}
	}
	var byDialect []reading
	for _, dialect := range dialects {
		s := scaled.Settings
		s.Dialect = dialect
		if dialect == bos.Scriptor && s.AngleScale == 0 {
			s.AngleScale = syntax.Degrees.Of(1)
		}
		result := r.read(s)
		// Scriptor alone refuses a piece that is not declared. A new one must not bring in another dialect.
		if result.Script == nil && !slices.EqualFunc(scaled.Script.Pieces, r.stored.Pieces, names.Equal) {
			return result
		}
		byDialect = append(byDialect, result)
	}
	return slices.MinFunc(byDialect, fewerMissed)
}

// trait is a detail of compiled code that depends on the compiler's settings, and not on edits elsewhere in the source.
type trait struct {
	before, op bytecode.Op
	constant   uint32
	// runsOn marks a way from one function into the next: a jump, or with no op, an empty function.
	runsOn bool
}

type traits map[trait]int

func traitsOf(s *cob.Script) traits {
	found := traits{}
	boundaries := map[uint32]bool{uint32(len(s.Code)): true}
	for _, f := range s.Functions {
		if boundaries[f.Entry] {
			found[trait{runsOn: true}]++
		}
		boundaries[f.Entry] = true
	}
	var before bytecode.Op
	for at := uint32(0); at < uint32(len(s.Code)); {
		in := bytecode.Decode(s, at)
		t := trait{before: before, op: in.Op}
		if in.Op == bytecode.Push {
			t.constant = in.A
		}
		t.runsOn = in.Op.Info().A == bytecode.Target && in.A > at && boundaries[in.A]
		found[t]++
		before, at = in.Op, in.Next
	}
	return found
}
