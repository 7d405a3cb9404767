package bos

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/syntax"
)

// compiler parses tokens and writes the script in one pass, since the language folds and reorders nothing.
// It pulls the tokens through the preprocessor, which lets a declaration decide how later text
// is split: Leg1-1 is one name if it has been declared, and a subtraction if not.
type compiler struct {
	scanner
	options  Options
	script   cob.Script
	marks    []mark
	measures []syntax.Measure

	previous token // the last one taken, after which a missing one belongs
	lost     bool  // a syntax error has been reported, and no statement has started since
	nesting  int
	// within is the operation of the statement being read, if it is named after one.
	within           bytecode.Op
	warnedOfCobbler  bool
	sleepsInBrackets bool
	// waiting are the operators whose right side is being read, and asScriptor those that would be in Scriptor.
	waiting, asScriptor []bytecode.Op

	statics    []string
	localNames map[string][]string
	// suggestions holds what was said of each unknown name.
	suggestions map[string]string
	function    function
	references  []reference
	labels      map[*name]uint32
	sounds      map[string]uint32
	overrides   overrides
	// kingdomsUse is the first thing used that TA lacks.
	kingdomsUse *token
}

// function is what is known of the one being compiled.
type function struct {
	locals       []token
	loop         *loop
	fallsThrough bool
	unclosed     bool // a missing } has been reported
}

// reference is an operand that names a function or a label, which may come later in the text.
type reference struct {
	address int
	to      token
	label   bool
}

// spare keeps the buffers of finished compilations, which would otherwise be a third of the cost.
var spare = sync.Pool{New: func() any { return new(compiler) }}

// newCompiler returns one to give back to spare, once nothing points into its buffers.
func newCompiler(source Source, options Options) *compiler {
	c := spare.Get().(*compiler)
	table, code, marks, measures := c.names.emptied(), c.script.Code[:0], c.marks[:0], c.measures[:0]
	*c = compiler{options: options, script: cob.Script{Code: code}, marks: marks, measures: measures}
	c.names, c.include = table, options.Include
	c.frame = frame{file: &file{Source: source}, text: source.Text, whole: true}
	if len(source.Text) > MaxSource {
		c.stopAt(c.here(), fmt.Sprintf("the source is larger than the limit of %d MiB", MaxSource>>20), "make sure that this is a script")
	} else if strings.TrimSpace(source.Text) == "" {
		c.stopAt(c.here(), "the source is empty", "make sure that it was saved")
	}
	return c
}

func (c *compiler) advance() {
	// Checking as it grows keeps a huge source from taking gigabytes. Each of these is at least a word of the file.
	if len(c.script.Code)+len(c.script.Functions)+len(c.script.Pieces) > MaxScript/4 {
		c.stopAsTooLarge()
	}
	c.previous = c.tok
	c.next()
}

func (c *compiler) stopAsTooLarge() {
	c.stopAt(c.tok.at, fmt.Sprintf("the compiled script would be larger than the limit of %d MiB", MaxScript>>20), "move repeated statements into a function or a loop")
}

// advanceToName is advance where a new name may come, which may hold hyphens.
func (c *compiler) advanceToName() {
	c.declaring = true
	c.advance()
	c.declaring = false
}

func (s *scanner) keyword() keyword {
	if s.tok.kind != word {
		return noKeyword
	}
	return s.tok.name.keyword
}

func (c *compiler) accept(k kind) bool {
	found := c.tok.kind == k
	if found {
		c.advance()
	}
	return found
}

func (c *compiler) acceptKeyword(k keyword) bool {
	found := c.keyword() == k
	if found {
		c.advance()
	}
	return found
}

// unexpected reports a syntax error. Until the next statement, others would only be its echoes.
func (c *compiler) unexpected(wanted, suggestion string) {
	if !c.lost {
		c.errorAt(c.tok.at, fmt.Sprintf("expected %s, but found %s", wanted, c.tok.describe()), suggestion)
	}
	c.lost = true
}

func (c *compiler) expect(k kind) {
	if !c.accept(k) {
		c.unexpected(quoted(string(rune(k))), fmt.Sprintf("add the %c", k))
	}
}

// expectKeyword takes the word that the statement, whose form is given, needs next.
func (c *compiler) expectKeyword(k keyword, spelling, form string) {
	if !c.acceptKeyword(k) {
		c.unexpected(quoted(spelling), "write "+form)
	}
}

func (c *compiler) afterPrevious() position {
	at := c.previous.at
	if c.previous.macro == nil {
		at.offset += len(c.previous.text)
	}
	return at
}

