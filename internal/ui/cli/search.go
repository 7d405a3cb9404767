package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/grep"
	"github.com/hapi/hapi/vfs"
)

// queryCommand makes a command whose one argument is looked up in the install.
func (a *app) queryCommand(u usage, run func(context.Context, *vfs.FS, string) error) *cobra.Command {
	u.min, u.max = 1, 1
	return a.command(u, func(ctx context.Context, args []string) error {
		return a.withInstall(ctx, nil, func(f *vfs.FS) error { return run(ctx, f, args[0]) })
	})
}

func (a *app) whichCommand() *cobra.Command {
	return a.queryCommand(usage{use: "which PATH", short: "Show every copy of a file, the winner first", examples: []string{"which units/armcom.fbi"}}, a.which)
}

func (a *app) which(ctx context.Context, f *vfs.FS, path string) error {
	winner, err := install.Locate(f, path)
	if err != nil {
		return err
	}
	r := install.Which(ctx, f, winner)
	var rows [][]string
	for i, c := range r.Layers {
		status := "overridden"
		switch {
		case i == 0 && r.Unused:
			status = "first, but not used"
		case i == 0:
			status = "wins"
		case c.Equal:
			status += ", equal to the winner"
		case c.Error != "":
			a.errorf("%s", c.Error)
		}
		rows = append(rows, []string{"  " + c.Source, words.Count(c.Size, "byte"), status})
	}
	return show(a, r, func() {
		a.linef("%s", r.Path)
		a.table("lrl", rows)
		for _, note := range r.Notes {
			note = withFlags(note)
			a.linef("note: %s", note)
		}
	})
}

func (a *app) findCommand() *cobra.Command {
	return a.queryCommand(usage{use: "find PATTERN", short: "Find files of the install by name", examples: []string{`find "arm*.fbi"`, `find "features/**/*.tdf"`}}, a.find)
}

func (a *app) find(_ context.Context, f *vfs.FS, pattern string) error {
	r, err := install.Find(f, pattern)
	if err != nil {
		a.errorf("%v", err)
	}
	return show(a, r, func() {
		var rows [][]string
		for _, hit := range r.Hits {
			// A pipe gets bare paths, for the next command to use.
			rows = append(rows, []string{hit.Path, when(a.terminal, hit.Source)})
		}
		a.table("ll", rows)
	})
}

func (a *app) grepCommand() *cobra.Command {
	var ignoreCase, namesOnly bool
	cmd := a.command(usage{
		use: "grep REGEX [PATTERN...]", short: "Search inside the files that the install loads",
		examples: []string{`grep -i "corpse=armcom" "*.fbi"`}, min: 1, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		search, err := grep.Compile(args[0], ignoreCase)
		if err != nil {
			return usageError{Err: err}
		}
		if namesOnly {
			search.Most = 1
		}
		a.collect.tightly()
		return a.withInstall(ctx, nil, func(f *vfs.FS) error { return a.grep(ctx, f, search, args[1:], namesOnly) })
	})
	cmd.Flags().BoolVarP(&ignoreCase, "ignore-case", "i", false, "match in any letter case")
	cmd.Flags().BoolVarP(&namesOnly, "files-with-matches", "l", false, "print only the files' paths")
	return cmd
}

func (a *app) grep(ctx context.Context, f *vfs.FS, search *grep.Search, patterns []string, namesOnly bool) error {
	files, err := install.Select(f, patterns...)
	if err != nil {
		return err
	}
	r, found := grep.Searched{Matches: []grep.Match{}}, false
	r.Failures, err = search.Run(ctx, files, func(m grep.Match) error {
		switch found = true; {
		case a.json:
			r.Matches = append(r.Matches, m)
		case namesOnly:
			a.linef("%s", m.Path)
		case m.Binary:
			a.linef("%s: binary file matches", m.Path)
		default:
			_, err := fmt.Fprintf(a.out, "%s:%d:%s\n", names.Printable(m.Path), m.Line, names.PrintableText(m.Text))
			return err
		}
		return nil
	})
	if err != nil {
		return err
	}
	if a.fail(r.Failures); !found {
		a.errorf("no match in %s", words.Count(len(files), "file"))
	}
	return show(a, r, func() {})
}
