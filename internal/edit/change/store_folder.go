package change

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
)

// folderStore is a mod that is a folder.
type folderStore struct {
	folder *safefile.Folder
	made   bool
	// spellings holds what each folder on disk has, by folded name.
	spellings map[string]map[string][]string
	edits     []safefile.Edit
}

func (t Target) lockFolder(ctx context.Context) (*session, *folderStore, error) {
	f, err := safefile.LockFolder(ctx, t.Path)
	if err != nil {
		return nil, nil, err
	}
	st := &folderStore{folder: f, made: f.RemoveIfEmpty, spellings: map[string]map[string][]string{}}
	s, err := t.begin(ctx, st)
	return s, st, err
}

func (s *folderStore) unlock()     { s.folder.Unlock() }
func (s *folderStore) isNew() bool { return s.made }

func (s *folderStore) open(name string) (*os.File, error)     { return s.folder.Root.Open(name) }
func (s *folderStore) lstat(name string) (fs.FileInfo, error) { return s.folder.Root.Lstat(name) }

func (s *folderStore) listing(dir string) map[string][]string {
	if s.spellings[dir] == nil {
		s.spellings[dir] = map[string][]string{}
		entries, _ := fs.ReadDir(s.folder.Root.FS(), dir) // a folder that is not there yet has no spellings
		for _, e := range entries {
			key := names.Fold(names.Compose(e.Name()))
			s.spellings[dir][key] = append(s.spellings[dir][key], e.Name())
		}
	}
	return s.spellings[dir]
}

// spell returns a path as the disk has it. Folders that differ only in case are
// one to the game, so a file is looked for in all of them.
func (s *folderStore) spell(name string) string {
	found := []string{"."}
	for part := range strings.SplitSeq(name, "/") {
		var next []string
		for _, dir := range found {
			for _, spelling := range s.listing(dir)[names.Fold(part)] {
				next = append(next, names.Join(dir, spelling))
			}
		}
		if len(next) == 0 {
			// The plan's later steps take up this spelling.
			s.listing(found[0])[names.Fold(part)] = []string{part}
			next = []string{names.Join(found[0], part)}
		}
		found = next
	}
	return found[len(found)-1]
}

func (s *folderStore) read(name string) ([]byte, error) {
	name = s.spell(name)
	for i := range len(name) {
		if name[i] != '/' {
			continue
		}
		if info, err := s.folder.Root.Stat(name[:i]); err == nil && !info.IsDir() {
			return nil, fmt.Errorf("%s is a file, so it cannot hold another", name[:i])
		}
	}
	if info, err := s.folder.Root.Stat(name); err == nil && !disk.IsFile(info) {
		return nil, safefile.ErrNoFile
	}
	return s.folder.Root.ReadFile(name)
}

func (s *folderStore) prepare(_ context.Context, p *Plan, _ hpi.Version) (files []onDisk, warnings []string, err error) {
	for _, e := range p.Steps {
		file := onDisk{Name: s.spell(e.Path)}
		if e.Respell {
			file.Was, file.Name = file.Name, path.Join(path.Dir(file.Name), path.Base(e.Path))
			s.edits = append(s.edits, safefile.Edit{Path: file.Was, Remove: true})
		}
		if !e.Remove {
			file.After, file.next = safefile.Sum(e.Data), io.NewSectionReader(bytes.NewReader(e.Data), 0, int64(len(e.Data)))
		}
		files = append(files, file)
		s.edits = append(s.edits, safefile.Edit{Path: file.Name, Data: e.Data, Remove: e.Remove})
	}
	return files, nil, nil
}

func (s *folderStore) prepareUndo(r *record, restore func(i int, w io.Writer) error) error {
	for i, file := range r.Files {
		fill := func(w io.Writer) error { return restore(i, w) }
		if file.Was != "" {
			s.edits = append(s.edits, safefile.Edit{Path: file.Name, Remove: true})
		}
		s.edits = append(s.edits, safefile.Edit{Path: cmp.Or(file.Was, file.Name), Fill: fill, Remove: file.Before == "", Modified: file.Modified})
	}
	s.folder.RemoveIfEmpty = r.MadeTarget
	return nil
}

func (s *folderStore) commit(ctx context.Context) error { return s.folder.Replace(ctx, s.edits) }
