package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/names"
)

// Resolve returns the absolute path of name, free of symbolic links and junctions.
func Resolve(name string) (string, error) {
	if !filepath.IsAbs(name) {
		var err error
		if name, err = filepath.Abs(name); err != nil {
			return "", err
		}
	}
	return evalLinks(name)
}

// Inside reports whether path is dir or lies below it. Both must be resolved.
func Inside(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// Holds is [Inside], but also knows dir under another spelling, as where the disk ignores letter case.
func Holds(dir, path string) bool {
	top, err := os.Stat(dir)
	if err != nil {
		return Inside(dir, path)
	}
	for {
		if info, err := os.Stat(path); err == nil && os.SameFile(top, info) {
			return true
		}
		if filepath.Dir(path) == path {
			return false
		}
		path = filepath.Dir(path)
	}
}

// Same reports whether two paths lead to one file that exists.
func Same(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// Cause strips the operation and paths from an error of package os.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

// ResolveNew is [Resolve] for a path whose last elements need not exist yet.
func ResolveNew(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	resolved, err := evalLinks(name)
	if _, missing := os.Lstat(name); !errors.Is(missing, fs.ErrNotExist) || filepath.Dir(name) == name {
		return resolved, err // which fails for a link that dangles
	}
	resolved, err = ResolveNew(filepath.Dir(name))
	return filepath.Join(resolved, filepath.Base(name)), err
}

// IsFile reports whether info describes a file with contents. Windows calls one
// irregular if a driver supplies them, as OneDrive's does.
func IsFile(info fs.FileInfo) bool { return info.Mode().Type()&^fs.ModeIrregular == 0 }

// Spelling returns name, or if there is no such file, that of one beside it which differs only in letter case.
func Spelling(name string) string {
	if _, err := os.Lstat(name); err == nil {
		return name
	}
	entries, _ := os.ReadDir(filepath.Dir(name)) // a folder that is not there has no spellings
	for _, e := range entries {
		if names.Equal(e.Name(), filepath.Base(name)) {
			return filepath.Join(filepath.Dir(name), e.Name())
		}
	}
	return name
}
