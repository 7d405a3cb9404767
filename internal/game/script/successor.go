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

// The settings that are in use, beside the dialects' own.
var (
	angleScales  = []float64{syntax.ScriptorScale, 182.0444}
	linearScales = []float64{65536, 81920}
)

// Succeed compiles a source as an earlier script was compiled, but in c's dialect and linear scale if it has them.
// The script may be absent or damaged, and then says nothing. The error is for a linear scale that is in doubt.
func (c *Compiler) Succeed(source bos.Source, earlier []byte) (Successor, error) {
	stored, err := cob.Decode(earlier)
	if err != nil {
		return Successor{Result: c.Source(source)}, nil //nolint:nilerr // no working script is replaced
	}
	match, fresh := c.compare(source, stored)
	if fresh.Script != nil && match.Difference == "" {
		fresh.Script, fresh.Bytes = stored, earlier
		return Successor{Result: fresh, Same: true}, nil
	}
	wanted := traitsOf(stored)
	best := c.closest(source, stored, wanted)
	next := Successor{Result: best.Result, Difference: match.Difference, Reading: best.String()}
	if best.Script == nil || c.LinearScale != 0 {
		return next, nil
	}
	// Another linear scale looks just like an edit that doubles the distances, so only the user can tell.
	for _, scale := range linearScales {
		options := best.options
		options.LinearScale = scale
		if read(source, options, wanted).missed < best.missed {
			return next, fmt.Errorf("its distances fit the compiled script better with %v for [1] than with the usual %d; say which is meant with %s",
				scale, std.PerDistance, hint.Flag("cob compile", "linear-scale", "the linear scale"))
		}
	}
	return next, nil
}

// reading is one way to compile a source.
type reading struct {
	*bos.Result
	options bos.Options
	// missed counts the earlier script's traits that the result lacks.
	missed int
}

func read(source bos.Source, options bos.Options, wanted traits) reading {
	r := reading{Result: bos.Compile(source, options), options: options}
	var found traits
	if r.Script != nil {
		found = traitsOf(r.Script)
	}
	for t, count := range wanted {
		r.missed += max(0, count-found[t])
	}
	return r
}

func (r reading) String() string {
	if r.options.AngleScale == 0 {
		return fmt.Sprintf("the %s dialect", r.options.Dialect)
	}
	return fmt.Sprintf("the %s dialect at the angle scale %.7g", r.options.Dialect, r.options.AngleScale)
}

func fewerMissed(a, b reading) int { return a.missed - b.missed }

// closest returns the reading that keeps the most of an earlier script, and of equals, the likeliest.
func (c *Compiler) closest(source bos.Source, stored *cob.Script, wanted traits) reading {
	options := c.options()
	options.Kingdoms = stored.Version == cob.VersionKingdoms
	byScale := []reading{read(source, options, wanted)}
	for _, options.AngleScale = range angleScales {
		byScale = append(byScale, read(source, options, wanted))
	}
	scaled := slices.MinFunc(byScale, fewerMissed)
	if c.Dialect != "" || scaled.Script == nil {
		return scaled
	}

	dialects := []bos.Dialect{bos.Safe, bos.Cavedog, bos.Scriptor, bos.Cobbler}
	switch {
	case hasBanner(stored) || syntax.HintsOf(scaled).SleepsInBrackets:
		dialects = []bos.Dialect{bos.Cobbler}
	case scaled.options.AngleScale != 0:
		dialects = []bos.Dialect{bos.Scriptor, bos.Safe, bos.Cavedog, bos.Cobbler}
	}
	var byDialect []reading
	for _, dialect := range dialects {
		options = scaled.options
		options.Dialect = dialect
		if dialect == bos.Scriptor && options.AngleScale == 0 {
			options.AngleScale = syntax.Degrees.Of(1)
		}
		r := read(source, options, wanted)
		// Scriptor alone refuses a piece that is not declared. A new one must not bring in another dialect.
		if r.Script == nil && !slices.EqualFunc(scaled.Script.Pieces, stored.Pieces, names.Equal) {
			return r
		}
		byDialect = append(byDialect, r)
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
