package tdf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
)

// A Document is a file that is being changed. An edit touches only the bytes
// that it must: comments, spacing, line ends and encoding stay, and new text
// follows the layout of its neighbours.
//
// The sections under [Document.Root] show each edit at once. Change them only
// through the Document. Line numbers and spans stay those of the text that was
// parsed, and are zero for what has been added. An edit that fails changes nothing.
type Document struct {
	root    *piece
	pieces  map[*Section]*piece
	lenient bool
	lineEnd string
	ignored string // from the first NUL on
}

// Span is a stretch of a file, in bytes.
type Span struct{ Start, End int }

// ParseDocument is [Parse] for a file that is to be changed. It refuses one that does not parse.
func ParseDocument(data []byte) (*Document, error) { return parseDocument(data, false) }

// ParseKingdomsDocument is [ParseKingdoms] for a file that is to be changed.
func ParseKingdomsDocument(data []byte) (*Document, error) { return parseDocument(data, true) }

func parseDocument(data []byte, lenient bool) (*Document, error) {
	text, _, _ := strings.Cut(string(data), "\x00")
	root := new(piece)
	p := parser{lenient: lenient, layout: &layout{raw: text, current: root}}
	file, err := p.parse(data)
	if err != nil {
		return nil, err
	}
	if p.openComment > 0 && p.layout.pos > p.openComment {
		// The one character that the game spares ends a piece, and would not once anything followed it.
		return nil, &SyntaxError{Line: p.lineAt(p.openComment), Message: "this /* is never closed", Fix: "add */"}
	}
	root.section, root.tail = &file.Section, text[p.layout.rawPos:]
	d := &Document{root: root, pieces: map[*Section]*piece{}, lenient: lenient, lineEnd: lineEnd(text), ignored: string(data[len(text):])}
	root.eachSection(func(s *piece) { d.pieces[s.section] = s })
	return d, nil
}

func (p *piece) eachSection(visit func(*piece)) {
	if p.section != nil {
		visit(p)
	}
	for _, inner := range p.body {
		inner.eachSection(visit)
	}
}

// Root returns the nameless section that holds the whole file.
func (d *Document) Root() *Section { return d.root.section }

// Bytes returns the file as it now is.
func (d *Document) Bytes() []byte { return append(d.root.appendTo(nil), d.ignored...) }

// SectionBytes returns the text of s, from its [ to its }, or nil if s is not in the document.
func (d *Document) SectionBytes(s *Section) []byte {
	if p := d.pieces[s]; p != nil {
		return p.appendTo(nil)
	}
	return nil
}

// NameSpan returns where the name of s was in the text that was parsed.
func (d *Document) NameSpan(s *Section) Span {
	if p := d.pieces[s]; p != nil {
		return p.nameSpan
	}
	return Span{}
}

// FieldSpans returns where the key and the value of s.Fields[i] were in the text that was parsed.
func (d *Document) FieldSpans(s *Section, i int) (key, value Span) {
	if p := d.pieces[s]; p != nil && i >= 0 && i < len(p.fields) {
		return p.fields[i].nameSpan, p.fields[i].valueSpan
	}
	return Span{}, Span{}
}

var (
	errForeign = errors.New("the section is not in this document")
	errRoot    = errors.New("the root of a document has no name, and cannot be removed")
)

// encode returns text as it is stored, if the game would read it back as it is.
func encode(what, text, forbidden string) (string, error) {
	for _, mark := range append(strings.Split(forbidden+"\x00\r\n", ""), "//", "/*") {
		if strings.Contains(text, mark) {
			return "", fmt.Errorf("the %s %q cannot hold %q", what, brief(text), mark)
		}
	}
	raw, err := names.CodePage{}.Encode(text)
	if err != nil {
		return "", fmt.Errorf("the %s %q: %w", what, brief(text), err)
	}
	if strings.HasSuffix(raw, "/") {
		raw += " " // or a comment that follows would start a character early
	}
	return raw, nil
}

func encodeName(what, name string) (string, error) {
	if trim(name) == "" {
		return "", fmt.Errorf("the %s is empty", what)
	}
	return encode(what, trim(name), "=;[]{}")
}

