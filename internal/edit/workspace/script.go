package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

// ErrNotCompiled is the error for the text of a script that has errors.
var ErrNotCompiled = errors.New("it does not compile")

// openScript is a compiled script as it stands in an install.
type openScript struct {
	name, sourceName string
	compiled         []byte // empty for a new one
	// source holds the bytes of the .bos beside it, if that is the text to edit.
	source []byte
}

func findScript(f *vfs.FS, typed string) (s openScript, err error) {
	if s.name, err = CleanPath(f, typed); err != nil {
		return s, err
	}
	s.sourceName = names.WithExt(s.name, ".bos")
	if l, ok := f.Winner(s.name); ok {
		if s.compiled, err = script.ReadLayer(l); err != nil {
			return s, err
		}
	}
	if l, ok := f.Winner(s.sourceName); ok {
		s.sourceName = l.Path()
		// The names and comments of a source are worth keeping, but only the script says what the game runs.
		if len(s.compiled) > 0 && (&script.Compiler{Install: f}).StandsFor(l, s.compiled) {
			s.source, err = readText(f, s.sourceName)
		}
	}
	return s, err
}

func (s openScript) version() string {
	return safefile.Sum([]byte(safefile.Sum(s.compiled) + safefile.Sum(s.source)))
}

func (s openScript) draft() (Draft, error) {
	d := draftOf(s.sourceName, s.source)
	d.Version = s.version()
	if s.source != nil || len(s.compiled) == 0 {
		return d, nil
	}
	decompiled, err := script.Decompile(s.name, s.compiled)
	if err != nil {
		return Draft{}, err
	}
	d.Text = decompiled.Text
	return d, nil
}

// EditScript returns a compiled script as source: the .bos beside it if that gives
// the same script, and otherwise its decompiled text. A new one is empty.
func EditScript(f *vfs.FS, typed string) (Draft, error) {
	s, err := findScript(f, typed)
	if err != nil {
		return Draft{}, err
	}
	return s.draft()
}

// SaveScript compiles a draft into the workspace, and keeps its text beside the script, unless a source
// of the user's that says something else is there. The result is not nil if the compiler got to run.
func (w *Workspace) SaveScript(ctx context.Context, v *loadout.Loadout, typed string, d Draft) (Draft, *bos.Result, error) {
	f := v.FS
	s, err := findScript(f, typed)
	if err != nil {
		return Draft{}, nil, err
	}
	if err := refuseMade(v, s.name); err != nil {
		return Draft{}, nil, err
	}
	source, err := d.bytes(s.sourceName, s.source)
	if err != nil {
		return Draft{}, nil, fmt.Errorf("%s was not saved: %w", s.name, err)
	}
	r := (&script.Compiler{Install: f}).Source(bos.Source{Name: script.InInstall + s.sourceName, Text: text.Decode(source)})
	if r.Script == nil {
		return Draft{}, r, fmt.Errorf("%s was not saved: %w", s.name, ErrNotCompiled)
	}

	saved := openScript{name: s.name, compiled: r.Bytes}
	if old, _ := f.Winner(s.sourceName); s.source != nil || !Holds(old) {
		saved.source = source
	}
	if s.version() != d.Version && s.version() != saved.version() {
		return Draft{}, r, fmt.Errorf("%s has changed on disk since you opened it; %w", s.name, change.ErrConflict)
	}
	var steps []change.Step
	for _, file := range []struct {
		name     string
		old, new []byte
	}{{s.name, s.compiled, saved.compiled}, {s.sourceName, s.source, saved.source}} {
		step := change.Step{Path: file.name, Data: file.new}
		l, _ := f.Winner(file.name)
		if len(file.new) == 0 || Holds(l) && bytes.Equal(file.old, file.new) {
			continue
		}
		if Holds(l) {
			step.Expect = safefile.Sum(file.old)
		}
		steps = append(steps, step)
	}
	if len(steps) > 0 {
		if err := w.apply(ctx, "Edit "+s.name, steps...); err != nil {
			return Draft{}, r, err
		}
	}
	stored := draftOf(s.sourceName, source)
	stored.Version = saved.version()
	return stored, r, nil
}
