package bos

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// endOfDOSText is the Ctrl-Z that old editors end a file with.
const endOfDOSText = 0x1a

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' }

var inWord = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || isDigit(byte(c))
	}
	return table
}()

func wordEnd(s string, i int) int {
	for i < len(s) && inWord[s[i]] {
		i++
	}
	return i
}

// hyphenatedEnd returns the end of the words that are joined by hyphens to the one at i.
func hyphenatedEnd(s string, i int) int {
	const mostHyphens = 8 // keeps a-a-a-… from taking quadratic time
	i = wordEnd(s, i)
	for range mostHyphens {
		if i+1 >= len(s) || s[i] != '-' || !inWord[s[i+1]] {
			break
		}
		i = wordEnd(s, i+1)
	}
	return i
}

// numberEnd returns the end of the number at i, or i if a name that starts with a digit is there.
func numberEnd(s string, i int) int {
	end := i
	for end < len(s) && (isDigit(s[end]) || s[end] == '.') {
		end++
	}
	switch {
	case end == len(s) || !isLetter(s[end]):
		return end
	case s[i:end] == "0" && s[end]|0x20 == 'x', strings.Contains(s[i:end], "."):
		return wordEnd(s, end)
	}
	return i
}

func lineEnd(s string, i int) int {
	for i < len(s) && s[i] != '\n' && s[i] != '\r' {
		i++
	}
	return i
}

// commentEnd returns the end of the comment at i, or i if there is none. One that is never closed ends with s.
func commentEnd(s string, i int) (end int, closed bool) {
	switch {
	case strings.HasPrefix(s[i:], "//"):
		return lineEnd(s, i), true
	case strings.HasPrefix(s[i:], "/*"):
		if length := strings.Index(s[i+2:], "*/"); length >= 0 {
			return i + 2 + length + 2, true
		}
		return len(s), false
	}
	return i, true
}

// continuationEnd returns the start of the next line if the backslash at i is the last thing on its own, or else i.
func continuationEnd(s string, i int) int {
	rest := strings.TrimLeft(s[i+1:], " \t")
	for _, ending := range []string{"\r\n", "\n", "\r"} {
		if strings.HasPrefix(rest, ending) {
			return len(s) - len(rest) + len(ending)
		}
	}
	return i
}

// textEnd returns the end of the quoted text at i. One that is never closed ends with its line.
func textEnd(s string, i int) (end int, closed bool) {
	for i++; i < len(s) && s[i] != '\n' && s[i] != '\r'; i++ {
		if s[i] == '"' {
			return i + 1, true
		}
	}
	return i, false
}

// blankEnd returns the end of the spaces, comments and continuations at i. It stops before a comment that is never closed.
func blankEnd(s string, i int) int {
	for i < len(s) {
		switch c := s[i]; {
		case c == ' ', c <= '\r':
			i++
		case c == '/', c == '\\':
			next := gapEnd(s, i)
			if next == i {
				return i
			}
			i = next
		default:
			return i
		}
	}
	return i
}

// gapEnd returns the end of the closed comment or the continuation at i, or i if there is neither.
func gapEnd(s string, i int) int {
	if s[i] == '\\' {
		return continuationEnd(s, i)
	}
	if end, closed := commentEnd(s, i); closed {
		return end
	}
	return i
}

// directiveEnd returns the end of the line at i, with its continuations and the comments that start on it.
func directiveEnd(s string, i int) int {
	for i < len(s) {
		next := i
		switch s[i] {
		case '\n', '\r', endOfDOSText:
			return i
		case '/':
			end, closed := commentEnd(s, i)
			if !closed {
				return i
			}
			next = end
		case '\\':
			next = continuationEnd(s, i)
		case '"':
			next, _ = textEnd(s, i)
		}
		i = max(next, i+1)
	}
	return i
}

// pairs are the operators of two characters. Shifts are not among them: a<<5> compares with an angle.
var pairs = map[string]kind{
	"==": equal, "!=": notEqual, "<=": lessOrEqual, ">=": greaterOrEqual, "&&": logicalAnd, "||": logicalOr, "++": increment, "--": decrement,
}

