package extract

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
)

// layout decides the name on disk of everything extracted, and makes the folders.
type layout struct {
	root     *os.Root
	drafts   *safefile.Drafts // or nil
	windows  bool
	warnings *[]string
	folders  map[string]*outFolder // by folded source path
	order    []*outFolder
}

type outFolder struct {
	path     string // on disk, below the target
	drafted  bool
	err      error
	existing map[string]string // what was there before, by key
	claimed  map[string]bool
	files    []int

	// handle is open from the first of the files to the last. users counts those yet to be written.
	handle  *safefile.Dir
	opened  sync.Once
	openErr error
	users   atomic.Int64
}

// at is where the folder lies while it is filled.
func (o *outFolder) at() string {
	if o.drafted {
		return safefile.Draft(o.path)
	}
	return filepath.FromSlash(o.path)
}

func newLayout(root *os.Root, drafts *safefile.Drafts, windows bool, warnings *[]string) *layout {
	l := &layout{root: root, drafts: drafts, windows: windows, warnings: warnings, folders: map[string]*outFolder{}}
	top := l.open(&outFolder{path: "."}, true)
	top.claimed[safefile.DraftsName], top.claimed[safefile.DraftsLockName] = true, true
	l.folders["."] = top
	return l
}

// key is equal for names that the game, or this disk, takes for the same.
func (l *layout) key(name string) string {
	if l.windows || runtime.GOOS == "darwin" {
		return strings.ToLower(names.Compose(name))
	}
	return names.Fold(name)
}

func (l *layout) open(dir *outFolder, exists bool) *outFolder {
	dir.existing, dir.claimed = map[string]string{}, map[string]bool{}
	l.order = append(l.order, dir)
	if !exists {
		dir.err = l.root.Mkdir(dir.at(), 0o777)
		// Another run may have made it since the folder above was read.
		if !errors.Is(dir.err, fs.ErrExist) {
			return dir
		}
	}
	if l.drafts != nil && l.drafts.Is(dir.path) {
		dir.err = errDrafts
		return dir
	}
	var found []string
	found, dir.err = safefile.Sweep(l.root, dir.at())
	for _, name := range found {
		// Of several spellings, take the one that a mount of this folder would.
		if key := l.key(name); name > dir.existing[key] {
			dir.existing[key] = name
		}
	}
	return dir
}

func (l *layout) folder(name string) *outFolder {
	key := names.Fold(name)
	dir := l.folders[key]
	if dir == nil {
		if dir = l.folder(path.Dir(name)); dir.err == nil {
			base, exists := l.claim(dir, name)
			// Only the target's own folders are sure to be on the same disk as the drafts.
			startsDraft := l.drafts != nil && !exists && dir.path == "."
			dir = l.open(&outFolder{path: names.Join(dir.path, base), drafted: dir.drafted || startsDraft}, exists)
			if dir.err != nil {
				dir.err = fmt.Errorf("%s: %s", dir.path, disk.Cause(dir.err).Error()) // unwrapped, it would lose the path
			}
		}
		l.folders[key] = dir
	}
	return dir
}

// claim reserves a name in dir for the file or folder at source.
func (l *layout) claim(dir *outFolder, source string) (name string, exists bool) {
	wanted := path.Base(source)
	name = wanted
	if l.windows {
		name = names.ForWindows(name)
	}
	key := l.key(name)
	for first, n := name, 2; dir.claimed[key]; n++ {
		name = fmt.Sprintf("%s~%d%s", names.Stem(first), n, path.Ext(first))
		key = l.key(name)
	}
	if name != wanted {
		*l.warnings = append(*l.warnings, fmt.Sprintf("%s is extracted as %s, since this disk cannot hold it under its own name", source, name))
	}
	dir.claimed[key] = true
	if spelled, ok := dir.existing[key]; ok {
		return spelled, true
	}
	return name, false
}
