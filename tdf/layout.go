package tdf

import (
	"strings"
	"unicode/utf8"
)

// piece is a field or a section, cut into runs of the file's own bytes. In the
// order of the fields below, the runs give those bytes again.
type piece struct {
	lead   string // the spaces and comments that come before
	open   string // a section's [
	name   string // or key
	middle string // up to the value, or through the {
	value  string
	body   []*piece
	tail   string // the spaces and comments that come before the }
	end    string // through the ; or the }

	section *Section // nil for a field
	parent  *piece
	fields  []*piece // those of body, in the order of Section.Fields

	nameSpan, valueSpan Span
}

func (p *piece) appendTo(out []byte) []byte {
	for _, run := range []string{p.open, p.name, p.middle, p.value} {
		out = append(out, run...)
	}
	for _, inner := range p.body {
		out = inner.appendTo(append(out, inner.lead...))
	}
	return append(append(out, p.tail...), p.end...)
}

// layout cuts a file into pieces while the parser reads it.
type layout struct {
	raw     string
	current *piece
	// How far the cutting has come, in the parser's UTF-8 and in raw.
	pos, rawPos int
}

// cut returns the next bytes, up to an offset in the parser's text.
func (l *layout) cut(p *parser, to int) (string, Span) {
	span := Span{Start: l.rawPos, End: l.rawPos + utf8.RuneCount(p.original[l.pos:to])}
	l.pos, l.rawPos = to, span.End
	return l.raw[span.Start:span.End], span
}

// trimmed narrows a stretch of the parser's text to what is neither space nor comment.
func (p *parser) trimmed(from, to int) (start, end int) {
	start, end = from, to
	for end > start && isSpace(p.text[end-1]) {
		end--
	}
	for start < end && isSpace(p.text[start]) {
		start++
	}
	return start, end
}

func (l *layout) field(p *parser, start, equals, stop int) {
	_, keyEnd := p.trimmed(start, equals)
	valueStart, valueEnd := p.trimmed(equals+1, stop)
	f := &piece{parent: l.current}
	f.lead, _ = l.cut(p, start)
	f.name, f.nameSpan = l.cut(p, keyEnd)
	f.middle, _ = l.cut(p, valueStart)
	f.value, f.valueSpan = l.cut(p, valueEnd)
	if strings.HasPrefix(p.text[stop:], ";") {
		f.end, _ = l.cut(p, stop+1)
	}
	l.current.body = append(l.current.body, f)
	l.current.fields = append(l.current.fields, f)
}

// open starts a section, whose { the parser has just passed.
func (l *layout) open(p *parser, section *Section, start, bracket int) {
	nameStart, nameEnd := p.trimmed(start+1, bracket)
	s := &piece{parent: l.current, section: section}
	s.lead, _ = l.cut(p, start)
	s.open, _ = l.cut(p, nameStart)
	s.name, s.nameSpan = l.cut(p, nameEnd)
	s.middle, _ = l.cut(p, p.pos)
	l.current.body = append(l.current.body, s)
	l.current = s
}

// close ends the section whose } the parser has just passed.
func (l *layout) close(p *parser) {
	l.current.tail, _ = l.cut(p, p.pos-1)
	l.current.end, _ = l.cut(p, p.pos)
	l.current = l.current.parent
}

const blanks = " \t"

// gap returns the spaces and comments that come before the i-th piece of p's body, or after the last.
func (p *piece) gap(i int) *string {
	if i < len(p.body) {
		return &p.body[i].lead
	}
	return &p.tail
}

// indent returns the blanks that a gap ends with, and whether they start a line.
func indent(gap string) (string, bool) {
	before := strings.TrimRight(gap, blanks)
	return gap[len(before):], strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
}

// cutLineEnd removes the line end that s starts with, if it starts with one.
func cutLineEnd(s string) (string, bool) {
	for _, end := range []string{"\r\n", "\n", "\r"} {
		if rest, ok := strings.CutPrefix(s, end); ok {
			return rest, true
		}
	}
	return s, false
}

// splitGap parts the comments that end the line of the piece before from the rest of a gap.
func splitGap(gap string) (comments, rest string) {
	end := 0
	for {
		next := strings.TrimLeft(gap[end:], blanks)
		at := len(gap) - len(next)
		switch {
		case strings.HasPrefix(next, "//"):
			line, _, _ := strings.Cut(next, "\n")
			end = at + len(strings.TrimSuffix(line, "\r"))
			return gap[:end], gap[end:]
		case strings.HasPrefix(next, "/*") && strings.Contains(next[2:], "*/"):
			end = at + strings.Index(next[2:], "*/") + len("/**/")
		default:
			if _, ends := cutLineEnd(next); ends {
				end = at
			}
			return gap[:end], gap[end:]
		}
	}
}

// joinGaps returns what is left of the gaps around a piece that is removed: the comments, and not its line.
func joinGaps(before, after string, startsFile bool) string {
	_, startsLine := indent(before)
	startsLine = startsLine || startsFile && strings.Trim(before, blanks) == ""
	rest, endsLine := cutLineEnd(strings.TrimLeft(after, blanks))
	switch {
	case startsLine && endsLine:
		return strings.TrimRight(before, blanks) + rest
	case endsLine:
		return strings.TrimRight(before, blanks) + after
	}
	return before + strings.TrimLeft(after, blanks)
}

// lineEnd returns the first kind of line end in text, or else Windows'.
func lineEnd(text string) string {
	i := strings.IndexAny(text, "\r\n")
	if i < 0 || strings.HasPrefix(text[i:], "\r\n") {
		return "\r\n"
	}
	return text[i : i+1]
}
