package mcp

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
)

type archiveArgs struct {
	Path string `json:"path" jsonschema:"the archive: a path on disk, or its name in the install"`
	Game
}

func withArchive[T any](ctx context.Context, s *Server, in archiveArgs, use func(*hpi.Reader) (T, error)) (out T, err error) {
	path, err := s.scope.onDisk(ctx, in.Game, in.Path)
	if err != nil {
		return out, err
	}
	r, err := archive.Open(path, s.scope.Like.CodePage)
	if err != nil {
		return out, fmt.Errorf("%w\n%s\nReplace the file with a sound archive", err, archive.VerdictFor(err).GameMount)
	}
	defer r.Close()
	return use(r)
}

func (s *Server) addArchiveTools() {
	addTool(s, "hpi_info", reads, "Describe an archive's header and totals, and say whether the game would mount it.",
		func(ctx context.Context, in archiveArgs) (*archive.Info, error) {
			return withArchive(ctx, s, in, func(r *hpi.Reader) (*archive.Info, error) {
				info, err := archive.Summarize(ctx, r)
				if err == nil {
					info.Failures = few(info.Failures)
				}
				return info, err
			})
		})
	addTool(s, "hpi_list", reads, "List an archive's files in stored order.", s.list)
	addTool(s, "hpi_extract_file", replaces, "Write one file of an archive into a writable folder.", s.extract)
	addTool(s, "hpi_pack", replaces, "Pack a folder into an archive in a writable folder, and report the first 50 mistakes in the mod.", s.pack)
}

type listArgs struct {
	archiveArgs
	Pattern string `json:"pattern,omitempty" jsonschema:"a glob, in any case; without a slash it matches base names"`
	Paging
}

type listResult struct {
	archive.Listed
	Page
}

func (s *Server) list(ctx context.Context, in listArgs) (listResult, error) {
	return withArchive(ctx, s, in.archiveArgs, func(r *hpi.Reader) (out listResult, err error) {
		l, err := archive.List(ctx, r, true, optional(in.Pattern)...)
		if err != nil {
			return out, err
		}
		out.Listed, out.Failures = *l, few(l.Failures)
		out.Page, err = cut(&out.Entries, in.Paging)
		return out, err
	})
}

func optional(pattern string) []string {
	if pattern == "" {
		return nil
	}
	return []string{pattern}
}

type extractArgs struct {
	archiveArgs
	Entry     string `json:"entry" jsonschema:"the file's path in the archive, or its base name if that is unique"`
	Output    string `json:"output" jsonschema:"the file to write"`
	Overwrite bool   `json:"overwrite,omitempty" jsonschema:"replace the output if it exists"`
}

type extractResult struct {
	Output       string   `json:"output"`
	BytesWritten int64    `json:"bytes_written"`
	Warnings     []string `json:"warnings,omitempty"`
}

func (s *Server) extract(ctx context.Context, in extractArgs) (extractResult, error) {
	return withArchive(ctx, s, in.archiveArgs, func(r *hpi.Reader) (out extractResult, err error) {
		if out.Output, err = s.scope.toWrite(in.Output); err != nil {
			return out, err
		}
		e, err := archive.Locate(r, in.Entry)
		if err != nil {
			return out, err
		}
		out.BytesWritten = e.Size
		err = safefile.Write(ctx, out.Output, in.Overwrite, func(f *safefile.File) error { return tree.FromEntry(e).CopyTo(ctx, f) })
		out.Warnings = archive.Warnings(r)
		return out, err
	})
}

type packArgs struct {
	Path      string   `json:"path" jsonschema:"the folder to pack"`
	Output    string   `json:"output" jsonschema:"the archive to write, such as mymod.ufo"`
	Format    string   `json:"format,omitempty" jsonschema:"v1 for TA (the default) or v2 for Kingdoms"`
	Method    string   `json:"method,omitempty" jsonschema:"lz77, zlib or none"`
	Level     string   `json:"level,omitempty" jsonschema:"fast, default or best"`
	Exclude   []string `json:"exclude,omitempty" jsonschema:"globs of files to leave out"`
	Overwrite bool     `json:"overwrite,omitempty" jsonschema:"replace the output if it exists"`
	Force     bool     `json:"force,omitempty" jsonschema:"replace it even if it is no archive, or a base game's"`
}

func (s *Server) pack(ctx context.Context, in packArgs) (out packing.Packed, err error) {
	to := packing.Output{Overwrite: in.Overwrite || in.Force, Force: in.Force}
	o := archive.PackOptions{Exclude: in.Exclude, Confine: true}
	if o.Format, err = archive.ParseFormat(in.Format, in.Method, in.Level); err != nil {
		return out, err
	}
	o.CodePage = s.scope.Like.CodePage
	dir, err := s.scope.onDisk(ctx, Game{}, in.Path)
	if err != nil {
		return out, err
	}
	if to.Path, err = s.scope.toWrite(in.Output); err != nil {
		return out, err
	}
	like, err := s.scope.spec(Game{})
	if err != nil {
		return out, err
	}
	packed, err := packing.Pack(ctx, dir, to, o, &like)
	if err != nil {
		return out, err
	}
	packed.Litter, packed.Warnings, packed.Findings = few(packed.Litter), few(packed.Warnings), few(packed.Findings)
	return *packed, nil
}
