package loadout

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// index finds paths by any part of them, in a time that depends on the hits
// and not on the install: it lists the paths that hold each run of three bytes.
type index struct {
	files []indexed
	grams map[uint32][]int32 // 0 lists every path
}

type indexed struct {
	folded string
	layer  vfs.Layer
}

const gramSize = 3

func gram(s string) (g uint32) {
	for i := range len(s) {
		g = g<<8 | uint32(s[i])
	}
	return g
}

func newIndex(f *vfs.FS) *index {
	x := &index{grams: map[uint32][]int32{}}
	for _, l := range f.List(".", true) {
		x.files = append(x.files, indexed{names.Fold(l.Path()), l})
	}
	slices.SortFunc(x.files, func(a, b indexed) int { return strings.Compare(a.folded, b.folded) })
	add := func(g uint32, file int32) {
		if list := x.grams[g]; len(list) == 0 || list[len(list)-1] != file {
			x.grams[g] = append(list, file)
		}
	}
	for i, file := range x.files {
		add(0, int32(i))
		for at := 0; at+gramSize <= len(file.folded); at++ {
			add(gram(file.folded[at:][:gramSize]), int32(i))
		}
	}
	return x
}

// candidates returns the shortest list that holds every path with all the parts.
func (x *index) candidates(parts []string) []int32 {
	list := x.grams[0]
	for _, part := range parts {
		for at := 0; at+gramSize <= len(part); at++ {
			if other := x.grams[gram(part[at:][:gramSize])]; len(other) < len(list) {
				list = other
			}
		}
	}
	return list
}

// Search returns the first most files whose path holds all the words of query,
// or matches it if it has a * or ?, and counts them all.
func (v *Loadout) Search(query string, most int) (hits []install.DirEntry, total int) {
	query = names.Fold(names.Compose(strings.ReplaceAll(strings.TrimSpace(query), `\`, "/")))
	parts := strings.Fields(query)
	matches := func(path string) bool {
		return !slices.ContainsFunc(parts, func(word string) bool { return !strings.Contains(path, word) })
	}
	if strings.ContainsAny(query, "*?") {
		matches, parts = pattern.New(query).Match, strings.FieldsFunc(query, func(r rune) bool { return strings.ContainsRune("*?/", r) })
		if strings.ContainsAny(query, "[{") {
			parts = nil
		}
	}
	x := v.index()
	for _, i := range x.candidates(parts) {
		if !matches(x.files[i].folded) {
			continue
		}
		total++
		if l := x.files[i].layer; len(hits) < most {
			hits = append(hits, install.DirEntry{Name: l.Path(), Path: l.Path(), Size: l.Size(), Source: l.Source.Name})
		}
	}
	return hits, total
}
