package bos

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/std"
)

// headers stand in for the two that nearly every source includes, when no copy is found.
var headers = map[string][]*macro{
	"exptype.h": slices.Concat(constants(std.Explosions), constants(std.Ports)),
	"sfxtype.h": slices.Concat(constants(std.Effects), macrosOf(fmt.Sprintf("(%d | %%d)", std.PointBased), std.PointEffects)),
}

func builtInMacro(name, body string) *macro {
	return &macro{name: name, body: frame{file: &file{Source: Source{Name: "built-in", Text: body}}, text: body}}
}

func macrosOf(format string, list []std.Constant) (macros []*macro) {
	for _, c := range list {
		macros = append(macros, builtInMacro(c.Name, fmt.Sprintf(format, c.Value)))
	}
	return macros
}

func constants(list []std.Constant) []*macro { return macrosOf("%d", list) }

// lastResort has a macro for each standard name, by its folded spelling. They are
// tried only for a word that means nothing else, so no #ifdef sees them.
var lastResort = func() map[string]*macro {
	unnamed := builtInMacro(std.UnnamedPort, "port")
	unnamed.parameters, unnamed.takesList = []string{"port"}, true

	all := map[string]*macro{names.Fold(unnamed.name): unnamed}
	for _, m := range slices.Concat(headers["exptype.h"], headers["sfxtype.h"], constants(std.Headerless)) {
		all[names.Fold(m.name)] = m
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
