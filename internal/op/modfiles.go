package op

// An assistant has no editor of its own, so these are for it alone.

import (
	"context"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/vfs"
)

type modFileIn struct {
	Path string `json:"path" help:"the file's path in the mod or the install, such as units/armpw.fbi"`
	Changing
}

type modWriteIn struct {
	modFileIn
	Text    string `json:"text" help:"the whole new text"`
	Version string `json:"version,omitempty" help:"from mod_read; needed if the mod or the install has the file"`
}

var _ = define(Info{
	Tool: "mod_write", Group: Changes, Effect: Replaces,
	Short: "Give a mod a text file, in the encoding and with the line ends that the file has",
}, func(ctx context.Context, e *Env, in modWriteIn) (*change.Result, error) {
	return in.run(ctx, e, "Write "+in.Path, workspace.WriteText(in.Path, in.Text, in.Version))
})

type modEditIn struct {
	modFileIn
	Old string `json:"old" help:"text that stands exactly once in the file; line ends need not match"`
	New string `json:"new" help:"what takes its place"`
}

var _ = define(Info{
	Tool: "mod_edit", Group: Changes, Effect: Writes,
	Short: "Replace one piece of a text file, which is first copied into the mod if it is the install's",
}, func(ctx context.Context, e *Env, in modEditIn) (*change.Result, error) {
	return in.run(ctx, e, "Edit "+in.Path, workspace.ReplaceText(in.Path, in.Old, in.New))
})

var _ = define(Info{
	Tool: "mod_remove", Group: Changes, Effect: Replaces,
	Short: "Take a file out of a mod",
}, func(ctx context.Context, e *Env, in modFileIn) (*change.Result, error) {
	return in.run(ctx, e, "Remove "+in.Path, mod.RemoveFile(in.Path))
})

type modReadIn struct {
	Changed `help:"the mod: a folder or an archive"`
	Path    string `json:"path,omitempty" help:"the file's path in the mod or the install; without it, the mod's files are listed"`
	Paging  `default:"1000"`
}

type modReadOut struct {
	Source  string   `json:"source,omitempty"`
	Version string   `json:"version,omitempty"`
	Lines   []string `json:"lines"`
	Page
}

var _ = define(Info{
	Tool: "mod_read", Group: Changes,
	Short: "Read a text file's lines and version as they are with a mod on top of the install, or list the mod's files",
}, func(ctx context.Context, e *Env, in modReadIn) (out modReadOut, err error) {
	spec, err := in.optional(ctx, e)
	if err != nil {
		return out, err
	}
	target := e.Target(spec, in.Target)
	onTop := target.Mod()
	onTop.OnTop = true
	l, err := e.open(ctx, loadout.Spec{Install: spec, Mods: []vfs.Mod{onTop}})
	if err != nil {
		return out, err
	}
	if in.Path == "" {
		for _, own := range target.Files(l.Written) {
			out.Lines = append(out.Lines, own.Path())
		}
	} else {
		out, err = readLines(l, in.Path)
	}
	out.Page = cut(&out.Lines, in.Paging)
	return out, err
})

func readLines(v *loadout.Loadout, path string) (modReadOut, error) {
	if made, ok := v.FS.Winner(names.Clean(path)); ok && v.SourceOf(made) != "" {
		return modReadOut{}, fmt.Errorf("%s is not text; read its source, %s", path, v.SourceOf(made))
	}
	f := v.Written
	l, ok := f.Winner(names.Clean(path))
	if !ok {
		return modReadOut{}, fmt.Errorf("%s is neither in the mod nor in the install", path)
	}
	draft, err := workspace.Edit(f, l.Path())
	return modReadOut{Source: l.Source.Name, Version: draft.Version, Lines: strings.Split(workspace.WithLF(draft.Text), "\n")}, err
}
