package op

import (
	"context"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
)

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
