package tdf

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/text"
)

const saveAsANSI = `save the file as "ANSI" (Windows-1252), with no byte order mark`

// byteOrderMark is UTF-8's, as it reads in Windows-1252.
const byteOrderMark = "ï»¿"

// checkEncoding names UTF-16. The game would stop at its first NUL, having
// read the mark as a key with no "=".
func checkEncoding(data []byte) error {
	if text.IsUTF16(data) || len(data) >= 4 && data[0] > ' ' && data[1] == 0 && data[2] != 0 && data[3] == 0 {
		return &SyntaxError{1, `the file is UTF-16 (Notepad's "Unicode"), which the game cannot read`, saveAsANSI}
	}
	return nil
}

func (p *parser) suspect(pos int, message, fix string) {
	const most = 100
	if !p.lenient && len(p.file.Suspects) < most {
		p.file.Suspects = append(p.file.Suspects, Suspect{p.lineAt(pos), message, fix})
	}
}

// unusual marks the bytes that make a key or value worth a closer look; 0xC2
// starts a no-break space, and 0xC3 the mark.
var unusual = [256]bool{'\n': true, '\r': true, '=': true, ';': true, '{': true, '}': true, '[': true, 0x1a: true, 0xc2: true, 0xc3: true}

func (p *parser) nextUnusual(i int) int {
	for text := p.text; i < len(text) && !unusual[text[i]]; {
		i++
	}
	return i
}

// brief shortens text for a message.
func brief(s string) string {
	const most = 40
	if end := strings.IndexAny(s, "\r\n"); end >= 0 {
		s = trim(s[:end])
	}
	if len(s) > most {
		return strings.ToValidUTF8(s[:most], "") + "..."
	}
	return s
}

// describeStray says what stands where a key should start, and what to do about it.
func describeStray(s string) (what, fix string) {
	switch {
	case strings.HasPrefix(s, byteOrderMark):
		return "the UTF-8 byte order mark (BOM)", saveAsANSI
	case s[0] == 0x1a:
		return "a Ctrl-Z (end-of-file character, 0x1A)", "delete the Ctrl-Z"
	case s[0] == ';':
		return "a stray ;", "delete the extra ;"
	}
	return fmt.Sprintf("the stray text %q", brief(s)), "delete it, turn it into a // comment, or write it as key=value;"
}

// lastWord returns the word that s ends with.
func lastWord(s string) string {
	s = trim(s)
	return brief(s[strings.LastIndexAny(s, " \t\r\n;{}]\x1a")+1:])
}

func (p *parser) inspect(f Field, keyAt, valueAt int) {
	if strings.ContainsAny(f.Key, "\r\n;{}\x1a") || strings.HasPrefix(f.Key, byteOrderMark) {
		what, fix := describeStray(f.Key)
		lost := "the key " + lastWord(strings.TrimPrefix(f.Key, byteOrderMark))
		if _, header, ok := strings.Cut(f.Key, "["); ok {
			name, _, _ := strings.Cut(header, "]")
			lost = fmt.Sprintf("the section [%s]", brief(name))
		}
		p.suspect(keyAt, fmt.Sprintf("%s starts a key that runs to the next =, so %s is lost", what, lost), fix)
		return
	}
	if strings.Contains(f.Key, "\u00a0") {
		p.suspect(keyAt, fmt.Sprintf("the key %+q holds a no-break space, as text pasted from a web page does, so the game does not know it", brief(f.Key)), "type the line again")
	}
	if lost := swallowed(p.text[valueAt:p.pos]); lost != "" {
		p.suspect(keyAt, fmt.Sprintf("no ; ends the value of %s%s, so it swallows %s", brief(f.Key), p.lostToComment(valueAt), lost), "end the value with ; before any comment")
	}
}

const (
	bareCR     = "the lines end in CR alone, as on an old Mac, and a // comment runs to the next LF"
	saveAsCRLF = "save the file with Windows line ends (CR LF)"
)

// inspectComment reports a // comment that has taken in the lines after it.
func (p *parser) inspectComment(at int, comment []byte) {
	_, laterLines, _ := bytes.Cut(comment, []byte{'\r'})
	if !p.lostToCR && bytes.ContainsAny(laterLines, "=[{}") {
		p.lostToCR = true
		p.suspect(at, bareCR+", so the game ignores the lines after this comment", saveAsCRLF)
	}
}

// blameLineEnds names the real cause of a mistake that follows from such a comment.
func (p *parser) blameLineEnds(err error) error {
	if mistake, ok := errors.AsType[*SyntaxError](err); ok && p.lostToCR {
		mistake.Message, mistake.Fix = mistake.Message+": "+bareCR, saveAsCRLF
	}
	return err
}

// swallowed names what a value that lacks its semicolon has taken in, or returns "".
func swallowed(value string) string {
	_, laterLines, _ := strings.Cut(strings.ReplaceAll(value, "\r", "\n"), "\n")
	firstBrace := strings.IndexAny(value, "{}")
	if strings.Contains(laterLines, "}") || firstBrace >= 0 && value[firstBrace] == '}' {
		return "the } that should close the section"
	}
	if next, _, ok := strings.Cut(laterLines, "="); ok {
		return "the key " + lastWord(next)
	}
	return ""
}

// lostToComment says so if a comment on the value's line has taken its semicolon.
func (p *parser) lostToComment(valueAt int) string {
	line, _, _ := strings.Cut(string(p.original[valueAt:min(len(p.original), valueAt+1024)]), "\n")
	if _, comment, _ := strings.Cut(line, "//"); strings.Contains(comment, ";") {
		return " (the // comment takes it)"
	}
	return ""
}
