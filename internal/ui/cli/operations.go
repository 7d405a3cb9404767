package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/extract"
)

// runners holds what the command line adds to each operation.
var runners = map[op.Any]runner{}

type runner func(ctx context.Context, a *app, in any) error

func runnerOf(o op.Any) runner {
	if run := runners[o]; run != nil {
		return run
	}
	return func(ctx context.Context, a *app, in any) error { return a.runPlainly(ctx, o, in) }
}

// runPlainly serves the operations that have no printer. A result of no common type is shown as JSON.
func (a *app) runPlainly(ctx context.Context, o op.Any, in any) error {
	out, err := o.RunAny(ctx, a, in)
	if _, isEmpty := out.(struct{}); err != nil || isEmpty {
		return err
	}
	return show(a, out, func() {
		switch r := out.(type) {
		case *change.Result:
			a.printChange(r)
		case *op.Written:
			a.printConverted(r)
		case *packing.Edited:
			a.printEdited(r)
		case *archive.Written:
			a.printWritten("Packed", r)
		case *extract.Extracted:
			a.printExtracted(r)
		default:
			_ = writeJSON(a.out, r) // the error sticks, and Run reports it
		}
	})
}

// prints gives an operation its plain output. With --json the result is printed instead.
func prints[In, Out any](o *op.Op[In, Out], print func(a *app, in In, out Out)) {
	shows(o, func(_ context.Context, a *app, in In, out Out) error {
		return show(a, out, func() { print(a, in, out) })
	})
}

// shows is for a result that needs more than printing, with or without --json: it may decide the exit code.
func shows[In, Out any](o *op.Op[In, Out], handle func(ctx context.Context, a *app, in In, out Out) error) {
	runs(o, func(ctx context.Context, a *app, in In) error {
		out, err := o.Run(ctx, a, in)
		if err != nil {
			return err
		}
		return handle(ctx, a, in, out)
	})
}

// prepares adjusts the input of an operation. It comes after any [prints] or [shows].
func prepares[In, Out any](o *op.Op[In, Out], prepare func(a *app, in *In)) {
	run := runnerOf(o)
	runners[o] = func(ctx context.Context, a *app, in any) error {
		prepare(a, in.(*In))
		return run(ctx, a, in)
	}
}

// runs is for a command that does more than print a result, such as reading stdin or streaming.
func runs[In, Out any](o *op.Op[In, Out], run func(ctx context.Context, a *app, in In) error) {
	runners[o] = func(ctx context.Context, a *app, in any) error { return run(ctx, a, *in.(*In)) }
}

// perform runs an operation as its command does.
func perform[In, Out any](ctx context.Context, a *app, o *op.Op[In, Out], in In) error {
	return runnerOf(o)(ctx, a, &in)
}

// bare holds the parents that do what one of their commands does.
var bare = map[string]op.Any{"ctx": op.CtxList, "mods": op.ModsList}

// parents describes the commands that only hold others.
var parents = map[string]string{
	"hpi":  "The archive commands again, under kbot's spelling",
	"ctx":  "Give installs names, and choose the current one",
	"mods": "Turn add-ons on and off",
	"save": "Read saved games",
	"unit": "Clone, port, rename or remove a unit, or draw its picture",

	"gaf":     "Look at, take apart and make GAF and TAF sprites",
	"gui":     "Look at the game's screens",
	"wav":     "Convert sounds",
	"side":    "Add sides",
	"mission": "Make missions, and put campaigns in order",
	"pcx":     "Convert PCX pictures",
	"fnt":     "Look at fonts",
	"model":   "Look at, export and import 3DO models",
	"tnt":     "Look at maps, make them and change them",
	"sct":     "Look at the sections that maps are made of, and make them",
	"cob":     "Compile, decompile, run and lint unit scripts",
}

// addOperations adds the operations' commands. Building them all would slow each start,
// so if args begin with the name of one, only that and those below it are built.
func (a *app) addOperations(root *cobra.Command, args []string) {
	var paths []string
	modes := map[string][]op.Any{}
	for _, o := range op.All {
		path, _, _ := strings.Cut(o.About().Command, " --")
		if path != "" && modes[path] == nil {
			paths = append(paths, path)
		}
		modes[path] = append(modes[path], o)
		if path != "" && o.About().Group == op.Archives {
			paths, modes["hpi "+path] = append(paths, "hpi "+path), []op.Any{o}
		}
	}
	isOther := func(path string) bool { return len(args) == 0 || !strings.HasPrefix(path+" ", args[0]+" ") }
	if named := slices.DeleteFunc(slices.Clone(paths), isOther); len(named) > 0 {
		paths = named
	}
	// A command comes before those below it.
	slices.SortStableFunc(paths, func(x, y string) int { return strings.Count(x, " ") - strings.Count(y, " ") })
	for _, path := range paths {
		cmd, info := a.derive(path, modes[path]), modes[path][0].About()
		if first, _, isBelow := strings.Cut(path, " "); isBelow {
			a.parentCalled(root, first, info).AddCommand(cmd)
		} else {
			cmd.GroupID = string(info.Group)
			root.AddCommand(cmd)
		}
	}
}

func (a *app) parentCalled(root *cobra.Command, name string, child *op.Info) *cobra.Command {
	for _, cmd := range root.Commands() {
		if cmd.Name() == name {
			return cmd
		}
	}
	parent := group(name, parents[name], child.Examples[0])
	if o := bare[name]; o != nil {
		parent.RunE = a.derive(name, []op.Any{o}).RunE
	}
	parent.GroupID = string(child.Group)
	root.AddCommand(parent)
	return parent
}
