package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/store/archive"
)

func (a *app) listCommand() *cobra.Command {
	var (
		stdin           stream
		verbose, asTree bool
		patterns        []string
	)
	cmd := a.command(usage{
		use: "list ARCHIVE [PATTERN...]", short: "List an archive's files in stored order",
		examples: []string{"list totala1.hpi -v", `list totala1.hpi -p "*.fbi"`}, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		args, err := stdin.args(args, unlimited)
		if err != nil {
			return err
		}
		return a.withArchive(args[0], func(r *hpi.Reader) error {
			l, err := archive.List(ctx, r, verbose || a.json, append(patterns, args[1:]...)...)
			if err != nil {
				return err
			}
			defer a.fail(l.Failures)
			return show(a, l, func() { a.printList(l, verbose, asTree) })
		})
	})
	stdin.flag(cmd)
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "add sizes, methods, and whether the game would mount it")
	cmd.Flags().BoolVar(&asTree, "tree", false, "draw the folders as a tree")
	cmd.Flags().StringArrayVarP(&patterns, "pattern", "p", nil, "list only the files that match")
	return cmd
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
