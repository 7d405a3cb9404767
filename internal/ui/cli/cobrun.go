package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/vfs"
)

func (a *app) cobRunCommand() *cobra.Command {
	var (
		o         script.RunOptions
		how       compilerFlags
		calls     []string
		modelName string
	)
	cmd := a.command(usage{
		use: "run FILE", short: "Run a script or a source, and print how its pieces stand",
		long: "The unit is whole and built. Create runs at tick 0, and then ticks 1 to N pass, 30\n" +
			"to the second. A call is queued before the tick that it names.",
		examples: []string{`cob run armcom --call "40:AimPrimary(8192,1000)" --ticks 73`, "cob run armsolar.bos --call Activate --model armsolar.3do --trace"},
		min:      1, max: 1,
	}, func(ctx context.Context, args []string) (err error) {
		if modelName != "" {
			if o.Model, err = a.readModel(ctx, modelName); err != nil {
				return err
			}
		}
		return a.oneScript(ctx, args[0], func(f *vfs.FS, l vfs.Layer) error {
			p, err := a.loadScript(how.compiler(f), l)
			if err != nil {
				return err
			}
			r, err := p.Run(ctx, o)
			if err != nil {
				return err
			}
			return a.showRun(r)
		})
	})
	cmd.Flags().StringArrayVar(&calls, "call", nil, "start a function, as `TICK:NAME(ARGUMENTS)`; it may be repeated")
	cmd.Flags().IntVar(&o.Ticks, "ticks", script.UsualTicks, "how many ticks pass")
	cmd.Flags().Uint64Var(&o.Seed, "seed", 0, "decides what rand gives")
	cmd.Flags().BoolVar(&o.Trace, "trace", false, "print what each thread did")
	cmd.Flags().StringVar(&modelName, "model", "", "the unit's 3DO `file`, which says which pieces start visible (default: all)")
	how.flags(cmd)
	beforeRun(cmd, func() (err error) {
		if o.Calls, err = script.ParseCalls(calls); err != nil {
			return err
		}
		return o.Check()
	})
	return cmd
}

func (a *app) readModel(ctx context.Context, typed string) (*model.Model, error) {
	f, l, err := a.openAsset(ctx, typed, []string{".3do"})
	if f != nil {
		defer f.Close()
	}
	if err != nil {
		return nil, err
	}
	return render.Decode(l, model.Decode)
}

func (a *app) showRun(r *script.Ran) error {
	err := show(a, r, func() {
		if len(r.Trace) > 0 {
			rows := [][]string{{"TICK", "THREAD", "FUNCTION", "LINE", "ACTION"}}
			for _, s := range r.Trace {
				rows = append(rows, []string{strconv.Itoa(s.Tick), strconv.Itoa(s.Thread), s.Function, strconv.Itoa(s.Line), s.Action})
			}
			a.table("rrlrl", rows)
			a.linef("")
		}
		a.printPoses(r)
		for _, call := range r.Calls {
			if call.State == script.Returned {
				a.linef("%s of tick %d returned %d", call.Function, call.Tick, call.Value)
			} else if call.State != script.Skipped {
				a.linef("%s of tick %d has not returned: %s", call.Function, call.Tick, call.State)
			}
		}
	})
	for _, note := range r.Notes {
		a.notef("note: %s", note)
	}
	if r.Fault != "" {
		a.errorf("%s", r.Fault)
	}
	return err
}

func (a *app) printPoses(r *script.Ran) {
	a.linef("After tick %d, as [distances] and <degrees>:", r.Ticks)
	rows := [][]string{{"PIECE", "X", "Y", "Z", "TURN X", "TURN Y", "TURN Z", ""}}
	for _, p := range r.Pieces {
		row := []string{p.Name}
		for _, position := range p.Position {
			row = append(row, fmt.Sprintf("%.2f", float64(position)/std.PerDistance))
		}
		for _, angle := range p.Angle {
			row = append(row, fmt.Sprintf("%.1f", float64(int16(angle))*360/std.FullTurn))
		}
		rows = append(rows, append(row, when(!p.Visible, "hidden")))
	}
	a.table("lrrrrrrl", rows)
}
