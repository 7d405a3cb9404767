package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/duel"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/vfs"
)

type duelFlags struct {
	options duel.Options
	with    []string
	matrix  bool
	csv     output
	heatMap string
}

func (a *app) duelCommand() *cobra.Command {
	var f duelFlags
	cmd := a.command(usage{
		use: "duel ARMY ARMY...", short: "Fight armies against each other in a model of the game, and report who wins",
		long: "An army is a count and a unit, or several joined by +. The two advance until one is\n" +
			"dead or time runs out, and swap ends between runs. Ranges in brackets hold at 95%\n" +
			"confidence. The exit code is 1 if a script does what would crash the game.\n\n" + duel.Caveat,
		examples: []string{
			"duel 10xARMPW 10xCORAK --runs 100 --seed 1", `duel 4xARMSTUMP+2xARMSAM CORRAID --equal-metal --map "Coast To Coast"`,
			"duel 10xARMPW 10xCORAK --with rebalance.ufo", "duel --matrix ARMPW ARMROCK CORAK CORSTORM --equal-metal -t kbots.csv --heat-map kbots.png",
		}, min: 1, max: unlimited,
	}, func(ctx context.Context, args []string) error { return a.duel(ctx, f, args) })
	flags, o := cmd.Flags(), &f.options
	flags.IntVar(&o.Runs, "runs", duel.DefaultRuns, "how many times to fight")
	flags.Uint64Var(&o.Seed, "seed", 1, "the same seed gives the same result")
	flags.IntVar(&o.Seconds, "time", duel.DefaultSeconds, "the game's `seconds` after which a run is a draw")
	flags.StringVar(&o.Map, "map", "", "start at this `map`'s first two positions (default: open ground, or water for ships)")
	flags.BoolVar(&o.EqualMetal, "equal-metal", false, "size the armies to the same cost: that of the first with a count")
	flags.Int64Var(&o.Metal, "metal", 0, "size both armies to this cost")
	flags.StringArrayVar(&f.with, "with", nil, "fight again with this `mod`, an archive or folder, and compare")
	flags.BoolVar(&f.matrix, "matrix", false, "play each army against each other; a name can be a pattern")
	flags.StringVar(&f.heatMap, "heat-map", "", "write the matrix as a PNG `file`")
	f.csv.flags(cmd, "write the matrix as a CSV `file`")
	beforeRun(cmd, func() error {
		switch {
		case !f.matrix && flags.NArg() != 2:
			return usagef("name two armies, or pass --matrix")
		case !f.matrix && (f.csv.target != "" || f.heatMap != ""):
			return usagef("--target and --heat-map go with --matrix")
		case o.Runs == 0 || o.Seconds == 0:
			return usagef("--runs and --time must be 1 or more")
		}
		return o.Check()
	})
	return cmd
}

func (a *app) duel(ctx context.Context, f duelFlags, armies []string) error {
	spec, err := a.resolve()
	if err != nil {
		return err
	}
	plain, err := a.mount(ctx, spec, vfs.Options{})
	if err != nil {
		return err
	}
	defer plain.Close()
	c, err := catalog.Load(ctx, plain)
	if err != nil {
		return err
	}
	in := duel.Installs{Plain: sim.NewLibrary(c)}
	if len(f.with) > 0 {
		changed, err := duel.MountWith(ctx, spec, plain, expand(f.with))
		if err != nil {
			return err
		}
		defer changed.Catalog.FS.Close()
		in.Changed = changed
	}
	if f.matrix {
		return a.duelMatrix(ctx, in, f, armies)
	}
	var stop func()
	f.options.Progress, stop = a.progress("Fighting")
	r, err := duel.Run(ctx, in, armies[0], armies[1], f.options)
	stop()
	if err != nil {
		return err
	}
	a.failed = r.Faulted || r.With != nil && r.With.Faulted
	return show(a, r, func() {
		a.linef("%s on %s, seed %d. Ranges hold at 95%% confidence.", words.Count(r.Runs, "run"), r.Ground, r.Seed)
		a.printTally(&r.Tally)
		if r.With != nil {
			a.linef("")
			a.linef("With %s:", strings.Join(f.with, ", "))
			a.printTally(&r.With.Tally)
			a.linef("%s", r.With.Verdict())
		}
		a.notef("%s", duel.Caveat)
	})
}

func (a *app) printTally(t *duel.Tally) {
	rows := [][]string{{"army", "metal", "wins", "win rate", "survivors", "metal lost"}}
	for side, army := range t.Armies {
		rows = append(rows, []string{army.Name, number(army.Metal), number(t.Wins[side]), army.WinRate.Percent(), army.Survivors.String(), army.MetalLost.String()})
	}
	a.table("lrrlll", rows)
	a.linef("%s", t.Summary())
	for _, note := range t.Notes {
		a.linef("note: %s", note)
	}
}

func (a *app) duelMatrix(ctx context.Context, in duel.Installs, f duelFlags, armies []string) error {
	files := duel.Files{CSV: f.csv.target, HeatMap: f.heatMap, Overwrite: f.csv.force}
	var stop func()
	f.options.Progress, stop = a.progress("Fighting")
	m, err := duel.SaveMatrix(ctx, in, armies, f.options, files)
	stop()
	if err != nil {
		return err
	}
	a.failed = m.Faulted
	return show(a, m, func() {
		rows := [][]string{append([]string{""}, m.Armies...)}
		for row, name := range m.Armies {
			line := []string{name}
			for column := range m.Armies {
				line = append(line, m.Cell(row, column))
			}
			rows = append(rows, line)
		}
		a.table("l"+strings.Repeat("r", len(m.Armies)), rows)
		a.linef("%s", m.Legend())
		for _, note := range m.Notes {
			a.linef("note: %s", note)
		}
		a.notef("%s", duel.Caveat)
	})
}
