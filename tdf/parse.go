package tdf

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
)

const (
	maxDepth = 64
	tooDeep  = "sections nest deeper than the limit of 64 levels"
)

// SyntaxError is a mistake that makes the game exit, if it loads the file.
type SyntaxError struct {
	Line    int
	Message string
	Fix     string
}

// Error returns the line and the message.
func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Parse reads data as Total Annihilation does. With a [*SyntaxError] it still
// returns all that came before the mistake. Sections may nest 64 deep.
func Parse(data []byte) (*File, error) { return new(parser).parse(data) }

// ParseKingdoms is [Parse] for TA: Kingdoms, whose parser is not known in such
// detail. It lets the end of a line stand in for a semicolon, passes over stray
// text, and reports no suspects.
func ParseKingdoms(data []byte) (*File, error) { return (&parser{lenient: true}).parse(data) }

type parser struct {
	original []byte // before comments are blanked
	text     string
	pos      int
	lenient  bool
	file     *File

	line, counted int // the line number at offset counted

	// One allocation each serves the whole file.
	fields   []Field
	sections []Section

	layout      *layout // nil unless a Document is being read
	lostToCR    bool    // whether a comment has run over a bare CR
	openComment int     // the offset just after a /* that is never closed
}

func (p *parser) parse(data []byte) (*File, error) {
	p.file, p.line = new(File), 1
	if err := checkEncoding(data); err != nil {
		return p.file, err
	}
	data, after, _ := bytes.Cut(data, []byte{0})
	p.original = names.CodePage{}.DecodeBytes(data)
	p.text = p.blankComments()
	// A file can hold far more of these marks than it parses into.
	const most = 1 << 16
	p.fields = make([]Field, 0, min(strings.Count(p.text, "="), most))
	p.sections = make([]Section, min(strings.Count(p.text, "{"), most))
	err := p.body(&p.file.Section, 0)
	if len(bytes.Trim(after, "\x00\x1a \t\r\n")) > 0 {
		p.suspect(len(p.text), "a NUL byte ends the file here, and the game ignores the rest", "delete the NUL, or save the file as ANSI text")
	}
	return p.file, p.blameLineEnds(err)
}

