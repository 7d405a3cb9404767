package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

type packOptions struct {
	output
	format           formatFlags
	exclude          []string
	against          string
	verbose, noCheck bool
}

func (a *app) packCommand() *cobra.Command {
	var o packOptions
	cmd := a.command(usage{
		use: "pack DIR", short: "Make an archive of a folder",
		long:     "The defaults give an archive that TA mounts. Packing ends with those findings\nof `hapi check` that need no install; they do not change the exit code.",
		examples: []string{"pack mymod --target mymod.ufo", "pack mymod -t mymod.ufo --method zlib --level best", "pack takmod -t takmod.hpi --format v2"},
		min:      1, max: 1,
	}, func(ctx context.Context, args []string) error { return a.pack(ctx, args[0], &o) })
	o.flags(cmd, "the `file` to write or replace; - is stdout (default: DIR.ufo, replaced only with --force)")
	cmd.Flag("force").Usage = "replace what exists, even a file of another kind or a base game's archive"
	o.format.allFlags(cmd)
	cmd.Flags().StringArrayVar(&o.exclude, "exclude", nil, "leave out what matches this `pattern`")
	cmd.Flags().StringVar(&o.against, "against", "", "leave out files that this `install` already has")
	cmd.Flags().BoolVarP(&o.verbose, "verbose", "v", false, "name each file")
	cmd.Flags().BoolVar(&o.noCheck, "no-check", false, "do not look for mistakes in the mod")
	return cmd
}

func (a *app) pack(ctx context.Context, dir string, o *packOptions) (err error) {
	a.collect.tightly()
	options := archive.PackOptions{Target: cmp.Or(o.target, archive.DefaultTarget(dir)), Exclude: o.exclude}
	if o.against != "" {
		if options.Against, err = a.mountWithout(ctx, o.against, filepath.Base(options.Target)); err != nil {
			return err
		}
		defer options.Against.Close()
	}
	if o.target == "-" {
		return a.packToStdout(ctx, dir, o, options)
	}
	packed, err := a.packWith(ctx, dir, o, options)
	if err != nil {
		return err
	}
	return show(a, packed, func() {
		for _, path := range packed.Paths {
			if o.verbose {
				a.linef("%s", path)
			}
		}
		a.printWritten("Packed", &packed.Written)
		if o.against != "" {
			a.linef("Left out %s that the install already has", words.Count(packed.InInstall, "file"))
		}
		a.printPackFindings(packed.Findings, packed.Target)
	})
}

func (a *app) packWith(ctx context.Context, dir string, o *packOptions, options archive.PackOptions) (*packing.Packed, error) {
	packed, err := writing(a, &o.format, func(format archive.Format) (*packing.Packed, error) {
		options.Format = format
		if options.To != nil {
			packed, err := archive.Pack(ctx, dir, options)
			if err != nil {
				return nil, err
			}
			return &packing.Packed{Packed: *packed}, nil
		}
		to := packing.Output{Path: options.Target, Overwrite: o.force || o.target != "", Force: o.force}
		if o.noCheck {
			return packing.Pack(ctx, dir, to, options, nil)
		}
		like, _ := a.resolve() // packing needs no install
		return packing.Pack(ctx, dir, to, options, &like)
	})
	if err != nil {
		return nil, err
	}
	if len(packed.Litter) > 0 {
		a.notef("note: left out %s", strings.Join(packed.Litter, ", "))
	}
	if packed.Version == int(hpi.V2) {
		a.notef("note: v2 is for Kingdoms; TA 3.1c will not mount it")
	}
	a.warn(packed.Warnings...)
	return packed, nil
}

func (a *app) packToStdout(ctx context.Context, dir string, o *packOptions, options archive.PackOptions) error {
	if a.terminal || a.json {
		return usagef("--target - writes the archive to stdout, so redirect that and leave out --json")
	}
	f, done, err := safefile.Scratch()
	if err != nil {
		return err
	}
	defer done()
	options.To = f
	packed, err := a.packWith(ctx, dir, o, options)
	if err == nil {
		_, err = io.Copy(a.out, io.NewSectionReader(f, 0, packed.FileSize))
	}
	return err
}

// mountWithout mounts an install as it is without an earlier build of the mod.
func (a *app) mountWithout(ctx context.Context, dir, mod string) (*vfs.FS, error) {
	spec, err := a.resolve(dir)
	if err != nil {
		return nil, err
	}
	f, err := a.mount(ctx, spec, vfs.Options{})
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return spec.MountWithout(ctx, f, mod)
}

func (a *app) printWritten(verb string, w *archive.Written) {
	a.linef("%s %s (%s) into %s: %s%s", verb, words.Count(w.Files, "file"), words.Size(w.Bytes), w.Target, words.Count(w.FileSize, "byte"),
		when(w.Shared > 0, fmt.Sprintf("; %s stored once", words.Count(w.Shared, "duplicate"))))
	if w.Replaced {
		a.linef("%s brings back the archive that was there", undoCommandFor(w.Target))
	}
}

// printPackFindings shows the first few findings on stderr, as warnings are.
func (a *app) printPackFindings(findings []check.Finding, target string) {
	const most = 20
	_ = a.out.Flush()
	for _, f := range findings[:min(most, len(findings))] {
		a.printFinding(a.stderr, f)
	}
	if len(findings) > most {
		a.notef("%s more; `hapi check %s` lists them all", number(len(findings)-most), target)
	}
}