// next reads the next token into s.tok, with directives obeyed and macros expanded.
func (s *scanner) next() {
	for !s.stopped {
		f := &s.frame
		f.offset = blankEnd(f.text, f.offset)
		if f.offset < len(f.text) {
			if s.scan() {
				return
			}
		} else if f.ends == endOfLine {
			s.tok = token{kind: endOfLine, at: s.here()}
			return
		} else if !s.pop() {
			break
		}
	}
	s.tok = token{kind: endOfFile, at: s.here()}
}

// scan reads what stands at the frame's offset, and reports whether that gave a token.
func (s *scanner) scan() bool {
	f := &s.frame
	start, c := f.offset, f.text[f.offset]
	if isDigit(c) || c == '.' && start+1 < len(f.text) && isDigit(f.text[start+1]) {
		if end := numberEnd(f.text, start); end > start {
			return s.take(number, end)
		}
	}
	if inWord[c] {
		return s.scanWord()
	}
	switch c {
	case ';', ',', '(', ')', '{', '}', '[', ']', '*', '%', '^', '~', ':':
		return s.take(kind(c), start+1)
	case '=', '!', '<', '>', '&', '|', '+', '-':
		if start+1 < len(f.text) && (f.text[start+1] == c || f.text[start+1] == '=') {
			if pair, ok := pairs[f.text[start:start+2]]; ok {
				return s.take(pair, start+2)
			}
		}
		return s.take(kind(c), start+1)
	case '/':
		if _, closed := commentEnd(f.text, start); !closed {
			s.stopAt(s.here(), "this comment is never closed", "end it with */")
		}
		return s.take('/', start+1)
	case '"':
		end, closed := textEnd(f.text, start)
		if !closed {
			s.errorAt(s.here(), "the closing quote is missing", `end the text with "`)
		}
		return s.take(text, end)
	case '#':
		return s.directive()
	case endOfDOSText:
		f.offset = len(f.text)
		return false
	}
	s.skipStray()
	return false
}

func (s *scanner) take(k kind, end int) bool {
	f := &s.frame
	// Field by field, as this is the compiler's hottest code.
	t := &s.tok
	t.kind, t.text = k, f.text[f.offset:end]
	if f.scope != nil {
		t.at, t.macro = f.scope.at, f.scope.macro
	} else {
		t.at, t.macro = position{file: f.file, offset: f.offset}, nil
	}
	f.offset = end
	return true
}

func (s *scanner) scanWord() bool {
	f := &s.frame
	spelling := f.text[f.offset:hyphenatedEnd(f.text, f.offset)]
	var n *name
	if s.declaring {
		n = s.names.intern(spelling)
	} else {
		spelling, n = s.names.knownPrefix(spelling)
	}
	s.take(word, f.offset+len(spelling))
	s.tok.name = n
	if f.scope != nil && s.substitute(spelling) {
		return false
	}
	if len(n.macros) == 0 || s.literal {
		return true
	}
	m := n.macroSpelled(spelling)
	return m == nil || !s.expand(m)
}

// skipStray passes over a character that the language has no use for. The old compilers
// ignore such, so real sources hold them. One from outside ASCII may be a word
// processor's minus sign or part of a name, and to ignore it would change the meaning.
func (s *scanner) skipStray() {
	const noBreakSpace = '\u00a0'
	f := &s.frame
	r, size := utf8.DecodeRuneInString(f.text[f.offset:])
	switch {
	case r < utf8.RuneSelf:
		s.warnAt(s.here(), fmt.Sprintf("the stray %q is ignored", r), "remove it")
	case r != noBreakSpace:
		s.errorAt(s.here(), "a character from outside ASCII stands outside a comment", "type it again as plain ASCII; word processors and web pages replace spaces, hyphens and quotes")
		size = len(f.text[f.offset:]) - len(strings.TrimLeftFunc(f.text[f.offset:], func(r rune) bool { return r >= utf8.RuneSelf }))
	}
	f.offset += size
}

// peek returns the first character of the next token, if that is in the current frame, or 0.
func (s *scanner) peek() byte {
	if i := blankEnd(s.frame.text, s.frame.offset); i < len(s.frame.text) {
		return s.frame.text[i]
	}
	return 0
}

// touches reports whether c follows the current token with nothing between.
func (s *scanner) touches(c byte) bool {
	return s.frame.offset < len(s.frame.text) && s.frame.text[s.frame.offset] == c
}
