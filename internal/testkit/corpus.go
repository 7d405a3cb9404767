package testkit

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/base/names"
)

// CorpusFiles visits each file of the corpus that has one of the extensions and is not empty.
func CorpusFiles(t testing.TB, extensions []string, visit func(name string, data []byte)) {
	t.Helper()
	wanted := func(name string) bool { return slices.Contains(extensions, names.Ext(name)) }
	offer := func(name string, data []byte) {
		if len(data) > 0 {
			visit(name, data)
		}
	}
	walk := func(source string, fsys fs.FS) {
		Check(fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() && wanted(name) {
				offer(source+"/"+name, Must(fs.ReadFile(fsys, name)))
			}
			return err
		}))
	}
	for _, path := range CorpusArchives(t) {
		// This one holds a line of text under each name.
		if filepath.Base(path) == "v3rocket-stored.hpi" {
			continue
		}
		data := Must(os.ReadFile(path))
		walk(filepath.Base(path), Must(Open(data)))
	}
	for _, set := range []string{"bench.tar.gz", "mapping.tar.gz"} {
		visitSet(t, set, wanted, func(name string, data []byte) { offer(set+"/"+name, data) })
	}
}

// visitSet reads the wanted files of one of the corpus's .tar.gz files.
func visitSet(t testing.TB, set string, wanted func(name string) bool, visit func(name string, data []byte)) {
	t.Helper()
	f := Must(os.Open(filepath.Join(Corpus(t), set)))
	defer f.Close()
	r := tar.NewReader(Must(gzip.NewReader(f)))
	for head, err := r.Next(); !errors.Is(err, io.EOF); head, err = r.Next() {
		Check(err)
		if head.Typeflag == tar.TypeReg && wanted(head.Name) {
			visit(head.Name, Must(io.ReadAll(r)))
		}
	}
}

// ModSet unpacks the benchmarks' mod set, which is for the profile mayhem, and returns its folder.
// The files are an hour old, as a mod's mostly are.
func ModSet(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	visitSet(t, "bench.tar.gz", func(name string) bool { return strings.HasPrefix(name, "mod/") }, func(name string, data []byte) {
		Write(dir, name, string(data))
		Check(os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Now().Add(-time.Hour)))
	})
	return filepath.Join(dir, "mod")
}
