// Package text turns the bytes of files into text and back.
package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func decode(data []byte, fallback encoding.Encoding) []byte {
	// These decoders replace what they cannot read, and never fail.
	out, _, _ := transform.Bytes(unicode.BOMOverride(fallback.NewDecoder()), data)
	return out
}

// Decode reads a game file: Windows-1252, unless a byte order mark says otherwise.
func Decode(data []byte) string { return string(decode(data, charmap.Windows1252)) }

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

// UnmarshalJSON reads a JSON file that a person may have edited into v. With
// strict set, an unknown key is an error.
func UnmarshalJSON(data []byte, v any, strict bool) error {
	data = decode(data, unicode.UTF8)
	d := json.NewDecoder(bytes.NewReader(data))
	if strict {
		d.DisallowUnknownFields()
	}
	err := d.Decode(v)
	line := func(offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: not valid JSON: %w", line(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %q cannot be a JSON %s", line(e.Offset), e.Field, e.Value)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON is empty or cut off")
	}
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("line %d: text follows the end of the JSON", line(d.InputOffset()))
	}
	return nil
}

// Count returns "1 file" or "2,685 files".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		if stem, ok := strings.CutSuffix(noun, "y"); ok && !strings.HasSuffix(stem, "e") {
			noun = stem + "ie"
		}
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// Size returns a byte count as people read it.
func Size(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }
