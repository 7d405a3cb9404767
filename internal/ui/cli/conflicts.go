package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

func (a *app) conflictsCommand() *cobra.Command {
	var (
		all           bool
		with, without []string
	)
	cmd := a.command(usage{
		use: "conflicts [DIR]", short: "Show who overrides whom, or what adding or removing a mod would change",
		examples: []string{"conflicts", "conflicts --with newmod.ufo", "conflicts --without oldmod.ufo"}, max: 1,
	}, func(ctx context.Context, args []string) error {
		return a.withInstall(ctx, args, func(f *vfs.FS) error {
			if len(with)+len(without) > 0 {
				return a.showImpact(ctx, f, args, vfs.Options{Profile: f.Profile(), With: install.Mods(with, false), Without: without})
			}
			r, err := install.FindConflicts(ctx, f, all)
			if err != nil {
				return err
			}
			defer a.fail(r.Failures)
			return show(a, r, func() { a.printConflicts(r) })
		})
	})
	cmd.Flags().BoolVar(&all, "all", false, "include copies that are equal to the winner")
	cmd.Flags().StringArrayVar(&with, "with", nil, "show what adding this `mod`, an archive or folder, would change")
	cmd.Flags().StringArrayVar(&without, "without", nil, "show what removing the archive of this `name` would change")
	return cmd
}

func contestRows(verb, preposition string, contests []install.Contest) (rows [][]string) {
	for _, c := range contests {
		rows = append(rows, []string{"  " + verb, c.Path, preposition + " " + c.Other + when(c.Equal, " (equal)") + when(c.Note != "", "; "+withFlags(c.Note))})
	}
	return rows
}

func (a *app) printConflicts(r *install.Conflicts) {
	for _, s := range r.Archives {
		a.linef("%s%s", s.Name, when(s.Note != "", ": "+s.Note))
		a.table("lll", append(contestRows("wins", "over", s.Wins), contestRows("loses", "to", s.Loses)...))
	}
	a.linef("%s in conflict%s", words.Count(r.Paths, "path"), when(r.EqualHidden > 0, "; "+words.Count(r.EqualHidden, "equal copy")+" hidden (--all shows them)"))
}

func (a *app) showImpact(ctx context.Context, before *vfs.FS, dir []string, change vfs.Options) error {
	spec, err := a.resolve(dir...)
	if err != nil {
		return err
	}
	after, err := spec.Mount(ctx, change)
	if err != nil {
		return err
	}
	defer after.Close()
	r, err := install.Compare(ctx, before, after)
	if err != nil {
		return err
	}
	defer a.fail(r.Failures)
	return show(a, r, func() {
		for _, s := range r.Shifts {
			a.linef("%s %s", s.Name, s.What)
		}
		rows := contestRows("loses", "to", r.Loses)
		for _, c := range r.Changes {
			rows = append(rows, []string{"  " + c.Status, c.Path, c.OldSource + when(c.OldSource != "" && c.NewSource != "", " -> ") + c.NewSource})
		}
		a.table("lll", rows)
		a.printTotals(&r.Differences)
	})
}
