package bos

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
)

// scanner turns text into tokens, through includes and macros.
type scanner struct {
	reporter
	tok   token
	frame frame
	outer []frame
	names nameTable
	// pragmaLine is the rest of the line, when the token is a pragma.
	pragmaLine frame

	declaring bool // a hyphen joins any two words
	literal   bool // macros are not expanded

	include    func(from, name string) (Source, error)
	includes   []string
	conditions []condition
	expanded   int
}

// frame is a stretch of text that is being read: a file, a directive's line, a
// macro's body or an argument. Bodies and arguments are scanned anew at each use.
type frame struct {
	file   *file
	text   string // the file's, up to the end of the stretch
	offset int
	scope  *expansion // whose parameters the words may be
	ends   kind       // endOfLine if reading must not go on into the outer frame
	whole  bool       // it is all of a file
}

type macro struct {
	name       string
	parameters []string
	takesList  bool // it has parentheses, if only empty ones
	body       frame
}

// expansion is one use of a macro.
type expansion struct {
	macro     *macro
	arguments []frame
	within    *expansion // the scope of the use
	at        position
}

func (s *scanner) here() position {
	if s.frame.scope != nil {
		return s.frame.scope.at
	}
	return position{file: s.frame.file, offset: s.frame.offset}
}

func (s *scanner) push(f frame) {
	const leastCost = 16
	s.expanded += leastCost + len(f.text) - f.offset
	if s.expanded > mostExpanded {
		s.stopAt(s.here(), fmt.Sprintf("macros and includes add more than the limit of %d MiB of text", mostExpanded>>20), "look for macros or files that use one another over and over")
	}
	if len(s.outer) > mostIncludeDepth+mostMacroDepth {
		s.stopAt(s.here(), fmt.Sprintf("macros lie more than %d deep in one another", mostMacroDepth), "use fewer levels")
	}
	s.outer = append(s.outer, s.frame)
	s.frame = f
}

// pop goes back to the outer frame, and reports whether there was one.
func (s *scanner) pop() bool {
	if s.frame.whole {
		s.closeConditions()
	}
	if len(s.outer) == 0 {
		return false
	}
	s.frame, s.outer = s.outer[len(s.outer)-1], s.outer[:len(s.outer)-1]
	return true
}

// substitute starts on an argument, if spelling is a parameter of the macro being read.
func (s *scanner) substitute(spelling string) bool {
	scope := s.frame.scope
	i := slices.Index(scope.macro.parameters, spelling)
	if i >= 0 {
		s.push(scope.arguments[i])
	}
	return i >= 0
}

// expand starts on the body of m, which the current token names. As in C, it
// declines for a macro inside itself, and for one that lacks its parentheses.
func (s *scanner) expand(m *macro) bool {
	for scope := s.frame.scope; scope != nil; scope = scope.within {
		if scope.macro == m {
			return false
		}
	}
	use := &expansion{macro: m, within: s.frame.scope, at: s.tok.at}
	if m.takesList {
		for s.peek() == 0 && !s.frame.whole && s.frame.ends != endOfLine {
			s.pop()
		}
		if s.peek() != '(' {
			return false
		}
		use.arguments = s.arguments()
		if len(use.arguments) != len(m.parameters) {
			s.stopAt(use.at, fmt.Sprintf("the macro %s takes %s, not %d", m.name, words.Count(len(m.parameters), "argument"), len(use.arguments)),
				fmt.Sprintf("write %s(%s)", m.name, strings.Join(m.parameters, ", ")))
			return true
		}
	}
	body := m.body
	body.scope = use
	s.push(body)
	return true
}

// arguments reads the list in parentheses that comes next.
func (s *scanner) arguments() (list []frame) {
	f := &s.frame
	open := blankEnd(f.text, f.offset)
	start, depth := open+1, 0
	for i := blankEnd(f.text, start); i < len(f.text); i = blankEnd(f.text, i+1) {
		switch c := f.text[i]; {
		case c == '"':
			end, _ := textEnd(f.text, i)
			i = end - 1
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c == ')', c == ',' && depth == 0:
			if c == ',' || len(list) > 0 || blankEnd(f.text, start) < i {
				list = append(list, frame{file: f.file, text: f.text[:i], offset: start, scope: f.scope})
			}
			start = i + 1
			if c == ')' {
				f.offset = start
				return list
			}
		}
	}
	s.stopAt(s.tok.at, "the arguments of the macro "+s.tok.text+" are never closed", "add the )")
	return nil
}

// expandAnyCase takes the current word, which means nothing as it is spelled,
// for a macro in another letter case. It reports whether there is one.
func (s *scanner) expandAnyCase() bool {
	if s.tok.kind != word || len(s.tok.name.macros) == 0 {
		return false
	}
	if !s.expand(s.tok.name.macros[len(s.tok.name.macros)-1]) {
		return false
	}
	s.next()
	return true
}

func (s *scanner) define(line frame, at position) {
	start := blankEnd(line.text, line.offset)
	line.offset = wordEnd(line.text, start)
	m := &macro{name: line.text[start:line.offset]}
	if m.name == "" {
		s.errorAt(at, "#define lacks a name", "write #define NAME VALUE")
		return
	}
	if rest, ok := strings.CutPrefix(line.text[line.offset:], "("); ok {
		list, _, closed := strings.Cut(rest, ")")
		m.takesList = true
		m.parameters = strings.FieldsFunc(list, func(r rune) bool { return r <= ' ' || r == ',' || r == '\\' })
		if !closed || slices.ContainsFunc(m.parameters, func(p string) bool { return wordEnd(p, 0) < len(p) }) {
			s.errorAt(at, "the parameters of the macro "+m.name+" are not a list of names", "write "+m.name+"(a, b), or put a space before a ( that starts its value")
			return
		}
		line.offset += len("(") + len(list) + len(")")
	}
	m.body = frame{file: line.file, text: line.text, offset: line.offset}
	s.add(m)
}

func (s *scanner) add(m *macro) {
	n := s.names.intern(m.name)
	n.macros = append(slices.DeleteFunc(n.macros, func(old *macro) bool { return old.name == m.name }), m)
}

func (s *scanner) undefine(spelling string) {
	n := s.names.intern(spelling)
	if exact := n.macroSpelled(spelling); exact != nil {
		n.macros = slices.DeleteFunc(n.macros, func(m *macro) bool { return m == exact })
	} else {
		n.macros = nil
	}
}

func (s *scanner) defined(spelling string) bool { return len(s.names.intern(spelling).macros) > 0 }
