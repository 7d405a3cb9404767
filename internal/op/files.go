package op

// The operations that find and read an install's files.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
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
