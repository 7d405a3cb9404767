package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// backupPatterns match what editors leave beside the file that they edit.
var backupPatterns = []string{"*.bak", "*~", "*.swp", "*.swo", "*.orig", "*.tmp", "#*#", ".#*", ".~lock.*"}

// IsBackup reports whether path is an editor's leftover, which is not exported.
func IsBackup(path string) bool {
	return slices.ContainsFunc(backupPatterns, func(p string) bool { return pattern.New(p).Match(path) })
}

// exported lists the workspace's files that go into the archive.
func exported(f *vfs.FS) []Change {
	return slices.DeleteFunc(Changes(f), func(c Change) bool { return IsBackup(c.File.Path()) })
}

// ErrEmpty is the error for having nothing to export.
var ErrEmpty = errors.New("the workspace is empty, so there is nothing to export")

// engineExtension is that of the one archive that an engine mounts before all others.
const engineExtension = ".gp3"

// Extensions lists those that a mod for the profile can have, the advisable one first.
func Extensions(p *vfs.Profile) []string {
	if p.Engine == vfs.Kingdoms {
		return []string{".ufo", ".hpi"}
	}
	return []string{".ufo", ".ccx", ".hpi"}
}

// ExportName reads the file name of the export from what the user has typed, to
// which extension is added unless it has one. The name of the install's .gp3
// stands for a patched copy of it.
func ExportName(f *vfs.FS, typed, extension string) (string, error) {
	extensions := Extensions(f.Profile())
	name := strings.TrimSpace(typed)
	if !slices.Contains([]string{".ufo", ".ccx", ".hpi", engineExtension}, names.Ext(name)) {
		name += cmp.Or(extension, extensions[0])
	}
	existing := installed(f, name)
	switch {
	case patched(f, name) != nil:
		return existing.Name, nil
	case !names.Plain(name) || name != names.ForWindows(names.Printable(name)) || names.Stem(name) == "":
		return "", fmt.Errorf("%q cannot be the mod's file name; use a plain one such as mymod.ufo", name)
	case !slices.Contains(extensions, names.Ext(name)):
		return "", fmt.Errorf("%s would not mount %s; end the name in %s", f.Profile().Title, name, strings.Join(extensions, " or "))
	case existing != nil && install.IsBase(f.Profile(), existing):
		return "", fmt.Errorf("a mod called %s would take the place of the game's own %s; choose another name", name, existing.Name)
	case slices.ContainsFunc(f.Sources(), func(s *vfs.Source) bool { return s.Mod && names.Equal(s.Name, name) }):
		return "", fmt.Errorf("a mod called %s would take the place of the archive that is open; choose another name", name)
	}
	return name, nil
}

// installed returns the install's archive of that name, or nil.
func installed(f *vfs.FS, name string) *vfs.Source {
	for _, s := range f.Sources() {
		if s.Reader != nil && !s.Mod && names.Equal(s.Name, name) {
			return s
		}
	}
	return nil
}

// patched returns the archive of which an export called name is a patched copy, or nil.
func patched(f *vfs.FS, name string) *vfs.Source {
	if names.Ext(name) != engineExtension {
		return nil
	}
	return installed(f, name)
}

// Replacement is an add-on whose place the export would take in the game's folder.
type Replacement struct {
	Name string
	// Gone lists its files that the export lacks.
	Gone []string
}

// Replaces returns what an export called name would overwrite, or nil.
func Replaces(f *vfs.FS, name string) *Replacement {
	s := installed(f, name)
	if s == nil || patched(f, name) != nil {
		return nil
	}
	r := &Replacement{Name: s.Name}
	for _, e := range archive.Files(s.Reader) {
		if !holdsPath(f, e.FullPath()) {
			r.Gone = append(r.Gone, e.FullPath())
		}
	}
	return r
}

// Export writes the archive called name, and returns its size. f is a mount with [Workspace.Mod].
func (w *Workspace) Export(ctx context.Context, f *vfs.FS, name string, to io.WriterAt) (int64, error) {
	files := exported(f)
	if len(files) == 0 {
		return 0, ErrEmpty
	}
	original := patched(f, name)
	if original == nil {
		packed, err := w.pack(ctx, w.format(f), to)
		if err != nil {
			return 0, err
		}
		return packed.FileSize, nil
	}
	edits, err := asEdits(files)
	if err != nil {
		return 0, err
	}
	written, err := archive.Rewrite(ctx, to, original.Reader, edits, w.format(f))
	if err != nil {
		return 0, err
	}
	return written.FileSize, nil
}

func (w *Workspace) format(f *vfs.FS) archive.Format {
	return archive.Format{Version: f.Profile().Version(), CodePage: w.Spec.CodePage}
}

func (w *Workspace) pack(ctx context.Context, format archive.Format, to io.WriterAt) (*archive.Packed, error) {
	return archive.Pack(ctx, w.Dir, archive.PackOptions{Format: format, To: to, Exclude: backupPatterns, Confine: true})
}

func asEdits(files []Change) ([]vfs.Edit, error) {
	edits := make([]vfs.Edit, len(files))
	for i, c := range files {
		data, err := tree.Read(c.File)
		if err != nil {
			return nil, err
		}
		edits[i] = vfs.Edit{Path: c.File.Path(), Data: data}
	}
	return edits, nil
}