// decode is the inverse of encode.
func decode(raw string) string { return trim(names.CodePage{}.Decode(raw)) }

// checkWhole refuses to drop a value that has swallowed what follows it, which would go too.
func checkWhole(f Field) error {
	if swallowed(f.Value) != "" {
		return &SyntaxError{Line: f.Line, Message: fmt.Sprintf("no ; ends the value of %s, so it swallows %s", brief(f.Key), swallowed(f.Value)), Fix: "end the value with ;"}
	}
	return nil
}

// Set gives key a value in s. Of a repeated key it changes the last, which the
// game reads, and it adds a missing one after the section's other keys. The
// value loses its outer spaces, and cannot hold a semicolon, a brace, a line
// end, the start of a comment, or what Windows-1252 lacks.
func (d *Document) Set(s *Section, key, value string) error {
	p := d.pieces[s]
	if p == nil {
		return errForeign
	}
	rawValue, err := encode("value", trim(value), ";{}")
	if err != nil {
		return err
	}
	for i, f := range slices.Backward(s.Fields) {
		if !names.Equal(f.Key, trim(key)) {
			continue
		}
		if err := checkWhole(f); err != nil {
			return err
		}
		p.fields[i].value, s.Fields[i].Value = rawValue, decode(rawValue)
		return nil
	}
	rawKey, err := encodeName("key", key)
	if err != nil {
		return err
	}
	added, at := &piece{name: rawKey, middle: "=", value: rawValue, end: ";"}, 0
	if len(p.fields) > 0 {
		last := p.fields[len(p.fields)-1]
		at = slices.Index(p.body, last) + 1
		if strings.Trim(last.middle, " ") == "=" && len(last.middle) <= len(" = ") {
			added.middle = last.middle
		}
	}
	d.insert(p, at, added)
	p.fields = append(p.fields, added)
	s.Fields = append(s.Fields, Field{Key: decode(rawKey), Value: decode(rawValue)})
	return nil
}

// Remove deletes every field of s that is called key, with its line if nothing else is on it.
func (d *Document) Remove(s *Section, key string) error {
	p := d.pieces[s]
	if p == nil {
		return errForeign
	}
	var found []int
	for i, f := range s.Fields {
		if names.Equal(f.Key, key) {
			if err := checkWhole(f); err != nil {
				return err
			}
			found = append(found, i)
		}
	}
	for _, i := range slices.Backward(found) {
		d.detach(p.fields[i])
		p.fields = slices.Delete(p.fields, i, i+1)
		s.Fields = slices.Delete(s.Fields, i, i+1)
	}
	return nil
}

// RenameKey gives another name to every field of s that is called key.
func (d *Document) RenameKey(s *Section, key, name string) error {
	p := d.pieces[s]
	if p == nil {
		return errForeign
	}
	raw, err := encodeName("key", name)
	if err != nil {
		return err
	}
	for i, f := range s.Fields {
		if names.Equal(f.Key, key) {
			p.fields[i].name, s.Fields[i].Key = raw, decode(raw)
		}
	}
	return nil
}

// RenameSection gives s another name.
func (d *Document) RenameSection(s *Section, name string) error {
	p, err := d.inner(s)
	if err != nil {
		return err
	}
	raw, err := encodeName("section name", name)
	if err != nil {
		return err
	}
	p.name, s.Name = raw, decode(raw)
	return nil
}

// RemoveSection deletes s and all that is in it. The comments around it stay.
func (d *Document) RemoveSection(s *Section) error {
	p, err := d.inner(s)
	if err != nil {
		return err
	}
	d.detach(p)
	parent := p.parent.section
	parent.Sections = slices.DeleteFunc(parent.Sections, func(other *Section) bool { return other == s })
	p.eachSection(func(gone *piece) { delete(d.pieces, gone.section) })
	return nil
}

// inner returns the piece of a section other than the root.
func (d *Document) inner(s *Section) (*piece, error) {
	switch p := d.pieces[s]; p {
	case nil:
		return nil, errForeign
	case d.root:
		return nil, errRoot
	default:
		return p, nil
	}
}

