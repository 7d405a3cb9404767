package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/project"
)

func init() {
	runs(op.Build, runBuild)
	prints(op.New, func(a *app, _ op.NewIn, r *build.Started) {
		a.notes(r.Notes)
		for _, path := range r.Files {
			a.linef("%s", path)
		}
		a.linef("Started %s with the unit %s%s; `hapi build %[1]s` makes the archive",
			r.Dir, r.Unit, when(r.Builder != "", ", which "+r.Builder+" builds"))
	})
	prints(op.Init, func(a *app, _ op.InitIn, r *build.Adopted) {
		a.warn(r.Warnings...)
		for _, k := range r.Kept {
			a.linef("%s: %s", k.Path, k.Why)
		}
		a.linef("Adopted %s as %s%s", r.Dir, r.Archive, when(r.Engine != "", ", for "+r.Engine))
		a.linef("Sources that give their scripts: %s. Set aside until they are edited: %s", number(r.Scripts), number(len(r.Kept)))
		a.linef("Accepted in %s: %s%s", project.FileName, words.Count(r.Accepted, "finding"), when(r.Errors > 0, ", with "+words.Count(r.Errors, "error")+" to mend"))
	})
}

func runBuild(ctx context.Context, a *app, in op.BuildIn) error {
	a.collect.rarely()
	a.chooseFormat(&in.Selecting)
	in.Overwrite, in.Logs = in.Output != "", []*os.File{os.Stdout, os.Stderr}
	in.Each = func(r op.BuildOut, err error) {
		if err == nil {
			err = a.showBuild(ctx, in, r)
		}
		if err != nil {
			a.errorf("%v", err)
		}
		a.notef("%s Watching %s; Ctrl-C stops", time.Now().Format(time.TimeOnly), cmp.Or(in.Dir, "."))
		a.failed = false // each failure is one build's
	}
	r, err := op.Build.Run(ctx, a, in)
	if err != nil || in.Watch {
		return err
	}
	return a.showBuild(ctx, in, r)
}

func (a *app) showBuild(ctx context.Context, in op.BuildIn, r op.BuildOut) error {
	if a.json && in.Report == "" && !in.SARIF {
		a.failed = a.failed || r.Errors > 0
		return writeJSON(a.out, r)
	}
	a.printMessages(r.Messages, in.Verbose)
	if r.Incomplete && in.Report == "" && !in.SARIF {
		return nil // the messages have said it all
	}
	if err := a.showSelection(ctx, r.Selection, in.Selecting, in.Force && in.Output != ""); err != nil || r.Archive == nil {
		return err
	}
	summary := fmt.Sprintf("Built %s: %s, %s; %s converted", r.Target, words.Count(r.Archive.Files, "file"), words.Size(r.Archive.FileSize), words.Count(r.Converted, "source")) +
		when(r.Reused > 0, ", "+number(r.Reused)+" unchanged") +
		when(r.HasErrorsInFiles(), "; it fails the check") +
		when(r.Archive.Replaced, "; "+undoCommandFor(r.Target)+" brings back the archive that was there")
	if in.SARIF && in.Report == "" {
		a.notef("%s", summary)
	} else {
		a.linef("%s", summary)
	}
	return nil
}

// printMessages shows every error, and the first few notes. The warnings that matter are among the findings.
func (a *app) printMessages(messages []project.Message, all bool) {
	const most = 10
	shown, hidden := map[check.Severity]int{}, 0
	for _, m := range messages {
		shown[m.Severity]++
		if !all && (m.Severity == check.Warning || m.Severity == check.Note && shown[m.Severity] > most) {
			hidden++
			continue
		}
		a.notef("%s%s: %s: %s", m.Path, when(m.Line > 0, fmt.Sprint(":", m.Line)), m.Severity, m.Text)
		for _, line := range m.Detail {
			fmt.Fprintln(a.stderr, names.PrintableText(line))
		}
	}
	if hidden > 0 {
		a.notef("--verbose lists %s more warnings and notes on the sources, each in its line", number(hidden))
	}
}