func (p *parser) blankComments() string {
	const spaces = "                                                                "
	var out strings.Builder
	s := p.original
	out.Grow(len(s))
	for i := 0; ; {
		slash := bytes.IndexByte(s[i:], '/')
		if i += slash; slash < 0 || i+1 == len(s) {
			break
		}
		var length int
		switch s[i+1] {
		case '/':
			if length = bytes.IndexByte(s[i:], '\n'); length < 0 {
				length = len(s) - i
			}
			p.inspectComment(i, s[i:i+length])
		case '*':
			if length = bytes.Index(s[i+2:], []byte("*/")) + 4; length < 4 {
				_, last := utf8.DecodeLastRune(s)
				length = len(s) - i - last // the game spares the last character
				p.openComment = i + 1
				p.suspect(i, "this /* is never closed, so the game ignores the rest of the file", "add */")
			}
		default:
			i++
			continue
		}
		out.Write(s[out.Len():i])
		for i += length; out.Len() < i; {
			out.WriteString(spaces[:min(len(spaces), i-out.Len())])
		}
	}
	out.Write(s[out.Len():])
	return out.String()
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func trim(s string) string {
	for s != "" && isSpace(s[0]) {
		s = s[1:]
	}
	for s != "" && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// skipSpace reports whether anything is left.
func (p *parser) skipSpace() bool {
	for p.pos < len(p.text) && isSpace(p.text[p.pos]) {
		p.pos++
	}
	return p.pos < len(p.text)
}

func (p *parser) lineAt(pos int) int {
	if pos < p.counted {
		return p.line - bytes.Count(p.original[pos:p.counted], []byte{'\n'})
	}
	p.line, p.counted = p.line+bytes.Count(p.original[p.counted:pos], []byte{'\n'}), pos
	return p.line
}

// until moves past the next c, however far away, and returns what came before it.
func (p *parser) until(c byte) (string, bool) {
	n := strings.IndexByte(p.text[p.pos:], c)
	if n < 0 {
		return "", false
	}
	p.pos += n + 1
	return trim(p.text[p.pos-n-1 : p.pos-1]), true
}

func (p *parser) body(s *Section, depth int) (err error) {
	closed := false
	for err == nil && !closed && p.skipSpace() {
		switch p.text[p.pos] {
		case '[':
			err = p.section(s, depth+1)
		case '}':
			closed = true
			p.pos++
		default:
			if p.lenient {
				p.lenientField(s)
			} else {
				err = p.field(s)
			}
		}
	}
	switch brace := p.pos - 1; {
	case err == nil && depth > 0 && !closed:
		return &SyntaxError{s.Line, fmt.Sprintf("section [%s] is never closed", brief(s.Name)), "add the missing }"}
	case depth == 0 && closed && strings.ContainsAny(p.text[p.pos:], "[="):
		p.suspect(brace, "this } closes nothing, so the game ignores the rest of the file", "delete it, or add the { that it should match")
	}
	return err
}

// add appends f to s, within the shared slice for as long as s's fields are the last there.
func (p *parser) add(s *Section, f Field) {
	n, end := len(s.Fields), len(p.fields)
	if end == cap(p.fields) || n > 0 && &s.Fields[n-1] != &p.fields[end-1] {
		s.Fields = append(s.Fields, f)
		return
	}
	p.fields = append(p.fields, f)
	s.Fields = p.fields[end-n : end+1 : end+1]
}

func (p *parser) section(parent *Section, depth int) error {
	if len(p.sections) == 0 {
		p.sections = make([]Section, 1)
	}
	s := &p.sections[0]
	s.Line, p.sections = p.lineAt(p.pos), p.sections[1:]
	if depth > maxDepth {
		return &SyntaxError{s.Line, tooDeep, "close each section with }"}
	}
	start := p.pos
	p.pos++
	var ok bool
	if s.Name, ok = p.until(']'); !ok {
		return &SyntaxError{s.Line, "this [ has no ]", "close the section's name with ]"}
	}
	bracket := p.pos - 1
	if !p.skipSpace() || p.text[p.pos] != '{' {
		return &SyntaxError{s.Line, fmt.Sprintf("no { follows [%s]", brief(s.Name)), "put { right after the section's name"}
	}
	if strings.ContainsAny(s.Name, "{=") && strings.Contains(s.Name, "[") {
		p.suspect(start, "this [ has no ] of its own, so the name swallows all up to the next section's", "close the section's name with ]")
	}
	p.pos++
	parent.Sections = append(parent.Sections, s)
	if p.layout == nil {
		return p.body(s, depth)
	}
	p.layout.open(p, s, start, bracket)
	if err := p.body(s, depth); err != nil {
		return err
	}
	p.layout.close(p)
	return nil
}

func (p *parser) field(s *Section) error {
	start := p.pos
	f := Field{Line: p.lineAt(start)}
	if equals := p.nextUnusual(start); equals < len(p.text) && p.text[equals] == '=' {
		if end := p.nextUnusual(equals + 1); end < len(p.text) && p.text[end] == ';' {
			// Nearly every field is as plain as this.
			f.Key, f.Value, p.pos = trim(p.text[start:equals]), trim(p.text[equals+1:end]), end+1
			p.add(s, f)
			p.place(start, equals, end)
			return nil
		}
	}
	var ok bool
	if f.Key, ok = p.until('='); !ok {
		what, fix := describeStray(p.text[start:])
		return &SyntaxError{f.Line, what + " starts a key that has no =", fix}
	}
	valueAt := p.pos
	if f.Value, ok = p.until(';'); !ok {
		return &SyntaxError{f.Line, fmt.Sprintf("no ; ends the value of %s%s", brief(f.Key), p.lostToComment(valueAt)), "end the value with ;"}
	}
	p.add(s, f)
	p.place(start, valueAt-1, p.pos-1)
	p.inspect(f, start, valueAt)
	return nil
}

func (p *parser) lenientField(s *Section) {
	rest := p.text[p.pos:]
	upTo := func(s, marks string) string {
		if i := strings.IndexAny(s, marks); i >= 0 {
			return s[:i]
		}
		return s
	}
	key := upTo(rest, "=;\n[}")
	rest, isField := strings.CutPrefix(rest[len(key):], "=")
	if !isField {
		p.pos += max(1, len(key))
		return
	}
	value := upTo(rest, ";\n}")
	p.add(s, Field{trim(key), trim(value), p.lineAt(p.pos)})
	start := p.pos
	p.pos += len(key) + 1 + len(value)
	p.place(start, start+len(key), p.pos)
}

// place tells a Document where a field lies: its start, its = and the end of its value.
func (p *parser) place(start, equals, end int) {
	if p.layout != nil {
		p.layout.field(p, start, equals, end)
	}
}
