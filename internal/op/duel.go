package op

import (
	"context"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/duel"
	"github.com/hapi/hapi/internal/play/sim"
)

// Fighting says how armies meet.
type Fighting struct {
	Runs       int      `json:"runs,omitempty" flag:"runs" default:"20" help:"how many times to fight"`
	Seed       uint64   `json:"seed,omitempty" flag:"seed" default:"1" help:"the same seed gives the same result"`
	Seconds    int      `json:"seconds,omitempty" flag:"time" default:"600" help:"the game's <seconds> after which a run is a draw"`
	Map        string   `json:"map,omitempty" flag:"map" help:"start at the first two positions of this <map> (default: open ground, or water for ships)"`
	EqualMetal bool     `json:"equal_metal,omitempty" flag:"equal-metal" help:"size the armies to the same cost: that of the first with a count"`
	Metal      int64    `json:"metal,omitempty" flag:"metal" help:"size both armies to this cost"`
	With       []string `json:"with,omitempty" flag:"with" path:"read" project:"true" help:"fight again with this <mod>, an archive or folder, and compare"`
	Game
}

// Options returns the options that f stands for.
func (f Fighting) Options() duel.Options {
	return duel.Options{Runs: f.Runs, Seed: f.Seed, Seconds: f.Seconds, Map: f.Map, EqualMetal: f.EqualMetal, Metal: f.Metal}
}

// fight calls run with the install as it is, and with the mods laid over it whatever their names.
func (f Fighting) fight(ctx context.Context, e *Env, run func(duel.Installs, duel.Options) error) error {
	o := f.Options()
	if o.Runs == 0 || o.Seconds == 0 {
		return Usagef("the runs and the time must be 1 or more")
	}
	if err := o.Check(); err != nil {
		return usage(err)
	}
	plain, err := Reading{Game: f.Game}.open(ctx, e)
	if err != nil {
		return err
	}
	var in duel.Installs
	in.Plain, err = libraryOf(plain)
	if err != nil {
		return err
	}
	if len(f.With) > 0 {
		mods := install.Mods(f.With, true)
		for i := range mods {
			mods[i].OnTop = true
		}
		changed, err := plain.With(ctx, mods)
		if err != nil {
			return err
		}
		if fault := changed.SourceFault(); fault != "" {
			e.warn(fault)
		}
		in.Changed, err = libraryOf(changed)
		if err != nil {
			return err
		}
	}
	var stop func()
	o.Progress, stop = e.Progress("Fighting")
	err = run(in, o)
	stop()
	if err == nil {
		e.notef("%s", duel.Caveat)
	}
	return err
}

func libraryOf(l *loadout.Loadout) (*sim.Library, error) {
	c, err := l.Catalog()
	if err != nil {
		return nil, err
	}
	return sim.NewLibrary(c), nil
}

const scriptFault = "a script does what would crash the game"

type DuelIn struct {
	First  string `json:"first" arg:"ARMY" help:"an army: a count and a unit, as in 10xARMPW, or several joined by +"`
	Second string `json:"second" arg:"ARMY" help:"the other army"`
	Fighting
}

var Duel = define(Info{
	Command: "duel", Tool: "duel", Group: Play,
	Short: "Fight two armies many times in a model of the game, and report who wins",
	Long: "An army is a count and a unit, or several joined by +. The two advance until one is\n" +
		"dead or time runs out, and swap ends between runs. Ranges in brackets hold at 95%\n" +
		"confidence. The exit code is 1 if " + scriptFault + ".\n\n" + duel.Caveat,
	Examples: []string{
		"duel 10xARMPW 10xCORAK --runs 100 --seed 1", `duel 4xARMSTUMP+2xARMSAM CORRAID --equal-metal --map "Coast To Coast"`,
		"duel 10xARMPW 10xCORAK --with rebalance.ufo",
	},
}, func(ctx context.Context, e *Env, in DuelIn) (r *duel.Result, err error) {
	err = in.fight(ctx, e, func(installs duel.Installs, o duel.Options) (err error) {
		r, err = duel.Run(ctx, installs, in.First, in.Second, o)
		return err
	})
	if err == nil && (r.Faulted || r.With != nil && r.With.Faulted) {
		e.failf(scriptFault)
	}
	return r, err
})

type MatrixIn struct {
	Armies  []string `json:"armies" arg:"ARMY" help:"armies as in 10xARMPW; a unit's name can be a pattern with * and ?"`
	Output  `json:"csv,omitempty" help:"write the matrix as a CSV <file>"`
	HeatMap string `json:"heat_map,omitempty" flag:"heat-map" path:"write" help:"write the matrix as a PNG <file>"`
	Fighting
}

var Matrix = define(Info{
	Command: "duel --matrix", Tool: "duel_matrix", Group: Play, Effect: Replaces,
	Short:    "Fight each of some armies against each other; a name can be a pattern",
	Examples: []string{"duel --matrix ARMPW ARMROCK CORAK CORSTORM --equal-metal -t kbots.csv --heat-map kbots.png"},
}, func(ctx context.Context, e *Env, in MatrixIn) (m *duel.Matrix, err error) {
	err = in.fight(ctx, e, func(installs duel.Installs, o duel.Options) (err error) {
		m, err = duel.SaveMatrix(ctx, installs, in.Armies, o, duel.Files{CSV: in.Output.Output, HeatMap: in.HeatMap, Overwrite: in.Overwrite})
		return err
	})
	if err == nil && m.Faulted {
		e.failf(scriptFault)
	}
	return m, err
})
