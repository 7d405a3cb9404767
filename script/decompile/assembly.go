package decompile

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/script/bytecode"
	"github.com/hapi/hapi/internal/script/syntax"
)

// assembly writes code as an asm block. Jumps within it get labels, so that it can be edited.
func (d *decompiler) assembly(code []bytecode.Instruction, depth int) {
	d.need("asm")
	labels := map[uint32]bool{}
	for _, in := range code {
		if in.Op.Info().A == bytecode.Target {
			_, labels[in.A] = slices.BinarySearchFunc(code, in.A, func(other bytecode.Instruction, address uint32) int { return cmp.Compare(other.At, address) })
		}
	}
	d.indent(depth)
	d.write("asm\n")
	d.indent(depth)
	d.write("{\n")
	for _, in := range code {
		if labels[in.At] {
			d.indent(depth)
			d.write(label(in.At), ":\n")
		}
		d.indent(depth + 1)
		d.write(d.instruction(in, labels), ";\n")
	}
	d.indent(depth)
	d.write("}\n")
}

func label(address uint32) string { return fmt.Sprintf("at_%d", address) }

func (d *decompiler) instruction(in bytecode.Instruction, labels map[uint32]bool) string {
	info := in.Op.Info()
	switch {
	case in.Op == bytecode.Unknown, in.Op == bytecode.Cut:
		return fmt.Sprintf("word 0x%08x", in.A)
	case info.A == bytecode.None:
		return info.Name
	case info.A == bytecode.Target && labels[in.A]:
		return info.Name + " " + label(in.A)
	case info.B == bytecode.None:
		return info.Name + " " + d.operandName(info.A, in.A)
	}
	return info.Name + " " + d.operandName(info.A, in.A) + ", " + d.operandName(info.B, in.B)
}

func (d *decompiler) operandName(kind bytecode.Operand, operand uint32) string {
	var table []string
	switch kind {
	case bytecode.Piece:
		table = d.names.pieces
	case bytecode.Axis:
		table = bytecode.Axes[:]
	case bytecode.Function:
		table = d.names.functions
	case bytecode.Static:
		table = d.names.statics
	}
	if operand < uint32(len(table)) {
		return table[operand]
	}
	return fmt.Sprint(int32(operand))
}

// Listing is a script as its instructions.
type Listing struct {
	Version      uint32   `json:"version"`
	Statics      uint32   `json:"statics"`
	Pieces       []string `json:"pieces"`
	Sounds       []string `json:"sounds"`
	Functions    []Entry  `json:"functions"`
	Instructions []Line   `json:"instructions"`
}

// Entry is where a function starts.
type Entry struct {
	Name    string `json:"name"`
	Address uint32 `json:"address"`
}

// Line is an instruction, spelled as in an asm block, or Cobbler's banner.
type Line struct {
	Address uint32   `json:"address"`
	Words   []uint32 `json:"words"`
	Text    string   `json:"text"`
}

// Disassemble lists a script. Its functions are by address.
func Disassemble(s *cob.Script) *Listing {
	l := &Listing{
		Version: s.Version, Statics: s.Statics, Pieces: append([]string{}, s.Pieces...), Sounds: append([]string{}, s.Sounds...),
		Functions: []Entry{}, Instructions: []Line{},
	}
	for _, f := range s.Functions {
		l.Functions = append(l.Functions, Entry{Name: f.Name, Address: f.Entry})
	}
	slices.SortStableFunc(l.Functions, func(a, b Entry) int { return cmp.Compare(a.Address, b.Address) })

	d := &decompiler{script: s, names: nameAll(s)}
	start, size := uint32(0), uint32(len(s.Code))
	for _, next := range append(slices.Clone(l.Functions), Entry{Address: size}) {
		end := min(next.Address, size)
		code, banner := decode(s, start, end, nil)
		for _, in := range code {
			l.Instructions = append(l.Instructions, Line{Address: in.At, Words: s.Code[in.At:in.Next], Text: d.instruction(in, nil)})
		}
		if len(banner) > 0 {
			l.Instructions = append(l.Instructions, Line{Address: end - uint32(len(banner)), Words: banner, Text: "banner " + quoteWords(banner)})
		}
		start = end
	}
	return l
}

func quoteWords(words []uint32) string {
	raw, _ := binary.Append(nil, binary.LittleEndian, words) // only a type of no fixed size fails
	return syntax.Quote(string(raw))
}
