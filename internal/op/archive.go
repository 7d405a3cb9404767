package op

// The operations that read an archive.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
)

// Stdin is the path that stands for a host's standard input.
const Stdin = "-"

// Archive names an archive to read.
type Archive struct {
	Path   string `json:"path" arg:"ARCHIVE" path:"read" evident:"true" help:"the archive: a path on disk, or its name in the install"`
	Stream bool   `flag:"stream" help:"read the archive from stdin, and leave out ARCHIVE"`
	Game
}

// openArchive opens an archive until the operation ends.
func (e *Env) openArchive(path string) (*hpi.Reader, error) {
	if path != Stdin {
		r, err := archive.Open(path, e.CodePage())
		if err == nil {
			e.atEnd(func() { _ = r.Close() }) // it was only read
		}
		return r, err
	}
	// The format needs random access, so a pipe is spooled to disk.
	f, done, err := safefile.Scratch()
	if err != nil {
		return nil, err
	}
	e.atEnd(done)
	const pastLimit = 1 << 32
	size, err := io.Copy(f, io.LimitReader(e.Stdin(), pastLimit))
	if err != nil {
		return nil, err
	}
	return hpi.NewReader(f, size, hpi.WithName("stdin"), hpi.WithCodePage(e.CodePage()), hpi.WithSalvage())
}

// Unreadable is the error for a file that is no sound archive, with what the game would make of it.
type Unreadable struct {
	archive.Verdict
	err error
}

func (u Unreadable) Error() string { return fmt.Sprintf("%v (%s)", u.err, u.GameMount) }
func (u Unreadable) Unwrap() error { return u.err }

var ArchiveInfo = define(Info{
	Command: "info", Tool: "hpi_info", Group: Archives,
	Short:    "Show an archive's header and totals, and whether the game would mount it",
	Examples: []string{"info totala1.hpi"},
}, func(ctx context.Context, e *Env, in Archive) (*archive.Info, error) {
	r, err := e.openArchive(in.Path)
	if errors.Is(err, hpi.ErrFormat) {
		return nil, Unreadable{Verdict: archive.VerdictFor(err), err: err}
	}
	if err != nil {
		return nil, err
	}
	info, err := archive.Summarize(ctx, r)
	if err != nil {
		return nil, err
	}
	e.warn(info.Warnings...)
	e.fail(info.Failures)
	return info, nil
})

// Picking chooses entries.
type Picking struct {
	Patterns []string `arg:"[PATTERN]" flag:"pattern,p" help:"take only the files that match this <pattern>"`
	Pattern  string   `json:"pattern,omitempty" help:"a glob, in any case; without a slash it matches base names"`
}

func (p Picking) all() []string {
	if p.Pattern == "" {
		return p.Patterns
	}
	return append(slices.Clip(p.Patterns), p.Pattern)
}

type ListIn struct {
	Archive
	Picking
	Verbose bool `flag:"verbose,v" help:"add sizes, methods, and whether the game would mount it"`
	Tree    bool `flag:"tree" help:"draw the folders as a tree"`
	Paging
	// NamesOnly spares reading how each file is packed.
	NamesOnly bool
}

type ListOut struct {
	*archive.Listed
	NextOffset int `json:"next_offset,omitempty"`
}

var List = define(Info{
	Command: "list", Tool: "hpi_list", Group: Archives,
	Short:    "List an archive's files in stored order",
	Examples: []string{"list totala1.hpi -v", `list totala1.hpi -p "*.fbi"`},
}, func(ctx context.Context, e *Env, in ListIn) (out ListOut, err error) {
	r, err := e.openArchive(in.Path)
	if err != nil {
		return out, err
	}
	out.Listed, err = archive.List(ctx, r, !in.NamesOnly, in.all()...)
	if err != nil {
		return out, err
	}
	e.fail(out.Failures)
	out.NextOffset = cut(&out.Entries, in.Paging).NextOffset
	return out, nil
})

type CatIn struct {
	Archive string `arg:"[ARCHIVE]" path:"read"`
	Path    string `arg:"PATH"`
	Stream  bool   `flag:"stream" help:"read the archive from stdin, and leave out ARCHIVE"`
	Reading
	// Use gets the file while it can be read.
	Use func(tree.File) error
}

