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
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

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
// stands for a patched copy of it, unless hapi.toml has that name.
func ExportName(v *loadout.Loadout, typed, extension string) (string, error) {
	f := v.FS
	extensions := Extensions(f.Profile())
	name := strings.TrimSpace(typed)
	if !slices.Contains([]string{".ufo", ".ccx", ".hpi", engineExtension}, names.Ext(name)) {
		name += cmp.Or(extension, extensions[0])
	}
	existing := installed(f, name)
	switch {
	case names.Equal(name, ArchiveName(v)):
		return ArchiveName(v), nil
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

// SourceError is the error for a workspace that lacks a file, for a mistake in its source.
type SourceError struct {
	// Findings has the errors, of which there is at least one.
	Findings []check.Finding
}

func (e *SourceError) Error() string {
	return fmt.Sprintf("%s has an error", e.Findings[0].Path)
}

// shipment is the workspace as a build under some name would pack it.
type shipment struct {
	tree   *project.Tree
	files  []archive.Versioned
	format archive.Format
	// findings are about the sources.
	findings []check.Finding
}

func (w *Workspace) ship(ctx context.Context, v *loadout.Loadout, name string) (*shipment, error) {
	mod := w.named(name)
	mod.Force = true
	built, err := openWith(ctx, v, mod, project.Options{})
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(built.Trees, func(t *project.Tree) bool { return t.Dir == w.Dir })
	if i < 0 {
		return nil, fmt.Errorf("%s is not a folder", w.Dir)
	}
	t := built.Trees[i]
	s := &shipment{tree: t, findings: t.Findings(&vfs.Source{Name: SourceName, Path: w.Dir})}
	if t.Incomplete {
		return nil, &SourceError{Findings: slices.DeleteFunc(s.findings, func(f check.Finding) bool { return f.Severity != check.Error })}
	}
	if s.files, _, err = t.Files(); err != nil {
		return nil, err
	}
	if len(s.files) == 0 {
		return nil, ErrEmpty
	}
	if t.File == nil {
		s.keepDates(v.Written)
	}
	s.format = t.File.Complete(archive.Format{Version: v.FS.Profile().Version(), CodePage: w.Spec.CodePage})
	return s, nil
}

// keepDates is for Kingdoms, where the newest copy wins. Only a project has to give the same bytes on every checkout.
func (s *shipment) keepDates(written *vfs.FS) {
	for i, f := range s.files {
		if l, _ := written.Winner(cmp.Or(s.tree.MadeFrom(f.Path), f.Path)); Holds(l) {
			s.files[i].Modified = l.Modified()
		}
	}
}

func (s *shipment) asEdits() ([]vfs.Edit, error) {
	edits := make([]vfs.Edit, len(s.files))
	for i, f := range s.files {
		data, err := f.Read()
		if err != nil {
			return nil, err
		}
		edits[i] = vfs.Edit{Path: f.Path, Data: data}
	}
	return edits, nil
}

// Export writes the archive called name, and returns its size.
func (w *Workspace) Export(ctx context.Context, v *loadout.Loadout, name string, to io.WriterAt) (int64, error) {
	s, err := w.ship(ctx, v, name)
	if err != nil {
		return 0, err
	}
	written, err := s.write(ctx, patched(v.FS, name), to)
	if err != nil {
		return 0, err
	}
	return written.FileSize, nil
}

// write packs the files, into a copy of original unless that is nil.
func (s *shipment) write(ctx context.Context, original *vfs.Source, to io.WriterAt) (*archive.Written, error) {
	if original == nil {
		return (&archive.Updater{Format: s.format}).Pack(ctx, to, s.files)
	}
	edits, err := s.asEdits()
	if err != nil {
		return nil, err
	}
	return archive.Rewrite(ctx, to, original.Reader, edits, s.format)
}
