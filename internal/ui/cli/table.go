package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
)

var kindNames = []string{"units", "weapons", "features", "maps"}

const conditionsHelp = `A condition is a key or a figure, one of = != ~ (holds) !~ < <= > >=, and a value.
All conditions must hold. A value may use * and ?, and | between choices.`

// whereFlag adds --where, which may be repeated.
func whereFlag(cmd *cobra.Command, conditions *[]string) {
	cmd.Flags().StringArrayVar(conditions, "where", nil, "keep the rows for which these `conditions` hold, as in Side=CORE,Category~TANK")
}

func (a *app) tableCommand() *cobra.Command {
	var (
		q     stats.Query
		where []string
		asCSV bool
	)
	cmd := a.command(usage{
		use: "table units|weapons|features|maps [NAME...]", short: "List definitions with their values and figures, or import a spreadsheet",
		long: conditionsHelp + `

Figures of units: dps, range, speed, turn_speed, build_seconds, built_by, health_per_metal,
dps_per_metal, energy_per_metal. Of weapons: dps, reload_seconds. Of all: source, path, dropped.`,
		examples: []string{
			`table units --where "Side=CORE,Category~TANK" --sort -dps`, `table weapons "arm*" --keys range,damage,dps`,
			"table units --keys all --csv > units.csv",
		}, min: 1, max: unlimited,
	}, func(ctx context.Context, args []string) (err error) {
		if q.Kind, err = catalog.ParseKind(args[0]); err != nil {
			return usageError{Err: err}
		}
		if asCSV && a.json {
			return usagef("choose one of --csv and --json")
		}
		q.Selection = stats.Selection{Names: args[1:], Where: strings.Join(where, ",")}
		return a.withCatalog(ctx, func(c *catalog.Catalog) error {
			t, err := stats.NewTable(c, q)
			if err != nil {
				return err
			}
			defer a.warn(t.Warnings...)
			switch {
			case asCSV:
				return t.WriteCSV(a.out)
			case a.json:
				return writeJSON(a.out, t.Data())
			}
			a.printTable(t)
			return nil
		})
	})
	whereFlag(cmd, &where)
	cmd.Flags().StringSliceVar(&q.Keys, "keys", nil, "the `columns` after the name: keys, figures, or all")
	cmd.Flags().StringSliceVar(&q.Sort, "sort", nil, "the `columns` to sort by; with - in front, the largest comes first")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV, for a spreadsheet")
	cmd.ValidArgs = kindNames
	cmd.AddCommand(a.importCommand())
	return cmd
}

func (a *app) printTable(t *stats.Table) {
	var align strings.Builder
	for _, c := range t.Columns {
		if c.Numeric {
			align.WriteByte('r')
		} else {
			align.WriteByte('l')
		}
	}
	a.table(align.String(), t.Texts())
	a.notef("%s", words.Count(len(t.Rows), string(t.Kind)))
}

func (a *app) importCommand() *cobra.Command {
	var (
		c        changeFlags
		o        stats.ImportOptions
		kindName string
	)
	cmd := a.command(usage{
		use: "import FILE --target MOD", short: "Apply the edited cells of a CSV file",
		long: "FILE needs a column called name, and - is stdin. An export's column #exported tells which cells\n" +
			"were edited; without it, those that differ are applied. If any cell is bad, nothing is written.",
		examples: []string{"table import units.csv --target mymod --dry-run"}, min: 1, max: 1,
	}, func(ctx context.Context, args []string) (err error) {
		if kindName != "" {
			if o.Kind, err = catalog.ParseKind(kindName); err != nil {
				return usageError{Err: err}
			}
		}
		sheet, err := a.readSheet(args[0])
		if err != nil {
			return err
		}
		return a.change(ctx, &c, "import "+filepath.Base(args[0]), stats.Import(sheet, o))
	})
	c.flags(cmd)
	cmd.Flags().StringVar(&kindName, "kind", "", "the `kind` that the file holds: units, weapons, features or maps (default: tell by its names and columns)")
	cmd.Flags().BoolVar(&o.SheetWins, "sheet-wins", false, "apply the cells that conflict with later changes to the mod")
	return cmd
}

func (a *app) readSheet(name string) (*stats.Sheet, error) {
	from := a.stdin
	if name != "-" {
		f, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		from = f
	}
	sheet, err := stats.ReadSheet(from)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return sheet, nil
}

func (a *app) setCommand() *cobra.Command {
	var (
		c     changeFlags
		where []string
	)
	cmd := a.command(usage{
		use: "set units|weapons|features|maps [NAME...] KEY=VALUE... --target MOD", short: "Set or scale values in many definitions at once",
		long: "Besides =, numbers take += -= *= and /=, and integers round to the nearest. An empty value\nremoves the key.\n\n" + conditionsHelp,
		examples: []string{
			`set units "MaxDamage*=1.1" --where "Side=CORE,Category~TANK" -t mymod`, "set units armpw BuildCostMetal=45 -t mymod.ufo",
			`set weapons emg "DAMAGE/all*=2" -t mymod --dry-run`,
		}, min: 2, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		kind, err := catalog.ParseKind(args[0])
		if err != nil {
			return usageError{Err: err}
		}
		selection := stats.Selection{Where: strings.Join(where, ",")}
		var texts []string
		for _, arg := range args[1:] {
			if strings.Contains(arg, "=") {
				texts = append(texts, arg)
			} else {
				selection.Names = append(selection.Names, arg)
			}
		}
		assignments, err := stats.ParseAssignments(texts)
		if err != nil {
			return usageError{Err: err}
		}
		return a.change(ctx, &c, stats.SetTitle(kind, selection, texts), stats.Set(kind, selection, assignments))
	})
	c.flags(cmd)
	whereFlag(cmd, &where)
	cmd.ValidArgs = kindNames
	return cmd
}
