package op

import (
	"context"

	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
)

// Root names where a walk of the references starts.
type Root struct {
	Name string `json:"name" arg:"NAME|PATH" help:"a definition's name or title, or a file's path"`
	Reading
}

func (r Root) resolve(ctx context.Context, e *Env) (*catalog.Catalog, []catalog.Node, error) {
	c, err := r.catalog(ctx, e)
	if err != nil {
		return nil, nil, err
	}
	roots, err := c.Resolve(r.Name)
	return c, roots, err
}

type RefsIn struct {
	Root
	Reverse bool   `json:"reverse,omitempty" flag:"reverse" help:"show what needs it, and who builds a unit"`
	Depth   uint16 `json:"depth,omitempty" flag:"depth" help:"the most <levels> to follow (default: all)"`
	Paging
}

type RefsOut struct {
	catalog.Tree
	Page
}

var Refs = define(Info{
	Command: "refs", Tool: "refs", Group: Definitions,
	Short:    "Show what a unit, weapon, feature, map or file needs, or what needs it",
	Long:     "NAME may also be the title that players see.\nWrite unit:NAME, weapon:NAME, feature:NAME or map:NAME if several kinds share a name.",
	Examples: []string{"refs armcom", "refs Raider --reverse --depth 1", "refs sounds/cannon3.wav --reverse"},
}, func(ctx context.Context, e *Env, in RefsIn) (out RefsOut, err error) {
	c, roots, err := in.resolve(ctx, e)
	if err != nil {
		return out, err
	}
	out.Tree = c.Tree(roots, in.Reverse, int(in.Depth))
	out.Page = cut(&out.Refs, in.Paging)
	return out, nil
})

type BundleIn struct {
	Root
	ArchiveOutput `required:"false" help:"pack it, with all that it needs from outside the base game, into this <archive>"`
}

var Bundle = define(Info{
	Command: "refs --target", Tool: "refs_pack", Group: Definitions, Effect: Replaces,
	Short:    "Pack a unit, weapon, feature or map with all that it needs from outside the base game",
	Examples: []string{"refs mytank --target mytank.ufo"},
}, func(ctx context.Context, e *Env, in BundleIn) (*archive.Written, error) {
	c, roots, err := in.resolve(ctx, e)
	if err != nil {
		return nil, err
	}
	w, err := writing(e, Formatting{}, func(format archive.Format) (*archive.Written, error) {
		return packing.Bundle(ctx, c, roots, in.output(), format)
	})
	if err == nil {
		e.warn(w.Warnings...)
	}
	return w, err
})

type UnusedIn struct {
	Mod string `json:"mod,omitempty" arg:"[MOD]" help:"a mod on disk, or an installed one's name (default: all add-ons)"`
	Reading
	Paging
}

func (in UnusedIn) namesMod() bool { return in.Mod != "" }

type UnusedOut struct {
	install.Found
	NextOffset int `json:"next_offset,omitempty"`
}

var Unused = define(Info{
	Command: "refs --unused", Tool: "refs_unused", Group: Definitions,
	Short:    "List the files that nothing names, in one mod or in all add-ons",
	Examples: []string{"refs --unused mymod.ufo"},
}, func(ctx context.Context, e *Env, in UnusedIn) (out UnusedOut, err error) {
	if path, err := e.Path(ctx, Read, in.Mod); err == nil && isOnDisk(path) {
		in.Mod, in.With = path, append(in.With, path)
	}
	if in.Mod == "" && len(in.With) > 0 {
		in.Mod = in.With[0]
	}
	c, err := in.catalog(ctx, e)
	if err != nil {
		return out, err
	}
	found, err := c.UnusedIn(in.Mod)
	if err != nil {
		return out, err
	}
	out.Found = found
	out.NextOffset = cut(&out.Hits, in.Paging).NextOffset
	return out, nil
})

type MenuIn struct {
	Builder string `json:"builder,omitempty" arg:"[BUILDER]" help:"a unit's name or title, or a pattern"`
	Reading
	Paging
}

type MenuOut struct {
	catalog.MenuReport
	Page
	Kingdoms bool `json:"-"`
}

var Menu = define(Info{
	Command: "menu", Tool: "menu", Group: Definitions,
	Short:    "Show a builder's pages of buttons, and which are free; or list all builders",
	Long:     "BUILDER is a unit's name or title, or a pattern.",
	Examples: []string{"menu corvp", "menu"},
}, func(ctx context.Context, e *Env, in MenuIn) (out MenuOut, err error) {
	c, err := in.catalog(ctx, e)
	if err != nil {
		return out, err
	}
	if c.Partial {
		e.warn("the base game is absent, so its builders, pages and units are unknown: a menu may hold more, and a free button may be taken")
	}
	out.MenuReport, err = c.ReportMenus(in.Builder)
	out.Page, out.Kingdoms = cut(&out.Builders, in.Paging), c.Kingdoms()
	return out, err
})
