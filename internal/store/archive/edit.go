package archive

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/store/tree"
)

// Edit is one change to an archive.
type Edit struct {
	Action string `json:"action"` // added, replaced, removed or moved
	Path   string `json:"path"`
	From   string `json:"from,omitempty"`
}

// Edited is the result of [Add], [Remove] and [Move].
type Edited struct {
	Written
	Edits []Edit `json:"edits"`
}

// Editor changes the archive called name, and writes the result to dst.
type Editor func(ctx context.Context, dst io.WriterAt, name string, format Format) (*Edited, error)

func edit(change func(context.Context, *Edited, *hpi.Reader, *hpi.Writer) error) Editor {
	return func(ctx context.Context, dst io.WriterAt, name string, format Format) (*Edited, error) {
		r, err := hpi.OpenReader(name, hpi.WithCodePage(format.CodePage))
		if err != nil {
			return nil, err
		}
		defer r.Close()
		out := &Edited{Written: Written{Target: name}, Edits: []Edit{}}
		out.warnIfSigned(r)
		return out, out.write(ctx, dst, format.options(r), func(w *hpi.Writer) error {
			if err := change(ctx, out, r, w); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return nil
		})
	}
}

// Add puts files and folders into an archive, each under its path as typed or,
// if that is absolute or climbs, under its base name. as overrides the path; it
// is a folder if there are several or it ends in a slash. A file that the
// archive already has is replaced where it stands.
func Add(sources []string, as string) Editor {
	return edit(func(ctx context.Context, out *Edited, r *hpi.Reader, w *hpi.Writer) (err error) {
		var files []tree.File
		for _, source := range sources {
			found, err := filesToAdd(ctx, source, out.Target, destination(source, as, len(sources) > 1))
			if err != nil {
				return err
			}
			files = append(files, found...)
		}
		out.Edits, err = addOver(w, r, Entries(r), files)
		return err
	})
}

// addOver copies the kept entries of r, with files replacing them where they stand or else going last.
func addOver(w *hpi.Writer, r *hpi.Reader, kept []*hpi.Entry, files []tree.File) ([]Edit, error) {
	edits := []Edit{}
	replacing := map[*hpi.Entry]tree.File{}
	if err := checkApart(files); err != nil {
		return nil, err
	}
	var added []tree.File
	for _, f := range files {
		old, err := fileAt(r, f.Path)
		switch {
		case err != nil:
			return nil, err
		case old != nil:
			replacing[old] = f
			edits = append(edits, Edit{Action: "replaced", Path: old.FullPath()})
		default:
			added = append(added, f)
			edits = append(edits, Edit{Action: "added", Path: spelledAs(r, f.Path)})
		}
	}
	err := addEntries(func(name string, e *hpi.Entry) error {
		if f, ok := replacing[e]; ok {
			return w.Add(name, f.Input())
		}
		return w.Copy(name, e)
	}, kept)
	if err != nil {
		return nil, err
	}
	return edits, addListing(w, tree.Listing{Files: added})
}

// checkApart fails if one of the files would have the path of another, or of its folder.
func checkApart(files []tree.File) error {
	taken := map[string]bool{}
	for _, f := range files {
		if taken[names.Fold(f.Path)] {
			return fmt.Errorf("two of the files would both become %s", f.Path)
		}
		taken[names.Fold(f.Path)] = true
	}
	for _, f := range files {
		for dir := path.Dir(f.Path); dir != "." && dir != "/"; dir = path.Dir(dir) {
			if names.Lookup(taken, dir) {
				return fmt.Errorf("%s would be a file, so it cannot hold %s", dir, f.Path)
			}
		}
	}
	return nil
}

