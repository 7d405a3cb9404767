package op

// The operations that write an archive.

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// ArchiveOutput is an archive to write. On the command line, one flag is both Overwrite and Force.
type ArchiveOutput struct {
	Output    string `json:"output" flag:"target,t" required:"true" path:"write" help:"the <archive> to write"`
	Overwrite bool   `json:"overwrite,omitempty" help:"replace the archive if it exists"`
	Force     bool   `json:"force,omitempty" flag:"force,f" help:"replace what exists, even a file of another kind or a base game's archive"`
}

func (o ArchiveOutput) output() packing.Output {
	return packing.Output{Path: o.Output, Overwrite: o.Overwrite || o.Force, Force: o.Force}
}

// writing runs work with a format, under a progress bar.
func writing[T any](e *Env, f Formatting, work func(archive.Format) (T, error)) (result T, err error) {
	format, err := f.format(e)
	if err != nil {
		return result, err
	}
	var stop func()
	format.Progress, stop = e.Progress("packing")
	defer stop()
	return work(format)
}

type PackIn struct {
	Dir           string `json:"path" arg:"DIR" path:"read" help:"the folder to pack"`
	ArchiveOutput `required:"false" help:"the <archive> to write (default: DIR.ufo, replaced only by force)"`
	Formatting
	Exclude []string `json:"exclude,omitempty" flag:"exclude" help:"leave out what matches this <pattern>"`
	Against string   `json:"against,omitempty" flag:"against" help:"leave out files that this <install> already has"`
	Verbose bool     `flag:"verbose,v" help:"name each file"`
	NoCheck bool     `flag:"no-check" help:"do not look for mistakes in the mod"`
	Game
	// To, if set, gets the archive in place of Output.
	To io.WriterAt
}

var Pack = define(Info{
	Command: "pack", Tool: "hpi_pack", Group: Archives, Effect: Replaces,
	Short: "Make an archive of a folder, and report the mistakes in it that show without an install",
	Long:  "The defaults give an archive that TA mounts. The findings do not change the exit\ncode. The target - is stdout.",
	Examples: []string{
		"pack mymod --target mymod.ufo", "pack mymod -t mymod.ufo --method zlib --level best", "pack takmod -t takmod.hpi --format v2",
	},
}, func(ctx context.Context, e *Env, in PackIn) (_ *packing.Packed, err error) {
	if in.Output == "" {
		in.Output, err = e.Path(ctx, Write, archive.DefaultTarget(in.Dir))
		if err != nil {
			return nil, err
		}
	}
	o := archive.PackOptions{To: in.To, Exclude: in.Exclude, Confine: e.Target(install.Spec{}, in.Output).Confine}
	if in.Against != "" {
		o.Against, err = e.without(ctx, in.Against, filepath.Base(in.Output))
		if err != nil {
			return nil, err
		}
	}
	packed, err := writing(e, in.Formatting, func(format archive.Format) (*packing.Packed, error) {
		o.Format = format
		switch {
		case in.To != nil:
			packed, err := archive.Pack(ctx, in.Dir, o)
			if err != nil {
				return nil, err
			}
			return &packing.Packed{Packed: *packed}, nil
		case in.NoCheck:
			return packing.Pack(ctx, in.Dir, in.output(), o, nil)
		}
		like, _ := e.Install(ctx, in.GameData) // packing needs no install
		return packing.Pack(ctx, in.Dir, in.output(), o, &like)
	})
	if err != nil {
		return nil, err
	}
	if len(packed.Litter) > 0 {
		e.notef("left out %s", strings.Join(packed.Litter, ", "))
	}
	if packed.Version == int(hpi.V2) {
		e.notef("v2 is for Kingdoms; TA 3.1c will not mount it")
	}
	e.warn(packed.Warnings...)
	return packed, nil
})

// without opens an install as it is without an earlier build of a mod.
func (e *Env) without(ctx context.Context, name, mod string) (*vfs.FS, error) {
	l, err := Reading{Game: Game{GameData: name}}.open(ctx, e)
	if err != nil {
		return nil, err
	}
	if l.FS.Dir() != "" && slices.ContainsFunc(l.FS.Sources(), func(s *vfs.Source) bool { return names.Equal(s.Name, mod) }) {
		l.Close() // on Windows, nobody could replace the earlier build
		l, err = l.With(ctx, nil, mod)
	}
	if err != nil {
		return nil, err
	}
	return l.FS, nil
}

type RepackIn struct {
	Sources []string `json:"sources" arg:"SOURCE" path:"read" help:"archives and folders; the first that holds a path wins"`
	ArchiveOutput
	Formatting
	AllowGrowth bool `flag:"allow-growth" help:"apply the method even to entries that it makes larger"`
	Game
}

