package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.Refs, func(a *app, _ op.RefsIn, r op.RefsOut) { a.printTree(r.Tree) })
	prints(op.Unused, func(a *app, _ op.UnusedIn, r op.UnusedOut) {
		var rows [][]string
		for _, hit := range r.Hits {
			rows = append(rows, []string{hit.Path, words.Size(hit.Size), hit.Source})
		}
		a.table("lrl", rows)
		a.notef("%s that no definition names; the engine may still open some by itself", words.Count(r.Total, "file"))
	})
}

// deepestDrawn is the last level that is indented. A chain of thousands would otherwise fill the screen with spaces.
const deepestDrawn = 12

func (a *app) printTree(t catalog.Tree) {
	branches, elsewhere := t.Once()
	// last[i] is set if no sibling follows branch i.
	last := make([]bool, len(branches))
	var followed []bool
	for i, b := range slices.Backward(branches) {
		last[i] = b.Depth >= len(followed) || !followed[b.Depth]
		for len(followed) <= b.Depth {
			followed = append(followed, false)
		}
		followed = append(followed[:b.Depth], true)
	}
	var indents [deepestDrawn + 1]string
	for i, b := range branches {
		var lead string
		switch {
		case b.Depth > deepestDrawn:
			lead = fmt.Sprintf("%s(level %d) ", indents[deepestDrawn], b.Depth)
		case b.Depth > 0:
			item, below := branch(last[i])
			lead, indents[b.Depth] = indents[b.Depth-1]+item, indents[b.Depth-1]+below
		}
		a.linef("%s%s%s", lead, describeBranch(b), when(elsewhere[i] > 0, fmt.Sprintf("  (+%d shown elsewhere)", elsewhere[i])))
	}
}

func describeBranch(b catalog.Branch) string {
	where := when(b.Path != b.Name, b.Path+" in ") + b.Source
	if b.Unknown {
		where = catalog.Outside
	} else if b.Missing {
		where = cmp.Or(when(b.Optional, "absent, and optional"), "MISSING")
	}
	return fmt.Sprintf("%s %s  [%s]", b.Kind, b.Name, where) +
		when(b.Key != "", "  "+when(b.Builds, "builds it: ")+b.Key) +
		when(b.Cut > 0, fmt.Sprintf("  (+%d deeper)", b.Cut))
}
