package archive

import (
	"cmp"
	"context"
	"io"
	"os"
	"path"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/tree"
)

// RepackOptions adjusts [Repack].
type RepackOptions struct {
	Format
	// Target is the file that the archive will be.
	Target string
	// Confine refuses symbolic links that lead out of a folder.
	Confine bool
	// AllowGrowth applies the method even to entries that it makes larger.
	AllowGrowth bool
}

// Clash is a path that two sources hold.
type Clash struct {
	Path   string `json:"path"`
	Winner string `json:"winner"`
	Loser  string `json:"loser"`
}

// Repacked is the result of [Repack].
type Repacked struct {
	Written
	SourceSize int64   `json:"source_size"`
	Saved      int64   `json:"saved"`
	Clashes    []Clash `json:"clashes"`
}

// source is an archive, or else a folder's listing.
type source struct {
	name    string
	reader  *hpi.Reader
	entries []*hpi.Entry
	listing tree.Listing
}

// Repack makes one archive from archives and folders. The first source to hold
// a path wins. Without a method or level, entries are copied as they are.
func Repack(ctx context.Context, dst io.WriterAt, paths []string, o RepackOptions) (*Repacked, error) {
	out := &Repacked{Written: Written{Target: o.Target}, Clashes: []Clash{}}
	sources := make([]source, len(paths))
	var like *hpi.Reader
	var used []*hpi.Entry
	owners := owners{}
	for i, name := range paths {
		s := &sources[i]
		if err := out.open(ctx, s, name, o); err != nil {
			return nil, err
		}
		if s.reader != nil {
			defer s.reader.Close()
		}
		like = cmp.Or(like, s.reader)
		out.Clashes = append(out.Clashes, owners.admit(s, i == 0)...)
		used = append(used, s.entries...)
	}
	_, errs, err := verifyEach(ctx, slices.DeleteFunc(used, func(e *hpi.Entry) bool { return e.IsDir }), nil)
	if err := cmp.Or(err, cmp.Or(errs...)); err != nil {
		return nil, err
	}
	for _, s := range sources {
		if s.reader != nil {
			out.Warnings = append(out.Warnings, Warnings(s.reader)...)
		}
	}
	options := o.options(like)
	err = out.write(ctx, dst, options, func(w *hpi.Writer) error {
		add := w.Copy
		if o.Method != nil || o.Level != nil {
			mayGrow := o.AllowGrowth || options.Method == hpi.Store
			add = func(name string, e *hpi.Entry) error { return w.Recompress(name, e, mayGrow) }
		}
		for _, s := range sources {
			if err := addEntries(add, s.entries); err != nil {
				return err
			}
			if err := addListing(w, s.listing); err != nil {
				return err
			}
		}
		return nil
	})
	out.Saved = out.SourceSize - out.FileSize
	return out, err
}

func addEntries(add func(string, *hpi.Entry) error, entries []*hpi.Entry) error {
	for _, e := range entries {
		if err := add(e.FullPath(), e); err != nil {
			return err
		}
	}
	return nil
}

func (out *Repacked) open(ctx context.Context, s *source, name string, o RepackOptions) (err error) {
	s.name = name
	if info, statErr := os.Stat(name); statErr == nil && info.IsDir() {
		var litter []string
		s.listing, litter, err = scanFolder(ctx, name, o.Target, nil, o.Confine)
		out.warnOfNames(s.listing)
		for _, left := range litter {
			out.warnf("left out %s of %s", left, name)
		}
		for _, f := range s.listing.Files {
			out.SourceSize += f.Size
		}
		return err
	}
	if s.reader, err = hpi.OpenReader(name, hpi.WithCodePage(o.CodePage)); err == nil {
		s.entries = Entries(s.reader)
		out.SourceSize += s.reader.Size()
		out.warnIfSigned(s.reader)
	}
	return err
}

// owners records which source first held each folded path.
type owners map[string]owner

type owner struct {
	source *source
	isDir  bool
}

// rival returns the earlier source that keeps s from adding name, if any.
func (o owners) rival(s *source, name string, isDir bool) *source {
	key := names.Fold(name)
	for above := path.Dir(key); above != "." && above != "/"; above = path.Dir(above) {
		if first, ok := o[above]; ok && first.source != s && !first.isDir {
			return first.source
		}
	}
	first, ok := o[key]
	if !ok {
		o[key] = owner{s, isDir}
	} else if first.source != s && (!isDir || !first.isDir) {
		return first.source
	}
	return nil
}

// admit removes from s what earlier sources hold.
func (o owners) admit(s *source, first bool) (clashes []Clash) {
	loses := func(name string, isDir bool) bool {
		winner := o.rival(s, name, isDir)
		if winner != nil && !isDir {
			clashes = append(clashes, Clash{name, winner.name, s.name})
		}
		return winner != nil
	}
	s.entries = slices.DeleteFunc(s.entries, func(e *hpi.Entry) bool {
		if e.Hidden() {
			return !first // stored after another source's files, it would hide them
		}
		return loses(e.FullPath(), e.IsDir)
	})
	s.listing.Folders = slices.DeleteFunc(s.listing.Folders, func(name string) bool { return loses(name, true) })
	s.listing.Files = slices.DeleteFunc(s.listing.Files, func(f tree.File) bool { return loses(f.Path, false) })
	return clashes
}
