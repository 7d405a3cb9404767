package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/fusefs"
	"github.com/hapi/hapi/vfs"
)

// installCommand makes a command that takes the install as an optional argument.
func (a *app) installCommand(u usage, run func(context.Context, *vfs.FS) error) *cobra.Command {
	u.max = 1
	return a.command(u, func(ctx context.Context, args []string) error {
		return a.withInstall(ctx, args, func(f *vfs.FS) error { return run(ctx, f) })
	})
}

func (a *app) mountCommand() *cobra.Command {
	cmd := a.installCommand(usage{
		use: "mount [DIR]", short: "Walk around an install in a shell, as the game sees it",
		long:     "Type help in the shell for its commands. Piped input runs as a script.",
		examples: []string{`mount C:\Cavedog\TotalA`, "mount archives"},
	}, a.runShell)
	cmd.AddCommand(
		a.installCommand(usage{use: "archives [DIR]", short: "Show the mount order, and what is not mounted and why", examples: []string{"mount archives"}}, a.showArchives),
		a.installCommand(usage{use: "stats [DIR]", short: "Show the mount order with totals", examples: []string{"mount stats"}}, a.showStats),
		a.flattenCommand(),
		a.fuseCommand(),
	)
	return cmd
}

func (a *app) showArchives(_ context.Context, f *vfs.FS) error {
	result := install.ListArchives(f)
	return show(a, result, func() { a.printArchives(result) })
}

func (a *app) printArchives(r *install.Archives) {
	a.linef("%s: %s", r.Title, r.Rule())
	a.linef("Mounted (%d):", len(r.Mounted))
	var rows [][]string
	for i, m := range r.Mounted {
		rows = append(rows, []string{"  " + strconv.Itoa(i+1), m.Name, words.Count(m.Files, "file"), words.Size(m.FileSize), m.Note})
	}
	if a.table("rlrrl", rows); len(r.Skipped) > 0 {
		a.linef("Not mounted (%d):", len(r.Skipped))
	}
	for _, s := range r.Skipped {
		a.linef("  %s: %s", s.Name, s.Reason)
	}
}

func (a *app) showStats(_ context.Context, f *vfs.FS) error {
	r := install.Count(f)
	return show(a, r, func() {
		a.printArchives(&r.Archives)
		a.linef("The game sees %s (%s), %s of them loose; %s overridden", words.Count(r.Files, "file"), words.Size(r.Bytes), number(r.LooseFiles), words.Count(r.Overridden, "copy"))
	})
}

func (a *app) flattenCommand() *cobra.Command {
	var (
		to output
		o  install.FlattenOptions
	)
	cmd := a.installCommand(usage{
		use: "flatten [DIR] --target OUT", short: "Write the winning copy of every file into one folder",
		examples: []string{"mount flatten --target flat --verify", "mount flatten --target flat --playable"},
	}, func(ctx context.Context, f *vfs.FS) error {
		update, stop := a.progress("flattening")
		o.Target, o.Force, o.Progress = to.target, to.force, update
		r, err := install.Flatten(ctx, f, o)
		if stop(); err != nil {
			return err
		}
		a.complain(&r.Extracted)
		return show(a, r, func() {
			if a.printExtracted(&r.Extracted); r.Packed > 0 {
				a.linef("Packed %s into %s", words.Count(r.Packed, "unit and weapon file"), r.Archive)
			}
			if o.Verify {
				a.linef("Verified %s", words.Count(r.Verified, "file"))
			}
		})
	})
	to.required(cmd, "the `folder` to write into")
	cmd.Flags().BoolVarP(&o.Verify, "verify", "v", false, "read the result back and compare it")
	cmd.Flags().BoolVar(&o.Playable, "playable", false, "pack units and weapons into a .ufo, since TA drops loose ones")
	return cmd
}

func (a *app) fuseCommand() *cobra.Command {
	return a.command(usage{
		use: "fuse SOURCE MOUNTPOINT", short: "Show an archive or install as a real read-only folder (Linux, macOS)",
		examples: []string{"mount fuse totala1.hpi /mnt/ta"}, min: 2, max: 2,
	}, func(ctx context.Context, args []string) error {
		return a.withInstall(ctx, args[:1], func(f *vfs.FS) error {
			return fusefs.Serve(ctx, f, args[1], func() { a.notef("%s is mounted at %s; press Ctrl-C to unmount", args[0], args[1]) })
		})
	})
}
