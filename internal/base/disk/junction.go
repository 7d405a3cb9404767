package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// evalLinks resolves an absolute path. To [filepath.EvalSymlinks] a junction is
// neither a link nor a folder: it stops at one on the way, and keeps one at the end.
func evalLinks(name string) (string, error) {
	if runtime.GOOS == "windows" {
		var err error
		if name, err = followLinks(filepath.Clean(name), linkTarget); err != nil {
			return "", err
		}
	}
	return filepath.EvalSymlinks(name) // on Windows, to spell each name as the disk does
}

// followLinks replaces the links in a clean path, from the top down, by what target gives for them.
// Asking Windows for the final path would also rewrite mapped drives, and fails on some RAM disks.
func followLinks(name string, target func(string) (string, error)) (string, error) {
	const separator = string(filepath.Separator)
	const mostLinks = 63 // as Windows has it
	split := func(path string) (top, rest string) {
		volume := filepath.VolumeName(path)
		return volume + separator, strings.TrimPrefix(path[len(volume):], separator)
	}
	done, rest := split(name)
	for links := 0; rest != ""; {
		var element string
		element, rest, _ = strings.Cut(rest, separator)
		next := filepath.Join(done, element)
		to, err := target(next)
		if err != nil {
			return "", err
		}
		if to == "" {
			done = next
			continue
		}
		if links++; links > mostLinks {
			return "", &fs.PathError{Op: "resolve", Path: name, Err: errors.New("too many levels of links")}
		}
		switch {
		case filepath.IsAbs(to):
		case os.IsPathSeparator(to[0]):
			to = filepath.VolumeName(done) + to
		default:
			to = filepath.Join(done, to)
		}
		done, rest = split(filepath.Join(to, rest))
	}
	return done, nil
}

// linkTarget returns where a symbolic link or a junction leads, and "" for anything else.
func linkTarget(name string) (string, error) {
	info, err := os.Lstat(name)
	if err != nil || info.IsDir() || info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		return "", err
	}
	target, err := os.Readlink(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil // Readlink's answer for the other kinds of reparse point, such as a file in the cloud
	}
	return target, err
}
