// Package near finds the name that a misspelt one was meant to be.
package near

import (
	"hash/crc32"
	"slices"

	"github.com/agnivade/levenshtein"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
)

// longest is the length past which a text is no name.
const longest = 64

// Among returns the first of the candidates nearest to name, in any letter case,
// or "" if none is near. It compares with each, so it suits short lists.
func Among(name string, candidates []string) (best string) {
	if len(name) < 3 || len(name) > longest {
		return ""
	}
	// A short name is two edits away from too many others.
	allowed := 1
	if len(name) >= 8 {
		allowed = 2
	}
	name = names.Fold(name)
	for _, candidate := range candidates {
		if len(candidate) > len(name)+allowed || len(candidate) < len(name)-allowed {
			continue
		}
		if d := distance(name, names.Fold(candidate)); d <= allowed {
			best, allowed = candidate, d-1
		}
	}
	return best
}

// distance counts edits, and takes two neighbours that have changed places for one.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && len(a) == len(b) {
		i := 0
		for a[i] == b[i] {
			i++
		}
		if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
			return 1
		}
	}
	return d
}

// Index answers in a time that hardly grows with the number of names. It
// finds those that equal the wanted one once each has lost at most one character.
type Index struct {
	names []string
	// entries is sorted. Each has the hash of a shortened name in its high half, and the name's number in the low.
	entries []uint64
	answers memo.Map[string, string]
}

// shortened calls visit with a hash, in the high half, of the folded name and of each text that lacks one of its bytes.
func shortened(name string, visit func(hash uint64)) {
	if len(name) > longest {
		return
	}
	name = names.Fold(name)
	short := make([]byte, 0, longest)
	for i := range len(name) + 1 {
		short = append(append(short[:0], name[:i]...), name[min(i+1, len(name)):]...)
		visit(uint64(crc32.ChecksumIEEE(short)) << 32)
	}
}

// NewIndex prepares a list of names, which it keeps.
func NewIndex(list []string) *Index {
	x := &Index{names: list}
	for i, name := range list {
		shortened(name, func(hash uint64) { x.entries = append(x.entries, hash|uint64(i)) })
	}
	slices.Sort(x.entries)
	return x
}

// IsOf reports whether the index was made of an equal list.
func (x *Index) IsOf(list []string) bool { return slices.Equal(x.names, list) }

// Nearest is [Among] for the index's names. It remembers its answers.
func (x *Index) Nearest(name string) string {
	return x.answers.Get(name, func() string { return x.search(name) })
}

func (x *Index) search(name string) string {
	var found []uint32
	shortened(name, func(hash uint64) {
		for i, _ := slices.BinarySearch(x.entries, hash); i < len(x.entries) && x.entries[i]>>32 == hash>>32; i++ {
			found = append(found, uint32(x.entries[i]))
		}
	})
	slices.Sort(found)
	var candidates []string
	for _, i := range slices.Compact(found) {
		candidates = append(candidates, x.names[i])
	}
	return Among(name, candidates)
}
