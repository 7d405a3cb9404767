package script

import (
	"bytes"
	"fmt"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/decompile"
	"github.com/hapi/hapi/vfs"
)

// Decode reads a compiled script, and names it in any error.
func Decode(name string, data []byte) (*cob.Script, error) {
	if len(data) > 0 && !bytes.Contains(data, []byte{0}) {
		return nil, fmt.Errorf("%s is text, not a compiled script", name)
	}
	s, err := cob.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

// Program is a script, from a source or a compiled file, that can say where its code comes from.
type Program struct {
	Script *cob.Script
	// Compiled is nil for a file that was compiled already.
	Compiled *bos.Result

	name       string
	decompiled *bos.Result
}

// Load reads a compiled script, or compiles a source. The error of one that does not compile is a [*bos.Error].
func (c *Compiler) Load(l vfs.Layer) (*Program, error) {
	if IsSource(l.Name()) {
		r, err := c.Layer(l)
		if err != nil {
			return nil, err
		}
		if r.Err() != nil {
			return nil, r.Err()
		}
		return &Program{Script: r.Script, Compiled: r, name: l.Name()}, nil
	}
	data, err := ReadLayer(l)
	if err != nil {
		return nil, err
	}
	s, err := Decode(l.Path(), data)
	if err != nil {
		return nil, err
	}
	return &Program{Script: s, name: l.Name()}, nil
}

// Locate returns the place of an address in the source, or for a compiled file, in what [Decompile] gives.
func (p *Program) Locate(address uint32) bos.Location {
	if p.Compiled != nil {
		return p.Compiled.Locate(address)
	}
	if p.decompiled == nil {
		source := bos.Source{Name: p.name + " (decompiled)", Text: decompile.Script(p.Script).Text}
		p.decompiled = bos.Compile(source, bos.Options{})
	}
	return p.decompiled.Locate(address)
}

// Decompiled is the source of a compiled script.
type Decompiled struct {
	Path string `json:"path"`
	Text string `json:"text"`
	// Needs names each pragma that the text has, and "asm" if it has such a block.
	Needs []string `json:"needs"`
	// Exact says that the text has been compiled, and gave the very bytes. If
	// not, it gave an equal script, whose parts the file has in another order.
	Exact bool `json:"exact"`
}

// DecompileLayer is [Decompile] for a file of an install.
func DecompileLayer(l vfs.Layer) (*Decompiled, error) {
	data, err := ReadLayer(l)
	if err != nil {
		return nil, err
	}
	return Decompile(l.Path(), data)
}

// Decompile returns the source of a compiled script, having made sure that it compiles back.
func Decompile(name string, data []byte) (*Decompiled, error) {
	s, err := Decode(name, data)
	if err != nil {
		return nil, err
	}
	source := decompile.Script(s)
	again := bos.Compile(bos.Source{Name: names.Stem(name) + ".bos", Text: source.Text}, bos.Options{})
	if err := again.Err(); err != nil {
		return nil, fmt.Errorf("%s: its source does not compile: %w", name, err)
	}
	d := &Decompiled{Path: name, Text: source.Text, Needs: append([]string{}, source.Needs...), Exact: bytes.Equal(again.Bytes, data)}
	if d.Exact {
		return d, nil
	}
	usual, err := cob.Encode(s)
	if err != nil || !bytes.Equal(again.Bytes, usual) {
		return nil, fmt.Errorf("%s: its source compiles to another script, which is a fault of this program; a disassembly still shows it", name)
	}
	return d, nil
}

// InexactNote explains a source that is not [Decompiled.Exact].
const InexactNote = "the source gives an equal script but other bytes, since the file is not laid out as compilers do it"
