// Package bos compiles the source language of unit scripts.
//
// There is one pass. The parser pulls tokens through the preprocessor and
// writes code as it goes, since the language folds and reorders nothing.
// Pulling lets a declaration decide how later text is split: Leg1-1 is one
// name if it has been declared, and a subtraction if not.
package bos

import (
	"fmt"
	"math"
	"slices"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/script/std"
)

// Dialect says whose bytes to write where the compilers differ.
type Dialect string

// The dialects.
const (
	Safe     Dialect = "safe" // every function returns, and what Scriptor would read differently gets a warning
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

// ScriptorScale is Scriptor's usual setting for <1>. The other that many mods use is 182.0444.
const ScriptorScale = 182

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
	// LinearScale is the value of [1]. If it is 0, that is [Distances].
	LinearScale float64
	// Kingdoms is the game of a source that defines neither TA nor TAK.
	Kingdoms bool
	// Include returns the file that a line of the source called from names, with
	// slashes as separators. The error for a file that is nowhere is fs.ErrNotExist.
	Include func(from, name string) (Source, error)
}

func (o Options) angleScale() Scale {
	switch {
	case o.AngleScale != 0:
		return Scale{Numerator: o.AngleScale, Denominator: 1}
	case o.Dialect == Scriptor:
		return Scale{Numerator: ScriptorScale, Denominator: 1}
	}
	return Degrees
}

func (o Options) linearScale() Scale {
	if o.LinearScale != 0 {
		return Scale{Numerator: o.LinearScale, Denominator: 1}
	}
	return Distances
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
	// SleepsInBrackets says that the source has a sleep <v>, which makes sense only to Cobbler.
	SleepsInBrackets bool

	marks  []mark
	angles []uint32 // the addresses of their pushes, in order
}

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

// IsAngle reports whether the push at an address is of an <angle>, which depends on the scale.
func (r *Result) IsAngle(address uint32) bool {
	_, found := slices.BinarySearch(r.angles, address)
	return found
}

// Constant returns the value of a text that is one number, <angle> or [distance], in the safe dialect.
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
	// MaxNesting is how deep statements and expressions may lie in one another.
	MaxNesting = 2000

	mostIncludeDepth = 32
	mostMacroDepth   = 200
	mostExpanded     = 8 << 20 // bytes that includes and macros add
	mostErrors       = 20
	mostWarnings     = 100
)

// Compile compiles a source.
func Compile(source Source, options Options) *Result {
	if options.Dialect == "" {
		options.Dialect = Safe
	}
	c := newCompiler(source, options)
	defer spare.Put(c)
	c.program()
	script, data := c.finish()
	return &Result{
		Script: script, Bytes: data, Diagnostics: c.sorted(), Includes: c.includes, Statics: slices.Clone(c.statics),
		SleepsInBrackets: c.sleepsInBrackets, marks: slices.Clone(c.marks), angles: slices.Clone(c.angles),
	}
}
