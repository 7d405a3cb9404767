package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/archive"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/vfs"
)

func (a *app) refsCommand() *cobra.Command {
	var (
		reverse, unused bool
		to              output
	)
	cmd := a.command(usage{
		use: "refs NAME|PATH", short: "Show what a unit, weapon, feature or map needs, or what needs it",
		long:     "Write unit:NAME, weapon:NAME, feature:NAME or map:NAME if several kinds share a name.",
		examples: []string{"refs armcom", "refs sounds/cannon3.wav --reverse", "refs --unused mymod.ufo", "refs mytank --target mytank.ufo"}, max: 1,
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
			t := c.Tree(roots, reverse, 0)
			return show(a, t, func() { a.printBranches(t.Refs, "") })
		})
	})
	cmd.Flags().BoolVar(&reverse, "reverse", false, "show what needs it")
	cmd.Flags().BoolVar(&unused, "unused", false, "list the files that nothing names, in the mod given or else in all add-ons")
	to.flags(cmd, "pack it, with all that it needs from outside the base game, into this `file`")
	cmd.MarkFlagsMutuallyExclusive("reverse", "unused", "target")
	return cmd
}

func (a *app) printBranches(list []catalog.Branch, indent string) {
	for len(list) > 0 {
		b := list[0]
		n := 1 + slices.IndexFunc(list[1:], func(next catalog.Branch) bool { return next.Depth <= b.Depth })
		if n == 0 {
			n = len(list)
		}
		var item, below string
		if b.Depth > 0 {
			item, below = branch(n == len(list))
		}
		where := when(b.Path != b.Name, b.Path+" in ") + b.Source
		if b.Missing {
			where = cmp.Or(when(b.Optional, "absent, and optional"), "MISSING")
		}
		a.linef("%s%s%s %s  [%s]%s%s", indent, item, b.Kind, b.Name, where, when(b.Key != "", "  "+b.Key), when(b.Repeated, "  (see above)"))
		a.printBranches(list[1:n], indent+below)
		list = list[n:]
	}
}

func (a *app) bundle(ctx context.Context, c *catalog.Catalog, roots []catalog.Node, to output) error {
	files, missing, err := c.Bundle(ctx, roots)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return errors.New("it all comes with the base game, so there is nothing to pack")
	}
	w, err := writing(a, nil, func(format archive.Format) (*archive.Written, error) {
		format.Version = c.FS.Profile().Version()
		return archive.PackFiles(ctx, files, archive.PackOptions{Format: format, Target: to.target, Overwrite: to.force})
	})
	if err != nil {
		return err
	}
	for _, ref := range missing {
		w.Warnings = append(w.Warnings, fmt.Sprintf("%s needs the %s %s, which the install lacks", ref.From.Name, ref.To.Kind, ref.To.Name))
	}
	a.warn(w.Warnings...)
	return show(a, w, func() { a.printWritten("Packed", w) })
}

// showUnused takes a mod on disk, the name of an installed one, or nothing.
func (a *app) showUnused(ctx context.Context, args []string) error {
	var options vfs.Options
	resolve := func() (install.Spec, error) { return a.resolve() }
	name := append(args, "")[0]
	if _, err := os.Stat(name); err == nil {
		options.With, resolve = install.Mods(args, true), a.resolveOptional
	}
	spec, err := resolve()
	if err != nil {
		return err
	}
	f, err := a.mount(ctx, spec, options)
	if err != nil {
		return err
	}
	defer f.Close()
	wanted := func(s *vfs.Source) bool {
		if name == "" {
			return (s.Reader != nil || len(f.Sources()) == 1) && !install.IsBase(f.Profile(), s)
		}
		return s.Mod || names.Equal(s.Name, name)
	}
	if name != "" && !slices.ContainsFunc(f.Sources(), wanted) {
		return fmt.Errorf("%s is neither a mod on disk that reads nor a mounted archive", name)
	}
	c, err := catalog.Load(ctx, f)
	if err != nil {
		return err
	}
	r := c.Unused(wanted)
	return show(a, r, func() {
		var rows [][]string
		for _, hit := range r.Hits {
			rows = append(rows, []string{hit.Path, words.Size(hit.Size), hit.Source})
		}
		a.table("lrl", rows)
		a.notef("%s that no definition names; the engine may still open some by itself", words.Count(r.Total, "file"))
	})
}
