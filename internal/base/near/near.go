// Package near finds the name that a misspelt one was meant to be.
package near

import (
	"slices"

	"github.com/agnivade/levenshtein"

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

// Index answers in a time that does not grow with the number of names. It
// finds those that equal the wanted one once each has lost at most one character.
type Index struct {
	names   []string
	holders map[string][]int32
}

// shortened calls visit with the folded name, and with each text that lacks one of its bytes.
func shortened(name string, visit func(string)) {
	if len(name) > longest {
		return
	}
	name = names.Fold(name)
	visit(name)
	for i := range len(name) {
		visit(name[:i] + name[i+1:])
	}
}

// NewIndex prepares a list of names, which it keeps.
func NewIndex(list []string) *Index {
	x := &Index{names: list, holders: make(map[string][]int32, 8*len(list))}
	for i, name := range list {
		shortened(name, func(short string) { x.holders[short] = append(x.holders[short], int32(i)) })
	}
	return x
}

// Nearest is [Among] for the index's names.
func (x *Index) Nearest(name string) string {
	var found []int32
	shortened(name, func(short string) { found = append(found, x.holders[short]...) })
	slices.Sort(found)
	var candidates []string
	for _, i := range slices.Compact(found) {
		candidates = append(candidates, x.names[i])
	}
	return Among(name, candidates)
}
