package op

// The operations on saved installs. Only those that read are tools.

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
)

var CtxList = define(Info{
	Command: "ctx list", Tool: "ctx_list", Group: Installs,
	Short:    "List the contexts, which are the user's saved installs",
	Examples: []string{"ctx list"},
}, func(context.Context, *Env, struct{}) (config.Listed, error) {
	c, err := config.Load()
	if err != nil {
		return config.Listed{}, err
	}
	return c.List(), nil
})

type CtxPathIn struct {
	Alias string `arg:"[ALIAS]" flag:"alias" help:"the context's <name> (default: the current one)"`
}

var CtxPath = define(Info{
	Command: "ctx path", Tool: "ctx_current", Group: Installs,
	Short:    "Show a context's folder; by default the current one's",
	Examples: []string{"ctx path --alias ta"},
}, func(_ context.Context, _ *Env, in CtxPathIn) (config.Named, error) {
	c, err := config.Load()
	if err != nil {
		return config.Named{}, err
	}
	alias := cmp.Or(in.Alias, c.Active())
	if alias == "" {
		return config.Named{}, fmt.Errorf("there is no current context; %s", hint.SaveInstall)
	}
	return c.Get(alias)
})

// changeContext saves a change to the contexts, and returns the one concerned.
func changeContext(ctx context.Context, change func(*config.Config) (config.Named, error)) (named config.Named, _ error) {
	err := config.Update(ctx, func(c *config.Config) (err error) {
		named, err = change(c)
		return err
	})
	return named, err
}

type CtxAddIn struct {
	Game    `arg:"PATH"`
	Alias   string `flag:"alias" required:"true" help:"the context's <name>"`
	Version string `flag:"version" help:"a <label> of your own, such as 3.1c"`
	Replace bool   `flag:"replace" help:"replace a context of that name"`
}

var CtxAdd = define(Info{
	Command: "ctx add", Group: Installs, Effect: Replaces,
	Short:    "Save an install under a name; the first becomes current",
	Examples: []string{`ctx add C:\Cavedog\TotalA --alias ta`, `ctx add D:\Kingdoms --alias tak --game takingdoms --order date`},
}, func(ctx context.Context, e *Env, in CtxAddIn) (config.Named, error) {
	l, err := Reading{Game: in.Game}.open(ctx, e)
	if err != nil {
		return config.Named{}, err
	}
	entry, err := l.AsContext()
	if err != nil {
		return config.Named{}, err
	}
	entry.Version = in.Version
	return changeContext(ctx, func(c *config.Config) (config.Named, error) { return c.Add(in.Alias, entry, in.Replace) })
})

// Alias names a context.
type Alias struct {
	Alias string `arg:"ALIAS"`
}

var CtxUse = define(Info{
	Command: "ctx use", Group: Installs, Effect: Replaces,
	Short:    "Make a context the current one",
	Examples: []string{"ctx use ta"},
}, func(ctx context.Context, _ *Env, in Alias) (config.Named, error) {
	return changeContext(ctx, func(c *config.Config) (config.Named, error) {
		c.Current = in.Alias
		return c.Get(in.Alias)
	})
})

type CtxHereIn struct {
	Alias string `flag:"alias" help:"the <name> for a new context (default: the folder's)"`
}

var CtxHere = define(Info{
	Command: "ctx here", Group: Installs, Effect: Replaces,
	Short:    "Use the context that holds the working folder, adding it if there is none",
	Examples: []string{"ctx here"},
}, func(ctx context.Context, e *Env, in CtxHereIn) (config.Named, error) {
	spec, err := e.Install(ctx, ".")
	if err != nil {
		return config.Named{}, err
	}
	spec.Path, err = disk.Resolve(".")
	if err != nil {
		return config.Named{}, err
	}
	return changeContext(ctx, func(c *config.Config) (config.Named, error) {
		c.Current = c.Holding(spec.Path)
		if c.Current != "" {
			return c.Get(c.Current)
		}
		entry, err := loadout.ContextOf(ctx, spec)
		if err != nil {
			return config.Named{}, err
		}
		return c.Add(cmp.Or(in.Alias, filepath.Base(spec.Path)), entry, false)
	})
})

type CtxDetectIn struct {
	Alias string `arg:"[ALIAS]"`
}

var CtxDetect = define(Info{
	Command: "ctx detect", Group: Installs, Effect: Replaces,
	Short:    "Set a context's engine to what the evidence in its folder points to",
	Examples: []string{"ctx detect", "ctx detect ta"},
}, func(ctx context.Context, _ *Env, in CtxDetectIn) (config.Named, error) {
	return changeContext(ctx, func(c *config.Config) (config.Named, error) {
		return loadout.Redetect(ctx, c, cmp.Or(in.Alias, c.Active()))
	})
})

var CtxDelete = define(Info{
	Command: "ctx delete", Group: Installs, Effect: Replaces,
	Short:    "Forget a context; its folder is not touched",
	Examples: []string{"ctx delete ta"},
}, func(ctx context.Context, _ *Env, in Alias) (config.Named, error) {
	return changeContext(ctx, func(c *config.Config) (config.Named, error) {
		named, _ := c.Get(in.Alias) // Delete says the same
		return named, c.Delete(in.Alias)
	})
})
