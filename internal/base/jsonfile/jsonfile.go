// Package jsonfile reads JSON files that a person may have edited.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/text"
)

// Unmarshal reads data into v, and names the line of a mistake. With strict
// set, an unknown key is an error.
func Unmarshal(data []byte, v any, strict bool) error {
	if err := checkEncoding(data); err != nil {
		return err
	}
	data = []byte(text.DecodeUTF8(data))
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

// checkEncoding refuses the bytes that decoding would replace, and the next write would lose.
func checkEncoding(data []byte) error {
	if text.IsUTF16(data) {
		return nil
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) {
			return fmt.Errorf("line %d is not valid UTF-8, the encoding that the file must be saved in", number)
		}
	}
	return nil
}

// CheckSize refuses a text whose values would fill memory: three bytes of a list can become a struct of any size.
func CheckSize(data []byte) error {
	const mostValues = 1_000_000
	if bytes.Count(data, []byte(","))+bytes.Count(data, []byte("{")) > mostValues {
		return errors.New("the JSON has more than the limit of a million values")
	}
	return nil
}
