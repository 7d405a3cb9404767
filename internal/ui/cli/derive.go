package cli

// How a command comes from the inputs of its operations.

import (
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hapi/hapi/internal/op"
)

// mode is one of a command's operations. Most commands have only one.
type mode struct {
	op.Any
	// pickedBy holds the flags of which any picks it, and is empty for the plain mode.
	pickedBy          []string
	fields, arguments []op.Field
	in                any
	least, most       int
}

func newMode(o op.Any) *mode {
	m := &mode{Any: o, pickedBy: strings.Split(o.About().Command, " --")[1:], fields: o.Fields(), in: o.NewInput()}
	for _, f := range m.fields {
		if f.Arg == "" {
			continue
		}
		m.arguments, m.most = append(m.arguments, f), m.most+1
		if !isOptional(f) {
			m.least++
		}
	}
	if slices.ContainsFunc(m.arguments, op.Field.IsList) {
		m.most = unlimited
	}
	return m
}

func isOptional(argument op.Field) bool { return strings.HasPrefix(argument.Arg, "[") }

// syntax words the arguments and the flags that are required.
func (m *mode) syntax(flags *pflag.FlagSet) (text string) {
	for _, f := range m.arguments {
		text += " " + strings.TrimSuffix(f.Arg, "]") + when(f.IsList(), "...") + when(isOptional(f), "]")
	}
	for _, f := range m.fields {
		if f.FlagRequired {
			value, _ := pflag.UnquoteUsage(flags.Lookup(f.Flag))
			text += " --" + f.Flag + " " + strings.ToUpper(value)
		}
	}
	return text
}

// derive makes the command of some operations.
func (a *app) derive(path string, operations []op.Any) *cobra.Command {
	var modes []*mode
	for _, o := range operations {
		modes = append(modes, newMode(o))
	}
	slices.SortStableFunc(modes, func(x, y *mode) int { return len(x.pickedBy) - len(y.pickedBy) })
	plain := modes[0]
	u := usage{use: path[strings.LastIndex(path, " ")+1:], short: plain.About().Short, long: plain.About().Long}
	for _, m := range modes {
		u.examples, u.max = append(u.examples, m.About().Examples...), max(u.max, m.most)
	}
	var cmd *cobra.Command
	cmd = a.command(u, func(ctx context.Context, args []string) error {
		picked := plain
		for _, m := range modes {
			if slices.ContainsFunc(m.pickedBy, func(name string) bool { return isGiven(cmd, name) }) {
				picked = m
			}
		}
		if err := picked.read(cmd, args, a.project()); err != nil {
			return err
		}
		if _, isChecked := picked.in.(interface{ Change() *op.Changing }); isChecked {
			a.collect.rarely()
		}
		return runnerOf(picked.Any)(ctx, a, picked.in)
	})
	for _, m := range modes {
		m.addFlags(cmd.Flags())
	}
	cmd.Use += plain.syntax(cmd.Flags())
	return cmd
}

// flagValue keeps what was typed until the mode is known.
type flagValue struct {
	field op.Field
	typed []string
}

func (v *flagValue) Set(text string) error {
	v.typed = append(v.typed, text)
	return nil
}

// isOff reports whether it is a switch that was last typed as false.
func (v *flagValue) isOff() bool {
	if !v.field.IsSwitch() || len(v.typed) == 0 {
		return false
	}
	isOn, err := strconv.ParseBool(v.typed[len(v.typed)-1])
	return err == nil && !isOn
}

func isGiven(cmd *cobra.Command, name string) bool {
	if !cmd.Flags().Changed(name) {
		return false
	}
	value, isOwn := cmd.Flags().Lookup(name).Value.(*flagValue)
	return !isOwn || !value.isOff()
}

// String is what the help gives as the default.
func (v *flagValue) String() string { return v.field.Default }

func (v *flagValue) Type() string {
	switch {
	case v.field.IsSwitch():
		return "bool"
	case v.field.IsList() || v.field.Type.Kind() == reflect.String:
		return "text"
	}
	return "number"
}

func (m *mode) addFlags(flags *pflag.FlagSet) {
	fields := slices.Clone(m.fields)
	for _, name := range m.pickedBy {
		short := m.About().Short
		fields = append(fields, op.Field{Flag: name, Help: strings.ToLower(short[:1]) + short[1:], Type: reflect.TypeFor[bool]()})
	}
	for _, f := range fields {
		if f.Flag == "" || flags.Lookup(f.Flag) != nil {
			continue
		}
		flag := flags.VarPF(&flagValue{field: f}, f.Flag, f.Letter, f.HelpWith("`"))
		if f.IsSwitch() {
			flag.NoOptDefVal = "true"
		}
	}
}

// read fills in the input. project is the one that the command is run in, if any.
func (m *mode) read(cmd *cobra.Command, args []string, project string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if value, isOwn := flag.Value.(*flagValue); isOwn && err == nil {
			err = m.setFlag(flag.Name, value)
		}
	})
	if err != nil {
		return err
	}
	if isGiven(cmd, "stream") && (len(args) == 0 || args[0] != op.Stdin) {
		args = append([]string{op.Stdin}, args...)
	}
	if len(args) < m.least || len(args) > m.most {
		return op.Usagef("wrong number of arguments; usage: hapi %s%s", m.About().Command, m.syntax(cmd.Flags()))
	}
	// Each field that needs an argument gets one, and the spare ones go to the others from the left.
	spare := len(args) - m.least
	for _, f := range m.arguments {
		count := 0
		if f.IsList() {
			count = spare
		} else if isOptional(f) {
			count = min(spare, 1)
		}
		spare -= count
		if !isOptional(f) {
			count++
		}
		for _, arg := range args[:count] {
			if err := f.Set(m.in, arg); err != nil {
				return op.Usagef("%s is %q: %w", strings.Trim(f.Arg, "[]"), arg, err)
			}
		}
		args = args[count:]
	}
	if project != "" {
		op.AimAt(m.Any, m.in, project)
	}
	for _, f := range m.fields {
		if f.FlagRequired && m.isEmpty(f) {
			return op.Usagef("--%s is required: %s", f.Flag, f.HelpWith(""))
		}
	}
	return nil
}

func (m *mode) isEmpty(f op.Field) bool { return reflect.ValueOf(f.Pointer(m.in)).Elem().IsZero() }

func (m *mode) setFlag(name string, value *flagValue) error {
	i := slices.IndexFunc(m.fields, func(f op.Field) bool { return f.Flag == name })
	switch {
	case i < 0 && (slices.Contains(m.pickedBy, name) || value.isOff()):
		return nil
	case i < 0:
		return op.Usagef("--%s does not go with `hapi %s`", name, m.About().Command)
	}
	for _, text := range value.typed {
		if err := m.fields[i].Set(m.in, text); err != nil {
			return op.Usagef("--%s is %q: %w", name, text, err)
		}
	}
	return nil
}
