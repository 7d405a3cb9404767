// Package text turns the bytes of files into text and back.
package text

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hapi/hapi/internal/base/names"
)

func decode(data []byte, fallback encoding.Encoding) []byte {
	// These decoders replace what they cannot read, and never fail.
	out, _, _ := transform.Bytes(unicode.BOMOverride(fallback.NewDecoder()), data)
	return out
}

// Decode reads a game file: Windows-1252, unless a byte order mark says otherwise.
func Decode(data []byte) string { return string(decode(data, charmap.Windows1252)) }

// NewDecoder returns a writer that passes what [Decode] would give on to w. It must be closed.
func NewDecoder(w io.Writer) io.WriteCloser {
	return transform.NewWriter(w, unicode.BOMOverride(charmap.Windows1252.NewDecoder()))
}

// DecodeUTF8 reads a file of today's: UTF-8, unless a byte order mark says otherwise.
func DecodeUTF8(data []byte) string { return string(decode(data, unicode.UTF8)) }

// DecodeSaved reads a file as a Windows program saves it: in UTF-8 or with a byte order mark, or else in Windows-1252.
func DecodeSaved(data []byte) string {
	if utf8.Valid(data) || Mark(data) != nil {
		return DecodeUTF8(data)
	}
	return names.CodePage{}.Decode(string(data))
}

// MaxSize is the largest file that is compared, shown or edited as text.
const MaxSize = 4 << 20

// The byte order marks.
const (
	MarkUTF8    = "\xef\xbb\xbf"
	MarkUTF16LE = "\xff\xfe"
	MarkUTF16BE = "\xfe\xff"
)

// Mark returns a copy of the byte order mark that data starts with, if any.
func Mark(data []byte) []byte {
	for _, mark := range []string{MarkUTF8, MarkUTF16LE, MarkUTF16BE} {
		if bytes.HasPrefix(data, []byte(mark)) {
			return []byte(mark)
		}
	}
	return nil
}

// IsUTF16 reports whether data starts with either UTF-16 byte order mark.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte(MarkUTF16LE)) || bytes.HasPrefix(data, []byte(MarkUTF16BE))
}

// Is reports whether data, a file or its start, looks like text.
func Is(data []byte) bool {
	const sample = 8000
	return IsUTF16(data) || bytes.IndexByte(bytes.TrimRight(data[:min(len(data), sample)], "\x00"), 0) < 0 && !bytes.HasPrefix(data, []byte{0})
}
