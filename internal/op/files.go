package op

// The operations that find and read an install's files.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/grep"
	"github.com/hapi/hapi/internal/store/tree"
)

type WhichIn struct {
	Path string `json:"path" arg:"PATH" help:"a path in the install, or a bare name"`
	Reading
	Paging
}

type WhichOut struct {
	*install.Layering
	ActiveSource string `json:"active_source"`
	NotFound     bool   `json:"not_found"`
	Page
}

var Which = define(Info{
	Command: "which", Tool: "vfs_stat", Group: Installs,
	Short:    "Show every copy of a file, the winner first",
	Examples: []string{"which units/armcom.fbi"},
}, reading(func(ctx context.Context, e *Env, l *loadout.Loadout, in WhichIn) (out WhichOut, err error) {
	winner, err := l.Find(in.Path)
	if errors.Is(err, install.ErrNotFound) {
		return WhichOut{Layering: &install.Layering{Path: in.Path, Layers: []install.Copy{}, Notes: []string{}}, NotFound: true}, nil
	}
	if err != nil {
		return out, err
	}
	out.Layering, out.ActiveSource = install.Which(ctx, l.FS, winner), winner.Source.Name
	for _, c := range out.Layers {
		if c.Error != "" {
			e.Say(Failure, c.Error)
		}
	}
	out.Page = cut(&out.Layers, in.Paging)
	return out, nil
}))

type FindIn struct {
	Query string `json:"query" arg:"PATTERN" help:"a glob such as *.fbi or features/**/*.tdf, or a part of a name"`
	Reading
	Paging
}

// Hit is a file that was found. VirtualPath is kbot's name for its path.
type Hit struct {
	install.Hit
	VirtualPath string `json:"virtual_path"`
}

type FindOut struct {
	Total      int   `json:"total"`
	Hits       []Hit `json:"hits"`
	NextOffset int   `json:"next_offset,omitempty"`
	// Nothing says why there is no hit, which is an answer too.
	Nothing error `json:"-"`
}

var Find = define(Info{
	Command: "find", Tool: "vfs_find", Group: Installs,
	Short:    "Find files of the install by name",
	Examples: []string{`find "arm*.fbi"`, `find "features/**/*.tdf"`},
}, reading(func(_ context.Context, _ *Env, l *loadout.Loadout, in FindIn) (out FindOut, err error) {
	found, nothing := install.Find(l.FS, in.Query)
	page := cut(&found.Hits, in.Paging)
	out = FindOut{Total: found.Total, Hits: make([]Hit, len(found.Hits)), NextOffset: page.NextOffset, Nothing: nothing}
	for i, hit := range found.Hits {
		out.Hits[i] = Hit{Hit: hit, VirtualPath: hit.Path}
	}
	return out, nil
}))

type FolderIn struct {
	Path string `json:"path,omitempty" help:"the folder; the default is the top"`
	Reading
	Paging
}

type FolderOut struct {
	Entries []install.DirEntry `json:"entries"`
	Page
}

var Folder = define(Info{
	Tool: "vfs_list", Group: Installs,
	Short: "List a folder of the install, with the source of each file",
}, reading(func(_ context.Context, _ *Env, l *loadout.Loadout, in FolderIn) (out FolderOut, err error) {
	out.Entries, err = install.ListFolder(l.FS, names.Clean(in.Path))
	out.Page = cut(&out.Entries, in.Paging)
	return out, err
}))

type readIn struct {
	Path   string `json:"path"`
	Source string `json:"source,omitempty" help:"read this source's copy, not the winner's"`
	Offset int    `json:"offset,omitempty" help:"the first byte"`
	Limit  int    `json:"limit,omitempty" help:"the most bytes (default 16384)"`
	Reading
}

type readOut struct {
	install.Hit
	Text       string `json:"text"`
	NextOffset int    `json:"next_offset,omitempty"`
}

var _ = define(Info{
	Tool: "vfs_read", Group: Installs,
	Short: "Read a range of a text file",
}, func(ctx context.Context, e *Env, in readIn) (out readOut, err error) {
	s, err := in.asset(ctx, e, in.Path)
	if err != nil {
		return out, err
	}
	if in.Source == "" {
		return in.read(tree.FromLayer(s.file))
	}
	wanted, ok := install.CopyIn(s.FS, s.file.Path(), in.Source)
	if !ok {
		return out, fmt.Errorf("%s has no copy of %s; vfs_stat lists the sources that do", in.Source, s.file.Path())
	}
	return in.read(tree.FromLayer(wanted))
})

