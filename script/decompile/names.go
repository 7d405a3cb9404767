package decompile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/bos"
)

// naming is what the source calls the things of a script.
type naming struct {
	pieces, functions, statics []string
	// shadowed are the standard macros that a piece or a function is spelled as.
	shadowed []string

	values map[string]bool // the folded names of pieces and static variables
	all    map[string]bool // and those of functions
}

// mostStatics is how many get a name. Code that uses any other is written as instructions.
const mostStatics = 4096

func nameAll(s *cob.Script) naming {
	n := naming{values: map[string]bool{}, all: map[string]bool{}, pieces: make([]string, len(s.Pieces)), functions: make([]string, len(s.Functions))}
	// Stored names come first, so that no invented one takes their place.
	for i, name := range s.Pieces {
		if n.claim(name, n.values) {
			n.pieces[i] = name
		}
	}
	functions := map[string]bool{}
	for i, f := range s.Functions {
		if !strings.Contains(f.Name, "-") && n.claim(f.Name, functions) {
			n.functions[i] = f.Name
		}
	}
	for i, name := range n.pieces {
		if name == "" {
			n.pieces[i] = n.invent(s.Pieces[i], "piece", i)
			n.values[names.Fold(n.pieces[i])] = true
		}
	}
	for i, name := range n.functions {
		if name == "" {
			n.functions[i] = n.invent(s.Functions[i].Name, "function", i)
		}
	}
	for i := range int(min(s.Statics, mostStatics)) {
		name := n.invent("", "static", i)
		n.statics = append(n.statics, name)
		n.values[names.Fold(name)] = true
	}
	return n
}

// claim takes a stored name as it is, if the language allows that and it is not taken in its kind.
func (n *naming) claim(name string, taken map[string]bool) bool {
	folded := names.Fold(name)
	if !bos.IsName(name) || taken[folded] || folded == "ta" || folded == "tak" {
		return false
	}
	if name == strings.ToUpper(name) && std.IsBuiltIn(name) {
		isIt := func(c std.Constant) bool { return c.Name == name }
		if !slices.ContainsFunc(std.Explosions, isIt) && !slices.ContainsFunc(std.Ports, isIt) {
			return false
		}
		if !slices.Contains(n.shadowed, name) {
			n.shadowed = append(n.shadowed, name)
		}
	}
	taken[folded], n.all[folded] = true, true
	return true
}

// invent returns a new name, which keeps what it can of a stored one.
func (n *naming) invent(stored, kind string, index int) string {
	stem := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, stored)
	if stem == "" || stem[0] <= '9' {
		stem = kind + stem
	}
	name := unused(stem+"_"+strconv.Itoa(index), n.all)
	n.all[names.Fold(name)] = true
	return name
}

func unused(name string, taken map[string]bool) string {
	for names.Lookup(taken, name) {
		name += "_"
	}
	return name
}