var Cat = define(Info{
	Command: "cat", Group: Archives,
	Short:    "Print a file of an archive, or the copy that the install loads",
	Examples: []string{"cat totala1.hpi units/armcom.fbi", "cat gamedata/sidedata.tdf"},
}, func(ctx context.Context, e *Env, in CatIn) (none struct{}, err error) {
	if in.Archive != "" {
		return none, e.withEntry(in.Archive, in.Path, in.Use)
	}
	l, err := in.open(ctx, e)
	if err != nil {
		return none, err
	}
	file, err := l.Find(in.Path)
	if err != nil {
		return none, err
	}
	return none, in.Use(tree.FromLayer(file))
})

func (e *Env) withEntry(path, name string, use func(tree.File) error) error {
	r, err := e.openArchive(path)
	if err != nil {
		return err
	}
	entry, err := archive.Locate(r, name)
	if err != nil {
		return err
	}
	err = use(tree.FromEntry(entry))
	e.warn(archive.Warnings(r)...)
	return err
}

type extractFileIn struct {
	Archive
	Entry string `json:"entry" help:"the file's path in the archive, or its base name if that is unique"`
	Output
}

type extractFileOut struct {
	Output       string `json:"output"`
	BytesWritten int64  `json:"bytes_written"`
}

var _ = define(Info{
	Tool: "hpi_extract_file", Group: Archives, Effect: Replaces,
	Short: "Write one file of an archive into a writable folder",
}, func(ctx context.Context, e *Env, in extractFileIn) (out extractFileOut, err error) {
	err = e.withEntry(in.Path, in.Entry, func(f tree.File) error {
		out = extractFileOut{Output: in.Output.Output, BytesWritten: f.Size}
		_, err := change.SaveStream(ctx, out.Output, in.saving(e), func(w io.Writer) error { return f.CopyTo(ctx, w) })
		return err
	})
	return out, err
})

type ExtractIn struct {
	Archive
	Picking
	Output  `default:"extracted" help:"the <folder> to write into"`
	Verbose bool `flag:"verbose,v" help:"name each file"`
}

var Extract = define(Info{
	Command: "extract", Tool: "hpi_extract", Group: Archives, Effect: Replaces,
	Short:    "Unpack an archive, or the files that match",
	Long:     "Files that exist are skipped unless --force is given. A damaged file is named\nand left out, and the rest are still written.",
	Examples: []string{"extract mymod.ufo -t mymod", `extract totala1.hpi "units/arm*.fbi" -t out`},
}, func(ctx context.Context, e *Env, in ExtractIn) (*extract.Extracted, error) {
	r, err := e.openArchive(in.Path)
	if err != nil {
		return nil, err
	}
	l, err := tree.List(r)
	if err == nil {
		l, err = l.Select(in.all()...)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name(), err)
	}
	update, stop := e.Progress("extracting")
	result, err := extract.To(ctx, l, in.Output.Output, extract.Options{Source: r.Name(), Force: in.Overwrite, Progress: update})
	stop()
	if err != nil {
		return nil, err
	}
	result.Warnings = append(result.Warnings, archive.Warnings(r)...)
	result.Failures = append(archive.Damage(r), result.Failures...)
	e.complain(result)
	return result, nil
})

type VerifyIn struct {
	Paths  []string `json:"paths" arg:"ARCHIVE" path:"read" help:"the archives"`
	Stream bool     `flag:"stream" help:"read the archive from stdin, and leave out ARCHIVE"`
	Game
	// Each, if set, hears of each archive as it is done.
	Each func(*archive.Verified)
}

type VerifyOut struct {
	Archives []*archive.Verified `json:"archives"`
}

var Verify = define(Info{
	Command: "verify", Tool: "hpi_verify", Group: Archives,
	Short:    "Decode everything in some archives, and check every sum",
	Examples: []string{"verify mymod.ufo maps.ufo"},
}, func(ctx context.Context, e *Env, in VerifyIn) (out VerifyOut, _ error) {
	for _, path := range in.Paths {
		v, err := e.verify(ctx, path)
		if ctx.Err() != nil {
			return out, ctx.Err()
		}
		if err != nil {
			v = &archive.Verified{Archive: path, Notes: []string{}, Failures: []tree.Failure{{Error: err.Error()}}}
		}
		out.Archives = append(out.Archives, v)
		e.fail(v.Failures)
		if in.Each != nil {
			in.Each(v)
		}
	}
	return out, nil
})

func (e *Env) verify(ctx context.Context, path string) (*archive.Verified, error) {
	defer e.close() // there may be more archives than can be open at once
	r, err := e.openArchive(path)
	if err != nil {
		return nil, err
	}
	update, stop := e.Progress("verifying")
	defer stop()
	return archive.Verify(ctx, r, update)
}
