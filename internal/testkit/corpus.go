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
	"testing"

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
		f := Must(os.Open(filepath.Join(Corpus(t), set)))
		defer f.Close()
		r := tar.NewReader(Must(gzip.NewReader(f)))
		for head, err := r.Next(); !errors.Is(err, io.EOF); head, err = r.Next() {
			Check(err)
			if wanted(head.Name) {
				offer(set+"/"+head.Name, Must(io.ReadAll(r)))
			}
		}
	}
}
