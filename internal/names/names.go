// Package names holds the rules for file names: how the games compare them,
// how users type them, and how they are made safe for a disk or a terminal.
package names

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

func lower(c byte) byte {
	if c-'A' < 26 {
		return c + 'a' - 'A'
	}
	return c
}

func upper(c byte) byte {
	if c-'a' < 26 {
		return c - 'a' + 'A'
	}
	return c
}

// Fold lowers the ASCII letters of s. The games fold no others.
func Fold(s string) string {
	for i := range len(s) {
		if s[i] != lower(s[i]) {
			var b strings.Builder
			b.Grow(len(s))
			b.WriteString(s[:i])
			for ; i < len(s); i++ {
				b.WriteByte(lower(s[i]))
			}
			return b.String()
		}
	}
	return s
}

// AppendFolded appends src to dst as [Fold] would give it, a word at a time.
func AppendFolded(dst, src []byte) []byte {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; len(src) >= 8; src = src[8:] {
		w := binary.LittleEndian.Uint64(src)
		// Each sum sets a byte's high bit once the byte has reached a bound.
		fromA, pastZ := w&^highs+(0x80-'A')*ones, w&^highs+(0x7f-'Z')*ones
		dst = binary.LittleEndian.AppendUint64(dst, w|(fromA&^pastZ&^w&highs)>>2)
	}
	for _, c := range src {
		dst = append(dst, lower(c))
	}
	return dst
}

// Equal reports whether the games take a and b for the same name.
func Equal(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if lower(a[i]) != lower(b[i]) {
			return false
		}
	}
	return true
}

// HasPrefix is [strings.HasPrefix] under [Equal].
func HasPrefix(s, prefix string) bool { return len(s) >= len(prefix) && Equal(s[:len(prefix)], prefix) }

// Ext returns the folded extension of a path, dot included.
func Ext(name string) string { return Fold(path.Ext(name)) }

// Stem returns the base name of a path without its extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// Compare orders names as an NTFS listing does: by ASCII upper case, which
// puts "_" after the letters. Names that differ only in case go by their bytes.
func Compare(a, b string) int {
	for i := range min(len(a), len(b)) {
		if x, y := upper(a[i]), upper(b[i]); x != y {
			return cmp.Compare(x, y)
		}
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// Clean turns a path as a user types it, with either separator, into the form
// of package io/fs. It cannot climb above the root, which it returns as ".".
func Clean(typed string) string {
	return cmp.Or(path.Clean("/" + strings.ReplaceAll(typed, `\`, "/"))[1:], ".")
}

// Join appends name to dir, a path of package io/fs.
func Join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

// Plain reports whether name is one path element that stays in its folder.
func Plain(name string) bool {
	return name != "" && name != "." && name != ".." && strings.IndexByte(name, '/') < 0 && strings.IndexByte(name, '\\') < 0
}

// Litter reports whether name is left behind by a desktop or by version
// control, and so never belongs in a mod.
func Litter(name string) bool {
	switch Fold(name) {
	case ".git", ".svn", ".hg", ".gitignore", ".gitattributes", ".ds_store", "__macosx", "thumbs.db", "desktop.ini":
		return true
	}
	return strings.HasPrefix(name, "._") || strings.HasPrefix(name, TempPrefix)
}

// TempPrefix starts the name of every temporary file that hapi writes.
const TempPrefix = ".hapi-"

// ForWindows returns name, one path element, with whatever Windows forbids
// replaced by "_".
func ForWindows(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name)
	if kept := strings.TrimRight(name, ". "); kept != name {
		name = kept + strings.Repeat("_", len(name)-len(kept))
	}
	stem, _, _ := strings.Cut(Fold(name), ".")
	stem = strings.TrimRight(stem, " ")
	switch stem {
	case "con", "prn", "aux", "nul", "conin$", "conout$":
		return "_" + name
	}
	if strings.HasPrefix(stem, "com") || strings.HasPrefix(stem, "lpt") {
		if digit := stem[3:]; utf8.RuneCountInString(digit) == 1 && strings.Contains("0123456789¹²³", digit) {
			return "_" + name
		}
	}
	return name
}

// Printable escapes whatever a terminal would act on instead of showing.
func Printable(s string) string { return escape(s, "") }

// PrintableText is [Printable] for running text: it keeps tabs and line ends.
func PrintableText(s string) string { return escape(strings.ReplaceAll(s, "\r\n", "\n"), "\t\n") }

func escape(s, keep string) string {
	unsafe := func(r rune) bool {
		if r >= ' ' && r <= '~' {
			return false
		}
		return (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == utf8.RuneError) && !strings.ContainsRune(keep, r)
	}
	if !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case !unsafe(r) || r == utf8.RuneError:
			b.WriteRune(r)
		case r < 0x100:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

// AmbiguousError reports a bare name that several files have.
type AmbiguousError struct {
	Name       string
	Candidates []string
}

func (e *AmbiguousError) Error() string {
	const most = 20
	list := strings.Join(e.Candidates[:min(most, len(e.Candidates))], ", ")
	if len(e.Candidates) > most {
		list += fmt.Sprintf(" and %d more", len(e.Candidates)-most)
	}
	return fmt.Sprintf("%q is ambiguous; use one of: %s", e.Name, list)
}
