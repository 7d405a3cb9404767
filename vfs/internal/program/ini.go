package program

import (
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
)

// iniFile is a file as GetPrivateProfileString reads it. No line is an error, and of two sections or keys with
// one name the first counts. Libraries for INI files differ from Windows in each of those.
type iniFile []iniSection

type iniSection struct {
	name   string
	values map[string]string // by folded key
}

func parseINI(data []byte) iniFile {
	const space = " \t\v\f\x00\x1a"
	var file iniFile
	for line := range strings.FieldsFuncSeq(text.Decode(data), func(r rune) bool { return r == '\r' || r == '\n' }) {
		line = strings.Trim(line, space)
		if end := strings.LastIndexByte(line, ']'); end > 0 && line[0] == '[' {
			file = append(file, iniSection{name: strings.Trim(line[1:end], space), values: map[string]string{}})
			continue
		}
		key, value, found := strings.Cut(line, "=")
		if !found || len(file) == 0 {
			continue
		}
		// A comment needs no care: its key starts with a semicolon, and nothing asks for that.
		key = names.Fold(strings.Trim(key, space))
		values := file[len(file)-1].values
		if _, taken := values[key]; !taken {
			values[key] = unquote(strings.Trim(value, space))
		}
	}
	return file
}

func unquote(value string) string {
	last := len(value) - 1
	if last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		return value[1:last]
	}
	return value
}

func (f iniFile) section(name string) iniSection {
	for _, s := range f {
		if names.Equal(s.name, name) {
			return s
		}
	}
	return iniSection{}
}

// value includes any comment that follows it on the line.
func (s iniSection) value(key string) string { return names.Lookup(s.values, key) }

// integer reads a value as GetPrivateProfileInt does: as far as its digits go, and modulo 2³².
func integer(value string) int32 {
	value, negative := strings.CutPrefix(value, "-")
	if !negative {
		value = strings.TrimPrefix(value, "+")
	}
	digits := "0123456789"
	if other, ok := map[string]string{"0x": digits + "abcdef", "0o": digits[:8], "0b": digits[:2]}[value[:min(2, len(value))]]; ok {
		digits, value = other, value[2:]
	}
	var n int32
	for _, r := range names.Fold(value) {
		digit := strings.IndexRune(digits, r)
		if digit < 0 {
			break
		}
		n = n*int32(len(digits)) + int32(digit)
	}
	if negative {
		return -n
	}
	return n
}