func endsInSlash(typed string) bool {
	return strings.HasSuffix(typed, "/") || strings.HasSuffix(typed, `\`)
}

func destination(source, as string, several bool) string {
	switch {
	case as != "" && (several || endsInSlash(as)):
		return names.Join(names.Clean(as), filepath.Base(source))
	case as != "":
		return names.Clean(as)
	case filepath.IsLocal(source):
		return filepath.ToSlash(filepath.Clean(source))
	}
	return names.Clean(filepath.Base(source))
}

func filesToAdd(ctx context.Context, source, archive, to string) ([]tree.File, error) {
	to = names.Compose(to)
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return nil, err
	case disk.IsFile(info):
		return []tree.File{tree.FromDisk(to, source, info)}, nil
	case !info.IsDir():
		return nil, fmt.Errorf("%s is not a regular file", source)
	}
	l, _, err := scanFolder(ctx, source, archive, nil, false)
	for i := range l.Files {
		l.Files[i].Path = names.Join(to, l.Files[i].Path)
	}
	return l.Files, err
}

// fileAt returns the file that a new one at name would replace, if any. It
// refuses a name that would hide a folder, or whose folder would hide a file.
func fileAt(r *hpi.Reader, name string) (*hpi.Entry, error) {
	if e := fileAtOrAbove(r, path.Dir(name)); e != nil {
		return nil, fmt.Errorf("%s is a file, so it cannot hold %s", e.FullPath(), name)
	}
	e := r.Find(name)
	if e != nil && e.IsDir {
		return nil, fmt.Errorf("%s is a folder; end the path with a slash to put the file inside it", name)
	}
	return e, nil
}

// fileAtOrAbove returns the file that is in the way of a folder at dir, or nil.
func fileAtOrAbove(r *hpi.Reader, dir string) *hpi.Entry {
	for ; dir != "."; dir = path.Dir(dir) {
		if e := r.Find(dir); e != nil && !e.IsDir {
			return e
		}
	}
	return nil
}

// withoutEmptied returns the entries that stay, less the folders that lose all they held.
func withoutEmptied(entries []*hpi.Entry, leaves func(*hpi.Entry) bool) []*hpi.Entry {
	// Dropping a folder would bring back an earlier entry that it hides.
	prune := !slices.ContainsFunc(entries, (*hpi.Entry).Hidden)
	return slices.DeleteFunc(slices.Clone(entries), func(e *hpi.Entry) bool {
		for range e.Children() {
			return prune || leaves(e) // the files that stay bring their folders with them
		}
		return leaves(e)
	})
}

// Remove deletes the entries that the patterns pick. Each must pick some.
func Remove(patterns []string) Editor {
	return edit(func(_ context.Context, out *Edited, r *hpi.Reader, w *hpi.Writer) error {
		entries := Entries(r)
		picked, err := pattern.Select(withoutEmptied(entries, func(*hpi.Entry) bool { return false }), (*hpi.Entry).FullPath, patterns...)
		if err != nil {
			return err
		}
		gone := map[*hpi.Entry]bool{}
		for _, e := range picked {
			gone[e] = true
			out.Edits = append(out.Edits, Edit{Action: "removed", Path: e.FullPath()})
		}
		return addEntries(w.Copy, withoutEmptied(entries, func(e *hpi.Entry) bool { return gone[e] }))
	})
}

// Move renames a file or folder, or moves it into a folder that exists or ends
// in a slash. It replaces a file only if overwrite is set.
func Move(from, to string, overwrite bool) Editor {
	return edit(func(_ context.Context, out *Edited, r *hpi.Reader, w *hpi.Writer) error {
		source, target := r.Find(names.Compose(names.Clean(from))), names.Compose(names.Clean(to))
		if source == nil || source == r.Root() {
			return fmt.Errorf("there is no entry called %s", from)
		}
		old := source.FullPath()
		if e := r.Find(target); endsInSlash(to) || e != nil && e.IsDir && e != source {
			target = names.Join(target, source.Name)
		}
		target = spelledAs(r, target)
		if names.HasPrefix(target, old+"/") {
			return fmt.Errorf("cannot move %s into itself", old)
		}
		moves := func(e *hpi.Entry) bool { return names.HasPrefix(e.FullPath()+"/", old+"/") }
		newName := func(e *hpi.Entry) string { return target + e.FullPath()[len(old):] }
		entries := Entries(r)
		replaced, err := displacedBy(r, slices.DeleteFunc(slices.Clone(entries), func(e *hpi.Entry) bool { return !moves(e) }), newName, overwrite)
		if err != nil {
			return err
		}
		out.Edits = append(out.Edits, Edit{Action: "moved", Path: target, From: old})
		// A new name in the same folder keeps its place. Anything else goes
		// last, or it would pull its new folder forward in the stored order.
		inPlace := names.Equal(path.Dir(old), path.Dir(target))
		var later []*hpi.Entry
		move := func(_ string, e *hpi.Entry) error { return w.Copy(newName(e), e) }
		err = addEntries(func(name string, e *hpi.Entry) error {
			switch {
			case !moves(e):
				return w.Copy(name, e)
			case e.Hidden():
				out.warnf("dropped a hidden duplicate of %s, which the game never read", name)
			case inPlace:
				return move(name, e)
			default:
				later = append(later, e)
			}
			return nil
		}, withoutEmptied(entries, func(e *hpi.Entry) bool { return replaced[names.Fold(e.FullPath())] }))
		if err != nil {
			return err
		}
		return addEntries(move, later)
	})
}

// displacedBy returns the folded paths of the files that a move would replace.
func displacedBy(r *hpi.Reader, moved []*hpi.Entry, newName func(*hpi.Entry) string, overwrite bool) (map[string]bool, error) {
	replaced := map[string]bool{}
	for _, e := range moved {
		if !e.Safe() {
			return nil, fmt.Errorf("%s: %w; remove it first", e.FullPath(), tree.ErrUnsafe)
		}
		if e.Hidden() {
			continue
		}
		if e.IsDir {
			if file := fileAtOrAbove(r, newName(e)); file != nil {
				return nil, fmt.Errorf("%s is a file, so it cannot become a folder", file.FullPath())
			}
			continue
		}
		switch old, err := fileAt(r, newName(e)); {
		case err != nil:
			return nil, err
		case old == nil || old == e:
		case !overwrite:
			return nil, fmt.Errorf("%s already exists; %s", old.FullPath(), hint.Overwrite)
		default:
			replaced[names.Fold(old.FullPath())] = true
		}
	}
	return replaced, nil
}

// spelledAs gives the folders of name the letter case that they have in r.
func spelledAs(r *hpi.Reader, name string) string {
	dir := path.Dir(name)
	if e := r.Find(dir); e != nil {
		return names.Join(e.FullPath(), path.Base(name))
	}
	return names.Join(spelledAs(r, dir), path.Base(name))
}
