package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/store/compare"
)

// Encoding is how a text file was saved.
type Encoding int

// The encodings.
const (
	// Windows1252 is the one that the game reads.
	Windows1252 Encoding = iota
	// UnmarkedUTF8 is still read as Windows-1252, as the game does.
	UnmarkedUTF8
	MarkedUTF8
	MarkedUTF16
)

// EncodingOf tells how data was saved.
func EncodingOf(data []byte) Encoding {
	switch {
	case text.IsUTF16(data):
		return MarkedUTF16
	case text.Mark(data) != nil:
		return MarkedUTF8
	case utf8.Valid(data) && utf8.RuneCount(data) < len(data):
		return UnmarkedUTF8
	}
	return Windows1252
}

// Explain says what the game makes of a file in this encoding. It is empty if there is nothing to say.
func (e Encoding) Explain() string {
	switch e {
	case UnmarkedUTF8:
		return "This file looks like UTF-8. It is shown as the game reads it, in Windows-1252, where é turns into Ã©."
	case MarkedUTF8:
		return "This file is UTF-8 and starts with a byte order mark, which the game takes for three stray letters."
	case MarkedUTF16:
		return "This file is UTF-16, which the game cannot read."
	}
	return ""
}

// markedEncoding returns the encoding that a byte order mark names, or nil.
func markedEncoding(data []byte) encoding.Encoding {
	return map[string]encoding.Encoding{
		text.MarkUTF8:    unicode.UTF8BOM,
		text.MarkUTF16LE: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		text.MarkUTF16BE: unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}[string(text.Mark(data))]
}

// decode differs from [text.Decode] in that every byte can be written back.
func decode(data []byte) string {
	if markedEncoding(data) != nil {
		return text.Decode(data)
	}
	return names.CodePage{}.Decode(string(data))
}

// bytes returns the file that takes the place of old. It keeps old's line ends
// and closing NULs, and its encoding unless the draft says otherwise.
func (d Draft) bytes(name string, old []byte) ([]byte, error) {
	if isUTF8(name) {
		return []byte(withLineEnds(d.Text, text.DecodeUTF8(old))), nil
	}
	before := decode(old)
	body := strings.TrimRight(before, "\x00")
	after := withLineEnds(d.Text, body) + before[len(body):]
	encode := names.CodePage{}.Encode
	switch marked := markedEncoding(old); {
	case marked != nil && !d.Recode:
		encode = marked.NewEncoder().String
	case marked == nil && d.Recode:
		after = mendUTF8(after)
	}
	raw, err := encode(after)
	if err != nil {
		return nil, fmt.Errorf("%w, and the game reads no other encoding", err)
	}
	if len(raw) > text.MaxSize {
		return nil, errors.New("the text is past the limit of 4 MiB for editing")
	}
	return []byte(raw), nil
}

var beyondASCII = memo.Regexp(`[^\x00-\x7f]+`)

// mendUTF8 turns "Ã©" into "é". It goes run by run, since an "é" typed since then is right already.
func mendUTF8(misread string) string {
	return beyondASCII().ReplaceAllStringFunc(misread, func(run string) string {
		raw, err := names.CodePage{}.Encode(run)
		if err != nil || !utf8.ValidString(raw) {
			return run
		}
		return raw
	})
}

// Merge makes both the changes that led from base to mine and those that led
// to theirs. It fails if they touch the same line. Line ends do not count.
func Merge(base, mine, theirs string) (merged string, ok bool) {
	base = WithLF(base)
	edits := slices.Concat(compare.LineEdits(base, WithLF(mine)), compare.LineEdits(base, WithLF(theirs)))
	udiff.SortEdits(edits)
	// Apply refuses edits that overlap, where udiff.Merge would try to combine them.
	merged, err := udiff.Apply(base, slices.Compact(edits))
	return merged, err == nil
}

// WithLF ends every line as a browser's text area does.
func WithLF(s string) string { return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s) }

// cutLine splits at the first CRLF, LF or CR.
func cutLine(s string) (line, end, rest string) {
	i := strings.IndexAny(s, "\r\n")
	switch {
	case i < 0:
		return s, "", ""
	case strings.HasPrefix(s[i:], "\r\n"):
		return s[:i], "\r\n", s[i+2:]
	}
	return s[:i], s[i : i+1], s[i+1:]
}

// withLineEnds undoes what a browser does to line ends. A line that the original
// has keeps the end that it had there, and a new one gets the commonest.
func withLineEnds(edited, original string) string {
	ends, counts, usual := map[string][]string{}, map[string]int{}, "\r\n"
	for rest := original; rest != ""; {
		var line, end string
		if line, end, rest = cutLine(rest); end == "" {
			break
		}
		ends[line] = append(ends[line], end)
		counts[end]++
		if counts[end] > counts[usual] {
			usual = end
		}
	}
	var out strings.Builder
	for rest := edited; rest != ""; {
		var line, end string
		line, end, rest = cutLine(rest)
		if end != "" {
			end = usual
			if len(ends[line]) > 0 {
				end, ends[line] = ends[line][0], ends[line][1:]
			}
		}
		out.WriteString(line + end)
	}
	return out.String()
}