var Repack = define(Info{
	Command: "repack", Tool: "hpi_repack", Group: Archives, Effect: Replaces,
	Short:    "Recompress, convert or join archives and folders",
	Long:     "The first source that holds a path wins. Without a method or level, entries\nare copied as they are. The target may be one of the sources.",
	Examples: []string{"repack maps.ufo -t maps.ufo --method zlib --level best", "repack a.ufo b.ufo fixes -t all.ufo"},
}, func(ctx context.Context, e *Env, in RepackIn) (*archive.Repacked, error) {
	r, err := writing(e, in.Formatting, func(format archive.Format) (*archive.Repacked, error) {
		o := archive.RepackOptions{Format: format, AllowGrowth: in.AllowGrowth, Confine: e.Target(install.Spec{}, in.Output).Confine}
		return packing.Repack(ctx, in.Sources, in.output(), o)
	})
	if err == nil {
		e.warn(r.Warnings...)
	}
	return r, err
})

type RepairIn struct {
	Path string `json:"path" arg:"ARCHIVE" path:"read" help:"the damaged archive"`
	ArchiveOutput
	Game
}

var Repair = define(Info{
	Command: "repair", Tool: "hpi_repair", Group: Archives, Effect: Replaces,
	Short:    "Restore an archive's trailer and sums, and save what can be read",
	Examples: []string{"repair broken.ufo --target mended.ufo"},
}, func(ctx context.Context, e *Env, in RepairIn) (*archive.Repaired, error) {
	r, err := writing(e, Formatting{}, func(format archive.Format) (*archive.Repaired, error) {
		return packing.Repair(ctx, in.Path, in.output(), format)
	})
	if err != nil {
		return nil, err
	}
	e.warn(r.Warnings...)
	for _, f := range r.Failures {
		e.failf("could not save %s", f.Error)
	}
	return r, nil
})

// Editing names an archive whose entries are to change.
type Editing struct {
	Target string `json:"target" arg:"ARCHIVE" path:"write" help:"the archive"`
	DryRun bool   `json:"dry_run,omitempty" flag:"dry-run,n" help:"say what would change, but write nothing"`
	Force  bool   `json:"force,omitempty" flag:"force,f" help:"write even over an entry or a base game's archive, or what harms the game that it lies in"`
	Game
}

func (in Editing) edit(ctx context.Context, e *Env, title []string, how Compressing, editor archive.Editor) (*packing.Edited, error) {
	spec, _ := e.Install(ctx, in.GameData) // it only says how to read the game, if the archive lies in that one
	o := change.Options{Title: strings.Join(title, " "), DryRun: in.DryRun, Force: in.Force}
	r, err := writing(e, Formatting{Compressing: how}, func(format archive.Format) (*packing.Edited, error) {
		return packing.Edit(ctx, e.Target(spec, in.Target), o, format, editor)
	})
	if err != nil {
		return nil, err
	}
	e.warn(r.Warnings...)
	if r.Refusal != "" {
		e.Say(Failure, r.Refusal)
	}
	return r, nil
}

type AddIn struct {
	Editing
	Files []string `arg:"FILE" path:"read"`
	As    string   `flag:"as" help:"the <path> in the archive; a folder if it ends in a slash or there are several files"`
	Compressing
}

var Add = define(Info{
	Command: "add", Group: Archives, Effect: Replaces,
	Short:    "Add or replace files in an archive",
	Long:     "A file keeps its path as typed, or its base name if that path is absolute.\nA folder is added whole.",
	Examples: []string{"add mymod.ufo units/mytank.fbi", "add mymod.ufo new.pcx --as unitpics/mytank.pcx"},
}, func(ctx context.Context, e *Env, in AddIn) (*packing.Edited, error) {
	return in.edit(ctx, e, append([]string{"add"}, in.Files...), in.Compressing, archive.Add(in.Files, in.As))
})

type RemoveIn struct {
	Editing
	Patterns []string `json:"patterns" arg:"PATTERN" help:"paths or globs, each of which must match"`
}

var Remove = define(Info{
	Command: "rm", Tool: "hpi_rm", Group: Archives, Effect: Replaces,
	Short:    "Remove files from an archive",
	Examples: []string{`rm mymod.ufo "*.bak" docs`},
}, func(ctx context.Context, e *Env, in RemoveIn) (*packing.Edited, error) {
	return in.edit(ctx, e, append([]string{"rm"}, in.Patterns...), Compressing{}, archive.Remove(in.Patterns))
})

type MoveIn struct {
	Editing
	From string `json:"from" arg:"FROM"`
	To   string `json:"to" arg:"TO" help:"the new path, or a folder if it ends in a slash"`
}

var Move = define(Info{
	Command: "mv", Tool: "hpi_mv", Group: Archives, Effect: Writes,
	Short:    "Rename or move a file or folder in an archive",
	Examples: []string{"mv mymod.ufo units unitsE", "mv mymod.ufo mymod/maps /"},
}, func(ctx context.Context, e *Env, in MoveIn) (*packing.Edited, error) {
	return in.edit(ctx, e, []string{"mv", in.From, in.To}, Compressing{}, archive.Move(in.From, in.To, in.Force))
})
