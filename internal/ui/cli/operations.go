package cli

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/op"
)

// runners holds what the command line adds to each operation.
var runners = map[op.Any]func(ctx context.Context, a *app, in any) error{}

// prints gives an operation its plain output. With --json the result is printed instead.
func prints[In, Out any](o *op.Op[In, Out], print func(a *app, in In, out Out)) {
	runs(o, func(ctx context.Context, a *app, in In) error {
		out, err := o.Run(ctx, a, in)
		if err != nil {
			return err
		}
		return show(a, out, func() { print(a, in, out) })
	})
}

// runs is for a command that does more than print a result, such as reading stdin or streaming.
func runs[In, Out any](o *op.Op[In, Out], run func(ctx context.Context, a *app, in In) error) {
	runners[o] = func(ctx context.Context, a *app, in any) error { return run(ctx, a, *in.(*In)) }
}

// flagValue sets a field of an input.
type flagValue struct {
	field op.Field
	in    any
}

func (v flagValue) Set(text string) error { return v.field.Set(v.in, text) }

// String is what the help gives as the default.
func (v flagValue) String() string { return v.field.Default }

func (v flagValue) Type() string {
	if v.field.IsSwitch() {
		return "bool"
	}
	if v.field.IsList() || v.field.Type.Kind() == reflect.String {
		return "text"
	}
	return "number"
}

// operationCommand derives a command from an operation's input.
func (a *app) operationCommand(o op.Any) *cobra.Command {
	info, fields, in := o.About(), o.Fields(), o.NewInput()
	arguments := slices.DeleteFunc(slices.Clone(fields), func(f op.Field) bool { return f.Arg == "" })
	u := usage{short: info.Short, long: info.Long, examples: info.Examples, max: len(arguments)}
	u.use = info.Command[strings.LastIndex(info.Command, " ")+1:]
	for _, f := range arguments {
		name, optional := strings.CutSuffix(f.Arg, "]")
		if !optional {
			u.min++
		}
		if f.IsList() {
			name, u.max = name+"...", unlimited
		}
		u.use += " " + name + when(optional, "]")
	}
	var cmd *cobra.Command
	cmd = a.command(u, func(ctx context.Context, args []string) error {
		for _, f := range fields {
			if f.FlagRequired && !cmd.Flag(f.Flag).Changed {
				return op.Usagef("--%s is required: %s", f.Flag, f.HelpWith(""))
			}
		}
		if err := setArguments(in, arguments, args, u.min); err != nil {
			return err
		}
		return runners[o](ctx, a, in)
	})
	for _, f := range fields {
		if f.Flag == "" {
			continue
		}
		flag := cmd.Flags().VarPF(flagValue{field: f, in: in}, f.Flag, f.Letter, f.HelpWith("`"))
		if f.IsSwitch() {
			flag.NoOptDefVal = "true"
		}
		if f.FlagRequired {
			cmd.Use += " --" + f.Flag + " " + strings.ToUpper(valueNameOf(flag))
		}
	}
	if len(arguments) > 0 && strings.Count(arguments[0].Arg, "|") > 1 {
		cmd.ValidArgs = strings.Split(strings.Trim(arguments[0].Arg, "[]"), "|")
	}
	return cmd
}

func valueNameOf(flag *pflag.Flag) string {
	name, _ := pflag.UnquoteUsage(flag)
	return name
}

// setArguments gives one argument to each field that needs one, and the spare ones to the others from the left.
func setArguments(in any, fields []op.Field, args []string, needed int) error {
	spare := len(args) - needed
	for _, f := range fields {
		count := spare
		if !f.IsList() {
			count = min(spare, 1)
		}
		if !strings.HasSuffix(f.Arg, "]") {
			count = 1
			if f.IsList() {
				count += spare
			}
			spare++
		}
		for _, arg := range args[:count] {
			if err := f.Set(in, arg); err != nil {
				return op.Usagef("%s is %q: %w", strings.Trim(f.Arg, "[]"), arg, err)
			}
		}
		args, spare = args[count:], spare-count
	}
	return nil
}

// parents describes the commands that only hold others.
var parents = map[string]string{
	"unit": "Clone, port, rename or remove a unit, or draw its picture",
}

// addOperations adds the operations' commands. Building them all would slow each start,
// so if args run one of them, only those that share a word with args are built.
func (a *app) addOperations(root *cobra.Command, args []string) {
	isNamed := func(o op.Any) bool {
		first, _, _ := strings.Cut(o.About().Command, " ")
		return slices.Contains(args, first)
	}
	needsAll := len(args) == 0 || !slices.ContainsFunc(op.All, func(o op.Any) bool { return strings.HasPrefix(o.About().Command+" ", args[0]+" ") })
	wanted := slices.DeleteFunc(slices.Clone(op.All), func(o op.Any) bool { return o.About().Command == "" || !needsAll && !isNamed(o) })
	// A command comes before those below it.
	slices.SortStableFunc(wanted, func(x, y op.Any) int {
		return strings.Count(x.About().Command, " ") - strings.Count(y.About().Command, " ")
	})
	for _, o := range wanted {
		cmd, parent := a.operationCommand(o), root
		top := cmd
		if first, _, isBelow := strings.Cut(o.About().Command, " "); isBelow {
			parent = parentCalled(root, first, o.About())
			top = parent
		}
		if top.GroupID == "" {
			top.GroupID = string(o.About().Group)
		}
		parent.AddCommand(cmd)
	}
}

func parentCalled(root *cobra.Command, name string, child *op.Info) *cobra.Command {
	for _, cmd := range root.Commands() {
		if cmd.Name() == name {
			return cmd
		}
	}
	parent := group(name, parents[name], child.Examples[0])
	root.AddCommand(parent)
	return parent
}

// findUnknownCommand says that a mistyped command is one, before its flags are taken for those of the command above.
func findUnknownCommand(root *cobra.Command, args []string) (above *cobra.Command, _ error) {
	cmd, rest, err := root.Find(args)
	if err != nil || !cmd.HasSubCommands() || len(rest) == 0 || strings.HasPrefix(rest[0], "-") || cmd == root {
		return nil, nil //nolint:nilerr // Cobra says it for the top level.
	}
	var known []string
	for _, sub := range cmd.Commands() {
		known = append(known, sub.Name())
	}
	// Such as `hapi mount DIR`: an argument is then only in doubt if the flags after it are not the command's.
	if takesArguments := cmd.Args(cmd, rest[:1]) == nil; takesArguments && !hasUnknownFlag(cmd, rest) {
		return nil, nil
	}
	return cmd, fmt.Errorf("unknown command %q for %q%s", rest[0], cmd.CommandPath(), words.DidYouMean(rest[0], known))
}

func hasUnknownFlag(cmd *cobra.Command, args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		name, isLong := strings.CutPrefix(arg, "--")
		name, _, _ = strings.Cut(name, "=")
		if isLong {
			return name != "" && name != "help" && cmd.Flag(name) == nil
		}
		return len(arg) == 2 && arg[0] == '-' && arg != "-h" && cmd.Flags().ShorthandLookup(arg[1:]) == nil && cmd.InheritedFlags().ShorthandLookup(arg[1:]) == nil
	})
}
