// Package names holds the rules for file names: how the games compare them,
// how users type them, and how they are made safe for a disk or a terminal.
package names

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"path"
	"strings"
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

// Lookup returns m[Fold(name)], without allocating for a name of ordinary length.
func Lookup[V any](m map[string]V, name string) V {
	var room [64]byte
	return m[string(AppendFolded(room[:0], []byte(name)))]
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

// WithExt returns a path with another extension, which may be empty.
func WithExt(name, ext string) string { return strings.TrimSuffix(name, path.Ext(name)) + ext }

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

// MakePlain puts "_" for whatever keeps name from being [Plain].
func MakePlain(name string) string {
	name = strings.ReplaceAll(strings.ReplaceAll(name, "/", "_"), `\`, "_")
	if !Plain(name) {
		return strings.Repeat("_", max(1, len(name)))
	}
	return name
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