// AddSection adds an empty section at the end of parent, and returns it.
func (d *Document) AddSection(parent *Section, name string) (*Section, error) {
	p := d.pieces[parent]
	if p == nil {
		return nil, errForeign
	}
	raw, err := encodeName("section name", name)
	if err != nil {
		return nil, err
	}
	newLine := d.lineEnd + d.indentAt(p, len(p.body))
	return d.PasteSection(parent, []byte("["+raw+"]"+newLine+"{"+newLine+"}"))
}

// PasteSection adds a section at the end of parent, and returns it. The text is
// one whole section, as [Document.SectionBytes] gives it, and takes on the
// document's line ends.
func (d *Document) PasteSection(parent *Section, text []byte) (*Section, error) {
	p := d.pieces[parent]
	if p == nil {
		return nil, errForeign
	}
	// A comment needs its LF, so a file of bare CRs gets no say.
	if d.lineEnd != "\r" {
		text = []byte(strings.NewReplacer("\r\n", d.lineEnd, "\n", d.lineEnd).Replace(string(text)))
	}
	pasted, err := parseDocument(text, d.lenient)
	if err != nil {
		return nil, err
	}
	if len(pasted.root.body) != 1 || pasted.root.body[0].section == nil {
		return nil, errors.New("the text is not one section")
	}
	added := pasted.root.body[0]
	if p.depth()+added.height() > maxDepth {
		return nil, errors.New(tooDeep)
	}
	added.eachSection(func(s *piece) {
		d.pieces[s.section] = s
		s.nameSpan, s.section.Line = Span{}, 0
		for i, f := range s.fields {
			f.nameSpan, f.valueSpan, s.section.Fields[i].Line = Span{}, Span{}, 0
		}
	})
	d.insert(p, len(p.body), added)
	parent.Sections = append(parent.Sections, added.section)
	return added.section, nil
}

// depth counts the sections around p's body.
func (p *piece) depth() int {
	if p.parent == nil {
		return 0
	}
	return p.parent.depth() + 1
}

// height counts the levels of sections in p, its own included.
func (p *piece) height() int {
	below := 0
	for _, inner := range p.body {
		if inner.section != nil {
			below = max(below, inner.height())
		}
	}
	return below + 1
}

// indentAt returns the indent for a new line at a place in parent's body: its neighbour's, if it has one.
func (d *Document) indentAt(parent *piece, at int) string {
	for _, i := range []int{at - 1, at} {
		if i >= 0 && i < len(parent.body) {
			if own, startsLine := indent(parent.body[i].lead); startsLine {
				return own
			}
		}
	}
	if parent == d.root {
		return ""
	}
	outer, _ := indent(parent.lead)
	return outer + "\t"
}

// insert puts a piece into parent's body: on a line of its own, unless the section is written on one line.
func (d *Document) insert(parent *piece, at int, added *piece) {
	next := parent.gap(at)
	unended := at > 0 && parent.body[at-1].end == "" // Kingdoms lets an LF stand for the semicolon
	needsBreak := parent == d.root || unended || strings.ContainsAny(*next, "\r\n")
	switch {
	case parent == d.root && len(parent.body) == 0 && *next == "":
		added.lead, *next = "", d.lineEnd
	case needsBreak:
		comments, rest := splitGap(*next)
		newLine := d.lineEnd
		if newLine == "\r" && (unended || strings.Contains(comments, "//")) {
			newLine = "\r\n"
		}
		if parent == d.root && added.section != nil && len(parent.body) > 0 {
			newLine += d.lineEnd
		}
		added.lead, *next = comments+newLine+d.indentAt(parent, at), rest
	case at > 0:
		added.lead, _ = indent(parent.body[at-1].lead)
	default:
		added.lead = ""
	}
	added.parent = parent
	parent.body = slices.Insert(parent.body, at, added)
}

// detach takes a piece out of its parent's body.
func (d *Document) detach(p *piece) {
	parent := p.parent
	at := slices.Index(parent.body, p)
	next := parent.gap(at + 1)
	*next = joinGaps(p.lead, *next, parent == d.root && at == 0)
	parent.body = slices.Delete(parent.body, at, at+1)
}
