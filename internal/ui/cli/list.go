package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/archive"
)

func init() {
	prints(op.List, func(a *app, in op.ListIn, r op.ListOut) { a.printList(r.Listed, in.Verbose, in.Tree) })
	prepares(op.List, func(a *app, in *op.ListIn) { in.NamesOnly = !in.Verbose && !a.json })
}

func (a *app) printList(l *archive.Listed, verbose, asTree bool) {
	rows := [][]string{{"PATH", "SIZE", "PACKED", "METHOD", ""}}
	var total int64
	add := func(label string, e *archive.Entry) {
		switch {
		case !verbose:
			a.linef("%s", label)
		case e == nil:
			rows = append(rows, []string{label})
		default:
			total += e.Size
			rows = append(rows, []string{label, strconv.FormatInt(e.Size, 10), strconv.FormatInt(e.PackedSize, 10), e.Method, when(e.Hidden, "hidden by a later duplicate")})
		}
	}
	if asTree {
		drawTree(l.Entries, 0, "", add)
	} else {
		for i, e := range l.Entries {
			add(e.Path, &l.Entries[i])
		}
	}
	if verbose {
		a.table("lrrll", rows)
		a.linef("%s, %s", words.Count(l.Matched, "file"), words.Count(total, "byte"))
		a.printVerdict(l.Verdict)
	}
}

// branch returns the line art before an item of a tree, and before its children.
func branch(last bool) (item, below string) {
	if last {
		return "└── ", "    "
	}
	return "├── ", "│   "
}

// drawTree draws entries, whose paths agree on their first skip bytes.
func drawTree(entries []archive.Entry, skip int, indent string, add func(string, *archive.Entry)) {
	for len(entries) > 0 {
		name, _, isFolder := strings.Cut(entries[0].Path[skip:], "/")
		n := 1
		if isFolder {
			name += "/"
			if n = slices.IndexFunc(entries, func(e archive.Entry) bool { return !strings.HasPrefix(e.Path[skip:], name) }); n < 0 {
				n = len(entries)
			}
		}
		item, below := branch(n == len(entries))
		if isFolder {
			add(indent+item+name, nil)
			drawTree(entries[:n], skip+len(name), indent+below, add)
		} else {
			add(indent+item+name, &entries[0])
		}
		entries = entries[n:]
	}
}
