package decompile

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/syntax"
)

// heading writes all that comes before the functions.
func (d *decompiler) heading() {
	if d.kingdoms {
		d.write("#define TAK\n")
	} else {
		d.write("#define TA\n\n#include \"exptype.h\"\n#include \"sfxtype.h\"\n")
		for _, name := range d.names.shadowed {
			d.write("#undef ", name, "\n")
		}
	}
	if len(d.defines) > 0 {
		d.write("\n")
	}
	for _, c := range d.defines {
		d.write(fmt.Sprintf("#define %s %d\n", c.Name, c.Value))
	}
	d.declare("piece", d.names.pieces)
	d.declare("static-var", d.names.statics)

	before := len(d.out)
	d.write("\n")
	d.headerPragmas()
	d.namePragmas()
	if len(d.out) == before+1 {
		d.out = d.out[:before]
	}
}

func (d *decompiler) declare(keyword string, list []string) {
	if len(list) == 0 {
		return
	}
	const width = 100
	lineStart := len(d.out)
	d.write("\n", keyword, " ", list[0])
	for _, name := range list[1:] {
		if len(d.out)-lineStart+len(name) > width {
			lineStart = len(d.out)
			d.write(",\n\t", name)
		} else {
			d.write(", ", name)
		}
	}
	d.write(";\n")
}

func (d *decompiler) headerPragmas() {
	s := d.script
	if s.Version != cob.VersionTA && !d.kingdoms {
		d.pragma("version", fmt.Sprint(s.Version))
	}
	if s.Reserved != 0 {
		d.pragma("reserved", fmt.Sprint(s.Reserved))
	}
	if s.Statics != uint32(len(d.names.statics)) {
		d.pragma("statics", fmt.Sprint(s.Statics))
	}
	if s.PointsAtSounds {
		d.pragma("cavedog-header", "")
	}
	if slices.Contains(d.needs, "bare-return") {
		d.pragma("bare-return", "")
	}
}

func (d *decompiler) namePragmas() {
	s := d.script
	for i, name := range d.names.pieces {
		if name != s.Pieces[i] {
			d.pragma("name", name+" "+quote(s.Pieces[i]))
		}
	}
	for i, name := range d.names.functions {
		if name != s.Functions[i].Name {
			d.pragma("name", name+" "+quote(s.Functions[i].Name))
		}
	}
	// The compiler lists sounds in the order of their first use.
	if len(d.soundsUsed) != len(s.Sounds) || !slices.IsSorted(d.soundsUsed) || slices.Contains(d.needs, "asm") {
		for _, sound := range s.Sounds {
			d.pragma("sound", quote(sound))
		}
	}
}

func quote(name string) string {
	raw, err := names.CodePage{}.Encode(name)
	if err != nil {
		raw = name // it did not come from a file
	}
	return syntax.Quote(raw)
}
