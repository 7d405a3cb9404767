// Package bos compiles BOS, the source language of unit scripts, for Total Annihilation and for Kingdoms.
//
// [Compile] reads no files: [Options.Include] supplies what a source includes, and the constants of
// exptype.h and sfxtype.h are built in. A [Dialect] gives the very bytes of one of the older compilers.
// The language and the dialects are described in docs/scripts.md.
package bos

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/script/syntax"
)

// Dialect says whose bytes to write where the compilers differ.
type Dialect string

// The dialects.
const (
	Safe     Dialect = "safe" // every function returns, and what Scriptor would compile differently gets a warning
	Scriptor Dialect = "scriptor"
	Cavedog  Dialect = "cavedog"
	// Cobbler is the safe dialect with that compiler's reading of <v>. It does not give its very bytes.
	Cobbler Dialect = "cobbler"
)

// ParseDialect returns the dialect that has the name. No name leaves the choice open.
func ParseDialect(name string) (Dialect, error) {
	d := Dialect(names.Fold(name))
	if !slices.Contains([]Dialect{"", Safe, Scriptor, Cavedog, Cobbler}, d) {
		return "", fmt.Errorf("unknown dialect %q; use safe, scriptor, cavedog or cobbler", name)
	}
	return d, nil
}

// CheckAngleScale refuses a value for <1> that makes no sense.
func CheckAngleScale(scale float64) error {
	if !(scale > 0 && scale <= std.FullTurn) {
		return fmt.Errorf("the angle scale %v is not between 0 and %d; mods use 182 and 182.0444", scale, std.FullTurn)
	}
	return nil
}

// CheckLinearScale refuses a value for [1] that makes no sense.
func CheckLinearScale(scale float64) error {
	if !(scale > 0 && scale <= math.MaxInt32) {
		return fmt.Errorf("the linear scale %v is not between 0 and %d; mods use %d, 81920 and 65536", scale, math.MaxInt32, std.PerDistance)
	}
	return nil
}

// Source is the text of a file, and the name that messages give it.
type Source struct {
	Name string
	Text string
}

// Options are the settings of one compilation. The zero value is the safe dialect, with no files to include.
type Options struct {
	Dialect Dialect
	// AngleScale is the value of <1>. If it is 0, the dialect decides.
	AngleScale float64
	// LinearScale is the value of [1]. If it is 0, that is 163840, or 2.5 pixels.
	LinearScale float64
	// Kingdoms is the game of a source that defines neither TA nor TAK.
	Kingdoms bool
	// Include returns the file that a line of the source called from names, with
	// slashes as separators. The error for a file that is nowhere is fs.ErrNotExist.
	Include func(from, name string) (Source, error)
}

func (o Options) angleScale() syntax.Scale {
	switch {
	case o.AngleScale != 0:
		return syntax.Scale{Numerator: o.AngleScale, Denominator: 1}
	case o.Dialect == Scriptor:
		return syntax.Scale{Numerator: syntax.ScriptorScale, Denominator: 1}
	}
	return syntax.Degrees
}

func (o Options) linearScale() syntax.Scale {
	if o.LinearScale != 0 {
		return syntax.Scale{Numerator: o.LinearScale, Denominator: 1}
	}
	return syntax.Distances
}

// Result is what a compilation gives.
type Result struct {
	// Script and Bytes, its file, are nil if there were errors.
	Script *cob.Script
	Bytes  []byte
	// Diagnostics are the errors and warnings, in the order of the text.
	Diagnostics []Diagnostic
	// Includes names each file that was included, once, even if there were errors.
	Includes []string
	// Statics names the static variables, by their numbers.
	Statics []string
	// Locals names each function's parameters and then its variables, by the function's name.
	Locals map[string][]string

	marks []mark
	sealed
}

// sealed is an alias so that the field which embeds it is not exported.
type sealed = syntax.Sealed

// Err returns the errors as an [*Error], or nil if there were none.
func (r *Result) Err() error {
	if r.Script != nil {
		return nil
	}
	return &Error{Diagnostics: r.Diagnostics}
}

// mark says which statement the code from an address on comes from.
type mark struct {
	address uint32
	at      position
}

// Locate returns the place in the source of the code at an address.
func (r *Result) Locate(address uint32) Location {
	at := r.positionOf(address)
	if at.file == nil {
		return Location{}
	}
	return at.location()
}

// MainLine returns the line of the main source that gives the code at an address, be it by an #include.
func (r *Result) MainLine(address uint32) int {
	at := r.positionOf(address)
	if at.file == nil {
		return 0
	}
	for at.file.includedAt.file != nil {
		at = at.file.includedAt
	}
	return at.location().Line
}

func (r *Result) positionOf(address uint32) position {
	after, _ := slices.BinarySearchFunc(r.marks, address, func(m mark, address uint32) int {
		if m.address <= address {
			return -1
		}
		return 1
	})
	if after == 0 {
		return position{}
	}
	return r.marks[after-1].at
}

// Constant returns the value of a text that is one number, <angle>, [distance] or port's name, in the safe dialect.
func Constant(text string) (int32, bool) {
	c := newCompiler(Source{Text: text}, Options{Dialect: Safe})
	defer spare.Put(c)
	c.advance()
	c.expression()
	code := c.script.Code
	if c.tok.kind != endOfFile || len(c.reports) > 0 || len(code) != 2 {
		return 0, false
	}
	return int32(code[1]), true
}

// The limits, each of which is refused with a message.
const (
	// MaxSource is the size of the largest source.
	MaxSource = 32 << 20
	// MaxScript is the size of the largest compiled script. Real ones stay under 200 kB.
	MaxScript = 2 << 20

	mostIncludeDepth = 32
	mostMacroDepth   = 200
	mostExpanded     = 8 << 20 // bytes that includes and macros add
	mostErrors       = 20
	mostWarnings     = 100
)

// Compile compiles a source. Whether that worked is in [Result.Err]. It is safe for concurrent use.
func Compile(source Source, options Options) *Result {
	dialect, err := ParseDialect(string(options.Dialect))
	options.Dialect = cmp.Or(dialect, Safe)
	c := newCompiler(source, options)
	defer spare.Put(c)
	if err != nil {
		c.stopAt(c.here(), err.Error(), "correct Options.Dialect")
	}
	c.program()
	script, data := c.finish()
	hints := syntax.Hints{SleepsInBrackets: c.sleepsInBrackets, Measures: slices.Clone(c.measures)}
	return &Result{
		Script: script, Bytes: data, Diagnostics: c.sorted(), Includes: c.includes, Statics: slices.Clone(c.statics), Locals: c.localNames,
		marks: slices.Clone(c.marks), sealed: syntax.Seal(hints),
	}
}
