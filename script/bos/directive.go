package bos

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
)

var directives = []string{"include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma", "error"}

// condition is an #if whose #endif is yet to come.
type condition struct {
	at      position
	taken   bool // one of its branches has been read
	sawElse bool
}

// cutDirective takes the directive at the frame's offset out of the text, and returns its name and the rest of its line.
func (s *scanner) cutDirective() (string, frame) {
	f := &s.frame
	end := directiveEnd(f.text, f.offset)
	line := frame{file: f.file, text: f.text[:end], ends: endOfLine}
	start := blankEnd(line.text, f.offset+1)
	line.offset = wordEnd(line.text, start)
	f.offset = end
	return names.Fold(line.text[start:line.offset]), line
}

func firstWord(line frame) string {
	start := blankEnd(line.text, line.offset)
	return line.text[start:wordEnd(line.text, start)]
}

// directive obeys the directive at the frame's offset, and reports whether that gave a token.
func (s *scanner) directive() bool {
	at := s.here()
	if !s.frame.whole {
		s.stopAt(at, "a # cannot stand inside a macro or a directive", "give each directive a line of its own; the operators # and ## do not exist")
		return false
	}
	name, line := s.cutDirective()
	switch name {
	case "":
		s.warnAt(at, "this line is ignored: no directive follows the #", "remove it, or start a comment with //")
	case "include":
		s.includeFile(line, at)
	case "define":
		s.define(line, at)
	case "undef":
		s.undefine(firstWord(line))
	case "if", "ifdef", "ifndef":
		taken := s.holds(name, line, at)
		s.conditions = append(s.conditions, condition{at: at, taken: taken})
		if !taken {
			s.skipBranch()
		}
	case "elif", "else", "endif":
		if !s.branch(name, line, at) {
			s.skipBranch()
		}
	case "pragma":
		s.pragmaLine = line
		s.tok = token{kind: pragma, text: "#pragma", at: at}
		return true
	case "error":
		s.errorAt(at, "the source stops itself: "+quoted(strings.TrimSpace(line.text[line.offset:])), "see the #if around this line")
	default:
		s.errorAt(at, "unknown directive "+quoted("#"+name), didYouMean(name, directives, "authors write such a line to stop on a wrong setting: see the #if around it"))
	}
	return false
}

func (s *scanner) holds(directive string, line frame, at position) bool {
	if directive == "if" || directive == "elif" {
		return s.evaluate(line) != 0
	}
	spelling := firstWord(line)
	if spelling == "" {
		s.errorAt(at, "#"+directive+" lacks a name", "write #"+directive+" NAME")
	}
	return s.defined(spelling) == (directive == "ifdef")
}

// branch obeys an #elif, #else or #endif, and reports whether the text after it is to be read.
func (s *scanner) branch(directive string, line frame, at position) bool {
	last := len(s.conditions) - 1
	if last < 0 || s.conditions[last].at.file != at.file {
		s.errorAt(at, "#"+directive+" has no #if", "remove it, or add the #if")
		return true
	}
	if directive == "endif" {
		s.conditions = s.conditions[:last]
		return true
	}
	c := &s.conditions[last]
	if c.sawElse {
		s.errorAt(at, "#"+directive+" follows an #else", "put an #endif before it")
	}
	c.sawElse = directive == "else"
	if c.taken {
		return false
	}
	c.taken = c.sawElse || s.holds(directive, line, at)
	return c.taken
}

// skipBranch passes over text until a branch is taken, or the condition ends.
func (s *scanner) skipBranch() {
	f := &s.frame
	for depth := 0; !s.stopped; {
		f.offset = blankEnd(f.text, f.offset)
		if f.offset == len(f.text) {
			return
		}
		if f.text[f.offset] != '#' {
			end, _ := commentEnd(f.text, f.offset)
			f.offset = max(end, f.offset+1)
			continue
		}
		at := s.here()
		switch name, line := s.cutDirective(); {
		case name == "if", name == "ifdef", name == "ifndef":
			depth++
		case name == "endif" && depth > 0:
			depth--
		case depth == 0 && (name == "endif" || name == "else" || name == "elif"):
			if s.branch(name, line, at) {
				return
			}
		}
	}
}

// closeConditions ends those that the file now ending has left open. The old
// compilers allow that, and real sources rely on it.
func (s *scanner) closeConditions() {
	for len(s.conditions) > 0 {
		last := s.conditions[len(s.conditions)-1]
		if last.at.file != s.frame.file {
			return
		}
		s.warnAt(last.at, "this condition has no #endif, and ends with the file", "add the #endif")
		s.conditions = s.conditions[:len(s.conditions)-1]
	}
}

// includedName returns the name between quotes or angle brackets that starts the line, with slashes as separators.
func includedName(line frame) string {
	rest := line.text[blankEnd(line.text, line.offset):]
	for _, marks := range []string{`""`, `<>`} {
		inner, opened := strings.CutPrefix(rest, marks[:1])
		name, _, closed := strings.Cut(inner, marks[1:])
		if opened && closed {
			return strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")
		}
	}
	return ""
}

func (s *scanner) includeFile(line frame, at position) {
	name := includedName(line)
	if name == "" {
		s.stopAt(at, "#include lacks a file's name in quotes", `write #include "name.h"`)
		return
	}
	if at.file.depth == mostIncludeDepth {
		s.stopAt(at.firstVisit(), fmt.Sprintf("including %s never ends, or goes more than %d files deep", name, mostIncludeDepth), "remove the #include, or guard the file with #ifndef")
		return
	}
	source, err := Source{}, fs.ErrNotExist
	if s.include != nil {
		source, err = s.include(at.file.Name, name)
	}
	builtIn, isBuiltIn := headers[names.Fold(path.Base(name))]
	switch {
	case err == nil && !slices.Contains(s.includes, source.Name):
		s.includes = append(s.includes, source.Name)
	case errors.Is(err, fs.ErrNotExist) && isBuiltIn:
		for _, m := range builtIn {
			s.add(m)
		}
		return
	case errors.Is(err, fs.ErrNotExist):
		s.stopAt(at, "the included file "+name+" is not found", "put it beside the source or in a folder of includes; if it comes with the game, as smokeunit.h does, name an install")
	case err != nil:
		s.stopAt(at, fmt.Sprintf("the included file %s cannot be read: %v", name, err), "make it readable")
	}
	s.push(frame{file: &file{Source: source, includedAt: at, depth: at.file.depth + 1}, text: source.Text, whole: true})
}

// firstVisit returns p in the outermost inclusion of its file, which has the shortest chain to show.
func (p position) firstVisit() position {
	first := p
	for from := p.file.includedAt; from.file != nil; from = from.file.includedAt {
		if from.file.Name == p.file.Name && from.offset == p.offset {
			first = from
		}
	}
	return first
}
