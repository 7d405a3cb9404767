package bos

import (
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/std"
)

// headers stand in for the two that nearly every source includes, when no copy is found.
var headers = map[string]Source{
	"exptype.h": {Name: "built-in exptype.h", Text: defines("%d", std.Explosions) + defines("%d", std.Ports)},
	"sfxtype.h": {Name: "built-in sfxtype.h", Text: defines("%d", std.Effects) + defines(fmt.Sprintf("(%d | %%d)", std.PointBased), std.PointEffects)},
}

func defines(format string, list []std.Constant) string {
	var b strings.Builder
	for _, c := range list {
		fmt.Fprintf(&b, "#define %s "+format+"\n", c.Name, c.Value)
	}
	return b.String()
}

// lastResort has a macro for each standard name, by its folded spelling. They are
// tried only for a word that means nothing else, so no #ifdef sees them.
var lastResort = func() map[string]*macro {
	source := Source{
		Name: "built-in names",
		Text: headers["exptype.h"].Text + headers["sfxtype.h"].Text +
			defines("%d", std.PatchedPorts) + defines("%d", std.KingdomsPorts) + defines("%d", std.KingdomsConstants) +
			"#define UNKNOWN_UNIT_VALUE(port) port\n", // as Scriptor's decompiler spells a port that it has no name for
	}
	s := newScanner(source)
	s.next()
	all := map[string]*macro{}
	for spelling, n := range s.names.bySpelling {
		all[names.Fold(spelling)] = n.macros[0]
	}
	return all
}()

// expandUnknown takes the current word, which has not been declared, for a macro
// in another letter case or for a standard name. It reports whether it is either.
func (s *scanner) expandUnknown() bool {
	if len(s.tok.name.macros) > 0 {
		return s.expandAnyCase()
	}
	m := names.Lookup(lastResort, s.tok.text)
	if m == nil || !s.expand(m) {
		return false
	}
	s.next()
	return true
}

// IsStandardName reports whether the built-in headers define s, in any letter case.
func IsStandardName(s string) bool { return names.Lookup(lastResort, s) != nil }