func (in readIn) read(f tree.File) (out readOut, err error) {
	const usual = 16 << 10
	if in.Offset < 0 || in.Limit < 0 || int64(in.Offset) > f.Size {
		return out, Usagef("offset must be from 0 to %d, and limit cannot be negative", f.Size)
	}
	head, err := f.ReadRange(0, usual)
	if err != nil {
		return out, err
	}
	if !text.Is(head) {
		return out, fmt.Errorf("%s is not text; try preview, or hpi_extract_file", f.Path)
	}
	data, err := f.ReadRange(int64(in.Offset), int64(min(cmp.Or(in.Limit, usual), PageBytes)))
	if err != nil {
		return out, err
	}
	var mark []byte
	if in.Offset > 0 {
		mark = slices.Clip(text.Mark(head))
	}
	out.Hit = install.Hit{Path: f.Path, Source: f.Source, Size: f.Size}
	for {
		out.Text = text.Decode(append(mark, data...))
		// Escapes can make a byte six.
		if escaped, err := json.Marshal(out.Text); err != nil || len(escaped) <= PageBytes {
			break
		}
		data = data[:len(data)*3/4&^1] // an even length keeps UTF-16 in step
	}
	if end := in.Offset + len(data); int64(end) < f.Size {
		out.NextOffset = end
	}
	return out, nil
}

type GrepIn struct {
	Regex string `json:"regex" arg:"REGEX" help:"a regular expression (RE2), matched line by line"`
	Picking
	IgnoreCase bool `json:"ignore_case,omitempty" flag:"ignore-case,i" help:"match in any letter case"`
	NamesOnly  bool `flag:"files-with-matches,l" help:"print only the files' paths"`
	Reading
	Paging
	// Each, if set, gets the matches as they are found, and the result has none.
	Each func(grep.Match) error
}

// GrepOut is the result of [Grep]. The search ends with the page, so there is no total.
type GrepOut struct {
	grep.Searched
	NextOffset int `json:"next_offset,omitempty"`
	// Files counts those that the patterns pick, and Found the matches that were come to.
	Files, Found int `json:"-"`
}

var Grep = define(Info{
	Command: "grep", Tool: "vfs_grep", Group: Installs,
	Short:    "Search inside the files that the install loads",
	Examples: []string{`grep -i "corpse=armcom" "*.fbi"`},
}, func(ctx context.Context, e *Env, in GrepIn) (out GrepOut, err error) {
	search, err := grep.Compile(in.Regex, in.IgnoreCase)
	if err != nil {
		return out, usage(err)
	}
	l, err := in.open(ctx, e)
	if err != nil {
		return out, err
	}
	files, err := install.Select(l.FS, in.all()...)
	if err != nil {
		return out, err
	}
	if in.NamesOnly {
		search.Most = 1
	} else if in.Limit > 0 {
		search.Most = min(in.Offset, 1<<30) + in.Limit + 1
	}
	out.Files, out.Matches = len(files), []grep.Match{}
	out.Failures, err = search.Run(ctx, files, func(m grep.Match) error { return out.take(in, m) })
	if err != nil && !errors.Is(err, errPageFull) {
		return out, err
	}
	e.fail(out.Failures)
	return out, nil
})

var errPageFull = errors.New("the page is full")

func (out *GrepOut) take(in GrepIn, m grep.Match) error {
	const longestLine = 500
	out.Found++
	switch {
	case in.Each != nil:
		return in.Each(m)
	case in.Limit > 0 && len(out.Matches) == in.Limit:
		out.NextOffset = in.Offset + in.Limit
		return errPageFull
	case out.Found > in.Offset:
		m.Text = in.shorten(m.Text, longestLine)
		out.Matches = append(out.Matches, m)
	}
	return nil
}

// shorten cuts a text that is to go on a page, and says so.
func (p Paging) shorten(text string, most int) string {
	if p.Limit <= 0 || len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + " (cut short)"
}