// atSemicolon reports whether the statement ends here. If not, it reports the error and skips to where the next one may start.
func (c *compiler) atSemicolon() bool {
	if c.tok.kind == ';' {
		c.lost = false
		return true
	}
	if !c.lost && (c.tok.kind == '}' || c.tok.kind == endOfFile || c.onNewLine()) {
		c.errorAt(c.afterPrevious(), "a ; is missing after "+c.previous.describe(), "add the ;")
		return false
	}
	c.unexpected(`";"`, "end the statement, or join its parts with an operator")
	for c.tok.kind != ';' && c.tok.kind != '{' && c.tok.kind != '}' && c.tok.kind != endOfFile && c.tok.kind != pragma {
		c.advance()
	}
	c.lost = false
	return c.tok.kind == ';'
}

func (c *compiler) onNewLine() bool {
	before, at := c.previous.at, c.tok.at
	return before.file != at.file || lineEnd(before.file.Text, before.offset) < at.offset
}

func (c *compiler) endStatement() {
	if c.atSemicolon() {
		c.advance()
	}
}

// descend counts a level of nesting, and reports whether it is within the limit. The caller counts it off.
func (c *compiler) descend() bool {
	c.nesting++
	if c.nesting > syntax.MaxNesting {
		c.stopAt(c.tok.at, fmt.Sprintf("the text is nested more than %d levels deep", syntax.MaxNesting), "split it into several statements or functions")
		c.next()
	}
	return c.nesting <= syntax.MaxNesting
}

func (c *compiler) address() uint32 { return uint32(len(c.script.Code)) }

func (c *compiler) emit(op bytecode.Op, operands ...uint32) {
	c.script.Code = append(c.script.Code, op.Info().Word)
	c.script.Code = append(c.script.Code, operands...)
}

func (c *compiler) emitPush(value int32) { c.emit(bytecode.Push, uint32(value)) }

// emitJump writes a jump whose target [compiler.land] will give, and returns the address of its operand.
func (c *compiler) emitJump(op bytecode.Op) uint32 {
	c.emit(op, 0)
	return c.address() - 1
}

func (c *compiler) land(jumps ...uint32) {
	for _, operand := range jumps {
		c.script.Code[operand] = c.address()
	}
}

func (c *compiler) mark(at position) {
	if last := len(c.marks) - 1; last >= 0 && c.marks[last].address == c.address() {
		c.marks = c.marks[:last] // only an address's last mark is ever looked up
	}
	c.marks = append(c.marks, mark{address: c.address(), at: at})
}

// differs warns, in the safe dialect, of something that an old compiler reads in another way.
func (c *compiler) differs(at position, message, suggestion string) {
	if c.options.Dialect == Safe {
		c.warnAt(at, message, suggestion)
	}
}

func (c *compiler) needKingdoms(t token) {
	if c.kingdomsUse == nil {
		c.kingdomsUse = &t
	}
}

func (c *compiler) kingdoms() bool {
	return c.defined("TAK") || c.options.Kingdoms && !c.defined("TA")
}

// finish fills in what had to wait for the end of the text. It returns nothing if there were errors.
func (c *compiler) finish() (*cob.Script, []byte) {
	s := &c.script
	slices.SortFunc(c.measures, func(a, b syntax.Measure) int { return cmp.Compare(a.At, b.At) })
	for _, r := range c.references {
		s.Code[r.address] = c.resolve(r)
	}
	s.Version, s.Statics = cob.VersionTA, uint32(len(c.statics))
	if c.kingdoms() {
		s.Version = cob.VersionKingdoms
		s.PointsAtSounds = s.PointsAtSounds || c.options.Dialect == Cavedog
	}
	c.applyOverrides()
	if c.kingdomsUse != nil && s.Version != cob.VersionKingdoms {
		c.errorAt(c.kingdomsUse.at, "TA does not have "+c.kingdomsUse.describe(), "if the script is for Kingdoms, start it with #define TAK; in TA, a % b is a - a / b * b, and a shift is a product or a quotient")
	}
	if c.errors > 0 {
		return nil, nil
	}
	data, err := cob.Encode(s)
	if err != nil {
		c.errorAt(c.tok.at, "the script cannot be stored: "+err.Error(), "use fewer, shorter or plainer names")
		return nil, nil
	}
	if len(data) > MaxScript {
		c.stopAsTooLarge()
		return nil, nil
	}
	script := *s
	script.Code = append([]uint32(nil), s.Code...)
	return &script, data
}

func (c *compiler) resolve(r reference) uint32 {
	address, isLabel := c.labels[r.to.name]
	switch {
	case c.stopped:
	case r.label && isLabel:
		return address
	case r.label:
		c.errorAt(r.to.at, "unknown label "+r.to.describe(), "put "+r.to.text+": before an instruction")
	case r.to.name.function != 0:
		return r.to.name.function.index()
	default:
		var known []string
		for _, f := range c.script.Functions {
			known = append(known, f.Name)
		}
		c.errorAt(r.to.at, "unknown function "+r.to.describe(), didYouMean(r.to.text, known, "define it, or include the file that does"))
	}
	return 0
}
