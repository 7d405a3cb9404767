// Package op declares every operation once: an input struct with its help in tags, a result and a function.
// The command line's flags, the MCP tools' schemas and the studio's forms all come from the struct; see [Field].
// The input and the result of an operation X are called XIn and XOut.
package op

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/check"
)

// Group is a section of the help, and a set of MCP tools.
type Group string

// The groups.
const (
	Archives    Group = "archives"
	Installs    Group = "installs"
	Definitions Group = "definitions"
	Changes     Group = "changes"
	Scripts     Group = "scripts"
	Art         Group = "art"
	Maps        Group = "maps"
	Play        Group = "play"
)

// Groups lists them in the order of the help.
var Groups = []Group{Archives, Installs, Definitions, Changes, Scripts, Art, Maps, Play}

// GroupsCalled returns the groups that a user has typed.
func GroupsCalled(typed []string) (groups []Group, _ error) {
	for _, name := range typed {
		group := Group(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(Groups, group) {
			return nil, Usagef("unknown group %q; use any of %s", name, Groups)
		}
		groups = append(groups, group)
	}
	return groups, nil
}

// Effect is the most that an operation can do to the disk. An assistant's host goes
// by it to decide whether to ask the user first, and whether a call may be retried.
type Effect int

// The effects.
const (
	// Reads changes nothing.
	Reads Effect = iota
	// Creates makes new files, and refuses to touch one that exists.
	Creates
	// Replaces may overwrite or remove files, but the same call again changes nothing more.
	Replaces
	// Writes may overwrite or remove files, and the same call again builds on the first.
	Writes
)

// Info describes an operation.
type Info struct {
	// Command is its words on the command line, and Tool its name over MCP. Either is empty where it makes no sense.
	// A command such as "undo --list" is a mode of another, which any of its flags picks.
	Command, Tool string
	Group         Group
	Effect        Effect
	// StartsGame is set if it runs the game's own program.
	StartsGame bool
	// Short is one sentence with no full stop, for every front end. Long and Examples are the command line's.
	Short, Long string
	Examples    []string
}

// Op is an operation with the input In and the result Out.
type Op[In, Out any] struct {
	Info
	run func(context.Context, *Env, In) (Out, error)
}

// Any is an [Op] of whichever types. Its inputs are pointers to an In.
type Any interface {
	About() *Info
	Fields() []Field
	NewInput() any
	RunAny(ctx context.Context, host Host, in any) (any, error)
}

// All lists the operations.
var All []Any

func define[In, Out any](info Info, run func(context.Context, *Env, In) (Out, error)) *Op[In, Out] {
	o := &Op[In, Out]{Info: info, run: run}
	All = append(All, o)
	return o
}

// About returns the description.
func (o *Op[In, Out]) About() *Info { return &o.Info }

// Fields lists the parts of the input.
func (o *Op[In, Out]) Fields() []Field { return fieldsOf(reflect.TypeFor[In](), nil) }

// New returns an input that has the defaults.
func (o *Op[In, Out]) New() *In {
	in := new(In)
	for _, f := range o.Fields() {
		if f.Default == "" {
			continue
		}
		if err := f.Set(in, f.Default); err != nil {
			panic(fmt.Sprintf("the default of %s: %v", f.Name(), err))
		}
	}
	return in
}

// NewInput is [Op.New].
func (o *Op[In, Out]) NewInput() any { return o.New() }

// Run checks the input, finds its paths, and runs the operation. No archive is left open.
func (o *Op[In, Out]) Run(ctx context.Context, host Host, in In) (out Out, err error) {
	e := &Env{Host: host}
	defer e.close()
	if named, ok := any(in).(interface{ game() Game }); ok {
		e.game = named.game().GameData
	}
	if balance, ok := any(in).(interface{ isCrusades() bool }); ok {
		e.crusades = balance.isCrusades()
	}
	// A mistyped rule is told before the work, not after it.
	if selecting, ok := any(in).(interface{ filter() (check.Filter, error) }); ok {
		if _, err := selecting.filter(); err != nil {
			return out, err
		}
	}
	for _, f := range o.Fields() {
		if err := f.settle(ctx, e, &in); err != nil {
			return out, err
		}
	}
	return o.run(ctx, e, in)
}

// RunAny is [Op.Run].
func (o *Op[In, Out]) RunAny(ctx context.Context, host Host, in any) (any, error) {
	return o.Run(ctx, host, *in.(*In))
}

// AimAt gives an input the project that its user is in, wherever it could name a mod and names none.
func AimAt(o Any, in any, project string) {
	if named, ok := in.(interface{ namesMod() bool }); ok && named.namesMod() {
		return
	}
	for _, f := range o.Fields() {
		if f.TakesProject && reflect.ValueOf(f.Pointer(in)).Elem().IsZero() {
			_ = f.Set(in, project) // such a field takes any text
		}
	}
}

// UsageError is a request that makes no sense, whatever is on disk.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }
func (e UsageError) Unwrap() error { return e.Err }

// Usagef returns a [UsageError].
func Usagef(format string, args ...any) error { return UsageError{Err: fmt.Errorf(format, args...)} }

// usage makes a [UsageError] of err, which may be nil.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return UsageError{Err: err}
}
