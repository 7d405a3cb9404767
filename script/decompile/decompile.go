// Package decompile turns a compiled script back into source.
//
// Whatever the script holds, the safe dialect compiles the source to an equal
// one. What plain source cannot say becomes a pragma, and a function whose code
// no statements would give becomes a block of instructions.
package decompile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/script/syntax"
)

// Result is the source of a script.
type Result struct {
	Text string
	// Needs names, in alphabetical order, each pragma that the text has, and "asm" if it has such a block.
	Needs []string
}

// decompiler writes one script.
type decompiler struct {
	script   *cob.Script
	kingdoms bool
	names    naming
	out      []byte
	needs    []string
	defines  []std.Constant // names that the standard headers lack

	arguments  []uint32 // for each function, the most that the script passes it
	soundsUsed []uint32 // in the order of first use
	firstSound map[string]uint32
	function   function
}

// spare keeps the buffers, which would otherwise be most of the cost.
var spare = sync.Pool{New: func() any { return new(decompiler) }}

// Script decompiles s, which may hold any code. It is safe for concurrent use.
func Script(s *cob.Script) Result {
	d := spare.Get().(*decompiler)
	defer spare.Put(d)
	*d = decompiler{script: s, kingdoms: s.Version == cob.VersionKingdoms, names: nameAll(s), out: d.out[:0], function: d.function}
	d.survey()
	if inOrder(s) {
		d.functions()
	} else {
		d.scattered()
	}
	if len(s.Trailer) > 0 {
		d.pragma("trailer", syntax.Quote(string(s.Trailer)))
	}
	// The heading depends on what the functions turned out to use.
	body := len(d.out)
	d.heading()
	slices.Sort(d.needs)
	return Result{Text: string(d.out[body:]) + string(d.out[:body]), Needs: d.needs}
}

func inOrder(s *cob.Script) bool {
	sorted := slices.IsSortedFunc(s.Functions, func(a, b cob.Function) int { return cmp.Compare(a.Entry, b.Entry) })
	return sorted && (len(s.Functions) == 0 || s.Functions[len(s.Functions)-1].Entry <= uint32(len(s.Code)))
}

func (d *decompiler) survey() {
	s := d.script
	d.arguments = make([]uint32, len(s.Functions))
	start, call := bytecode.StartScript.Info().Word, bytecode.CallScript.Info().Word
	// A constant that looks like a call can only turn a variable into a parameter, which compiles alike.
	for i, word := range s.Code {
		if (word == start || word == call) && i+2 < len(s.Code) && s.Code[i+1] < uint32(len(s.Functions)) {
			d.arguments[s.Code[i+1]] = max(d.arguments[s.Code[i+1]], s.Code[i+2])
		}
	}
	d.firstSound = map[string]uint32{}
	for i, sound := range slices.Backward(s.Sounds) {
		d.firstSound[sound] = uint32(i)
	}
}

// endOf returns where the code of a function ends, in a script that is in order. Index -1 is what lies before the first.
func endOf(s *cob.Script, index int) uint32 {
	if index+1 < len(s.Functions) {
		return s.Functions[index+1].Entry
	}
	return uint32(len(s.Code))
}

func (d *decompiler) functions() {
	d.looseCode(endOf(d.script, -1))
	for i, f := range d.script.Functions {
		code, banner := decode(d.script, f.Entry, endOf(d.script, i), d.function.code[:0])
		d.write("\n")
		d.writeFunction(i, code)
		if len(banner) > 0 {
			d.pragma("banner", quoteWords(banner))
		}
	}
}

// scattered writes a script whose entry points do not divide its code.
func (d *decompiler) scattered() {
	d.looseCode(uint32(len(d.script.Code)))
	for i, f := range d.script.Functions {
		d.write("\n", d.names.functions[i], "()\n{\n\t")
		d.pragma("fall-through", "")
		d.write("}\n")
		d.pragma("entry", fmt.Sprintf("%s %d", d.names.functions[i], f.Entry))
	}
}

// looseCode writes the code up to end, which is in no function.
func (d *decompiler) looseCode(end uint32) {
	if end == 0 {
		return
	}
	code, banner := decode(d.script, 0, end, nil)
	for i, word := range banner {
		at := end - uint32(len(banner)-i)
		code = append(code, bytecode.Instruction{Op: bytecode.Unknown, At: at, Next: at + 1, A: word})
	}
	d.write("\n")
	d.assembly(code, 0)
}

// decode appends the instructions from start to end. If Cobbler's banner follows a return, they stop there.
func decode(s *cob.Script, start, end uint32, code []bytecode.Instruction) (_ []bytecode.Instruction, banner []uint32) {
	for at := start; at < end; {
		if s.Code[at] == bytecode.BannerStart && len(code) > 0 && code[len(code)-1].Op == bytecode.Return {
			return code, s.Code[at:end]
		}
		in := bytecode.Decode(s, at)
		if in.Next > end {
			in = bytecode.Instruction{Op: bytecode.Cut, At: at, Next: at + 1, A: s.Code[at]}
		}
		code = append(code, in)
		at = in.Next
	}
	return code, nil
}

func (d *decompiler) write(parts ...string) {
	for _, part := range parts {
		d.out = append(d.out, part...)
	}
}

func (d *decompiler) writeNumber(n int32) { d.out = strconv.AppendInt(d.out, int64(n), 10) }

func (d *decompiler) indent(depth int) {
	const tabs = "\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t"
	d.write(tabs[:min(depth, len(tabs))])
}

func (d *decompiler) need(what string) {
	if !slices.Contains(d.needs, what) {
		d.needs = append(d.needs, what)
	}
}

func (d *decompiler) pragma(name, value string) {
	d.need(name)
	d.write("#pragma ", name)
	if value != "" {
		d.write(" ", value)
	}
	d.write("\n")
}
