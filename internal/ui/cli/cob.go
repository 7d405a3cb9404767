package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/decompile"
)

func init() {
	shows(op.CobCompile, showCompile)
	prepares(op.CobCompile, func(_ *app, in *op.CobCompileIn) { in.Beside = true })
	shows(op.CobDecompile, showDecompile)
	prepares(op.CobDecompile, func(_ *app, in *op.CobDecompileIn) { in.Limit = 0 })
	runs(op.CobDisassemble, func(ctx context.Context, a *app, in op.CobDisassembleIn) error {
		in.Limit = 0
		r, err := op.CobDisassemble.Run(ctx, a, in)
		if err := a.diagnose(in.Path, r.Diagnosed, err); err != nil {
			return err
		}
		return show(a, r, func() { a.printListing(r.Listing) })
	})
	shows(op.CobRoundtrip, showRoundtrip)
	prepares(op.CobRoundtrip, func(a *app, _ *op.CobRoundtripIn) { a.collect.rarely() })
	runs(op.CobRun, func(ctx context.Context, a *app, in op.CobRunIn) error {
		r, err := op.CobRun.Run(ctx, a, in)
		if err := a.diagnose(in.Path, r.Diagnosed, err); err != nil {
			return err
		}
		return a.showRun(r)
	})
	runs(op.CobLint, runLint)
}

func (a *app) printDiagnostics(list []bos.Diagnostic) {
	for _, d := range list {
		for _, line := range d.Lines() {
			a.notef("%s", line)
		}
	}
}

// diagnose shows what the compiler said of a source, and then leaves that out of the error.
func (a *app) diagnose(path string, said op.Diagnosed, err error) error {
	if failure, ok := errors.AsType[*bos.Error](err); ok {
		a.printDiagnostics(failure.Diagnostics)
		return fmt.Errorf("%s does not compile", filepath.Base(path))
	}
	a.printDiagnostics(said.Diagnostics)
	return err
}

func showCompile(_ context.Context, a *app, _ op.CobCompileIn, r op.CobCompileOut) error {
	a.failed = a.failed || r.Failed > 0
	return show(a, r, func() {
		for _, s := range r.Scripts {
			a.printDiagnostics(s.Diagnostics)
			switch {
			case s.Error != "":
				a.errorf("%s", s.Error)
			case s.Unchanged:
				a.linef("%s is up to date", s.Target)
			default:
				a.linef("Wrote %s (%s)%s", s.Target, words.Count(s.Size, "byte"), when(s.Reading != "", " in "+s.Reading))
			}
		}
		if len(r.Scripts) > 1 {
			a.linef("Compiled %s of %s", number(len(r.Scripts)-r.Failed), words.Count(len(r.Scripts), "source"))
		}
	})
}

func showDecompile(_ context.Context, a *app, in op.CobDecompileIn, r op.CobDecompileOut) error {
	if r.Decompiled != nil {
		return show(a, r, func() { fmt.Fprint(a.out, r.Text) })
	}
	a.fail(r.Failures)
	a.warn(r.Warnings...)
	return show(a, r, func() {
		if len(r.Written) == 1 {
			a.linef("Wrote %s", r.Written[0])
		} else {
			a.linef("Wrote %s into %s", words.Count(len(r.Written), "source"), in.Target)
		}
	})
}

func (a *app) printListing(l *decompile.Listing) {
	a.linef("version %d, %s", l.Version, words.Count(int64(l.Statics), "static variable"))
	a.linef("pieces: %s", strings.Join(l.Pieces, ", "))
	if len(l.Sounds) > 0 {
		a.linef("sounds: %s", strings.Join(l.Sounds, ", "))
	}
	functions := l.Functions
	headings := func(upTo uint32) {
		for ; len(functions) > 0 && functions[0].Address <= upTo; functions = functions[1:] {
			a.linef("")
			a.linef("%s: (at %d)", functions[0].Name, functions[0].Address)
		}
	}
	for _, in := range l.Instructions {
		headings(in.Address)
		a.linef("%6d  %08x  %s", in.Address, in.Words[0], in.Text)
	}
	headings(math.MaxUint32)
}

func showRoundtrip(_ context.Context, a *app, _ op.CobRoundtripIn, r op.CobRoundtripOut) error {
	a.fail(r.Failures)
	return show(a, r, func() {
		a.linef("%s of %s came back byte for byte", number(r.Identical), words.Count(r.Scripts, "script"))
		a.linef("%s in plain source, %s with pragmas or asm blocks", number(r.Plain), number(r.Identical-r.Plain))
		var rows [][]string
		for _, need := range slices.Sorted(maps.Keys(r.Needs)) {
			rows = append(rows, []string{"  " + number(r.Needs[need]), need})
		}
		a.table("rl", rows)
		if r.Empty > 0 {
			a.linef("%s left out", words.Count(r.Empty, "empty file"))
		}
	})
}

func runLint(ctx context.Context, a *app, in op.CobLintIn) error {
	a.collect.rarely()
	in.All = in.All || len(in.Paths) > 0
	a.chooseFormat(&in.Selecting)
	r, err := op.CobLint.Run(ctx, a, in)
	if err != nil {
		return err
	}
	for _, note := range r.Unchecked {
		a.notef("note: %s; -C names an install that has them", note)
	}
	return a.showSelection(ctx, r.Selection, in.Selecting, false)
}

func (a *app) showRun(r op.CobRunOut) error {
	err := show(a, r, func() {
		if len(r.Trace) > 0 {
			rows := [][]string{{"TICK", "THREAD", "FUNCTION", "LINE", "ACTION"}}
			for _, s := range r.Trace {
				rows = append(rows, []string{strconv.Itoa(s.Tick), strconv.Itoa(s.Thread), s.Function, strconv.Itoa(s.Line), s.Action})
			}
			a.table("rrlrl", rows)
			a.linef("")
		}
		a.printPoses(r.Ran)
		for _, call := range r.Calls {
			if call.State == script.Returned {
				a.linef("%s of tick %d returned %d", call.Function, call.Tick, call.Value)
			} else if call.State != script.Skipped {
				a.linef("%s of tick %d has not returned: %s", call.Function, call.Tick, call.State)
			}
		}
	})
	a.notes(r.Notes)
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
