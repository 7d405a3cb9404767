package script

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/script/syntax"
	"github.com/hapi/hapi/script/bos"
)

// Settings say how a source is read. Each that is zero is left open, and comes to the usual one if nothing speaks for another.
type Settings struct {
	Dialect     bos.Dialect
	AngleScale  float64
	LinearScale float64
}

func (s Settings) String() string {
	text := fmt.Sprintf("the %s dialect", cmp.Or(s.Dialect, bos.Safe))
	if s.AngleScale != 0 {
		text += fmt.Sprintf(" at the angle scale %.7g", s.AngleScale)
	}
	if s.LinearScale != 0 && s.LinearScale != std.PerDistance {
		text += fmt.Sprintf(" with %v for [1]", s.LinearScale)
	}
	return text
}

// The settings that are in use, beside the dialects' own.
var (
	angleScales       = []float64{syntax.ScriptorScale, 182.0444}
	rarerAngleScales  = []float64{182.04, 182.0445}
	otherLinearScales = []float64{65536, 81920}
)

// widestScale is just above every setting for <1> that is in use. The narrowest is [syntax.ScriptorScale].
const widestScale = 182.045

func scaleOf(one float64) syntax.Scale { return syntax.Scale{Numerator: one, Denominator: 1} }

// Match says whether a compiled script is what its source gives.
type Match struct {
	// Result is the compilation that comes closest. It has errors if all do, and then there is no Difference.
	*bos.Result
	// Settings are those that give the script, if there is no Difference.
	Settings
	// Difference is empty if some compiler, at some setting, would make the one from the other.
	Difference string
	// Exact says that [Compiler.Fit] has compiled the source with the Settings, and got the very bytes.
	// It is false for a script that only means the same, as those of Cobbler do.
	Exact bool
	// Incomplete is set if the source, or a file that it names, could not be read.
	Incomplete bool
}

// Fit finds the settings with which a source gives a shipped script. Where several do, it takes the preferred
// dialect and angle scale; a preferred linear scale is the only one tried. The error is for a script that
// is damaged, or a source that compiles in no dialect.
func (c *Compiler) Fit(source bos.Source, shipped []byte, preferred Settings) (Match, error) {
	stored, err := cob.Decode(shipped)
	if err != nil {
		return Match{}, err
	}
	match := c.search(source, stored, shipped, preferred)
	return match, match.Err()
}

// search compiles a source once for each dialect, until one gives a script. The scales need no compiling,
// since the script shows what became of each number. With shipped, it goes on for the very bytes.
func (c *Compiler) search(source bos.Source, stored *cob.Script, shipped []byte, preferred Settings) Match {
	var best Match
	furthest := -1
	for _, dialect := range likelyDialects(stored, preferred.Dialect) {
		match, reached := c.try(source, stored, Settings{Dialect: dialect, AngleScale: preferred.AngleScale, LinearScale: preferred.LinearScale})
		if reached == matched && (shipped == nil || hasBanner(stored) != hasBanner(match.Script)) {
			return match
		}
		if reached == matched {
			if exact, ok := c.exactly(source, stored, shipped, match); ok {
				return exact
			}
		}
		if best.Result == nil || reached > furthest {
			best, furthest = match, reached
		}
	}
	return best
}

func likelyDialects(stored *cob.Script, preferred bos.Dialect) []bos.Dialect {
	dialects := []bos.Dialect{bos.Scriptor, bos.Cavedog, bos.Safe, bos.Cobbler}
	if hasBanner(stored) {
		slices.Reverse(dialects)
	}
	if i := slices.Index(dialects, preferred); i > 0 {
		return slices.Insert(slices.Delete(dialects, i, i+1), 0, preferred)
	}
	return dialects
}

// matched is further than any difference lies in a script.
const matched = math.MaxInt

// try holds a script against one dialect, at each linear scale that is open. It returns how far the two agree, or -1.
func (c *Compiler) try(source bos.Source, stored *cob.Script, s Settings) (match Match, furthest int) {
	match, furthest = Match{Settings: s}, -1
	options := c.optionsLike(stored, s)
	options.Include = func(from, name string) (bos.Source, error) {
		included, err := c.include(from, name)
		match.Incomplete = match.Incomplete || err != nil
		return included, err
	}
	match.Result = bos.Compile(source, options)
	if match.Script == nil {
		return match, furthest
	}
	scales := []float64{s.LinearScale}
	if s.LinearScale == 0 {
		scales = append(scales, otherLinearScales...)
	}
	for _, scale := range scales {
		difference, reached := differ(match.Result, scaleOf(cmp.Or(scale, std.PerDistance)), stored)
		if difference == "" {
			match.Difference, match.LinearScale = "", scale
			return match, matched
		}
		if reached > furthest {
			match.Difference, furthest = difference, reached
		}
	}
	return match, furthest
}

// exactly settles the angle scale of a match, and reports whether the source then gives the very bytes.
func (c *Compiler) exactly(source bos.Source, stored *cob.Script, shipped []byte, match Match) (Match, bool) {
	if !bytes.Equal(match.Bytes, shipped) {
		match.AngleScale = angleScaleOf(match, stored)
		match.Result = bos.Compile(source, c.optionsLike(stored, match.Settings))
	}
	match.Exact = bytes.Equal(match.Bytes, shipped)
	return match, match.Exact
}

// angleScaleOf returns the scale that gives each angle of a script: the match's own if that does, else one that is
// in common use, else the one with the fewest digits. The settings of Scriptor take any.
func angleScaleOf(match Match, stored *cob.Script) float64 {
	own, least := true, 0.0
	var angles []syntax.Measure
	for _, m := range syntax.HintsOf(match.Result).Measures {
		if m.IsAngle && m.Value != 0 {
			angles = append(angles, m)
			own = own && match.Script.Code[m.At+1] == stored.Code[m.At+1]
			least = max(least, float64(int32(stored.Code[m.At+1]))/m.Value)
		}
	}
	if own {
		return match.AngleScale
	}
	scales := slices.Concat(angleScales, rarerAngleScales)
	for unit := 100.0; unit <= 1e9; unit *= 10 {
		scales = append(scales, math.Ceil(least*unit)/unit)
	}
	for _, scale := range scales {
		if !slices.ContainsFunc(angles, func(m syntax.Measure) bool { return m.Cell(scaleOf(scale)) != int32(stored.Code[m.At+1]) }) {
			return scale
		}
	}
	return match.AngleScale
}

// optionsLike returns the options for a source that is for the same game as a script.
func (c *Compiler) optionsLike(stored *cob.Script, s Settings) bos.Options {
	options := c.options(s)
	options.Kingdoms = stored.Version == cob.VersionKingdoms
	return options
}
