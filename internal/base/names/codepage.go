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

func isASCII[T string | []byte](s T) bool {
	var all byte
	for ; len(s) >= 8; s = s[8:] {
		all |= s[0] | s[1] | s[2] | s[3] | s[4] | s[5] | s[6] | s[7]
	}
	for i := range len(s) {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}

// privateUse is where the bytes that a code page leaves undefined are shown,
// so that two stored names never look alike and each can be packed again.
const privateUse = 0xf700

// Decode turns stored bytes into text.
func (c CodePage) Decode(raw string) string {
	if isASCII(raw) {
		return raw
	}
	return string(c.DecodeBytes([]byte(raw)))
}

// DecodeBytes is [CodePage.Decode] for a slice, which it may return as it is.
func (c CodePage) DecodeBytes(raw []byte) []byte {
	if isASCII(raw) {
		return raw
	}
	out := make([]byte, 0, len(raw)+16)
	for _, b := range raw {
		r := rune(b)
		if b >= utf8.RuneSelf {
			if r = c.table().DecodeByte(b); r == utf8.RuneError {
				r = privateUse + rune(b)
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return out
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
		if m, ok := e.(*charmap.Charmap); ok && m.DecodeByte('A') == 'A' && plain.Replace(Fold(m.String())) == plain.Replace(Fold(name)) {
			return m, nil
		}
	}
	return nil, fmt.Errorf("unknown code page %q; name a single-byte one, such as windows-1251 or cp437", name)
}
