package op

// The operations on an install as a whole.

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/fusefs"
	"github.com/hapi/hapi/internal/store/tree"
)

// InstallIn is the input of an operation that needs only a loadout.
type InstallIn struct {
	Reading `arg:"[DIR]"`
}

type MountIn struct {
	InstallIn
	// Use gets the loadout while it is open.
	Use func(*loadout.Loadout) error
}

var Mount = define(Info{
	Command: "mount", Group: Installs,
	Short:    "Walk around an install in a shell, as the game sees it",
	Long:     "Type help in the shell for its commands. Piped input runs as a script.",
	Examples: []string{`mount C:\Cavedog\TotalA`, "mount archives"},
}, reading(func(_ context.Context, _ *Env, l *loadout.Loadout, in MountIn) (none struct{}, err error) {
	return none, in.Use(l)
}))

var MountArchives = define(Info{
	Command: "mount archives", Group: Installs,
	Short:    "Show the mount order, and what is not mounted and why",
	Examples: []string{"mount archives"},
}, reading(func(_ context.Context, _ *Env, l *loadout.Loadout, _ InstallIn) (*install.Archives, error) {
	return install.ListArchives(l.FS), nil
}))

var MountStats = define(Info{
	Command: "mount stats", Tool: "vfs_totals", Group: Installs,
	Short:    "Show the mount order with totals",
	Examples: []string{"mount stats"},
}, reading(func(_ context.Context, _ *Env, l *loadout.Loadout, _ InstallIn) (*install.Stats, error) {
	return l.Stats(), nil
}))

type servedGame struct {
	Name       string            `json:"name"`
	BasePath   string            `json:"base_path"`
	Game       string            `json:"game"`
	Rule       string            `json:"rule"`
	MountOrder []install.Mounted `json:"mount_order"`
	Skipped    []install.Skipped `json:"skipped_archives"`
	Problems   []string          `json:"problems"`
	Doubts     []install.Doubt   `json:"doubts"`
	// NextOffset serves both lists.
	NextOffset int `json:"next_offset,omitempty"`
}

type servedOut struct {
	Games    []servedGame `json:"game_data"`
	Writable []string     `json:"writable"`
}

var _ = define(Info{
	Tool: "vfs_game_data", Group: Installs,
	Short: "List the installs that can be read, each with its mount order and the archives that are skipped, and why",
}, func(ctx context.Context, e *Env, in Paging) (servedOut, error) {
	installs, writable := e.Host.(Server).Served()
	out := servedOut{Games: []servedGame{}, Writable: append([]string{}, writable...)}
	for _, name := range installs {
		l, err := Reading{Game: Game{GameData: name}}.open(ctx, e)
		if err != nil {
			return out, err
		}
		a := install.ListArchives(l.FS)
		mounted, skipped := cut(&a.Mounted, in), cut(&a.Skipped, in)
		out.Games = append(out.Games, servedGame{
			Name: name, BasePath: l.Spec.Install.Path, Game: a.Game, Rule: a.Rule(), MountOrder: a.Mounted, Skipped: a.Skipped,
			Problems: a.Problems, Doubts: a.Doubts, NextOffset: cmp.Or(mounted.NextOffset, skipped.NextOffset),
		})
	}
	return out, nil
})

type ExtractLoadedIn struct {
	Picking
	Output `default:"extracted"`
	Reading
}

var ExtractLoaded = define(Info{
	Group: Installs, Effect: Replaces,
	Short: "Write the winning copies of the files that match; only the shell offers it",
}, reading(func(ctx context.Context, e *Env, l *loadout.Loadout, in ExtractLoadedIn) (*extract.Extracted, error) {
	files, err := install.Select(l.FS, in.all()...)
	if err != nil {
		return nil, err
	}
	r, err := extract.To(ctx, tree.Listing{Files: files}, in.Output.Output, extract.Options{Force: in.Overwrite})
	if err == nil {
		e.complain(r)
	}
	return r, err
}))

type FlattenIn struct {
	Output   `required:"true" help:"the <folder> to write into"`
	Verify   bool `flag:"verify,v" help:"read the result back and compare it"`
	Playable bool `json:"playable,omitempty" flag:"playable" help:"pack units and weapons into a .ufo, since TA drops loose ones"`
	InstallIn
}

var Flatten = define(Info{
	Command: "mount flatten", Tool: "vfs_flatten", Group: Installs, Effect: Replaces,
	Short:    "Write the winning copy of every file into one folder",
	Examples: []string{"mount flatten --target flat --verify", "mount flatten --target flat --playable"},
}, func(ctx context.Context, e *Env, in FlattenIn) (*loadout.Flattened, error) {
	target, err := in.target(ctx, e, "")
	if err != nil {
		return nil, err
	}
	// The archive is written through a link, which the other files are not.
	if _, err := e.Path(ctx, Write, filepath.Join(target, loadout.FlatArchive)); err != nil {
		return nil, err
	}
	l, err := in.open(ctx, e)
	if err != nil {
		return nil, err
	}
	update, stop := e.Progress("flattening")
	r, err := l.Flatten(ctx, loadout.FlattenOptions{Target: target, Force: in.Overwrite, Verify: in.Verify, Playable: in.Playable, Progress: update})
	stop()
	if err != nil {
		return nil, err
	}
	e.complain(&r.Extracted)
	return r, nil
})

type FuseIn struct {
	Reading    `arg:"SOURCE"`
	Mountpoint string `arg:"MOUNTPOINT"`
}

var Fuse = define(Info{
	Command: "mount fuse", Group: Installs,
	Short:    "Show an archive or install as a real read-only folder (Linux, macOS)",
	Examples: []string{"mount fuse totala1.hpi /mnt/ta"},
}, reading(func(ctx context.Context, e *Env, l *loadout.Loadout, in FuseIn) (none struct{}, err error) {
	return none, fusefs.Serve(ctx, l.FS, in.Mountpoint, func() {
		e.notef("%s is mounted at %s; press Ctrl-C to unmount", in.GameData, in.Mountpoint)
	})
}))

var Engine = define(Info{
	Command: "engine", Tool: "engine", Group: Installs,
	Short: "Show which engine an install runs, with its folders and limits, and the evidence",
	Long: "The evidence is the executable, the patch loader and the settings file, or else the\n" +
		".gp3 and its folders. The exit code is 1 if the install is probably being misread.",
	Examples: []string{`engine C:\Games\Mayhem`},
}, reading(func(_ context.Context, _ *Env, l *loadout.Loadout, _ InstallIn) (*install.Engine, error) {
	return install.DescribeEngine(l.FS), nil
}))

type EngineSaveIn struct {
	Output `flag:"save" help:"write what the evidence points to as this profile <file>"`
	InstallIn
}

type EngineSaveOut struct {
	*install.Engine
	Output string `json:"output"`
	Title  string `json:"title"`
}

var EngineSave = define(Info{
	Command: "engine --save", Tool: "engine_save", Group: Installs, Effect: Replaces,
	Short:    "Write the engine that the install's evidence points to as a profile file",
	Examples: []string{"engine --save myengine.json"},
}, func(ctx context.Context, e *Env, in EngineSaveIn) (out EngineSaveOut, err error) {
	out.Output, err = in.target(ctx, e, "")
	if err != nil {
		return out, err
	}
	out.Engine, err = Engine.run(ctx, e, in.InstallIn)
	if err != nil {
		return out, err
	}
	out.Title = out.Detected.Title
	return out, install.SaveProfile(ctx, out.Detected, out.Output, in.Overwrite)
})
