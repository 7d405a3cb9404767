package archive

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// PackOptions adjusts [Pack].
type PackOptions struct {
	Format
	// To receives the archive, and Target is the file that it will be, if any.
	To      io.WriterAt
	Target  string
	Exclude []string
	// Against leaves out the files that this install already loads, byte for byte.
	Against *vfs.FS
	// Confine refuses symbolic links that lead out of the folder.
	Confine bool
}

// Packed is the result of [Pack].
type Packed struct {
	Written
	// Litter lists what was left out for being no part of a mod.
	Litter []string `json:"litter"`
	// InInstall counts the files left out by [PackOptions.Against].
	InInstall int `json:"in_install"`
	// Paths lists the files packed.
	Paths []string `json:"-"`
}

// DefaultTarget names the archive of a folder: beside it, with ".ufo" added.
func DefaultTarget(dir string) string {
	if dir = filepath.Clean(dir); filepath.Base(dir) == "." || filepath.Base(dir) == ".." {
		dir, _ = filepath.Abs(dir)
	}
	return dir + ".ufo"
}

// Pack makes an archive of a folder.
func Pack(ctx context.Context, dir string, o PackOptions) (*Packed, error) {
	out := &Packed{Written: Written{Target: o.Target}}
	l, litter, err := scanFolder(ctx, dir, o.Target, o.Exclude, o.Confine)
	if err != nil {
		return nil, err
	}
	out.Litter = append([]string{}, litter...)
	if o.Against != nil {
		all := len(l.Files)
		if l.Files, err = notIn(ctx, o.Against, l.Files); err != nil {
			return nil, err
		}
		out.InInstall, l.Folders = all-len(l.Files), nil
	}
	for _, f := range l.Files {
		out.Paths = append(out.Paths, f.Path)
	}
	return out, out.pack(ctx, l, o)
}

// PackFiles makes an archive of files from anywhere. It ignores the options that select files.
func PackFiles(ctx context.Context, files []tree.File, o PackOptions) (*Written, error) {
	out := &Written{Target: o.Target}
	return out, out.pack(ctx, tree.Listing{Files: files}, o)
}

// Generate packs files into target, which hapi has made up and keeps no history of.
func Generate(ctx context.Context, target string, overwrite bool, files []tree.File, format Format) error {
	return safefile.Write(ctx, target, overwrite, func(f *safefile.File) error {
		_, err := PackFiles(ctx, files, PackOptions{Format: format, To: f, Target: target})
		return err
	})
}

func (out *Written) pack(ctx context.Context, l tree.Listing, o PackOptions) error {
	out.warnOfNames(l)
	return out.write(ctx, o.To, o.options(nil), func(w *hpi.Writer) error {
		defer func() { l = tree.Listing{} }() // the writer has what it needs
		return addListing(w, l)
	})
}

func addListing(w *hpi.Writer, l tree.Listing) error {
	for _, f := range l.Files {
		if err := w.Add(f.Path, f.Input()); err != nil {
			return err
		}
	}
	for _, name := range l.Folders {
		if err := w.Mkdir(name); err != nil {
			return err
		}
	}
	return nil
}

func (out *Written) warnOfNames(l tree.Listing) {
	if len(l.Files) == 0 {
		out.warnf("there are no files to pack")
	}
	const gameBuffer = 256
	seen := make(map[string]*tree.File, len(l.Files))
	for i := range l.Files {
		f := &l.Files[i]
		key := names.Fold(f.Path)
		if earlier, ok := seen[key]; ok {
			out.warnf("%s and %s differ only in case; both are stored, and the game reads %[2]s", cmp.Or(earlier.Source, earlier.Path), cmp.Or(f.Source, f.Path))
		}
		seen[key] = f
		if len(f.Path) >= gameBuffer {
			out.warnf("%s is too long for the game's 256-byte path buffers", f.Path)
		}
	}
	for _, name := range l.Folders {
		if f, ok := seen[names.Fold(name)]; ok {
			out.warnf("the file %s and the folder %s differ only in case; the game reaches only one of them", f.Path, name)
		}
	}
}

// scanFolder lists what packing dir would store. An unreadable file is an
// error: a mod that silently lacks one is worse than no mod.
func scanFolder(ctx context.Context, dir, target string, exclude []string, confine bool) (l tree.Listing, litter []string, err error) {
	var patterns []pattern.Pattern
	for _, typed := range exclude {
		patterns = append(patterns, pattern.New(typed))
	}
	if err := safefile.Settle(ctx, dir); err != nil {
		return l, nil, err
	}
	self := pathWithin(dir, target)
	scanned, err := disk.Scan(ctx, dir, disk.Options{Confine: confine, Skip: func(path string) bool {
		return path == self || slices.ContainsFunc(patterns, func(p pattern.Pattern) bool { return p.Match(path) })
	}})
	if err != nil {
		return l, nil, err
	}
	if len(scanned.Problems) > 0 {
		return l, nil, fmt.Errorf("%w; mend it, or leave it out with %s", scanned.Problems[0], hint.Flag("pack", "exclude", "a pattern to exclude"))
	}
	scanned.Root.Walk(".", func(path string, n *disk.Node) {
		if n.IsDir {
			// A folder that only exclusion has emptied is not worth keeping.
			if len(n.Children) > 0 || len(patterns) == 0 {
				l.Folders = append(l.Folders, path)
			}
			return
		}
		onDisk := n.Path // holding n would keep the whole scan in memory
		l.Files = append(l.Files, tree.File{Path: path, Size: n.Size, Modified: n.Modified, Source: onDisk, Open: func() (fs.File, error) { return disk.OpenRegular(onDisk) }})
	})
	return l, scanned.Litter, nil
}

// pathWithin returns the path of file from dir, or "" if it lies elsewhere.
func pathWithin(dir, file string) string {
	top, err1 := disk.Resolve(dir)
	parent, err2 := disk.Resolve(filepath.Dir(file))
	rel, err3 := filepath.Rel(top, filepath.Join(parent, filepath.Base(file)))
	if file == "" || err1 != nil || err2 != nil || err3 != nil || !filepath.IsLocal(rel) {
		return ""
	}
	return names.Compose(filepath.ToSlash(rel))
}

// notIn drops the files that the install already loads.
func notIn(ctx context.Context, install *vfs.FS, files []tree.File) (kept []tree.File, err error) {
	has := make([]bool, len(files))
	err = parallel.Each(ctx, len(files), func(i int) (err error) {
		if l, ok := install.Winner(files[i].Path); ok && !l.Dropped(install.Profile()) {
			has[i], err = compare.Equal(ctx, files[i], tree.FromLayer(l))
		}
		return err
	})
	for i, f := range files {
		if !has[i] {
			kept = append(kept, f)
		}
	}
	return kept, err
}
