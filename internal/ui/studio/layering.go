package studio

import (
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

const linesPerPage = 2000

// layering compares the copy on show with the winner, or the winner with the next, unless the address names two.
func (q *request) layering(page *filePage, layers []vfs.Layer) error {
	page.Layering = install.Which(q.r.Context(), q.view.FS, layers[0])
	if len(layers) == 1 {
		return nil
	}
	loser := page.File
	if loser == layers[0] {
		loser = layers[1]
	}
	a, err := q.layerOr("a", loser)
	if err != nil {
		return err
	}
	b, err := q.layerOr("b", layers[0])
	if err != nil {
		return err
	}
	page.A, page.B = a.Source.Name, b.Source.Name
	page.Same, err = compare.Equal(q.r.Context(), tree.FromLayer(a), tree.FromLayer(b))
	if err != nil || page.Same {
		return err
	}
	patch, err := compare.Patch(tree.FromLayer(a), tree.FromLayer(b), "a", "b")
	lines := allPatchLines(patch)
	from, to, pages := q.page(len(lines), linesPerPage)
	page.Lines, page.Pager = lines[from:to], pages
	return err
}

// layerOr returns the copy in the source that the address has under key, or else usual.
func (q *request) layerOr(key string, usual vfs.Layer) (vfs.Layer, error) {
	if source := q.query.Get(key); source != "" {
		return q.layer(source)
	}
	return usual, nil
}

// diffLines returns the start of a unified diff, or nothing if either file is not text.
func diffLines(a, b tree.File) ([]line, error) {
	patch, err := compare.Patch(a, b, "a", "b")
	return patchLines(patch), err
}

// patchLines returns the start of a unified diff.
func patchLines(patch string) []line {
	lines := allPatchLines(patch)
	if left := len(lines) - linesPerPage; left > 0 {
		return append(lines[:linesPerPage], line{Text: fmt.Sprintf("(%s left out)", words.Count(left, "more line")), Class: "hunk"})
	}
	return lines
}

func allPatchLines(patch string) (lines []line) {
	inHunks := false
	for row := range strings.Lines(names.PrintableText(patch)) {
		shown := line{Text: strings.TrimSuffix(row, "\n"), Class: "hunk"}
		inHunks = inHunks || row[0] == '@'
		switch {
		case inHunks:
			shown.Class = map[byte]string{'+': "added", '-': "removed", '@': "hunk"}[row[0]]
		case row[0] == '-' || row[0] == '+':
			continue // the files' names
		}
		lines = append(lines, shown)
	}
	return lines
}
