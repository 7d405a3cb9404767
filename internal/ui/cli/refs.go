package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

func (a *app) refsCommand() *cobra.Command {
	var (
		reverse, unused bool
		depth           uint16
		to              output
	)
	cmd := a.command(usage{
		use: "refs NAME|PATH", short: "Show what a unit, weapon, feature or map needs, or what needs it",
		long:     "NAME may also be the title that players see.\nWrite unit:NAME, weapon:NAME, feature:NAME or map:NAME if several kinds share a name.",
		examples: []string{"refs armcom", "refs Raider --reverse --depth 1", "refs sounds/cannon3.wav --reverse", "refs --unused mymod.ufo", "refs mytank --target mytank.ufo"}, max: 1,
	}, func(ctx context.Context, args []string) error {
		if unused {
			return a.showUnused(ctx, args)
		}
		if len(args) == 0 {
			return usagef("name a definition or a file")
		}
		return a.withCatalog(ctx, func(c *catalog.Catalog) error {
			roots, err := c.Resolve(args[0])
			switch {
			case err != nil:
				return err
			case to.target != "":
				return a.bundle(ctx, c, roots, to)
			}
			t := c.Tree(roots, reverse, int(depth))
			return show(a, t, func() { a.printTree(t) })
		})
	})
	cmd.Flags().BoolVar(&reverse, "reverse", false, "show what needs it, and who builds a unit")
	cmd.Flags().Uint16Var(&depth, "depth", 0, "the most `levels` to follow (default: all)")
	cmd.Flags().BoolVar(&unused, "unused", false, "list the files that nothing names, in the mod given or else in all add-ons")
	to.flags(cmd, "pack it, with all that it needs from outside the base game, into this `file`")
	cmd.MarkFlagsMutuallyExclusive("reverse", "unused", "target")
	cmd.MarkFlagsMutuallyExclusive("depth", "unused", "target")
	return cmd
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
	if b.Missing {
		where = cmp.Or(when(b.Optional, "absent, and optional"), "MISSING")
	}
	return fmt.Sprintf("%s %s  [%s]", b.Kind, b.Name, where) +
		when(b.Key != "", "  "+when(b.Builds, "builds it: ")+b.Key) +
		when(b.Cut > 0, fmt.Sprintf("  (+%d deeper)", b.Cut))
}

func (a *app) bundle(ctx context.Context, c *catalog.Catalog, roots []catalog.Node, to output) error {
	w, err := writing(a, nil, func(format archive.Format) (*archive.Written, error) {
		return packing.Bundle(ctx, c, roots, to.archive(), format)
	})
	if err != nil {
		return err
	}
	a.warn(w.Warnings...)
	return show(a, w, func() { a.printWritten("Packed", w) })
}

// showUnused takes a mod on disk, the name of an installed one, or nothing.
func (a *app) showUnused(ctx context.Context, args []string) error {
	var options vfs.Options
	name := strings.Join(args, "")
	spec, err := a.resolve()
	if _, statErr := os.Stat(name); statErr == nil {
		options.With = install.Mods(args, true)
		spec, err = a.resolveOptional()
	}
	if err != nil {
		return err
	}
	f, err := a.mount(ctx, spec, options)
	if err != nil {
		return err
	}
	defer f.Close()
	c, err := catalog.Load(ctx, f)
	if err != nil {
		return err
	}
	r, err := c.UnusedIn(name)
	if err != nil {
		return err
	}
	return show(a, r, func() {
		var rows [][]string
		for _, hit := range r.Hits {
			rows = append(rows, []string{hit.Path, words.Size(hit.Size), hit.Source})
		}
		a.table("lrl", rows)
		a.notef("%s that no definition names; the engine may still open some by itself", words.Count(r.Total, "file"))
	})
}
