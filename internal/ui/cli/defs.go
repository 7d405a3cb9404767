package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

func (a *app) withCatalog(ctx context.Context, use func(*catalog.Catalog) error) error {
	return a.withInstall(ctx, nil, func(f *vfs.FS) error {
		c, err := catalog.Load(ctx, f)
		if err != nil {
			return err
		}
		return use(c)
	})
}

func (a *app) defsCommand() *cobra.Command {
	cmd := a.command(usage{
		use: "defs units|weapons|features|maps [NAME|PATTERN]", short: "Show which definition of each name wins",
		long:     "With a name or a title, show its fields and every definition that it hides.\nA pattern, with * and ?, narrows the list.",
		examples: []string{"defs units", `defs weapons "arm*"`, "defs features CarScar05"}, min: 1, max: 2,
	}, func(ctx context.Context, args []string) error {
		kind, err := catalog.ParseKind(args[0])
		if err != nil {
			return usageError{err}
		}
		name := strings.Join(args[1:], "")
		return a.withCatalog(ctx, func(c *catalog.Catalog) error {
			a.warn(c.Unreadable(kind)...)
			r, err := c.Report(kind, name)
			if err != nil {
				return err
			}
			return show(a, r, func() {
				if !r.InFull {
					a.printWinners(kind, r.Definitions)
					return
				}
				for _, d := range r.Definitions {
					a.printDefinition(d)
				}
			})
		})
	})
	cmd.ValidArgs = kindNames
	return cmd
}

func (a *app) printWinners(kind catalog.Kind, defs []catalog.Definition) {
	rows := [][]string{{"NAME", "ID", "TITLE", "SOURCE", "PATH", ""}}
	anyID := false
	for _, d := range defs {
		id := ""
		if d.ID != nil {
			id, anyID = strconv.Itoa(*d.ID), true
		}
		rows = append(rows, []string{d.Name, id, d.Title, d.Source, d.Path, when(len(d.Engine) > 0, "engine: "+strings.Join(d.Engine, "; "))})
	}
	if anyID {
		a.table("lrllll", rows)
	} else {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 1, 2)
		}
		a.table("lllll", rows)
	}
	a.linef("%s", words.Count(len(defs), string(kind)))
}

func (a *app) printDefinition(d catalog.Definition) {
	a.linef("%s: %s:%d in %s", d.Name, d.Path, d.Line, d.Source)
	for _, note := range d.Engine {
		a.linef("engine: %s", note)
	}
	for _, h := range d.Hides {
		a.linef("hides: %s:%d in %s", h.Path, h.Line, h.Source)
	}
	var rows [][]string
	for _, f := range d.Fields {
		rows = append(rows, []string{"  " + f.Key, f.Value})
	}
	a.table("ll", rows)
}
