package mcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/vfs"
)

type modFileArgs struct {
	ChangeArgs
	Path string `json:"path" jsonschema:"the file's path in the mod or the install, such as units/armpw.fbi"`
}

type modWriteArgs struct {
	modFileArgs
	Text    string `json:"text" jsonschema:"the whole new text"`
	Version string `json:"version,omitempty" jsonschema:"from mod_read; needed if the mod or the install has the file"`
}

type modEditArgs struct {
	modFileArgs
	Old string `json:"old" jsonschema:"text that stands exactly once in the file; line ends need not match"`
	New string `json:"new" jsonschema:"what takes its place"`
}

type modReadArgs struct {
	ModArgs
	Path string `json:"path,omitempty" jsonschema:"the file's path in the mod or the install; without it, the mod's files are listed"`
	Paging
}

type modReadResult struct {
	Source  string   `json:"source,omitempty"`
	Version string   `json:"version,omitempty" jsonschema:"pass it to mod_write"`
	Lines   []string `json:"lines" jsonschema:"of the file, or the paths of the mod's files"`
	Page
}

func (s *Server) addModFileTools() {
	addTool(s, "mod_read", reads, "Read a text file as it is with a mod or workspace on top of the install, or list the mod's files.", s.modRead)
	addTool(s, "mod_write", replaces, "Give a mod a text file, in the encoding and with the line ends that the file has. It can be undone.",
		func(ctx context.Context, in modWriteArgs) (ChangeResult, error) {
			return s.change(ctx, in.ChangeArgs, "Write "+in.Path, workspace.WriteText(in.Path, in.Text, in.Version))
		})
	addTool(s, "mod_edit", writes, "Replace one piece of a text file. A file of the install is first copied into the mod. It can be undone.",
		func(ctx context.Context, in modEditArgs) (ChangeResult, error) {
			return s.change(ctx, in.ChangeArgs, "Edit "+in.Path, workspace.ReplaceText(in.Path, in.Old, in.New))
		})
	addTool(s, "mod_remove", replaces, "Take a file out of a mod. It can be undone.",
		func(ctx context.Context, in modFileArgs) (ChangeResult, error) {
			return s.change(ctx, in.ChangeArgs, "Remove "+in.Path, mod.RemoveFile(in.Path))
		})
}

func (s *Server) modRead(ctx context.Context, in modReadArgs) (out modReadResult, err error) {
	target, err := s.scope.target(in.ModArgs)
	if err != nil {
		return out, err
	}
	f, err := target.Mount(ctx)
	if err != nil {
		return out, err
	}
	defer f.Close()
	if in.Path == "" {
		for _, l := range target.Files(f) {
			out.Lines = append(out.Lines, l.Path())
		}
	} else if out, err = readLines(f, in.Path); err != nil {
		return out, err
	}
	if in.Limit == 0 {
		in.Limit = maxLimit
	}
	out.Page, err = cut(&out.Lines, in.Paging)
	return out, err
}

func readLines(f *vfs.FS, path string) (modReadResult, error) {
	l, ok := f.Winner(names.Clean(path))
	if !ok {
		return modReadResult{}, fmt.Errorf("%s is neither in the mod nor in the install", path)
	}
	draft, err := workspace.Edit(f, l.Path())
	return modReadResult{Source: l.Source.Name, Version: draft.Version, Lines: strings.Split(workspace.WithLF(draft.Text), "\n")}, err
}
