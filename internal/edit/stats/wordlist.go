package stats

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
)

func hasWord(list, word string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(other string) bool { return names.Equal(other, word) })
}

// withWords appends to a list those of some words that it lacks.
func withWords(list, added string) string {
	for word := range strings.FieldsSeq(added) {
		if !hasWord(list, word) {
			list = strings.TrimSpace(list + " " + word)
		}
	}
	return list
}

// withoutWords leaves a list that has none of the words as it is spaced.
func withoutWords(list, removed string) string {
	all := strings.Fields(list)
	kept := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return hasWord(removed, word) })
	if len(kept) == len(all) {
		return list
	}
	return strings.Join(kept, " ")
}

// onlyLoses reports whether a list has lost words and gained none.
func onlyLoses(before, after string) bool {
	return withoutWords(after, before) == "" && withoutWords(before, after) != ""
}
