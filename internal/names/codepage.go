package names

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// CodePage converts between stored bytes and text. The zero value is Windows-1252.
type CodePage struct{ Map *charmap.Charmap }

func (c CodePage) table() *charmap.Charmap {
	if c.Map == nil {
		return charmap.Windows1252
	}
	return c.Map
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// privateUse is where the bytes that a code page leaves undefined are shown,
// so that two stored names never look alike and each can be packed again.
const privateUse = 0xf700

// Decode turns stored bytes into text.
func (c CodePage) Decode(raw string) string {
	if isASCII(raw) {
		return raw
	}
	var b strings.Builder
	for i := range len(raw) {
		r := c.table().DecodeByte(raw[i])
		if r == utf8.RuneError {
			r = privateUse + rune(raw[i])
		}
		b.WriteRune(r)
	}
	return b.String()
}

// Encode turns text into stored bytes.
func (c CodePage) Encode(text string) (string, error) {
	if isASCII(text) {
		return text, nil
	}
	raw := make([]byte, 0, len(text))
	for _, r := range Compose(text) {
		b, ok := c.table().EncodeRune(r)
		if !ok && r>>8 == privateUse>>8 {
			b, ok = byte(r), c.table().DecodeByte(byte(r)) == utf8.RuneError
		}
		if !ok {
			return "", fmt.Errorf("%v cannot hold %q", c.table(), r)
		}
		raw = append(raw, b)
	}
	return string(raw), nil
}

// Compose joins the letters and accents that macOS keeps apart in file names.
func Compose(name string) string { return norm.NFC.String(name) }

// FindCodePage returns the single-byte code page called name, such as
// "windows-1251", "cp437", "866" or "koi8-r".
func FindCodePage(name string) (*charmap.Charmap, error) {
	plain := strings.NewReplacer(" ", "", "-", "", "_", "", "windows", "", "ibm", "", "codepage", "", "code page", "", "cp", "", "latin1", "iso88591")
	for _, e := range charmap.All {
		if m, ok := e.(*charmap.Charmap); ok && plain.Replace(Fold(m.String())) == plain.Replace(Fold(name)) {
			return m, nil
		}
	}
	return nil, fmt.Errorf("unknown code page %q; name a single-byte one, such as windows-1251 or cp437", name)
}
